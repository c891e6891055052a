//! The hero's speed against a monster's.
//!
//! The odds rest on three consequences of spec 3.4. A monster spends its whole ration within the
//! turn. The hero carries over less than one action's points. Within a turn the two alternate,
//! the hero first, and whoever has more actions takes the rest at the end; other monsters do not
//! change that order.

mod between;
pub(super) mod chase;
mod die;
pub(super) mod gait;
pub(super) mod odds;
pub(super) mod timeline;

use super::{AnalysisError, check_range};
use crate::{ACTION_COST, Monster};

const COST: usize = ACTION_COST as usize;
/// Enough to ask about every species of the game at each pace.
const MOST_MONSTERS: u64 = 2_000;

fn check_crowd(monsters: &[Monster]) -> Result<(), AnalysisError> {
    check_range("the number of monsters", monsters.len() as u64, MOST_MONSTERS)
}
