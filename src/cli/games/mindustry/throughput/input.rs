//! The schematic, wherever it comes from, and the values of the flags.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytes;
use sametick_mindustry::analysis::{Phase, Thing};
use sametick_mindustry::files::{FileErrorKind, Schematic};
use sametick_mindustry::{Ground, Rules, Tile};

use crate::cli::kit::{choose, input_name, read_bytes};

const MOST_MIB: u64 = 32;

/// What messages call the schematic, and the schematic.
pub(crate) fn schematic(argument: &Path, rules: Rules) -> Result<(String, Schematic)> {
    if argument != "-" && !argument.exists() {
        let name = "the clipboard text";
        match Schematic::from_pasted(&argument.to_string_lossy(), rules) {
            Err(error) if error.kind == FileErrorKind::NotASchematic => bail!(
                "{:.200}: no such file, and no clipboard text, which begins with `bXNjaA`",
                input_name(argument)
            ),
            pasted => return Ok((name.to_owned(), pasted.context(name)?)),
        }
    }
    let (name, bytes) = (input_name(argument), read_bytes(argument, MOST_MIB)?);
    let schematic = if bytes.starts_with(Schematic::MAGIC) {
        Schematic::from_bytes(&bytes, rules)
    } else {
        let mut text = Vec::new();
        DecodeReaderBytes::new(&bytes[..]).read_to_end(&mut text)?;
        Schematic::from_pasted(&String::from_utf8_lossy(&text), rules)
    };
    Ok((name.clone(), schematic.context(name)?))
}

pub(crate) fn rules(text: &str) -> Result<Rules> {
    Ok(choose("rules", text, &[("v7", Rules::V7), ("v8", Rules::V8)])?)
}

/// `4,7`, or `(4, 7)` as the report spells it.
pub(super) fn tile(text: &str) -> Result<Tile> {
    let number = |text: &str| text.trim_matches(['(', ')', ' ']).parse().ok();
    let tile = text.split_once(',').and_then(|(x, y)| Some(Tile::new(number(x)?, number(y)?)));
    tile.context("expected a tile as X,Y, such as 4,7")
}

pub(super) fn source(text: &str) -> Result<(Tile, Thing)> {
    let (at, name) = text.split_once('=').context("expected X,Y=NAME, such as 2,7=coal")?;
    Ok((tile(at)?, name.trim().parse()?))
}

pub(super) fn outlet(text: &str) -> Result<(Tile, Option<Phase>)> {
    let Some((at, kind)) = text.split_once('=') else { return Ok((tile(text)?, None)) };
    let kinds = [("item", Phase::Item), ("liquid", Phase::Liquid)];
    Ok((tile(at)?, Some(choose("kind of outlet", kind, &kinds)?)))
}

pub(super) fn ground(text: &str) -> Result<(Tile, Ground, Option<u8>)> {
    let (at, rest) = text.split_once('=').context("expected X,Y=GROUND, such as 4,7=ore-coal")?;
    let (name, tiles) = match rest.split_once(':') {
        Some((name, tiles)) => (name, Some(tiles.parse().context("expected a number of tiles")?)),
        None => (rest, None),
    };
    let grounds: Vec<_> = Ground::all().map(|ground| (ground.name(), ground)).collect();
    Ok((tile(at)?, choose("ground", name, &grounds)?, tiles))
}
