//! Benchmarks of `sametick-openttd`. Each checks its result before its time counts.

use std::hint::black_box;

use criterion::{BatchSize, BenchmarkId, Criterion, Throughput, criterion_group, criterion_main};
use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};
use sametick_openttd::*;

/// The packets in a busy hub's pile.
const USUAL_PILE: u16 = 100;

fn coal() -> &'static Cargo {
    Climate::Temperate.cargo("COAL").unwrap()
}

/// Spec 3 as it is written, for the answers that `income` must give.
fn plain_income(cargo: &Cargo, amount: Units, distance: Tiles, age: Age) -> i64 {
    let (late, slow) = (i64::from(age.0) - i64::from(cargo.grace), i64::from(cargo.slow));
    let excess = if slow > 224 { late - 224 } else { 2 * late - slow - 224 };
    let (factor, divisor) = match () {
        () if excess > 0 => ((15_872 / (excess + 32)).max(1), 1 << 25),
        () if late <= 0 => (255, 1 << 21),
        () if late <= slow => (255 - late, 1 << 21),
        () => (255 - late - (late - slow), 1 << 21),
    };
    i64::from(amount.0) * i64::from(distance.0) * factor * i64::from(cargo.base_rate) / divisor
}

fn incomes(criterion: &mut Criterion) {
    const DELIVERIES: u64 = 4096;
    let mut group = criterion.benchmark_group("openttd/income");
    group.throughput(Throughput::Elements(DELIVERIES));
    for (name, ages) in [("ordinary", 100), ("with_tail", 600)] {
        let (mut rng, cargoes) = (SplitMix64::seed_from_u64(1), Climate::Temperate.cargoes());
        let mut below = |bound: u32| rng.next_u32() % bound;
        let (mut deliveries, mut expected) = (Vec::new(), 0);
        for _ in 0..DELIVERIES {
            let cargo = &cargoes[below(cargoes.len() as u32) as usize];
            let (amount, distance, age) =
                (Units(below(500)), Tiles(below(1000)), Age(below(ages) as u16));
            expected += plain_income(cargo, amount, distance, age);
            deliveries.push((cargo.tariff(), amount, distance, age));
        }
        // Each result is hidden from the optimiser, so this times single calls, not a vector loop.
        let total = || -> i64 {
            let prices = black_box(&deliveries).iter().map(|&(tariff, amount, distance, age)| {
                black_box(income(tariff, amount, distance, age)).0
            });
            prices.sum()
        };
        assert_eq!(total(), expected);
        group.bench_function(name, |bencher| bencher.iter(total));
    }
}

fn split_and_merge(criterion: &mut Criterion) {
    let whole = Packet::new(Units(1000)).unwrap().with_share(Money(123_457));
    let mut packet = whole.clone();
    criterion.bench_function("openttd/split_and_merge", |bencher| {
        bencher.iter(|| {
            let taken = packet.split(black_box(Units(7))).unwrap();
            packet.merge(black_box(&taken)).unwrap();
        });
    });
    assert_eq!(packet, whole);
}

/// A network of so many stations, and one four-wagon train for each.
fn railway(stations: u16, capacity: u16) -> Network {
    let wagons = [PartSpec::new(coal().label, capacity); 4];
    let mut spec = NetworkSpec::default();
    for id in 0..stations {
        spec.stations.push(StationSpec::new(StationId(id)).accepting(coal().label));
        spec.vehicles.push(VehicleSpec::new(VehicleId(id.into()), VehicleKind::Train, wagons));
    }
    Network::new(spec, Rng::new(1)).unwrap()
}

fn arrive(network: &mut Network, train: u16, station: u16, unload: Unload, load: Load) {
    let arrival = Arrival::new(StationId(station), [Tile(10 * station, 0); 4], unload, load);
    network.arrive(VehicleId(train.into()), arrival).unwrap();
}

