//! A network's step: what is made, needed and stored, and the satisfaction that follows.

use super::{NetworkId, NetworkReadings, Networks};
use crate::blocks::{Rule, Trait, by_state};
use crate::rules::num::min;
use crate::rules::state::{Id, Machine, State};
use crate::rules::{Block, Driver, Factory, Me};

pub(super) fn is_nil(number: f32) -> bool {
    number.abs() <= 1e-6
}

/// The sums over a network's enabled batteries.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Batteries {
    pub stored: f32,
    pub free: f32,
    pub capacity: f32,
}

impl Networks {
    /// The sum of what a network's consumers were last noted to need.
    pub(super) fn needed(&self, id: NetworkId) -> f32 {
        self.network(id).consumers.iter().fold(0.0, |sum, it| sum + self.wiring[it.index()].needed)
    }
}

impl<D: Driver> Factory<'_, D> {
    /// The second phase of a tick.
    pub(in crate::rules) fn step_networks(&mut self) {
        let ledger = self.state.networks.ledger.take().unwrap_or_else(|| self.fresh_ledger());
        for &id in &ledger {
            let (made, needed) = self.note_terms(id);
            if self.counts_as_energy(id) {
                let energy = &mut self.state.shared.energy;
                energy.made += f64::from(made);
                energy.wanted += f64::from(needed);
            }
        }
        self.state.networks.ledger = Some(ledger);
        for index in 0..self.state.networks.all.len() {
            let network = &self.state.networks.all[index];
            if !network.dormant && !network.members.is_empty() {
                self.step(NetworkId(index));
            }
        }
    }

    pub(super) fn counts_as_energy(&self, id: Id) -> bool {
        !matches!(self.site(id).block, Block::POWER_SOURCE | Block::POWER_VOID)
    }

    /// The step of a network that was just regrown. It has no supplies until the next tick.
    pub(super) fn step_at_once(&mut self, network: NetworkId) {
        for id in self.state.networks.network(network).members.clone() {
            self.note_terms(id);
        }
        self.step(network);
    }

    /// Sorts the producers and consumers, and each network's supplies.
    pub(super) fn fresh_ledger(&mut self) -> Vec<Id> {
        let standing = self.state.networks.standing();
        let mut wired: Vec<Id> = standing.flat_map(|it| it.members.iter().copied()).collect();
        wired.sort_by_cached_key(|&id| State::key(self.site(id).origin()));
        self.afford(wired.len() as u64);

        let networks = &mut self.state.networks;
        networks.all.iter_mut().for_each(|network| network.supplies.clear());
        for id in &wired {
            let wiring = &networks.wiring[id.index()];
            if let Some(network) = wiring.network.filter(|_| wiring.supply > 0.0) {
                networks.all[network.0].supplies.push(wiring.supply);
            }
        }
        wired.retain(|&id| self.stats(id).power_use.or(self.stats(id).power_production).is_some());
        wired
    }

    /// Works out a building's terms of `made` and `needed`.
    ///
    /// QUIRK: a consumer asks for all of its power however little it gets done (power spec section
    /// 11, `power-consumers`).
    pub(super) fn note_terms(&mut self, id: Id) -> (f32, f32) {
        let (stats, table, delta) = (self.stats(id), self.table, self.state.delta);
        let Machine { header, own } = self.read(id);
        let (dt, enabled) = (delta * header.site.boost.scale, header.site.enabled);
        let made = match stats.power_production {
            Some(power) if enabled => (power * by_state!(own, own => own.output())) * dt,
            _ => 0.0,
        };
        let has_room = || {
            (enabled || id.kind().has(Trait::KeepsRoomWhenDisabled))
                && by_state!(own, own => own.has_room(header, stats, table))
        };
        let needed = match stats.power_use {
            Some(power) if header.stocked && has_room() => power * dt,
            _ => 0.0,
        };
        let wiring = &mut self.state.networks.wiring[id.index()];
        wiring.made = made;
        wiring.needed = needed;
        (made, needed)
    }

    /// Balances a network whose terms are noted.
    pub(super) fn step(&mut self, id: NetworkId) {
        let (delta, batteries) = (self.state.delta, self.batteries(id));
        let networks = &mut self.state.networks;
        let needed = networks.needed(id);
        let (network, wiring) = (&mut networks.all[id.0], &networks.wiring);
        let own = network.producers.iter().fold(0.0, |sum, it| sum + wiring[it.index()].made);
        let mut made = network.supplies.iter().fold(own, |sum, supply| sum + supply * delta);
        network.readings = NetworkReadings {
            made_per_second: ((made + std::mem::take(&mut network.carry)) / delta) * 60.0,
            needed_per_second: (needed / delta) * 60.0,
            stored: batteries.stored,
            capacity: batteries.capacity,
        };

        let is_even = is_nil(needed - made);
        let has_surplus = !is_even && made > needed;
        if has_surplus {
            made -= self.store_in_batteries(id, batteries, made - needed);
        } else if !is_even {
            made += self.draw_from_batteries(id, batteries, needed - made);
        }
        let coverage = if !is_nil(needed) {
            min(1.0, made / needed)
        } else if is_nil(made) && !has_surplus && is_nil(batteries.stored) {
            0.0
        } else {
            1.0
        };

        for index in 0..self.state.networks.network(id).consumers.len() {
            let consumer = self.state.networks.network(id).consumers[index];
            // Noting its terms has caught it up.
            let header = self.peek(consumer);
            let satisfaction = if header.stocked {
                coverage
            } else {
                let power = self.stats(consumer).power_use.unwrap_or_default();
                let share = made / (needed + power * (delta * header.site.boost.scale));
                if share.is_nan() { 0.0 } else { min(1.0, share) }
            };
            if satisfaction != header.power {
                D::before_new_power(self, consumer);
                self[Me(consumer)].power = satisfaction;
            }
        }
    }

    /// Pays for a diode's walks over the batteries of its networks.
    pub(crate) fn afford_batteries(&mut self, networks: [NetworkId; 2]) {
        let [a, b] = networks.map(|it| self.state.networks.network(it).batteries.len() as u64);
        self.afford((a + b) / 4);
    }

    pub(crate) fn batteries(&self, network: NetworkId) -> Batteries {
        let networks = &self.state.networks;
        let mut sums = Batteries::default();
        for &id in networks.network(network).batteries.iter().filter(|&&id| self.site(id).enabled) {
            let charge = networks.wiring[id.index()].charge;
            let capacity = self.stats(id).power_capacity;
            sums.stored += charge * capacity;
            sums.free += (1.0 - charge) * capacity;
            sums.capacity += capacity;
        }
        sums
    }

    /// Draws from a network's batteries, whose `sums` these are, and returns what that gives.
    pub(crate) fn draw_from_batteries(
        &mut self,
        id: NetworkId,
        sums: Batteries,
        amount: f32,
    ) -> f32 {
        if is_nil(sums.stored) {
            return 0.0;
        }
        let kept = 1.0 - min(1.0, amount / sums.stored);
        self.change_charges(id, |charge| charge * kept);
        min(sums.stored, amount)
    }

    /// Stores in a network's batteries, whose `sums` these are, and returns what that takes.
    pub(crate) fn store_in_batteries(
        &mut self,
        id: NetworkId,
        sums: Batteries,
        amount: f32,
    ) -> f32 {
        if is_nil(sums.free) {
            return 0.0;
        }
        let share = min(amount / sums.free, 1.0);
        self.change_charges(id, |charge| charge + (1.0 - charge) * share);
        min(amount, sums.free)
    }

    fn change_charges(&mut self, network: NetworkId, change: impl Fn(f32) -> f32) {
        let State { networks, machines, .. } = &mut self.state;
        for battery in &networks.all[network.0].batteries {
            if machines[battery.index()].header.site.enabled {
                let charge = &mut networks.wiring[battery.index()].charge;
                *charge = change(*charge);
            }
        }
    }

    /// Notes for their readings that a diode moved this much between two networks.
    pub(crate) fn carry_over(&mut self, from: NetworkId, to: NetworkId, amount: f32) {
        self.state.networks.all[from.0].carry -= amount;
        self.state.networks.all[to.0].carry += amount;
    }
}
