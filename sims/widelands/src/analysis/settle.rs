//! Runs a site until it repeats itself, and measures one whole repeat.

use std::collections::BTreeMap;

use sametick_core::Budget;

use super::HOUR_MS;
use super::runner::{Cause, Flows, Runner};
use crate::{Ending, Mine, ProgramId, RuleError};

/// A `main` that has not ended after this long is taken never to end.
pub(super) const LONGEST_RUN_MS: u64 = 24 * HOUR_MS;
/// A site that does not repeat, through chance or an odd supply, is averaged over this long.
const LONGEST_WINDOW_MS: u64 = 48 * HOUR_MS;

/// The least and the greatest of some values.
#[derive(Clone, Copy, Default)]
pub(super) struct Extremes<T>(pub(super) Option<[T; 2]>);

impl<T: Copy + Ord> Extremes<T> {
    pub(super) fn add(&mut self, value: T) {
        let [low, high] = self.0.unwrap_or([value; 2]);
        self.0 = Some([low.min(value), high.max(value)]);
    }
}

/// What a number of whole runs of `main` added up to.
#[derive(Default)]
pub(super) struct Window {
    pub(super) elapsed_ms: u64,
    pub(super) spent_ms: [u64; Cause::ALL.len()],
    pub(super) runs: u64,
    /// The runs in which the site did some work.
    pub(super) cycles: u64,
    pub(super) cycle_ms: Extremes<u64>,
    /// Per program: completed, skipped, failed, and with no result.
    pub(super) ends: BTreeMap<ProgramId, [u64; 4]>,
    pub(super) productivity_ms: u64,
    pub(super) productivity: Extremes<u16>,
    pub(super) mines: Vec<Mine>,
    /// Whether some draw mattered.
    pub(super) has_chance: bool,
}

pub(super) struct Settled {
    pub(super) window: Window,
    pub(super) flows: Flows,
    /// Whether the window is a whole period, so that its averages hold for ever.
    pub(super) is_exact: bool,
}

struct Meter<'r, 'a> {
    runner: &'r mut Runner<'a>,
    window: Window,
    cycle_start_ms: u64,
}

impl Meter<'_, '_> {
    /// Adds one run of `main`. Returns false if it does not end.
    fn run(&mut self, budget: &mut Budget) -> Result<bool, RuleError> {
        let Self { runner, window, cycle_start_ms } = self;
        let deadline_ms = runner.now_ms() + LONGEST_RUN_MS;
        while runner.now_ms() < deadline_ms {
            let (wait, moment) = runner.tick(deadline_ms, budget)?;
            let span_ms = wait.to_ms - wait.from_ms;
            window.elapsed_ms += span_ms;
            window.spent_ms[wait.cause as usize] += span_ms;
            window.productivity_ms += span_ms * u64::from(wait.productivity);
            window.productivity.add(wait.productivity);
            if let Some(mine) = moment.dug {
                budget.spend(runner.site.work_of_asking(mine) + window.mines.len() as u64)?;
                window.has_chance |= !runner.site.is_sure_to_find(mine);
                if !window.mines.contains(&mine) {
                    window.mines.push(mine);
                }
            }
            if let Some((program, ending)) = moment.ended {
                let column = match ending {
                    Some(Ending::Completed) => 0,
                    Some(Ending::Skipped) => 1,
                    Some(Ending::Failed) => 2,
                    None => 3,
                };
                window.ends.entry(program).or_default()[column] += 1;
            }
            let Some(worked) = moment.run_worked else { continue };
            window.runs += 1;
            if worked {
                window.cycles += 1;
                window.cycle_ms.add(wait.to_ms - std::mem::replace(cycle_start_ms, wait.to_ms));
            }
            return Ok(true);
        }
        Ok(false)
    }
}

/// Brent's way of finding a period: compare each run's end with the start of a window, and double
/// the window until it holds a repeat. It needs no memory of the states in between.
pub(super) fn settle(runner: &mut Runner<'_>, budget: &mut Budget) -> Result<Settled, RuleError> {
    let mut meter = Meter { runner, window: Window::default(), cycle_start_ms: 0 };
    let mut most_runs = 1;
    loop {
        let mut totals = meter.runner.totals();
        let phase = meter.runner.site.phase();
        meter.window = Window::default();
        while meter.window.runs < most_runs {
            budget.spend(10 + phase.len() as u64)?;
            let has_ended = meter.run(budget)?;
            let is_exact =
                has_ended && !meter.window.has_chance && meter.runner.site.phase() == phase;
            if is_exact {
                // The window's first cycle may have begun before the site had settled.
                totals = meter.runner.totals();
                for _ in 0..std::mem::take(&mut meter.window).runs {
                    meter.run(budget)?;
                }
            } else if !has_ended {
                meter.window.runs = 0;
                meter.window.cycles = 0;
            } else if meter.window.elapsed_ms < LONGEST_WINDOW_MS {
                continue;
            }
            let flows = meter.runner.flows_since(&totals);
            return Ok(Settled { window: meter.window, flows, is_exact });
        }
        most_runs *= 2;
    }
}
