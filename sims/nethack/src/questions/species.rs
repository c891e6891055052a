//! `sametick nethack species`.

use anyhow::Result;
use sametick_core::{Context, UnknownName};
use sametick_kit::render::{Cell, Table, Text};
use sametick_kit::{Answer, File, Output, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::read;
use crate::ACTION_COST;
use crate::files::SpeciesTable;

/// The species of the game or of a variant, with their speeds.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct SpeciesList {
    /// Only the species whose names contain this, in any letter case.
    #[schemars(extend("x-flag" = {"argument": true}))]
    pub part: Option<String>,
    /// A variant's table in place of the game's, as for `speed`.
    pub species: Option<File>,
}

/// What [`SpeciesList`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpeciesAnswer {
    /// The rows, in the table's order.
    pub monsters: Vec<SpeciesRow>,
}

/// One species. A list of them is a table that `--species` reads.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpeciesRow {
    /// The name that picks this row.
    pub species: String,
    /// Its letter on the map.
    pub symbol: Option<char>,
    /// Its base speed.
    pub speed: u8,
}

impl Question for SpeciesList {
    const INFO: QuestionInfo = QuestionInfo::new("species", "List the species and their speeds")
        .help("Example:\n  sametick nethack species ant")
        .outputs(&[Output::csv("Write a row for each species")])
        .unmetered();
    type Answer = SpeciesAnswer;

    fn example() -> Self {
        Self { part: Some("ant".into()), species: None }
    }

    fn answer(&self, _: &mut Context<'_>) -> Result<SpeciesAnswer> {
        let variant = self.species.as_ref().map(|file| read(file, SpeciesTable::parse));
        let variant = variant.transpose()?;
        let table = variant.as_ref().unwrap_or_else(|| SpeciesTable::stock());
        let part = self.part.as_deref().unwrap_or_default().trim().to_lowercase();
        let rows = table.species().iter().zip(table.distinct_names());
        let monsters: Vec<SpeciesRow> = rows
            .filter(|(_, name)| name.to_lowercase().contains(&part))
            .map(|(row, species)| SpeciesRow {
                species,
                symbol: row.symbol,
                speed: row.form.speed(),
            })
            .collect();
        if monsters.is_empty() {
            let names = table.species().iter().map(|row| row.name.as_str());
            return Err(UnknownName::new("species", &part, names).into());
        }
        Ok(SpeciesAnswer { monsters })
    }
}

impl SpeciesAnswer {
    fn table(&self, rate_heading: &str) -> Table {
        let mut table = Table::new(["species", "symbol", "speed", rate_heading]);
        for row in &self.monsters {
            table.row([
                Cell::text(&row.species),
                Cell::text(row.symbol.map(String::from).unwrap_or_default()),
                Cell::number(row.speed),
                Cell::number(format!("{:.3}", f64::from(row.speed) / f64::from(ACTION_COST))),
            ]);
        }
        table
    }
}

impl Answer for SpeciesAnswer {
    fn text(&self, text: &mut Text) {
        text.table(&self.table("actions a turn"));
    }

    fn spreadsheet(&self) -> Option<Table> {
        Some(self.table("actions_per_turn"))
    }
}
