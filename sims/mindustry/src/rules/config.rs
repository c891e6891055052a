//! A building's configuration.

use serde::{Deserialize, Serialize};

use super::limits::{self, check};
use super::{BlockStats, Ground, Item, Liquid, RuleError, Table, Unit};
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
    /// For a bridge or mass driver: the offset `(dx, dy)` of the tile that it points at.
    Link(i32, i32),
    /// For a building that depends on its ground: that, and how many of its tiles lie on it.
    Ground(Ground, u8),
    /// For an overdrive block: its `charge`.
    Charge(f32),
    /// For a switch: whether it is enabled. That becomes its state, and is not kept besides.
    Enabled(bool),
    /// For a unit factory: an index into its `plans`. Any other number stands for no plan.
    Plan(i32),
    /// For a payload router: the unit that it sends straight on.
    Unit(Unit),
    /// For a payload router: something that no unit matches, such as a block.
    NoUnit,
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
    /// Whether a block of this form can stand on this ground.
    pub(crate) fn takes_ground(self, ground: Ground, table: &Table) -> bool {
        table.grounds().get(ground.id()).is_some_and(|row| match self {
            Self::AnyGround => true,
            Self::FirmGround => ground != Ground::MOLTEN_SLAG,
            Self::Ground => !row.is_only_for_attributes(),
            Self::DryGround => !row.is_only_for_attributes() && row.liquid.is_none(),
            _ => false,
        })
    }

    /// The error for a block of this form that is given something else.
    fn refusal(self, stats: &BlockStats) -> RuleError {
        let takes = match self {
            Self::Nothing => "nothing",
            Self::Item => "an item",
            Self::Liquid => "a liquid",
            Self::Offset => "an offset [dx, dy]",
            Self::Ground => "[ground, tiles] of a ground that is not just hot or mossy",
            Self::AnyGround => "[ground, tiles]",
            Self::FirmGround => "[ground, tiles] of a ground that is not molten slag",
            Self::Plan => "a whole number, its plan",
            Self::Unit => "a unit or `block`",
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
    /// The plan that it names. A trace spells a plan as it does a charge.
    pub(crate) fn plan(self) -> Option<i32> {
        match self {
            Self::Plan(plan) => Some(plan),
            Self::Charge(number) if number.fract() == 0.0 => Some(number as i32),
            _ => None,
        }
    }

    /// Refuses a configuration that is not of the block's own form.
    pub(crate) fn check(self, stats: &BlockStats, table: &Table) -> Result<(), RuleError> {
        let check_tiles = |tiles| check("tiles", tiles, 0..=stats.size * stats.size).map(drop);
        match (stats.config_form(), self) {
            (_, Self::None) => Ok(()),
            (ConfigForm::Item, Self::Item(_)) | (ConfigForm::Offset, Self::Link(..)) => Ok(()),
            (ConfigForm::Liquid, Self::Liquid(it)) if it.id() < table.liquids().len() => Ok(()),
            (ConfigForm::Enabled, Self::Enabled(_)) => Ok(()),
            (form, Self::Ground(ground, tiles)) if form.takes_ground(ground, table) => {
                check_tiles(tiles)
            }
            (ConfigForm::Plan, _) if self.plan().is_some() => Ok(()),
            (ConfigForm::Unit, Self::Unit(_) | Self::NoUnit) => Ok(()),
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
