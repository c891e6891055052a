//! Runs a site from timer to timer, plays its field worker, and says what each wait is for.

use std::collections::BTreeMap;
use std::sync::Arc;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Amounts, Assumptions};
use crate::files::Building;
use crate::{Action, Ending, EventKind, Mine, ProgramId, RuleError, Site, Task, Worker};

/// Looking at one timer costs a few times as much as firing it.
const TICK_WORK: u64 = 8;
/// What starting a program takes when no retry delay applies.
const START_MS: u64 = 10;

/// What a site's time is spent on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// The durations of `sleep` and `animate`.
    Written,
    /// The worker is away.
    Field,
    /// The worker walks to the flag with a ware, and back.
    Walking,
    /// A program waits out the 10 s after it last failed or skipped.
    Retry,
    /// The worker changes tasks, puts a ware down or waits at the door.
    Handling,
    /// The 10 ms between actions, and the 50 ms after a program ends.
    Steps,
}

impl Cause {
    /// Every cause, in order.
    pub const ALL: &[Self] =
        &[Self::Written, Self::Field, Self::Walking, Self::Retry, Self::Handling, Self::Steps];
}

/// A stretch of time in which the site did nothing but wait.
#[derive(Clone, Copy)]
pub(super) struct Wait {
    pub(super) from_ms: u64,
    pub(super) to_ms: u64,
    pub(super) cause: Cause,
    /// The latest action, or `None` between two runs of `main`.
    pub(super) line: Option<(ProgramId, usize)>,
    pub(super) productivity: u16,
}

/// What happened in the millisecond that ended a wait.
#[derive(Default)]
pub(super) struct Moment {
    /// A program ended. Nothing follows that in the same millisecond.
    pub(super) ended: Option<(ProgramId, Option<Ending>)>,
    /// A `mine` line ran.
    pub(super) dug: Option<Mine>,
    /// `main` ended; true if the site has consumed or made something, or sent its worker out,
    /// since it last did.
    pub(super) run_worked: Option<bool>,
}

/// Running totals, whose differences give rates.
#[derive(Clone)]
pub(super) struct Totals {
    consumed: Vec<u64>,
    produced: Vec<u64>,
    trips: BTreeMap<Arc<str>, u64>,
}

