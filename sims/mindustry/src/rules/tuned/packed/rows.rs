//! Sixteen belts, field by field.

pub(super) const LANES: usize = 16;
pub(super) type Field<T> = [T; LANES];

/// The `y` of an unused place. No step changes it, and it is the greatest as an unsigned integer.
pub(super) const VACANT: f32 = -1e30;
/// A `watch` that no `rear` reaches.
pub(super) const UNWATCHED: f32 = 2.0;

/// The `idle` of a slot whose belt sleeps, or that has none. It stays so while the slot is empty.
pub(super) const NOT_DOZING: f32 = f32::NEG_INFINITY;

/// The bits of [`Row::flags`].
pub(super) mod flag {
    /// Its front is a belt with the same `rot`.
    pub(crate) const ALIGNED: u32 = 1 << 0;
    /// Its front is the belt in the row before, and nothing else gives to that or looks at it.
    pub(crate) const SOLE_GIVER: u32 = 1 << 1;
    /// What it hands to its front starts at `x = 1`.
    pub(crate) const TURNS_RIGHT: u32 = 1 << 2;
    /// The belt in the row after is aligned with it, or its sole giver.
    pub(crate) const FED_IN_LANE: u32 = 1 << 3;
    /// The belt behind is aligned with it, but lies in another lane.
    pub(crate) const FED_OVER_SEAM: u32 = 1 << 4;

    /// It is in the update list, or a ghost.
    pub(crate) const AWAKE: u32 = 1 << 5;
    /// The belt that it is aligned with, or the sole giver of, is updated before it.
    pub(crate) const FRONT_FIRST: u32 = 1 << 7;
    /// The kernel hands its items over: it is the sole giver of a belt that is awake.
    pub(crate) const HANDS: u32 = 1 << 8;
    /// The second pass must ask its front about an item at its end.
    pub(crate) const ASKS: u32 = 1 << 9;
    /// Its front has refused, and will say when that may have changed.
    pub(crate) const WAITS: u32 = 1 << 10;
    /// The kernel's guess for this tick may be wrong.
    pub(crate) const STALE: u32 = 1 << 11;
}

/// What lies on a row of belts.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Cargo {
    /// Oldest first, and then [`VACANT`].
    pub y: [Field<f32>; 3],
    pub rear: Field<f32>,
    /// An item id in each byte, the newest lowest. Bytes beyond the entries mean nothing.
    pub items: Field<u32>,
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Row {
    pub flags: Field<u32>,
    /// The spec's `move`.
    pub step: Field<f32>,
    /// The `rear` from which a waiting giver must be woken.
    pub watch: Field<f32>,
    /// It counts only while the belt is empty and awake.
    pub idle: Field<f32>,
    /// Twice the items that the kernel handed on in earlier ticks, plus 1 if it did in this one.
    pub handed: Field<u32>,
    /// Before and after this tick's update; see [`Moment`].
    pub cargo: [Cargo; 2],
}

impl Row {
    pub(super) const BLANK: Self = Self {
        flags: [0; LANES],
        step: [0.0; LANES],
        watch: [UNWATCHED; LANES],
        idle: [NOT_DOZING; LANES],
        handed: [0; LANES],
        cargo: [const { Cargo { y: [[VACANT; LANES]; 3], rear: [1.0; LANES], items: [0; LANES] } };
            2],
    };
}

/// The `x` that goes with each `y` of a row, in both moments; 0 for an unused place.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct OffsetRow(pub [[Field<f32>; 3]; 2]);

/// A row's boosts, in both moments.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct BoostRow {
    pub speed: Field<f32>,
    pub scale: [Field<f32>; 2],
    pub left: [Field<f32>; 2],
}

impl BoostRow {
    pub(super) const BLANK: Self =
        Self { speed: [0.0; LANES], scale: [[1.0; LANES]; 2], left: [[0.0; LANES]; 2] };
}

/// One of the two copies of what changes. They swap meanings as a tick begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Moment(bool);

impl Moment {
    #[inline]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub(super) fn other(self) -> Self {
        Self(!self.0)
    }
}

/// A lane of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Cell(u32);

impl Cell {
    #[inline]
    pub(super) fn new(row: usize, lane: usize) -> Self {
        Self((row * LANES + lane) as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(super) fn row(self) -> usize {
        self.index() / LANES
    }

    #[inline]
    pub(super) fn lane(self) -> usize {
        self.index() % LANES
    }

    #[inline]
    pub(super) fn ahead(self) -> Self {
        Self(self.0 - LANES as u32)
    }

    #[inline]
    pub(super) fn behind(self) -> Self {
        Self(self.0 + LANES as u32)
    }
}
