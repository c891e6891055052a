//! `sametick nethack`.

mod corridors;
mod speed;

use std::path::Path;

use anyhow::{Result, anyhow};
use sametick_nethack::files::FileError;

use crate::cli::kit::{Output, input_name, read_text};

/// NetHack: speed and corridors
#[derive(Debug, clap::Subcommand)]
#[command(after_help = "Example:\n  sametick nethack speed 'soldier ant' --burden burdened")]
pub(crate) enum Command {
    Speed(speed::Args),
    Corridors(corridors::Args),
}

impl Command {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Speed(args) => args.run(output),
            Self::Corridors(args) => args.run(output),
        }
    }
}

/// Reads a species table or a map. The game's own table is 26 KiB.
fn read<T>(path: &Path, parse: fn(&str) -> Result<T, FileError>) -> Result<T> {
    parse(&read_text(path, 8)?).map_err(|error| match &error.place {
        Some(at) => anyhow!("{}:{}:{}: {}", input_name(path), at.line, at.column, error.cause),
        None => anyhow!("{}: {error}", input_name(path)),
    })
}

/// The word that JSON has for a unit variant, with spaces for underscores.
fn word(variant: impl serde::Serialize) -> String {
    let value = serde_json::to_value(variant).unwrap_or_default();
    value.as_str().unwrap_or_default().replace('_', " ")
}
