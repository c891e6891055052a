//! Which rooms are joined, and in what order (spec 5.2).

use serde::{Deserialize, Serialize};

use crate::{Join, Level, Rng};

/// The next pair of rooms to consider.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Plan {
    Neighbours { a: u8 },
    NextButOne { a: u8 },
    Stragglers { a: u8, b: u8 },
    Extras { left: u8 },
    Over,
}

impl Plan {
    pub(super) const FIRST: Self = Self::Neighbours { a: 0 };

    /// Moves on to the next join, given each room's present label.
    pub(super) fn next_join(&mut self, labels: &[u8], rng: &mut Rng) -> Option<Join> {
        let n = labels.len() as u8;
        let differ = |a: u8, b: u8| labels[usize::from(a)] != labels[usize::from(b)];
        let join = |a: u8, b: u8, extra| Some(Join { from: a.into(), to: b.into(), extra });
        loop {
            match *self {
                Self::Neighbours { a } => {
                    let dropped = a > 0 && rng.one_in(50, "other neighbours are dropped");
                    if !dropped && a + 1 < n {
                        *self = Self::Neighbours { a: a + 1 };
                        return join(a, a + 1, false);
                    }
                    *self = Self::NextButOne { a: 0 };
                }
                Self::NextButOne { a } => {
                    match (a..n.saturating_sub(2)).find(|&a| differ(a, a + 2)) {
                        Some(a) => {
                            *self = Self::NextButOne { a: a + 1 };
                            return join(a, a + 2, false);
                        }
                        None => *self = Self::Stragglers { a: 0, b: 0 },
                    }
                }
                Self::Stragglers { a, b } if a < n => match (b..n).find(|&b| differ(a, b)) {
                    Some(b) => {
                        *self = Self::Stragglers { a, b: b + 1 };
                        return join(a, b, false);
                    }
                    None => *self = Self::Stragglers { a: a + 1, b: 0 },
                },
                Self::Stragglers { .. } if n > 2 => {
                    let left = 4 + rng.rn2(n.into(), "number of extra joins") as u8;
                    *self = Self::Extras { left };
                }
                Self::Extras { left } if left > 0 && n > 2 => {
                    *self = Self::Extras { left: left - 1 };
                    let a = rng.rn2(n.into(), "extra join's first room") as u8;
                    let b = rng.rn2((n - 2).into(), "extra join's second room") as u8;
                    // QUIRK: spec 9, `corridors-tiny`. This rules out a + 1 but not a - 1.
                    return join(a, if b >= a { b + 2 } else { b }, true);
                }
                Self::Stragglers { .. } | Self::Extras { .. } | Self::Over => {
                    *self = Self::Over;
                    return None;
                }
            }
        }
    }

    pub(super) fn is_sound(self) -> bool {
        !matches!(self, Self::Neighbours { a } if usize::from(a) >= Level::MAX_ROOMS)
    }
}
