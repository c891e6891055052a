//! Endless Sky's module.

use anyhow::Result;
use sametick_core::Folder;
use sametick_endless_sky::{Mission, Planet, files};
use sametick_web::{Asked, Module, listed};

sametick_web::export!(Module {
    game: sametick_endless_sky::GAME,
    trace: ("payment.jsonl.gz", include_bytes!("../../../../traces/endless-sky/payment.jsonl.gz")),
    names,
    own: None,
});

fn names(field: &str, asked: &Asked) -> Result<Vec<String>> {
    let (game_data, plugins) = (asked.folders("game_data")?, asked.folders("plugin")?);
    let ("name" | "planet" | "from", [game_data]) = (field, &game_data[..]) else {
        return Ok(Vec::new());
    };
    let plugins: Vec<&dyn Folder> = plugins.iter().map(|plugin| &**plugin).collect();
    let data = files::from_folders(&**game_data, &plugins)?;
    Ok(match field {
        "name" => listed(data.missions().map(Mission::name)),
        _ => listed(data.galaxy().planets().map(Planet::name)),
    })
}
