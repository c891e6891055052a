//! The fields that say what a measurement assumes.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::analysis::{Assumptions, Needed};

const DAY_SECONDS: f64 = 86_400.0;

/// The time of some trips into the field: `recorded`, `44` or `harvest=24.5`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FieldTime {
    /// The means that were seen on one map.
    Recorded,
    /// Milliseconds for all trips.
    All(u32),
    /// Milliseconds for those of one job or site.
    Named(String, u32),
}

impl FromStr for FieldTime {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let ms = |seconds: &str| {
            let seconds = seconds.strip_suffix('s').unwrap_or(seconds).parse::<f64>().ok();
            (seconds
                .filter(|s| (0.0..=DAY_SECONDS).contains(s))
                .map(|s| (s * 1000.0).round() as u32))
            .ok_or("expected `recorded`, or up to 86400 seconds such as `44` or `harvest=24.5`")
        };
        Ok(match text.split_once('=') {
            Some((name, seconds)) => Self::Named(name.to_owned(), ms(seconds)?),
            None if text.eq_ignore_ascii_case("recorded") => Self::Recorded,
            None => Self::All(ms(text)?),
        })
    }
}

impl fmt::Display for FieldTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recorded => f.write_str("recorded"),
            Self::All(ms) => write!(f, "{}", f64::from(*ms) / 1000.0),
            Self::Named(name, ms) => write!(f, "{name}={}", Self::All(*ms)),
        }
    }
}

/// How many of an input arrive per minute: `wheat=1.5`.
#[derive(Clone, Debug, PartialEq)]
pub struct Supply {
    ware: String,
    per_minute: f64,
}

impl FromStr for Supply {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let supply = || {
            let (ware, rate) = text.split_once('=')?;
            let per_minute: f64 = rate.parse().ok()?;
            (per_minute == 0.0 || (0.001..=600.0).contains(&per_minute))
                .then(|| Self { ware: ware.to_lowercase(), per_minute })
        };
        supply().ok_or("expected 0, or 0.001 to 600 a minute, such as `wheat=1.5`")
    }
}

impl fmt::Display for Supply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.ware, self.per_minute)
    }
}

sametick_kit::spelled_as_text!(FieldTime, Supply);

/// Where a building stands.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Terrain {
    /// The flag's height minus the building's.
    #[schemars(extend("x-flag" = {"heading": "Assumptions"}))]
    pub slope: i8,
    /// A mine's ground: one amount for every node, or one per node, in rows from the north-west.
    #[schemars(extend("x-flag" = {"split": true, "value": "N,..."}))]
    pub ground: Vec<u8>,
    /// Seconds per trip into the field, for all trips or for one job or site (`harvest=44`);
    /// `recorded` takes the means seen on one map. May be repeated.
    #[schemars(extend("x-flag" = {"value": "[NAME=]SECONDS"}))]
    pub field: Vec<FieldTime>,
    /// The seed of the game's generator, which only mines depend on.
    pub seed: u32,
}

impl Default for Terrain {
    fn default() -> Self {
        let Assumptions { slope, ground, seed, .. } = Assumptions::default();
        Self { slope, ground, field: Vec::new(), seed }
    }
}

impl Terrain {
    pub(super) fn assumptions(&self) -> Assumptions {
        let mut assumptions = Assumptions {
            slope: self.slope,
            seed: self.seed,
            ground: self.ground.clone(),
            ..Assumptions::default()
        };
        let field = &mut assumptions.field;
        for time in &self.field {
            match time {
                FieldTime::Recorded => field.recorded = true,
                FieldTime::All(ms) => field.all_ms = Some(*ms),
                FieldTime::Named(name, ms) => _ = field.named_ms.insert(name.to_lowercase(), *ms),
            }
        }
        assumptions
    }
}

/// Where a building stands, and in what economy.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Setting {
    /// The only wares that the economy needs, or `none`. Otherwise it needs all.
    #[schemars(extend("x-flag" = {
        "heading": "Assumptions", "split": true, "value": "WARE,...", "conflicts": ["not_needed"]
    }))]
    pub needs: Vec<String>,
    /// The wares that the economy does not need.
    #[schemars(extend("x-flag" = {"split": true, "value": "WARE,..."}))]
    pub not_needed: Vec<String>,
    /// How many of an input arrive per minute; other queues stay full. May be repeated.
    #[schemars(extend("x-flag" = {"value": "WARE=RATE"}))]
    pub supply: Vec<Supply>,
    /// Where it stands.
    #[serde(flatten)]
    pub terrain: Terrain,
    /// The number of seeds over which a mine's yield is averaged.
    #[schemars(range(min = 1))]
    pub seeds: u32,
}

impl Default for Setting {
    fn default() -> Self {
        let terrain = Terrain::default();
        Self { needs: Vec::new(), not_needed: Vec::new(), supply: Vec::new(), terrain, seeds: 1 }
    }
}

impl Setting {
    pub(super) fn assumptions(&self) -> Assumptions {
        let needed = match (&self.needs[..], &self.not_needed[..]) {
            ([], []) => Needed::All,
            ([], others) => Needed::AllBut(others.to_vec()),
            ([only], _) if only.eq_ignore_ascii_case("none") => Needed::Only(Vec::new()),
            (only, _) => Needed::Only(only.to_vec()),
        };
        let every_ms = |rate: f64| if rate == 0.0 { 0 } else { (60_000.0 / rate).round() as u32 };
        let supply = self.supply.iter().map(|it| (it.ware.clone(), every_ms(it.per_minute)));
        Assumptions {
            needed,
            supply_every_ms: supply.collect(),
            seeds: self.seeds,
            ..self.terrain.assumptions()
        }
    }
}
