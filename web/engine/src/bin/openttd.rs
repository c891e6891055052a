//! OpenTTD's module.

use anyhow::Result;
use sametick_openttd::Climate;
use sametick_openttd::files::read_save;
use sametick_web::{Asked, Module, listed};

sametick_web::export!(Module {
    game: sametick_openttd::GAME,
    trace: ("income-tiny.jsonl", include_bytes!("../../../../traces/openttd/income-tiny.jsonl")),
    names,
    own: None,
});

fn names(field: &str, asked: &Asked) -> Result<Vec<String>> {
    if asked.question == "save" {
        let Some(file) = asked.file("file")? else { return Ok(Vec::new()) };
        let save = read_save(file.bytes())?;
        return Ok(match field {
            "vehicle" => listed(save.vehicles.iter().map(|vehicle| save.vehicle_label(vehicle))),
            "station" => listed(save.stations.iter().map(|station| station.label())),
            _ => Vec::new(),
        });
    }
    let is_chosen = |climate: &Climate| asked.word("climate").is_none_or(|it| it == climate.name());
    let cargoes = Climate::ALL.into_iter().filter(is_chosen).flat_map(Climate::cargoes);
    Ok(match field {
        "cargo" => listed(cargoes.map(|cargo| cargo.name)),
        "climate" => listed(Climate::ALL.map(Climate::name)),
        "vehicle" => listed(["train", "truck", "bus", "ship", "aircraft"]),
        _ => Vec::new(),
    })
}
