//! Questions that players and modders ask: what governs growth in a ruleset, how two rulesets
//! differ, and what will become of a city. For a city of a saved game, see
//! [`SavedGame::report`](crate::SavedGame::report), [`detail`](crate::SavedGame::detail) and
//! [`plan`](crate::SavedGame::plan).
//!
//! ```
//! use sametick_freeciv::{Budget, Ruleset};
//! use sametick_freeciv::analysis::{Forecaster, Horizon, Plan};
//!
//! let classic = Ruleset::shipped("classic")?;
//! let turns_to_size_4 = |plan: &Plan| {
//!     let horizon = Horizon::turns(100).until_size(4);
//!     Forecaster::new(&classic, plan)?.run(horizon, 1, &mut Budget::default()).map(|it| it.reached)
//! };
//! let mut plan = Plan::new(1, 0, 2);
//! assert_eq!(turns_to_size_4(&plan)?, Some(10 + 15 + 20));
//! plan.buildings.push(("Granary".to_owned(), 1));
//! assert_eq!(turns_to_size_4(&plan)?, Some(10 + 8 + 10));
//! # Ok::<(), sametick_freeciv::RuleError>(())
//! ```

mod advice;
mod changes;
mod detail;
mod differences;
mod doubts;
mod explain;
mod forecast;
mod forecaster;
mod happening;
mod insights;
mod origin;
mod outlook;
mod overview;
mod plan;
mod report;
mod spread;
mod step;

pub use advice::{Advice, AdviceKind};
pub use detail::{CityDetail, SupportedUnit};
pub use differences::{Difference, differences};
pub use doubts::Doubts;
pub use forecast::{Forecast, Horizon, TurnRow};
pub use forecaster::Forecaster;
pub use happening::{Happening, HappeningKind};
pub use insights::beyond_the_model;
pub use outlook::Prediction;
pub use overview::{Cap, CapRule, Overview, SizeRow, overview};
pub use plan::Plan;
pub use report::{CityReport, TileReport, TileUsage};
pub use spread::{Milestone, Spread, Timing};

use crate::{CityId, PlayerId};

/// The city that is asked about, and its owner.
const CITY: CityId = CityId(0);
const OWNER: PlayerId = PlayerId(0);
