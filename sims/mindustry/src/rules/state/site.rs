//! What every building has.

use serde::{Deserialize, Serialize};

use super::Id;
use crate::rules::num::max;
use crate::rules::{Block, Direction, Tile};

/// A building's place in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    /// False once it is removed and its index waits to be used again.
    pub standing: bool,
    /// False while a processor has switched it off.
    pub enabled: bool,
    /// What the tuned engine has yet to tell it, as bits. It affects no result, and is not saved.
    pub signals: u8,
    pub countdown: Countdown,
    pub block: Block,
    pub rot: Direction,
    origin: (i16, i16),
    pub boost: Boost,
    /// Its index in the update list, or [`UNLISTED`].
    pub position: u32,
    /// For a building of size 1, the building on the next tile in each direction.
    pub sides: [Option<Id>; 4],
    pub items_out: u64,
}

/// The turns that the tuned engine grants a machine before it looks at its boost and its signals
/// again. It affects no result, and is not saved.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Countdown {
    pub left: u8,
    /// What was left when the boost was last up to date.
    pub granted: u8,
}

/// The position of a building that sleeps or never updates: after every real one.
pub(crate) const UNLISTED: u32 = u32::MAX;

impl Site {
    /// `origin` lies inside the map.
    pub(crate) fn new(block: Block, origin: Tile, rot: Direction) -> Self {
        Self {
            standing: true,
            enabled: true,
            signals: 0,
            countdown: Countdown::default(),
            block,
            rot,
            origin: (origin.x as i16, origin.y as i16),
            boost: Boost::NONE,
            position: UNLISTED,
            sides: [None; 4],
            items_out: 0,
        }
    }

    #[inline]
    pub(crate) fn origin(&self) -> Tile {
        Tile::new(self.origin.0.into(), self.origin.1.into())
    }

    #[inline]
    pub(crate) fn count_handover(&mut self) {
        self.items_out = self.items_out.wrapping_add(1);
    }

    /// Whether it is in the update list.
    #[inline]
    pub(crate) fn is_listed(&self) -> bool {
        self.position != UNLISTED
    }

    #[inline]
    pub(crate) fn side(&self, direction: Direction) -> Option<Id> {
        self.sides[direction as usize]
    }

    #[inline]
    pub(crate) fn front(&self) -> Option<Id> {
        self.side(self.rot)
    }
}

/// A building's speed-up (spec section 3).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Boost {
    pub scale: f32,
    /// The remaining duration. The game lets it fall below 0, to no effect.
    pub left: f32,
}

impl Boost {
    pub(crate) const NONE: Self = Self { scale: 1.0, left: 0.0 };
    /// A belt takes a scale this near to 1 for none.
    pub(crate) const UNFELT: f32 = 1e-6;

    /// Begins an update, and returns its `dt`.
    #[inline]
    pub(crate) fn elapse(&mut self, delta: f32) -> f32 {
        self.left -= delta;
        if self.left <= 0.0 {
            *self = Self::NONE;
        }
        delta * self.scale
    }

    /// The effect of the `boost` operation (spec section 9).
    pub(crate) fn raise(&mut self, by: Self) {
        if by.scale >= self.scale - 0.001 {
            self.left = max(self.left, by.left);
        }
        self.scale = max(self.scale, by.scale);
    }

    /// Whether it keeps an empty belt awake.
    #[inline]
    pub(crate) fn is_felt(self) -> bool {
        (self.scale - 1.0).abs() > Self::UNFELT
    }
}
