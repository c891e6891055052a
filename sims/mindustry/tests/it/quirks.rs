//! One test for each `QUIRK:` that `counter_examples` does not pin already.

use sametick_mindustry::Rules::{V7, V8};
use sametick_mindustry::{
    Block, Config, Direction, Ground, Item, Placement, RecordRevision, Settings, World,
};

use crate::support::*;

#[test]
fn a_saturated_belt_starves_its_side() {
    let mut world = after(600, drawn(V7, &["C>>>>O", "   ^"]));
    world.place(Placement::new(Block::ITEM_SOURCE, (2, 0)).configured(Item::LEAD)).unwrap();
    world.advance(3600);
    assert!(held(&world, (3, 0), Item::LEAD) > 0);
    assert_eq!(delivered(&world, Item::LEAD), 0);
}

#[test]
fn a_crafter_hands_its_product_to_the_router_that_feeds_it() {
    let mut world = drawn(V7, &["RP."]);
    world.insert((1, 0), Item::COAL, 2).unwrap();
    assert_eq!(held(&after(100, world), (0, 0), Item::GRAPHITE), 1);
}

#[test]
fn the_clock_coarsens_from_2_to_the_24() {
    let mut settings = Settings::new(V7, 1, 1);
    settings.time = 1 << 24;
    let times = [1, 2, 3, 4].map(|n| after(n, World::new(settings.clone()).unwrap()).time() as u32);
    assert_eq!(times.map(|time| time - (1 << 24)), [0, 2, 4, 4]);
}

#[test]
fn the_last_building_takes_a_sleepers_slot() {
    let mut world = after(59, drawn(V7, &["> O O O"]));
    assert_eq!(order(&world), [(0, 0), (2, 0), (4, 0), (6, 0)]);
    world.advance(1);
    assert_eq!(order(&world), [(6, 0), (2, 0), (4, 0)]);
}

#[test]
fn removing_a_wall_resets_its_neighbours_lists() {
    let mut world = drawn(V7, &[" #", "ORO"]);
    assert_eq!(neighbours(&world, (1, 0)), [(0, 0), (2, 0), (1, 1)]);
    world.remove((1, 1)).unwrap();
    assert_eq!(neighbours(&world, (1, 0)), [(2, 0), (0, 0)]);
}

#[test]
fn a_belt_loses_dropped_items_that_it_has_no_entry_for() {
    let mut world = drawn(V7, &[">"]);
    assert_eq!([(); 2].map(|()| world.insert((0, 0), Item::LEAD, 5).unwrap()), [2, 2]);
    assert_eq!(held(&world, (0, 0), Item::LEAD), 3);
}

#[test]
fn a_refused_entry_is_destroyed_when_the_one_behind_it_leaves() {
    let mut world = drawn(V7, &[">P."]);
    let coal_behind_lead = [0, 0, 0, 2, 0, 5, 0, 127, 0, 1, 0, 127];
    world.load_belt((0, 0), RecordRevision::V8, &coal_behind_lead).unwrap();
    world.advance(1);
    assert_eq!((places(&world, (0, 0)).len(), held(&world, (1, 0), Item::COAL)), (0, 1));
}

#[test]
fn loading_runs_one_update_unless_the_belt_is_new() {
    let loaded = |ticks| {
        let mut world = after(ticks, drawn(V7, &["E"]));
        world.load_belt((0, 0), RecordRevision::V7, &[0, 0, 0, 1, 4, 0, 128, 9]).unwrap();
        places(&world, (0, 0))
    };
    assert_eq!([loaded(0), loaded(1)], [[0.0], [0.08]]);
}

#[test]
fn a_router_waits_for_its_charge_and_tries_nobody_else() {
    // The router at (1, 0) finds the other router before the void.
    let mut world = drawn(V7, &[" O", ">RR"]);
    world.load_belt((0, 0), RecordRevision::V8, &[0, 0, 0, 1, 0, 0, 0, 127]).unwrap();
    world.set_neighbours((1, 0), &[(2, 0), (1, 1), (0, 0)].map(Into::into)).unwrap();
    world.advance(8);
    assert_eq!((held(&world, (1, 0), Item::COPPER), delivered(&world, Item::COPPER)), (1, 0));
    world.advance(1);
    assert_eq!(held(&world, (2, 0), Item::COPPER), 1);
}

