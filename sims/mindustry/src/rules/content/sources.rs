//! The files that the tables are made of: one for each spec, byte for byte as it was dumped.

use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Block, BlockStats, GroundStats, Liquid, LiquidStats, Rules, Scope, UnitStats};
use crate::Kind;

type Row = Map<String, Value>;

/// A file, and each of its lists of blocks with when that applies.
struct Source {
    json: &'static str,
    lists: &'static [List],
}

type List = (&'static str, fn(Scope) -> bool);

const V7: &[Source] = &[Source {
    json: include_str!("../../../data/blocks-v7.json"),
    lists: &[("blocks", |_| true)],
}];

/// Where two lists that apply have the same block, the later row wins.
const V8: &[Source] = &[
    Source { json: include_str!("../../../data/blocks-v8.json"), lists: &[("blocks", |_| true)] },
    Source {
        json: include_str!("../../../data/blocks-power.json"),
        lists: &[("blocks", |scope| scope.networks)],
    },
    Source {
        json: super::erekir::JSON,
        lists: &[("blocks", |_| true), ("network_blocks", |scope| scope.networks)],
    },
    Source { json: crate::logic::TABLE, lists: &[("blocks", |scope| scope.logic)] },
];

/// A table's rows.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rows {
    /// Those that are covered, in id order, and then the others.
    pub blocks: Vec<BlockStats>,
    pub covered: usize,
    pub liquids: Vec<LiquidStats>,
    pub grounds: Vec<GroundStats>,
    pub units: Vec<UnitStats>,
}

pub(super) fn read(rules: Rules, scope: Scope) -> Rows {
    let sources = if rules == Rules::V7 { V7 } else { V8 };
    let mut blocks: Vec<(bool, BlockStats)> = Vec::new();
    let (mut liquids, mut grounds) = (Vec::new(), Vec::new());
    let (mut units, mut passable) = (Vec::<UnitStats>::new(), Vec::<String>::new());
    let mut coolants = Vec::<(Liquid, f32)>::new();
    // A run uses several scopes of the same files.
    static FILES: [OnceLock<Vec<Row>>; 2] = [const { OnceLock::new() }; 2];
    let parse = |it: &Source| serde_json::from_str(it.json).expect("the built-in tables are JSON");
    let files =
        FILES[usize::from(rules != Rules::V7)].get_or_init(|| sources.iter().map(parse).collect());
    for (source, file) in sources.iter().zip(files) {
        for &(key, applies) in source.lists {
            let applies = applies(scope);
            for row in list::<BlockStats>(file, key) {
                match blocks.iter_mut().find(|known| known.1.block == row.block) {
                    Some(known) if applies => *known = (true, row),
                    Some(_) => {}
                    None => blocks.push((applies, row)),
                }
            }
        }
        merge(&mut liquids, list(file, "liquids"));
        merge(&mut grounds, list(file, "grounds"));
        units.extend(list::<UnitStats>(file, "units"));
        passable.extend(list::<String>(file, "passable"));
        coolants.extend(list::<(Liquid, f32)>(file, "coolants"));
    }

    for (_, row) in &mut blocks {
        row.passable = passable.iter().any(|name| name == row.block.name());
        if row.coolant_rate > 0.0 {
            row.coolants.clone_from(&coolants);
        }
        if let Some((only, rate)) = row.coolant {
            row.coolant_rate = rate;
            row.coolants.extend(coolants.iter().filter(|coolant| coolant.0 == only));
        }
        row.kind = match row.block {
            // Erekir's table has one row for both settings.
            Block::REINFORCED_MESSAGE if scope.logic => Kind::Message,
            // It may stop a tick halfway, which would keep all chambers from the tuned engine.
            Block::NEOPLASIA_REACTOR => Kind::NeoplasiaReactor,
            _ => row.kind,
        };
    }
    units.sort_by_key(|row| row.unit);
    blocks.sort_by_key(|(applies, row)| (!applies, row.block));
    let mut rows = Rows {
        covered: blocks.iter().filter(|(applies, _)| *applies).count(),
        blocks: blocks.into_iter().map(|(_, row)| row.completed()).collect(),
        liquids: liquids.into_iter().map(|row| typed(&row.into())).collect(),
        grounds: grounds.into_iter().map(|row| typed(&row.into())).collect(),
        units,
    };
    rows.liquids.sort_by_key(|row| row.liquid);
    rows.grounds.sort_by_key(|row| row.ground);
    rows
}

fn typed<T: DeserializeOwned>(value: &Value) -> T {
    <T as Deserialize>::deserialize(value).expect("the built-in tables are well formed")
}

fn list<T: DeserializeOwned>(file: &Row, key: &str) -> Vec<T> {
    file.get(key).map(typed).unwrap_or_default()
}

/// Adds rows, or their keys to the known rows of the same names.
fn merge(known: &mut Vec<Row>, more: Vec<Row>) {
    for row in more {
        match known.iter_mut().find(|known| known["name"] == row["name"]) {
            Some(known) => known.extend(row),
            None => known.push(row),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Ground, Unit};

    #[test]
    fn every_name_has_a_row_and_the_widest_scope_covers_every_block() {
        let rows = read(Rules::V8, Scope { networks: true, logic: true });
        assert!(rows.blocks[..rows.covered].iter().map(|row| row.block).eq(Block::all()));
        assert!(rows.liquids.iter().map(|row| row.liquid).eq(Liquid::all()));
        assert!(rows.grounds.iter().map(|row| row.ground).eq(Ground::all()));
        assert!(rows.units.iter().map(|row| row.unit).eq(Unit::all()));
    }
}
