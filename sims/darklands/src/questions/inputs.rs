//! A question's TOML file, and the game's own files.

use anyhow::{Context, Result, ensure};
use sametick_kit::render::source_error;
use sametick_kit::{Dir, File};
use serde::de::DeserializeOwned;

use crate::{Tables, files};

const MOST_GAME_FILE_BYTES: u64 = 16 << 20;
/// The command stops reading here too, but a library caller hands over any file.
const MOST_TOML_BYTES: usize = 1 << 20;

pub(super) fn read_toml<T: DeserializeOwned>(file: &File) -> Result<T> {
    let name = file.name();
    ensure!(file.bytes().len() <= MOST_TOML_BYTES, "{name}: larger than the limit of 1 MiB");
    let text = file.text()?;
    toml::from_str(&text)
        .map_err(|error| source_error(name, &text, error.span().unwrap_or(0..0), error.message()))
}

/// The tables of the files that the folder has. The rules name any other that they need.
pub(super) fn read_tables(game: &Dir) -> Result<Tables> {
    let mut tables = Tables::default();
    for (name, _) in game.list("").with_context(|| game.describe(""))? {
        add_file(&mut tables, game, &name).with_context(|| game.describe(&name))?;
    }
    ensure!(
        tables != Tables::default(),
        "{}: has no DARKLAND.EXE, DARKLAND.ENM, DARKLAND.LST or icity.* map",
        game.describe("")
    );
    Ok(tables)
}

fn add_file(tables: &mut Tables, game: &Dir, name: &str) -> Result<()> {
    let bytes = || game.read(name, MOST_GAME_FILE_BYTES);
    match name.to_lowercase().as_str() {
        "darkland.enm" => tables.enemies = Some(files::read_enemies(&bytes()?)?),
        "darkland.lst" => tables.weights = files::read_weights(&bytes()?)?,
        "darkland.exe" => {
            let arms = files::read_arms(&bytes()?)?;
            tables.weapons = arms.weapons;
            tables.armour = arms.armour;
        }
        other => {
            if let Ok(number) = files::map_number(other) {
                tables.maps.insert(number, files::read_map(&bytes()?)?);
            }
        }
    }
    Ok(())
}
