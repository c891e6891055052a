//! How well a rule is established (section 1).

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

/// The evidence for a rule, weakest first, so that `min` finds what a result rests on.
///
/// The order is sametick's. The devlog ranks below the later research, which corrects it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[non_exhaustive]
pub enum Grade {
    /// U: unknown or disputed. The rules stop, or take the caller's value.
    #[serde(rename = "U")]
    Unknown,
    /// S: sametick's own convention, not the game's.
    #[serde(rename = "S")]
    Convention,
    /// D: stated in the Darklands Restoration Project's devlog #051.
    #[serde(rename = "D")]
    Devlog,
    /// R: later published research.
    #[serde(rename = "R")]
    Research,
    /// R+: its authors report agreement with the original's code in an emulator.
    #[serde(rename = "R+")]
    ReportedChecked,
    /// E: checked here against a sample of published emulator results.
    #[serde(rename = "E")]
    Emulated,
}

impl Grade {
    /// What the grade says of a rule, in a few words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Unknown => "unknown in the original, and assumed",
            Self::Convention => "sametick's own convention",
            Self::Devlog => "stated in a devlog, and not checked against the game",
            Self::Research => "published research, not checked against the game",
            Self::ReportedChecked => "its authors report agreement with the game's code",
            Self::Emulated => "checked against a sample of published emulator results",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
