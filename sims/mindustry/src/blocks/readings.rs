//! The values that buildings show, under the specs' names.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Block, DriverMode, Item, Liquid, Role, Tile};

/// Declares a struct whose keys are left out where they do not apply.
macro_rules! optional_keys {
    ($(#[$doc:meta])* $vis:vis $name:ident { $($(#[$key_doc:meta])* $key:ident: $type:ty,)* }) => {
        #[derive(Clone, Debug, Default, Serialize, JsonSchema)]
        $(#[$doc])*
        $vis struct $name {$(
            $(#[$key_doc])*
            #[serde(skip_serializing_if = "Option::is_none")]
            pub(crate) $key: Option<$type>,
        )*}
    };
}

pub(crate) use optional_keys;

optional_keys! {
    /// One building, with the keys that its kind has.
    #[schemars(rename = "BuildingState")]
    pub(crate) Readings {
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
        /// A wired building's links, as origins.
        links: Vec<Tile>,
        /// A consumer's, in a world with networks.
        satisfaction: f32,
        /// Whether storage shares the cores' inventory, in a world with networks.
        linked: bool,
        output: f32,
        burn: f32,
        mode: DriverMode,
        aim: f32,
        /// The origins of the drivers that wait to shoot at a driver.
        waiting: Vec<Tile>,
        launch_counter: f32,
        loaded: f32,
        /// A turret's `[item, rounds]`; the last is in use.
        ammo: Vec<(Item, i32)>,
        /// The name of a carrier's unit, or "".
        payload: &'static str,
        /// That unit's `[x, y]` from the building's centre; empty without one.
        offset: Vec<f32>,
        facing: u8,
        plan: i32,
        /// The headings from which other bridges feed a directed bridge.
        marks: Vec<u8>,
        next_id: u8,
        unloading: bool,
        instability: f32,
        /// Its boost, under v8.
        scale: f32,
    }
}
