//! What a world starts from.

use std::collections::BTreeMap;
use std::sync::Arc;

use sametick_core::Engine;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::limits::{self, check};
use super::{Block, BlockStats, Cliff, Kind, Power, RuleError, Rules, Scope, Table};

/// The settings of a new [`World`](crate::World).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The version of the rules.
    pub rules: Rules,
    /// The map's width in tiles, up to 32,768. Empty tiles cost no memory.
    pub width: i32,
    /// The map's height in tiles, up to 32,768.
    pub height: i32,
    /// The seed of the world's generator, which changes nothing but its draws.
    pub seed: i64,
    /// The frame time: 1 at 60 frames a second, 2 at 30. From 0.001 to 60.
    pub delta: f32,
    /// The clock at the start, in ticks.
    pub time: i64,
    /// Whether the buildings have been on screen, so that they draw for visual effects.
    pub visible: bool,
    /// Replacements for the table's numbers, as a mod might make.
    pub stats: BTreeMap<Block, StatChanges>,
    /// Which engine ticks the world. Both give the same bits.
    pub engine: Engine,
    /// With a seed for the programs' `rand`, the world has the logic blocks. It needs the v8 rules.
    pub logic: Option<i64>,
    /// Where power comes from.
    pub power: Power,
    /// The walls of rock, for Erekir's drills. They need the v8 rules.
    pub walls: Vec<Cliff>,
}

impl Settings {
    /// An unseen, unmodded world at 60 frames a second, with seed 1.
    pub fn new(rules: Rules, width: i32, height: i32) -> Self {
        Self {
            rules,
            width,
            height,
            seed: 1,
            delta: 1.0,
            time: 0,
            visible: false,
            stats: BTreeMap::new(),
            engine: Engine::default(),
            logic: None,
            power: Power::Given,
            walls: Vec::new(),
        }
    }

    fn scope(&self) -> Scope {
        Scope { networks: self.power == Power::Networks, logic: self.logic.is_some() }
    }

    /// The rules' table with this world's replacements.
    pub(crate) fn table(&self) -> Result<Arc<Table>, RuleError> {
        if self.logic.is_some() && self.rules == Rules::V7 {
            return Err(RuleError::NeedsLogic("a processor"));
        }
        if self.power == Power::Networks && self.rules == Rules::V7 {
            return Err(RuleError::NetworksNeedV8);
        }
        let mut table = Arc::clone(self.rules.table_with(self.scope()));
        for (&block, changes) in &self.stats {
            let row = Arc::make_mut(&mut table).get_mut(block);
            changes.apply(row.ok_or(RuleError::NotInRules(block, self.rules))?)?;
        }
        Ok(table)
    }
}

/// Replacements for one block's numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct StatChanges {
    /// The `speed` of a belt, stack belt, junction, router, buffered bridge or unloader.
    pub speed: Option<f32>,
    /// The `craft_time` of a crafter or separator.
    pub craft_time: Option<f32>,
    /// The `item_capacity`. A belt still holds 3 items, and a router 1.
    pub item_capacity: Option<i32>,
    /// The `liquid_capacity`.
    pub liquid_capacity: Option<f32>,
}

impl StatChanges {
    fn apply(&self, row: &mut BlockStats) -> Result<(), RuleError> {
        let is_duct =
            matches!(row.kind, Kind::Duct | Kind::DuctRouter | Kind::DuctGate | Kind::DuctBridge);
        let speeds = if is_duct { limits::DUCT_SPEED } else { limits::SPEED };
        for (name, change, number, range) in [
            ("speed", self.speed, &mut row.speed, speeds),
            ("craft_time", self.craft_time, &mut row.craft_time, limits::CRAFT_TIME),
            (
                "liquid_capacity",
                self.liquid_capacity,
                &mut row.liquid_capacity,
                limits::LIQUID_CAPACITY,
            ),
        ] {
            let Some(change) = change else { continue };
            if *number == 0.0 {
                return Err(RuleError::NoSuchStat(row.block, name));
            }
            *number = check(name, change, range)?;
        }
        if let Some(capacity) = self.item_capacity {
            row.item_capacity = check("item_capacity", capacity, limits::ITEM_CAPACITY)?;
        }
        Ok(())
    }
}
