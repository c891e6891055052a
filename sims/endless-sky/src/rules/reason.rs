//! Why a check fails, as data.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::origin::{Origin, Quote};

/// The first test that a check fails, with the line that asks for it and the values that it met.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Reason {
    /// The test.
    pub test: Test,
    /// Where the line is.
    #[serde(flatten)]
    pub origin: Origin,
    /// The line.
    pub text: String,
    /// The values on both sides.
    pub values: Values,
}

impl Reason {
    pub(crate) fn new(test: Test, quote: &Quote, values: Values) -> Self {
        Self { test, origin: quote.origin.clone(), text: quote.text.to_string(), values }
    }
}

/// The tests that stand between a mission and its offer, acceptance or completion.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Test {
    /// The planet is its source.
    Source,
    /// It is offered on planets, and this one has the screen for it.
    Place,
    /// `to offer` holds.
    ToOffer,
    /// `to fail` does not hold, and the mission is not marked as failed.
    ToFail,
    /// It was offered less often than `repeat` allows.
    Repeat,
    /// The pilot has the credits and outfits that an action takes, and is where it applies.
    Action,
    /// A waypoint can be picked, or none is left.
    Waypoint,
    /// A stopover can be picked, or none is left.
    Stopover,
    /// A destination can be picked, or the pilot is there.
    Destination,
    /// What its actions name is defined.
    Defined,
    /// `to accept` holds.
    ToAccept,
    /// Its load fits, or has arrived.
    Load,
    /// `to complete` holds.
    ToComplete,
    /// A filter that was asked about by itself.
    Filter,
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Place => "place",
            Self::Source => "source",
            Self::ToOffer => "to offer",
            Self::ToFail => "to fail",
            Self::Repeat => "repeat",
            Self::Action => "action",
            Self::Waypoint => "waypoint",
            Self::Stopover => "stopover",
            Self::Destination => "destination",
            Self::Defined => "definitions",
            Self::ToAccept => "to accept",
            Self::Load => "load",
            Self::ToComplete => "to complete",
            Self::Filter => "filter",
        })
    }
}

/// What a failing line wanted, and what it found.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Values {
    /// A line of conditions.
    #[non_exhaustive]
    Conditions {
        /// The line's value.
        value: i64,
        /// The left and right side, if the line is a comparison.
        sides: Option<[i64; 2]>,
        /// The conditions that it read, in order.
        read: Vec<(String, i64)>,
    },
    /// Several lines that decide together, such as the alternatives of an `or`.
    #[non_exhaustive]
    Together {
        /// Each line's part.
        lines: Vec<Reason>,
    },
    /// A line that does not parse, which makes its whole set false.
    Malformed,
    /// A list of names, and what the place has instead.
    #[non_exhaustive]
    Names {
        /// The planet or system that was tested.
        place: String,
        /// What was compared, such as `government` or `attributes`.
        property: &'static str,
        /// The list.
        wanted: Vec<String>,
        /// What the place has.
        found: Vec<String>,
    },
    /// A range of jumps.
    #[non_exhaustive]
    Distance {
        /// The system that was tested.
        place: String,
        /// The system that the jumps are counted from.
        from: String,
        /// The least and most jumps allowed.
        wanted: [i32; 2],
        /// The jumps, if there is a route.
        found: Option<i32>,
    },
    /// An amount, such as credits or tons.
    #[non_exhaustive]
    Amount {
        /// What is counted.
        of: String,
        /// How much is needed.
        wanted: i64,
        /// How much there is.
        found: i64,
    },
    /// A plain fact, such as that a planet is not on the map.
    #[non_exhaustive]
    Fact {
        /// The fact, in words.
        fact: String,
    },
}

impl Values {
    pub(crate) fn fact(fact: impl Into<String>) -> Self {
        Self::Fact { fact: fact.into() }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Conditions { value, sides, read } => {
                let mut parts: Vec<_> =
                    read.iter().map(|(name, value)| format!("\"{name}\" is {value}")).collect();
                match sides {
                    Some([left, right]) => parts.push(format!("the sides are {left} and {right}")),
                    None if read.is_empty() => parts.push(format!("its value is {value}")),
                    None => {}
                }
                f.write_str(&parts.join("; "))
            }
            Self::Together { lines } => {
                let parts: Vec<_> = lines.iter().map(|line| line.values.to_string()).collect();
                f.write_str(&parts.join("; "))
            }
            Self::Malformed => f.write_str("this does not parse, so the whole set is false"),
            Self::Names { place, property, found, .. } if found.is_empty() => {
                write!(f, "{place} has no {property}")
            }
            Self::Names { place, property: "name", .. } => write!(f, "this is {place}"),
            Self::Names { place, property, found, .. } => {
                write!(f, "{place} has the {property} {}", found.join(", "))
            }
            Self::Distance { place, from, wanted: [least, most], found: Some(jumps) } => {
                write!(f, "the jumps from {from} to {place} are {jumps}, not {least} to {most}")
            }
            Self::Distance { place, from, .. } => {
                write!(f, "no route leads from {from} to {place}")
            }
            Self::Amount { of, wanted, found } => write!(f, "{of}: needs {wanted}, has {found}"),
            Self::Fact { fact } => f.write_str(fact),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}: `{}`: {}", self.origin, self.test, self.text, self.values)
    }
}
