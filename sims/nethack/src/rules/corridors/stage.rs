//! The corridor stage as a sequence of events (spec 6).

use serde::{Deserialize, Serialize};

use super::join::{Progress, Route};
use super::plan::Plan;
use crate::{Join, JoinOutcome, Level, Point, Rng};

/// What the corridor stage has just done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CorridorEvent {
    /// A join is over.
    Join(Join, JoinOutcome),
    /// In the middle of a join, the game creates a mimic in this doorway. That takes a varying
    /// number of draws, which are the caller's to make or skip.
    Mimic(Point),
    /// The level has all its corridors.
    Done,
}

/// Connects the rooms of one level after another, from one random stream.
///
/// ```
/// use sametick_nethack::{CorridorEvent, CorridorStage, Level, Rng, Room};
///
/// let rooms = [Room::new(3, 3, 7, 5)?, Room::new(14, 8, 18, 10)?, Room::new(24, 2, 27, 4)?];
/// let mut stage = CorridorStage::new(Rng::new(7));
/// stage.begin(Level::new(&rooms, 1)?);
/// assert_eq!(stage.finish(), Some(CorridorEvent::Done));
/// assert_eq!(stage.level().map().rows()[10].trim(), "##+.....+#");
/// # Ok::<(), sametick_nethack::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CorridorStage {
    rng: Rng,
    level: Level,
    plan: Plan,
    paused: Option<Route>,
}

impl CorridorStage {
    /// A stage with an empty level and nothing to do yet.
    pub fn new(rng: Rng) -> Self {
        Self { rng, level: Level::painted(&[], 1), plan: Plan::Over, paused: None }
    }

    /// Starts on a level, in place of the one before. It draws nothing.
    pub fn begin(&mut self, level: Level) {
        self.level = level;
        self.plan = Plan::FIRST;
        self.paused = None;
        // Four doors to a room are rarely passed, so the list is allocated once.
        self.level.doors.reserve(4 * self.level.rooms.len());
    }

    /// Works up to the next event. After [`Done`](CorridorEvent::Done), and before the first
    /// level, there is none.
    pub fn next_event(&mut self) -> Option<CorridorEvent> {
        let (join, progress) = match self.paused.take() {
            Some(route) => (route.join, self.level.resume_join(route, &mut self.rng)),
            None if self.plan == Plan::Over => return None,
            None => match self.plan.next_join(&self.level.labels, &mut self.rng) {
                Some(join) => (join, self.level.start_join(join, &mut self.rng)),
                None => return Some(CorridorEvent::Done),
            },
        };
        Some(match progress {
            Progress::Over(outcome) => CorridorEvent::Join(join, outcome),
            Progress::Mimic(at, route) => {
                self.paused = Some(route);
                CorridorEvent::Mimic(at)
            }
        })
    }

    /// Works up to the next event that is not a join: a mimic, or the end.
    pub fn finish(&mut self) -> Option<CorridorEvent> {
        std::iter::from_fn(|| self.next_event())
            .find(|event| !matches!(event, CorridorEvent::Join(..)))
    }

    /// The level as it stands.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The generator.
    pub fn rng(&self) -> &Rng {
        &self.rng
    }

    /// The generator, for the rest of the game's draws.
    pub fn rng_mut(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// Whether a deserialised stage is safe to go on with.
    pub(crate) fn is_sound(&self) -> bool {
        self.level.is_sound()
            && self.plan.is_sound()
            && self.paused.is_none_or(|route| route.is_sound(self.level.rooms.len()))
    }
}