#[test]
fn a_bridges_timer_runs_while_nothing_waits() {
    let arrival = |start| {
        let bridge = |x| Placement::new(Block::BRIDGE_CONVEYOR, (x, 0));
        let world = with(empty(V7), [bridge(3), bridge(1).configured(Config::Link(2, 0))]);
        let mut world = with(after(start, world), layout(&["C"]));
        while held(&world, (3, 0), Item::COPPER) == 0 {
            world.advance(1);
        }
        world.time()
    };
    assert_eq!([0, 1, 2, 3].map(arrival), [76.0, 80.0, 80.0, 80.0]);
}

#[test]
fn under_v8_a_bridge_starts_one_tick_late() {
    let warmup = |rules, ticks| {
        let bridge = |x| Placement::new(Block::BRIDGE_CONDUIT, (x, 0));
        let world = with(empty(rules), [bridge(0).configured(Config::Link(2, 0)), bridge(2)]);
        at(&after(ticks, world), (0, 0)).warmup().unwrap()
    };
    assert_eq!([warmup(V7, 1), warmup(V8, 1), warmup(V8, 2)], [0.033333335, 0.0, 0.033333335]);
}

#[test]
fn a_conduit_that_refuses_is_kept_awake() {
    let is_awake = |picture| at(&after(100, drawn(V7, &[picture])), (0, 0)).is_awake();
    assert_eq!((is_awake("eW"), is_awake("e#")), (true, false));
}

#[test]
fn an_unloader_takes_copper_last() {
    let mut world = drawn(V7, &["B.UO"]);
    world.insert((0, 0), Item::COPPER, 1).unwrap();
    world.insert((0, 0), Item::LEAD, 1).unwrap();
    world.advance(6);
    assert_eq!([Item::COPPER, Item::LEAD].map(|item| delivered(&world, item)), [0, 1]);
}

#[test]
fn an_unloaders_ages_leak_into_another() {
    // The upper unloader leaves ages over when it loses its walls.
    let ages_of_lower = |leaks: bool| {
        let mut world = drawn(V7, &["  #", "B.UO", "  #", "", "  O", "B.U", ""]);
        world.insert((0, 5), Item::LEAD, 50).unwrap();
        world.advance(100);
        if leaks {
            [(2, 6), (2, 4), (3, 5)].into_iter().for_each(|tile| world.remove(tile).unwrap());
        }
        let world = with(world, layout(&["   O", "  O"]));
        let state = serde_json::to_value(&world).unwrap();
        let buildings = state["buildings"].as_array().unwrap();
        let lower = buildings.iter().find(|building| building["at"] == serde_json::json!([2, 1]));
        let slots =
            lower.unwrap()["body"]["Machine"]["own"]["Unloader"]["slots"].as_array().unwrap();
        slots.iter().map(|slot| slot["age"].as_i64().unwrap()).sum::<i64>()
    };
    assert_eq!(ages_of_lower(false), 0);
    assert!(ages_of_lower(true) > 0);
}

#[test]
fn under_v8_a_lone_unloader_saves_up_a_burst() {
    let burst = |rules| {
        let mut world = drawn(rules, &["B.U"]);
        world.insert((0, 0), Item::LEAD, 100).unwrap();
        delivered(&after(1, with(after(80, world), layout(&["   O"]))), Item::LEAD)
    };
    assert_eq!((burst(V7), burst(V8)), (1, 14));
}

fn drill(block: Block, tiles: u8) -> World {
    let ground = Config::Ground(Ground::SAND_FLOOR, tiles);
    with(empty(V8), [Placement::new(block, (1, 1)).configured(ground)])
}

#[test]
fn a_drills_power_counts_squared() {
    let made = |power| {
        let mut world = drill(Block::LASER_DRILL, 9);
        world.place(Placement::new(Block::ITEM_VOID, (3, 1))).unwrap();
        world.set_power(None, power).unwrap();
        delivered(&after(36_000, world), Item::SAND) as f64
    };
    assert!((made(1.0) / made(0.5) - 4.0).abs() < 0.05);
}

#[test]
fn a_drill_keeps_a_whole_yield_even_beyond_its_capacity() {
    let mut world = drill(Block::BLAST_DRILL, 16);
    world.set_delta(60.0).unwrap();
    world.boost(None, 2.5, 1e6).unwrap();
    assert!(held(&after(100, world), (1, 1), Item::SAND) > 20);
}

#[test]
fn a_v7_routers_rotation_is_its_cursor() {
    let router = Placement::new(Block::ROUTER, (0, 0)).facing(Direction::West);
    assert_eq!(at(&with(empty(V7), [router]), (0, 0)).turn(), Some(2));
    assert_eq!(at(&with(empty(V8), [router]), (0, 0)).turns(), Some(Vec::new()));
}
