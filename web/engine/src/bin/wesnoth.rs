//! Battle for Wesnoth's module.

use anyhow::Result;
use sametick_web::{Asked, Module, listed};
use sametick_wesnoth::files::UnitFiles;
use sametick_wesnoth::{Catalog, Terrain};

sametick_web::export!(Module {
    game: sametick_wesnoth::GAME,
    trace: ("combat-tiny.jsonl", include_bytes!("../../../../traces/wesnoth/combat-tiny.jsonl")),
    names,
    own: None,
});

fn names(field: &str, asked: &Asked) -> Result<Vec<String>> {
    Ok(match field {
        "units" | "part" => listed(catalog(asked)?.types().map(|(name, _)| name)),
        "sides" => {
            let catalog = catalog(asked)?;
            let factions = catalog.factions().map(|(name, _)| name);
            listed(factions.chain(catalog.types().map(|(name, _)| name)))
        }
        "terrain" => listed(Terrain::names()),
        "time" => {
            let core = Catalog::core();
            listed(core.schedule().iter().map(|time| time.id.as_str()).chain(["day", "night"]))
        }
        _ => Vec::new(),
    })
}

fn catalog(asked: &Asked) -> Result<Catalog> {
    let (game_data, addons) = (asked.folders("game_data")?, asked.folders("addon")?);
    let files = game_data.iter().fold(UnitFiles::new(), |files, it| files.game_data(&**it));
    Ok(addons.iter().fold(files, |files, it| files.addon(&**it)).read()?.catalog)
}
