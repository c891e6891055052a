//! What the commands compute: the odds of a fight or a chase, and what a layout turns into.
//!
//! | to | use |
//! | --- | --- |
//! | get exact odds of moves, double moves and being caught | [`SpeedOdds`] |
//! | watch one seeded chase | [`timeline`] |
//! | dig one level and keep each join's draws | [`Digging`] |
//! | draw a level, or count its dead ends and secrets | [`picture`], [`Survey`] |
//! | dig a layout under many seeds | [`LayoutStatistics`] |

mod corridors;
mod speed;

use sametick_core::OverBudget;

pub use corridors::digging::{Digging, JoinRecord};
pub use corridors::layout::{crowded_rooms, sample_rooms};
pub use corridors::picture::picture;
pub use corridors::statistics::{LayoutStatistics, Share, Spread};
pub use corridors::survey::Survey;
pub use speed::chase::Chase;
pub use speed::gait::Gait;
pub use speed::odds::{MonsterOdds, Rate, SpeedOdds};
pub use speed::timeline::{Actor, TimelineTurn, timeline};

/// A question that is not answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// A number is outside its limits.
    #[error("{what} must be from 1 to {most}, not {found}")]
    OutOfRange {
        /// What it counts.
        what: &'static str,
        /// The upper limit.
        most: u64,
        /// The number.
        found: u64,
    },
    /// The answer would take more work than the budget allows.
    #[error(transparent)]
    OverBudget(#[from] OverBudget),
}

fn check_range(what: &'static str, found: u64, most: u64) -> Result<(), AnalysisError> {
    match (1..=most).contains(&found) {
        true => Ok(()),
        false => Err(AnalysisError::OutOfRange { what, most, found }),
    }
}
