//! The false invariants of section 11.

use sametick_mindustry::{Block, Config, Direction, Ground, Item, World};

use super::{built, charge, link, put, released, source, supplied};
use crate::support::{after, at, held};

#[test]
fn a_consumer_pays_in_full_for_a_trickle() {
    let world = supplied(built([
        put(Block::CULTIVATOR, 0, 0),
        put(Block::MECHANICAL_PUMP, 2, 0).configured(Config::Ground(Ground::SHALLOW_WATER, 1)),
    ]));
    let early = after(100, world);
    let late = after(100, early.clone());
    assert!(at(&late, (0, 0)).efficiency() < Some(0.5));
    assert!((late.energy().wanted - early.energy().wanted - 100.0 * 4.0 / 3.0).abs() < 0.01);
}

#[test]
fn a_consumer_pays_for_one_tick_after_it_was_stocked() {
    let mut world = supplied(built([put(Block::PULVERIZER, 0, 0)]));
    world.insert((0, 0), Item::SCRAP, 1).unwrap();
    world.advance(5);
    world.take((0, 0), Item::SCRAP, 1).unwrap();
    let before = world.energy().wanted;
    assert_eq!(after(10, world).energy().wanted - before, 0.5);
}

#[test]
fn a_generator_burns_its_fuel_with_full_batteries_and_no_load() {
    let mut world = built([put(Block::COMBUSTION_GENERATOR, 0, 0), put(Block::BATTERY, 1, 0)]);
    world.set_charge((1, 0), 1.0).unwrap();
    world.insert((0, 0), Item::COAL, 5).unwrap();
    assert_eq!(held(&after(500, world), (0, 0), Item::COAL), 0);
}

#[test]
fn an_edit_between_ticks_costs_energy() {
    let buildings =
        [put(Block::BATTERY, 0, 0), put(Block::MENDER, 1, 0), put(Block::POWER_NODE, 0, 1)];
    let mut world = built(buildings);
    world.set_charge((0, 0), 1.0).unwrap();
    world.advance(3);
    let before = charge(&world, (0, 0));
    world.remove((0, 1)).unwrap();
    assert!(charge(&world, (0, 0)) < before);
}

#[test]
fn two_consumers_that_touch_share_no_power() {
    let row = [put(Block::POWER_SOURCE, 0, 0), put(Block::MENDER, 1, 0), put(Block::MENDER, 2, 0)];
    let mut world = after(3, built(row));
    assert_eq!([(1, 0), (2, 0)].map(|tile| at(&world, tile).power()), [Some(1.0), Some(0.0)]);
    link(&mut world, (0, 0), &[(2, 0)]);
    assert_eq!(at(&after(1, world), (2, 0)).power(), Some(1.0));
}

#[test]
fn a_diode_can_make_energy_from_nothing() {
    let gains = (1..200).any(|share| {
        let row = [
            put(Block::POWER_NODE, 0, 1),
            put(Block::DIODE, 1, 1),
            put(Block::BATTERY_LARGE, 3, 1),
            put(Block::BATTERY, 5, 1),
        ];
        let mut world = built(row);
        world.set_charge((3, 1), share as f32 / 201.0).unwrap();
        world.set_charge((5, 1), 0.001).unwrap();
        charge(&after(20, world), (5, 1)) > 0.001
    });
    assert!(gains);
}

fn driver_pair() -> World {
    let shooter = put(Block::MASS_DRIVER, 1, 1).configured(Config::Link(40, 0));
    supplied(built([shooter, put(Block::MASS_DRIVER, 41, 1)]))
}

#[test]
fn drivers_lose_what_does_not_fit() {
    let mut world = driver_pair();
    world.stock((1, 1), Item::LEAD, 120).unwrap();
    while world.bolts().is_empty() {
        world.advance(1);
    }
    world.stock((41, 1), Item::COAL, 200).unwrap();
    let world = after(100, world);
    assert_eq!((world.bolts().len(), held(&world, (41, 1), Item::LEAD)), (0, 40));
}

#[test]
fn a_driver_turns_no_faster_under_a_boost_or_in_longer_frames() {
    let aim = |scale, delta| {
        let mut world = driver_pair();
        world.stock((1, 1), Item::LEAD, 20).unwrap();
        world.boost(None, scale, 1000.0).unwrap();
        world.set_delta(delta).unwrap();
        at(&after(6, world), (1, 1)).aim().unwrap()
    };
    assert_eq!([aim(1.0, 1.0), aim(2.5, 1.0), aim(1.0, 3.0)], [60.0; 3]);
}

#[test]
fn a_factory_waits_while_its_unit_slides_out() {
    let factory = put(Block::GROUND_FACTORY, 1, 1).facing(Direction::North);
    let mut world =
        supplied(built([factory, source(Item::SILICON, 3, 0), source(Item::LEAD, 3, 2)]));
    let mut ticks_to = |count| {
        (1..2000).find(|_| {
            world.advance(1);
            released(&world) == count
        })
    };
    ticks_to(1).unwrap();
    // It slides 12 eighths of a tile, at 0.7 a tick.
    assert_eq!(ticks_to(2), Some(900 + 18));
}
