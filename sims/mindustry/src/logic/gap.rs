//! What the spec does not establish (its section 14).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Tile;

/// Something that a program did, for which the game's behaviour is not established.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
// Snapshots hold it, so new variants go last.
pub enum GapKind {
    /// A sensor whose reading is not known. It stored null.
    Sensor(super::Property),
    /// `printchar` of content, which gives its icon. Nothing was printed.
    Icon,
    /// `control config` with a value that the building might take. It did nothing.
    Config,
    /// `control shoot` or `shootp` on a turret. It did nothing.
    Shooting,
    /// `control enabled` on a door, which opens it. It did nothing.
    Door,
    /// A name, digit or colour that the game may read in another way. It was taken for a variable.
    Word,
    /// A processor's data is damaged among its links. Those before the damage were kept.
    DamagedLinks,
    /// A number from 2^63 on was printed, to which the game may add a digit.
    LastDigit,
    /// `draw print`, which empties the text in a player's own game. It is kept, as on a server.
    DrawnText,
    /// A link to one of Erekir's cores, reactors, defences or unit plants. It was sensed and
    /// disabled as one of Serpulo's is.
    ErekirLink,
}

impl GapKind {
    /// Whether no more than a printed text can be wrong.
    pub fn is_cosmetic(self) -> bool {
        matches!(self, Self::Icon | Self::LastDigit | Self::DrawnText)
    }
}

impl fmt::Display for GapKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Sensor(property) => {
                return write!(f, "`@{property}` of this is not established, and was read as null");
            }
            Self::Icon => "the icon that `printchar` makes is not established, and was left out",
            Self::Config => "`control config` with this value is not established, and did nothing",
            Self::Shooting => {
                "a turret's turning and firing is not established, and did not happen"
            }
            Self::Door => "opening a door is not established, and it stayed shut",
            Self::Word => {
                "how the game reads a word here is not established; it was taken for a variable"
            }
            Self::DamagedLinks => {
                "what the game makes of damaged links is not established; the sound ones were kept"
            }
            Self::ErekirLink => {
                "sensing and disabling Erekir's cores, reactors, defences and unit plants is not \
                 established; they were treated like Serpulo's"
            }
            Self::LastDigit => "the last digit printed of a number from 2^63 on is not established",
            Self::DrawnText => {
                "`draw print` kept the text, as on a server; in a player's own game it empties it"
            }
        })
    }
}

/// A place at which a run went beyond what is established.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Gap {
    /// The processor's origin.
    pub processor: Tile,
    /// The line of its program, counted from 1, if one is to blame.
    pub line: Option<u32>,
    /// What is not established.
    pub kind: GapKind,
}

impl fmt::Display for Gap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the processor at {}", self.processor)?;
        if let Some(line) = self.line {
            write!(f, ", line {line}")?;
        }
        write!(f, ": {}", self.kind)
    }
}
