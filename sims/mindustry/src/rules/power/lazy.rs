//! Stepping only the networks in which something has changed, for the tuned engine.
//!
//! A step is a function of its members' terms and its batteries' charges. One that left the charges
//! as they were would do the same again, until a member is *stirred*: updated or changed.
//!
//! A network that is *ample* makes more than all its consumers could ask for, and has no room in
//! its batteries. What they do ask for changes only its readings, which wait until the run ends.

use super::step::is_nil;
use super::{NetworkId, Networks};
use crate::rules::state::{Id, State};
use crate::rules::{Driver, Factory, Kind};

/// The machines that may have changed since the last step, as bits by their index.
#[derive(Clone, Debug, Default)]
pub(in crate::rules) struct Stirred(Vec<u64>);

impl Stirred {
    pub(in crate::rules) fn all(state: &State) -> Self {
        Self(vec![u64::MAX; state.machines.len().div_ceil(64)])
    }

    #[inline(always)]
    pub(in crate::rules) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }
}

#[derive(Clone, Copy, Debug)]
struct Member {
    id: Id,
    network: NetworkId,
    /// Its place among the terms of the energy totals.
    entry: Option<usize>,
    noted: Option<Noted>,
}

/// All that a step reads of a member: its terms and `scale`, and `stocked` and `enabled`.
type Noted = ([f32; 3], [bool; 2]);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mood {
    Calm,
    /// It takes the next step.
    Restless,
    Ample,
    /// It is ample, and its readings are out of date.
    Behind,
}

#[derive(Clone, Debug, Default)]
pub(in crate::rules) struct LazySteps {
    /// By index among the machines, and the same as bits.
    members: Vec<Option<Member>>,
    wired: Vec<u64>,
    /// What each tick adds to the energy made and wanted, in order.
    entries: Vec<[f64; 2]>,
    /// The sums of the entries that are on the [grid](is_on_grid), and the number of the others.
    sums: [f64; 2],
    off_grid: usize,
    has_totals_on_grid: bool,
    /// By index among the networks.
    moods: Vec<Mood>,
    restless: Vec<NetworkId>,
    /// The changes that ample networks have passed over.
    spared: u64,
    /// A diode changes charges between steps, and a program may read a network at any time.
    has_diodes: bool,
    has_programs: bool,
    charges: Vec<f32>,
}

const GRID_END: f64 = (1 << 25) as f64;

/// Whether it is a multiple of 2^-27 below 2^25. Sums of such numbers that stay below 2^26 are
/// exact, and so the same in any order.
#[inline]
fn is_on_grid(number: f64) -> bool {
    let units = number * f64::from(1 << 27);
    number < GRID_END && units as i64 as f64 == units
}

impl LazySteps {
    fn enter(&mut self, index: usize, terms: [f64; 2]) {
        let old = std::mem::replace(&mut self.entries[index], terms);
        for (sum, (old, new)) in self.sums.iter_mut().zip(old.into_iter().zip(terms)) {
            // Small terms keep the sum exact, however many buildings there are.
            let fits = |term: f64| (0.0..64.0).contains(&term) && is_on_grid(term);
            if fits(old) {
                *sum -= old
            } else {
                self.off_grid -= 1
            }
            if fits(new) { *sum += new } else { self.off_grid += 1 }
        }
    }

    /// The energy made and wanted, a tick later.
    #[inline]
    fn added_to(&mut self, totals: [f64; 2]) -> [f64; 2] {
        let add = |[made, wanted]: [f64; 2], entry: &[f64; 2]| [made + entry[0], wanted + entry[1]];
        let is_low = totals[0] < GRID_END && totals[1] < GRID_END;
        self.has_totals_on_grid = self.off_grid == 0
            && is_low
            && (self.has_totals_on_grid
                || totals.into_iter().all(is_on_grid) && self.entries.len() < 1 << 19);
        if self.has_totals_on_grid {
            add(totals, &self.sums)
        } else {
            self.entries.iter().fold(totals, add)
        }
    }
}

impl LazySteps {
    /// Takes the step of a tick in which nothing has changed, and returns whether this is one.
    #[inline(always)]
    pub(in crate::rules) fn coast(&self, state: &mut State, stirred: &Stirred) -> bool {
        let energy = &mut state.shared.energy;
        let is_calm = self.has_totals_on_grid
            && self.restless.is_empty()
            && energy.made < GRID_END
            && energy.wanted < GRID_END
            && state.networks.ledger.is_some()
            && self.wired.iter().zip(&stirred.0).all(|(wired, stirred)| wired & stirred == 0);
        if is_calm {
            energy.made += self.sums[0];
            energy.wanted += self.sums[1];
        }
        is_calm
    }
}

impl Networks {
    /// Whether each battery is as full as in another state of the same world.
    pub(in crate::rules) fn has_the_charges_of(&self, other: &Self) -> bool {
        self.wiring.iter().zip(&other.wiring).all(|(ours, theirs)| ours.charge == theirs.charge)
    }

    fn charges(&self, network: NetworkId) -> impl Iterator<Item = f32> {
        self.network(network).batteries.iter().map(|id| self.wiring[id.index()].charge)
    }
}

