//! Questions that players and modders ask: what governs growth in a ruleset, how two rulesets
//! differ, and what will become of a city.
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

mod differences;
mod explain;
mod forecast;
mod overview;
mod plan;
mod spread;

pub use differences::{Difference, differences};
pub use forecast::{Forecast, Happening, HappeningKind, Horizon, TurnRow};
pub use overview::{Cap, CapRule, Overview, SizeRow, overview};
pub use plan::{Forecaster, Plan};
pub use spread::{Milestone, Spread, Timing};

use crate::{CityId, PlayerId};

/// The city that is asked about, and its owner.
const CITY: CityId = CityId(0);
const OWNER: PlayerId = PlayerId(0);
