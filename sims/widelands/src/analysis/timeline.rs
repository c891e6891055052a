//! One settled cycle, wait by wait.

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::runner::Runner;
use super::settle::{LONGEST_RUN_MS, settle};
use super::{AnalysisError, Assumptions, Cause, HOUR_MS};
use crate::RuleError;
use crate::files::Building;

const MOST_SPANS: usize = 2000;
const MOST_POINTS: usize = 2000;

/// A stretch of a cycle with one cause.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Span {
    /// Its start, from the end of the cycle before.
    pub from_ms: u64,
    /// Its end.
    pub to_ms: u64,
    /// What the time is spent on.
    pub cause: Cause,
    /// The program and the index of the line that it belongs to; `None` between runs of `main`.
    pub line: Option<(String, usize)>,
}

/// What a drawing of a site needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Timeline {
    /// One cycle of the settled site.
    pub spans: Vec<Span>,
    /// False if the cycle was too long, and only its start is here.
    pub whole: bool,
    /// `(time_ms, thousandths)` at each change of productivity in a new site's first hour.
    pub productivity: Vec<(u64, u16)>,
}

/// Records one settled cycle of a building, and how its productivity builds up.
pub fn timeline(
    building: &Building,
    assumptions: &Assumptions,
    budget: &mut Budget,
) -> Result<Timeline, AnalysisError> {
    assumptions.check([building])?;
    record(building, assumptions, budget).map_err(AnalysisError::in_site(building))
}

fn record(
    building: &Building,
    assumptions: &Assumptions,
    budget: &mut Budget,
) -> Result<Timeline, RuleError> {
    let mut runner =
        Runner::new(building, assumptions, assumptions.seed, budget)?.with_lasting_ground();
    let mut productivity = vec![(0, 0)];
    while runner.now_ms() < HOUR_MS && productivity.len() < MOST_POINTS {
        let (wait, _) = runner.tick(HOUR_MS, budget)?;
        let now = runner.site.productivity().thousandths();
        if now != wait.productivity || wait.to_ms == HOUR_MS {
            productivity.push((wait.to_ms, now));
        }
    }
    let is_idle = settle(&mut runner, budget)?.window.cycles == 0;
    // Settling can stop after an idle run, part-way through a cycle.
    cycle(&mut runner, is_idle, budget)?;
    let (spans, whole) = cycle(&mut runner, is_idle, budget)?;
    Ok(Timeline { spans, whole, productivity })
}

fn cycle(
    runner: &mut Runner<'_>,
    is_idle: bool,
    budget: &mut Budget,
) -> Result<(Vec<Span>, bool), RuleError> {
    let start_ms = runner.now_ms();
    let kind = runner.site.kind().clone();
    let mut spans: Vec<Span> = Vec::new();
    while spans.len() < MOST_SPANS && runner.now_ms() < start_ms + LONGEST_RUN_MS {
        let (wait, moment) = runner.tick(start_ms + LONGEST_RUN_MS, budget)?;
        let line = wait.line.map(|(program, index)| (kind.program(program).name.clone(), index));
        let from_ms = wait.from_ms - start_ms;
        let to_ms = wait.to_ms - start_ms;
        match spans.last_mut() {
            Some(last) if last.cause == wait.cause && last.line == line => last.to_ms = to_ms,
            _ => spans.push(Span { from_ms, to_ms, cause: wait.cause, line }),
        }
        if moment.run_worked.is_some_and(|worked| worked || is_idle) {
            return Ok((spans, true));
        }
    }
    Ok((spans, false))
}
