//! A world opened for change, on which all the rules are written once for both engines.

use std::ops::{Index, IndexMut};

use sametick_core::{Budget, OverBudget};

use super::blocks::Intake;
use super::state::{Belt, BeltEntry, Boost, Id, Machine, State, UNLISTED, Works};
use super::{BlockStats, Kind, Rules, Table};

/// The idle time at which a belt or conduit leaves the update list.
pub(crate) const SLEEP_TIME: f32 = 60.0;

/// What differs between the engines: where belts are kept, and who must hear of a change.
pub(crate) trait Driver: Sized {
    /// What a giver sees of a belt.
    fn intake(factory: &Factory<'_, Self>, belt: Id) -> Intake;

    /// What lies on a belt.
    fn belt(factory: &Factory<'_, Self>, belt: Id) -> Belt;

    /// Adds an entry to a belt, and wakes it.
    fn push(factory: &mut Factory<'_, Self>, belt: Id, entry: BeltEntry);

    /// Gives a belt the effect of the `boost` operation.
    fn boost_belt(factory: &mut Factory<'_, Self>, belt: Id, by: Boost);

    /// Hears that a machine has been given an item.
    fn received(_factory: &mut Factory<'_, Self>, _machine: Id) {}

    /// Hears that an unloader has taken an item from a machine.
    fn robbed(_factory: &mut Factory<'_, Self>, _machine: Id) {}

    /// Hears that a machine has been boosted.
    fn boosted(_factory: &mut Factory<'_, Self>, _machine: Id) {}

    /// Hears that a sleeper has been appended to the update list.
    fn enlisted(_factory: &mut Factory<'_, Self>, _id: Id) {}

    /// Hears that a building has left the update list, and which one has taken its slot.
    fn delisted(_factory: &mut Factory<'_, Self>, _id: Id, _moved: Option<Id>) {}
}

/// A world's state, with its table, its engine and the work that it may still do. Indexing it
/// gives a machine's [`Works`].
pub(crate) struct Factory<'a, D> {
    pub state: &'a mut State,
    pub table: &'a Table,
    pub driver: D,
    budget: &'a mut Budget,
    refusal: Option<OverBudget>,
}

impl<'a, D: Driver> Factory<'a, D> {
    pub(crate) fn new(
        state: &'a mut State,
        table: &'a Table,
        driver: D,
        budget: &'a mut Budget,
    ) -> Self {
        Self { state, table, driver, budget, refusal: None }
    }

    #[inline]
    pub(crate) fn is_v8(&self) -> bool {
        self.table.rules() == Rules::V8
    }

    #[inline]
    pub(crate) fn machine(&self, id: Id) -> &Machine {
        &self.state.machines[id.index()]
    }

    #[inline]
    pub(crate) fn machine_mut(&mut self, id: Id) -> &mut Machine {
        &mut self.state.machines[id.index()]
    }

    /// A machine's row of the table.
    #[inline]
    pub(crate) fn stats(&self, id: Id) -> &'a BlockStats {
        &self.table[self.machine(id).site.block]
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
    pub(crate) fn paid(&self) -> Result<(), OverBudget> {
        self.refusal.map_or(Ok(()), Err)
    }

    /// Appends a belt or conduit to the update list unless it is there (spec section 3).
    #[inline]
    pub(crate) fn rouse(&mut self, id: Id) {
        if self.state.site(id).position == UNLISTED {
            self.state.enlist(id);
            D::enlisted(self, id);
        }
    }

    /// Takes a building out of the update list.
    pub(crate) fn retire(&mut self, id: Id) {
        let moved = self.state.delist(id);
        D::delisted(self, id, moved);
    }

    /// Gives a building the effect of the `boost` operation. Nobody wakes.
    pub(crate) fn boost(&mut self, id: Id, by: Boost) {
        if self.is_v8() && !self.table[self.state.site(id).block].boostable {
            return;
        }
        if id.is(Kind::Belt) {
            D::boost_belt(self, id, by);
        } else {
            self.machine_mut(id).site.boost.raise(by);
            D::boosted(self, id);
        }
    }

    /// One update of a building that is not a belt.
    #[inline(always)]
    pub(crate) fn update_machine(&mut self, id: Id) {
        let delta = self.state.delta;
        let dt = self.machine_mut(id).site.boost.elapse(delta);
        match id.kind() {
            Kind::ItemSource => self.update_item_source(id, dt),
            Kind::LiquidSource => self.update_liquid_source(id),
            Kind::LiquidRouter => self.update_liquid_router(id),
            Kind::Conduit => self.update_conduit(id),
            Kind::Crafter => self.update_crafter(id, dt),
            Kind::Separator => self.update_separator(id, dt),
            Kind::Incinerator => self.update_incinerator(id),
            Kind::Junction => self.update_junction(id),
            Kind::Router => self.update_router(id, dt),
            Kind::BufferedBridge | Kind::PhaseBridge | Kind::LiquidBridge => {
                self.update_bridge(id, dt);
            }
            Kind::Unloader => self.update_unloader(id, dt),
            Kind::StackBelt => self.update_stack_belt(id, dt),
            Kind::Drill => self.update_drill(id, dt),
            Kind::Pump => self.update_pump(id, dt),
            Kind::Extractor => self.update_extractor(id, dt),
            Kind::Overdrive => self.update_overdrive(id, dt),
            Kind::Belt
            | Kind::ItemVoid
            | Kind::LiquidVoid
            | Kind::Sorter
            | Kind::Gate
            | Kind::Storage
            | Kind::LiquidJunction
            | Kind::Inert => {}
        }
    }
}

impl<D> Index<Id> for Factory<'_, D> {
    type Output = Works;

    #[inline]
    fn index(&self, id: Id) -> &Works {
        debug_assert!(!id.is(Kind::Belt));
        &self.state.machines[id.index()].works
    }
}

impl<D> IndexMut<Id> for Factory<'_, D> {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Works {
        debug_assert!(!id.is(Kind::Belt));
        &mut self.state.machines[id.index()].works
    }
}
