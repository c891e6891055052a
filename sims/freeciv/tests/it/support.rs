//! Small worlds and rulesets.

use std::collections::BTreeMap;

use proptest::test_runner::{Config, RngSeed};
use sametick_freeciv::{
    City, CityId, Event, EventKind, Facts, PlayerId, Rng, Ruleset, Surplus, Unit, UnitId, World,
};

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
