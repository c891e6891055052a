//! Unit types and their variations.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::attack::Attack;

/// How light changes a unit's damage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Alignment {
    /// Stronger by day.
    Lawful,
    /// The same at all times.
    #[default]
    Neutral,
    /// Stronger by night.
    Chaotic,
    /// Stronger at twilight.
    Liminal,
}

impl Alignment {
    /// The game's word for it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Lawful => "lawful",
            Self::Neutral => "neutral",
            Self::Chaotic => "chaotic",
            Self::Liminal => "liminal",
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let all = [Self::Lawful, Self::Neutral, Self::Chaotic, Self::Liminal];
        all.into_iter().find(|alignment| alignment.name() == name)
    }
}

/// The facts of a unit type, after inheritance.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct UnitType {
    /// The id of its race.
    pub race: String,
    /// Its level.
    pub level: i32,
    /// Its hit points.
    pub hp: i32,
    /// The experience that it needs, at 100%.
    pub xp: i32,
    /// How light changes its damage.
    pub alignment: Alignment,
    /// Its price in gold.
    pub cost: i32,
    /// Its movement points.
    pub moves: i32,
    /// The types that it can become.
    pub advances_to: Vec<String>,
    /// The ids of advancements that keep the type.
    pub advancements: Vec<String>,
    /// What plague makes of it; the word `null` means that it is immune.
    pub undead_variation: String,
    /// How many traits a recruit gets.
    pub num_traits: i32,
    /// The traits that it can have.
    pub traits: Vec<String>,
    /// The traits that it always has.
    pub compulsory: Vec<String>,
    /// Its abilities, as `kind:id`.
    pub abilities: Vec<String>,
    /// The movement type that its defence and resistance start from.
    pub movetype: String,
    /// Its chance to be hit by terrain class, where that is not the movement type's.
    pub defense: BTreeMap<String, i32>,
    /// The percentage of damage that it takes by type, where that is not the movement type's.
    pub resistance: BTreeMap<String, i32>,
    /// Its weapons.
    pub attacks: Vec<Attack>,
    /// Its variations by name.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variations: BTreeMap<String, Variation>,
    /// What its file holds that touches combat and that these facts cannot show.
    #[serde(skip)]
    pub(crate) remarks: Vec<String>,
}

/// Declares [`Variation`] with an optional copy of each fact of a [`UnitType`].
macro_rules! variation {
    ($($fact:ident: $type:ty,)*) => {
        /// The facts that a variation replaces whole. [`UnitType::variation`] applies them.
        #[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[serde(default, deny_unknown_fields)]
        pub struct Variation {
            $(
                #[doc = concat!("Replaces the type's `", stringify!($fact), "`.")]
                #[serde(skip_serializing_if = "Option::is_none")]
                $fact: Option<$type>,
            )*
            #[serde(skip)]
            remarks: Option<Vec<String>>,
        }

        impl Variation {
            pub(crate) fn between(base: &UnitType, varied: UnitType) -> Self {
                Self {
                    $($fact: (varied.$fact != base.$fact).then_some(varied.$fact),)*
                    remarks: (varied.remarks != base.remarks).then_some(varied.remarks),
                }
            }

            pub(crate) fn laid_over(&self, base: &UnitType) -> UnitType {
                UnitType {
                    $($fact: self.$fact.as_ref().unwrap_or(&base.$fact).to_owned(),)*
                    variations: BTreeMap::new(),
                    remarks: self.remarks.as_ref().unwrap_or(&base.remarks).clone(),
                }
            }
        }
    };
}

variation! {
    race: String,
    level: i32,
    hp: i32,
    xp: i32,
    alignment: Alignment,
    cost: i32,
    moves: i32,
    advances_to: Vec<String>,
    advancements: Vec<String>,
    undead_variation: String,
    num_traits: i32,
    traits: Vec<String>,
    compulsory: Vec<String>,
    abilities: Vec<String>,
    movetype: String,
    defense: BTreeMap<String, i32>,
    resistance: BTreeMap<String, i32>,
    attacks: Vec<Attack>,
}

impl UnitType {
    /// The facts of one of its variations.
    pub fn variation(&self, name: &str) -> Option<UnitType> {
        Some(self.variations.get(name)?.laid_over(self))
    }
}
