//! Chances by hit points.

use schemars::JsonSchema;
use serde::Serialize;

/// The chance of each number of hit points that a fighter can end with. It serialises as a list
/// of `[hit points, chance]`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[serde(transparent)]
pub struct Distribution(Vec<(i32, f64)>);

impl Distribution {
    /// Hit points and their chance, from the fewest up. Those that cannot happen are left out.
    pub fn entries(&self) -> &[(i32, f64)] {
        &self.0
    }

    /// The chance of exactly `hp`.
    pub fn chance(&self, hp: i32) -> f64 {
        self.0.binary_search_by_key(&hp, |entry| entry.0).map_or(0.0, |at| self.0[at].1)
    }

    /// The chance of no hit points.
    pub fn death(&self) -> f64 {
        self.0.first().filter(|entry| entry.0 == 0).map_or(0.0, |entry| entry.1)
    }

    /// The mean, with death as 0.
    pub fn mean(&self) -> f64 {
        self.0.iter().fold(0.0, |sum, &(hp, chance)| sum + f64::from(hp) * chance)
    }

    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Enters a chance in any order. Call `settle` after the last.
    #[inline]
    pub(super) fn add(&mut self, hp: i32, chance: f64) {
        match self.0.last_mut() {
            Some(last) if last.0 == hp => last.1 += chance,
            _ if chance != 0.0 => self.0.push((hp, chance)),
            _ => {}
        }
    }

    pub(super) fn settle(&mut self) {
        if self.0.is_sorted_by(|lower, higher| lower.0 < higher.0) {
            return;
        }
        // Ordering by chance too makes the sums independent of the sorting algorithm.
        self.0.sort_unstable_by_key(|&(hp, chance)| (hp, chance.to_bits()));
        self.0.dedup_by(|later, kept| {
            let same = later.0 == kept.0;
            if same {
                kept.1 += later.1;
            }
            same
        });
    }
}
