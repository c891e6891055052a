//! Benchmarks of `sametick-freeciv`: a city's turn, loading a ruleset or a save, and counting a
//! city.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sametick_freeciv::files::{SaveFile, load, load_output};
use sametick_freeciv::output::OutputRules;
use sametick_freeciv::{City, CityId, PlayerId, Rng, Ruleset, World};

const CITY: CityId = CityId(0);

/// `cities` cities of size 5 with a Granary. That is too small for plague, but it is rolled for.
fn world(ruleset: &str, cities: i32, surplus: i32) -> World {
    let ruleset = Ruleset::shipped(ruleset).unwrap();
    let mut world = World::new(ruleset.clone(), Rng::new(939));
    world.player_mut(PlayerId(0));
    for id in (0..cities).map(CityId) {
        world.add_city(id, PlayerId(0), City::new(5, 7, surplus)).unwrap();
        world.set_buildings(id, ruleset.building("Granary")).unwrap();
    }
    world
}

fn city_turn(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("freeciv/turn");
    group.throughput(Throughput::Elements(1));
    // The name, the world, and the size and stock that its turn must leave.
    let cases = [
        ("quiet", world("classic", 1, 2), (5, 9)),
        ("quiet_with_plague_roll", world("civ2civ3", 1, 2), (5, 9)),
        ("quiet_among_1000_cities", world("civ2civ3", 1000, 2), (5, 9)),
        ("growth", world("civ2civ3", 1, 13), (6, 10)),
        ("famine", world("civ2civ3", 1, -8), (4, 6)),
    ];
    for (name, mut world, expected) in cases {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let city = world.city_mut(CITY).unwrap();
                city.size = 5;
                city.food = 7;
                world.play_turn(black_box(CITY)).unwrap()
            });
            let city = world.city(CITY).unwrap();
            assert_eq!((city.size, city.food), expected);
        });
    }
    group.finish();
}

/// The files of a ruleset's folder and of `default`, by their paths in the data folder.
fn read_files(data: &Path, ruleset: &str) -> BTreeMap<String, String> {
    let mut files = BTreeMap::new();
    for folder in [ruleset, "default"] {
        for file in std::fs::read_dir(data.join(folder)).into_iter().flatten().map(Result::unwrap) {
            if let Ok(text) = std::fs::read_to_string(file.path()) {
                files.insert(format!("{folder}/{}", file.file_name().display()), text);
            }
        }
    }
    files
}

/// A file followed by copies of itself under other section names. An include is made only once.
fn repeated(text: &str, times: usize) -> String {
    let mut all = text.to_owned();
    for copy in 1..times {
        for line in text.lines().filter(|line| !line.starts_with("*include")) {
            let is_section = line.starts_with('[');
            all += &if is_section {
                line.replacen(']', &format!("-copy{copy}]"), 1)
            } else {
                line.to_owned()
            };
            all.push('\n');
        }
    }
    all
}

/// Loads from memory, so the disk plays no part.
fn load_ruleset(criterion: &mut Criterion) {
    let own = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../golden/freeciv/data");
    let mut rulesets = vec![(own, "orchard")];
    match std::env::var_os("SAMETICK_INPUTS") {
        Some(inputs) => rulesets.push((PathBuf::from(inputs).join("freeciv"), "civ2civ3")),
        None => eprintln!("skipped freeciv/load/civ2civ3: SAMETICK_INPUTS is not set"),
    }
    let mut group = criterion.benchmark_group("freeciv/load");
    for (data, name) in rulesets {
        let original = read_files(&data, name);
        let count = |files: &BTreeMap<String, String>| {
            let loaded = load(files, name).unwrap();
            let facts = loaded.ruleset.facts();
            [facts.buildings.len(), facts.units.len(), facts.effects.values().flatten().count()]
        };
        for times in [1, 10] {
            let mut files = original.clone();
            for (_, text) in files.iter_mut().filter(|(path, _)| path.ends_with(".ruleset")) {
                *text = repeated(text, times);
            }
            assert_eq!(count(&files), count(&original).map(|items| items * times));
            group.throughput(Throughput::Bytes(files.values().map(|text| text.len() as u64).sum()));
            group.bench_function(format!("{name}_x{times}"), |bencher| {
                bencher.iter(|| load(black_box(&files), name).unwrap());
            });
        }
    }
    group.finish();
}

/// The original takes 1.6 s to load this save and its ruleset, and 140 µs to recount a city.
fn saved_game(criterion: &mut Criterion) {
    let Some(inputs) = std::env::var_os("SAMETICK_INPUTS") else {
        return eprintln!("skipped freeciv/save: SAMETICK_INPUTS is not set");
    };
    let data = PathBuf::from(inputs).join("freeciv");
    let bytes = std::fs::read(data.join("saves/civ2civ3-t189.sav.zst")).unwrap();
    let files = read_files(&data, "civ2civ3");
    let open =
        |rules: &OutputRules| SaveFile::read("", black_box(&bytes)).unwrap().open(rules).unwrap();
    let rules = OutputRules::shipped("civ2civ3").unwrap();
    let game = open(&rules);
    let city = game.city_named("Kumbi Saleh").unwrap().id;
    let recount = || {
        let survey = game.survey(black_box(city)).unwrap();
        (survey.count(false).unwrap(), survey.yields().unwrap())
    };
    assert_eq!(recount().0.food.surplus, 3);

    let mut group = criterion.benchmark_group("freeciv/save");
    group.bench_function("load", |bencher| bencher.iter(|| open(&rules)));
    group.bench_function("load_with_its_ruleset", |bencher| {
        bencher.iter(|| open(&load_output(&files, "civ2civ3").unwrap().rules));
    });
    group.bench_function("recount_food", |bencher| {
        bencher.iter(|| game.survey(black_box(city)).unwrap().count(false).unwrap());
    });
    group.bench_function("recount_food_and_every_tile", |bencher| bencher.iter(recount));
    group.finish();
}

criterion_group!(benches, city_turn, load_ruleset, saved_game);
criterion_main!(benches);
