//! The second pass of a tick: the update list in its true order, with most stops left out.

use sametick_core::OverBudget;

use super::Tuning;
use super::kernel::Alert;
use super::lanes::{Lanes, OffsetRow, Phase, Slot, UNWATCHED, flag};
use super::naps::Naps;
use super::positions::Positions;
use crate::rules::blocks::{Intake, SPACING};
use crate::rules::factory::{Driver, Factory};
use crate::rules::num::min;
use crate::rules::state::{Belt, BeltEntry, Boost, Id, State, UNLISTED};
use crate::rules::{Kind, Table};

/// Strips are checked for rest once in this many ticks.
const JUDGING_PERIOD: u32 = 8;

/// Rough prices, in tenths of a plain update.
pub(super) mod price {
    pub(crate) const PLAIN: u64 = 10;
    pub(crate) const TICK: u64 = 30;
    pub(crate) const ROW: u64 = 20;
    pub(crate) const STOP: u64 = 12;
    pub(crate) const REPAIR: u64 = 40;
}

/// The tuned engine's own state. It lasts from one packing to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Tuned {
    pub lanes: Lanes,
    pub naps: Naps,
    /// Where the second pass stops.
    pub due: Positions,
    /// The first position that this tick has not yet updated.
    pub next: u32,
    /// The ticks since packing.
    pub tick: u32,
    /// What those ticks cost, and what the plain engine would have paid.
    pub cost: u64,
    plain_cost: u64,
    /// After this many ticks on belts an entry's `x` is 0.
    centring_ticks: u64,
    alerts: Vec<Alert>,
}

impl Tuned {
    pub(super) fn new(state: &State, table: &Table, busy: &[bool]) -> Self {
        let belts = table.blocks().iter().filter(|stats| stats.kind == Kind::Belt);
        let least_step = belts.map(|stats| stats.speed * state.delta).fold(1.0, min);
        let mut tuned = Self {
            lanes: Lanes::pack(state, table, busy),
            naps: Naps::new(state),
            due: Positions::new(state.building_count()),
            // The largest offset is 128 / 127. Rounding could stall a very small step.
            centring_ticks: if least_step < 1e-3 {
                u64::MAX
            } else {
                (0.51 / least_step) as u64 + 3
            },
            ..Self::default()
        };
        for (&id, position) in state.order.iter().zip(0..) {
            if id.is(Kind::Belt) {
                let slot = tuned.slot(id);
                *tuned.lanes.flags_mut(slot) |= flag::AWAKE | flag::DOZES;
                tuned.derive_link(state, id);
            } else {
                tuned.due.insert(position);
            }
        }
        tuned
    }

    pub(super) fn was_worthwhile(&self) -> bool {
        self.cost < self.plain_cost
    }

    #[inline]
    pub(super) fn slot(&self, belt: Id) -> Slot {
        self.lanes.slots[belt.index()]
    }

    #[inline]
    pub(super) fn belt_in(&self, slot: Slot) -> Id {
        Id::new(Kind::Belt, self.lanes.belts[slot.index()] as usize)
    }

    /// Whether this tick has yet to update the building at this position.
    #[inline]
    pub(super) fn is_pending(&self, position: u32) -> bool {
        position >= self.next && position != UNLISTED
    }

    /// The phase in which a belt is at this moment. A sleeper is the same in both.
    #[inline]
    fn phase_at(&self, position: u32) -> Phase {
        if position >= self.next { self.lanes.before() } else { self.lanes.after }
    }
}

impl Driver for Tuned {
    #[inline]
    fn intake(factory: &Factory<'_, Self>, id: Id) -> Intake {
        let (tuned, site) = (&factory.driver, &factory.state.conveyors[id.index()].site);
        let (slot, phase) = (tuned.slot(id), tuned.phase_at(site.position));
        Intake {
            rear: tuned.lanes.rear(slot, phase),
            full: tuned.lanes.places(slot, phase)[2].is_sign_positive(),
            rot: site.rot,
            armored: factory.table[site.block].armored,
        }
    }

    fn belt(factory: &Factory<'_, Self>, id: Id) -> Belt {
        let tuned = &factory.driver;
        tuned.lanes.belt(tuned.slot(id), tuned.phase_at(factory.state.site(id).position))
    }

    fn push(factory: &mut Factory<'_, Self>, id: Id, entry: BeltEntry) {
        factory.push_entry(id, entry);
    }

    fn boost_belt(factory: &mut Factory<'_, Self>, id: Id, by: Boost) {
        factory.raise_boost(id, by);
    }

    #[inline]
    fn received(factory: &mut Factory<'_, Self>, id: Id) {
        if factory.driver.naps.minds_arrivals(id) {
            factory.wake_machine(id);
        }
    }

    fn robbed(factory: &mut Factory<'_, Self>, id: Id) {
        factory.wake_machine(id);
        factory.wake_watchers(id);
    }

