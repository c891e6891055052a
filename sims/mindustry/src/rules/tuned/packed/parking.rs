//! Jumping over the periods of islands that repeat themselves.
//!
//! A parked island keeps its places in the update list, and is not run. When it is released, its
//! totals grow by whole periods at once, and the plain engine runs the ticks that are left over.
//!
//! A source's `counter` and a crafter's `progress` never repeat: rounding makes them drift. Neither
//! depends on anything else, though, and they act on the island only by deciding when to offer and
//! when to craft. So they are run ahead alone, and an island is parked only if those decisions keep
//! its period for the whole time.

use std::collections::BTreeMap;

use sametick_core::Budget;

use super::islands::{Island, side_of};
use crate::blocks::{Drifter, Jump, Rule, by_state};
use crate::rules::state::{Id, Machine, State, UNLISTED};
use crate::rules::{Table, plain};

/// The ticks left over cost about this many times as much as packed ones.
const LEAST_PERIODS: u64 = 6;
/// Packing a building costs about as much as this many plain updates.
const PACKING_UPDATES: u64 = 8;

fn drifter_of(Machine { header, own }: &Machine, table: &Table, delta: f32) -> Option<Drifter> {
    by_state!(own, own => own.drifter(header, &table[header.site.block], delta))
}

/// Whether a drifter acts alike in every period of so many ticks.
fn keeps_period(mut drifter: Drifter, period: u32, ticks: u64) -> bool {
    let mut first = drifter;
    let pattern: Vec<u32> = (0..period).map(|_| first.step()).collect();
    pattern.iter().cycle().zip(0..ticks).all(|(&acts, _)| drifter.step() == acts)
}

#[derive(Clone, Debug)]
struct Parked {
    island: Island,
    /// The tick at which it stopped, and the clock then.
    since: u64,
    clock: f64,
    /// The tick at which it is released, unless all are sooner.
    due: u64,
}

/// The parked islands. There are none between two calls of `advance`.
#[derive(Clone, Debug, Default)]
pub(super) struct Parking {
    parked: Vec<Parked>,
    /// By index among the conveyors, and among the machines; empty while nothing is parked.
    holds: [Vec<bool>; 2],
    /// The tick by which all must be released.
    pub until: u64,
    /// No parked building has a position from this on.
    pub list_end: usize,
    /// The number of parked buildings.
    pub count: usize,
}

impl Parking {
    #[inline]
    pub(super) fn holds(&self, id: Id) -> bool {
        self.holds[side_of(id)].get(id.index()) == Some(&true)
    }

    /// Parks those of `islands` that are worth it and lie before `list_end` in the update list.
    /// Their `first` state is that of `age` ticks ago.
    pub(super) fn park(
        &mut self,
        state: &State,
        table: &Table,
        islands: impl Iterator<Item = Island>,
        [now, age]: [u64; 2],
        list_end: usize,
    ) {
        let (ticks, first_new) = (self.until.saturating_sub(now), self.parked.len());
        // Sources that were placed together count alike, wherever they stand.
        let mut verdicts = BTreeMap::new();
        for island in islands.filter(|island| LEAST_PERIODS * u64::from(island.period) <= ticks) {
            let mut drifters =
                island.first.iter().filter_map(|first| drifter_of(first, table, state.delta));
            let keeps_period = |drifter: Drifter| {
                let verdict = verdicts.entry((drifter.key(), island.period));
                *verdict.or_insert_with(|| keeps_period(drifter, island.period, age + ticks))
            };
            let end = island.list_end(state);
            if end > list_end || !drifters.all(keeps_period) {
                continue;
            }
            self.holds[0].resize(state.conveyors.len(), false);
            self.holds[1].resize(state.machines.len(), false);
            for member in &island.members {
                self.holds[side_of(member.id)][member.id.index()] = true;
            }
            self.list_end = self.list_end.max(end);
            self.count += island.members.len();
            self.parked.push(Parked { island, since: now, clock: state.clock, due: self.until });
        }

        // Where many buildings share a period, a packing at its last whole multiple is cheaper
        // than leaving the rest to the plain engine.
        let newcomers = &mut self.parked[first_new..];
        newcomers.sort_by_key(|parked| parked.island.period);
        for alike in newcomers.chunk_by_mut(|a, b| a.island.period == b.island.period) {
            let left_over = ticks % u64::from(alike[0].island.period);
            let members: usize = alike.iter().map(|parked| parked.island.members.len()).sum();
            if members as u64 * left_over > PACKING_UPDATES * state.building_count() as u64 {
                alike.iter_mut().for_each(|parked| parked.due -= left_over);
            }
        }
    }

    /// The next tick at which an island is to be released.
    pub(super) fn next_due(&self) -> u64 {
        self.parked.iter().map(|parked| parked.due).min().unwrap_or(u64::MAX)
    }

    /// Brings the islands that are due, or `all`, up to the tick `now`.
    pub(super) fn release(&mut self, state: &mut State, table: &Table, now: u64, all: bool) {
        let (order, clock, time) = (std::mem::take(&mut state.order), state.clock, state.time);
        let mut drifted = BTreeMap::new();
        for Parked { island, since, clock, .. } in
            self.parked.extract_if(.., |it| all || it.due <= now)
        {
            for member in &island.members {
                self.holds[side_of(member.id)][member.id.index()] = false;
            }
            self.count -= island.members.len();
            let period = u64::from(island.period);
            let (periods, left_over) = ((now - since) / period, (now - since) % period);
            island.jump(state, table, periods, &mut drifted);

            // No member sleeps or wakes, so a list of the members alone will do.
            let ids = island.members.iter().map(|member| member.id);
            let mut listed: Vec<Id> =
                ids.filter(|&id| state.site(id).position != UNLISTED).collect();
            listed.sort_unstable_by_key(|&id| state.site(id).position);
            state.order = listed;
            state.clock = clock + (periods * period) as f64 * f64::from(state.delta);
            let unlimited = &mut Budget::new(u64::MAX);
            plain::run(state, table, left_over, unlimited).expect("a period is short");
        }
        state.order = order;
        state.clock = clock;
        state.time = time;
        if all {
            *self = Self::default();
        }
    }
}

impl Island {
    /// Gives every member the effect of this many whole periods.
    fn jump(
        &self,
        state: &mut State,
        table: &Table,
        periods: u64,
        drifted: &mut BTreeMap<([u32; 3], u64), f32>,
    ) {
        let (ticks, delta) = (periods * u64::from(self.period), state.delta);
        for member in &self.members {
            let total = &mut state.site_mut(member.id).items_out;
            *total = total.wrapping_add(u64::from(member.items_out).wrapping_mul(periods));
        }
        let machines = self.members.iter().zip(&self.first).zip(&self.repeated);
        for ((member, first), (meter, repeated)) in machines {
            let machine = &mut state.machines[member.id.index()];
            let drifted = drifter_of(machine, table, delta).map(|drifter| {
                *drifted.entry((drifter.key(), ticks)).or_insert_with(|| drifter.after(ticks))
            });
            let jump = Jump { periods, ticks, delta, first: &first.own, repeated, drifted };
            let Machine { header, own } = machine;
            header.meter.repeat_counts(&first.header.meter, meter, periods);
            by_state!(own, own => {
                if own.asks_timer() {
                    header.stamp += jump.shift();
                }
                own.jump(header, &jump);
            });
        }
    }
}
