//! The percentage above a building (spec section 7).

use std::cmp::Ordering;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Ending;

const MEMORY_MS: u32 = 300_000;
const LONGEST_SPAN_MS: u32 = 180_000;

/// A site's running average of the time that it spends on completed programs. It displays as the
/// game's label, such as `22%+`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Productivity {
    thousandths: u16,
    before: u16,
    /// Game time 0 at first, however late the site was built.
    last_end_ms: u32,
}

impl Productivity {
    /// The average, from 0 to 999.
    pub fn thousandths(self) -> u16 {
        self.thousandths
    }

    /// The percentage that the game shows for an average, in which 98% counts as full.
    pub fn shown_percent(thousandths: u16) -> u16 {
        (thousandths.min(980) / 10) * 100 / 98
    }

    pub(super) fn program_ended(&mut self, now_ms: u32, ending: Option<Ending>) {
        let span_ms = now_ms.saturating_sub(self.last_end_ms).min(LONGEST_SPAN_MS);
        self.last_end_ms = now_ms;
        let Some(ending) = ending else { return };
        let earned = if ending == Ending::Completed { 1000 * span_ms } else { 0 };
        let kept = u32::from(self.thousandths) * (MEMORY_MS - span_ms);
        self.before = self.thousandths;
        self.thousandths = ((kept + earned) / MEMORY_MS) as u16;
    }
}

impl fmt::Display for Productivity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = Self::shown_percent(self.thousandths);
        let trend = match self.thousandths.cmp(&self.before) {
            _ if shown == 0 || shown == 100 => "",
            Ordering::Greater => "+",
            Ordering::Less => "-",
            Ordering::Equal => "=",
        };
        write!(f, "{shown}%{trend}")
    }
}
