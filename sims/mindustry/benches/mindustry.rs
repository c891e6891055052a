//! Benchmarks of `sametick-mindustry`. Each checks its final state against the plain engine's.

use std::cell::LazyCell;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use sametick_mindustry::{Engine, Rules, Tuning, Workload, World};

const SIZES: [usize; 3] = [1000, 10_000, 100_000];
const WARM_UP_TICKS: u64 = 3000;
const TICKS: u64 = 3000;

/// A name, the engine, and whether it skips periods.
type Variant = (&'static str, Engine, bool);
const PLAIN: Variant = ("plain", Engine::Plain, false);
const VARIANTS: [Variant; 3] =
    [PLAIN, ("stepped", Engine::Tuned, false), ("tuned", Engine::Tuned, true)];

fn under((_, engine, skips_periods): Variant, mut world: World) -> World {
    let mut tuning = Tuning::default();
    tuning.skips_periods = skips_periods;
    world.set_tuning(tuning);
    world.set_engine(engine);
    world
}

fn after(ticks: u64, mut world: World) -> World {
    world.advance(ticks);
    world
}

fn large_worlds(criterion: &mut Criterion) {
    for (workload, size) in Workload::ALL.into_iter().flat_map(|it| SIZES.map(|size| (it, size))) {
        // Built only if a filter leaves one of its benchmarks.
        let warm = LazyCell::new(|| after(WARM_UP_TICKS, workload.build(Rules::V7, size).unwrap()));
        let expected = LazyCell::new(|| after(TICKS, under(PLAIN, warm.clone())));
        let mut group = criterion.benchmark_group(format!("mindustry/{}/{size}", workload.name()));
        group.sample_size(10).sampling_mode(SamplingMode::Flat);

        group.throughput(Throughput::Elements(size as u64 * TICKS));
        for variant in VARIANTS {
            let checked = LazyCell::new(|| {
                let start = under(variant, warm.clone());
                assert!(after(TICKS, start.clone()) == *expected);
                start
            });
            group.bench_function(variant.0, |bencher| {
                bencher.iter_batched(
                    || checked.clone(),
                    |it| after(TICKS, it),
                    BatchSize::PerIteration,
                );
            });
        }

        group.throughput(Throughput::Elements(size as u64));
        group.bench_function("clone", |bencher| {
            assert!(warm.clone() == *warm);
            bencher.iter(|| warm.clone());
        });
    }
}

/// What an optimiser does millions of times: build 50 buildings and run them for five minutes.
fn small_worlds(criterion: &mut Criterion) {
    let others = [Workload::Ducts, Workload::Works { seed: 1 }];
    for workload in Workload::ALL.into_iter().chain(others) {
        let run = |variant| after(18_000, under(variant, workload.build(Rules::V8, 50).unwrap()));
        let mut group = criterion.benchmark_group(format!("mindustry/{}/50", workload.name()));
        for variant in VARIANTS {
            assert!(run(variant) == run(PLAIN));
            group.bench_function(variant.0, |bencher| bencher.iter(|| run(variant)));
        }
    }
}

criterion_group!(benches, small_worlds, large_worlds);
criterion_main!(benches);