/// 100 trains, of which a new one stops every 4 ticks: each loads, and later delivers next door.
fn tick(criterion: &mut Criterion) {
    const TRAINS: u16 = 100;
    const TICKS: u16 = 1200;
    let mut start = railway(TRAINS, 30);
    for station in 0..TRAINS {
        start.produce(StationId(station), coal().label, Units(120), None).unwrap();
    }
    let run = |mut network: Network| {
        let budget = &mut Budget::default();
        for tick in 0..TICKS {
            let (lap, train) = (tick / 4 / TRAINS, tick / 4 % TRAINS);
            match (tick % 4, lap) {
                (0, 0) => arrive(&mut network, train, train, Unload::None, Load::Full),
                (0, 1) => arrive(&mut network, train, train ^ 1, Unload::Accepted, Load::None),
                _ => {}
            }
            network.advance(1, budget).unwrap();
        }
        network
    };
    // Each train delivers 24 lots of 5 tonnes over 10 tiles, at 35 pounds a lot.
    assert_eq!(run(start.clone()).money(Owner(0)), Money(100 * 24 * 35));
    let mut group = criterion.benchmark_group("openttd/tick");
    group.throughput(Throughput::Elements(TICKS.into()));
    group.bench_function("100_trains", |bencher| {
        bencher.iter_batched(|| start.clone(), run, BatchSize::SmallInput);
    });
}

/// A train loads a whole pile of packets that cannot merge, and transfers it onto another as large.
fn stop(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("openttd/stop");
    for packets in [USUAL_PILE, 10 * USUAL_PILE, 100 * USUAL_PILE] {
        let mut start = railway(2, packets);
        for (station, town) in
            (0..2).flat_map(|station| (0..packets).map(move |town| (station, town)))
        {
            let source = Some(Source::Town(TownId(town)));
            start.produce(StationId(station), coal().label, Units(4), source).unwrap();
        }
        let run = |mut network: Network| {
            let (ticks, budget) = (8 * u32::from(packets) + 100, &mut Budget::default());
            arrive(&mut network, 0, 0, Unload::None, Load::Full);
            network.advance(ticks, budget).unwrap();
            arrive(&mut network, 0, 1, Unload::Transfer, Load::None);
            network.advance(ticks, budget).unwrap();
            network
        };
        let end = run(start.clone());
        let pile = end.station(StationId(1)).unwrap().pile(coal().label).unwrap();
        assert_eq!(pile.units(), 8 * u64::from(packets));
        // A few more, where the two halves of a split packet aged apart.
        assert!(pile.packets().len() >= 2 * usize::from(packets));
        assert_eq!(end.books().imbalance(), Money(0));
        group.throughput(Throughput::Elements(packets.into()));
        group.bench_function(BenchmarkId::from_parameter(packets), |bencher| {
            bencher.iter_batched(|| start.clone(), run, BatchSize::LargeInput);
        });
    }
}

/// Packets of one history that are too full to merge, as a hostile scenario stores them.
fn store(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("openttd/store");
    for packets in [1000, 100_000] {
        let run = || {
            let mut pile = Pile::default();
            (0..packets).for_each(|_| pile.store(Packet::new(Units(65_535)).unwrap()));
            pile
        };
        assert_eq!(run().packets().len(), packets);
        group.throughput(Throughput::Elements(packets as u64));
        group.bench_function(BenchmarkId::from_parameter(packets), |bencher| bencher.iter(run));
    }
}

/// The largest sample, beside the cost of only unpacking it.
fn save(criterion: &mut Criterion) {
    let Some(inputs) = sametick_kit::testing::inputs("openttd/save") else { return };
    let bytes = std::fs::read(inputs.join("openttd/saves/title-13.sav")).unwrap();
    let unpack = || {
        let mut body = lzma_rust2::XzReader::new(&bytes[8..], false);
        std::io::copy(&mut body, &mut std::io::sink()).unwrap()
    };
    let save = files::read_save(&bytes).unwrap();
    assert_eq!((unpack(), save.vehicles.len(), save.stations.len()), (1_508_590, 446, 86));
    let mut group = criterion.benchmark_group("openttd/save");
    group.bench_function("unpack", |bencher| bencher.iter(unpack));
    group.bench_function("read", |bencher| bencher.iter(|| files::read_save(black_box(&bytes))));
    group.bench_function("survey", |bencher| bencher.iter(|| save.survey(black_box(75))));
}

criterion_group!(benches, incomes, split_and_merge, tick, stop, store, save);
criterion_main!(benches);
