//! References between buildings.

use std::num::NonZeroU32;

use tinyvec::TinyVec;

use crate::rules::{Direction, Kind, limits};

// From the lowest bit: a byte of kind, two bits of heading, a bit that is always set, the index.
const HEADING_SHIFT: u32 = 8;
const STANDS: NonZeroU32 = NonZeroU32::new(1 << 10).unwrap();
const INDEX_SHIFT: u32 = 11;

const _: () = assert!(size_of::<Kind>() == 1 && limits::BUILDINGS <= 1 << (32 - INDEX_SHIFT));

/// A standing building: its kind, and its index among the belts or among the machines.
///
/// Ids never affect a result, and are used again after a removal. They carry the kind so that
/// choosing a rule touches no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Id(NonZeroU32);

impl Id {
    pub(crate) fn new(kind: Kind, index: usize) -> Self {
        Self(STANDS | (index as u32) << INDEX_SHIFT | kind as u32)
    }

    /// The form in which processors keep it.
    pub(crate) fn key(self) -> u32 {
        self.0.get()
    }

    #[inline]
    pub(crate) fn from_key(key: u32) -> Self {
        Self(STANDS | key)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        (self.0.get() >> INDEX_SHIFT) as usize
    }

    #[inline]
    pub(crate) fn kind(self) -> Kind {
        Kind::from_byte(self.0.get() as u8)
    }

    #[inline]
    pub(crate) fn is(self, kind: Kind) -> bool {
        self.0.get() as u8 == kind as u8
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
        Self(id.0 | u32::from(heading.rot()) << HEADING_SHIFT)
    }

    #[inline]
    pub(crate) fn id(self) -> Id {
        Id(STANDS | (self.0.get() & !(3 << HEADING_SHIFT)))
    }

    #[inline]
    pub(crate) fn heading(self) -> Direction {
        Direction::from_rot((self.0.get() >> HEADING_SHIFT) as i32)
    }
}

/// A neighbour list. The ring of a block of size 3 needs no allocation.
pub(crate) type Links = TinyVec<[Link; 12]>;

/// Only fills the unused places of a list.
impl Default for Link {
    fn default() -> Self {
        Self(STANDS)
    }
}
