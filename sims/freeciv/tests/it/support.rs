//! Small worlds and rulesets.

use std::collections::BTreeMap;

use proptest::test_runner::{Config, RngSeed};
use sametick_freeciv::files::{FileError, SaveFile};
use sametick_freeciv::output::{OutputFacts, OutputRules};
use sametick_freeciv::{
    City, CityId, Event, EventKind, Facts, PlayerId, Rng, Ruleset, SavedGame, Surplus, Unit,
    UnitId, World,
};
use sametick_kit::testing::{Run, command, root};

pub(crate) const ME: PlayerId = PlayerId(0);
pub(crate) const UR: CityId = CityId(1);

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(326), failure_persistence: None, ..Config::default() }
}

pub(crate) fn shipped(name: &str) -> Ruleset {
    Ruleset::shipped(name).unwrap()
}

/// `classic` with changes.
pub(crate) fn modded(change: impl FnOnce(&mut Facts)) -> Ruleset {
    let mut facts = shipped("classic").facts().clone();
    change(&mut facts);
    Ruleset::new(facts).unwrap()
}

/// A world whose only city is `UR`.
pub(crate) fn town(ruleset: Ruleset, size: u8, food: i32, surplus: impl Into<Surplus>) -> World {
    let mut world = World::new(ruleset, Rng::new(939));
    world.player_mut(ME);
    world.add_city(UR, ME, City::new(size, food, surplus)).unwrap();
    world
}

pub(crate) fn build(world: &mut World, city: CityId, names: &[&str]) {
    let ids: Vec<_> = names.iter().map(|name| world.ruleset().building(name).unwrap()).collect();
    world.set_buildings(city, ids).unwrap();
}

/// A unit that eats 1.
pub(crate) fn eater(world: &World, id: i32, kind: &str) -> Unit {
    Unit::new(UnitId(id), world.ruleset().unit_type(kind).unwrap(), 1)
}

pub(crate) fn ur(world: &mut World) -> &mut City {
    world.city_mut(UR).unwrap()
}

pub(crate) fn size_and_food(world: &World) -> (u8, i32) {
    let city = world.city(UR).unwrap();
    (city.size, city.food)
}

pub(crate) fn kinds(events: Vec<Event>) -> Vec<EventKind> {
    events.into_iter().map(|event| event.kind).collect()
}

pub(crate) fn play(world: &mut World) -> Vec<EventKind> {
    kinds(world.play_turn(UR).unwrap().events)
}

pub(crate) type Files = BTreeMap<String, String>;

pub(crate) fn files(all: &[(&str, &str)]) -> Files {
    all.iter().map(|&(path, text)| (path.to_owned(), text.to_owned())).collect()
}

/// Two lines that every ruleset file needs.
pub(crate) const HEADER: &str = "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n";

/// The ruleset `mod`, whose files have only the header and what is given for them.
pub(crate) fn mod_files(parts: &[(&str, &str)]) -> Files {
    let names = ["game", "cities", "governments", "techs", "buildings", "units", "effects"];
    let file = |name| {
        let text = parts.iter().find(|part| part.0 == name).map_or("", |part| part.1);
        (format!("mod/{name}.ruleset"), format!("{HEADER}{text}"))
    };
    names.map(file).into()
}

/// Runs `sametick freeciv` with these words.
pub(crate) fn freeciv(words: &str) -> Run {
    command(&sametick_freeciv::GAME, shlex::split(words).unwrap())
}

/// Freeciv's folder among other people's files, or `None` after saying what is skipped.
pub(crate) fn inputs(what: &str) -> Option<std::path::PathBuf> {
    Some(sametick_kit::testing::inputs(what)?.join("freeciv"))
}

/// The lines of a compressed trace.
pub(crate) fn trace(name: &str) -> impl Iterator<Item = serde_json::Value> {
    use std::io::{BufRead, BufReader};
    let file = std::fs::File::open(root().join(format!("traces/freeciv/{name}.jsonl.gz"))).unwrap();
    let lines = BufReader::new(flate2::read::GzDecoder::new(file)).lines();
    lines.map(|line| line.unwrap().parse().unwrap())
}

/// Our own small saved game, under `classic`.
pub(crate) const TWO_RIVERS: &str = include_str!("../../scenarios/two-rivers.sav");

/// That game with each piece of text, which it must have, replaced once.
pub(crate) fn two_rivers_with(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(TWO_RIVERS.to_owned(), |text, (from, to)| {
        assert!(text.contains(from), "{from}");
        text.replacen(from, to, 1)
    })
}

pub(crate) fn open_save(bytes: impl AsRef<[u8]>) -> Result<SavedGame, FileError> {
    let file = SaveFile::read("game.sav", bytes.as_ref())?;
    file.open(&OutputRules::shipped(file.ruleset()).unwrap())
}

/// `classic` with changes to its output.
pub(crate) fn modded_output(change: impl FnOnce(&mut OutputFacts)) -> OutputRules {
    let mut facts = OutputRules::shipped("classic").unwrap().facts().clone();
    change(&mut facts);
    OutputRules::new(shipped("classic"), facts).unwrap()
}
