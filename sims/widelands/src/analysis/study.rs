//! One site's settled figures.

use std::collections::BTreeMap;

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::assumptions::running_actions;
use super::runner::Runner;
use super::settle::{Settled, settle};
use super::{Amounts, AnalysisError, Assumptions, Cause, MINUTE_MS, MineYield, mine, scaled};
use crate::files::Building;
use crate::{Action, Productivity, RuleError};

/// How a site runs once it has settled.
///
/// A *cycle* is a run of `main` in which the site consumes or makes something or sends its worker
/// out, together with any runs before it in which it did not. Where cycles differ, the figures are
/// means. A mine's hold for its ground as given, before any of it is dug.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SiteReport {
    /// The building's name.
    pub name: String,
    /// Its tribe.
    pub tribe: String,
    /// The true time of a cycle, or `None` if `main` has not ended after a day.
    pub cycle_ms: Option<u64>,
    /// The durations of the `sleep` and `animate` lines that run in a cycle.
    pub written_ms: Option<u64>,
    /// The shortest and the longest cycle.
    pub cycle_range_ms: Option<[u64; 2]>,
    /// Whether the site was seen to repeat itself exactly. If not, the figures are averages over
    /// two days of game time.
    pub exact: bool,
    /// Whether the site does no work at all. Each run of `main` then counts as a cycle.
    pub idle: bool,
    /// What a cycle's time is spent on.
    pub spent_ms: BTreeMap<Cause, u64>,
    /// The wares and workers that `consume` takes.
    pub in_per_minute: Amounts,
    /// The wares and workers that it makes, in the field too.
    pub out_per_minute: Amounts,
    /// The same inputs, per cycle.
    pub in_per_cycle: Amounts,
    /// The same outputs, per cycle.
    pub out_per_cycle: Amounts,
    /// The mean over time, in thousandths.
    pub productivity: u16,
    /// Its lowest and highest value.
    pub productivity_range: [u16; 2],
    /// The percentage that the game shows for the mean.
    pub shown_percent: u16,
    /// How each program that runs ends.
    pub programs: Vec<ProgramEnds>,
    /// The worker's trips into the field.
    pub field_work: Vec<FieldTrip>,
    /// Whether the time of some trip is unknown, and was counted as 0.
    pub needs_field_time: bool,
    /// For a site that digs, its yield until exhaustion.
    pub mine: Option<MineYield>,
    /// What the reader should know about these figures.
    pub warnings: Vec<String>,
}

/// How often per cycle a program ends in each way.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ProgramEnds {
    /// The program.
    pub name: String,
    /// As completed.
    pub completed: f64,
    /// As skipped.
    pub skipped: f64,
    /// As failed.
    pub failed: f64,
    /// Through the `on` clause of a `call`.
    pub no_result: f64,
}

/// One kind of trip into the field.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FieldTrip {
    /// The worker's program.
    pub job: String,
    /// How often he makes it in a cycle.
    pub per_cycle: f64,
    /// The time assumed for it.
    pub trip_ms: Option<u32>,
}

/// Measures a building: its true cycle, its rates, its productivity and, for a mine, its yield.
///
/// ```
/// use sametick_widelands::analysis::{Assumptions, Cause, study};
/// let mine = sametick_widelands::files::Catalog::shipped().find("barbarians_coalmine")?;
/// let report = study(mine, &Assumptions::default(), &mut Default::default())?;
/// assert_eq!(report.cycle_ms, Some(72_440));
/// assert!(report.spent_ms[&Cause::Retry] > 9000, "`main` ends with `return=skipped`");
/// assert_eq!(report.mine.unwrap().produced["coal"], 64.0);
/// # Ok::<(), sametick_widelands::analysis::AnalysisError>(())
/// ```
pub fn study(
    building: &Building,
    assumptions: &Assumptions,
    budget: &mut Budget,
) -> Result<SiteReport, AnalysisError> {
    assumptions.check([building])?;
    let mut report = with_yield(building, assumptions, budget)?;
    if let Some(life) = &mut report.mine {
        let rates = mine::afterwards(building, assumptions, budget);
        life.exhausted = Some(rates.map_err(AnalysisError::in_site(building))?);
    }
    Ok(report)
}

