//! The networks in a snapshot.

use serde::{Deserialize, Serialize};

use super::NetworkReadings;
use crate::rules::limits;
use crate::rules::num::is_within;
use crate::rules::state::{Id, State};
use crate::rules::{Driver, Factory, Tile};

#[derive(PartialEq, Serialize, Deserialize)]
pub(in crate::rules) struct SavedNetwork {
    members: Vec<SavedMember>,
    /// Its readings and then its carry, as bits: they need not be finite.
    readings: [u32; 5],
    dormant: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
struct SavedMember {
    at: Tile,
    links: Vec<Tile>,
    supply: f32,
    charge: f32,
}

impl SavedNetwork {
    /// A world's networks, by their first members' origins.
    pub(in crate::rules) fn all_of(state: &State) -> Vec<Self> {
        let origin = |&id: &Id| state.site(id).origin();
        let member = |id: &Id| {
            let wiring = &state.networks.wiring[id.index()];
            let links = wiring.links.iter().map(origin).collect();
            SavedMember { at: origin(id), links, supply: wiring.supply, charge: wiring.charge }
        };
        // Platforms differ in the bits of a NaN.
        let bits = |number: f32| if number.is_nan() { 0x7fc0_0000 } else { number.to_bits() };
        let saved = state.networks.standing().map(|network| {
            let NetworkReadings { made_per_second, needed_per_second, stored, capacity } =
                network.readings;
            Self {
                members: network.members.iter().map(member).collect(),
                readings: [made_per_second, needed_per_second, stored, capacity, network.carry]
                    .map(bits),
                dormant: network.dormant,
            }
        });
        let mut saved: Vec<Self> = saved.collect();
        saved.sort_by_key(|network| network.members[0].at);
        saved
    }
}

impl<D: Driver> Factory<'_, D> {
    /// Wires the buildings of a restored world, and returns whether the networks fit them.
    pub(in crate::rules) fn restore_networks(&mut self, saved: &[SavedNetwork]) -> bool {
        let all_joined = saved.iter().all(|network| self.restore_network(network).is_some());
        let should_be_wired =
            |id| self.has_networks() && self.table[self.site(id).block].is_wired();
        all_joined
            && self.state.ids(self.table).all(|id| self.is_wired(id) == should_be_wired(id))
            && self
                .state
                .networks
                .standing()
                .all(|network| self.is_connected_part(&network.members))
    }

    fn restore_network(&mut self, saved: &SavedNetwork) -> Option<()> {
        saved.members.first()?;
        let id = self.state.networks.open();
        for member in &saved.members {
            let building = self.at(member.at).filter(|&it| !self.is_wired(it))?;
            let stats = Some(&self.table[self.site(building).block]).filter(|it| it.is_wired())?;
            let links = member.links.iter().map(|&tile| self.at(tile)).collect::<Option<_>>()?;
            (limits::SUPPLY.contains(&member.supply) && is_within(member.charge, 1.0))
                .then_some(())?;
            self.state.networks.join(id, building, stats);
            let wiring = &mut self.state.networks.wiring[building.index()];
            wiring.links = links;
            wiring.supply = member.supply;
            wiring.charge = member.charge;
        }
        let [made_per_second, needed_per_second, stored, capacity, carry] =
            saved.readings.map(f32::from_bits);
        let network = &mut self.state.networks.all[id.0];
        network.readings = NetworkReadings { made_per_second, needed_per_second, stored, capacity };
        network.carry = carry;
        network.dormant = saved.dormant;
        Some(())
    }

    /// Whether these buildings reach each other and nobody else, over links that are mutual.
    fn is_connected_part(&self, members: &[Id]) -> bool {
        let network = self.network_of(members[0]);
        let mut seen = std::collections::BTreeSet::from([members[0].index()]);
        let mut pending = vec![members[0]];
        while let Some(id) = pending.pop() {
            if !self.links(id).iter().all(|&other| other != id && self.links(other).contains(&id)) {
                return false;
            }
            for other in self.connections(id) {
                if self.network_of(other) != network {
                    return false;
                }
                pending.extend(seen.insert(other.index()).then_some(other));
            }
        }
        seen.len() == members.len()
    }
}
