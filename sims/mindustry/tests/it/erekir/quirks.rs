//! The quirks of Erekir's spec section 12, and the tempting falsehoods of its section 11.

use sametick_mindustry::Direction::{East, North, South, West};
use sametick_mindustry::{
    Block, Cliff, Config, Ground, Item, Liquid, Placement, Rules, Settings, Tile, Wall, WallOre,
    World,
};

use super::{built, facing, new, source, spring, wired};
use crate::support::{after, at, delivered, held, with};

/// What a line of these blocks carries in a minute of the game's time, once it has filled.
fn per_minute(line: &[Block], delta: f32, boost: f32) -> u64 {
    let carriers = line.iter().zip(1..).map(|(&block, x)| new(block, x, 0));
    let void = new(Block::ITEM_VOID, line.len() as i32 + 1, 0);
    let mut world = built([source(Item::SAND, 0, 0)].into_iter().chain(carriers).chain([void]));
    world.set_delta(delta).unwrap();
    world.boost(None, boost, 1e6).unwrap();
    world.advance((600.0 / delta) as u64);
    let before = delivered(&world, Item::SAND);
    delivered(&after((3600.0 / delta) as u64, world), Item::SAND) - before
}

fn heat(world: &World, tile: (i32, i32)) -> f32 {
    at(world, tile).heat().unwrap()
}

fn amount(world: &World, tile: (i32, i32), liquid: Liquid) -> f32 {
    at(world, tile).liquids().find(|it| it.0 == liquid).map_or(0.0, |it| it.1)
}

#[test]
fn two_armored_ducts_that_face_each_other_pass_an_item_back_and_forth() {
    let pair = |block| [new(block, 1, 0), facing(block, 2, 0, West)];
    let handed_back = |block| {
        let mut world = after(1, with(built([source(Item::SAND, 0, 0)]), pair(block)));
        world.remove((0, 0)).unwrap();
        at(&after(100, world), (2, 0)).meter().items_out
    };
    assert!(handed_back(Block::ARMORED_DUCT) > 10);
    assert_eq!(handed_back(Block::DUCT), 0);
}

#[test]
fn a_lone_duct_bridge_is_a_wall() {
    assert_eq!(per_minute(&[Block::DUCT, Block::DUCT_BRIDGE], 1.0, 1.0), 0);
    assert!(per_minute(&[Block::DUCT, Block::DUCT_BRIDGE, Block::DUCT_BRIDGE], 1.0, 1.0) > 800);
}

#[test]
fn a_surge_routers_wait_is_counted_in_ticks() {
    let ticks_full = |delta, boost| {
        let mut world = built([source(Item::SAND, 0, 0), new(Block::SURGE_ROUTER, 1, 0)]);
        while held(&world, (1, 0), Item::SAND) < 10 {
            world.advance(1);
        }
        world.place(new(Block::ITEM_VOID, 2, 0)).unwrap();
        world.set_delta(delta).unwrap();
        world.boost(None, boost, 1e6).unwrap();
        (1..100).find(|&ticks| delivered(&after(ticks, world.clone()), Item::SAND) > 0).unwrap()
    };
    let usual = ticks_full(1.0, 1.0);
    assert!(usual > 1);
    assert_eq!([ticks_full(6.0, 1.0), ticks_full(1.0, 2.5)], [usual; 2]);
}

#[test]
fn a_beam_drill_throws_away_what_does_not_fit_and_its_first_lanes_win() {
    let mut settings = Settings::new(Rules::V8, 9, 9);
    let ores = [WallOre::ORE_WALL_BERYLLIUM, WallOre::ORE_WALL_GRAPHITE, WallOre::ORE_WALL_THORIUM];
    let walls =
        (1..).zip(ores).map(|(y, ore)| Cliff::new((6, y), Wall::REGOLITH_WALL).bearing(ore));
    settings.walls = walls.collect();
    let bore = [new(Block::LARGE_PLASMA_BORE, 2, 2), spring(Liquid::HYDROGEN, 0, 2)];
    let world = after(1000, with(World::new(settings).unwrap(), bore));
    let counts =
        [Item::BERYLLIUM, Item::GRAPHITE, Item::THORIUM].map(|it| held(&world, (2, 2), it));
    assert_eq!(counts, [7, 7, 6]);
}

#[test]
fn a_slag_incinerator_lit_once_stays_lit() {
    let burnt = |world: &World| at(world, (0, 0)).meter().items_out;
    let mut world =
        after(60, built([source(Item::SAND, 0, 0), new(Block::SLAG_INCINERATOR, 1, 0)]));
    assert_eq!(burnt(&world), 0);
    world.place(spring(Liquid::SLAG, 2, 0)).unwrap();
    world.advance(1);
    world.remove((2, 0)).unwrap();
    let world = after(3600, world);
    assert!(burnt(&after(60, world.clone())) >= burnt(&world) + 60);
}

