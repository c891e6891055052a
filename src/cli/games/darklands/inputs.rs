//! A command's TOML file, and the game's own files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use sametick_darklands::{Tables, files};
use serde::de::DeserializeOwned;

use crate::cli::kit::{input_name, read_bytes, read_text, source_error};

pub(super) fn read_toml<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let name = input_name(path);
    let text = read_text(path, 1)?;
    toml::from_str(&text)
        .map_err(|error| source_error(name, &text, error.span().unwrap_or(0..0), error.message()))
}

/// `--game-data`.
#[derive(Debug, clap::Args)]
pub(super) struct GameFlag {
    /// Your copy of the game: a folder with DARKLAND.EXE and, for a battlefield, DARKLAND.ENM,
    /// DARKLAND.LST and the icity.* maps unpacked from IMAPS.CAT
    #[arg(long, value_name = "DIR")]
    game_data: Option<PathBuf>,
}

impl GameFlag {
    /// The tables of the files that the folder has. The rules name any other that they need.
    pub(super) fn tables(&self) -> Result<Option<Tables>> {
        let Some(folder) = &self.game_data else { return Ok(None) };
        let name = || folder.display().to_string();
        let mut paths = Vec::new();
        for entry in fs::read_dir(folder).with_context(name)? {
            paths.push(entry.with_context(name)?.path());
        }
        paths.sort();
        let mut tables = Tables::default();
        for path in paths {
            add_file(&mut tables, &path)?;
        }
        if tables == Tables::default() {
            bail!("{}: has no DARKLAND.EXE, DARKLAND.ENM, DARKLAND.LST or icity.* map", name());
        }
        Ok(Some(tables))
    }
}

fn add_file(tables: &mut Tables, path: &Path) -> Result<()> {
    fn read<T>(path: &Path, reader: fn(&[u8]) -> Result<T, files::FileError>) -> Result<T> {
        reader(&read_bytes(path, 16)?).with_context(|| input_name(path))
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    match name.as_str() {
        "darkland.enm" => tables.enemies = Some(read(path, files::read_enemies)?),
        "darkland.lst" => tables.weights = read(path, files::read_weights)?,
        "darkland.exe" => {
            let arms = read(path, files::read_arms)?;
            (tables.weapons, tables.armour) = (arms.weapons, arms.armour);
        }
        other => {
            if let Ok(number) = files::map_number(other) {
                tables.maps.insert(number, read(path, files::read_map)?);
            }
        }
    }
    Ok(())
}
