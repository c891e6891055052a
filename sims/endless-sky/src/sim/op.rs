//! The operations (spec 12).

use sametick_core::SimError;
use schemars::JsonSchema;
use serde::Deserialize;

use super::observation::{MissionsObservation, Output};
use super::{WORK_PER_BYTE, under};
use crate::files::{self, FileError};
use crate::{Answer, Game, Place, Travel, Wormholes};

/// One step. Ships and active missions are counted from 0.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct MissionsOp(Op);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Op {
    /// What the game does after loading a pilot.
    Resume {},
    /// Lands on a planet of the pilot's system.
    Land { planet: String },
    /// Loads the ships and leaves the planet.
    TakeOff {},
    /// Moves to any system, leaving the ships that `stay` behind.
    Jump {
        system: String,
        #[serde(default)]
        stay: Vec<usize>,
    },
    /// Lets a day pass.
    Day {},
    /// Shows the next waiting mission of a place.
    Offer { place: Place },
    /// Answers the offer that asked.
    Answer { choice: Answer },
    /// Accepts a job from the board.
    AcceptJob { name: String },
    /// Aborts an active mission.
    Abort { index: usize },
    /// Marks an active mission as failed.
    Fail { index: usize },
    /// Brings a ship to the pilot's system.
    Rejoin { ship: usize },
    /// Parks or unparks a ship on this planet.
    Park { ship: usize, parked: bool },
    /// Adds as much of a commodity to the pool as fits.
    Stow { commodity: String, tons: u32 },
    /// Runs assignments.
    Assign { text: String },
    /// Gives a value to a condition that the game computes outside these rules.
    Supply { name: String, value: i64 },
    /// Splits a text into nodes.
    Parse { text: String },
    /// Evaluates a set of conditions.
    Evaluate { text: String },
    /// Lists the planets and systems that match a filter.
    Match { text: String, origin: Option<String> },
    /// Searches from a system. A negative limit is none.
    Distances {
        from: String,
        #[serde(default)]
        wormholes: Wormholes,
        #[serde(default)]
        jump_drive: bool,
        limit: Option<i32>,
    },
    /// Draws the negative binomial that sizes a load. `p` is a number as a data file spells it.
    Spread { k: i32, p: String },
    /// Lists the systems and planets.
    Galaxy {},
    /// Runs the offer check for one mission on this planet, and gives the reason if it fails.
    CheckOffer { name: String },
}

impl MissionsOp {
    pub(super) fn perform(self, game: &mut Game) -> Result<MissionsObservation, SimError> {
        let mut output = Output::Done {};
        match self.0 {
            Op::Resume {} => game.resume()?,
            Op::Land { planet } => game.land(&planet)?,
            Op::TakeOff {} => game.take_off()?,
            Op::Jump { system, stay } => game.jump(&system, &stay)?,
            Op::Day {} => game.pass_day()?,
            Op::Offer { place } => {
                let offer = game.offer(place)?;
                let asks = offer.as_ref().is_some_and(|offer| offer.asks);
                output = Output::Offer {
                    offered: offer.map(|offer| offer.mission.name().to_owned()),
                    asks,
                };
            }
            Op::Answer { choice } => game.answer(choice)?,
            Op::AcceptJob { name } => {
                let reason = game.accept_job(&name)?;
                output = Output::Job { accepted: reason.is_none(), reason };
            }
            Op::Abort { index } => game.abort(index)?,
            Op::Fail { index } => game.fail(index)?,
            Op::Rejoin { ship } => game.rejoin(ship)?,
            Op::Park { ship, parked } => game.park(ship, parked)?,
            Op::Stow { commodity, tons } => game.stow(&commodity, tons)?,
            Op::Assign { text } => {
                let assignments = read(game, &text, files::assignments)?;
                game.assign(&assignments)?;
            }
            Op::Supply { name, value } => game.supply(&name, value)?,
            Op::Parse { text } => output = Output::nodes(&read(game, &text, files::parse)?),
            Op::Evaluate { text } => {
                let set = read(game, &text, files::conditions)?;
                output = Output::Value { valid: set.is_valid(), value: game.evaluate(&set)? };
            }
            Op::Match { text, origin } => {
                let filter = read(game, &text, files::filter)?;
                let (planets, systems) = game.matches(&filter, origin.as_deref())?;
                output = Output::Matches { planets, systems };
            }
            Op::Distances { from, wormholes, jump_drive, limit } => {
                let limit = limit.and_then(|limit| u32::try_from(limit).ok());
                let jumps = game.distances(&from, Travel { wormholes, jump_drive }, limit)?;
                output = Output::Distances { jumps };
            }
            Op::Spread { k, p } => output = Output::Spread { value: spread(game, k, &p)? },
            Op::Galaxy {} => output = Output::galaxy(game)?,
            Op::CheckOffer { name } => {
                let reason = game.check_offer(&name)?;
                output = Output::Check { passes: reason.is_none(), reason };
            }
        }
        Ok(MissionsObservation::new(output))
    }
}

fn read<'a, T>(
    game: &mut Game,
    text: &'a str,
    reader: impl FnOnce(&'a str) -> Result<T, FileError>,
) -> Result<T, SimError> {
    game.budget_mut().spend(WORK_PER_BYTE * text.len() as u64)?;
    reader(text).map_err(under("text"))
}

fn spread(game: &mut Game, k: i32, p: &str) -> Result<i32, SimError> {
    let p = files::number(p).ok_or_else(|| SimError::invalid("expected a number").within("p"))?;
    let unknown = "the game's result is not known if `k` is below 1, or the mean passes 32 bits";
    game.rng_mut().spread(k, p, "spread").ok_or_else(|| SimError::invalid(unknown))
}
