//! State version 1, frozen: these types must never change. Only the types whose serialised form is
//! itself public are shared with the rest of the crate.

use std::collections::BTreeMap;

use serde::Deserialize;
use tinyvec::ArrayVec;

use crate::{Block, Direction, Ground, Item, Liquid, Rng, Role, Tile};

pub(super) const ITEMS: usize = 22;
pub(super) const LIQUIDS: usize = 4;

/// All that follows a world's `rules`, which is what tells the versions apart.
#[derive(Deserialize)]
pub(super) struct World {
    pub width: i32,
    pub height: i32,
    pub visible: bool,
    pub stats: BTreeMap<Block, StatChanges>,
    pub delta: f32,
    pub clock: f64,
    pub rng: Rng,
    pub buildings: Vec<Building>,
    pub order: Vec<Tile>,
    pub spare_ages: Vec<i32>,
}

#[derive(Deserialize)]
pub(super) struct StatChanges {
    pub speed: Option<f32>,
    pub craft_time: Option<f32>,
    pub item_capacity: Option<i32>,
    pub liquid_capacity: Option<f32>,
}

#[derive(Deserialize)]
pub(super) struct Building {
    pub block: Block,
    pub at: Tile,
    pub rot: Direction,
    pub boost: Boost,
    pub items_out: u64,
    pub neighbours: Vec<Tile>,
    pub body: Body,
}

#[derive(Deserialize)]
pub(super) struct Boost {
    pub scale: f32,
    pub left: f32,
}

#[derive(Deserialize)]
pub(super) enum Body {
    Belt { belt: crate::Belt, ticked: bool },
    Machine(Box<Works>),
}

/// Each kind used a few fields, and left the rest at their defaults.
#[derive(Deserialize)]
pub(super) struct Works {
    pub config: Config,
    pub power: f32,
    pub cursor: u8,
    pub stamp: f32,
    pub idle: f32,
    pub items: Vec<(Item, i32)>,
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
    pub accumulator: f32,
    pub unload_timer: f32,
    pub cooldown: f32,
    pub seed: i32,
    pub role: Role,
    pub turn: u8,
    pub turns: [u8; ITEMS],
    pub giver_origin: Option<Tile>,
    pub last_item: Option<Item>,
    pub senders: [u16; 4],
    pub had_partner: bool,
    pub queues: Vec<Vec<Queued>>,
    pub slots: ArrayVec<[Slot; 4]>,
    pub item_totals: Vec<u64>,
    pub liquid_totals: Vec<f64>,
    pub meter: Meter,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) enum Config {
    None,
    Item(Item),
    Liquid(Liquid),
    Link(i32, i32),
    Ground(Ground, u8),
    Charge(f32),
}

#[derive(Deserialize)]
pub(super) struct Tank {
    pub amounts: [f32; LIQUIDS],
    pub current: Liquid,
}

#[derive(Deserialize)]
pub(super) struct Queued {
    pub item: Item,
    pub entered: f32,
}

#[derive(Default, Deserialize)]
pub(super) struct Slot {
    pub neighbour: u8,
    pub age: i32,
}

#[derive(Deserialize)]
pub(super) struct Meter {
    pub items_out: u64,
    pub liquid_out: f64,
    pub work: f64,
    pub blocked: u64,
    pub lacking_items: [u64; 4],
    pub lacking_liquid: f64,
    pub made: f64,
}
