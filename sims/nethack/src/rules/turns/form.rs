//! An actor's shape, as far as movement cares (spec 3.1).

use serde::{Deserialize, Serialize};

use crate::RuleError;

/// A base speed, and whether the shape is a grid bug's. Look one up by name in a
/// [`SpeciesTable`](crate::files::SpeciesTable), or make one from a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "(u8, bool)", try_from = "(u8, bool)")]
pub struct Form {
    speed: u8,
    grid_bug: bool,
}

impl Form {
    /// The highest base speed. The stock game's is 36.
    pub const MAX_SPEED: u8 = 127;

    /// The hero in her own shape, whatever her role: speed 12.
    pub const HUMAN: Self = Self { speed: 12, grid_bug: false };

    /// A form with this base speed, at most [`MAX_SPEED`](Self::MAX_SPEED).
    pub fn with_speed(speed: u8) -> Result<Self, RuleError> {
        Self::try_from((speed, false))
    }

    /// The same speed in a shape that goes astray only along rows and columns.
    #[must_use]
    pub const fn as_grid_bug(self) -> Self {
        Self { grid_bug: true, ..self }
    }

    /// The base speed: the mean movement points of a turn.
    pub const fn speed(self) -> u8 {
        self.speed
    }

    /// Whether the shape goes astray only along rows and columns.
    pub const fn is_grid_bug(self) -> bool {
        self.grid_bug
    }

    /// Becomes `new`, and prorates `points` if that is slower.
    pub(super) fn change(&mut self, new: Self, points: &mut i16) {
        if new.speed < self.speed {
            // QUIRK: spec 3.1, `turns-limits`. The product wraps to 16 bits before the division.
            *points = points.wrapping_mul(new.speed.into()) / i16::from(self.speed);
        }
        *self = new;
    }
}

impl From<Form> for (u8, bool) {
    fn from(form: Form) -> Self {
        (form.speed, form.grid_bug)
    }
}

impl TryFrom<(u8, bool)> for Form {
    type Error = RuleError;

    fn try_from((speed, grid_bug): (u8, bool)) -> Result<Self, RuleError> {
        if speed > Self::MAX_SPEED {
            return Err(RuleError::Speed(speed));
        }
        Ok(Self { speed, grid_bug })
    }
}
