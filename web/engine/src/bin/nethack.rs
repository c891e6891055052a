//! NetHack's module.

use anyhow::Result;
use sametick_nethack::files::SpeciesTable;
use sametick_web::{Asked, Module, listed};

sametick_web::export!(Module {
    game: sametick_nethack::GAME,
    trace: ("turns-tiny.jsonl", include_bytes!("../../../../traces/nethack/turns-tiny.jsonl")),
    names,
    own: None,
});

fn names(field: &str, asked: &Asked) -> Result<Vec<String>> {
    if !matches!(field, "monsters" | "form" | "steed" | "part") {
        return Ok(Vec::new());
    }
    let species = |table: &SpeciesTable| listed(table.species().iter().map(|it| &it.name));
    Ok(match asked.file("species")? {
        Some(file) => species(&SpeciesTable::parse(&file.text()?)?),
        None => species(SpeciesTable::stock()),
    })
}
