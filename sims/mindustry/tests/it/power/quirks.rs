//! The quirks of section 11. Those that are false invariants are among the counter-examples.

use sametick_mindustry::{Block, Config, Item, World};

use super::{built, put, source, supplied};
use crate::support::{after, at};

#[test]
fn a_burners_strength_and_duration_follow_the_next_fuel() {
    let mut world = built([put(Block::COMBUSTION_GENERATOR, 0, 0)]);
    world.insert((0, 0), Item::COAL, 1).unwrap();
    world.insert((0, 0), Item::PYRATITE, 1).unwrap();
    // The coal is lit first, and alone would be spent after 120 ticks.
    let world = after(300, world);
    assert_eq!(Vec::from_iter(at(&world, (0, 0)).items()), [(Item::PYRATITE, 1)]);
    assert_eq!(at(&world, (0, 0)).output(), Some(1.4));
}

#[test]
fn a_waiting_unit_speeds_up_the_crucible_ahead() {
    let work = |plan| {
        let world: World = supplied(built([
            put(Block::GROUND_FACTORY, 1, 1).configured(Config::Plan(plan)),
            put(Block::PAYLOAD_CONVEYOR, 4, 1),
            put(Block::SILICON_CRUCIBLE, 7, 1),
            source(Item::SILICON, 0, 3),
            source(Item::LEAD, 2, 3),
            source(Item::COAL, 6, 3),
            source(Item::SAND, 8, 3),
            source(Item::PYRATITE, 9, 0),
            put(Block::ITEM_VOID, 9, 2),
        ]));
        at(&after(3000, world), (7, 1)).total_progress().unwrap()
    };
    // The unit waits for about 2,000 ticks, with a beat in every 45.
    let gain = work(0) - work(-1);
    assert!((40.0..50.0).contains(&gain), "{gain}");
}
