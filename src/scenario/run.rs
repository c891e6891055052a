//! Performing a scenario's steps, one at a time.

use sametick_core::trace::{self, MAX_STEP_DRAWS};
use sametick_core::{Options, Outcome, Session, SimError, Value};

use super::{Entry, MAX_STEPS, Scenario, ScenarioError};
use crate::observe::step_observing;

/// A step that was performed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// Its number, from 1, with every repetition counted.
    pub number: u64,
    /// The raw outputs of the generator that were skipped before it.
    pub skip: u64,
    /// Its operation.
    pub op: &'a Value,
    /// Its draws, and the observations that the scenario asks for.
    pub outcome: Outcome,
}

impl Step<'_> {
    /// The step as a trace holds it. The run must [keep its draws](Run::keeping_draws).
    pub fn into_trace_step(self) -> trace::Step {
        let mut step = trace::Step::new(self.op.clone());
        step.skip = self.skip;
        step.draws = self.outcome.draws.iter().map(|draw| draw.pair()).collect();
        step.out = self.outcome.out;
        step
    }
}

/// A scenario under way.
#[derive(Clone, Debug)]
pub struct Run<'a> {
    scenario: &'a Scenario,
    session: Session,
    keeps_draws: bool,
    /// Takes the place of the scenario's own `observe` lists.
    observed: Option<&'a [String]>,
    entry: usize,
    repetitions_done: u64,
    steps_done: u64,
}

impl Scenario {
    /// Builds the sim from the scenario's setup.
    pub fn start(&self, options: Options) -> Result<Run<'_>, ScenarioError> {
        self.continue_from(self.sim.start(&self.setup, options).map_err(|e| self.place(&e))?)
    }

    /// Performs the scenario's steps on a running sim, such as one resumed from a snapshot. The
    /// scenario's setup plays no part.
    pub fn continue_from(&self, session: Session) -> Result<Run<'_>, ScenarioError> {
        let running = session.kind().info().name;
        let named = self.sim.info().name;
        if running != named {
            let cause = format!("the scenario is for `{named}`, not `{running}`");
            return Err(self.place(&SimError::invalid(cause).within("sim")));
        }
        let mut total = 0u64;
        for (index, entry) in self.entries.iter().enumerate() {
            total = total.saturating_add(entry.repeat);
            if total > MAX_STEPS {
                let error = SimError::invalid(format!("more than the limit of {MAX_STEPS} steps"));
                return Err(self.place(&error.within("repeat").within(index).within("steps")));
            }
        }
        Ok(Run {
            scenario: self,
            session,
            keeps_draws: false,
            observed: None,
            entry: 0,
            repetitions_done: 0,
            steps_done: 0,
        })
    }
}

impl<'a> Run<'a> {
    /// Keeps each step's draws, which are otherwise only counted, and pays for them from the
    /// budget. A step with more than [`MAX_STEP_DRAWS`] is then an error.
    #[must_use]
    pub fn keeping_draws(self) -> Self {
        Self { keeps_draws: true, ..self }
    }

    pub(crate) fn observing(self, keys: &'a [String]) -> Self {
        Self { observed: Some(keys), ..self }
    }

    /// Performs the next step, or returns `None` after the last. An error ends the run, and may
    /// leave the state partly changed.
    pub fn next_step(&mut self) -> Result<Option<Step<'a>>, ScenarioError> {
        let entries = &self.scenario.entries;
        while entries.get(self.entry).is_some_and(|entry| self.repetitions_done == entry.repeat) {
            self.entry += 1;
            self.repetitions_done = 0;
        }
        let Some(entry) = entries.get(self.entry) else { return Ok(None) };
        let outcome = self.perform(entry).map_err(|error| {
            let index = std::mem::replace(&mut self.entry, entries.len());
            let mut error = self.scenario.place(&error.within(index).within("steps"));
            if self.repetitions_done > 0 {
                error.cause += &format!(" (in repetition {})", self.repetitions_done + 1);
            }
            error
        })?;
        self.repetitions_done += 1;
        self.steps_done += 1;
        Ok(Some(Step { number: self.steps_done, skip: entry.skip, op: &entry.op, outcome }))
    }

    fn perform(&mut self, entry: &Entry) -> Result<Outcome, SimError> {
        let observed =
            self.observed.or(entry.observe.as_deref()).or(self.scenario.observe.as_deref());
        let keep_draws = if self.keeps_draws { MAX_STEP_DRAWS } else { 0 };
        let outcome =
            step_observing(&mut self.session, entry.skip, &entry.op, observed, keep_draws)?;
        if self.keeps_draws && outcome.draw_count > MAX_STEP_DRAWS as u64 {
            let cause = format!(
                "this makes {} draws, and one step can list {MAX_STEP_DRAWS}; split it with `repeat`",
                outcome.draw_count
            );
            return Err(SimError::invalid(cause).within("in"));
        }
        Ok(outcome)
    }

    /// The number of steps performed so far.
    pub fn steps_done(&self) -> u64 {
        self.steps_done
    }

    /// The sim as it is now, to take a snapshot of or to go on with.
    pub fn session(&self) -> &Session {
        &self.session
    }
}