impl<D: Driver> Factory<'_, D> {
    /// What this tick has added to the energy made and wanted, in order.
    pub(in crate::rules) fn energy_terms(&self) -> impl Iterator<Item = [f32; 2]> {
        let networks = &self.state.networks;
        let counted = networks.ledger.iter().flatten().filter(|&&id| self.counts_as_energy(id));
        counted.map(|id| &networks.wiring[id.index()]).map(|wiring| [wiring.made, wiring.needed])
    }

    #[cold]
    fn lazy_steps(&mut self) -> LazySteps {
        let ledger = self.state.networks.ledger.take().unwrap_or_else(|| self.fresh_ledger());
        let (networks, count) = (&self.state.networks, self.state.machines.len());
        let mut lazy = LazySteps {
            members: vec![None; count],
            wired: vec![0; count.div_ceil(64)],
            moods: vec![Mood::Calm; networks.all.len()],
            has_programs: self.state.order.iter().any(|id| id.is(Kind::Processor)),
            has_diodes: self.state.order.iter().any(|id| id.is(Kind::Diode)),
            ..LazySteps::default()
        };
        for (index, network) in networks.all.iter().enumerate() {
            for &id in &network.members {
                let member = Member { id, network: NetworkId(index), entry: None, noted: None };
                lazy.members[id.index()] = Some(member);
                lazy.wired[id.index() / 64] |= 1 << (id.index() % 64);
            }
        }
        for id in ledger.iter().filter(|&&id| self.counts_as_energy(id)) {
            if let Some(member) = &mut lazy.members[id.index()] {
                member.entry = Some(lazy.entries.len());
                lazy.entries.push([0.0; 2]);
            }
        }
        self.state.networks.ledger = Some(ledger);
        lazy
    }

    /// The second phase of a tick. `stirred` leads to the set that the driver keeps.
    #[inline(never)]
    pub(in crate::rules) fn step_networks_lazily(
        &mut self,
        lazy: &mut LazySteps,
        stirred: impl Fn(&mut D) -> &mut Stirred,
    ) {
        // A beam node links up in the middle of a run.
        if lazy.members.is_empty() || self.state.networks.ledger.is_none() {
            *lazy = LazySteps { spared: lazy.spared, ..self.lazy_steps() };
            *stirred(&mut self.driver) = Stirred::all(&self.state);
        }
        for word in 0..lazy.wired.len() {
            let mut bits =
                std::mem::take(&mut stirred(&mut self.driver).0[word]) & lazy.wired[word];
            while bits != 0 {
                self.note_member(lazy, 64 * word + bits.trailing_zeros() as usize);
                bits &= bits - 1;
            }
        }
        let energy = &mut self.state.shared.energy;
        [energy.made, energy.wanted] = lazy.added_to([energy.made, energy.wanted]);
        if !lazy.restless.is_empty() {
            self.step_restless(lazy);
        }
    }

    #[inline(never)]
    fn note_member(&mut self, lazy: &mut LazySteps, index: usize) {
        let Some(member) = &mut lazy.members[index] else { return };
        let (made, needed) = self.note_terms(member.id);
        let header = self.peek(member.id);
        let noted =
            Some(([made, needed, header.site.boost.scale], [header.stocked, header.site.enabled]));
        let before = std::mem::replace(&mut member.noted, noted);
        if before == noted {
            return;
        }
        let Member { entry, network, .. } = *member;
        if let Some(entry) = entry {
            lazy.enter(entry, [made.into(), needed.into()]);
        }
        let but_for_demand = |([made, _, scale], [_, enabled]): Noted| (made, scale, enabled);
        let mood = &mut lazy.moods[network.0];
        match *mood {
            Mood::Restless => {}
            Mood::Ample | Mood::Behind
                if before.map(but_for_demand) == noted.map(but_for_demand) =>
            {
                *mood = Mood::Behind;
                lazy.spared += 1;
            }
            _ => {
                *mood = Mood::Restless;
                lazy.restless.push(network);
            }
        }
    }

    /// Networks share nothing in their steps, so any order will do.
    #[inline(never)]
    fn step_restless(&mut self, lazy: &mut LazySteps) {
        lazy.restless.retain(|&network| {
            lazy.charges.clear();
            lazy.charges.extend(self.state.networks.charges(network));
            if !self.state.networks.network(network).dormant {
                self.step(network);
            }
            let charges = self.state.networks.charges(network);
            let is_restless = lazy.has_diodes || !charges.eq(lazy.charges.iter().copied());
            lazy.moods[network.0] = match is_restless {
                true => Mood::Restless,
                false if !lazy.has_programs && self.is_ample(network) => Mood::Ample,
                false => Mood::Calm,
            };
            is_restless
        });
    }

    /// Asked just after its step. The margin covers the rounding of the sums.
    fn is_ample(&self, id: NetworkId) -> bool {
        let network = self.state.networks.network(id);
        let covers = |demand: f32| network.readings.made_per_second > 1.01 * demand + 1.0;
        let most = |&id: &Id| {
            60.0 * self.stats(id).power_use.unwrap_or_default() * self.site(id).boost.scale
        };
        covers(network.readings.needed_per_second)
            && network.members.len() < 10_000
            && is_nil(self.batteries(id).free)
            && covers(network.consumers.iter().map(most).sum())
    }

    /// Brings the readings of ample networks up to date, and returns the changes that they have
    /// passed over since the last call.
    pub(in crate::rules) fn take_spared_steps(&mut self, lazy: &mut LazySteps) -> u64 {
        for (index, mood) in lazy.moods.iter_mut().enumerate() {
            if *mood == Mood::Behind {
                *mood = Mood::Ample;
                let networks = &mut self.state.networks;
                let needed = networks.needed(NetworkId(index));
                networks.all[index].readings.needed_per_second = (needed / self.state.delta) * 60.0;
            }
        }
        std::mem::take(&mut lazy.spared)
    }
}
