//! What a schematic really makes: `sametick mindustry throughput` as library calls.
//!
//! A [`Rig`] is a schematic in a world, with its open ends connected by the wishes of a [`Plan`]
//! and then by spec section 10, or by a [search](Rig::searched). Measuring it gives a
//! [`Throughput`] with its [`Verdict`], and measuring it under other neighbour orders a [`Spread`].
//! A world built in code gets the same through [`Schematic::from_world`](crate::files::Schematic::from_world).
//!
//! ```
//! use sametick_mindustry::analysis::{Plan, Rig};
//! use sametick_mindustry::files::Schematic;
//! use sametick_mindustry::{Budget, Item, Rules};
//!
//! // A belt that leads into a graphite press, which needs 90 ticks for each graphite.
//! let text = "bXNjaAF42mNgYWBiZGDJS8xNZWANKEotLmZi4EjOzytLrcwvYuBLL0osyMgsSdUtAEkxMDAwM0AAIxCCAVgAADM1DQI=";
//! let schematic = Schematic::from_pasted(text, Rules::V8)?;
//! let budget = &mut Budget::default();
//! let throughput = Rig::new(&schematic, &Plan::default(), budget)?.measure(budget)?;
//!
//! let graphite = &throughput.products[0];
//! assert_eq!(graphite.thing, Item::GRAPHITE.into());
//! assert!((graphite.settled_per_second - 60.0 / 90.0).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod activity;
mod bill;
mod capacity;
mod chain;
mod connect;
pub(crate) mod edit;
mod error;
mod explosion;
mod flows;
mod glimpse;
mod heat;
mod left_out;
mod nominal;
mod plan;
mod playback;
mod power;
mod processors;
mod programmed;
mod report;
mod rig;
mod rock;
mod run;
mod search;
mod setup;
mod spread;
mod steward;
mod suggest;
mod thing;
mod units;
mod verdict;
mod warning;

pub use bill::Bill;
pub use edit::{Edit, EditSpellingError};
pub use error::AnalysisError;
pub use explosion::{Explosion, Overheating};
pub use heat::{Heat, HeatFlow, OutsideHeat};
pub use plan::{Limited, Plan, Powering};
pub use playback::{Frame, Moment, Playback};
pub use power::{OwnPower, PowerBalance, PowerOutcome};
pub use processors::Controller;
pub use programmed::Programmed;
pub use report::{
    Added, Catcher, Crafter, Fitted, Flow, FlowKind, GroundChoice, Hindrance, LeftOut, Reason,
    Stock, Throughput, Traffic,
};
pub use rig::Rig;
pub use rock::{Rock, WallChoice};
pub use run::Run;
pub use search::{Boosts, Search};
pub use spread::{FlowRange, Spread};
pub use steward::Drain;
pub use suggest::Suggestion;
pub use thing::{Phase, Thing};
pub use units::UnitFlow;
pub use verdict::{Blame, Limit, LimitKind, Making, MakingKind, Purpose, Verdict};
pub use warning::Warning;

/// The results in the order of `all`, worked out on all cores if there are threads.
pub(crate) fn each_in_parallel<T: Sync, R: Send>(
    all: &[T],
    work: impl Fn(&T) -> R + Sync + Send,
) -> Vec<R> {
    #[cfg(feature = "threads")]
    {
        use rayon::prelude::*;
        all.par_iter().with_max_len(1).map(work).collect()
    }
    #[cfg(not(feature = "threads"))]
    all.iter().map(work).collect()
}
