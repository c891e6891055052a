//! What a variable holds, as a caller sees it (spec section 4).

use std::fmt;

use super::spelling::spell_number;
use super::{Content, Property};
use crate::Tile;

/// The value of a variable or operand. It displays as a program would write it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// A number, which is always finite.
    Number(f64),
    /// What variables start as, and what an infinite or undefined result becomes.
    Null,
    /// A string.
    Text(String),
    /// A building, which may have been removed since.
    Building {
        /// Its block.
        block: Content,
        /// Its origin.
        at: Tile,
    },
    /// A type of thing, or a team.
    Content(Content),
    /// A property, such as `@enabled`.
    Property(Property),
}

impl Value {
    /// What it counts as in arithmetic: 0 for null, and 1 for every other object.
    pub fn number(&self) -> f64 {
        match self {
            Self::Number(number) => *number,
            Self::Null => 0.0,
            _ => 1.0,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // `print` hides a small fraction, which is often just what its author is looking for.
            Self::Number(number) if number.fract() != 0.0 => write!(f, "{number:?}"),
            Self::Number(number) => spell_number(*number, f),
            Self::Null => f.write_str("null"),
            Self::Text(text) => write!(f, "\"{}\"", text.replace('\n', "\\n")),
            Self::Building { block, at } => write!(f, "{} at {at}", block.name()),
            Self::Content(content) => write!(f, "@{}", content.name()),
            Self::Property(property) => write!(f, "@{property}"),
        }
    }
}
