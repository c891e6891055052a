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

use super::islands::{Island, shift_times, side_of};
use crate::rules::state::{Id, State, UNLISTED, Works};
use crate::rules::{BlockStats, Kind, Table, plain};

/// The ticks left over cost about this many times as much as packed ones.
const LEAST_PERIODS: u64 = 6;
/// Packing a building costs about as much as this many plain updates.
const PACKING_UPDATES: u64 = 8;

/// A number that gains the same in every tick, and acts on reaching a bound.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Drifter {
    /// As bits, so that it can be a key.
    value: u32,
    gain: u32,
    /// A source's period; a crafter has none.
    period: Option<u32>,
}

impl Drifter {
    fn of(works: &Works, stats: &BlockStats, delta: f32) -> Option<Self> {
        let (value, gain, period) = match stats.kind {
            Kind::ItemSource if works.configured_item().is_some() => {
                (works.counter, delta, Some(60.0 / stats.items_per_second))
            }
            Kind::Crafter => {
                (works.progress, (1.0 / stats.craft_time) * (works.efficiency * delta), None)
            }
            _ => return None,
        };
        Some(Self {
            value: value.to_bits(),
            gain: gain.to_bits(),
            period: period.map(f32::to_bits),
        })
    }

    /// Runs it for `ticks`, and returns its value unless `acted` objects to the number of offers or
    /// crafts in some tick.
    #[inline]
    fn run(self, ticks: u64, mut acted: impl FnMut(u8) -> bool) -> Option<f32> {
        let (mut value, gain) = (f32::from_bits(self.value), f32::from_bits(self.gain));
        for _ in 0..ticks {
            value += gain;
            let mut acts = 0;
            if let Some(period) = self.period.map(f32::from_bits) {
                while value >= period {
                    (value, acts) = (value - period, acts + 1);
                }
            } else if value >= 1.0 {
                (value, acts) = (value % 1.0, 1);
            }
            acted(acts).then_some(())?;
        }
        Some(value)
    }

    fn keeps_period(self, period: u32, ticks: u64) -> bool {
        let mut pattern = Vec::with_capacity(period as usize);
        self.run(period.into(), |acts| {
            pattern.push(acts);
            true
        });
        let mut expected = pattern.iter().cycle();
        self.run(ticks, |acts| expected.next() == Some(&acts)).is_some()
    }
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
            let machines = island.members.iter().zip(&island.first);
            let mut drifters = machines.filter_map(|(member, first)| {
                Drifter::of(first, &table[state.site(member.id).block], state.delta)
            });
            let keeps_period = |drifter: Drifter| {
                let verdict = verdicts.entry((drifter, island.period));
                *verdict.or_insert_with(|| drifter.keeps_period(island.period, age + ticks))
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
        (state.order, state.clock, state.time) = (order, clock, time);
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
        drifted: &mut BTreeMap<(Drifter, u64), f32>,
    ) {
        let (ticks, delta) = (periods * u64::from(self.period), state.delta);
        let grow = |total: &mut u64, first: u64, repeated: u64| {
            *total = total.wrapping_add(repeated.wrapping_sub(first).wrapping_mul(periods));
        };
        for member in &self.members {
            grow(&mut state.site_mut(member.id).items_out, 0, member.items_out.into());
        }
        for ((member, first), repeated) in self.members.iter().zip(&self.first).zip(&self.repeated)
        {
            let (id, asks_timer) = (member.id, Self::asks_timer(state, member.id));
            let stats = &table[state.site(id).block];
            let works = &mut state.machines[id.index()].works;
            shift_times(works, asks_timer, ticks as f32 * delta);
            for (index, total) in works.item_totals.iter_mut().enumerate() {
                grow(total, first.item_totals[index], repeated.1[index]);
            }
            if let Some(drifter) = Drifter::of(works, stats, delta) {
                let run = || drifter.run(ticks, |_| true).unwrap_or_default();
                let value = *drifted.entry((drifter, ticks)).or_insert_with(run);
                *if id.is(Kind::Crafter) { &mut works.progress } else { &mut works.counter } =
                    value;
            }
            if id.is(Kind::Crafter) {
                let (meter, first, repeated) = (&mut works.meter, &first.meter, &repeated.0);
                meter.made += (repeated.made - first.made) * periods as f64;
                grow(&mut meter.blocked, first.blocked, repeated.blocked);
                for (index, total) in meter.lacking_items.iter_mut().enumerate() {
                    grow(total, first.lacking_items[index], repeated.lacking_items[index]);
                }
                for _ in 0..ticks {
                    meter.work += f64::from(works.efficiency);
                    works.total_progress += works.warmup * delta;
                }
            }
        }
    }
}
