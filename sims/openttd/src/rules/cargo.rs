//! The climates and their cargoes (spec 3).

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use sametick_core::{UnknownName, nearest};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Label, Tariff};

static CARGOES: LazyLock<[Vec<Cargo>; 4]> =
    LazyLock::new(|| by_climate(include_str!("../../data/cargoes.json")));

/// Reads one of the fact tables, in the order of [`Climate::ALL`].
pub(super) fn by_climate<T: Deserialize<'static>>(table: &'static str) -> [Vec<T>; 4] {
    let mut lists: BTreeMap<Climate, Vec<T>> =
        serde_json::from_str(table).expect("the built-in table is valid");
    Climate::ALL.map(|climate| lists.remove(&climate).unwrap_or_default())
}

/// A landscape, which decides the cargoes and their rates.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Climate {
    /// Temperate.
    #[default]
    Temperate,
    /// Sub-arctic.
    Arctic,
    /// Sub-tropical.
    Tropic,
    /// Toyland.
    Toyland,
}

impl Climate {
    /// The four climates.
    pub const ALL: [Self; 4] = [Self::Temperate, Self::Arctic, Self::Tropic, Self::Toyland];

    /// The name that the game's settings file uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Temperate => "temperate",
            Self::Arctic => "arctic",
            Self::Tropic => "tropic",
            Self::Toyland => "toyland",
        }
    }

    /// The climate's cargoes, in the game's order.
    pub fn cargoes(self) -> &'static [Cargo] {
        &CARGOES[self as usize]
    }

    /// The cargo with this label or name. Letter case, spaces, `-` and `_` do not matter.
    ///
    /// ```
    /// use sametick_openttd::Climate;
    /// assert_eq!(Climate::Temperate.cargo("iore")?.name, "Iron Ore");
    /// assert_eq!(Climate::Temperate.cargo("iron-ore")?.label.as_str(), "IORE");
    /// assert!(Climate::Toyland.cargo("iron ore").is_err());
    /// # Ok::<(), sametick_openttd::UnknownCargo>(())
    /// ```
    pub fn cargo(self, name: &str) -> Result<&'static Cargo, UnknownCargo> {
        self.find(name).ok_or_else(|| UnknownCargo::new(self, name))
    }

    /// The cargo in a slot of the unmodified game. A saved game names cargoes this way.
    pub fn cargo_in(self, slot: u8) -> Option<&'static Cargo> {
        self.cargoes().iter().find(|cargo| cargo.slot == slot)
    }

    pub(crate) fn labelled(self, label: Label) -> Result<&'static Cargo, UnknownCargo> {
        let found = self.cargoes().iter().find(|cargo| cargo.label == label);
        found.ok_or_else(|| UnknownCargo::new(self, label.as_str()))
    }

    fn find(self, name: &str) -> Option<&'static Cargo> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            text.chars().filter(|c| !matches!(c, ' ' | '-' | '_')).map(|c| c.to_ascii_lowercase())
        }
        self.cargoes().iter().find(|cargo| {
            [cargo.label.as_str(), cargo.name].iter().any(|known| letters(known).eq(letters(name)))
        })
    }
}

impl fmt::Display for Climate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Climate {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        (Self::ALL.into_iter().find(|climate| climate.name().eq_ignore_ascii_case(name)))
            .ok_or_else(|| UnknownName::new("climate", name, Self::ALL.map(Self::name)))
    }
}

/// One of a climate's default cargoes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Cargo {
    /// Its place in the game's cargo table, below 16.
    pub slot: u8,
    /// Its label.
    pub label: Label,
    /// Its English name.
    pub name: &'static str,
    /// Its rate before inflation.
    pub base_rate: i32,
    /// The ageing periods for which it is paid in full.
    pub grace: u8,
    /// The further periods after which it loses value twice as fast.
    pub slow: u8,
    /// Whether it is passengers.
    pub passengers: bool,
}

impl Cargo {
    /// Its price before inflation.
    pub fn tariff(&self) -> Tariff {
        Tariff::new(self.base_rate, self.grace, self.slow)
    }
}

/// A cargo that the climate lacks. The message lists those that it has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownCargo {
    climate: Climate,
    name: UnknownName,
}

impl UnknownCargo {
    fn new(climate: Climate, name: &str) -> Self {
        let known = climate.cargoes().iter().flat_map(|cargo| [cargo.name, cargo.label.as_str()]);
        // The right name in the wrong climate is no slip of the keyboard.
        let is_elsewhere = Climate::ALL.iter().any(|other| other.find(name).is_some());
        let part = name.to_lowercase();
        let names = climate.cargoes().iter().map(|cargo| cargo.name);
        let containing = names.filter(|known| known.to_lowercase().contains(&part));
        // The message lists every cargo below, so only likely ones are offered here.
        let offers = match nearest(name, known) {
            Some(near) if !is_elsewhere => containing.chain([near]).collect(),
            _ => Vec::new(),
        };
        Self { climate, name: UnknownName::new("cargo", name, offers) }
    }
}

impl fmt::Display for UnknownCargo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { climate, name } = self;
        let homes = Climate::ALL.into_iter().filter(|other| other.find(name.name()).is_some());
        let homes: Vec<_> = homes.map(Climate::name).collect();
        write!(f, "{name}")?;
        if !homes.is_empty() {
            write!(f, "; it belongs to another climate: {}", homes.join(", "))?;
        }
        let valid = climate.cargoes().iter().map(|c| format!("{} ({})", c.label, c.name));
        write!(f, "\nthe {climate} cargoes are {}", valid.collect::<Vec<_>>().join(", "))
    }
}

impl std::error::Error for UnknownCargo {}
