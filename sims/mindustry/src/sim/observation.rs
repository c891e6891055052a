//! A step's `out`.

use sametick_core::{Context, OverBudget};
use schemars::JsonSchema;
use serde::Serialize;

use crate::files::Schematic;
use crate::{Block, Building, Item, Kind, Liquid, Role, Rules, Tile, World};

/// The work of reporting a building in full, and of reporting a void or an origin.
const BUILDING_WORK: u64 = 200;
const ENTRY_WORK: u64 = 20;

/// Declares a struct whose keys are left out where they do not apply.
macro_rules! optional_keys {
    ($(#[$doc:meta])* $vis:vis $name:ident { $($(#[$key_doc:meta])* $key:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, Serialize, JsonSchema)]
        $vis struct $name {$(
            $(#[$key_doc])*
            #[serde(skip_serializing_if = "Option::is_none")]
            pub(super) $key: Option<$type>,
        )*}
    };
}

optional_keys! {
    /// The world after a step.
    pub FactoryObservation {
        /// The clock, as a binary32.
        time: f32,
        /// After `insert`: how many items the building accepted.
        accepted: i32,
        /// After `take`: how many items were taken.
        taken: i32,
        /// After `reload_belt`: the record, in hex.
        record: String,
        /// After `place_schematic`.
        schematic: Pasted,
        /// What each standing void has counted.
        delivered: Vec<Delivered>,
        /// The update list, as origins.
        order: Vec<Tile>,
        /// Every building, by rising origin y and then x.
        buildings: Vec<BuildingState>,
    }
}

impl FactoryObservation {
    /// Adds what every step has, as far as it is wanted.
    pub(super) fn observe(
        &mut self,
        world: &World,
        context: &mut Context<'_>,
    ) -> Result<(), OverBudget> {
        let count = world.building_count() as u64;
        self.time = Some(world.time());
        if context.wants("delivered") {
            let voids = world.voids();
            context.spend(count + BUILDING_WORK * voids.len() as u64)?;
            self.delivered = Some(voids.map(Delivered::of).collect());
        }
        if context.wants("order") {
            context.spend(ENTRY_WORK * count)?;
            self.order = Some(world.update_order().map(|building| building.at()).collect());
        }
        if context.wants("buildings") {
            context.spend(BUILDING_WORK * count)?;
            let states = world.buildings().map(|it| BuildingState::of(it, world.rules()));
            self.buildings = Some(states.collect());
        }
        Ok(())
    }
}

/// A schematic that was pasted.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct Pasted {
    name: String,
    width: u8,
    height: u8,
    /// The number of buildings that were not left out.
    placed: usize,
}

impl Pasted {
    pub(super) fn of(schematic: &Schematic) -> Self {
        let (name, placed) = (schematic.name().to_owned(), schematic.buildings().len());
        Self { name, width: schematic.width(), height: schematic.height(), placed }
    }
}

/// What one void has counted.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct Delivered {
    at: Tile,
    /// In id order, without zeros.
    totals: Vec<Total>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
enum Total {
    Item(Item, u64),
    Liquid(Liquid, f32),
}

impl Delivered {
    fn of(void: Building<'_>) -> Self {
        let items = void.delivered_items().map(|(item, total)| Total::Item(item, total));
        let liquids = void.delivered_liquids().map(|(it, total)| Total::Liquid(it, total as f32));
        Self { at: void.at(), totals: items.chain(liquids).collect() }
    }
}

optional_keys! {
    /// One building, with the keys that its kind has.
    pub(super) BuildingState {
        /// Its origin.
        at: Tile,
        block: Block,
        rot: u8,
        /// The neighbour list, as origins.
        neighbours: Vec<Tile>,
        /// `[item, x, y]`, newest first.
        belt: Vec<(Item, f32, f32)>,
        rear: f32,
        items: Vec<(Item, i32)>,
        liquids: Vec<(Liquid, f32)>,
        current: Liquid,
        /// A junction's `[item, time entered]` for each heading, oldest first.
        lanes: Vec<Vec<(Item, f32)>>,
        /// A buffered bridge's `[item, time entered]`, oldest first.
        queue: Vec<(Item, f32)>,
        role: Role,
        cursor: u8,
        turn: u8,
        turns: Vec<(Item, u8)>,
        counter: f32,
        efficiency: f32,
        progress: f32,
        warmup: f32,
        total_progress: f32,
        seed: i32,
        heat: f32,
        phase_heat: f32,
        charge: f32,
        use_progress: f32,
        transport_counter: f32,
        accumulator: f32,
        unload_timer: f32,
        cooldown: f32,
        /// Its boost, under v8.
        scale: f32,
    }
}

impl BuildingState {
    fn of(it: Building<'_>, rules: Rules) -> Self {
        let (kind, stats) = (it.kind(), it.stats());
        let common = Self {
            at: Some(it.at()),
            block: Some(it.block()),
            rot: kind.rotates().then(|| it.rot().rot()),
            neighbours: Some(it.neighbours().collect()),
            scale: (rules != Rules::V7 && stats.updates).then(|| it.scale()),
            ..Self::default()
        };
        if let Some(belt) = it.belt() {
            let entries = belt.entries().iter().map(|entry| (entry.item, entry.x, entry.y));
            return Self { belt: Some(entries.collect()), rear: Some(belt.rear()), ..common };
        }
        // A trace has both lists for every block of these kinds, even where one is always empty.
        let works = matches!(kind, Kind::Crafter | Kind::Separator | Kind::Drill | Kind::Extractor);
        let carries_liquid =
            matches!(kind, Kind::Conduit | Kind::LiquidRouter | Kind::LiquidBridge);
        let holds_items = works || (stats.has_items && kind != Kind::ItemSource);
        let holds_liquids = works || carries_liquid || kind == Kind::Pump;
        Self {
            items: holds_items.then(|| it.items().collect()),
            liquids: holds_liquids.then(|| it.liquids().collect()),
            current: it.current().filter(|_| carries_liquid),
            lanes: (kind == Kind::Junction).then(|| it.queues()),
            queue: (kind == Kind::BufferedBridge).then(|| it.queues().concat()),
            role: it.role(),
            cursor: it.cursor(),
            turn: it.turn(),
            turns: it.turns(),
            counter: it.counter(),
            efficiency: it.efficiency(),
            progress: it.progress(),
            warmup: it.warmup(),
            total_progress: it.total_progress(),
            seed: it.seed(),
            heat: it.heat(),
            phase_heat: it.phase_heat(),
            charge: it.charge(),
            use_progress: it.use_progress(),
            transport_counter: it.transport_counter(),
            accumulator: it.accumulator(),
            unload_timer: it.unload_timer(),
            cooldown: it.cooldown(),
            ..common
        }
    }
}
