//! What a schematic really makes: `sametick mindustry throughput` as library calls.
//!
//! A [`Rig`] is a schematic in a world, with its open ends connected by spec section 10 and the
//! wishes of a [`Plan`]. Measuring it gives a [`Throughput`], and measuring it under other
//! neighbour orders a [`Spread`].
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
mod capacity;
mod connect;
mod error;
mod explosion;
mod flows;
mod heat;
mod left_out;
mod plan;
mod playback;
mod power;
mod processors;
mod programmed;
mod report;
mod rig;
mod rock;
mod run;
mod spread;
mod thing;
mod units;
mod warning;

pub use error::AnalysisError;
pub use explosion::{Explosion, Overheating};
pub use heat::{Heat, HeatFlow, OutsideHeat};
pub use plan::{Plan, Powering};
pub use playback::{Frame, Moment, Playback};
pub use power::{OwnPower, PowerBalance, PowerOutcome};
pub use processors::Controller;
pub use programmed::Programmed;
pub use report::{
    Added, Catcher, Crafter, Flow, FlowKind, GroundChoice, Hindrance, LeftOut, Reason, Stock,
    Throughput, Traffic,
};
pub use rig::Rig;
pub use rock::{Rock, WallChoice};
pub use run::Run;
pub use spread::{FlowRange, Spread};
pub use thing::{Phase, Thing};
pub use units::UnitFlow;
pub use warning::Warning;
