//! Benchmarks of `sametick-wesnoth`. Reading the core units needs `SAMETICK_INPUTS`.

use std::fs::File;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sametick_core::trace::Reader;
use sametick_core::{Context, DiskFolder, Sim, Wanted};
use sametick_kit::testing::{files_below, inputs, root};
use sametick_wesnoth::analysis::{Assault, Combatant, Conditions};
use sametick_wesnoth::files::UnitFiles;
use sametick_wesnoth::sim::PredictSim;
use sametick_wesnoth::{Board, Budget, Calculator, Catalog, Engine, Weapons};
use serde::Deserialize;

/// One `predict` of a trace.
struct Case {
    board: Board,
    asked: Asked,
    /// The defender's recorded `average_hp`.
    recorded: i64,
}

#[derive(Clone, Copy, Deserialize)]
struct Asked {
    attacker: usize,
    defender: usize,
    weapon: Option<usize>,
    answer: Option<usize>,
}

impl Case {
    /// All that the original's call does: neighbours, numbers, the choice of weapons, the odds.
    fn predict(&self, calculator: &mut Calculator) -> f64 {
        let Asked { attacker, defender, weapon, answer } = self.asked;
        let matchup = self.board.matchup(attacker, defender).unwrap();
        calculator.predict(&matchup, Weapons::new(weapon, answer)).unwrap().defender.hp.mean()
    }

    fn odds(&self, calculator: &mut Calculator) -> f64 {
        let Asked { attacker, defender, weapon, answer } = self.asked;
        let matchup = self.board.matchup(attacker, defender).unwrap();
        calculator.odds(&matchup, Weapons::new(weapon, answer)).unwrap().defender.dies
    }
}

/// Every prediction of the traces that the game calculated, each checked against its record.
fn cases() -> Vec<Case> {
    let mut budget = Budget::default();
    let context = &mut Context::new(&mut budget, Engine::Tuned, Wanted::All);
    let mut cases = Vec::new();
    for path in files_below(&root().join("traces/wesnoth"), &[".jsonl", ".jsonl.gz"]) {
        let (header, mut reader) = Reader::open(File::open(path).unwrap()).unwrap();
        if header.sim != PredictSim::INFO.name {
            continue;
        }
        let mut sim = PredictSim::new(header.setup.to().unwrap(), context).unwrap();
        while let Some(step) = reader.next_step().unwrap() {
            sim.apply(step.op.to().unwrap(), context).unwrap();
            let out = serde_json::to_value(&step.out).unwrap();
            if let Some(recorded) = out["defender"]["average_hp"].as_i64() {
                cases.push(Case {
                    board: sim.board().clone(),
                    asked: step.op.to().unwrap(),
                    recorded,
                });
            }
        }
    }
    for case in &cases {
        let mean = case.predict(&mut Calculator::new());
        assert_eq!((mean * f64::from(1 << 20)).round() as i64, case.recorded);
    }
    cases
}

/// Prints percentiles over the fights, which criterion's mean over all of them cannot show. A
/// fight's time is the least of five batches, so that other processes do not count.
#[expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]
fn print_spread(
    name: &str,
    cases: &[Case],
    engine: Engine,
    call: fn(&Case, &mut Calculator) -> f64,
) {
    const BATCH: u32 = 8;
    let mut calculator = Calculator::new();
    calculator.set_engine(engine);
    let mut batch = |case: &Case| {
        let start = Instant::now();
        for _ in 0..BATCH {
            black_box(call(black_box(case), &mut calculator));
        }
        start.elapsed() / BATCH
    };
    let mut times: Vec<Duration> =
        cases.iter().map(|case| (0..5).map(|_| batch(case)).min().unwrap()).collect();
    times.sort();
    let [median, most, nearly_all] = [50, 90, 99].map(|percent| times[times.len() * percent / 100]);
    let count = times.len();
    println!("wesnoth/{name}: {count} fights, median {median:?}, 90% {most:?}, 99% {nearly_all:?}");
}

fn fights(criterion: &mut Criterion) {
    let cases = cases();
    print_spread("predict", &cases, Engine::Tuned, Case::predict);
    print_spread("predict, full matrix", &cases, Engine::Plain, Case::predict);
    print_spread("true odds", &cases, Engine::Tuned, Case::odds);

    let mut calculator = Calculator::new();
    let mut group = criterion.benchmark_group("wesnoth");
    group.throughput(Throughput::Elements(cases.len() as u64));
    group.bench_function("predict every fight", |bencher| {
        bencher.iter(|| cases.iter().map(|case| case.predict(&mut calculator)).sum::<f64>());
    });
    group.finish();
}

/// Against the Grunt most orders come to the same; against the Lich, who drains, few do.
fn six_attackers(criterion: &mut Criterion) {
    let unit = |name| Combatant::new(Catalog::core().unit(name).unwrap());
    let attackers =
        ["Spearman", "Mage", "Bowman", "Elvish Shaman", "Elvish Fighter", "Ghost"].map(unit);
    let mut group = criterion.benchmark_group("wesnoth");
    group.sample_size(10);
    for name in ["Orcish Warlord", "Ancient Lich"] {
        let defender = unit(name);
        let plan =
            || Assault::new(&attackers, &defender, Conditions::default(), &mut Budget::default());
        let assault = plan().unwrap();
        assert!(assault.best.kills > 0.0 && assault.best.kills >= assault.given.kills - 1e-9);
        group.bench_function(format!("six attackers on {name}"), |bencher| bencher.iter(plan));
    }
    group.finish();
}

fn core_units(criterion: &mut Criterion) {
    let Some(inputs) = inputs("reading the core units") else { return };
    let data = DiskFolder::open(inputs.join("wesnoth/data")).unwrap();
    let read = || UnitFiles::new().game_data(&data).read().unwrap();
    assert_eq!(read().catalog.types().count(), Catalog::core().types().count());
    let mut group = criterion.benchmark_group("wesnoth");
    group.sample_size(10).bench_function("read the core units", |bencher| bencher.iter(read));
    group.finish();
}

criterion_group!(benches, fights, six_attackers, core_units);
criterion_main!(benches);
