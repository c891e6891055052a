//! Schematics: reading, connecting and measuring them.

mod command;
mod corpus;
mod erekir;
mod improving;
mod measuring;
mod open_ends;
mod plants;
mod random;
mod reading;
mod search;

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use sametick_mindustry::analysis::{AnalysisError, Plan, Rig, Throughput};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{Block, Budget, Config, Placement, Rules, Tile};

/// A tile of a file: its block's name, origin, configuration bytes and rotation.
type Row<'a> = (&'a str, (i16, i16), Vec<u8>, i8);

fn string(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u16).to_be_bytes(), bytes].concat()
}

/// The inflated part of a file, with one block name for each tile that has a new one.
fn stream(side: i16, tags: &[(&str, &[u8])], rows: &[Row<'_>]) -> Vec<u8> {
    let mut names: Vec<&str> = rows.iter().map(|row| row.0).collect();
    names.sort_unstable();
    names.dedup();
    let mut bytes = [side.to_be_bytes(), side.to_be_bytes()].concat();
    bytes.push(tags.len() as u8);
    bytes.extend(
        tags.iter().flat_map(|(key, value)| [string(key.as_bytes()), string(value)]).flatten(),
    );
    bytes.push(names.len() as u8);
    bytes.extend(names.iter().flat_map(|name| string(name.as_bytes())));
    bytes.extend((rows.len() as i32).to_be_bytes());
    for (name, (x, y), config, rot) in rows {
        bytes.push(names.binary_search(name).unwrap() as u8);
        bytes.extend([&x.to_be_bytes()[..], &y.to_be_bytes(), config, &[*rot as u8]].concat());
    }
    bytes
}

fn file(version: u8, stream: &[u8]) -> Vec<u8> {
    let mut file = ZlibEncoder::new([b"msch", &[version][..]].concat(), Compression::fast());
    file.write_all(stream).unwrap();
    file.finish().unwrap()
}

fn schematic(side: i16, buildings: &[Placement]) -> Schematic {
    let row = |building: &Placement| {
        let config = match building.config {
            Config::Item(item) => vec![5, 0, 0, item.id() as u8],
            Config::Liquid(liquid) => vec![5, 4, 0, liquid.id() as u8],
            Config::Link(dx, dy) => [&[7][..], &dx.to_be_bytes(), &dy.to_be_bytes()].concat(),
            Config::Plan(plan) => [&[1][..], &plan.to_be_bytes()].concat(),
            _ => vec![0],
        };
        let at = (building.at.x as i16, building.at.y as i16);
        (building.block.name(), at, config, building.rot.rot() as i8)
    };
    let rows: Vec<Row<'_>> = buildings.iter().map(row).collect();
    Schematic::from_bytes(&file(1, &stream(side, &[], &rows)), Rules::V8).unwrap()
}

/// A [picture](crate::support::layout) and some more buildings.
fn drawn(picture: &[&str], more: &[Placement]) -> Schematic {
    schematic(16, &[&crate::support::layout(picture), more].concat())
}

fn put(block: Block, x: i32, y: i32) -> Placement {
    Placement::new(block, (x, y))
}

/// The world's tile for one of the schematic.
fn tile(x: i32, y: i32) -> Tile {
    Rig::CORNER.offset(x, y)
}

fn try_run(
    schematic: &Schematic,
    wishes: impl FnOnce(&mut Plan),
) -> Result<Throughput, AnalysisError> {
    let (mut plan, budget) = (Plan::default(), &mut Budget::default());
    wishes(&mut plan);
    Ok(Rig::new(schematic, &plan, budget)?.measure(budget)?)
}

fn run(schematic: &Schematic) -> Throughput {
    try_run(schematic, |_| ()).unwrap()
}
