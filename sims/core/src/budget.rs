//! The limit on work.

use std::error::Error;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// How much work a run may still do.
///
/// A unit is roughly ten nanoseconds: one building for one tick, or one skipped random number.
/// Sims pay before they work wherever they know the price, so an absurd request fails at once.
///
/// ```
/// let mut budget = sametick_core::Budget::new(1_000);
/// assert!(budget.spend(900).is_ok());
/// assert!(budget.spend(200).is_err());
/// assert_eq!(budget.left(), 100);
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limit: u64,
    left: u64,
    stop: Option<Arc<AtomicBool>>,
}

impl PartialEq for Budget {
    fn eq(&self, other: &Self) -> bool {
        self.limit == other.limit && self.left == other.left
    }
}

impl Eq for Budget {}

/// A run asked for more work than its [`Budget`] allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OverBudget {
    /// The work done so far plus the work that was refused.
    pub needed: u64,
    /// The budget's limit.
    pub limit: u64,
}

/// The last source of every refusal of work. A transparent wrapper hides the error inside it, but
/// passes on that error's source.
#[derive(Debug, thiserror::Error)]
#[error("the work budget is spent")]
pub(crate) struct Spent;

impl OverBudget {
    /// Whether `error` is a refusal of work, however deep in other errors that is wrapped.
    ///
    /// ```
    /// use sametick_core::{Budget, OverBudget, SimError};
    /// let wrapped = SimError::from(Budget::new(1).spend(2).unwrap_err());
    /// assert!(OverBudget::is_cause_of(&wrapped));
    /// assert!(!OverBudget::is_cause_of(&SimError::invalid("the tile is taken")));
    /// ```
    pub fn is_cause_of(error: &(dyn Error + 'static)) -> bool {
        std::iter::successors(Some(error), |&error| error.source()).any(|cause| cause.is::<Spent>())
    }

    /// The [source](Error::source) to give from an error that has put a refusal of work into words
    /// of its own, so that [`is_cause_of`](Self::is_cause_of) still finds it.
    pub fn marker() -> &'static (dyn Error + 'static) {
        &Spent
    }
}

impl fmt::Display for OverBudget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { needed, limit } = self;
        write!(f, "this needs at least {needed} units of work, and the limit is {limit}")
    }
}

impl Error for OverBudget {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&Spent)
    }
}

impl Budget {
    /// The default limit: twice the work of 100,000 buildings for 20,000 ticks.
    pub const DEFAULT_LIMIT: u64 = 4_000_000_000;

    /// A budget of `limit` units.
    pub const fn new(limit: u64) -> Self {
        Self { limit, left: limit, stop: None }
    }

    /// Refuses all further work once `flag` is set, so that another thread can end a run.
    #[must_use]
    pub fn stopped_by(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// A budget of its own for a part of the work, which stops when this one does. What it spends
    /// is not taken from this one.
    #[must_use]
    pub fn portion(&self, limit: u64) -> Self {
        Self { limit, left: limit, stop: self.stop.clone() }
    }

    /// Pays for `units` of work, or refuses and pays nothing.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), OverBudget> {
        if units > self.left || self.stop.as_ref().is_some_and(|it| it.load(Ordering::Relaxed)) {
            let needed = (self.limit - self.left).saturating_add(units);
            return Err(OverBudget { needed, limit: self.limit });
        }
        self.left -= units;
        Ok(())
    }

    /// The units not yet spent.
    pub fn left(&self) -> u64 {
        self.left
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(Self::DEFAULT_LIMIT)
    }
}
