//! Which requests an economy serves first (spec section 9).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::RuleError;

const ROUND_MS: u32 = 200;
const EVICTION_PAUSE_MS: u32 = 18_000;

/// The player's setting for an input queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Priority {
    /// Weight 0.
    VeryLow,
    /// Weight 1.
    Low,
    /// Weight 64.
    Normal,
    /// Weight 4096.
    High,
    /// The greatest urgency there is.
    VeryHigh,
}

/// A place that has some of one item.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Supply {
    /// How many it has.
    pub available: u32,
    /// Whether it is a warehouse.
    pub stored: bool,
}

/// An open request for which a supply was found. Times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The index of that supply.
    pub supply: usize,
    /// The walking time from it.
    pub cost: u32,
    /// The player's setting.
    pub priority: Priority,
    /// When the next item is wanted.
    pub required: u32,
    /// When the request was last given one, or made.
    pub last_served: u32,
    /// Whether it comes from a building site.
    #[serde(default)]
    pub construction: bool,
    /// For a worker request, when its building last evicted someone.
    #[serde(default)]
    pub evicted: Option<u32>,
}

impl Request {
    /// How much too soon an item sent now would be there.
    fn early_ms(&self, now_ms: u32) -> i64 {
        i64::from(self.required) - (i64::from(now_ms) + 15_000 + 2 * i64::from(self.cost))
    }

    fn urgency(&self, now_ms: u32) -> u32 {
        if self.evicted.is_some_and(|then| now_ms.wrapping_sub(then) < EVICTION_PAUSE_MS) {
            return 0;
        }
        let weight: u32 = match self.priority {
            Priority::VeryLow => 0,
            Priority::Low => 1,
            Priority::Normal => 64,
            Priority::High => 4096,
            Priority::VeryHigh => return u32::MAX,
        };
        let since = if self.construction { self.required } else { self.last_served };
        let waited_ms = now_ms.saturating_sub(since).max(1);
        let nearness = 30_000u32.saturating_sub(self.cost).max(1);
        // QUIRK: section 9, `pairing-scarce`. The product overflows within seconds.
        weight.wrapping_mul(waited_ms).wrapping_mul(nearness)
    }
}

/// What one round of pairing decided.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Round {
    /// Each request's urgency, or `None` if it is deferred.
    pub urgency: Vec<Option<u32>>,
    /// The indices of the requests that get an item, in the order served.
    pub served: Vec<usize>,
    /// The delay in milliseconds before the round that this one schedules.
    pub again: Option<u32>,
}

/// One round of pairing requests with their supplies.
///
/// ```
/// use sametick_widelands::{Priority, Request, Supply, balance};
/// let normal = Request {
///     supply: 0,
///     cost: 18_000,
///     priority: Priority::Normal,
///     required: 0,
///     last_served: 661_728,
///     construction: false,
///     evicted: None,
/// };
/// let high = Request { cost: 10_800, priority: Priority::High, ..normal };
/// let round = balance(699_549, &[Supply { available: 1, stored: true }], &[normal, high])?;
/// assert_eq!(round.served, [0], "the high priority has overflowed");
/// # Ok::<(), sametick_widelands::RuleError>(())
/// ```
pub fn balance(now_ms: u32, supplies: &[Supply], requests: &[Request]) -> Result<Round, RuleError> {
    let mut urgency = Vec::with_capacity(requests.len());
    for (index, request) in requests.iter().enumerate() {
        let supply = supplies.get(request.supply).ok_or_else(|| {
            RuleError::invalid(format!("request {index}: there is no supply {}", request.supply))
        })?;
        let deferred = supply.stored && request.early_ms(now_ms) > ROUND_MS.into();
        urgency.push((!deferred).then(|| request.urgency(now_ms)));
    }
    let mut ranked: Vec<(u32, usize)> =
        urgency.iter().enumerate().filter_map(|(index, &rank)| Some((rank?, index))).collect();
    ranked.sort_unstable_by(|a, b| b.cmp(a));
    let least = ranked.first().map_or(0, |&(highest, _)| highest.min(1));
    let mut left: Vec<u32> = supplies.iter().map(|supply| supply.available).collect();
    let mut served = Vec::new();
    for &(_, index) in ranked.iter().take_while(|&&(rank, _)| rank >= least) {
        let left = &mut left[requests[index].supply];
        if *left > 0 {
            *left -= 1;
            served.push(index);
        }
    }
    let again = if ranked.is_empty() {
        requests.iter().map(|request| request.early_ms(now_ms) as u32).min()
    } else {
        Some(ROUND_MS)
    };
    Ok(Round { urgency, served, again })
}