#[test]
fn a_ducts_rate_depends_on_the_frame_rate_and_is_not_in_proportion_to_a_boost() {
    let cases = [(1.0, 1.0), (0.5, 1.0), (3.0, 1.0), (1.0, 2.5)];
    let rates = cases.map(|(delta, boost)| per_minute(&[Block::DUCT; 4], delta, boost));
    assert_eq!(rates, [900, 1000, 600, 1800]);
}

#[test]
fn heat_is_lost_through_edges_that_touch_nothing_and_in_a_routers_spare_thirds() {
    let half_on = [new(Block::ELECTRIC_HEATER, 0, 0), new(Block::HEAT_ROUTER, 3, 2)];
    let world = after(100, with(built(half_on), [new(Block::CARBIDE_CRUCIBLE, 6, 2)]));
    assert_eq!([(0, 0), (3, 2), (6, 2)].map(|tile| heat(&world, tile)), [3.0, 1.5, 0.5]);
}

#[test]
fn heat_lags_when_conductors_are_updated_against_its_flow() {
    let ticks_to_arrive = |columns: [i32; 4]| {
        let conductors = columns.map(|x| new(Block::SMALL_HEAT_REDIRECTOR, x, 0));
        let world = with(built([new(Block::HEAT_SOURCE, 0, 0)]), conductors);
        (1..9).find(|&ticks| heat(&after(ticks, world.clone()), (7, 0)) > 0.0)
    };
    assert_eq!([[1, 3, 5, 7], [7, 5, 3, 1]].map(ticks_to_arrive), [Some(1), Some(4)]);
}

#[test]
fn a_loop_of_conductors_goes_cold() {
    let corners = [(1, 0, East), (3, 0, North), (3, 2, West), (1, 2, South)];
    let ring = corners.map(|(x, y, rot)| facing(Block::SMALL_HEAT_REDIRECTOR, x, y, rot));
    let last_heat = |ring: &[Placement]| {
        let world = with(built([new(Block::HEAT_SOURCE, 0, 0)]), ring.iter().copied());
        heat(&after(100, world), (3, 2))
    };
    assert_eq!([last_heat(&ring[..3]), last_heat(&ring)], [1000.0, 0.0]);
}

#[test]
fn an_electrolyzer_stops_only_when_both_gases_are_full() {
    let mut world =
        after(2000, built([spring(Liquid::WATER, 0, 2), new(Block::ELECTROLYZER, 2, 2)]));
    assert_eq!(at(&world, (2, 2)).efficiency(), Some(0.0));
    world.place(new(Block::LIQUID_VOID, 2, 0)).unwrap();
    let world = after(2000, world);
    assert_eq!(at(&world, (2, 2)).efficiency(), Some(1.0));
    assert_eq!(amount(&world, (2, 2), Liquid::OZONE), 50.0);
}

#[test]
fn a_full_generator_runs_on() {
    let vent = Config::Ground(Ground::RHYOLITE_VENT, 9);
    let world = after(1000, built([new(Block::TURBINE_CONDENSER, 2, 2).configured(vent)]));
    assert_eq!(amount(&world, (2, 2), Liquid::WATER), 20.0);
    assert_eq!(at(&world, (2, 2)).output(), Some(9.0));
}

#[test]
fn a_burst_drill_without_an_ore_drinks_and_needs_power() {
    let mut world = wired([spring(Liquid::WATER, 0, 2), new(Block::IMPACT_DRILL, 2, 2)]);
    world.supply((2, 2), 10.0).unwrap();
    let world = after(2000, world);
    assert!(at(&world, (0, 2)).meter().liquid_out > 300.0);
    assert!(world.energy().wanted > 5000.0);
}

#[test]
fn a_beams_link_to_a_battery_survives_being_blocked() {
    let links_once_blocked = |target| {
        let mut world = after(1, wired([new(Block::BEAM_NODE, 0, 0), new(target, 6, 0)]));
        world.place(new(Block::PLASTANIUM_WALL, 3, 0)).unwrap();
        at(&after(1, world), (0, 0)).links().collect::<Vec<_>>()
    };
    assert_eq!(links_once_blocked(Block::BATTERY), [Tile::new(6, 0)]);
    assert_eq!(links_once_blocked(Block::PULVERIZER), []);
}

#[test]
fn a_beam_links_to_what_takes_its_targets_place_and_not_through_a_diode() {
    let mut world = after(1, wired([new(Block::BEAM_NODE, 0, 0), new(Block::PULVERIZER, 6, 0)]));
    world.remove((6, 0)).unwrap();
    world.place(new(Block::PULVERIZER, 6, 0)).unwrap();
    world.advance(1);
    assert_eq!(at(&world, (0, 0)).links().len(), 1);
    world.place(new(Block::DIODE, 3, 0)).unwrap();
    assert_eq!(at(&after(1, world), (0, 0)).links().len(), 0);
}
