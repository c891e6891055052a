//! What a mine yields until it has dug all that it can.

use sametick_core::{Budget, seeds_from};
use schemars::JsonSchema;
use serde::Serialize;

use super::runner::Runner;
use super::settle::{Extremes, settle};
use super::{Amounts, Assumptions, HOUR_MS, MINUTE_MS, add_scaled, scaled};
use crate::files::Building;
use crate::{Mine, RuleError};

/// Close to the end of the game's clock.
const LONGEST_LIFE_MS: u64 = 1000 * HOUR_MS;

/// A mine's life, from fresh ground until every `mine` line that it runs is depleted. Amounts and
/// times are means over the seeds.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MineYield {
    /// The units in its ground at the start.
    pub ground: u64,
    /// The units that it takes out.
    pub dug: f64,
    /// The time until then, or `None` if it still digs after 1000 hours, where the count stops.
    pub exhausted_after_ms: Option<u64>,
    /// The shortest and the longest life.
    pub life_range_ms: [u64; 2],
    /// What it consumes until then.
    pub consumed: Amounts,
    /// What it makes until then.
    pub produced: Amounts,
    /// The number of runs.
    pub seeds: u32,
    /// How it goes on afterwards. A [`table`](super::table()) leaves this out.
    pub exhausted: Option<Exhausted>,
    /// For the first seed, up to some hundreds of `(time_ms, units dug)`.
    #[serde(skip)]
    pub progress: Vec<(u64, u64)>,
}

/// The rates of a mine that finds something only by chance, averaged over two days.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Exhausted {
    /// What it consumes.
    pub in_per_minute: Amounts,
    /// What it makes.
    pub out_per_minute: Amounts,
}

fn units(runner: &Runner<'_>) -> u64 {
    runner.site.ground().map(u64::from).sum()
}

fn are_depleted(
    runner: &mut Runner<'_>,
    lines: &[Mine],
    budget: &mut Budget,
) -> Result<bool, RuleError> {
    for &line in lines {
        budget.spend(runner.site.work_of_asking(line))?;
        if !runner.site.is_depleted(line) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Runs to the end of the program that digs the last unit, and returns the progress until then.
fn dig_out(
    runner: &mut Runner<'_>,
    lines: &[Mine],
    budget: &mut Budget,
) -> Result<Vec<(u64, u64)>, RuleError> {
    let start = units(runner);
    let mut progress = vec![(0, 0)];
    let mut is_exhausted = false;
    while runner.now_ms() < LONGEST_LIFE_MS {
        let (_, moment) = runner.tick(LONGEST_LIFE_MS, budget)?;
        if moment.dug.is_some() {
            is_exhausted = are_depleted(runner, lines, budget)?;
            let dug = runner.units_dug;
            if progress.last().is_some_and(|last| dug > last.1 + start / 500) {
                progress.push((runner.now_ms(), dug));
            }
        }
        if is_exhausted && moment.ended.is_some() {
            break;
        }
    }
    progress.push((runner.now_ms(), runner.units_dug));
    Ok(progress)
}

/// `None` if the ground is depleted from the start.
pub(super) fn life(
    building: &Building,
    assumptions: &Assumptions,
    lines: &[Mine],
    budget: &mut Budget,
) -> Result<Option<MineYield>, RuleError> {
    let seeds = assumptions.seeds.max(1);
    let mut consumed = Amounts::new();
    let mut produced = Amounts::new();
    let mut progress = Vec::new();
    let mut ground = 0;
    let mut dug = 0;
    let mut total_ms = 0;
    let mut lives = Extremes::default();
    for (run, seed) in seeds_from(assumptions.seed.into(), seeds.into()).enumerate() {
        let before = budget.left();
        let mut runner = Runner::new(building, assumptions, seed as u32, budget)?;
        if are_depleted(&mut runner, lines, budget)? {
            return Ok(None);
        }
        let totals = runner.totals();
        ground = units(&runner);
        let own_progress = dig_out(&mut runner, lines, budget)?;
        let flows = runner.flows_since(&totals);
        add_scaled(&mut consumed, &flows.taken, 1.0);
        add_scaled(&mut produced, &flows.made, 1.0);
        dug += runner.units_dug;
        total_ms += runner.now_ms();
        lives.add(runner.now_ms());
        if run == 0 {
            progress = own_progress;
            // The other runs cost about the same, so too many are refused now.
            budget.clone().spend((before - budget.left()).saturating_mul((seeds - 1).into()))?;
        }
    }
    let life_range_ms = lives.0.unwrap_or_default();
    let mean = |totals: Amounts| totals.into_iter().map(|(k, sum)| (k, sum / f64::from(seeds)));
    Ok(Some(MineYield {
        ground,
        dug: dug as f64 / f64::from(seeds),
        exhausted_after_ms: (life_range_ms[1] < LONGEST_LIFE_MS)
            .then(|| total_ms / u64::from(seeds)),
        life_range_ms,
        consumed: mean(consumed).collect(),
        produced: mean(produced).collect(),
        seeds,
        exhausted: None,
        progress,
    }))
}

pub(super) fn afterwards(
    building: &Building,
    assumptions: &Assumptions,
    budget: &mut Budget,
) -> Result<Exhausted, RuleError> {
    let barren = Assumptions { ground: vec![0], ..assumptions.clone() };
    let settled = settle(&mut Runner::new(building, &barren, barren.seed, budget)?, budget)?;
    let per_minute = MINUTE_MS / settled.window.elapsed_ms as f64;
    Ok(Exhausted {
        in_per_minute: scaled(&settled.flows.taken, per_minute),
        out_per_minute: scaled(&settled.flows.made, per_minute),
    })
}
