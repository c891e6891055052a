//! The rules that no recording reaches (section 13), and what a world refuses.

use sametick_mindustry::files::Schematic;
use sametick_mindustry::{
    Block, Config, Ground, Item, Liquid, Placement, RuleError, Rules, Settings, Unit, World,
};

use super::{built, link, put, released, settings, source, spring, supplied};
use crate::support::{after, at, empty, held};

#[test]
fn a_bolt_that_never_lands_ends_with_its_items() {
    // The boost cuts its life to 20, which is less than its first frame, in which it stands still.
    let shooter = put(Block::MASS_DRIVER, 1, 1).configured(Config::Link(30, 0));
    let mut world = supplied(built([shooter, put(Block::MASS_DRIVER, 31, 1)]));
    world.stock((1, 1), Item::LEAD, 20).unwrap();
    world.boost(None, 10.0, 1e6).unwrap();
    world.set_delta(60.0).unwrap();
    world.advance(100);
    assert!(at(&world, (1, 1)).meter().items_out > 0);
    assert_eq!((world.bolts().len(), held(&world, (31, 1), Item::LEAD)), (0, 0));
}

#[test]
fn two_power_voids_leave_every_satisfaction_a_number() {
    let row = [
        put(Block::POWER_VOID, 0, 0),
        put(Block::POWER_SOURCE, 1, 0),
        put(Block::POWER_VOID, 2, 0),
        put(Block::KILN, 1, 1),
    ];
    let world = after(5, built(row));
    assert_eq!([(0, 0), (1, 1)].map(|tile| at(&world, tile).power()), [Some(0.0); 2]);
    assert_eq!(world.energy().wanted, 0.0);
}

#[test]
fn a_full_drill_gains_nothing_from_an_extra_body() {
    for tiles in 6..=9 {
        let plant = [
            put(Block::GROUND_FACTORY, 1, 1),
            put(Block::PAYLOAD_CONVEYOR, 4, 1),
            put(Block::LASER_DRILL, 7, 1),
        ];
        let feeders = [source(Item::SILICON, 0, 3), source(Item::LEAD, 2, 3)];
        let mut world = supplied(built(plant.into_iter().chain(feeders)));
        // Every tick is a beat, with a unit waiting.
        world.set_delta(45.0).unwrap();
        world.advance(40);
        assert!(at(&world, (4, 1)).payload().is_some());
        world.configure((7, 1), Config::Ground(Ground::SAND_FLOOR, tiles)).unwrap();
        while held(&world, (7, 1), Item::SAND) < 10 {
            world.advance(1);
        }
        let full = held(&world, (7, 1), Item::SAND);
        assert_eq!(held(&after(5, world), (7, 1), Item::SAND), full);
    }
}

#[test]
fn a_hazard_burns_on_and_damages_nothing() {
    let world = after(
        5000,
        built([put(Block::COMBUSTION_GENERATOR, 0, 0), source(Item::BLAST_COMPOUND, 1, 0)]),
    );
    assert_eq!(at(&world, (0, 0)).output(), Some(0.4));
}

#[test]
fn an_explosion_stops_the_world_for_good_and_across_a_snapshot() {
    let mut world = built([put(Block::THORIUM_REACTOR, 1, 1)]);
    world.insert((1, 1), Item::THORIUM, 30).unwrap();
    world.advance(1000);
    assert_eq!((world.exploded(), world.time()), (Some((1, 1).into()), 50.0));
    world.remove((1, 1)).unwrap();
    world.place(spring(Liquid::CRYOFLUID, 3, 1)).unwrap();
    let restored: World = serde_json::from_str(&serde_json::to_string(&world).unwrap()).unwrap();
    assert_eq!(after(10, restored).time(), 50.0);
}

#[test]
fn the_longest_line_of_payload_conveyors_runs_and_a_longer_one_is_refused() {
    let mut world = World::new(settings(6100)).unwrap();
    let start =
        [put(Block::GROUND_FACTORY, 1, 1), source(Item::SILICON, 0, 3), source(Item::LEAD, 2, 3)];
    let conveyors = (1..=2000).map(|index| put(Block::PAYLOAD_CONVEYOR, 1 + 3 * index, 1));
    start.into_iter().chain(conveyors).for_each(|it| world.place(it).unwrap());
    assert_eq!(
        world.place(put(Block::PAYLOAD_ROUTER, 1, 9)),
        Err(RuleError::TooManyPayloadConveyors)
    );
    world.set_delta(45.0).unwrap();
    let world = after(40, supplied(world));
    assert!(
        released(&world) == 0
            && world.buildings().any(|it| it.at().x > 9 && it.payload().is_some())
    );
}

#[test]
fn what_needs_networks_or_does_not_apply_is_refused_by_name() {
    let mut given = empty(Rules::V8);
    given.place(put(Block::BATTERY, 0, 0)).unwrap();
    let mut world = built([
        put(Block::CORE_SHARD, 1, 1),
        put(Block::CONTAINER, 3, 0),
        put(Block::BATTERY, 9, 9),
    ]);
    let mut old = Settings::new(Rules::V7, 4, 4);
    old.power = world.power();
    for (outcome, words) in [
        (World::new(old).map(drop), "v8"),
        (given.place(Placement::new(Block::MASS_DRIVER, (5, 5))), "mass-driver"),
        (given.set_charge((0, 0), 1.0), "networks"),
        (world.set_power(None, 0.5), "networks"),
        (world.remove((1, 1)), "core"),
        (world.insert((3, 0), Item::LEAD, 1).map(drop), "container"),
        (world.supply((1, 1), 1.0), "wired"),
        (world.supply((9, 9), f32::NAN), "power"),
        (world.set_charge((9, 9), 1.5), "charge"),
        (world.stock((9, 9), Item::LEAD, 1), "mass driver, core or storage"),
    ] {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn a_snapshot_whose_networks_do_not_fit_is_refused() {
    let mut world = built([put(Block::POWER_NODE, 0, 0), put(Block::BATTERY, 3, 0)]);
    link(&mut world, (0, 0), &[(3, 0)]);
    let text = serde_json::to_string(&world).unwrap();
    for (old, new) in
        [(r#""links":[[3,0]]"#, r#""links":[]"#), (r#""charge":0.0"#, r#""charge":2.0"#)]
    {
        assert!(text.contains(old), "{text}");
        let error = serde_json::from_str::<World>(&text.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains("networks do not fit"), "{error}");
    }
}

#[test]
fn links_plans_and_units_survive_an_export() {
    let router = put(Block::PAYLOAD_ROUTER, 7, 1).configured(Config::Unit(Unit::MEGA));
    let mut world = built([
        put(Block::AIR_FACTORY, 1, 1).configured(Config::Plan(1)),
        put(Block::POWER_NODE, 4, 0),
        router,
    ]);
    link(&mut world, (4, 0), &[(-3, 1)]);
    let file = Schematic::from_world(&world, "").unwrap().to_bytes();
    let mut pasted = built([]);
    pasted.paste(&Schematic::from_bytes(&file, Rules::V8).unwrap(), (0, 0)).unwrap();
    assert_eq!(
        (at(&pasted, (1, 1)).plan(), at(&pasted, (7, 1)).config()),
        (Some(1), router.config)
    );
    assert_eq!(Vec::from_iter(at(&pasted, (4, 0)).links()), [(1, 1).into()]);
}
