//! One level, join by join.

use sametick_core::{Draw, Generator};
use schemars::JsonSchema;
use serde::Serialize;

use super::picture::picture;
use crate::{CorridorEvent, CorridorStage, Join, JoinOutcome, Level, Rng};

/// One join of a [`Digging`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct JoinRecord {
    /// Its rooms.
    #[serde(flatten)]
    pub join: Join,
    /// How it ended.
    pub outcome: JoinOutcome,
    /// The draws since the join before, so with those that chose this one.
    pub draws: Vec<Draw>,
    /// The level's [`picture`] afterwards.
    pub picture: Vec<String>,
}

/// A finished level and how it came about.
///
/// The game spends some draws on creating each mimic, and this does not. After the first of the
/// level's [`mimics`](Level::mimics) it is still dug by the game's rules, but from other numbers.
///
/// ```
/// use sametick_nethack::analysis::Digging;
/// use sametick_nethack::files::rooms_from_list;
/// use sametick_nethack::{Level, Rng};
///
/// let rooms = rooms_from_list("3,3,7,5 14,8,18,10 24,2,27,4")?;
/// let digging = Digging::new(Level::new(&rooms, 1)?, Rng::new(7));
/// assert_eq!((digging.joins.len(), digging.draws), (6, 105));
/// assert_eq!(digging.joins[0].draws[4].decides, "door is secret");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Digging {
    /// The level with its corridors.
    pub level: Level,
    /// Its [`picture`] before the first join.
    pub before: Vec<String>,
    /// Its joins, in order.
    pub joins: Vec<JoinRecord>,
    /// The number of draws. With two rooms there is one after the last join.
    pub draws: u64,
}

impl Digging {
    /// Runs the whole corridor stage.
    pub fn new(level: Level, mut rng: Rng) -> Self {
        let (before, earlier_draws) = (picture(&level), rng.ledger().count());
        rng.ledger_mut().observe(usize::MAX);
        let mut stage = CorridorStage::new(rng);
        stage.begin(level);
        let mut joins = Vec::new();
        while let Some(event) = stage.next_event() {
            if let CorridorEvent::Join(join, outcome) = event {
                let draws = stage.rng_mut().ledger_mut().take();
                stage.rng_mut().ledger_mut().observe(usize::MAX);
                joins.push(JoinRecord { join, outcome, draws, picture: picture(stage.level()) });
            }
        }
        let draws = stage.rng().ledger().count().wrapping_sub(earlier_draws);
        Self { level: stage.level().clone(), before, joins, draws }
    }
}
