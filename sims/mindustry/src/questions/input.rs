//! The schematic, wherever it comes from.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};
use encoding_rs_io::DecodeReaderBytes;
use sametick_kit::{File, Input};

use crate::Rules;
use crate::files::{FileErrorKind, Schematic};

/// Four smelters that one belt of coal cannot feed.
pub(super) fn example() -> Input {
    File::new("silicon.msch", include_bytes!("../../examples/silicon.msch")).into()
}

/// What messages call the schematic, and the schematic.
pub(super) fn schematic(input: &Input, rules: Rules) -> Result<(String, Schematic)> {
    let (name, read) = match input {
        Input::Word(text) => match Schematic::from_pasted(text, rules) {
            Err(error) if error.kind == FileErrorKind::NotASchematic => bail!(
                "{text:.200}: no such file, and no clipboard text, which begins with `bXNjaA`"
            ),
            pasted => ("the clipboard text".to_owned(), pasted),
        },
        Input::File(file) if file.bytes().starts_with(Schematic::MAGIC) => {
            (input.name(), Schematic::from_bytes(file.bytes(), rules))
        }
        Input::File(file) => {
            let mut text = Vec::new();
            DecodeReaderBytes::new(file.bytes()).read_to_end(&mut text)?;
            let text = String::from_utf8_lossy(&text);
            ensure!(
                !text.contains("place_schematic"),
                "{}: a scenario or trace, whose other steps would be ignored; use `sametick run` \
                 or `verify`, or give its schematic's text alone",
                input.name()
            );
            (input.name(), Schematic::from_pasted(&text, rules))
        }
        Input::Dir(_) => bail!("{}: a folder, not a schematic", input.name()),
    };
    Ok((name.clone(), read.context(name)?))
}
