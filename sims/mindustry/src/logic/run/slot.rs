//! A value as the interpreter keeps it: plain data, with no pointer (spec section 4).

use super::host::Reading;
use super::known::KnownId;
use super::text::TextId;
use crate::logic::math::nearly_equal;
use crate::logic::{Content, Property, Test};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Slot {
    /// What it counts as in arithmetic, so that arithmetic need not look at `object`.
    pub(super) number: f64,
    pub(super) object: Object,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Object {
    /// It is a number.
    None,
    Null,
    Text(TextId),
    Building(KnownId),
    Content(Content),
    Property(Property),
}

impl Slot {
    pub(super) const NULL: Self = Self { number: 0.0, object: Object::Null };

    /// The number, or null if it is not finite.
    #[inline(always)]
    pub(super) fn number(number: f64) -> Self {
        if !number.is_finite() {
            // A branch, so that the next instruction need not wait for the comparison.
            std::hint::cold_path();
            return Self::NULL;
        }
        Self { number, object: Object::None }
    }

    #[inline(always)]
    pub(super) fn object(object: Object) -> Self {
        Self { number: 1.0, object }
    }

    #[inline(always)]
    pub(super) fn building(building: Option<KnownId>) -> Self {
        building.map_or(Self::NULL, |id| Self::object(Object::Building(id)))
    }

    /// Nothing if the reading is not established.
    #[inline(always)]
    pub(super) fn reading(reading: Reading) -> Option<Self> {
        match reading {
            Reading::Null => Some(Self::NULL),
            Reading::Number(number) => Some(Self::number(number)),
            Reading::Content(content) => Some(Self::object(Object::Content(content))),
            Reading::NotEstablished => None,
        }
    }

    #[inline(always)]
    pub(super) fn is_number(&self) -> bool {
        matches!(self.object, Object::None)
    }

    /// Its number as a position in a list. A negative one is in no list.
    #[inline(always)]
    pub(super) fn position(&self) -> usize {
        self.number as i32 as u32 as usize
    }
}

#[inline(always)]
pub(super) fn holds(test: Test, a: &Slot, b: &Slot) -> bool {
    match test {
        Test::Equal => equal(a, b),
        Test::NotEqual => !equal(a, b),
        Test::StrictEqual => a == b,
        Test::LessThan => a.number < b.number,
        Test::LessThanEq => a.number <= b.number,
        Test::GreaterThan => a.number > b.number,
        Test::GreaterThanEq => a.number >= b.number,
        Test::Always => true,
    }
}

#[inline(always)]
fn equal(a: &Slot, b: &Slot) -> bool {
    if a.is_number() || b.is_number() {
        nearly_equal(a.number, b.number)
    } else {
        a.object == b.object
    }
}
