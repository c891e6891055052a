//! The typed API: a world, its edits and its buildings.

mod building;
mod edits;
mod filling;
mod gaps;
mod heat;
mod logic;
mod power;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use building::Building;
pub use power::Network;
use sametick_core::{Budget, Engine, OverBudget};

use super::factory::Factory;
use super::limits::{self, check};
use super::plain::{self, Plain};
use super::state::{Belt, Boost, Id, State};
use super::tuned::{Scheduler, Shortcuts, Tuning};
use super::{Block, Kind, RuleError, Rules, Settings, StatChanges, Table, Tile};
use crate::Rng;
use crate::logic::run::Circuits;

/// One team's buildings on a grid, advanced tick by tick.
///
/// Wherever a method takes a tile, any tile of the building will do. A world serialises to the
/// same bytes under either engine, and is checked when it is read back.
///
/// ```
/// use sametick_mindustry::{Block, Item, Placement, Rules, Settings, World};
///
/// let mut world = World::new(Settings::new(Rules::V7, 4, 1))?;
/// world.place(Placement::new(Block::ITEM_SOURCE, (0, 0)).configured(Item::COPPER))?;
/// world.place(Placement::new(Block::TITANIUM_CONVEYOR, (1, 0)))?;
/// world.place(Placement::new(Block::TITANIUM_CONVEYOR, (2, 0)))?;
/// world.place(Placement::new(Block::ITEM_VOID, (3, 0)))?;
/// world.advance(60);
///
/// let belt = world.building((1, 0)).and_then(|building| building.belt()).unwrap();
/// let places: Vec<f32> = belt.entries().iter().map(|entry| entry.y).collect();
/// assert_eq!(places, [0.08, 0.55999994, 0.99999994]);
/// # Ok::<(), sametick_mindustry::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    pub(super) table: Arc<Table>,
    pub(super) stats: BTreeMap<Block, StatChanges>,
    pub(super) state: State,
    engine: Engine,
    scheduler: Scheduler,
    /// The work that edits have done since it was last collected.
    edit_work: u64,
}

impl World {
    /// An empty world.
    pub fn new(settings: Settings) -> Result<Self, RuleError> {
        check("width", settings.width.into(), limits::SIDE)?;
        check("height", settings.height.into(), limits::SIDE)?;
        let clock = check("time", settings.time, limits::TIME)? as f64;
        let mut state = State {
            width: settings.width,
            height: settings.height,
            visible: settings.visible,
            delta: check("delta", settings.delta, limits::DELTA)?,
            clock,
            time: clock as f32,
            rng: Rng::new(settings.seed),
            logic: settings.logic.map(|seed| Box::new(Circuits::new(seed))),
            ..State::default()
        };
        state.raise_cliffs(&settings.walls, settings.rules)?;
        let table = settings.table()?;
        let Settings { stats, engine, .. } = settings;
        Ok(Self { table, stats, state, engine, scheduler: Scheduler::default(), edit_work: 0 })
    }

    /// Runs this many ticks, or until a reactor has [exploded](Self::exploded). Advancing by `a` and
    /// then `b` equals advancing by `a + b`.
    pub fn advance(&mut self, ticks: u64) {
        self.run(ticks, &mut Budget::new(u64::MAX)).expect("no run lasts for 2^64 units of work");
    }

    /// Runs this many ticks if the budget covers them.
    ///
    /// The [price](Self::work_of) is paid first, and a refusal then leaves the world as it was.
    /// Long loops inside a tick, such as those of an overdrive pulse or a large boost, are paid
    /// for as they come; after that kind of refusal the world is no longer the game's.
    pub fn advance_within(&mut self, ticks: u64, budget: &mut Budget) -> Result<(), OverBudget> {
        budget.spend(self.work_of(ticks))?;
        self.run(ticks, budget)
    }

    /// The price of this many ticks: one unit for each building in each tick.
    pub fn work_of(&self, ticks: u64) -> u64 {
        ticks.saturating_mul(self.building_count().max(1) as u64)
    }

    fn run(&mut self, ticks: u64, budget: &mut Budget) -> Result<(), OverBudget> {
        match self.engine {
            Engine::Plain => plain::run(&mut self.state, &self.table, ticks, budget),
            _ => self.scheduler.run(&mut self.state, &self.table, ticks, budget),
        }
    }

