//! Benchmarks of `sametick-endless-sky`: loading, a landing, and every mission on every planet.
//!
//! They run on a generated galaxy of the size of the game's own and, if `SAMETICK_INPUTS` is set,
//! on the sample of the game's files there.

use std::fmt::Write as _;
use std::hint::black_box;
use std::sync::Arc;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use sametick_core::{DiskFolder, Folder, MemoryFolder};
use sametick_endless_sky::{Budget, Game, Gaps, analysis, files};
use sametick_kit::testing::inputs;

const SIDE: usize = 26;
const MISSIONS: usize = 2_347;
const PILOT: &str =
    "date 1 1 3014\nsystem S13-13\nplanet P13-13\nship Lighter\n\tcrew 1\n\tplanet P13-13\n";

/// A grid of 676 systems with a planet each. One mission in eight is a job with filters; the rest
/// are chains of story missions on named planets.
fn generated() -> MemoryFolder {
    let mut text = String::from("trade\n\tcommodity Grain 100 600\n\t\tbarley\n");
    for (x, y) in (0..SIDE).flat_map(|x| (0..SIDE).map(move |y| (x, y))) {
        let (government, attribute) = ((x / 9 + y / 9) % 3, (x + 3 * y) % 7);
        writeln!(
            text,
            "system S{x}-{y}\n\tpos {x}00 {y}00\n\tgovernment G{government}\n\tobject P{x}-{y}"
        )
        .unwrap();
        for (x, y) in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            if x < SIDE && y < SIDE {
                writeln!(text, "\tlink S{x}-{y}").unwrap();
            }
        }
        writeln!(text, "planet P{x}-{y}\n\tattributes a{attribute}\n\tspaceport Busy.").unwrap();
    }
    for number in 0..MISSIONS {
        let lines = if number % 8 == 0 {
            format!(
                "\tjob\n\trepeat\n\tcargo random 5 2 .1\n\tto offer\n\t\trandom < 40\n\tsource\n\t\tgovernment G{}\n\
                 \tdestination\n\t\tdistance 2 {}\n\t\tattributes a{} a{}",
                number % 3,
                4 + number % 9,
                number % 7,
                number % 5,
            )
        } else {
            let (x, y, earlier) = (number % SIDE, number / SIDE % SIDE, number - 1);
            format!(
                "\tpassengers 1\n\tsource P{x}-{y}\n\tdestination P{y}-{x}\n\tto offer\n\t\thas \"M{earlier}: done\""
            )
        };
        writeln!(text, "mission M{number}\n{lines}\n\ton complete\n\t\tpayment").unwrap();
    }
    let mut folder = MemoryFolder::new("generated");
    folder.insert("data/all.txt", text).unwrap();
    folder
}

fn measure(criterion: &mut Criterion, name: &str, folder: &dyn Folder, pilot: &[u8]) {
    let mut group = criterion.benchmark_group(format!("endless-sky/{name}"));
    group.sample_size(20);
    let load = || files::from_folders(folder, &[]).unwrap();
    group.bench_function("load", |bencher| bencher.iter(load));

    let pilot = files::pilot("pilot", pilot).unwrap();
    let game = Game::load(Arc::new(load()), &pilot, Gaps::Assume, 1).unwrap();
    let planet = game.planet().unwrap();
    let mut aloft = game.clone();
    aloft.take_off().unwrap();
    // Each landing starts from a copy, which has no search in hand.
    let land = |mut game: Game| {
        game.land(planet).unwrap();
        assert!(game.jobs().len() > 10);
        game
    };
    group.bench_function("landing", |bencher| {
        bencher.iter_batched(|| aloft.clone(), land, BatchSize::SmallInput)
    });
    group.bench_function("clone", |bencher| bencher.iter(|| black_box(&game).clone()));

    let offers = || analysis::offers(&game, planet, &mut Budget::default()).unwrap();
    assert!(offers().missions.len() > 50);
    group.bench_function("offers", |bencher| bencher.iter(offers));
    let check = || analysis::check(&game, &mut Budget::default()).unwrap();
    assert_eq!(check().missions_checked, game.data().missions().len());
    group.bench_function("check", |bencher| bencher.iter(check));
    group.finish();
}

fn galaxies(criterion: &mut Criterion) {
    measure(criterion, "generated", &generated(), PILOT.as_bytes());
    if let Some(inputs) = inputs("the benchmarks of Endless Sky's own files") {
        let folder = DiskFolder::open(inputs.join("endless-sky")).unwrap();
        let pilot = folder.read("Ada Example.txt", files::MOST_BYTES).unwrap();
        measure(criterion, "sample", &folder, &pilot);
    }
}

criterion_group!(benches, galaxies);
criterion_main!(benches);
