//! What whoever runs a world should be told about its programs.

use std::fmt;

use crate::Tile;
use crate::logic::{Code, Gap, Warning};

/// Something about a processor that the game would not mention, or that is missing here.
#[derive(Clone, Debug)]
pub(crate) enum News {
    Gap(Gap),
    TooLong(Tile),
    Refused(Tile, Warning),
    BindsUnits(Tile),
    SensesPower(Tile),
}

impl fmt::Display for News {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gap(gap) => gap.fmt(f),
            Self::TooLong(at) => write!(
                f,
                "the processor at {at} stays as it was: it takes at most {} bytes of program",
                Code::MOST_BYTES
            ),
            Self::Refused(at, fault) => write!(
                f,
                "the processor at {at} refuses its program: in line {}, {fault}",
                fault.span.line
            ),
            Self::BindsUnits(at) => {
                write!(f, "the processor at {at} commands units, and there are none here")
            }
            Self::SensesPower(at) => write!(
                f,
                "the processor at {at} senses power; no network runs, so it sees a blackout"
            ),
        }
    }
}