    /// Makes an edit. All edits go through the plain engine.
    pub(super) fn edit<T>(&mut self, change: impl FnOnce(&mut Factory<'_, Plain>) -> T) -> T {
        self.scheduler.before_edit(&mut self.state);
        self.apply(change)
    }

    /// Makes an edit to nothing but what one building holds, or what a source gives.
    pub(super) fn touch<T>(
        &mut self,
        id: Id,
        change: impl FnOnce(&mut Factory<'_, Plain>) -> T,
    ) -> T {
        if id.is(Kind::Belt) || self.state.shares_cores(id) {
            return self.edit(change);
        }
        self.scheduler.before_touch(&mut self.state, &self.table, id);
        self.apply(change)
    }

    fn apply<T>(&mut self, change: impl FnOnce(&mut Factory<'_, Plain>) -> T) -> T {
        let mut budget = Budget::new(u64::MAX);
        let result = change(&mut Factory::new(&mut self.state, &self.table, Plain, &mut budget));
        self.edit_work = self.edit_work.saturating_add(u64::MAX - budget.left());
        result
    }

    /// The work that edits have done since the last call.
    pub(crate) fn collect_edit_work(&mut self) -> u64 {
        std::mem::take(&mut self.edit_work)
    }

    /// A belt's contents, boost and count of items handed on, wherever the engine keeps them.
    pub(super) fn belt_now(&self, id: Id) -> (Belt, Boost, u64) {
        let conveyor = &self.state.conveyors[id.index()];
        let packed = self.scheduler.belt(&self.state, id);
        packed.unwrap_or((conveyor.belt, conveyor.site.boost, conveyor.site.items_out))
    }

    /// The engine that ticks it.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// Chooses the engine. No result depends on it.
    pub fn set_engine(&mut self, engine: Engine) {
        self.edit(|_| ());
        self.engine = engine;
    }

    /// Sets the tuned engine's options. No result depends on them.
    pub fn set_tuning(&mut self, tuning: Tuning) {
        self.edit(|_| ());
        self.scheduler.tuning = tuning;
    }

    /// Says that this many ticks will follow without an edit, so that the tuned engine can plan
    /// beyond one call of [`advance`](Self::advance). No result depends on it.
    pub fn expect_ticks(&mut self, ticks: u64) {
        self.scheduler.expect(ticks);
    }

    /// How often the tuned engine has taken each of its shortcuts.
    pub fn shortcuts(&self) -> Shortcuts {
        self.scheduler.counts
    }

    /// The rules that it follows.
    pub fn rules(&self) -> Rules {
        self.table.rules()
    }

    /// The blocks' numbers, with this world's replacements.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The map's width and height.
    pub fn size(&self) -> (i32, i32) {
        (self.state.width, self.state.height)
    }

    /// Makes the map at least this wide and high.
    pub(crate) fn grow_to(&mut self, width: i32, height: i32) {
        self.edit(|factory| {
            factory.state.width = factory.state.width.max(width);
            factory.state.height = factory.state.height.max(height);
        });
    }

    /// The frame time.
    pub fn delta(&self) -> f32 {
        self.state.delta
    }

    /// The clock as buildings see it: the sum of all frame times, rounded to binary32.
    pub fn time(&self) -> f32 {
        self.state.time
    }

    /// The world's generator.
    pub fn rng(&self) -> &Rng {
        &self.state.rng
    }

    /// The world's generator, to observe its ledger or skip outputs.
    pub fn rng_mut(&mut self) -> &mut Rng {
        self.scheduler.before_drawing();
        &mut self.state.rng
    }

    /// The number of buildings.
    pub fn building_count(&self) -> usize {
        self.state.building_count()
    }

    /// The building on a tile.
    pub fn building(&self, tile: impl Into<Tile>) -> Option<Building<'_>> {
        self.state.at(tile.into()).map(|id| Building::new(self, id))
    }

    /// Every building, by rising origin y and then x.
    pub fn buildings(&self) -> impl ExactSizeIterator<Item = Building<'_>> {
        self.buildings_where(|_| true)
    }

    /// Every item void and liquid void, by rising origin y and then x.
    pub fn voids(&self) -> impl ExactSizeIterator<Item = Building<'_>> {
        self.buildings_where(|kind| matches!(kind, Kind::ItemVoid | Kind::LiquidVoid))
    }

    fn buildings_where(
        &self,
        keep: fn(Kind) -> bool,
    ) -> impl ExactSizeIterator<Item = Building<'_>> {
        self.state.sorted_ids(&self.table, keep).into_iter().map(|id| Building::new(self, id))
    }

    /// The update list: the buildings that are awake, in the order of their updates.
    pub fn update_order(&self) -> impl ExactSizeIterator<Item = Building<'_>> {
        self.state.order.iter().map(|&id| Building::new(self, id))
    }
}
