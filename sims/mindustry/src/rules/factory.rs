//! A world opened for change: all that a kind of block can reach of it, under either engine.
//!
//! A rule changes a building only through a [`Me`], and gets one for another building only from
//! [`write`](Factory::write), which wakes it. So no rule has to remember the tuned engine's naps.

use std::ops::{Index, IndexMut};

use sametick_core::{Budget, OverBudget};

use super::num::has_whole_times;
use super::state::{
    Belt, BeltEntry, Boost, Header, Id, ItemSet, Link, Machine, Shared, Site, State, UNLISTED,
};
use super::{BlockStats, Direction, Footprint, Item, Kind, Liquid, Rules, Table, Tile};
use crate::Rng;
use crate::blocks::belt::Intake;
use crate::blocks::{Nap, OwnState};

/// The idle time at which a belt or conduit leaves the update list.
pub(crate) const SLEEP_TIME: f32 = 60.0;

/// What differs between the engines: where belts are kept, and who may be napping.
pub(crate) trait Driver: Sized {
    /// What a giver sees of a belt.
    fn intake(factory: &Factory<'_, Self>, belt: Id) -> Intake;

    /// What lies on a belt.
    fn belt(factory: &Factory<'_, Self>, belt: Id) -> Belt;

    /// A belt's boost.
    fn belt_boost(factory: &Factory<'_, Self>, belt: Id) -> Boost;

    /// Adds an entry to a belt, and wakes it.
    fn push(factory: &mut Factory<'_, Self>, belt: Id, entry: BeltEntry);

    /// Gives a belt the effect of the `boost` operation.
    fn boost_belt(factory: &mut Factory<'_, Self>, belt: Id, by: Boost);

    /// Brings a machine up to this moment.
    fn before_read(_factory: &mut Factory<'_, Self>, _machine: Id) {}

    /// Brings a machine up to this moment, and wakes it and whoever waits for it.
    fn before_write(_factory: &mut Factory<'_, Self>, _machine: Id) {}

    /// Prepares a machine for a liquid.
    fn before_arrival(_factory: &mut Factory<'_, Self>, _machine: Id) {}

    /// Prepares a machine for more of an item.
    #[inline]
    fn before_gain(factory: &mut Factory<'_, Self>, machine: Id, _item: Item) {
        Self::before_arrival(factory, machine);
    }

    /// Prepares a machine for the loss of some items.
    #[inline]
    fn before_loss(factory: &mut Factory<'_, Self>, machine: Id) {
        Self::before_write(factory, machine);
    }

    /// Prepares a machine for another power satisfaction.
    #[inline]
    fn before_new_power(factory: &mut Factory<'_, Self>, machine: Id) {
        Self::before_write(factory, machine);
    }

    /// Prepares a machine for a boost.
    #[inline]
    fn before_boost(factory: &mut Factory<'_, Self>, machine: Id, _by: Boost) {
        Self::before_write(factory, machine);
    }

    /// Offers these items to each of a machine's neighbours in turn, if it knows a quicker way than
    /// asking them. The inner value is the item that was taken.
    #[inline(always)]
    fn offer(_factory: &mut Factory<'_, Self>, _me: Me, _items: ItemSet) -> Option<Option<Item>> {
        None
    }

    /// Spreads a liquid to all sides or `only` one, if it knows a quicker way. Returns whether.
    #[inline(always)]
    fn spread(
        _factory: &mut Factory<'_, Self>,
        _me: Me,
        _liquid: Liquid,
        _only: Option<Direction>,
    ) -> bool {
        false
    }

    /// Refreshes a conductor, or those that a building reads, if it knows that this changes nothing.
    /// Returns the heat that the building gathers.
    #[inline(always)]
    fn known_heat(_factory: &mut Factory<'_, Self>, _id: Id) -> Option<f32> {
        None
    }

    /// The second phase of a tick.
    fn step_networks(factory: &mut Factory<'_, Self>) {
        factory.step_networks();
    }

    /// Whether a building will refuse an item from now on until it wakes the giver.
    fn watch(_factory: &mut Factory<'_, Self>, _giver: Id, _to: Link, _item: Item) -> bool {
        false
    }

    /// Hears that a sleeper has been appended to the update list.
    fn enlisted(_factory: &mut Factory<'_, Self>, _id: Id) {}

    /// Hears that a building has left the update list, and which one has taken its slot.
    fn delisted(_factory: &mut Factory<'_, Self>, _id: Id, _moved: Option<Id>) {}
}

/// Leave to change one machine, which is up to date and awake. Indexing a [`Factory`] with it gives
/// the machine's [`Header`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Me(pub(super) Id);

impl Me {
    #[inline(always)]
    pub(crate) fn id(self) -> Id {
        self.0
    }
}

/// A world's state, with its table, its engine and the work that it may still do.
pub(crate) struct Factory<'a, D> {
    /// It is moved here, so that the compiler knows that no write to a building can move another.
    pub(super) state: State,
    home: &'a mut State,
    pub table: &'a Table,
    pub(super) driver: D,
    /// While a period is recorded: each giver, taker, liquid and quantity.
    pub(super) pours: Option<Vec<(Id, Id, Liquid, f32)>>,
    budget: &'a mut Budget,
    refusal: Option<OverBudget>,
}

impl<D> Drop for Factory<'_, D> {
    fn drop(&mut self) {
        std::mem::swap(self.home, &mut self.state);
    }
}

/// The world as a whole.
impl<'a, D: Driver> Factory<'a, D> {
    pub(super) fn new(
        state: &'a mut State,
        table: &'a Table,
        driver: D,
        budget: &'a mut Budget,
    ) -> Self {
        Self {
            state: std::mem::take(state),
            home: state,
            table,
            driver,
            pours: None,
            budget,
            refusal: None,
        }
    }

    pub(super) fn into_driver(mut self) -> D
    where
        D: Default,
    {
        std::mem::take(&mut self.driver)
    }

    #[inline]
    pub(crate) fn is_v8(&self) -> bool {
        self.table.rules() == Rules::V8
    }

    #[inline]
    pub(crate) fn time(&self) -> f32 {
        self.state.time
    }

    /// A number that differs from tick to tick, and is never 0 during one.
    #[inline]
    pub(crate) fn tick_count(&self) -> u64 {
        self.state.tick_count
    }

    /// A number that is never 0, and changes whenever a building is placed or removed.
    #[inline]
    pub(crate) fn layout_count(&self) -> u64 {
        self.state.layout_count
    }

    /// The heat that a building gathers from outside the world.
    #[inline]
    pub(crate) fn outside_heat(&self, id: Id) -> f32 {
        self.state.shared.outside_heat.get(&self.site(id).origin()).copied().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn delta(&self) -> f32 {
        self.state.delta
    }

    #[inline]
    pub(crate) fn is_visible(&self) -> bool {
        self.state.visible
    }

    #[inline]
    pub(crate) fn rng(&mut self) -> &mut Rng {
        &mut self.state.rng
    }

    #[inline]
    pub(crate) fn shared_mut(&mut self) -> &mut Shared {
        &mut self.state.shared
    }

    pub(crate) fn is_inside(&self, tile: Tile) -> bool {
        self.state.is_inside(tile)
    }

    /// The building on a tile.
    #[inline]
    pub(crate) fn at(&self, tile: Tile) -> Option<Id> {
        self.state.at(tile)
    }

    /// Every standing building of a kind, in no order that means anything.
    pub(crate) fn all_of(&mut self, kind: Kind) -> Vec<Id> {
        self.afford(self.state.building_count() as u64);
        self.state.ids(self.table).filter(|id| id.is(kind)).collect()
    }

    /// Every standing building, in no order that means anything, unless there are more than `most`.
    pub(crate) fn all_if_at_most(&self, most: usize) -> Option<Vec<Id>> {
        (self.state.building_count() <= most).then(|| self.state.ids(self.table).collect())
    }

    /// No standing building is larger.
    pub(crate) fn largest_size(&self) -> u8 {
        self.state.largest_size
    }

    /// Pays for work beyond a building's ordinary update. If the answer is no, the caller skips
    /// the work and the tick ends in an error.
    #[inline]
    pub(crate) fn afford(&mut self, units: u64) -> bool {
        if self.refusal.is_none() {
            self.refusal = self.budget.spend(units).err();
        }
        self.refusal.is_none()
    }

    /// Pays for a loop that runs about once for each unit of `dt`. The few rounds of an ordinary
    /// frame time are part of the update's price.
    #[inline]
    pub(crate) fn afford_rounds(&mut self, dt: f32) -> bool {
        dt <= 10.0 || self.afford(4 * dt as u64)
    }

    /// Whether all the work so far was paid for.
    #[inline]
    pub(super) fn paid(&self) -> Result<(), OverBudget> {
        self.refusal.map_or(Ok(()), Err)
    }
}

/// One building.
impl<'a, D: Driver> Factory<'a, D> {
    /// Where any building stands, a belt too. A belt's boost and count of items may lag.
    #[inline]
    pub(crate) fn site(&self, id: Id) -> &Site {
        self.state.site(id)
    }

    #[inline]
    pub(crate) fn footprint(&self, id: Id) -> Footprint {
        self.state.footprint(id, self.table)
    }

    /// A machine's row of the table.
    #[inline]
    pub(crate) fn stats(&self, id: Id) -> &'a BlockStats {
        &self.table[self.peek(id).site.block]
    }

    /// A machine's header, for what no nap changes: its site, neighbours, configuration, power,
    /// items and liquids. Its `efficiency`, timer and meter need [`read`](Self::read).
    #[inline(always)]
    pub(crate) fn peek(&self, id: Id) -> &Header {
        debug_assert!(!id.is(Kind::Belt));
        &self.state.machines[id.index()].header
    }

    /// A machine's own state, for what its kind's naps do not change.
    #[inline(always)]
    pub(crate) fn peek_own<K: OwnState>(&self, id: Id) -> &K {
        K::of(&self.state.machines[id.index()].own)
    }

    /// All of a machine, as it is at this moment.
    #[inline]
    pub(crate) fn read(&mut self, id: Id) -> &Machine {
        D::before_read(self, id);
        &self.state.machines[id.index()]
    }

    /// Opens a machine for change.
    #[inline]
    pub(crate) fn write(&mut self, id: Id) -> Me {
        debug_assert!(!id.is(Kind::Belt));
        D::before_write(self, id);
        Me(id)
    }

    #[inline(always)]
    pub(crate) fn own<K: OwnState>(&mut self, me: Me) -> &mut K {
        self.parts(me).0
    }

    #[inline(always)]
    pub(crate) fn parts<K: OwnState>(&mut self, me: Me) -> (&mut K, &mut Header) {
        let machine = &mut self.state.machines[me.0.index()];
        (K::of_mut(&mut machine.own), &mut machine.header)
    }

    /// What a giver sees of a belt.
    #[inline(always)]
    pub(crate) fn intake(&self, belt: Id) -> Intake {
        D::intake(self, belt)
    }

    /// Asks a machine's timer with `period / scale`.
    #[inline]
    pub(crate) fn scaled_timer_fires(&mut self, me: Me, period: f32) -> bool {
        let time = self.state.time;
        let header = &mut self[me];
        header.timer_fires(time, period / header.site.boost.scale)
    }

    /// For a nap: how many of the next ticks are sure to have a `time` before `moment`.
    #[inline]
    pub(crate) fn ticks_before(&self, moment: f32) -> u8 {
        // The margin covers the rounding of `time`, and of a sum or difference of times.
        let safe = f64::from(moment) - f64::from(moment.abs() + 1.0) / f64::from(1 << 21);
        let ticks = (safe - self.state.clock) as f32 / self.state.delta;
        (ticks * 0.9999).min(Nap::LONGEST_ALARM.into()) as u8
    }

    /// Whether the next ticks' times are consecutive whole numbers.
    #[inline]
    pub(crate) fn has_whole_times(&self) -> bool {
        has_whole_times(self.state.clock, self.state.delta)
    }

    /// Appends a belt or conduit to the update list unless it is there (spec section 3).
    #[inline]
    pub(crate) fn rouse(&mut self, id: Id) {
        if self.state.site(id).position == UNLISTED {
            self.state.enlist(id);
            D::enlisted(self, id);
        }
    }

    /// Takes the machine whose update is running out of the update list.
    pub(crate) fn fall_asleep(&mut self, me: Me) {
        self.retire(me.0);
    }

    /// Takes a building out of the update list.
    pub(super) fn retire(&mut self, id: Id) {
        let moved = self.state.delist(id);
        D::delisted(self, id, moved);
    }

    /// Gives a building the effect of the `boost` operation. No sleeper wakes.
    pub(crate) fn boost(&mut self, id: Id, by: Boost) {
        if self.is_v8() && !self.table[self.state.site(id).block].boostable {
            return;
        }
        if id.is(Kind::Belt) {
            D::boost_belt(self, id, by);
        } else {
            D::before_boost(self, id, by);
            self[Me(id)].site.boost.raise(by);
        }
    }
}

impl<D> Index<Me> for Factory<'_, D> {
    type Output = Header;

    #[inline(always)]
    fn index(&self, me: Me) -> &Header {
        &self.state.machines[me.0.index()].header
    }
}

impl<D> IndexMut<Me> for Factory<'_, D> {
    #[inline(always)]
    fn index_mut(&mut self, me: Me) -> &mut Header {
        &mut self.state.machines[me.0.index()].header
    }
}
