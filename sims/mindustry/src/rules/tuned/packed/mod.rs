//! The tuned engine for worlds that are mostly belts.
//!
//! A tick has two passes. The first ([`strips`], [`kernel`]) moves all belts in vector lanes, on the
//! guess that nothing but belts touches them. The second ([`tick`]) walks the update list in its
//! true order, but stops only at machines that are not [napping](naps) and at belts for which the
//! guess may be wrong. Those are [repaired](repair) by the rules that both engines share.
//!
//! In a long run, [`islands`] that repeat themselves are [parked](parking) and skip their periods.

mod driver;
mod islands;
mod kernel;
mod lanes;
mod naps;
mod pack;
mod parking;
mod periods;
mod positions;
mod repair;
mod rows;
mod strips;
mod tick;
mod waking;

use sametick_core::{Budget, OverBudget};

use super::{Shortcuts, Tuning};
use crate::blocks::Trait;
use crate::rules::state::{Belt, Boost, Id, State};
use crate::rules::{Factory, Kind, Table, plain};
use driver::Tuned;
use islands::Islands;
use parking::Parking;

/// The ticks until belts are packed afresh, so that the lanes follow the flow of items. Spells grow
/// with the time since the last edit. No longer period than a spell is found.
const FIRST_SPELL: u64 = 512;
const LONGEST_SPELL: u64 = 4096;
/// The fewest ticks ahead for which periods are searched, and the most that are skipped at once.
const LONG_RUN: u64 = 1024;
const LONGEST_PARKING: u64 = 1 << 16;
/// Fewer belts leave most lanes empty, and among more machines few belts are left to the kernel.
const LEAST_BELTS: usize = 200;
const BELTS_PER_MACHINE: usize = 3;

/// Whether a world has enough belts for lanes to be faster than a flat program.
pub(super) fn would_pay(state: &State) -> bool {
    let belts = state.conveyors.len() - state.vacant_conveyors.len();
    let machines = state.order.iter().filter(|id| !id.is(Kind::Belt));
    belts >= LEAST_BELTS && belts >= BELTS_PER_MACHINE * machines.count()
}

/// Whether the lanes provide for all that may happen in a world before its next edit.
pub(super) fn can_run(state: &State) -> bool {
    !state.order.iter().any(|id| id.kind().has(Trait::Explodes))
        && !state.conveyors.iter().any(|it| it.site.standing && (!it.site.enabled || it.halted))
        && !state.may_reach_a_belt()
        && state.shared.exploded.is_none()
}

/// Decides when belts are packed into lanes, and holds them while they are.
#[derive(Clone, Debug, Default)]
pub(super) struct Spells {
    packed: Option<Tuned>,
    /// The ticks that it has run.
    now: u64,
    /// The belts are packed afresh when `now` reaches this.
    packed_until: u64,
    parking: Parking,
    /// Whether ending a spell early, to park what had been found, came to little.
    was_hasty: bool,
}

impl Spells {
    /// Returns the belts to `state`.
    pub(super) fn unpack(self, state: &mut State) {
        if let Some(tuned) = self.packed {
            tuned.lanes.unpack(state);
        }
    }

    /// A packed belt's contents, boost and count of items handed on.
    pub(super) fn belt(&self, state: &State, id: Id) -> Option<(Belt, Boost, u64)> {
        let conveyor = &state.conveyors[id.index()];
        self.packed.as_ref().map(|tuned| tuned.lanes.read(id.index(), conveyor))
    }

    pub(super) fn run(
        &mut self,
        state: &mut State,
        table: &Table,
        mut ticks: u64,
        budget: &mut Budget,
        tuning: &Tuning,
        counts: &mut Shortcuts,
    ) -> Result<(), OverBudget> {
        if ticks >= LONG_RUN && tuning.skips_periods {
            // The search for periods starts from a packing.
            self.packed_until = 0;
            self.was_hasty = false;
        }
        while ticks > 0 {
            let tuned = match self.packed.take() {
                Some(tuned) if self.now < self.packed_until => tuned,
                old => self.repack(old, state, table, ticks, tuning),
            };
            let span = ticks.min(self.packed_until - self.now);
            let mut factory = Factory::new(state, table, tuned, budget);
            let outcome = factory.run(span, ticks - span, tuning);
            let tuned = self.packed.insert(factory.into_driver());
            let ran = outcome?;
            if ran < span || tuned.threatens_parked(state) {
                self.packed_until = 0;
            }
            counts.lane_ticks += ran;
            counts.parked_updates += ran * self.parking.count as u64;
            self.now += ran;
            ticks -= ran;
        }
        Ok(())
    }

    /// Ends a spell and begins the next, with `ticks` to go.
    fn repack(
        &mut self,
        old: Option<Tuned>,
        state: &mut State,
        table: &Table,
        ticks: u64,
        tuning: &Tuning,
    ) -> Tuned {
        let now = self.now;
        let spell = (now / 2).clamp(FIRST_SPELL, LONGEST_SPELL);
        let mut busy = Vec::new();
        if let Some(mut old) = old {
            busy = old.lanes.unpack(state);
            let ends = now >= self.parking.until || old.threatens_parked(state);
            self.parking.release(state, table, now, ends);
            if !ends {
                let (parked, list_end) = (self.parking.count, old.steady_list_end(state));
                let found = old.islands.repeating;
                let islands = std::mem::take(&mut old.islands).into_repeating();
                self.parking.park(state, table, islands, [now, old.tick.into()], list_end);
                self.was_hasty |= 2 * (self.parking.count - parked) < found;
            }
        }

        state.conveyors.shrink_to_fit();
        state.machines.shrink_to_fit();
        let parking = &mut self.parking;
        let mut tuned = Tuned::new(state, table, &busy, |id| parking.holds(id), ticks);
        tuned.parked_list_end = parking.list_end;
        // The last ticks are run in full, to bring back each entry's `x`.
        let skippable = ticks.saturating_sub(tuned.centring_ticks.saturating_add(1));
        if parking.until <= now && skippable >= LONG_RUN / 2 && ticks >= LONG_RUN {
            parking.until = now + skippable.min(LONGEST_PARKING);
        }
        self.packed_until = (now + spell).min(parking.next_due());
        // In a long frame a belt falls asleep without warning, and networks join all that is wired.
        let can_park = state.delta <= 10.0 && !table.scope().networks;
        if can_park && tuning.skips_periods && parking.until >= now + LONG_RUN / 2 {
            let end = state.clock + (parking.until - now) as f64 * f64::from(state.delta);
            let no_work = &mut Budget::new(0);
            let factory = Factory::new(state, table, plain::Plain, no_work);
            tuned.islands = Islands::new(&factory, &|id| parking.holds(id), end);
            drop(factory);
            if !self.was_hasty {
                tuned.enough_repeating =
                    (state.building_count() - parking.count).div_ceil(2).max(1);
            }
        }
        tuned
    }
}
