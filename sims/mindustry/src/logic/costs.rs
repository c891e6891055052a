//! What blocks take to build, read from the spec's table without the rest of the catalogue.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;

use super::TABLE;
use crate::Item;

/// A block's name, its six numbers, and its cost.
type Row<'a> =
    (&'a str, IgnoredAny, IgnoredAny, IgnoredAny, IgnoredAny, IgnoredAny, IgnoredAny, &'a RawValue);

#[derive(Deserialize)]
struct Dump<'a> {
    #[serde(borrow)]
    content: Sheets<'a>,
}

#[derive(Deserialize)]
struct Sheets<'a> {
    #[serde(borrow)]
    block: Sheet<'a>,
}

#[derive(Deserialize)]
struct Sheet<'a> {
    #[serde(borrow)]
    rows: Vec<Row<'a>>,
}

static ROWS: LazyLock<Vec<Row<'static>>> = LazyLock::new(|| {
    let dump: Dump<'_> = serde_json::from_str(TABLE).expect("the logic table is well formed");
    dump.content.block.rows
});

/// The items that a block takes to build. One that the game lacks takes none.
pub(crate) fn cost_of(block: &str) -> impl Iterator<Item = (Item, u32)> + use<> {
    let parse = |&(.., cost): &Row<'static>| -> BTreeMap<&str, f64> {
        serde_json::from_str(cost.get()).expect("a cost is a map")
    };
    let cost = ROWS.iter().find(|row| row.0 == block).map(parse).unwrap_or_default();
    cost.into_iter().filter_map(|(name, amount)| Some((Item::from_name(name)?, amount as u32)))
}
