//! What a user places by hand, and how each is spelt.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, bail};
use sametick_kit::spelled_as_text;
use sametick_kit::words::choose;

use crate::analysis::edit::tile;
use crate::analysis::{Phase, Thing};
use crate::{Ground, Item, Tile};

const OUTLET_KINDS: [(&str, Phase); 2] = [("item", Phase::Item), ("liquid", Phase::Liquid)];

/// A source of an item or liquid: `2,7=coal`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceAt(pub Tile, pub Thing);

/// An outlet, by default for what arrives there: `9,4` or `9,4=liquid`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutletAt(pub Tile, pub Option<Phase>);

/// A ground under a building, by default under all its tiles: `4,7=ore-coal` or `4,7=ore-coal:3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GroundAt(pub Tile, pub Ground, pub Option<u8>);

/// An item that never runs out in a driver, core or storage: `7,5=coal` or `7,5=coal:40`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StockAt(pub Tile, pub Item, pub Option<i32>);

/// A wired building's outside supply, in power a second: `7,5=600`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SupplyAt(pub Tile, pub f64);

/// A tile on which nothing is added: `4,7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EmptyTile(pub Tile);

spelled_as_text!(SourceAt, OutletAt, GroundAt, StockAt, SupplyAt, EmptyTile);

impl FromStr for SourceAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (at, name) = text.split_once('=').context("expected X,Y=NAME, such as 2,7=coal")?;
        Ok(Self(tile(at)?, name.trim().parse()?))
    }
}

impl fmt::Display for SourceAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(at, thing) = self;
        write!(f, "{},{}={thing}", at.x, at.y)
    }
}

impl FromStr for OutletAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let Some((at, kind)) = text.split_once('=') else { return Ok(Self(tile(text)?, None)) };
        Ok(Self(tile(at)?, Some(choose("kind of outlet", kind, &OUTLET_KINDS)?)))
    }
}

impl fmt::Display for OutletAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(at, phase) = self;
        write!(f, "{},{}", at.x, at.y)?;
        let kind = OUTLET_KINDS.iter().find(|(_, kind)| Some(*kind) == *phase);
        kind.map_or(Ok(()), |(name, _)| write!(f, "={name}"))
    }
}

impl FromStr for GroundAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (at, rest) =
            text.split_once('=').context("expected X,Y=GROUND, such as 4,7=ore-coal")?;
        let (name, tiles) = match rest.split_once(':') {
            Some((name, tiles)) => {
                (name, Some(tiles.parse().ok().context("expected a number of tiles")?))
            }
            None => (rest, None),
        };
        let grounds: Vec<_> = Ground::all().map(|ground| (ground.name(), ground)).collect();
        Ok(Self(tile(at)?, choose("ground", name, &grounds)?, tiles))
    }
}

impl fmt::Display for GroundAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(at, ground, tiles) = self;
        write!(f, "{},{}={}", at.x, at.y, ground.name())?;
        tiles.map_or(Ok(()), |tiles| write!(f, ":{tiles}"))
    }
}

impl FromStr for StockAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (at, rest) = text.split_once('=').context("expected X,Y=ITEM, such as 7,5=coal")?;
        let (name, amount) = match rest.split_once(':') {
            Some((name, amount)) => {
                (name, Some(amount.parse().ok().context("expected a number of items")?))
            }
            None => (rest, None),
        };
        let Thing::Item(item) = name.trim().parse()? else {
            bail!("a liquid cannot be stocked; give it a source")
        };
        Ok(Self(tile(at)?, item, amount))
    }
}

impl fmt::Display for StockAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(at, item, amount) = self;
        write!(f, "{},{}={item}", at.x, at.y)?;
        amount.map_or(Ok(()), |amount| write!(f, ":{amount}"))
    }
}

impl FromStr for SupplyAt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (at, power) = text.split_once('=').context("expected X,Y=POWER, such as 7,5=600")?;
        Ok(Self(tile(at)?, power.trim().parse().ok().context("expected the power in a second")?))
    }
}

impl fmt::Display for SupplyAt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}={}", self.0.x, self.0.y, self.1)
    }
}

impl FromStr for EmptyTile {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self(tile(text)?))
    }
}

impl fmt::Display for EmptyTile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.0.x, self.0.y)
    }
}
