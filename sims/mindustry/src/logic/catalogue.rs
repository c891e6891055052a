//! The language's names and numbers, as dumped from the running game.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde_json::Value as Json;

use super::{Content, ContentKind, Property};

/// The fact table of the spec.
pub(crate) const TABLE: &str = include_str!("../../data/logic.json");

/// The game has this many teams, and names for the first few.
const TEAMS: usize = 256;

pub(super) static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(Catalogue::read);

pub(super) struct Catalogue {
    /// By [`ContentKind`].
    entries: [Vec<Entry>; 6],
    /// By [`ContentKind`], what `lookup` counts through.
    lookups: [Vec<Option<Content>>; 6],
    /// What a program can name after an `@`.
    pub(super) content: BTreeMap<String, Content>,
    /// Built-in numbers and nulls.
    pub(super) constants: BTreeMap<String, Option<f64>>,
    pub(super) colours: BTreeMap<String, u32>,
    /// The keywords of each sort, such as `draw`.
    pub(super) words: BTreeMap<String, Vec<String>>,
    pub(super) blocks: Vec<LogicBlock>,
}

/// What a sensor can learn about one type of content, or one team.
#[derive(Default)]
pub(super) struct Entry {
    pub(super) name: String,
    /// Its place among the lookups, or 0.
    pub(super) id: usize,
    pub(super) numbers: BTreeMap<Property, f64>,
    /// By item name.
    pub(super) cost: BTreeMap<String, f64>,
}

/// The numbers of a logic block that matter outside a factory.
#[derive(Deserialize)]
pub(super) struct LogicBlock {
    pub(super) name: String,
    pub(super) kind: String,
    pub(super) size: u8,
    pub(super) instructions_per_tick: Option<u8>,
    pub(super) range: Option<f32>,
    pub(super) memory_capacity: Option<u16>,
    pub(super) display_size: Option<u16>,
}

#[derive(Deserialize)]
struct Dump {
    blocks: Vec<LogicBlock>,
    words: BTreeMap<String, Vec<String>>,
    constants: BTreeMap<String, Json>,
    colours: BTreeMap<String, u32>,
    lookups: BTreeMap<String, Vec<String>>,
    content: BTreeMap<String, Sheet>,
}

#[derive(Deserialize)]
struct Sheet {
    columns: Vec<String>,
    rows: Vec<Vec<Json>>,
}

impl Catalogue {
    fn read() -> Self {
        let dump: Dump = serde_json::from_str(TABLE).expect("the logic table is well formed");
        let mut entries = ContentKind::ALL.map(|kind| dump.content[kind.word()].entries());
        let mut content = BTreeMap::new();
        for kind in ContentKind::ALL {
            for (index, entry) in entries[kind as usize].iter().enumerate() {
                content.insert(entry.name.clone(), Content::new(kind, index));
            }
        }

        let mut lookups = ContentKind::ALL.map(|kind| {
            let names = dump.lookups.get(kind.word()).into_iter().flatten();
            names.map(|name| content.get(name).copied()).collect::<Vec<_>>()
        });
        let teams = &mut entries[ContentKind::Team as usize];
        for index in teams.len()..TEAMS {
            let name = dump.lookups["team"].get(index).cloned();
            let name = name.unwrap_or_else(|| format!("team#{index}"));
            teams.push(Entry { name, ..Entry::default() });
        }
        lookups[ContentKind::Team as usize] =
            (0..TEAMS).map(|index| Some(Content::new(ContentKind::Team, index))).collect();
        for list in &lookups {
            for (id, listed) in list.iter().enumerate() {
                if let Some(listed) = listed {
                    entries[listed.kind() as usize][listed.index()].id = id;
                }
            }
        }

        let constants = dump.constants.into_iter().map(|(name, json)| (name, constant(&json)));
        Self {
            entries,
            lookups,
            content,
            constants: constants.collect(),
            colours: dump.colours,
            words: dump.words,
            blocks: dump.blocks,
        }
    }

    pub(super) fn entries(&self, kind: ContentKind) -> &[Entry] {
        &self.entries[kind as usize]
    }

    pub(super) fn lookup(&self, kind: ContentKind, index: i32) -> Option<Content> {
        *self.lookups[kind as usize].get(usize::try_from(index).ok()?)?
    }
}

impl Sheet {
    fn entries(&self) -> Vec<Entry> {
        self.rows.iter().map(|row| self.entry(row)).collect()
    }

    fn entry(&self, row: &[Json]) -> Entry {
        let mut entry = Entry::default();
        for (column, cell) in self.columns.iter().zip(row) {
            match (Property::from_word(column), cell) {
                (Some(Property::Name), Json::String(name)) => entry.name.clone_from(name),
                (Some(Property::Color), _) => {
                    entry
                        .numbers
                        .extend(cell.as_u64().map(|c| (Property::Color, f64::from_bits(c))));
                }
                // The game keeps these in binary32.
                (Some(property), _) => {
                    entry.numbers.extend(cell.as_f64().map(|n| (property, f64::from(n as f32))));
                }
                (None, _) => entry.cost = Deserialize::deserialize(cell).expect("a cost is a map"),
            }
        }
        entry
    }
}

/// A null, an integer, or a number's bits in hexadecimal.
fn constant(json: &Json) -> Option<f64> {
    let Json::String(bits) = json else { return json.as_f64() };
    u64::from_str_radix(bits.strip_prefix("0x")?, 16).ok().map(f64::from_bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_properties_are_the_tables() {
        assert_eq!(CATALOGUE.words["property"], Property::WORDS);
    }

    #[test]
    fn stems_are_the_tables() {
        let table: Json = serde_json::from_str(TABLE).unwrap();
        for row in table["traits"].as_array().unwrap() {
            let block = Content::from_name(row["name"].as_str().unwrap()).unwrap();
            assert_eq!(block.stem(), row["stem"]);
        }
    }
}
