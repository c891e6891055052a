//! The tuned engine's state, and what the shared rules see of it.

use super::islands::Islands;
use super::kernel::Alert;
use super::lanes::Lanes;
use super::naps::Naps;
use super::positions::Positions;
use super::rows::{Cell, Moment, flag};
use crate::blocks::Trait;
use crate::blocks::belt::Intake;
use crate::rules::factory::{Driver, Factory, SLEEP_TIME};
use crate::rules::num::min;
use crate::rules::state::{Belt, BeltEntry, Boost, Id, Link, State, UNLISTED};
use crate::rules::{Item, Kind, Table};

/// How much shorter than ever the update list may still get, while buildings come and go.
const LIST_MARGIN: usize = 32;

/// The tuned engine's own state. It lasts from one packing to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Tuned {
    pub lanes: Lanes,
    pub naps: Naps,
    /// Where the second pass stops.
    pub due: Positions,
    /// The first position that this tick has not yet updated; [`UNLISTED`] once the walk is over.
    pub next: u32,
    /// The ticks since packing.
    pub tick: u32,
    /// After this many ticks on belts an entry's `x` is 0.
    pub centring_ticks: u64,
    pub islands: Islands,
    /// The spell ends once this many buildings are known to repeat themselves.
    pub enough_repeating: usize,
    /// No parked building has a position from this on.
    pub parked_list_end: usize,
    /// The least length of the update list just after a building left it, if any has.
    shortest_list: Option<usize>,
    /// No more belts than this, and these conduits, can fall asleep in the next tick.
    pub drowsy_belts: usize,
    conduits: usize,
    pub alerts: Vec<Alert>,
}

impl Tuned {
    /// Packs a world that will run for `ticks` before anybody looks at it.
    pub(super) fn new(
        state: &State,
        table: &Table,
        busy: &[bool],
        is_parked: impl Fn(Id) -> bool + Copy,
        ticks: u64,
    ) -> Self {
        let belts = table.blocks().iter().filter(|stats| stats.kind == Kind::Belt);
        let least_step = belts.map(|stats| stats.speed * state.delta).fold(1.0, min);
        // The largest offset is 128 / 127. Rounding could stall a very small step.
        let centring_ticks =
            if least_step < 1e-3 { u64::MAX } else { (0.51 / least_step) as u64 + 3 };
        let mut tuned = Self {
            lanes: Lanes::pack(state, table, busy, is_parked, ticks - 1 <= centring_ticks),
            enough_repeating: usize::MAX,
            next: UNLISTED,
            conduits: (state.machines.iter())
                .filter(|it| it.header.site.standing && it.own.kind().has(Trait::Sleeps))
                .count(),
            naps: Naps::new(state),
            due: Positions::new(state.building_count()),
            centring_ticks,
            ..Self::default()
        };
        for (&id, position) in state.order.iter().zip(0..).filter(|&(&id, _)| !is_parked(id)) {
            if id.is(Kind::Belt) {
                let slot = tuned.slot(id);
                *tuned.lanes.flags_mut(slot) |= flag::AWAKE;
                tuned.derive_link(state, id);
            } else {
                tuned.due.insert(position);
            }
        }
        tuned
    }

    /// Whether the next tick might move a parked building into a sleeper's slot.
    #[inline]
    pub(super) fn threatens_parked(&self, state: &State) -> bool {
        let sleepers = self.drowsy_belts + self.conduits;
        self.parked_list_end > 0 && self.parked_list_end + sleepers > state.order.len()
    }

    /// How much of the update list the next tick cannot disturb, and later ones are unlikely to.
    pub(super) fn steady_list_end(&self, state: &State) -> usize {
        let drowsy = state.conveyors.iter().filter(|conveyor| {
            conveyor.site.position != UNLISTED && conveyor.belt.idle >= drowsy_from(state.delta)
        });
        let usual = self.shortest_list.map_or(usize::MAX, |it| it.saturating_sub(LIST_MARGIN));
        usual.min(state.order.len()).saturating_sub(drowsy.count() + self.conduits)
    }

