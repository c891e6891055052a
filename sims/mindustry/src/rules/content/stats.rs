//! The rows of the tables.

use serde::Deserialize;

use super::{Block, Ground, Item, Liquid, Unit};
use crate::blocks::TileSet;
use crate::rules::state::{ItemSet, Queue};
use crate::rules::{Kind, Meter};

/// Declares [`BlockStats`], whose keys after the first nine only some kinds have.
macro_rules! block_stats {
    ($($(#[$doc:meta])* $key:ident: $type:ty,)*) => {
        /// A block's row of the table, under the table's own keys. Times are in ticks and rates
        /// per tick. A key that the block's kind does not use is zero, false or empty.
        #[derive(Clone, Debug, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        #[non_exhaustive]
        pub struct BlockStats {
            /// The block that this row describes.
            #[serde(rename = "name")]
            pub block: Block,
            /// The rules that it follows.
            pub kind: Kind,
            /// Its width and height in tiles.
            pub size: u8,
            /// Whether it joins the update list.
            pub updates: bool,
            /// Whether it has an inventory.
            pub has_items: bool,
            /// How many items it holds: of each kind, or in all, as its kind has it.
            pub item_capacity: i32,
            /// Whether an unloader may take from it.
            pub unloadable: bool,
            /// Whether it can hold liquids.
            pub has_liquids: bool,
            /// How much it holds of each liquid.
            pub liquid_capacity: f32,
            $($(#[$doc])* #[serde(default)] pub $key: $type,)*
            /// Its `input_items` and `boost_items`.
            #[serde(skip)]
            pub(crate) used_items: ItemSet,
        }
    };
}

block_stats! {
    /// Whether a boost affects it under v8. Under v7 a boost affects every block.
    boostable: bool,
    /// Whether `rot` turns it.
    rotates: bool,
    /// The power that it uses. Where satisfaction is given, only its presence matters.
    power_use: Option<f32>,
    /// Tiles a tick for belts and stack belts; a time for junctions, routers, bridges and
    /// unloaders.
    speed: f32,
    /// Whether a belt, duct or conduit refuses most givers at its sides.
    armored: bool,
    /// A stack belt's cooldown after a move.
    recharge: f32,
    /// An item source's rate.
    items_per_second: f32,
    /// The time of one craft.
    craft_time: f32,
    /// The time between attempts to unload products.
    dump_time: f32,
    /// How fast `warmup` changes.
    warmup_speed: f32,
    /// The chance of a visual effect in a tick.
    update_effect_chance: f32,
    /// The items that one craft or use needs.
    input_items: Vec<(Item, i32)>,
    /// The liquid that it needs, with its rate.
    input_liquid: Option<(Liquid, f32)>,
    /// Every liquid that it needs: its `input_liquid`, or several.
    input_liquids: Vec<(Liquid, f32)>,
    /// Every item that one craft makes: its `output_item`, or several.
    output_items: Vec<(Item, i32)>,
    /// Every liquid that it makes: its `output_liquid`, or several.
    output_liquids: Vec<(Liquid, f32)>,
    /// For each of its `output_liquids`, the side that gets it, in quarter turns from its front.
    output_sides: Vec<u8>,
    /// Whether a stack belt unloads to its front alone.
    forward_only: bool,
    /// Whether it conducts power to a consumer beside it.
    conductive: bool,
    /// The share of full speed that one unit of steam gives a vent condenser.
    steam_share: Option<f32>,
    /// The heat that it shows at full efficiency.
    heat_output: f32,
    /// How fast that heat changes.
    heat_rate: f32,
    /// The heat that it needs for full speed.
    heat_need: f32,
    /// The most that heat can give it, which is 1 for every block that has the key.
    max_efficiency: f32,
    /// Whether a conductor splits its heat among three sides.
    splits: bool,
    /// The ores that a burst drill does not mine.
    refused_ores: Vec<Item>,
    /// The ores that a burst drill mines faster, with their factors.
    ore_speeds: Vec<(Item, f32)>,
    /// The factor that `boost_items` give a crusher.
    item_boost_intensity: f32,
    /// How fast a flux reactor without cyanogen becomes unstable.
    instability_rate: f32,
    /// Whether a node links to its own block alone.
    own_block_only: bool,
    /// Whether a core destroys the items that nothing is built from.
    choosy: bool,
    /// A turret's only coolant, with its rate.
    coolant: Option<(Liquid, f32)>,
    /// What a processor's link to one of Erekir's blocks is called.
    stem: String,
    /// Whether one of Erekir's blocks has no update while it is disabled.
    halts: bool,
    /// The items that one craft makes.
    output_item: Option<(Item, i32)>,
    /// The liquid that it makes, with its rate.
    output_liquid: Option<(Liquid, f32)>,
    /// A separator's products, with their weights.
    results: Vec<(Item, i32)>,
    /// The length of a junction's lane.
    capacity: usize,
    /// Whether it is the inverted sorter or the underflow gate.
    invert: bool,
    /// Tiles for a bridge; eighths of a tile for an overdrive block, mass driver or processor.
    range: f32,
    /// The length of a buffered bridge's queue.
    buffer_capacity: usize,
    /// The time that a phase bridge takes for an item.
    transport_time: f32,
    /// How hard it pushes liquid.
    liquid_pressure: f32,
    /// Whether a conduit with an open end loses its liquid.
    leaks: bool,
    /// The hardest ore that a drill can mine.
    tier: i32,
    /// A drill's time for an item from one tile of hardness 0.
    drill_time: f32,
    /// The extra time for each level of hardness.
    hardness_drill_multiplier: f32,
    /// The factor that water gives a drill, before squaring.
    liquid_boost_intensity: f32,
    /// The chance of a visual effect when a drill yields.
    drill_effect_chance: f32,
    /// The liquid that speeds up a drill, with its rate.
    boost_liquid: Option<(Liquid, f32)>,
    /// A pump's rate for each tile, or an extractor's rate at a yield of 1.
    pump_amount: f32,
    /// An extractor's yield on bare stone.
    base_efficiency: f32,
    /// The liquid that an extractor makes.
    result: Option<Liquid>,
    /// The time that an extractor's input items last.
    item_use_time: Option<f32>,
    /// The time between an overdrive block's pulses, or that a driver or turret takes to load.
    reload: f32,
    /// The scale that a pulse gives.
    speed_boost: f32,
    /// The time that an overdrive block's items last.
    use_time: f32,
    /// Whether `boost_items` strengthen it.
    has_boost: bool,
    /// The scale that `boost_items` add.
    speed_boost_phase: f32,
    /// The range that `boost_items` add.
    phase_range_boost: f32,
    /// The optional items of an overdrive block.
    boost_items: Vec<(Item, i32)>,
    /// A processor's speed.
    instructions_per_tick: u8,
    /// How many numbers a memory holds.
    memory_capacity: u16,
    /// A display's side in pixels.
    display_size: Option<u16>,
    /// The power that it makes at an `output` of 1.
    power_production: Option<f32>,
    /// The energy that a battery holds.
    power_capacity: f32,
    /// How far a node reaches, in tiles.
    laser_range: f32,
    /// The most links of a node.
    max_nodes: usize,
    /// The time that a generator's item lasts.
    item_duration: f32,
    /// The chance of a generator's visual effect in a tick.
    effect_chance: f32,
    /// A burner's fuels, each with its factors on power and on duration.
    fuels: Vec<(Item, f32, f32)>,
    /// The fuels that damage a burner: two factors of the chance of a hit, and the hits that destroy it.
    hazards: Vec<(Item, f32, f32, i32)>,
    /// The heat that a full thorium reactor gains in a tick.
    heating: f32,
    /// The heat that one unit of coolant removes.
    coolant_power: f32,
    /// The time in which an empty thorium reactor cools.
    ambient_cooldown_time: f32,
    /// The heat from which it smokes.
    smoke_threshold: f32,
    /// The degrees that a mass driver turns in a tick.
    rotate_speed: f32,
    /// The fewest items that a mass driver shoots.
    min_distribute: i32,
    /// How far from a driver's centre its bolt starts.
    translation: f32,
    /// A bolt's speed, in eighths of a tile.
    bullet_speed: f32,
    /// The time after which a bolt ends.
    bullet_lifetime: f32,
    /// What of its ground strengthens a crafter.
    attribute: Option<Attribute>,
    /// What each unit of that adds to the factor on its speed.
    boost_scale: f32,
    /// What each unit of that adds to the factor on its yield.
    output_scale: f32,
    /// The most that is added to either.
    max_boost: f32,
    /// The time between a launch pad's launches.
    launch_time: f32,
    /// Whether a launch pad takes several kinds of item at once.
    accept_multiple_items: bool,
    /// The time that a shield's boost item lasts.
    phase_use_time: f32,
    /// The rate at which a defence takes coolant.
    coolant_rate: f32,
    /// The coolants that it wants, with their heat capacities.
    coolants: Vec<(Liquid, f32)>,
    /// The factor on what coolant does for a turret.
    coolant_multiplier: f32,
    /// The items that a turret takes, each with its rounds and its factor on loading.
    ammo: Vec<(Item, i32, f32)>,
    /// The liquids that a turret takes, each with its portion for a shot.
    ammo_liquids: Vec<(Liquid, f32)>,
    /// The most rounds that a turret holds.
    max_ammo: i32,
    /// The rounds that it needs to load.
    ammo_per_shot: i32,
    /// What a unit factory can make.
    plans: Vec<UnitPlan>,
    /// A factory's or reconstructor's capacity for each item, in place of `item_capacity`.
    limits: Vec<(Item, i32)>,
    /// How fast a unit slides inside it, in eighths of a tile.
    payload_speed: f32,
    /// The time of a reconstructor's upgrade.
    construct_time: f32,
    /// The units that a reconstructor takes, each with what it becomes.
    upgrades: Vec<(Unit, Unit)>,
    /// The length of a payload conveyor's beat.
    move_time: f32,
    /// The size of the largest unit that it carries.
    payload_limit: f32,
    /// Whether a unit can be released onto it, and a drill's beam passes over it.
    passable: bool,
}

impl BlockStats {
    /// Fills in the keys that follow from others, and checks the row against the few limits that
    /// the state's layout sets.
    pub(super) fn completed(mut self) -> Self {
        self.rotates |= self.kind.rotates();
        self.input_liquids.extend(self.input_liquid);
        self.output_items.extend(self.output_item);
        self.output_liquids.extend(self.output_liquid);
        self.used_items =
            ItemSet::of(self.input_items.iter().chain(&self.boost_items).map(|it| it.0));
        let (items, liquids) = Meter::INPUTS;
        let fits = self.input_items.len() <= items
            && self.input_liquids.len() <= liquids
            && self.capacity.max(self.buffer_capacity) <= Queue::LONGEST
            && (1..=15).contains(&self.size)
            && !(self.kind.is_bridge() && self.range > TileSet::RANGE as f32);
        assert!(fits, "`{}` has too many inputs, or too great a size or range", self.block);
        self
    }

    /// Whether it takes this item as an input or a boost.
    #[inline]
    pub(crate) fn uses_item(&self, item: Item) -> bool {
        self.used_items.contains(item)
    }

    /// Whether it takes this liquid as an input, a boost, a coolant or ammunition.
    #[inline]
    pub(crate) fn uses_liquid(&self, liquid: Liquid) -> bool {
        let is_it = |&(used, _): &(Liquid, f32)| used == liquid;
        self.input_liquids.iter().chain(&self.boost_liquid).any(is_it)
            || self.coolants.iter().chain(&self.ammo_liquids).any(is_it)
    }

    /// Its `item_capacity`, or its entry in `limits` if it has those.
    #[inline]
    pub(crate) fn capacity_for(&self, item: Item) -> i32 {
        if self.limits.is_empty() {
            return self.item_capacity;
        }
        self.limits.iter().find(|limit| limit.0 == item).map_or(0, |limit| limit.1)
    }
}

/// What decides how two liquids react.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct LiquidStats {
    /// The liquid that this row describes.
    #[serde(rename = "name")]
    pub liquid: Liquid,
    /// Hot above 0.7, cold below 0.55.
    pub temperature: f32,
    /// Flammable above 0.3.
    pub flammability: f32,
    /// Whether it is a gas, whose leaks show.
    #[serde(default)]
    pub gas: bool,
    /// Whether it takes part in reactions.
    #[serde(default = "yes")]
    pub reactive: bool,
    /// Whether an incinerator takes it.
    #[serde(default = "yes")]
    pub incinerable: bool,
}

fn yes() -> bool {
    true
}

/// What a tile of ground yields.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct GroundStats {
    /// The ground that this row describes.
    #[serde(rename = "name")]
    pub ground: Ground,
    /// What a drill mines from it.
    pub item: Option<Item>,
    /// The drill tier that its item needs.
    #[serde(default)]
    pub hardness: i32,
    /// What it adds to a water extractor's yield.
    #[serde(default)]
    pub water: f32,
    /// What it adds to an oil extractor's yield.
    #[serde(default)]
    pub oil: f32,
    /// What it gives a vent condenser or a turbine.
    #[serde(default)]
    pub steam: f32,
    /// What a pump draws from it.
    pub liquid: Option<Liquid>,
    /// The factor on a pump's rate.
    #[serde(default)]
    pub multiplier: f32,
    /// What it gives a thermal generator or a crucible.
    #[serde(default)]
    pub heat: f32,
    /// What it gives a cultivator.
    #[serde(default)]
    pub spores: f32,
}

impl GroundStats {
    pub(crate) fn attribute(&self, attribute: Attribute) -> f32 {
        match attribute {
            Attribute::Heat => self.heat,
            Attribute::Spores => self.spores,
        }
    }

    /// Whether it is one of the floors that only generators and crafters stand on.
    pub(crate) fn is_only_for_attributes(&self) -> bool {
        self.liquid.is_none() && (self.heat > 0.0 || self.spores > 0.0)
    }
}

/// A number of a [ground](GroundStats) that strengthens a crafter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Attribute {
    /// Its `heat`.
    Heat,
    /// Its `spores`.
    Spores,
}

/// One thing that a unit factory can make.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct UnitPlan {
    /// The unit.
    pub unit: Unit,
    /// The time that it takes.
    pub time: f32,
    /// The items that it takes.
    pub items: Vec<(Item, i32)>,
}

/// A unit's row of the table.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[non_exhaustive]
pub struct UnitStats {
    /// The unit that this row describes.
    #[serde(rename = "name")]
    pub unit: Unit,
    /// The game's id for it.
    pub id: i16,
    /// Its width in tiles.
    pub size: f32,
}
