//! The account of a generator's draws.

use serde::{Deserialize, Serialize};

/// One random decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[non_exhaustive]
pub struct Draw {
    /// The exclusive upper bound, or 0 for an unbounded draw.
    pub bound: u64,
    /// What was drawn.
    pub value: u64,
    /// What the draw decides, such as `"plague strikes"`.
    pub decides: &'static str,
}

impl Draw {
    /// The draw as a trace spells it: `[bound, value]`.
    pub fn pair(self) -> [u64; 2] {
        [self.bound, self.value]
    }
}

/// Counts a generator's draws and, while it is observed, keeps them.
///
/// Each game's generator owns one, so a copy of a state carries its account along. Unobserved, a
/// draw costs an addition and a comparison. Only the count is serialised and compared.
///
/// ```
/// let mut ledger = sametick_core::Ledger::new();
/// ledger.record(6, 4, "unobserved roll");
/// ledger.observe(100);
/// ledger.record(6, 0, "observed roll");
/// assert_eq!(ledger.take()[0].decides, "observed roll");
/// assert_eq!(ledger.count(), 2);
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
pub struct Ledger {
    count: u64,
    room: usize,
    kept: Vec<Draw>,
}

impl Ledger {
    /// An unobserved ledger with no draws.
    pub const fn new() -> Self {
        Self { count: 0, room: 0, kept: Vec::new() }
    }

    /// Enters one draw.
    #[inline]
    pub fn record(&mut self, bound: u64, value: u64, decides: &'static str) {
        self.count = self.count.wrapping_add(1);
        if self.room != 0 {
            self.keep(bound, value, decides);
        }
    }

    #[cold]
    fn keep(&mut self, bound: u64, value: u64, decides: &'static str) {
        self.room -= 1;
        self.kept.push(Draw { bound, value, decides });
    }

    /// The number of draws ever entered, observed or not.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// Forgets the kept draws and keeps the next `at_most`. Later ones are only counted.
    pub fn observe(&mut self, at_most: usize) {
        self.kept.clear();
        self.room = at_most;
    }

    /// The draws kept since [`observe`](Self::observe), oldest first.
    pub fn draws(&self) -> &[Draw] {
        &self.kept
    }

    /// Returns the kept draws and stops observing.
    pub fn take(&mut self) -> Vec<Draw> {
        self.room = 0;
        std::mem::take(&mut self.kept)
    }
}

impl PartialEq for Ledger {
    fn eq(&self, other: &Self) -> bool {
        self.count == other.count
    }
}

impl Eq for Ledger {}

impl From<u64> for Ledger {
    fn from(count: u64) -> Self {
        Self { count, ..Self::new() }
    }
}

impl From<Ledger> for u64 {
    fn from(ledger: Ledger) -> Self {
        ledger.count
    }
}
