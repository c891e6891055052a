//! Where things go among Erekir's blocks: the table of its spec's section 10.

use super::layout::Node;
use crate::analysis::{Phase, Thing};
use crate::blocks::duct::Duct;
use crate::blocks::duct_router::DuctRouter;
use crate::{BlockStats, Direction, Ground, Kind};

/// Every ground, with those of Erekir first for a block of Erekir.
pub(super) fn grounds_by_preference(stats: &BlockStats) -> Vec<Ground> {
    let mut grounds: Vec<Ground> = Ground::all().collect();
    grounds.sort_by_key(|&ground| stats.block.is_erekir() && ground < Ground::ORE_BERYLLIUM);
    grounds
}

impl Node {
    pub(super) fn is_directed_bridge(&self) -> bool {
        matches!(self.kind(), Kind::DuctBridge | Kind::ConduitBridge)
    }

    /// Whether all that it gives goes to the tile ahead, so that a line ends there.
    pub(super) fn points(&self) -> bool {
        self.kind().rotates()
            || self.kind() == Kind::DuctUnloader
            || (self.is_directed_bridge() && self.partner.is_none())
    }

    pub(super) fn is_unloader(&self) -> bool {
        matches!(self.kind(), Kind::Unloader | Kind::DuctUnloader)
    }

    /// Whether a line may start at its back.
    pub(super) fn starts_lines(&self) -> bool {
        self.kind().rotates()
            || matches!(self.kind(), Kind::DuctRouter | Kind::DuctGate | Kind::StackRouter)
    }

    /// Whether a maker offers a thing to this side.
    pub(super) fn emits(&self, thing: Thing, side: Direction) -> bool {
        let outputs = self.stats.output_liquids.iter().zip(&self.stats.output_sides);
        let mut sides = outputs.filter(|(output, _)| thing == output.0.into());
        sides.all(|(_, &turns)| side.minus(self.rot) == turns)
    }
}

/// Whether a building takes a thing that comes with this heading, where Erekir's rules decide. `None` leaves it to
/// the other rules.
pub(super) fn takes(
    node: &Node,
    giver: Option<&Node>,
    heading: Direction,
    thing: Thing,
) -> Option<bool> {
    let turns = heading.minus(node.rot);
    Some(match (node.kind(), thing.phase()) {
        (Kind::Duct, Phase::Item) => {
            Duct::admits(node.stats, turns, giver.map_or(Kind::ItemSource, Node::kind))
        }
        (Kind::DuctRouter | Kind::DuctGate | Kind::StackRouter, Phase::Item) => turns == 0,
        (Kind::DuctUnloader, Phase::Item)
            if turns != 0 || giver.is_some_and(|it| it.shares_cores) =>
        {
            false
        }
        (Kind::Conduit, Phase::Liquid)
            if giver.is_some_and(|it| it.kind() == Kind::ConduitBridge) =>
        {
            turns != 2
        }
        (Kind::DuctBridge, Phase::Item) | (Kind::ConduitBridge, Phase::Liquid) => {
            if giver.is_some_and(|giver| giver.partner == Some(node.at())) {
                turns != 2 || thing.phase() == Phase::Item
            } else {
                let is_fed = node.sender_sides[heading.opposite() as usize];
                node.partner.is_some() && turns != 2 && !is_fed
            }
        }
        (Kind::SlagIncinerator, Phase::Item) => true,
        _ => return None,
    })
}

/// Whether one of Erekir's carriers passes a thing on to the neighbour on this side. `None` leaves
/// it to the other rules.
pub(super) fn passes(node: &Node, thing: Thing, side: Direction) -> Option<bool> {
    let turns = side.minus(node.rot);
    Some(match (node.kind(), thing) {
        (Kind::DuctRouter | Kind::StackRouter, Thing::Item(item)) => {
            node.configs().any(|config| DuctRouter::allows(config, item, turns))
        }
        (Kind::DuctGate, _) => turns != 2,
        (Kind::Duct | Kind::DuctUnloader, _) => turns == 0,
        (Kind::DuctBridge | Kind::ConduitBridge, _) => turns == 0 && node.partner.is_none(),
        (Kind::StackBelt, _) if node.stats.forward_only => turns == 0,
        _ => return None,
    })
}
