//! A thorium reactor's explosion, and its cause.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::Warning;
use crate::{Liquid, Tile, World};

/// A reactor exploded, and the run ended there. It displays as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Explosion {
    /// The reactor's origin.
    pub at: Tile,
    /// The tick in which it happened.
    pub tick: u64,
    /// That moment in the game's seconds.
    pub seconds: f64,
    /// Why it overheated.
    pub cause: Overheating,
    /// The cryofluid that it needed in a second, with the thorium and the boost that it had.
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
        let cause = if is_cut_off {
            Overheating::NoCoolant
        } else if reactor.current() == Some(Liquid::CRYOFLUID)
            && reactor.meter().lacking_liquid < (tick - 1) as f64
        {
            Overheating::CoolantShort
        } else {
            Overheating::CoolantLate
        };
        let heating = reactor.output()? * stats.heating * reactor.scale();
        let coolant_per_second = 60.0 * f64::from(heating / stats.coolant_power);
        Some(Self { at, tick, seconds: tick as f64 / fps, cause, coolant_per_second })
    }
}

impl fmt::Display for Explosion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, tick, seconds, cause, coolant_per_second } = self;
        write!(f, "The thorium reactor at {at} explodes in tick {tick}, after {seconds:.1} s: ")?;
        match cause {
            Overheating::NoCoolant => write!(f, "no cryofluid can reach it."),
            Overheating::CoolantLate => write!(f, "its thorium comes before any cryofluid."),
            Overheating::CoolantShort => {
                write!(
                    f,
                    "it gets less than the {coolant_per_second:.1} cryofluid a second that it needs."
                )
            }
        }
    }
}
