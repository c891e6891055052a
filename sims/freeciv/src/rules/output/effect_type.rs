//! The outputs of a tile, and the effect types that govern them (saves spec section 5).

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a tile gives. As a number, it is the position in a `[food, shield, trade]` triple.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// Food.
    Food,
    /// Shields.
    Shield,
    /// Trade.
    Trade,
}

impl Output {
    pub(crate) const ALL: [Self; 3] = [Self::Food, Self::Shield, Self::Trade];

    /// The name that ruleset files use.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Food => "food",
            Self::Shield => "shield",
            Self::Trade => "trade",
        }
    }
}

macro_rules! effect_types {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// The effect types that govern a tile's output and a city's food.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub enum OutputEffect {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl OutputEffect {
            /// Every type, in order.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that rulesets use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

effect_types! {
    /// The percentage of a terrain's irrigation food that a tile gives.
    IrrigationPct = "Irrigation_Pct",
    /// The percentage of a terrain's mining shields that a tile gives.
    MiningPct = "Mining_Pct",
    /// Added to a tile.
    OutputAddTile = "Output_Add_Tile",
    /// Added to a tile that gives some already.
    OutputIncTile = "Output_Inc_Tile",
    /// Likewise, in a city that celebrates.
    OutputIncTileCelebrate = "Output_Inc_Tile_Celebrate",
    /// The percentage added to a tile.
    OutputPerTile = "Output_Per_Tile",
    /// A tile that gives more than this loses one.
    OutputPenaltyTile = "Output_Penalty_Tile",
    /// The percentage taken off a tile.
    OutputTilePunishPct = "Output_Tile_Punish_Pct",
    /// What one specialist gives.
    SpecialistOutput = "Specialist_Output",
    /// The percentage added to a city's harvest.
    OutputBonus = "Output_Bonus",
    /// A second percentage, which multiplies the first.
    OutputBonus2 = "Output_Bonus_2",
    /// Added to a city's harvest, if it is below 0.
    OutputBonusAbsolute = "Output_Bonus_Absolute",
    /// The percentage of the harvest that is wasted anywhere.
    OutputWaste = "Output_Waste",
    /// Hundredths of a percent wasted for each move from a seat of government.
    OutputWasteByDistance = "Output_Waste_By_Distance",
    /// Likewise, with the distance scaled by the map's size.
    OutputWasteByRelDistance = "Output_Waste_By_Rel_Distance",
    /// The percentage taken off the waste.
    OutputWastePct = "Output_Waste_Pct",
    /// Above 0, the city is a seat of government.
    GovCenter = "Gov_Center",
    /// Multiplies a unit's upkeep.
    UpkeepFactor = "Upkeep_Factor",
    /// Above 0, units with the flag `Fanatic` cost nothing.
    Fanatics = "Fanatics",
    /// The upkeep that a city need not pay.
    UnitUpkeepFreePerCity = "Unit_Upkeep_Free_Per_City",
    /// The percentage of a gain that is lost.
    SurplusWastePct = "Surplus_Waste_Pct",
    /// Adds to that, by the scaled distance from a seat of government.
    SurplusWastePctByRelDistance = "Surplus_Waste_Pct_By_Rel_Distance",
}

impl OutputEffect {
    pub(crate) fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for OutputEffect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
