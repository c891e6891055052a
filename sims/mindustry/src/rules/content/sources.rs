//! The files that the tables are made of: one for each spec, byte for byte as it was dumped.

use std::sync::OnceLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::{Block, BlockStats, GroundStats, Liquid, LiquidStats, Rules, Scope, UnitStats};
use crate::Kind;

type Row = Map<String, Value>;

/// The lists of one file.
#[derive(Default, Deserialize)]
#[serde(default)]
struct File {
    blocks: Vec<BlockStats>,
    /// Those that exist only in a world with networks.
    network_blocks: Vec<BlockStats>,
    liquids: Vec<Row>,
    grounds: Vec<Row>,
    units: Vec<UnitStats>,
    passable: Vec<String>,
    coolants: Vec<(Liquid, f32)>,
}

/// A file's text, and when its `blocks` apply.
type Source = (&'static str, fn(Scope) -> bool);

const V7: &[Source] = &[(include_str!("../../../data/blocks-v7.json"), |_| true)];

/// Where two lists that apply have the same block, the later row wins.
const V8: &[Source] = &[
    (include_str!("../../../data/blocks-v8.json"), |_| true),
    (include_str!("../../../data/blocks-power.json"), |scope| scope.networks),
    (super::erekir::JSON, |_| true),
    (crate::logic::TABLE, |scope| scope.logic),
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
    let mut blocks: Vec<(bool, &BlockStats)> = Vec::new();
    let (mut liquids, mut grounds) = (Vec::new(), Vec::new());
    let (mut units, mut passable, mut coolants) = (Vec::new(), Vec::new(), Vec::new());
    // A run uses several scopes of the same files.
    static FILES: [OnceLock<Vec<File>>; 2] = [const { OnceLock::new() }; 2];
    let parse =
        |it: &Source| serde_json::from_str(it.0).expect("the built-in tables are well formed");
    let files =
        FILES[usize::from(rules != Rules::V7)].get_or_init(|| sources.iter().map(parse).collect());
    for ((_, applies), file) in sources.iter().zip(files) {
        for (rows, applies) in
            [(&file.blocks, applies(scope)), (&file.network_blocks, scope.networks)]
        {
            for row in rows {
                match blocks.iter_mut().find(|known| known.1.block == row.block) {
                    Some(known) if applies => *known = (true, row),
                    Some(_) => {}
                    None => blocks.push((applies, row)),
                }
            }
        }
        merge(&mut liquids, &file.liquids);
        merge(&mut grounds, &file.grounds);
        units.extend_from_slice(&file.units);
        passable.extend(&file.passable);
        coolants.extend_from_slice(&file.coolants);
    }

    blocks.sort_by_key(|(applies, row)| (!applies, row.block));
    let covered = blocks.iter().filter(|(applies, _)| *applies).count();
    let mut blocks: Vec<BlockStats> = blocks.into_iter().map(|(_, row)| row.clone()).collect();
    for row in &mut blocks {
        row.passable = passable.iter().any(|&name| name == row.block.name());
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
    let mut rows = Rows {
        covered,
        blocks: blocks.into_iter().map(BlockStats::completed).collect(),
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

/// Adds rows, or their keys to the known rows of the same names.
fn merge(known: &mut Vec<Row>, more: &[Row]) {
    for row in more.iter().cloned() {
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
