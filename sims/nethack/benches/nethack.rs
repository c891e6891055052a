//! Benchmarks of `sametick-nethack`, with the ledger unobserved. The first three do the work that
//! section 11 of the spec times in the original.

use std::hint::black_box;

use criterion::{BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use sametick_core::Generator;
use sametick_nethack::files::{SpeciesTable, rooms_from_list};
use sametick_nethack::{
    CorridorStage, Event, Form, Hero, Level, Monster, MonsterId, Pace, Rng, Scheduler,
};

/// The first level of the trace `corridors-stepwise`.
const EIGHT_ROOMS: &str = "10,15,18,17 12,3,15,5 23,3,27,7 36,15,45,18 37,2,43,5 53,12,62,14 \
    71,3,73,5 71,14,75,16";

fn every_species_and_pace() -> Vec<Monster> {
    let species = SpeciesTable::stock().species().iter();
    let paces = [Pace::Slow, Pace::Normal, Pace::Fast];
    species.flat_map(|one| paces.map(|pace| Monster::new(one.form).with_pace(pace))).collect()
}

/// The generator has made exactly `draws` draws, and skipped nothing.
fn assert_drew(mut rng: Rng, draws: u64) {
    let mut fresh = Rng::new(42);
    fresh.skip(draws);
    assert_eq!((rng.ledger().count(), rng.raw("check")), (draws, fresh.raw("check")));
}

/// The bound is hidden from the compiler, as it is from the original's routine.
fn rn2(criterion: &mut Criterion) {
    let (mut rng, mut draws) = (Rng::new(42), 0);
    criterion.bench_function("nethack/rn2", |bencher| {
        bencher.iter(|| {
            draws += 1;
            rng.rn2(black_box(12), "benchmark")
        });
    });
    assert_drew(rng, draws);
}

fn ration(criterion: &mut Criterion) {
    let monsters = every_species_and_pace();
    let (mut rng, mut draws, mut next) = (Rng::new(42), 0, 0);
    criterion.bench_function("nethack/ration", |bencher| {
        bencher.iter(|| {
            draws += 1;
            next = if next + 1 < monsters.len() { next + 1 } else { 0 };
            monsters[next].ration(&mut rng)
        });
    });
    assert_drew(rng, draws);
}

/// Each stage starts from a copy of the bare level, and the copy is timed too.
fn corridor_stage(criterion: &mut Criterion) {
    let bare = Level::new(&rooms_from_list(EIGHT_ROOMS).unwrap(), 2).unwrap();
    let mut stage = CorridorStage::new(Rng::new(6_064_005_867_033_444_708));
    let dig = |stage: &mut CorridorStage| {
        stage.begin(bare.clone());
        stage.finish()
    };
    stage.rng_mut().skip(2318);
    dig(&mut stage);
    assert_eq!((stage.rng().ledger().count(), stage.level().doors().len()), (508, 19));
    criterion.bench_function("nethack/corridor_stage", |bencher| bencher.iter(|| dig(&mut stage)));
    assert_eq!(stage.next_event(), None);
    assert!(stage.level().doors().len() >= 14, "seven joins or more connect eight rooms");
}

/// Both crowds repeat the same hundred monsters, so that only their size differs.
fn turn(criterion: &mut Criterion) {
    let hundred: Vec<Monster> =
        every_species_and_pace().into_iter().step_by(11).take(100).collect();
    let mut group = criterion.benchmark_group("nethack/turn");
    for monsters in [100, 1_000] {
        let mut game = Scheduler::new(Rng::new(42), Hero::new(Form::HUMAN));
        for (id, &monster) in (0..monsters).zip(hundred.iter().cycle()) {
            game.add(MonsterId(id), monster).unwrap();
        }
        group.throughput(Throughput::Elements(monsters.into()));
        group.bench_function(BenchmarkId::from_parameter(monsters), |bencher| {
            bencher.iter(|| while !matches!(black_box(game.next_event()), Event::Turn(_)) {});
        });
        assert_drew(game.rng().clone(), (game.turn() - 1) * u64::from(monsters + 1));
    }
    group.finish();
}

criterion_group!(benches, rn2, ration, corridor_stage, turn);
criterion_main!(benches);
