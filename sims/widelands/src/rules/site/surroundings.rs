//! What the player, the economy, the fleets and the map tell a site (spec section 8).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Site, State};
use crate::rules::{Condition, ItemId, Mine, RuleError, SiteType, Test, Vessel};

/// What a shipyard finds in its reach.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shore {
    /// Per unfinished hull, the wares that it still lacks, or `None` if it takes no more.
    pub hulls: Vec<Option<Arc<[ItemId]>>>,
    /// The free places for a new hull in fleets that lack ships.
    pub spots: u32,
    /// Whether some fleet lacks ships, or there is no shore.
    pub wanted: bool,
}

impl Default for Shore {
    fn default() -> Self {
        Self { hulls: Vec::new(), spots: 0, wanted: true }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Fleet {
    needed: bool,
    room: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Surroundings {
    pub(super) stopped: bool,
    infinite: bool,
    /// Per item of the type.
    pub(super) in_demand: Vec<bool>,
    fleets: [Fleet; 2],
    pub(super) shore: Shore,
}

impl Surroundings {
    pub(super) fn new(kind: &SiteType) -> Self {
        Self {
            stopped: false,
            infinite: false,
            in_demand: vec![true; kind.items.len()],
            fleets: [Fleet { needed: true, room: true }; 2],
            shore: Shore::default(),
        }
    }
}

impl State {
    pub(super) fn holds(&self, kind: &SiteType, condition: &Condition) -> bool {
        let Surroundings { infinite, in_demand, fleets, .. } = &self.surroundings;
        let answer = match &condition.test {
            Test::EconomyNeeds(item) => *infinite || in_demand[item.index()],
            Test::SiteHas(group) => self.has(group),
            Test::WorkersNeedExperience => (self.slots.iter().flatten())
                .any(|worker| kind.promotions[worker.kind().index()].is_some()),
            Test::FleetNeeds(vessel) => {
                let fleet = fleets[*vessel as usize];
                fleet.needed || (*infinite && fleet.room)
            }
        };
        answer != condition.negated
    }
}

impl Site {
    /// Sets what the economy answers for an item from now on. [`Economy`](crate::Economy)
    /// computes that answer.
    pub fn set_demand(&mut self, item: ItemId, needed: bool) {
        // No program asks about an item that the definition does not name.
        if let Some(in_demand) = self.state.surroundings.in_demand.get_mut(item.index()) {
            *in_demand = needed;
        }
    }

    /// The player's stop switch.
    pub fn set_stopped(&mut self, on: bool) {
        self.state.surroundings.stopped = on;
    }

    /// The player's switch for producing whatever the economy needs.
    pub fn set_infinite(&mut self, on: bool) {
        self.state.surroundings.infinite = on;
    }

    /// Sets whether a free place on the shore belongs to a fleet that lacks a vessel, and whether
    /// there is a free place at all.
    pub fn set_fleet(&mut self, vessel: Vessel, needed: bool, room: bool) {
        self.state.surroundings.fleets[vessel as usize] = Fleet { needed, room };
    }

    /// Sets what `construct` finds from now on.
    pub fn set_shore(&mut self, shore: Shore) -> Result<(), RuleError> {
        const LONGEST: usize = 255;
        if shore.hulls.iter().flatten().any(|wares| wares.len() > LONGEST) {
            return Err(RuleError::TooMany { what: "wares in a hull", limit: LONGEST });
        }
        self.state.surroundings.shore = shore;
        Ok(())
    }

    /// The amounts in the ground, in the order of the setup.
    pub fn ground(&self) -> impl ExactSizeIterator<Item = u8> {
        self.state.ground.nodes.iter().map(|node| node.amount)
    }

    /// Sets the amount of one node, as another mine would.
    pub fn set_ground(&mut self, node: usize, amount: u8) -> Result<(), RuleError> {
        let count = self.state.ground.nodes.len();
        if node >= count {
            return Err(RuleError::invalid(format!(
                "the ground has no node {node}: it has {count}"
            )));
        }
        self.state.ground.set_amount(node, amount);
        Ok(())
    }

    /// The node that has lost a unit since this was last asked, if any.
    pub(crate) fn take_last_dug(&mut self) -> Option<usize> {
        self.state.ground.take_last_dug()
    }

    /// What it costs to ask about one of the site's own lines.
    pub(crate) fn work_of_asking(&self, mine: Mine) -> u64 {
        self.state.ground.work(mine) as u64
    }

    /// Whether one of the site's own lines has dug all that it can.
    pub(crate) fn is_depleted(&mut self, mine: Mine) -> bool {
        self.state.ground.is_depleted(mine)
    }

    /// Whether one of the site's own lines would find something whatever is drawn.
    pub(crate) fn is_sure_to_find(&mut self, mine: Mine) -> bool {
        self.state.ground.is_sure(mine)
    }
}
