//! A building's configuration.

use serde::{Deserialize, Serialize};

use super::limits::{self, check};
use super::{BlockStats, Ground, Item, Liquid, RuleError, Table};
use crate::blocks::ConfigForm;
use crate::logic::Code;

/// A building's configuration. Each kind of block takes [`None`](Self::None) and at most one
/// other form.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Config {
    /// Unconfigured.
    #[default]
    None,
    /// For an item source, sorter or unloader.
    Item(Item),
    /// For a liquid source.
    Liquid(Liquid),
    /// For a bridge: the offset `(dx, dy)` of the tile that it points at.
    Link(i32, i32),
    /// For a drill, pump or extractor: the ground, and how many of its tiles lie on it.
    Ground(Ground, u8),
    /// For an overdrive block: its `charge`.
    Charge(f32),
    /// For a switch: whether it is enabled. That becomes its state, and is not kept besides.
    Enabled(bool),
}

impl From<Item> for Config {
    fn from(item: Item) -> Self {
        Self::Item(item)
    }
}

impl From<Liquid> for Config {
    fn from(liquid: Liquid) -> Self {
        Self::Liquid(liquid)
    }
}

/// A configuration of any length, which a [`Config`] cannot hold because that is `Copy`.
/// [`World::configure_long`](crate::World::configure_long) takes it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum LongConfig {
    /// For a power node: the offsets `(dx, dy)` of the tiles that it links to.
    Links(Vec<(i32, i32)>),
    /// For a processor: its program and links.
    Code(Code),
    /// For a message: its text.
    Text(String),
}

impl ConfigForm {
    /// The error for a block of this form that is given something else.
    fn refusal(self, stats: &BlockStats) -> RuleError {
        let takes = match self {
            Self::Nothing => "nothing",
            Self::Item => "an item",
            Self::Liquid => "a liquid",
            Self::Offset => "an offset [dx, dy]",
            Self::Ground => "[ground, tiles]",
            Self::DryGround => "[ground, tiles] of a ground that is no liquid",
            Self::Charge => "a number, its charge",
            Self::Links => "a list of offsets [dx, dy]",
            Self::Code => "{code, links}",
            Self::Text => "{text}",
            Self::Enabled => "true or false",
        };
        RuleError::WrongConfig(stats.block, takes)
    }
}

impl Config {
    /// Refuses a configuration that is not of the block's own form.
    pub(crate) fn check(self, stats: &BlockStats, table: &Table) -> Result<(), RuleError> {
        let check_tiles = |tiles| check("tiles", tiles, 0..=stats.size * stats.size).map(drop);
        match (stats.config_form(), self) {
            (_, Self::None) => Ok(()),
            (ConfigForm::Item, Self::Item(_)) | (ConfigForm::Offset, Self::Link(..)) => Ok(()),
            (ConfigForm::Liquid, Self::Liquid(it)) if it.id() < table.liquids().len() => Ok(()),
            (ConfigForm::Enabled, Self::Enabled(_)) => Ok(()),
            (ConfigForm::Ground, Self::Ground(_, tiles)) => check_tiles(tiles),
            (ConfigForm::DryGround, Self::Ground(ground, tiles))
                if table.grounds()[ground.id()].liquid.is_none() =>
            {
                check_tiles(tiles)
            }
            (ConfigForm::Charge, Self::Charge(charge)) => {
                check("config", charge, limits::CHARGE).map(drop)
            }
            (form, _) => Err(form.refusal(stats)),
        }
    }
}

impl LongConfig {
    /// Refuses a configuration that is not of the block's own form.
    pub(crate) fn check(&self, stats: &BlockStats) -> Result<(), RuleError> {
        match (stats.config_form(), self) {
            (ConfigForm::Links, Self::Links(_)) => Ok(()),
            (ConfigForm::Code, Self::Code(_)) | (ConfigForm::Text, Self::Text(_)) => Ok(()),
            (form, _) => Err(form.refusal(stats)),
        }
    }
}
