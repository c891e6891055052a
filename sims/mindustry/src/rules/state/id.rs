//! References between buildings.

use std::num::NonZeroU32;

use tinyvec::ArrayVec;

use crate::rules::{Direction, Kind};

/// A standing building: its kind, and its index among the belts or among the machines.
///
/// Ids never affect a result. They carry the kind so that choosing a rule touches no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(NonZeroU32);

impl Id {
    const STANDS: NonZeroU32 = NonZeroU32::new(1 << 5).unwrap();

    pub(crate) fn new(kind: Kind, index: usize) -> Self {
        Self(Self::STANDS | (index as u32) << 8 | kind as u32)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0.get() >> 8) as usize
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        Kind::from_bits(self.0.get())
    }

    #[inline]
    pub(crate) fn is(self, kind: Kind) -> bool {
        self.0.get() & 31 == kind as u32
    }
}

/// A building, and the heading of what passes between it and another.
///
/// In a neighbour list it is the receiver; as the argument `from` it is the giver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Link(NonZeroU32);

impl Link {
    #[inline]
    pub(crate) fn new(id: Id, heading: Direction) -> Self {
        Self(id.0 | u32::from(heading.rot()) << 6)
    }

    #[inline]
    pub(crate) fn id(self) -> Id {
        Id(Id::STANDS | (self.0.get() & !(3 << 6)))
    }

    #[inline]
    pub(crate) fn heading(self) -> Direction {
        Direction::from_rot((self.0.get() >> 6) as i32)
    }
}

/// A neighbour list. The largest ring has 16 tiles.
pub(crate) type Links = ArrayVec<[Link; 16]>;

/// Only fills the unused places of a list.
impl Default for Link {
    fn default() -> Self {
        Self(Id::STANDS)
    }
}
