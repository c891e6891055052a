//! A forecast's distribution in words.

use sametick_kit::render::{Cell, Table, counted};

use crate::analysis::{Horizon, Spread, Timing};
use crate::questions::number_or;

pub(super) fn share(runs: u32, spread: &Spread) -> f64 {
    100.0 * f64::from(runs) / f64::from(spread.seeds)
}

pub(super) fn spread_title(spread: &Spread) -> String {
    format!(
        "Over {}, with {:.2} plagues a run",
        counted(spread.seeds.into(), "seed"),
        spread.mean_plagues
    )
}

pub(super) fn timing_table(spread: &Spread, horizon: Horizon) -> Table {
    let mut table =
        Table::new(["the city first", "runs", "earliest", "median", "90% by", "all by"]);
    let mut row = |what: &str, timing: &Timing| {
        let runs = Cell::number(format!("{:.1}%", share(timing.runs, spread)));
        let turns = [timing.earliest, timing.median, timing.p90, timing.latest];
        table.row([Cell::text(what), runs].into_iter().chain(turns.map(|it| number_or(it, "-"))));
    };
    for milestone in &spread.milestones {
        row(&milestone.what, &milestone.timing);
    }
    // A size that the city grows to has its row already.
    if let (Some(size), Some(timing)) = (horizon.until_size, &spread.reached)
        && !spread.milestones.iter().any(|milestone| milestone.size == Some(size))
    {
        row(&format!("reaches size {size}"), timing);
    }
    table
}

pub(super) fn final_sizes(spread: &Spread) -> String {
    let shares = spread
        .final_sizes
        .iter()
        .map(|(size, &runs)| format!("{size} in {:.1}%", share(runs, spread)));
    format!("Final size: {} of runs.", shares.collect::<Vec<_>>().join(", "))
}
