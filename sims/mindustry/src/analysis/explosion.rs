//! A reactor's explosion, and its cause.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::Warning;
use crate::{Block, Kind, Liquid, Tile, World};

/// A reactor exploded, and the run ended there. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Explosion {
    /// The reactor's origin.
    pub at: Tile,
    /// The reactor.
    pub block: Block,
    /// The tick in which it happened.
    pub tick: u64,
    /// That moment in the game's seconds.
    pub seconds: f64,
    /// Why it overheated.
    pub cause: Overheating,
    /// The cryofluid or cyanogen that it needed in a second, with the thorium or heat and the boost
    /// that it had. For a neoplasia reactor, the neoplasm that had to be taken away.
    pub coolant_per_second: f64,
}

/// Why a reactor overheated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Overheating {
    /// No cryofluid can reach it.
    NoCoolant,
    /// Its thorium came before any cryofluid.
    CoolantLate,
    /// It had cryofluid, but not enough.
    CoolantShort,
    /// It is a flux reactor, and had too little cyanogen for its heat.
    Unstable,
    /// It is a neoplasia reactor, and filled up with neoplasm.
    Clogged,
}

impl Explosion {
    /// The explosion that has stopped a world, given the connecting rule's warnings.
    pub(super) fn of(world: &World, fps: f64, warnings: &[Warning]) -> Option<Self> {
        let reactor = world.building(world.exploded()?)?;
        let (at, stats) = (reactor.at(), reactor.stats());
        let tick = (f64::from(world.time()) / f64::from(world.delta())).round().max(1.0) as u64;
        let is_cut_off = warnings.iter().any(|warning| {
            matches!(warning, Warning::UnmetNeed(thing, tiles) if *thing == Liquid::CRYOFLUID.into() && tiles.contains(&at))
        });
        let cause = if stats.kind == Kind::FluxReactor {
            Overheating::Unstable
        } else if stats.kind == Kind::NeoplasiaReactor {
            Overheating::Clogged
        } else if is_cut_off {
            Overheating::NoCoolant
        } else if reactor.current() == Some(Liquid::CRYOFLUID)
            && reactor.meter().lacking_liquid < (tick - 1) as f64
        {
            Overheating::CoolantShort
        } else {
            Overheating::CoolantLate
        };
        let per_tick = match cause {
            Overheating::Unstable => {
                stats.input_liquids[0].1 * (reactor.heat()? / stats.heat_need).min(1.0)
            }
            Overheating::Clogged => stats.output_liquids[0].1,
            _ => reactor.output()? * stats.heating / stats.coolant_power,
        };
        let coolant_per_second = 60.0 * f64::from(per_tick * reactor.scale());
        Some(Self {
            at,
            block: stats.block,
            tick,
            seconds: tick as f64 / fps,
            cause,
            coolant_per_second,
        })
    }
}

impl fmt::Display for Explosion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, block, tick, seconds, cause, coolant_per_second } = self;
        let name = block.name().replace('-', " ");
        write!(f, "The {name} at {at} explodes in tick {tick}, after {seconds:.1} s: ")?;
        match cause {
            Overheating::NoCoolant => write!(f, "no cryofluid can reach it."),
            Overheating::CoolantLate => write!(f, "its thorium comes before any cryofluid."),
            Overheating::Unstable => write!(
                f,
                "it gets less than the {coolant_per_second:.1} cyanogen a second that its heat needs."
            ),
            Overheating::Clogged => write!(
                f,
                "its neoplasm, up to {coolant_per_second:.0} a second, is not taken away."
            ),
            Overheating::CoolantShort => {
                write!(
                    f,
                    "it gets less than the {coolant_per_second:.1} cryofluid a second that it needs."
                )
            }
        }
    }
}
