//! The statements of spec section 11 that are tempting, but false.

use sametick_mindustry::Rules::{V7, V8};
use sametick_mindustry::{Block, Item, Liquid, Placement, World};

use crate::support::*;

fn second_minute(mut world: World) -> u64 {
    world.advance((3600.0 / world.delta()) as u64);
    let before = delivered(&world, Item::COPPER);
    world.advance((3600.0 / world.delta()) as u64);
    delivered(&world, Item::COPPER) - before
}

#[test]
fn entries_need_not_be_spaced_or_sorted() {
    // The sources come first, and all see the same stale `rear`.
    let mut buildings = layout(&[" L", "C>", " K"]);
    buildings.sort_by_key(|building| building.block == Block::CONVEYOR);
    let world = after(1, with(empty(V7), buildings));
    assert_eq!(places(&world, (1, 1)), [0.5, 0.03, 0.53]);
}

#[test]
fn an_entry_can_move_backward() {
    let mut world = drawn(V7, &[">>"]);
    world.insert((0, 0), Item::COPPER, 1).unwrap();
    world.advance(30);
    assert!(places(&world, (0, 0))[0] > 0.89);
    world.insert((1, 0), Item::LEAD, 1).unwrap();
    world.advance(2);
    assert_eq!(places(&world, (0, 0)), [1.0 - (0.4 - 0.03)]);
}

#[test]
fn throughput_is_not_speed_over_spacing() {
    // 0.03 and 0.08 over 0.4 would be 270 and 720 a minute.
    assert!(matches!(second_minute(drawn(V7, &["C>>>>>>O"])), 257 | 258));
    assert_eq!(second_minute(drawn(V7, &["CEEEEEEO"])), 600);
}

#[test]
fn half_frames_are_not_half_ticks() {
    let mut world = drawn(V7, &["C>>>>>>O"]);
    world.set_delta(0.5).unwrap();
    assert!(second_minute(world) > 262);
}

#[test]
fn a_boost_does_not_scale_throughput() {
    let mut world = drawn(V7, &["CEEEEEEO"]);
    world.boost(None, 2.5, 1e6).unwrap();
    assert!(second_minute(world).abs_diff(1500) > 100);
}

#[test]
fn the_order_of_placement_matters() {
    let forward = with(empty(V7), layout(&["CEEO"]));
    let backward = with(empty(V7), layout(&["CEEO"]).into_iter().rev());
    assert_ne!(places(&after(60, forward), (1, 0)), places(&after(60, backward), (1, 0)));
}

#[test]
fn sleep_changes_other_buildings() {
    // The idle belt's slot goes to the last building, which then comes before its source.
    let line = |first: &str| {
        let mut world = drawn(V7, &["CE", "", first]);
        world.advance(100);
        world.take((1, 2), Item::COPPER, 3).unwrap();
        places(&after(3, world), (1, 2))
    };
    assert_ne!(line(">"), line("O"));
}

#[test]
fn a_turned_or_shifted_layout_differs() {
    // A source that is placed last gives its first item to the east, whichever way the rest faces.
    let winner = |picture: &[&str], belt| {
        places(&after(1, with(drawn(V7, picture), layout(&[" C"]))), belt).len()
    };
    assert_eq!((winner(&["O >"], (2, 0)), winner(&["< O"], (0, 0))), (1, 0));

    let seed = |x| {
        let world = with(empty(V7), [Placement::new(Block::SEPARATOR, (x, 2))]);
        at(&world, (x, 2)).seed()
    };
    assert_eq!(seed(2), Some(1_162_814_533));
    assert_ne!(seed(3), seed(2));
}

#[test]
fn an_inert_neighbour_takes_an_index() {
    let cursor = |picture: &[&str]| at(&after(1, drawn(V7, picture)), (0, 0)).cursor();
    assert_eq!((cursor(&["CO"]), cursor(&["#", "CO"])), (Some(0), Some(1)));
}

#[test]
fn saving_moves_entries_every_time() {
    let mut world = drawn(V7, &["E"]);
    world.insert((0, 0), Item::SAND, 1).unwrap();
    world.advance(2);
    assert_eq!(world.reload_belt((0, 0)).unwrap(), [0, 0, 0, 1, 0, 4, 0, 0xa9]);
    assert_eq!(places(&world, (0, 0)), [0.24078432]);
    world.reload_belt((0, 0)).unwrap();
    assert!(places(&world, (0, 0))[0] > 0.32);
}

#[test]
fn a_recipe_can_take_longer_than_its_craft_time() {
    let mut world = with(empty(V7), [Placement::new(Block::SILICON_SMELTER, (0, 0))]);
    world.insert((0, 0), Item::COAL, 10).unwrap();
    world.insert((0, 0), Item::SAND, 10).unwrap();
    world.advance(40);
    assert_eq!(at(&world, (0, 0)).progress(), Some(0.9999996));
    world.advance(1);
    assert_eq!(at(&world, (0, 0)).progress(), Some(0.024999619));
    assert_eq!(held(&world, (0, 0), Item::SILICON), 1);
}

#[test]
fn liquid_is_not_conserved_exactly_and_ignores_the_frame_time() {
    let pipes = |delta| {
        let mut world = drawn(V8, &["Weee"]);
        world.place(Placement::new(Block::LIQUID_TANK, (5, 1))).unwrap();
        world.set_delta(delta).unwrap();
        after(200, world)
    };
    let (slow, fast) = (pipes(1.0), pipes(2.0));
    let tank = |world| at(world, (5, 1)).liquids().collect::<Vec<_>>();
    assert!(matches!(tank(&slow)[..], [(Liquid::WATER, 100.0..)]));
    assert_eq!(tank(&slow), tank(&fast));

    let amounts = slow.buildings().skip(1).flat_map(|building| building.liquids());
    let kept: f64 = amounts.map(|(_, amount)| f64::from(amount)).sum();
    let error = (kept - at(&slow, (0, 0)).meter().liquid_out).abs();
    assert!(error > 0.0 && error < 0.1, "{error}");
}
