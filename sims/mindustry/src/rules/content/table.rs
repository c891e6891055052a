//! The numbers of every block, liquid and ground, as dumped from the running game.

use std::fmt;
use std::sync::{Arc, LazyLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Block, Ground, Item, Liquid};

/// Which version of the game's rules a world follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Rules {
    /// Spec sections 2 to 12.
    V7,
    /// The present game: spec section 13.
    V8,
}

impl Rules {
    /// The game's own numbers under these rules.
    pub fn table(self) -> &'static Table {
        self.shared_table()
    }

    pub(crate) fn shared_table(self) -> &'static Arc<Table> {
        static V7: LazyLock<Arc<Table>> =
            LazyLock::new(|| Table::read(Rules::V7, include_str!("../../../data/blocks-v7.json")));
        static V8: LazyLock<Arc<Table>> =
            LazyLock::new(|| Table::read(Rules::V8, include_str!("../../../data/blocks-v8.json")));
        match self {
            Self::V7 => &V7,
            Self::V8 => &V8,
        }
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// Which of the spec's rules a block follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A conveyor.
    Belt,
    /// The plastanium conveyor.
    StackBelt,
    /// An endless supply of one item.
    ItemSource,
    /// Destroys and counts items.
    ItemVoid,
    /// An endless supply of one liquid.
    LiquidSource,
    /// Destroys and counts liquids.
    LiquidVoid,
    /// Turns inputs into one product.
    Crafter,
    /// Turns inputs into one of several items.
    Separator,
    /// Destroys whatever it gets, once it is hot.
    Incinerator,
    /// Lets two lines of items cross.
    Junction,
    /// Hands each item to its next willing neighbour.
    Router,
    /// Routes one item straight on and the rest sideways, or the reverse.
    Sorter,
    /// An overflow or underflow gate.
    Gate,
    /// The bridge conveyor.
    BufferedBridge,
    /// The phase conveyor.
    PhaseBridge,
    /// A container or vault.
    Storage,
    /// Moves items between its neighbours.
    Unloader,
    /// A pipe.
    Conduit,
    /// Spreads its liquid to all sides; tanks too.
    LiquidRouter,
    /// Lets two pipes cross.
    LiquidJunction,
    /// The bridge conduit and the phase conduit.
    LiquidBridge,
    /// Only takes a place in its neighbours' lists.
    Inert,
    /// Mines the ore under it.
    Drill,
    /// Pumps the liquid under it.
    Pump,
    /// The water and oil extractors.
    Extractor,
    /// Speeds up the buildings in its range.
    Overdrive,
}

impl Kind {
    /// The kind whose discriminant is the low five bits. It compiles to a mask and a comparison.
    #[inline(always)]
    pub(crate) fn from_bits(bits: u32) -> Self {
        macro_rules! one_of {
            ($($kind:ident)*) => {
                match bits & 31 {
                    $(bits if bits == Self::$kind as u32 => Self::$kind,)*
                    _ => Self::Inert,
                }
            };
        }
        one_of! {
            Belt StackBelt ItemSource ItemVoid LiquidSource LiquidVoid Crafter Separator Incinerator
            Junction Router Sorter Gate BufferedBridge PhaseBridge Storage Unloader Conduit
            LiquidRouter LiquidJunction LiquidBridge Drill Pump Extractor Overdrive
        }
    }

    /// Whether it has a front that `rot` turns: a belt, stack belt or conduit.
    pub fn rotates(self) -> bool {
        matches!(self, Self::Belt | Self::StackBelt | Self::Conduit)
    }

    /// Whether it is one of the three kinds of bridge.
    pub fn is_bridge(self) -> bool {
        matches!(self, Self::BufferedBridge | Self::PhaseBridge | Self::LiquidBridge)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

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
        }
    };
}

block_stats! {
    /// Whether a boost affects it under v8. Under v7 a boost affects every block.
    boostable: bool,
    /// The power that it uses. Only its presence matters: satisfaction is given.
    power_use: Option<f32>,
    /// Tiles a tick for belts and stack belts; a time for junctions, routers, bridges and
    /// unloaders.
    speed: f32,
    /// Whether a belt or conduit refuses most givers at its sides.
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
    /// Tiles for a bridge; eighths of a tile for an overdrive block.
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
    /// The time between an overdrive block's pulses.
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
    /// What a pump draws from it.
    pub liquid: Option<Liquid>,
    /// The factor on a pump's rate.
    #[serde(default)]
    pub multiplier: f32,
}

/// The blocks, liquids and grounds of one set of rules, each in id order.
///
/// ```
/// use sametick_mindustry::{Block, Item, Rules};
/// let press = &Rules::V8.table()[Block::GRAPHITE_PRESS];
/// assert_eq!(press.input_items, [(Item::COAL, 2)]);
/// assert!(Rules::V7.table().get(Block::LASER_DRILL).is_none());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    rules: Rules,
    rows: Rows,
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
struct Rows {
    blocks: Vec<BlockStats>,
    liquids: Vec<LiquidStats>,
    #[serde(default)]
    grounds: Vec<GroundStats>,
}

impl Table {
    fn read(rules: Rules, json: &str) -> Arc<Self> {
        let rows = serde_json::from_str(json).expect("the built-in tables are well formed");
        Arc::new(Self { rules, rows })
    }

    /// The rules that it belongs to.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// A block's row, or `None` if these rules lack the block. Indexing panics instead.
    pub fn get(&self, block: Block) -> Option<&BlockStats> {
        self.rows.blocks.get(block.id())
    }

    pub(crate) fn get_mut(&mut self, block: Block) -> Option<&mut BlockStats> {
        self.rows.blocks.get_mut(block.id())
    }

    /// Every block.
    pub fn blocks(&self) -> &[BlockStats] {
        &self.rows.blocks
    }

    /// Every liquid.
    pub fn liquids(&self) -> &[LiquidStats] {
        &self.rows.liquids
    }

    /// Every ground; none under v7.
    pub fn grounds(&self) -> &[GroundStats] {
        &self.rows.grounds
    }
}

impl std::ops::Index<Block> for Table {
    type Output = BlockStats;

    #[inline]
    fn index(&self, block: Block) -> &BlockStats {
        &self.rows.blocks[block.id()]
    }
}
