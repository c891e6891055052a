//! The request for a battle, and what it selects (section 3).

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Combat;

/// The eleven words with which the rest of the game asks for a battle. Grade D.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Request {
    /// Picks the generator and its layout; −1 draws 0 or 1.
    pub selector: i16,
    /// −1 draws a seed below 1000, and −2 derives one from the location.
    pub seed: i16,
    /// The enemies.
    pub forces: [Force; 3],
}

/// One of a request's three triples. Grade R.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    /// The index of a [`Descriptor`](crate::Descriptor).
    pub key: i16,
    /// The variant, from 1.
    pub variant: i16,
    /// The head count.
    pub quantity: i16,
}

impl Force {
    /// The padding for a triple that is not used.
    pub const NONE: Self = Self { key: -1, variant: 0, quantity: 0 };
}

impl From<[i16; 11]> for Request {
    fn from(words: [i16; 11]) -> Self {
        let force =
            |at: usize| Force { key: words[at], variant: words[at + 1], quantity: words[at + 2] };
        Self { selector: words[0], seed: words[1], forces: [2, 5, 8].map(force) }
    }
}

/// A request whose selector and seed are settled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Normalised {
    /// The selector.
    pub selector: i16,
    /// The seed of the battlefield.
    pub seed: u16,
    /// The enemies.
    pub forces: [Force; 3],
}

/// The game's nine battlefield generators. Three layouts of `City` are modelled. Grade R.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "the names are all that is known of most")]
pub enum Theatre {
    Castle,
    Mine,
    City,
    Wilderness,
    Citadel,
    Fortress,
    Tombs,
    Cave,
    Empty,
}

impl fmt::Display for Theatre {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl Normalised {
    /// The generator that the selector picks. Grade R.
    pub fn generator(&self) -> Theatre {
        match self.selector {
            0..=8 | 39 | 40 | 122..=126 => Theatre::Castle,
            10..=16 | 102..=105 | 108 | 109 | 127..=137 => Theatre::Mine,
            17..=38 | 41..=45 | 86 | 106 | 107 => Theatre::City,
            46..=85 | 97..=99 | 111..=121 => Theatre::Wilderness,
            87..=93 | 110 => Theatre::Citadel,
            94 => Theatre::Fortress,
            95 => Theatre::Tombs,
            96 | 100 | 101 => Theatre::Cave,
            _ => Theatre::Empty,
        }
    }

    /// 7, 8 or 9, if the selector is one that is modelled. Grade R.
    pub fn family(&self) -> Option<u8> {
        match self.selector {
            21 | 22 => Some(7),
            31 | 33 | 44 | 45 | 107 => Some(8),
            28 | 29 | 41 | 42 | 106 => Some(9),
            _ => None,
        }
    }
}

impl Combat {
    /// Settles a request's selector and seed. Grade R.
    pub fn normalise(&mut self, request: Request) -> Normalised {
        let selector = match request.selector {
            -1 => self.rng.below(2, "the selector") as i16,
            selector => selector,
        };
        let seed = match request.seed {
            -1 => self.rng.below(1000, "the battlefield's seed") as i16,
            // QUIRK: this seed counts `party_seed` twice (section 3; `request`).
            -2 => self.battle.party_seed.wrapping_add(self.battle.location),
            seed => seed,
        };
        let seed = seed.wrapping_add(self.battle.party_seed).cast_unsigned();
        Normalised { selector, seed, forces: request.forces }
    }
}
