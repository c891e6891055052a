//! Freeciv's module.

use anyhow::Result;
use sametick_freeciv::files::{GameData, SaveFile, load, load_output};
use sametick_freeciv::output::OutputRules;
use sametick_freeciv::{Ruleset, SavedGame};
use sametick_kit::{Dir, File};
use sametick_web::{Asked, Module, listed};

sametick_web::export!(Module {
    game: sametick_freeciv::GAME,
    trace: ("city-tiny.jsonl", include_bytes!("../../../../traces/freeciv/city-tiny.jsonl")),
    names,
    own: None,
});

fn names(field: &str, asked: &Asked) -> Result<Vec<String>> {
    let cities = |game: SavedGame| listed(game.cities().iter().map(|city| &city.name));
    Ok(match field {
        "ruleset" => listed(Ruleset::shipped_names()),
        "compare" if asked.question == "ruleset" => listed(Ruleset::shipped_names()),
        "city" | "disorder" | "no_disorder" => saved_game(asked)?.map(cities).unwrap_or_default(),
        "player" => saved_game(asked)?.map(|it| listed(it.leaders().values())).unwrap_or_default(),
        "building" | "elsewhere" | "abroad" => {
            listed(ruleset(asked)?.facts().buildings.iter().map(|building| &building.name))
        }
        "unit" => listed(ruleset(asked)?.facts().units.iter().map(|unit| &unit.name)),
        "government" => ruleset(asked)?.facts().governments.clone(),
        "tech" => ruleset(asked)?.facts().techs.clone(),
        _ => Vec::new(),
    })
}

/// `save` has it as its file, and `grow` in place of a ruleset.
fn save(asked: &Asked) -> Result<Option<SaveFile>> {
    let file = asked.file("file")?.or(asked.file("ruleset")?);
    Ok(file.map(|file: File| SaveFile::read(file.name(), file.bytes())).transpose()?)
}

/// The ruleset's name, and the folders that hold it unless it is built in.
fn locate(asked: &Asked, save: Option<&SaveFile>) -> Result<(String, Option<GameData>)> {
    let data = GameData::new(asked.folders("game_data")?.iter().map(Dir::shared));
    if let Some(folder) = asked.folders("ruleset")?.first() {
        return Ok((folder.name().to_owned(), Some(data.with_ruleset(folder.shared()))));
    }
    let name = asked.word("ruleset").or(save.map(SaveFile::ruleset)).unwrap_or_default();
    Ok(match data.with_ruleset_at(name) {
        Some((data, name)) => (name, Some(data)),
        None => (name.to_owned(), None),
    })
}

fn ruleset(asked: &Asked) -> Result<Ruleset> {
    Ok(match locate(asked, save(asked)?.as_ref())? {
        (name, Some(data)) => load(&data, &name)?.ruleset,
        (name, None) => Ruleset::shipped(&name)?,
    })
}

fn saved_game(asked: &Asked) -> Result<Option<SavedGame>> {
    let Some(save) = save(asked)? else { return Ok(None) };
    let rules = match locate(asked, Some(&save))? {
        (name, Some(data)) => load_output(&data, &name)?.rules,
        (name, None) => OutputRules::shipped(&name)?,
    };
    Ok(Some(save.open(&rules)?))
}
