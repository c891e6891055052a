//! A city and its circumstances, by name.

use std::collections::BTreeMap;

use super::origin::Origin;
use crate::output::Terrain;
use crate::{EffectType, SettingChanges, Surplus};

/// A city as a player would describe it. Names match in any letter case. Everything stays as it is
/// given for the whole forecast, except what the rules change.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The size at the start.
    pub size: u8,
    /// The stock at the start.
    pub food: i32,
    /// Food per turn, net of all consumption, upkeep included.
    pub surplus: Surplus,
    /// The city's buildings, each with the first turn in which it counts. The first turn is 1.
    pub buildings: Vec<(String, u32)>,
    /// Buildings in the owner's other cities.
    pub elsewhere: Vec<String>,
    /// Buildings in other players' cities.
    pub abroad: Vec<String>,
    /// The owner's government.
    pub government: Option<String>,
    /// The owner's nation.
    pub nation: Option<String>,
    /// The owner's technologies.
    pub techs: Vec<String>,
    /// The flags of the terrain under the city.
    pub terrain_flags: Vec<String>,
    /// The supported units, newest first, each with the food upkeep that is paid for it.
    pub units: Vec<(String, u8)>,
    /// Whether a starved unit's upkeep is added to the surplus from the next turn on.
    pub refund_upkeep: bool,
    /// Whether the city celebrates in every turn.
    pub celebrating: bool,
    /// The city's pollution.
    pub pollution: i32,
    /// Changes to the ruleset's settings.
    pub settings: SettingChanges,
    /// The truth of conditions that the rules cannot judge, by [key](Ruleset::unjudged).
    pub assume: Vec<(String, bool)>,
    /// Totals that replace those of the ruleset's effects.
    pub overrides: BTreeMap<EffectType, i32>,
    /// Later governments, each with the first turn in which it counts.
    pub government_changes: Vec<(String, u32)>,
    /// The terrain under the city. Its flags add to `terrain_flags`.
    pub terrain: Option<Terrain>,
    /// The extras on the city's tile, such as `River`.
    pub extras: Vec<String>,
    /// The truth of every condition that can neither be judged nor is in `assume`.
    pub assume_rest: Option<bool>,
    /// The turns for which the city has celebrated already.
    pub rapture: i32,
    /// Whether the last turn cost it a citizen to famine.
    pub had_famine: bool,
    /// Whether a spy's plague has struck in the first turn, which blocks growth in it.
    pub struck_this_turn: bool,
    /// Whether a plan [from a save](crate::SavedGame::plan) counts the surplus and the upkeep from
    /// the city's tiles whenever its size, buildings, units or government change, in place of
    /// those given here. At another size, new citizens take the open tiles with the most food, and
    /// a loss takes specialists and then the poorest tiles: the game may place them otherwise.
    pub counts_surplus: bool,
    pub(super) origin: Option<Box<Origin>>,
}

impl Plan {
    /// A city with this size, stock and surplus, and nothing else.
    pub fn new(size: u8, food: i32, surplus: impl Into<Surplus>) -> Self {
        Self {
            size,
            food,
            surplus: surplus.into(),
            buildings: Vec::new(),
            elsewhere: Vec::new(),
            abroad: Vec::new(),
            government: None,
            nation: None,
            techs: Vec::new(),
            terrain_flags: Vec::new(),
            units: Vec::new(),
            refund_upkeep: false,
            celebrating: false,
            pollution: 0,
            settings: SettingChanges::default(),
            assume: Vec::new(),
            overrides: BTreeMap::new(),
            government_changes: Vec::new(),
            terrain: None,
            extras: Vec::new(),
            assume_rest: None,
            rapture: 0,
            had_famine: false,
            struck_this_turn: false,
            counts_surplus: false,
            origin: None,
        }
    }
}