    fn boosted(factory: &mut Factory<'_, Self>, id: Id) {
        factory.wake_machine(id);
    }

    #[inline]
    fn enlisted(factory: &mut Factory<'_, Self>, id: Id) {
        if id.is(Kind::Belt) {
            let slot = factory.driver.slot(id);
            *factory.driver.lanes.flags_mut(slot) |= flag::AWAKE | flag::DOZES;
            factory.relink_around(id);
        } else {
            factory.wake_machine(id);
        }
    }

    /// Only the building whose update is running ever leaves the list.
    fn delisted(factory: &mut Factory<'_, Self>, id: Id, moved: Option<Id>) {
        let tuned = &mut factory.driver;
        tuned.next -= 1;
        tuned.due.remove(tuned.next);
        if tuned.due.remove(factory.state.order.len() as u32) {
            tuned.due.insert(tuned.next);
        }
        for belt in [Some(id), moved].into_iter().flatten().filter(|id| id.is(Kind::Belt)) {
            factory.relink_around(belt);
        }
    }
}

impl Factory<'_, Tuned> {
    /// Runs `ticks`, after which `more` will run before anybody looks at the world.
    pub(super) fn run(&mut self, ticks: u64, more: u64, tuning: &Tuning) -> Result<(), OverBudget> {
        let outcome = (0..ticks).rev().try_for_each(|left| {
            // `x` affects nothing, and forgets its past; so only its last ticks need be run.
            let lanes = &mut self.driver.lanes;
            let is_needed = left + more <= self.driver.centring_ticks;
            if lanes.tracks_offsets && !is_needed {
                lanes.offsets.fill(OffsetRow::default());
            }
            lanes.tracks_offsets = is_needed;
            self.tick(tuning);
            self.paid()
        });
        self.catch_up_all();
        outcome
    }

    #[inline]
    fn tick(&mut self, tuning: &Tuning) {
        self.state.advance_clock();
        (self.driver.tick, self.driver.next) = (self.driver.tick + 1, 0);
        self.move_belts(tuning);
        self.ring_alarms();
        while let Some(position) = self.driver.due.first_from(self.driver.next) {
            self.driver.next = position + 1;
            self.driver.cost += price::STOP;
            let id = self.state.order[position as usize];
            if id.is(Kind::Belt) {
                self.driver.due.remove(position);
                self.stop_at_belt(id);
            } else {
                self.stop_at_machine(id, position);
            }
        }
    }

    /// The first pass, and the stops that it calls for.
    fn move_belts(&mut self, tuning: &Tuning) {
        let tuned = &mut self.driver;
        tuned.lanes.place_ghosts();
        let mut alerts = std::mem::take(&mut tuned.alerts);
        let judges = tuned.tick.is_multiple_of(JUDGING_PERIOD);
        let rows = tuned.lanes.advance(self.state.delta, judges, tuning, &mut alerts);
        tuned.cost += price::TICK + price::ROW * rows as u64;
        tuned.plain_cost += price::PLAIN * self.state.order.len() as u64;

        for alert in alerts.drain(..) {
            let slots = |lanes| set_bits(lanes).map(|lane| Slot::new(alert.row as usize, lane));
            for slot in slots(alert.stale | alert.asks) {
                let position = self.state.site(self.driver.belt_in(slot)).position;
                self.driver.due.insert(position);
                *self.driver.lanes.flags_mut(slot) |=
                    flag::STALE * u32::from(alert.stale >> slot.lane() & 1);
            }
            for slot in slots(alert.opened) {
                self.driver.lanes.rows[slot.row()].watch[slot.lane()] = UNWATCHED;
                self.wake_givers(self.driver.belt_in(slot));
            }
        }
        self.driver.alerts = alerts;

        // A ghost shows the `rear` from before the update, which is wrong for a later feeder.
        for index in 0..self.driver.lanes.seams.len() {
            let (lanes, seam) = (&self.driver.lanes, self.driver.lanes.seams[index]);
            let seen = |phase| min(lanes.rear(seam.fed, phase), SPACING);
            if lanes.has(seam.feeder, flag::FRONT_FIRST)
                && seen(lanes.before()) != seen(lanes.after)
            {
                self.spoil(self.driver.belt_in(seam.feeder));
            }
        }
    }
}

impl Lanes {
    /// Between ticks: brings each seam's ghost up to date.
    fn place_ghosts(&mut self) {
        for index in 0..self.seams.len() {
            let (ghost, fed) = (self.seams[index].feeder.ahead(), self.seams[index].fed);
            // No `limit` tells one `rear` from 0.4 on from another.
            let rear = min(self.rear(fed, self.after), SPACING);
            if rear != self.rear(ghost, self.after) {
                let cargo = &mut self.rows[ghost.row()].cargo[self.after.index()];
                (cargo.y[0][ghost.lane()], cargo.rear[ghost.lane()]) = (rear, rear);
                self.strip_mut(ghost).restless = true;
            }
        }
    }
}

fn set_bits(mut bits: u16) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