    #[inline]
    pub(super) fn slot(&self, belt: Id) -> Cell {
        self.lanes.slots[belt.index()]
    }

    #[inline]
    pub(super) fn belt_in(&self, slot: Cell) -> Id {
        Id::new(Kind::Belt, self.lanes.belts[slot.index()] as usize)
    }

    /// Whether this tick has yet to update the building at this position.
    #[inline]
    pub(super) fn is_pending(&self, position: u32) -> bool {
        position >= self.next && position != UNLISTED
    }

    /// The moment in which a belt is at this moment. A sleeper is the same in both.
    #[inline]
    fn moment_at(&self, position: u32) -> Moment {
        if position >= self.next { self.lanes.before() } else { self.lanes.after }
    }
}

/// The idle time from which a belt may fall asleep in the next tick, with room for rounding.
pub(super) fn drowsy_from(delta: f32) -> f32 {
    SLEEP_TIME - 1.5 * delta
}

impl Driver for Tuned {
    #[inline]
    fn intake(factory: &Factory<'_, Self>, id: Id) -> Intake {
        let (tuned, site) = (&factory.driver, &factory.state.conveyors[id.index()].site);
        let (slot, moment) = (tuned.slot(id), tuned.moment_at(site.position));
        Intake {
            rear: tuned.lanes.rear(slot, moment),
            full: tuned.lanes.places(slot, moment)[2].is_sign_positive(),
            rot: site.rot,
            armored: factory.table[site.block].armored,
        }
    }

    fn belt(factory: &Factory<'_, Self>, id: Id) -> Belt {
        let tuned = &factory.driver;
        tuned.lanes.belt(tuned.slot(id), tuned.moment_at(factory.state.site(id).position))
    }

    fn belt_boost(factory: &Factory<'_, Self>, id: Id) -> Boost {
        let tuned = &factory.driver;
        tuned.lanes.boost(tuned.slot(id), tuned.moment_at(factory.state.site(id).position))
    }

    fn push(factory: &mut Factory<'_, Self>, id: Id, entry: BeltEntry) {
        factory.push_entry(id, entry);
    }

    fn boost_belt(factory: &mut Factory<'_, Self>, id: Id, by: Boost) {
        factory.raise_boost(id, by);
    }

    #[inline]
    fn before_read(factory: &mut Factory<'_, Self>, id: Id) {
        factory.catch_up(id);
    }

    #[inline]
    fn before_write(factory: &mut Factory<'_, Self>, id: Id) {
        factory.end_nap(id);
        factory.wake_watchers(id);
    }

    #[inline]
    fn before_arrival(factory: &mut Factory<'_, Self>, id: Id) {
        if factory.driver.naps.minds_arrivals(id) {
            factory.end_nap(id);
        }
    }

    #[inline]
    fn watch(factory: &mut Factory<'_, Self>, giver: Id, to: Link, item: Item) -> bool {
        factory.watch(giver, to, item)
    }

    #[inline]
    fn enlisted(factory: &mut Factory<'_, Self>, id: Id) {
        if id.is(Kind::Belt) {
            let slot = factory.driver.slot(id);
            *factory.driver.lanes.flags_mut(slot) |= flag::AWAKE;
            factory.driver.islands.disturb(id);
            factory.relink_around(id);
        } else {
            factory.wake_machine(id);
        }
    }

    /// Only the building whose update is running ever leaves the list.
    fn delisted(factory: &mut Factory<'_, Self>, id: Id, moved: Option<Id>) {
        let tuned = &mut factory.driver;
        let length = factory.state.order.len();
        tuned.shortest_list = Some(tuned.shortest_list.map_or(length, |it| it.min(length)));
        tuned.islands.disturb(id);
        tuned.islands.disturb(moved.unwrap_or(id));
        tuned.next -= 1;
        tuned.due.remove(tuned.next);
        if tuned.due.remove(length as u32) {
            tuned.due.insert(tuned.next);
        }
        for belt in [Some(id), moved].into_iter().flatten().filter(|id| id.is(Kind::Belt)) {
            factory.relink_around(belt);
        }
    }
}
