//! The state of every building that is not a belt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::{Id, Inventory, Link, Links, Queue, Site, Tank};
use crate::rng::pick;
use crate::rules::{BlockStats, Config, Item, Kind, Liquid, Rules, Tile};

/// A building that is not a belt.
#[derive(Clone, Debug)]
pub(crate) struct Machine {
    pub site: Site,
    pub neighbours: Links,
    /// A bridge's partner, which the layout and configurations determine.
    pub partner: Option<Link>,
    /// The bridges that a bridge reaches and that point at it, likewise.
    pub pointers: Reach,
    pub works: Works,
}

/// Everything about a machine that the layout does not determine, under the spec's names. Each
/// kind uses a few fields and leaves the rest at their defaults.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Works {
    pub config: Config,
    pub power: f32,
    pub cursor: u8,
    pub stamp: f32,
    pub idle: f32,
    pub items: Inventory,
    pub liquids: Tank,

    pub counter: f32,
    pub efficiency: f32,
    pub progress: f32,
    pub warmup: f32,
    pub total_progress: f32,
    pub heat: f32,
    pub phase_heat: f32,
    pub charge: f32,
    pub use_progress: f32,
    pub transport_counter: f32,
    /// An extractor's, or the one with which a phase bridge unloads.
    pub accumulator: f32,
    pub unload_timer: f32,
    pub cooldown: f32,
    pub seed: i32,
    pub role: Role,

    /// The `turn` of a sorter, a gate or a v7 router.
    pub turn: u8,
    /// A v8 router's `turn` for each item.
    pub turns: [u8; Item::COUNT],
    /// The origin of the building that a router's item came from.
    pub giver_origin: Option<Tile>,
    /// The kind that a bridge last took, or an unloader's previous candidate.
    pub last_item: Option<Item>,
    pub senders: Reach,
    pub had_partner: bool,
    /// A junction's four lanes, or a buffered bridge's one queue.
    pub queues: Vec<Queue>,
    pub slots: ArrayVec<[Slot; 4]>,
    /// An item void's count of each item.
    pub item_totals: Vec<u64>,
    /// A liquid void's total of each liquid.
    pub liquid_totals: Vec<f64>,
    /// All of the meter but `items_out`, which the site keeps for belts and machines alike.
    pub meter: Meter,
}

impl Works {
    /// A building as it is placed, before its configuration and power.
    pub(crate) fn new(stats: &BlockStats, site: &Site, rules: Rules) -> Self {
        let mut works = Self::default();
        match stats.kind {
            Kind::Sorter | Kind::Gate => works.turn = site.rot.rot(),
            Kind::Router if rules == Rules::V7 => works.turn = site.rot.rot(),
            Kind::Junction => works.queues = vec![Queue::new(); 4],
            Kind::BufferedBridge => works.queues = vec![Queue::new()],
            Kind::ItemVoid => works.item_totals = vec![0; Item::COUNT],
            Kind::LiquidVoid => works.liquid_totals = vec![0.0; Liquid::COUNT],
            Kind::Separator => {
                let Tile { x, y } = site.origin();
                works.seed = pick(x * 65536 + y, (1 << 31) - 2) as i32;
            }
            _ => {}
        }
        works
    }

    /// Asks the timer (spec section 3). Time in excess is lost.
    #[inline]
    pub(crate) fn timer_fires(&mut self, time: f32, period: f32) -> bool {
        let fires = time - self.stamp >= period;
        if fires {
            self.stamp = time;
        }
        fires
    }

    #[inline]
    pub(crate) fn configured_item(&self) -> Option<Item> {
        if let Config::Item(item) = self.config { Some(item) } else { None }
    }
}

impl Machine {
    /// Yields the neighbour at the cursor, and moves the cursor on (spec section 4). There is
    /// at least one neighbour.
    #[inline]
    pub(crate) fn visit(&mut self) -> Link {
        let count = self.neighbours.len() as u8;
        let mut index = self.works.cursor;
        if index >= count {
            index %= count;
        }
        self.works.cursor = if index + 1 == count { 0 } else { index + 1 };
        self.neighbours[usize::from(index)]
    }

    #[inline]
    pub(crate) fn is_partner(&self, id: Id) -> bool {
        self.partner.is_some_and(|partner| partner.id() == id)
    }
}

/// A set of the tiles in a bridge's row and column, up to 16 away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reach(pub [u16; 4]);

/// An unloader's record of one neighbour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Slot {
    /// An index into the neighbour list, which never changes without new slots being made.
    pub neighbour: u8,
    pub age: i32,
}

/// A stack belt's part in its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Passes whole stacks on.
    #[default]
    Move,
    /// Gathers items into a stack.
    Load,
    /// Hands its items to its neighbours.
    Unload,
}

/// What a building has done since it was placed. The game keeps no such account, and it affects
/// nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Meter {
    /// The items that it handed to other buildings; for an unloader, those that it moved.
    pub items_out: u64,
    /// The liquid that it handed to other buildings.
    pub liquid_out: f64,
    /// The sum of its `efficiency` over its updates.
    pub work: f64,
    /// The updates in which it had no room.
    pub blocked: u64,
    /// For each of its `input_items`, the updates in which it had room but lacked that item.
    pub lacking_items: [u64; 4],
    /// Over the updates in which it had room, the sum of the missing share of its `input_liquid`.
    pub lacking_liquid: f64,
    /// The items or liquid that it produced.
    pub made: f64,
}
