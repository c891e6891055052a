//! What `sametick darklands` computes: the odds of a duel, and a battlefield stage by stage.
//!
//! [`Duel`] and [`Battlefield`] deserialise from the commands' files, in any format that serde
//! reads. A refusal is a [`SimError`] with the path of the offending key.

mod battlefield;
mod duel;
mod duellist;
mod exchange;
mod fight;
mod odds;
mod outcomes;
mod survey;

use std::collections::BTreeMap;

pub use battlefield::Battlefield;
pub use duel::{Duel, DuelOdds, Matchup};
pub use exchange::{Blow, Exchange};
pub use fight::{Fall, Fight};
pub use odds::{Odds, Share, WoundOdds};
use sametick_core::SimError;
pub use survey::{Decision, LevelPlan, Placed, StageAccount, Survey, WaitingGroup};

use crate::SKILLS;

/// Skills as a file gives them: by number, and only those that matter.
fn set_skills(skills: &mut [i8; SKILLS], given: &BTreeMap<u8, i8>) -> Result<(), SimError> {
    for (&number, &value) in given {
        let unknown = || SimError::invalid(format!("a skill's number is 0 to 18, not {number}"));
        *skills.get_mut(usize::from(number)).ok_or_else(|| unknown().within("skills"))? = value;
    }
    Ok(())
}
