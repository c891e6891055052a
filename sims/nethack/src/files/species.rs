//! Species and their base speeds (spec 3.1, 7).

use std::collections::BTreeMap;
use std::sync::LazyLock;

use sametick_core::UnknownName;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{FileError, FileErrorKind};
use crate::Form;

const STOCK: &str = include_str!("../../data/nethack-monsters.json");
const LONGEST_NAME: usize = 100;

/// One row of a [`SpeciesTable`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Species {
    /// Its name, as the table spells it.
    pub name: String,
    /// Its letter on the map, if the table gives one.
    pub symbol: Option<char>,
    /// Its base speed. The species called `grid bug` also has that shape's directions.
    pub form: Form,
}

/// The species of the game or of a variant.
///
/// ```
/// use sametick_nethack::files::SpeciesTable;
///
/// assert_eq!(SpeciesTable::stock().find("Soldier Ant")?.form.speed(), 18);
///
/// let variant = SpeciesTable::parse(r#"{"monsters": [{"species": "snow ant", "speed": 20}]}"#)?;
/// let slip = variant.find("snow ants").unwrap_err();
/// assert_eq!(slip.to_string(), "unknown species `snow ants`; did you mean `snow ant`?");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SpeciesTable {
    species: Vec<Species>,
    by_lowercase_name: BTreeMap<String, Vec<usize>>,
}

/// A species table, shaped like `nethack-monsters.json`. Other keys are passed over, so a
/// variant's table may have more columns.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object with the key `monsters`")]
#[schemars(rename = "SpeciesTable")]
pub(crate) struct TableFile {
    /// The species. Rows may share a name, as a were-creature's two forms do.
    monsters: Vec<Row>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(expecting = "an object with the keys `species` and `speed`")]
#[schemars(rename = "Species")]
struct Row {
    /// Its name.
    species: String,
    /// Its letter on the map.
    symbol: Option<char>,
    /// Its base speed, 0 to 127.
    speed: i64,
}

impl SpeciesTable {
    /// The most species in a table. The game has 382.
    pub const MAX_SPECIES: usize = 100_000;

    /// The 382 species of NetHack 3.6.7.
    pub fn stock() -> &'static Self {
        static TABLE: LazyLock<SpeciesTable> =
            LazyLock::new(|| SpeciesTable::parse(STOCK).expect("the built-in table is valid"));
        &TABLE
    }

    /// Reads JSON of the shape `{"monsters": [{"species": NAME, "speed": N}, ...]}`. A row may
    /// have a `symbol`; other keys are passed over.
    pub fn parse(json: &str) -> Result<Self, FileError> {
        let file = serde_json::from_str(json).map_err(|error| {
            let (line, column, message) = (error.line(), error.column(), error.to_string());
            let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
            let cause = match error.is_data() {
                true => cause.replace("i64", "a whole number"),
                false => format!("not valid JSON: {cause}"),
            };
            FileError::new(FileErrorKind::Syntax, cause).at(line, column.max(1))
        })?;
        Self::from_file(&file)
    }

    pub(crate) fn from_file(file: &TableFile) -> Result<Self, FileError> {
        let count = file.monsters.len();
        if !(1..=Self::MAX_SPECIES).contains(&count) {
            let most = Self::MAX_SPECIES;
            let kind = if count == 0 { FileErrorKind::Invalid } else { FileErrorKind::Limit };
            return Err(FileError::new(
                kind,
                format!("a table has 1 to {most} species, not {count}"),
            ));
        }
        let mut table = Self { species: Vec::new(), by_lowercase_name: BTreeMap::new() };
        for (index, row) in file.monsters.iter().enumerate() {
            table.push(row).map_err(|cause| {
                FileError::new(FileErrorKind::Invalid, format!("monsters[{index}]: {cause}"))
            })?;
        }
        Ok(table)
    }

    fn push(&mut self, row: &Row) -> Result<(), String> {
        let name = row.species.trim();
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control)
        {
            return Err(format!("a name has 1 to {LONGEST_NAME} printable characters"));
        }
        let form = u8::try_from(row.speed).ok().and_then(|speed| Form::with_speed(speed).ok());
        let form = form.ok_or_else(|| {
            format!(
                "the speed of `{name}` must be from 0 to {}, not {}",
                Form::MAX_SPEED,
                row.speed
            )
        })?;
        let key = name.to_lowercase();
        let form = if key == "grid bug" { form.as_grid_bug() } else { form };
        self.by_lowercase_name.entry(key).or_default().push(self.species.len());
        self.species.push(Species { name: name.to_owned(), symbol: row.symbol, form });
        Ok(())
    }

    /// The species with this name in any letter case. Of rows that share a name it is the first,
    /// and `NAME#2` is the second. The error offers the nearest names.
    pub fn find(&self, name: &str) -> Result<&Species, UnknownName> {
        let numbered = || {
            let (shared, number) = name.trim().rsplit_once('#')?;
            self.namesakes(shared).nth(number.parse::<usize>().ok()?.checked_sub(1)?)
        };
        self.namesakes(name).next().or_else(numbered).ok_or_else(|| {
            let first_rows = self.by_lowercase_name.values().map(|rows| &self.species[rows[0]]);
            UnknownName::new("species", name, first_rows.map(|row| row.name.as_str()))
        })
    }

    /// Every row with this name in any letter case, in the table's order.
    pub fn namesakes(&self, name: &str) -> impl Iterator<Item = &Species> + use<'_> {
        let rows = self.by_lowercase_name.get(&name.trim().to_lowercase());
        rows.into_iter().flatten().map(|&index| &self.species[index])
    }

    /// For each row in order, the name by which [`find`](Self::find) gives it.
    #[cfg(feature = "questions")]
    pub(crate) fn distinct_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.species.iter().map(|row| row.name.clone()).collect();
        for rows in self.by_lowercase_name.values() {
            for (number, &index) in (1..).zip(rows).skip(1) {
                names[index] += &format!("#{number}");
            }
        }
        names
    }

    /// Every species, in the table's order.
    pub fn species(&self) -> &[Species] {
        &self.species
    }
}
