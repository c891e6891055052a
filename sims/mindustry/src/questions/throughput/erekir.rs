//! What the report says of Erekir's ducts, gases, walls and heat.

use sametick_kit::render::{Cell, Table};

use super::tables::{percent, titled};
use crate::analysis::{Crafter, Heat, Reason, Thing, Throughput, Traffic};
use crate::{Block, Kind, Tile};

/// An amount of heat, with one decimal unless that is 0.
pub(super) fn amount(heat: f64) -> String {
    format!("{}", (heat * 10.0).round() / 10.0)
}

/// The walls and the outside heat: each building's origin, what it got, and why.
pub(super) fn additions(run: &Throughput) -> impl Iterator<Item = (Tile, String, Reason)> {
    let walls = run.walls.iter().map(|choice| {
        let what = format!("{}:{} before {}", choice.rock, choice.tiles.len(), choice.block);
        (choice.at, what, choice.reason)
    });
    let heat = run.outside_heat.iter().map(|supply| {
        let until =
            supply.until_tick.map(|tick| format!(", for the first {:.0} s", tick as f64 / run.fps));
        let (heat, until) = (amount(supply.heat.into()), until.unwrap_or_default());
        (supply.at, format!("{heat} heat for {}{until}", supply.block), supply.reason)
    });
    walls.chain(heat)
}

/// The origins of the buildings whose walls or heat are guessed.
pub(super) fn guesses(run: &Throughput) -> impl Iterator<Item = Tile> {
    additions(run).filter(|(.., reason)| *reason == Reason::Guess).map(|(at, ..)| at)
}

/// How much heat each crafter gets, of how much it wants.
pub(super) fn heat(run: &Throughput) -> Option<(String, Table)> {
    let rows = run.crafters.iter().filter_map(|crafter| {
        let heat = crafter.heat?;
        Some([
            Cell::text(crafter.at),
            Cell::text(crafter.block),
            Cell::number(amount(heat.gets)),
            Cell::number(amount(heat.wants)),
            Cell::number(percent(heat.gets / heat.wants)),
        ])
    });
    titled("Heat, once settled", ["tile", "block", "gets", "wants", "share"], rows)
}

/// The map's sign for one of Erekir's carriers, with its meaning. An arrow follows the sign.
pub(super) fn pointing_sign(kind: Kind) -> Option<(&'static str, &'static str)> {
    Some(match kind {
        Kind::Duct => ("-", "duct"),
        Kind::DuctRouter | Kind::StackRouter => ("*", "duct or surge router"),
        Kind::DuctGate => ("%", "overflow or underflow duct"),
        Kind::DuctBridge => ("B", "duct bridge"),
        Kind::DuctUnloader => ("U", "duct unloader"),
        Kind::ConduitBridge => ("b", "bridge conduit"),
        Kind::HeatConductor => ("h", "heat redirector or router"),
        _ => return None,
    })
}

/// The picture's arrow for one of Erekir's carriers, pointing east. Full-length strokes show the
/// ways that are preferred.
pub(super) fn arrow(building: &Traffic, kind: Kind) -> Option<&'static str> {
    Some(match (kind, building.block) {
        (Kind::Duct, _) => "M-3 -4l4 4l-4 4M-9 -8h18M-9 8h18",
        (Kind::DuctGate, Block::OVERFLOW_DUCT) => "M-9 0h17m-4 -4l4 4l-4 4M-3 -6v-1M-3 6v1",
        (Kind::DuctGate, _) => "M-9 0h8M-1 -8v16m-3 -3l3 3l3 -3m-6 -10l3 -3l3 3M7 0h1",
        (Kind::DuctRouter | Kind::StackRouter, _) => "M-9 0h17m-4 -4l4 4l-4 4M-2 -8v16",
        (Kind::DuctBridge | Kind::ConduitBridge, _) => "M-9 -6v12M-4 -6v12M2 -6l6 6l-6 6",
        (Kind::DuctUnloader, _) => "M-5 -7h-4v14h4M-4 0h12m-4 -4l4 4l-4 4",
        (_, Block::HEAT_ROUTER) => "M-14 0h28m-6 -6l6 6l-6 6M0 -14v28",
        (Kind::HeatConductor, _) => "M-14 0h28m-8 -8l8 8l-8 8",
        _ => return None,
    })
}

/// Whether a building carries one gas and nothing else.
pub(super) fn is_gas(run: &Throughput, load: &[Thing]) -> bool {
    matches!(load, [Thing::Liquid(liquid)] if run.rules.table().liquids()[liquid.id()].gas)
}

/// A cold crafter's cause, in the picture.
pub(super) fn lack_of_heat(crafter: &Crafter) -> String {
    let words = |heat: Heat| format!("{} of {} heat", amount(heat.gets), amount(heat.wants));
    crafter.heat.map(words).unwrap_or_default()
}

/// A line about a building's heat.
pub(super) fn describe(building: &Traffic, crafter: Option<&Crafter>) -> Option<String> {
    match crafter.filter(|crafter| crafter.heat.is_some()) {
        Some(crafter) => Some(format!("gets {}", lack_of_heat(crafter))),
        None => building.heat.map(|heat| format!("has {} heat", amount(heat))),
    }
}