pub(super) fn with_yield(
    building: &Building,
    assumptions: &Assumptions,
    budget: &mut Budget,
) -> Result<SiteReport, AnalysisError> {
    let mut measure = || -> Result<_, RuleError> {
        let settled = steady_state(building, assumptions, budget)?;
        let mut report = SiteReport::of(building, assumptions, &settled);
        if !settled.window.mines.is_empty() {
            report.mine = mine::life(building, assumptions, &settled.window.mines, budget)?;
        }
        Ok(report)
    };
    measure().map_err(AnalysisError::in_site(building))
}

pub(super) fn steady_state(
    building: &Building,
    assumptions: &Assumptions,
    budget: &mut Budget,
) -> Result<Settled, RuleError> {
    let runner = Runner::new(building, assumptions, assumptions.seed, budget)?;
    settle(&mut runner.with_lasting_ground(), budget)
}

impl SiteReport {
    pub(super) fn of(building: &Building, assumptions: &Assumptions, settled: &Settled) -> Self {
        let Settled { window, flows, is_exact } = settled;
        let cycles = if window.cycles > 0 { window.cycles } else { window.runs };
        let mean = |total: u64| (total + cycles / 2).checked_div(cycles);
        let per_cycle = |total: f64| if cycles > 0 { total / cycles as f64 } else { 0.0 };
        let all_per_cycle = |totals: &Amounts| {
            let counted = totals.iter().filter(|_| cycles > 0);
            counted.map(|(item, &total)| (item.clone(), per_cycle(total))).collect()
        };
        let per_minute = MINUTE_MS / window.elapsed_ms as f64;
        let productivity =
            ((window.productivity_ms + window.elapsed_ms / 2) / window.elapsed_ms) as u16;
        let programs = window.ends.iter().map(|(&program, ends)| {
            let [completed, skipped, failed, no_result] = ends.map(|n| per_cycle(n as f64));
            let name = building.kind.program(program).name.clone();
            ProgramEnds { name, completed, skipped, failed, no_result }
        });
        let field_work: Vec<_> = (flows.trips.iter())
            .map(|(job, &trips)| FieldTrip {
                job: job.clone(),
                per_cycle: per_cycle(trips),
                trip_ms: assumptions.field.of(building, job),
            })
            .collect();
        let spent = Cause::ALL.iter().zip(window.spent_ms);
        let mut report = Self {
            name: building.name().to_owned(),
            tribe: building.tribe.clone(),
            cycle_ms: mean(window.elapsed_ms),
            written_ms: mean(window.spent_ms[Cause::Written as usize]),
            cycle_range_ms: window.cycle_ms.0.filter(|_| cycles > 0),
            exact: *is_exact,
            idle: window.runs > 0 && window.cycles == 0,
            spent_ms: spent.filter_map(|(&cause, total)| Some((cause, mean(total)?))).collect(),
            in_per_minute: scaled(&flows.taken, per_minute),
            out_per_minute: scaled(&flows.made, per_minute),
            in_per_cycle: all_per_cycle(&flows.taken),
            out_per_cycle: all_per_cycle(&flows.made),
            productivity,
            productivity_range: window.productivity.0.unwrap_or_default(),
            shown_percent: Productivity::shown_percent(productivity),
            programs: programs.filter(|_| cycles > 0).collect(),
            needs_field_time: field_work.iter().any(|trip| trip.trip_ms.is_none()),
            field_work,
            mine: None,
            warnings: Vec::new(),
        };
        report.warnings = report.caveats(building, "");
        report
    }

    /// `field_hint` follows the caveat about field work.
    pub(crate) fn caveats(&self, building: &Building, field_hint: &str) -> Vec<String> {
        let field_work = format!(
            "the cycle depends on field work, which is not simulated and counts as 0 s here{field_hint}"
        );
        let builds = running_actions(&building.kind).any(|a| matches!(a, Action::Construct(_)));
        let caveats = [
            (self.cycle_ms.is_none(), "`main` has not ended after a day, so there is no cycle"),
            (self.idle, "the site does no work under these assumptions"),
            (self.needs_field_time, &field_work),
            (builds, "each trip to a hull takes one ware, which is not among the inputs shown"),
        ];
        caveats.into_iter().filter(|caveat| caveat.0).map(|caveat| caveat.1.to_owned()).collect()
    }
}