pub(super) struct Runner<'a> {
    pub(super) site: Site,
    pub(super) units_dug: u64,
    building: &'a Building,
    assumptions: &'a Assumptions,
    /// The ground to restore after each dig; empty where digging is to use it up.
    fresh_ground: Vec<u8>,
    events: Vec<EventKind>,
    trips: BTreeMap<Arc<str>, u64>,
    back_at: Option<u64>,
    written_until: u64,
    retry: std::ops::Range<u64>,
    line: Option<(ProgramId, usize)>,
    has_worked: bool,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        building: &'a Building,
        assumptions: &'a Assumptions,
        seed: u32,
        budget: &mut Budget,
    ) -> Result<Self, RuleError> {
        let site = assumptions.build(building, seed)?;
        budget.spend(1000 + 10 * site.size())?;
        Ok(Self {
            site,
            units_dug: 0,
            building,
            assumptions,
            fresh_ground: Vec::new(),
            events: Vec::new(),
            trips: BTreeMap::new(),
            back_at: None,
            written_until: 0,
            retry: 0..0,
            line: None,
            has_worked: false,
        })
    }

    /// Makes the ground stay as it is now, so that a mine has a steady state.
    pub(super) fn with_lasting_ground(mut self) -> Self {
        self.fresh_ground = self.site.ground().collect();
        self
    }

    pub(super) fn now_ms(&self) -> u64 {
        self.site.time_ms().into()
    }

    fn cause(&self) -> Cause {
        match self.site.main_worker().and_then(Worker::task) {
            Some(Task::Away) => Cause::Field,
            Some(Task::Walk) => Cause::Walking,
            _ if self.now_ms() < self.written_until => Cause::Written,
            _ if self.retry.contains(&self.now_ms()) => Cause::Retry,
            _ if self.site.alarm_ms().is_none() && !self.site.stack().is_empty() => Cause::Handling,
            _ => Cause::Steps,
        }
    }

    /// Waits until something happens, or until `deadline_ms`.
    pub(super) fn tick(
        &mut self,
        deadline_ms: u64,
        budget: &mut Budget,
    ) -> Result<(Wait, Moment), RuleError> {
        budget.spend(TICK_WORK)?;
        let from_ms = self.now_ms();
        let retry_starts = Some(self.retry.start).filter(|&start| start > from_ms);
        let due = [self.site.next_due_ms(), self.back_at, retry_starts];
        let to_ms = due.into_iter().flatten().fold(deadline_ms, u64::min);
        let productivity = self.site.productivity().thousandths();
        let wait = Wait { from_ms, to_ms, cause: self.cause(), line: self.line, productivity };
        let depth = self.site.stack().len();
        self.site.advance_through(u32::try_from(to_ms - from_ms).unwrap_or(u32::MAX), budget)?;
        if self.back_at.take_if(|at| *at == to_ms).is_some() {
            self.site.worker_back(true, None)?;
        }
        let moment = self.read_events()?;
        if self.site.stack().len() > depth {
            self.retry = to_ms + START_MS..self.site.alarm_ms().unwrap_or(0);
        }
        Ok((wait, moment))
    }

    fn read_events(&mut self) -> Result<Moment, RuleError> {
        let now_ms = self.now_ms();
        let mut moment = Moment::default();
        let mut is_consuming = false;
        self.events.extend(self.site.drain_events().map(|event| event.kind));
        for event in self.events.drain(..) {
            match event {
                EventKind::Step(program, index) => {
                    self.line = Some((program, index));
                    let action = &self.building.kind.program(program).actions[index];
                    self.written_until = now_ms + u64::from(action.written_ms().unwrap_or(0));
                    is_consuming = matches!(action, Action::Consume(_));
                    if let Action::Mine(mine) = action {
                        moment.dug = Some(*mine);
                    }
                }
                EventKind::End(program, ending) => {
                    is_consuming = false;
                    moment.ended = Some((program, ending));
                    self.line = self.site.stack().last().map(|top| (top.program, top.index));
                }
                EventKind::Field(job) => {
                    let away_ms = self.assumptions.field.of(self.building, &job).unwrap_or(0);
                    self.back_at = Some(now_ms + u64::from(away_ms));
                    *self.trips.entry(job).or_default() += 1;
                    self.has_worked = true;
                }
                _ => self.has_worked = true,
            }
        }
        self.has_worked |= is_consuming;
        if moment.ended.is_some() && self.site.stack().is_empty() {
            moment.run_worked = Some(std::mem::take(&mut self.has_worked));
        }
        if let Some(node) = moment.dug.and_then(|_| self.site.take_last_dug()) {
            self.units_dug += 1;
            if let Some(&amount) = self.fresh_ground.get(node) {
                self.site.set_ground(node, amount)?;
            }
        }
        Ok(moment)
    }

    pub(super) fn totals(&self) -> Totals {
        let items = || self.building.kind.items().map(|(item, _)| item);
        Totals {
            consumed: items().map(|item| self.site.consumed(item)).collect(),
            produced: items().map(|item| self.site.produced(item)).collect(),
            trips: self.trips.clone(),
        }
    }

    pub(super) fn flows_since(&self, start: &Totals) -> Flows {
        let now = self.totals();
        let by_name = |now: &[u64], start: &[u64]| -> Amounts {
            let counts = self.building.kind.items().zip(now.iter().zip(start));
            (counts.filter(|(_, (now, start))| now > start))
                .map(|((_, name), (now, start))| (name.to_owned(), (now - start) as f64))
                .collect()
        };
        let mut flows = Flows {
            taken: by_name(&now.consumed, &start.consumed),
            made: by_name(&now.produced, &start.produced),
            trips: Amounts::new(),
        };
        for (job, total) in now.trips {
            let trips = (total - start.trips.get(&job).unwrap_or(&0)) as f64;
            if trips > 0.0 {
                for ware in self.building.jobs.get(&*job).into_iter().flat_map(|job| &job.wares) {
                    *flows.made.entry(ware.clone()).or_default() += trips;
                }
                flows.trips.insert(job.to_string(), trips);
            }
        }
        flows
    }
}

/// What went in and came out over some time.
pub(super) struct Flows {
    pub(super) taken: Amounts,
    /// Wares from the field included.
    pub(super) made: Amounts,
    pub(super) trips: Amounts,
}
