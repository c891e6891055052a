//! Plastanium and surge conveyors that go on outside the schematic.
//!
//! One alone does nothing: it loads only with another ahead of it, and unloads only what another
//! brings. An author who leaves one at the edge means the player to continue the line.

use std::collections::BTreeSet;

use crate::analysis::Rig;
use crate::{Building, Direction, Kind, Placement, Tile};

/// For each lone one, another: ahead of it if there is room, and otherwise behind it.
pub(super) fn extensions(rig: &Rig) -> Vec<Placement> {
    let (world, plan) = (rig.world(), rig.plan());
    let added: BTreeSet<Tile> = rig.connections.added.iter().map(|added| added.at).collect();
    let own = |tile: Tile| world.building(tile).filter(|_| !added.contains(&tile));
    let mut kept: BTreeSet<Tile> =
        rig.left_out.iter().flat_map(|it| it.footprint().tiles()).collect();
    kept.extend(plan.sources.iter().map(|source| source.0));
    kept.extend(plan.outlets.iter().map(|outlet| outlet.0).chain(plan.keep_empty.iter().copied()));

    let is_lone = |belt: &Building<'_>| {
        let joins = |side: Direction| {
            let other = own(belt.at().step(side)).filter(|it| it.kind() == Kind::StackBelt);
            other.is_some_and(|other| side == belt.rot() || other.rot() == side.opposite())
        };
        belt.kind() == Kind::StackBelt && !Direction::ALL.into_iter().any(joins)
    };
    let mut extensions = Vec::new();
    for belt in world.buildings().filter(is_lone) {
        // The new one touches nothing else, and has an empty tile for its source or outlet.
        let has_room = |side: &Direction| {
            let at = belt.at().step(*side);
            let around = [0, 1, 3].map(|turns| at.step(side.turned(turns)));
            let (width, height) = world.size();
            (0..width).contains(&at.x)
                && (0..height).contains(&at.y)
                && !kept.contains(&at)
                && around.into_iter().chain([at]).all(|tile| own(tile).is_none())
        };
        if let Some(side) = [belt.rot(), belt.rot().opposite()].into_iter().find(has_room) {
            let at = belt.at().step(side);
            kept.insert(at);
            extensions.push(Placement::new(belt.block(), at).facing(belt.rot()));
        }
    }
    extensions
}
