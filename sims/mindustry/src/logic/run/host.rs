//! What the interpreter needs of the world around it.

use serde::{Deserialize, Serialize};

use crate::logic::{Content, GapKind, Property};
use crate::{Rng, Tile};

/// The buildings that programs sense and control. A `key` is that of a standing [`Site`].
pub(crate) trait Host {
    /// The map's width and height.
    fn map_size(&self) -> (i32, i32);

    /// The building that covers a tile.
    fn site_at(&self, tile: Tile) -> Option<Site>;

    /// A property of the building's present state. Null leaves the answer to what its block and
    /// place say.
    fn sense(&mut self, key: u32, property: Property) -> Reading;

    /// How much of something it holds.
    fn amount(&mut self, key: u32, content: Content) -> Reading;

    fn control(&mut self, key: u32, command: Command) -> Effect;

    /// The world's generator, whose ledger also takes the draws of `rand`.
    fn rng(&mut self) -> &mut Rng;
}

/// What never changes about a building.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Site {
    /// The host's own name for it while it stands.
    pub(crate) key: u32,
    pub(crate) block: Content,
    pub(crate) origin: Tile,
    pub(crate) size: u8,
    pub(crate) hardware: Hardware,
}

impl Site {
    /// In the game's units, eight to a tile.
    #[inline]
    pub(super) fn centre(&self) -> (f32, f32) {
        let shift = if self.size.is_multiple_of(2) { 4 } else { 0 };
        ((self.origin.x * 8 + shift) as f32, (self.origin.y * 8 + shift) as f32)
    }
}

/// The part of a building that the interpreter looks after. Snapshots hold it, so new
/// variants go last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Hardware {
    None,
    Processor {
        instructions_per_tick: u8,
        range: f32,
    },
    Memory {
        capacity: u16,
    },
    Message,
    /// Its side in pixels, if that is established.
    Display {
        size: Option<u16>,
    },
    /// It makes a pilot's seat when first asked about one.
    Router,
}

impl Hardware {
    /// Whether it has state from the moment that it is placed, linked or not.
    pub(crate) fn has_state(self) -> bool {
        !matches!(self, Self::None | Self::Router)
    }
}

/// When a processor is updated, and how well it works.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) clock: f64,
    pub(crate) delta: f32,
    /// Its efficiency times its boosted frame time.
    pub(crate) work: f32,
    pub(crate) enabled: bool,
}

/// A building's answer to a sensor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reading {
    Null,
    Number(f64),
    Content(Content),
    NotEstablished,
}

impl Reading {
    /// A share of something, clamped to lie from 0 to 1.
    pub(crate) fn share(share: f32) -> Self {
        share.clamp(0.0, 1.0).into()
    }
}

impl From<f32> for Reading {
    #[inline]
    fn from(number: f32) -> Self {
        Self::Number(number.into())
    }
}

impl From<bool> for Reading {
    #[inline]
    fn from(holds: bool) -> Self {
        Self::Number(holds.into())
    }
}

impl<T: Into<Content>> From<Option<T>> for Reading {
    #[inline]
    fn from(content: Option<T>) -> Self {
        content.map_or(Self::Null, |content| Self::Content(content.into()))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Command {
    Enabled { enabled: bool, wakes: bool },
    Config(Setting),
    Shoot,
}

/// The value of a `control config`.
#[derive(Clone, Copy)]
pub(crate) enum Setting {
    Null,
    Number,
    Content(Content),
    /// A building, by its `@type` and `@config`.
    Building {
        block: Content,
        config: Option<Content>,
    },
}

/// What came of a [`Command`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect {
    Unchanged,
    Changed,
    NotEstablished(GapKind),
}

impl Effect {
    #[inline]
    pub(crate) fn changed_if(changed: bool) -> Self {
        if changed { Self::Changed } else { Self::Unchanged }
    }
}
