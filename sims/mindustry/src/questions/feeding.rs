//! How a question has a schematic fed, and how the flags that steer that are spelt.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use sametick_kit::spelled_as_text;
use sametick_kit::words::choose;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::analysis::edit::{spelt, tile};
use crate::analysis::{AnalysisError, Limited, Plan, Rig, Thing};
use crate::files::Schematic;
use crate::{Budget, Ground, Item, Tile};

/// How what is left open gets connected.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Feed {
    /// In the best of the ways that a player might choose.
    #[default]
    Search,
    /// By the specs' rule, which makes one guess.
    Rule,
}

impl Feed {
    pub(super) fn rig(
        self,
        schematic: &Schematic,
        plan: &Plan,
        budget: &mut Budget,
    ) -> Result<Rig, AnalysisError> {
        match self {
            Self::Search => Rig::searched(schematic, plan, budget),
            Self::Rule => {
                Rig::new(schematic, &Plan { heats_open_ends: false, ..plan.clone() }, budget)
            }
        }
    }
}

/// Storage that is emptied of an item: `4,7=silicon`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrainAt(pub Tile, pub Item);

/// The most that a source, or each source of a thing, gives in a second: `2,7=4.5` or `coal=4.5`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LimitOf(pub Limited, pub f64);

/// The ground under all drills, by default under all their tiles: `titanium` or `ore-coal:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ore(pub Ground, pub Option<u8>);

spelled_as_text!(DrainAt, LimitOf, Ore);

impl FromStr for DrainAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (at, name) = text.split_once('=').context("expected X,Y=ITEM, such as 4,7=silicon")?;
        match name.trim().parse()? {
            Thing::Item(item) => Ok(Self(tile(at)?, item)),
            Thing::Liquid(liquid) => anyhow::bail!("{liquid} is no item; a liquid takes an outlet"),
        }
    }
}

impl fmt::Display for DrainAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", spelt(self.0), self.1)
    }
}

impl FromStr for LimitOf {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let form = "expected X,Y=RATE or NAME=RATE, such as coal=4.5";
        let (which, rate) = text.split_once('=').context(form)?;
        let limited = if which.contains(',') {
            Limited::At(tile(which)?)
        } else {
            Limited::All(which.trim().parse()?)
        };
        Ok(Self(limited, rate.trim().parse().ok().context(form)?))
    }
}

impl fmt::Display for LimitOf {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Limited::At(at) => write!(f, "{}={}", spelt(at), self.1),
            Limited::All(thing) => write!(f, "{thing}={}", self.1),
        }
    }
}

impl FromStr for Ore {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, tiles) = match text.split_once(':') {
            Some((name, tiles)) => {
                (name, Some(tiles.parse().ok().context("expected a number of tiles")?))
            }
            None => (text, None),
        };
        let grounds = crate::Rules::V8.table().grounds().iter();
        let ores = grounds.filter_map(|stats| Some((stats.item?, stats.ground)));
        let names: Vec<_> = ores
            .flat_map(|(item, ground)| [(item.name(), ground), (ground.name(), ground)])
            .collect();
        Ok(Self(choose("ore", name, &names)?, tiles))
    }
}

impl fmt::Display for Ore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0.name())?;
        self.1.map_or(Ok(()), |tiles| write!(f, ":{tiles}"))
    }
}
