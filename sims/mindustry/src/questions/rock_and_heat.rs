//! The walls and the heat that a user gives Erekir's blocks, and how each is spelt.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use sametick_kit::spelled_as_text;

use crate::Tile;
use crate::analysis::Rock;
use crate::analysis::edit::tile;

/// The walls before a bore or crusher, by default in all its lanes: `4,7=graphite` or
/// `4,7=red-stone-wall:1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WallAt(pub Tile, pub Rock, pub Option<u8>);

/// Heat from outside the schematic.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum HeatAt {
    /// `all`: every building gets what it needs.
    All,
    /// `4,7` or `4,7=24`: the building there gets what it needs, or this much.
    One(Tile, Option<f32>),
    /// `4,7=start`: it gets what it needs until its own heaters have started.
    Start(Tile),
}

spelled_as_text!(WallAt, HeatAt);

impl HeatAt {
    pub(super) fn start(self) -> Option<Tile> {
        if let Self::Start(at) = self { Some(at) } else { None }
    }

    pub(super) fn one(self) -> Option<(Tile, Option<f32>)> {
        if let Self::One(at, heat) = self { Some((at, heat)) } else { None }
    }
}

impl FromStr for WallAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (at, rest) = text.split_once('=').context("expected X,Y=WALL, such as 4,7=graphite")?;
        let (name, lanes) = rest.split_once(':').map_or((rest, None), |it| (it.0, Some(it.1)));
        let lanes = lanes.map(|it| it.trim().parse().ok().context("expected a number of lanes"));
        Ok(Self(tile(at)?, name.trim().parse()?, lanes.transpose()?))
    }
}

impl fmt::Display for WallAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(at, rock, lanes) = self;
        write!(f, "{},{}={rock}", at.x, at.y)?;
        lanes.map_or(Ok(()), |lanes| write!(f, ":{lanes}"))
    }
}

impl FromStr for HeatAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.trim().eq_ignore_ascii_case("all") {
            return Ok(Self::All);
        }
        let (at, heat) = text.split_once('=').map_or((text, None), |it| (it.0, Some(it.1)));
        let at = tile(at).ok().context("expected `all`, X,Y or X,Y=HEAT, such as 4,7=24")?;
        if heat.is_some_and(|it| it.trim().eq_ignore_ascii_case("start")) {
            return Ok(Self::Start(at));
        }
        let heat = heat.map(|it| it.trim().parse().ok().context("expected a number or `start`"));
        Ok(Self::One(at, heat.transpose()?))
    }
}

impl fmt::Display for HeatAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => f.write_str("all"),
            Self::One(at, None) => write!(f, "{},{}", at.x, at.y),
            Self::One(at, Some(heat)) => write!(f, "{},{}={heat}", at.x, at.y),
            Self::Start(at) => write!(f, "{},{}=start", at.x, at.y),
        }
    }
}
