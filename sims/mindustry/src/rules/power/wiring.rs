//! Who is in which network: links, merging and regrowing.
//!
//! Between edits, the networks are exactly the connected parts under [`connections`](Factory::connections).

use super::{NetworkId, Wiring};
use crate::rules::state::Id;
use crate::rules::{Driver, Factory, Me};

/// The work of finding or moving one member.
const MEMBER_WORK: u64 = 4;

impl<D: Driver> Factory<'_, D> {
    #[inline]
    pub(crate) fn has_networks(&self) -> bool {
        self.table.scope().networks
    }

    /// Whether any building belongs to a network.
    pub(crate) fn is_wired(&self, id: Id) -> bool {
        self.network_of(id).is_some()
    }

    pub(crate) fn network_of(&self, id: Id) -> Option<NetworkId> {
        self.state.networks.wiring(id)?.network
    }

    /// The buildings that any building is linked to, in order.
    pub(crate) fn links(&self, id: Id) -> &[Id] {
        self.state.networks.wiring(id).map_or(&[], |wiring| &wiring.links)
    }

    /// The wired neighbours to which it conducts, and then its links.
    ///
    /// QUIRK: two plain consumers that touch share no power (power spec section 11,
    /// `power-adjacent`).
    pub(super) fn connections(&self, id: Id) -> Vec<Id> {
        let only_consumes = |id| {
            let stats = self.stats(id);
            stats.power_use.is_some() && stats.power_production.is_none() && !stats.conductive
        };
        let links = self.links(id);
        let neighbours = self.peek(id).neighbours.iter().map(|link| link.id());
        let conducts = |&other: &Id| {
            self.is_wired(other)
                && !links.contains(&other)
                && !(only_consumes(id) && only_consumes(other))
        };
        neighbours.filter(conducts).chain(links.iter().copied()).collect()
    }

    /// Puts a new building alone in a network, if it is wired.
    pub(in crate::rules) fn wire(&mut self, id: Id) {
        let stats = &self.table[self.site(id).block];
        if !self.has_networks() || !stats.is_wired() {
            return;
        }
        if stats.power_use.is_some() {
            self[Me(id)].power = 0.0;
        }
        let networks = &mut self.state.networks;
        let network = networks.open();
        networks.join(network, id, stats);
        networks.all[network.0].dormant = stats.power_use.is_none() && !stats.updates;
    }

    /// Merges a building that is being relinked with each of its connections.
    pub(in crate::rules) fn merge_connections(&mut self, id: Id) {
        if self.is_wired(id) {
            for other in self.connections(id) {
                self.merge(other, id);
            }
        }
    }

    /// Takes a building that is about to be removed out of the networks.
    pub(in crate::rules) fn unwire(&mut self, id: Id) {
        let Some(old) = self.network_of(id) else { return };
        for other in self.connections(id) {
            if self.network_of(other) == Some(old) {
                let new = self.regrow(other, Some(id));
                self.step_at_once(new);
            }
        }
        let networks = &mut self.state.networks;
        let Wiring { links, .. } = std::mem::take(&mut networks.wiring[id.index()]);
        for other in links {
            networks.wiring[other.index()].links.retain(|&it| it != id);
        }
        networks.close(old);
    }

    /// Links two wired buildings, and merges the network of `id` (as `a`) with the other's.
    pub(crate) fn link(&mut self, id: Id, other: Id) {
        for (from, to) in [(id, other), (other, id)] {
            let links = &mut self.state.networks.wiring[from.index()].links;
            if !links.contains(&to) {
                links.push(to);
            }
        }
        self.merge(id, other);
    }

    /// Drops the link between two wired buildings, if there is one, and regrows a network from
    /// each. Each new network takes a step at once if it `steps`.
    pub(crate) fn unlink(&mut self, id: Id, other: Id, steps: bool) {
        for (from, to) in [(id, other), (other, id)] {
            self.state.networks.wiring[from.index()].links.retain(|&it| it != to);
        }
        let mut old = Vec::from_iter([id, other].into_iter().filter_map(|it| self.network_of(it)));
        old.dedup();
        for start in [id, other] {
            if self.network_of(start).is_some_and(|network| old.contains(&network)) {
                let new = self.regrow(start, None);
                if steps {
                    self.step_at_once(new);
                }
            }
        }
        for network in old {
            self.state.networks.close(network);
        }
    }

    /// Merges the networks of two wired buildings. The larger keeps its members in front, and on a
    /// tie that of `a` does.
    fn merge(&mut self, a: Id, b: Id) {
        let (Some(a), Some(b)) = (self.network_of(a), self.network_of(b)) else { return };
        if a == b {
            return;
        }
        let size = |network| self.state.networks.network(network).members.len();
        let (front, back) = if size(b) > size(a) { (b, a) } else { (a, b) };
        self.state.networks.all[front.0].dormant = false;
        let members = self.state.networks.close(back);
        self.afford(MEMBER_WORK * members.len() as u64);
        for id in members {
            let stats = self.stats(id);
            self.state.networks.join(front, id, stats);
        }
    }

    /// Makes a new network by a breadth-first search. The caller closes the old one.
    fn regrow(&mut self, start: Id, avoided: Option<Id>) -> NetworkId {
        let new = self.state.networks.open();
        let stats = self.stats(start);
        self.state.networks.join(new, start, stats);
        let mut done = 0;
        while let Some(&id) = self.state.networks.network(new).members.get(done) {
            done += 1;
            let connections = self.connections(id);
            self.afford(MEMBER_WORK + connections.len() as u64);
            for other in connections {
                if Some(other) != avoided && self.network_of(other) != Some(new) {
                    let stats = self.stats(other);
                    self.state.networks.join(new, other, stats);
                }
            }
        }
        new
    }
}
