//! The account of what a building has done.

use serde::{Deserialize, Serialize};

/// What a building has done since it was placed. The game keeps no such account, and it affects
/// nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Meter {
    /// The items that it handed to other buildings; for an unloader, those that it moved.
    pub items_out: u64,
    /// The liquid that it handed to other buildings.
    pub liquid_out: f64,
    /// The sum of its `efficiency` over its updates.
    pub work: f64,
    /// The updates in which it had no room.
    pub blocked: u64,
    /// For each of its `input_items`, the updates in which it had room but lacked that item.
    pub lacking_items: [u64; 4],
    /// Over the updates in which it had room, the sum of the missing share of its first input
    /// liquid.
    pub lacking_liquid: f64,
    /// The items or liquid that it produced.
    pub made: f64,
    /// The same as `lacking_liquid`, for the second of its `input_liquids`.
    #[serde(default)]
    pub lacking_second_liquid: f64,
    /// The updates in which it was disabled.
    #[serde(default)]
    pub disabled: u64,
    /// The sum over its updates of the heat that it showed or gathered.
    #[serde(default)]
    pub heat: f64,
    /// Over the updates in which its product had room, the sum of the missing share of its heat.
    #[serde(default)]
    pub lacking_heat: f64,
    /// For a maker of several liquids, the part of `work` for which none of them had room.
    #[serde(default)]
    pub wasted_work: f64,
}

impl Meter {
    /// The most input items and liquids of a block. Reading a table checks them.
    pub(crate) const INPUTS: (usize, usize) = (4, 2);

    /// What it lacked of each of its `input_liquids`.
    pub fn lacking_liquids(&self) -> impl Iterator<Item = f64> + use<> {
        [self.lacking_liquid, self.lacking_second_liquid].into_iter()
    }

    #[inline]
    pub(crate) fn lacking_liquid_mut(&mut self, index: usize) -> &mut f64 {
        if index == 0 { &mut self.lacking_liquid } else { &mut self.lacking_second_liquid }
    }

    /// Adds `times` what its whole-number counts gained from `first` to `then`.
    pub(crate) fn repeat_counts(&mut self, first: &Self, then: &Self, times: u64) {
        let grow = |total: &mut u64, first: u64, then: u64| {
            *total = total.wrapping_add(then.wrapping_sub(first).wrapping_mul(times));
        };
        self.made += (then.made - first.made) * times as f64;
        grow(&mut self.blocked, first.blocked, then.blocked);
        for (index, total) in self.lacking_items.iter_mut().enumerate() {
            grow(total, first.lacking_items[index], then.lacking_items[index]);
        }
    }
}
