//! Where a stunned or confused hero really goes (spec 3.6).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Hero, Rng};

const MOST_REDRAWS: usize = 51;

/// A direction on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// West.
    W,
    /// North-west.
    Nw,
    /// North.
    N,
    /// North-east.
    Ne,
    /// East.
    E,
    /// South-east.
    Se,
    /// South.
    S,
    /// South-west.
    Sw,
}

impl Direction {
    /// All eight, in the order in which the game numbers them.
    pub const ALL: [Self; 8] =
        [Self::W, Self::Nw, Self::N, Self::Ne, Self::E, Self::Se, Self::S, Self::Sw];

    /// One step's change of x and y. Y grows southward.
    pub const fn offset(self) -> (i8, i8) {
        [(-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)][self as usize]
    }
}

/// An answer to a direction prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Aim {
    /// Along the map.
    Toward(Direction),
    /// At herself.
    Herself,
    /// At the ceiling.
    Up,
    /// At the floor.
    Down,
}

impl Hero {
    pub(super) fn walk(
        &self,
        wanted: Direction,
        mut blocked: impl FnMut(Direction) -> bool,
        rng: &mut Rng,
    ) -> Option<Direction> {
        if !self.goes_astray(rng) {
            return Some(wanted);
        }
        (0..MOST_REDRAWS).map(|_| self.random_direction(rng)).find(|&drawn| !blocked(drawn))
    }

    pub(super) fn aim(&self, wanted: Aim, rng: &mut Rng) -> Aim {
        if matches!(wanted, Aim::Up | Aim::Down) || !self.goes_astray(rng) {
            return wanted;
        }
        Aim::Toward(self.random_direction(rng))
    }

    fn goes_astray(&self, rng: &mut Rng) -> bool {
        self.stun.is_active() || (self.confusion.is_active() && rng.one_in(5, "hero goes astray"))
    }

    fn random_direction(&self, rng: &mut Rng) -> Direction {
        let (choices, stride) = if self.form.is_grid_bug() { (4, 2) } else { (8, 1) };
        Direction::ALL[stride * rng.rn2(choices, "random direction") as usize]
    }
}
