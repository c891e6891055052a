//! The tuned engine. `docs/mindustry-engine.md` explains why it gives the plain engine's bits.
//!
//! A tick has two passes. The first ([`kernel`]) moves all belts in vector lanes, on the guess that
//! nothing but belts touches them. The second ([`tick`]) walks the update list in its true order,
//! but stops only at machines that are not [napping](naps) and at belts for which the guess may be
//! wrong. Those are [repaired](repair) by the rules that both engines share.

mod kernel;
mod lanes;
mod naps;
mod pack;
mod positions;
mod repair;
mod tick;
mod tuning;

use sametick_core::{Budget, OverBudget};
pub use tuning::{Tuning, Vectors};

use crate::rules::Table;
use crate::rules::factory::Factory;
use crate::rules::plain;
use crate::rules::state::{Belt, Boost, Id, State};
use tick::Tuned;

/// Packing belts into lanes costs about as much as this many plain ticks.
const PACKING_TICKS: u64 = 16;
/// The ticks until belts are packed afresh, so that the lanes follow the flow of items. Each
/// spell is twice as long as the one before.
const FIRST_SPELL: u64 = 512;
const LONGEST_SPELL: u64 = 4096;

/// Decides when belts are packed into lanes, and holds them while they are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scheduler {
    pub tuning: Tuning,
    packed: Option<Box<Tuned>>,
    ticks_since_edit: u64,
    /// The plain engine runs until `ticks_since_edit` reaches this.
    plain_until: u64,
    /// The packed belts are unpacked when `ticks_since_edit` reaches this.
    packed_until: u64,
}

impl Scheduler {
    /// Returns the belts to `state`, where edits and the plain engine expect them.
    #[inline]
    pub(crate) fn before_edit(&mut self, state: &mut State) {
        if let Some(tuned) = self.packed.take() {
            tuned.lanes.unpack(state);
        }
        (self.ticks_since_edit, self.plain_until) = (0, 0);
    }

    /// A packed belt's contents, boost and count of items handed on.
    pub(crate) fn belt(&self, state: &State, id: Id) -> Option<(Belt, Boost, u64)> {
        let conveyor = &state.conveyors[id.index()];
        self.packed.as_ref().map(|tuned| tuned.lanes.read(id.index(), conveyor))
    }

    pub(crate) fn run(
        &mut self,
        state: &mut State,
        table: &Table,
        mut ticks: u64,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        while ticks > 0 {
            let now = self.ticks_since_edit;
            let span = match self.plain_ticks(ticks) {
                0 => self.run_packed(state, table, ticks, budget)?,
                span => plain::run(state, table, span, budget).map(|()| span)?,
            };
            self.ticks_since_edit = now + span;
            ticks -= span;
        }
        Ok(())
    }

    /// How many of the next `ticks` the plain engine should run.
    fn plain_ticks(&self, ticks: u64) -> u64 {
        let now = self.ticks_since_edit;
        if self.tuning.adaptive && now.saturating_add(ticks) < 2 * PACKING_TICKS {
            return ticks;
        }
        // One plain tick marks new belts as ticked, which the lanes then need not.
        self.plain_until.max(1).saturating_sub(now).min(ticks)
    }

    /// Runs up to `ticks` with the belts in lanes, and returns how many it ran.
    fn run_packed(
        &mut self,
        state: &mut State,
        table: &Table,
        ticks: u64,
        budget: &mut Budget,
    ) -> Result<u64, OverBudget> {
        let now = self.ticks_since_edit;
        let spell = now.clamp(FIRST_SPELL, LONGEST_SPELL);
        if self.packed.is_none() || now >= self.packed_until {
            let old = self.packed.take();
            let was_worthwhile = old.as_ref().is_none_or(|old| old.was_worthwhile());
            let busy = old.map_or_else(Vec::new, |old| old.lanes.unpack(state));
            if self.tuning.adaptive && !was_worthwhile {
                self.plain_until = now + 16 * spell;
                return Ok(0);
            }
            self.packed = Some(Box::new(Tuned::new(state, table, &busy)));
            self.packed_until = now + spell;
        }

        let span = ticks.min(self.packed_until - now);
        let tuned = self.packed.as_deref_mut().expect("the belts were just packed");
        let mut factory = Factory::new(state, table, std::mem::take(tuned), budget);
        let outcome = factory.run(span, ticks - span, &self.tuning);
        *tuned = factory.driver;
        outcome.map(|()| span)
    }
}
