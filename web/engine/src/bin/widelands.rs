//! Widelands' module. It has no Lua, so every name is one of the shipped definitions.

use anyhow::Result;
use sametick_web::{Asked, Module, listed};
use sametick_widelands::files::Catalog;

sametick_web::export!(Module {
    game: sametick_widelands::GAME,
    trace: (
        "bakery-two-cycles.jsonl",
        include_bytes!("../../../../traces/widelands/bakery-two-cycles.jsonl")
    ),
    names,
    own: None,
});

fn names(field: &str, asked: &Asked) -> Result<Vec<String>> {
    let catalog = Catalog::shipped();
    let tribe = asked.word("tribe");
    let buildings = catalog.buildings().filter(|it| tribe.is_none_or(|tribe| it.tribe == tribe));
    let sites = buildings.clone().map(|building| building.name());
    let wares = buildings.flat_map(|building| building.kind.items().map(|(_, name)| name));
    Ok(match field {
        "tribe" => listed(catalog.tribes()),
        "site" => listed(sites),
        "ware" | "needs" | "not_needed" | "supply" | "maker" => listed(wares),
        "without" => listed(sites.chain(wares)),
        _ => Vec::new(),
    })
}
