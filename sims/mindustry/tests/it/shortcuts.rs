//! Each of the tuned engine's shortcuts is taken where it should be, and changes no bit.

use proptest::prelude::*;
use sametick_mindustry::analysis::{Plan, Rig};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{
    Block, Budget, Config, Engine, Generator, Ground, Item, Kind, Liquid, Placement, Power, Rules,
    Settings, Shortcuts, StatChanges, Tuning, Workload, World,
};

use crate::engines::{assert_same_bits, compare};
use crate::script::{Action, scripts_of};
use crate::support::*;

/// The counts of a run in these parts, after each of which the plain engine is in the same state.
#[track_caller]
fn shortcuts(mut world: World, parts: &[u64]) -> Shortcuts {
    let mut plain = world.clone();
    plain.set_engine(Engine::Plain);
    world.expect_ticks(parts.iter().sum());
    for &ticks in parts {
        plain.advance(ticks);
        world.advance(ticks);
        assert!(plain == world, "the engines differ at {}", plain.time());
    }
    assert_eq!(plain.shortcuts(), Shortcuts::default());
    world.shortcuts()
}

/// The buildings of a generated world, with networks and an outside supply.
fn plants(seed: u64, buildings: usize, supply: f32) -> World {
    let given = Workload::Works { seed }.build(Rules::V8, buildings).unwrap();
    let mut settings = Settings::new(Rules::V8, 40, 200);
    settings.power = Power::Networks;
    let mut world = World::new(settings).unwrap();
    for it in given.buildings() {
        let placement = Placement::new(it.block(), it.at()).facing(it.rot());
        world.place(placement.configured(it.config())).unwrap();
        if it.stats().power_use.is_some() {
            world.supply(it.at(), supply).unwrap();
        }
    }
    world
}

#[test]
fn most_updates_of_a_plant_are_routines() {
    let world = plants(1, 100, 1000.0);
    let (updates, counts) = (world.work_of(1500), shortcuts(world.clone(), &[1000, 500]));
    assert!(counts.naps > 0 && counts.routines > 0, "{counts:?}");
    assert!(counts.full_updates < updates / 4, "{counts:?} of {updates}");
    let end = after(4000, world);
    let products = [Item::SILICON, Item::COAL, Item::GRAPHITE].map(|item| delivered(&end, item));
    assert!(products.iter().all(|&count| count > 0), "{products:?}");
}

#[test]
fn a_network_with_power_to_spare_is_seldom_stepped() {
    let spared = |supply| shortcuts(plants(1, 30, supply), &[1000]).spared_network_steps;
    assert!(spared(1000.0) > 0);
    assert_eq!(spared(0.01), 0);
}

#[test]
fn an_unloader_between_equal_loads_waits_for_a_change() {
    let smelters = [0, 3].map(|x| Placement::new(Block::SILICON_SMELTER, (x, 0)));
    let mut world = with(drawn(Rules::V8, &["..U"]), smelters);
    world.insert((0, 0), Item::COAL, 6).unwrap();
    assert!(shortcuts(world.clone(), &[200, 33]).stalemates > 0);
    assert_eq!(held(&after(200, world), (3, 0), Item::COAL), 3);
}

#[test]
fn heat_is_left_alone_once_it_is_steady_unless_it_runs_in_a_loop() {
    use sametick_mindustry::Direction::*;
    let corners = [(1, 0, East), (3, 0, North), (3, 2, West), (1, 2, South)];
    let ring =
        corners.map(|(x, y, to)| Placement::new(Block::SMALL_HEAT_REDIRECTOR, (x, y)).facing(to));
    let steady_heats = |conductors: &[Placement]| {
        let heated = with(empty(Rules::V8), [Placement::new(Block::HEAT_SOURCE, (0, 0))]);
        shortcuts(with(heated, conductors.iter().copied()), &[300, 100]).steady_heats
    };
    assert_eq!([steady_heats(&ring[..3]), steady_heats(&ring)], [1, 0]);
}

#[test]
fn draining_a_container_keeps_the_other_buildings_routines() {
    let mut world = drawn(Rules::V8, &["", "C>>>>>>>>>>>>>>>>>>>B"]);
    let mut taken = 0;
    for _ in 0..300 {
        world.advance(10);
        taken += world.take((20, 0), Item::COPPER, 300).unwrap();
    }
    let counts = world.shortcuts();
    assert!(taken > 150 && counts.routines > 0, "{taken}, {counts:?}");
    assert!(counts.full_updates < world.work_of(3000) / 10, "{counts:?}");
}

#[test]
fn a_jammed_line_rests() {
    let mut world = drawn(Rules::V8, &["C>>>>>#"]);
    let mut tuning = Tuning::default();
    tuning.skips_periods = false;
    world.set_tuning(tuning);
    let counts = shortcuts(world, &[3000]);
    assert!(counts.resting_belts >= 5 && counts.full_updates < 2000, "{counts:?}");
}

#[test]
fn periods_are_skipped_across_calls_that_are_shorter_than_they_are() {
    let counts = shortcuts(drawn(Rules::V8, &["KEP.>O"]), &[150; 100]);
    assert!(counts.repeated_ticks > 9000, "{counts:?}");
}

#[test]
fn a_world_with_a_projector_and_a_message_repeats_itself() {
    let others = [(Block::OVERDRIVE_PROJECTOR, 0), (Block::MESSAGE, 3)];
    let others = others.map(|(block, x)| Placement::new(block, (x, 3)));
    let world = with(drawn(Rules::V8, &["KEP.>O"]), others);
    // A pulse comes every 61 ticks, which makes the period 10,980.
    assert!(shortcuts(world.clone(), &[200_000, 77]).repeated_ticks > 100_000);
    assert!(delivered(&after(9000, world), Item::GRAPHITE) > 140, "a press alone makes 100");
}

#[test]
fn queues_keep_their_times_in_a_cycle_whether_they_flow_empty_or_stick() {
    let bridge = |x, y| Placement::new(Block::BRIDGE_CONVEYOR, (x, y));
    let mut world = drawn(Rules::V8, &["C....", "", "", "KP.....O"]);
    for (x, y) in [(3, 0), (1, 3)] {
        world = with(world, [bridge(x, y).configured(Config::Link(3, 0)), bridge(x + 3, y)]);
    }
    let counts = shortcuts(world, &[5000, 61, 60, 60, 999, 60, 60]);
    assert!(counts.repeated_ticks > 1000, "{counts:?}");
}

/// A drill and an extractor draw in every tick, and the extractor's water is voided.
fn drawing_world() -> World {
    let at = |block, tile| Placement::new(block, tile);
    let drill =
        at(Block::MECHANICAL_DRILL, (0, 0)).configured(Config::Ground(Ground::SAND_FLOOR, 4));
    let pumping = [at(Block::WATER_EXTRACTOR, (0, 4)), at(Block::LIQUID_VOID, (2, 4))];
    with(empty(Rules::V8), [drill, at(Block::ITEM_VOID, (2, 0))].into_iter().chain(pumping))
}

#[test]
fn skipped_periods_make_their_draws_and_sums() {
    let counts = shortcuts(drawing_world(), &[20_000, 77, 20_000]);
    assert!(counts.repeated_ticks > 20_000, "{counts:?}");
    compare(drawing_world(), Tuning::default(), [20_000, 9000].map(Action::Advance));
}

#[test]
fn a_change_to_the_generator_outlasts_a_skip() {
    let [plain, tuned] = [Engine::Plain, Engine::Tuned].map(|engine| {
        let mut world = drawing_world();
        world.set_engine(engine);
        world.advance(20_000);
        world.rng_mut().skip(3);
        after(5000, world)
    });
    assert!(plain == tuned && tuned.shortcuts().repeated_ticks > 0);
}

#[test]
fn a_cycle_ends_where_a_crafters_progress_slips() {
    // This press seems to repeat itself every 60 ticks, but loses one after 10,000 or so.
    let mut settings = Settings::new(Rules::V8, 8, 2);
    let mut changes = StatChanges::default();
    changes.craft_time = Some(30.003);
    settings.stats.insert(Block::GRAPHITE_PRESS, changes);
    let world = with(World::new(settings).unwrap(), layout(&["KP.O"]));
    assert_eq!(delivered(&after(30_000, world.clone()), Item::GRAPHITE), 999);
    assert!(shortcuts(world, &[30_000]).repeated_ticks > 10_000);
}

#[test]
fn a_world_of_belts_is_packed_and_parked() {
    let counts = shortcuts(Workload::Flow.build(Rules::V8, 250).unwrap(), &[6000]);
    assert!(counts.lane_ticks > 5000 && counts.parked_updates > 250_000, "{counts:?}");
    assert_eq!(counts.full_updates, 0);
}

/// `SAMETICK_EVERY=1` takes all of them.
#[test]
fn the_engines_agree_on_players_schematics() {
    let Some(inputs) = inputs() else { return };
    let every = std::env::var("SAMETICK_EVERY").map_or(60, |it| it.parse().unwrap());
    let files = inputs.join("corpus").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = files.collect();
    files.sort();
    let mut plan = Plan::default();
    (plan.ticks, plan.trial_ticks) = (600, 0);
    for file in files.into_iter().step_by(every) {
        println!("{}", file.display());
        let schematic = Schematic::from_bytes(&std::fs::read(file).unwrap(), Rules::V8).unwrap();
        let rig = Rig::new(&schematic, &plan, &mut Budget::default()).unwrap();
        shortcuts(rig.world().clone(), &[400, 200]);
    }
}

/// Changes what a building holds, or what a source gives. A refusal changes nothing.
fn touch(world: &mut World, which: prop::sample::Index, amount: i32) {
    let building = world.buildings().nth(which.index(world.building_count())).unwrap();
    let (at, kind) = (building.at(), building.kind());
    let item = [Item::COAL, Item::SAND, Item::SILICON][amount.rem_euclid(3) as usize];
    let _ = match kind {
        Kind::ItemSource | Kind::LiquidSource if amount < 0 => world.configure(at, Config::None),
        Kind::ItemSource => world.configure(at, item),
        Kind::LiquidSource => {
            world.configure(at, [Liquid::WATER, Liquid::OIL][amount as usize % 2])
        }
        _ if amount < 0 => world.take(at, item, -amount).map(drop),
        _ => world.insert(at, item, amount).map(drop),
    };
}

/// What has a routine that waits, so that such blocks meet often.
fn waiting_blocks() -> Vec<Block> {
    let blocks = Rules::V8.table().blocks().iter();
    blocks.filter(|it| it.has_liquids || it.size <= 2).map(|it| it.block).collect()
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_engines_agree_on_plants_that_are_edited_and_short_of_power(
        seed: u64,
        supply in prop::sample::select(vec![0.3, 1.0, 1000.0]),
        script in scripts_of(waiting_blocks()),
    ) {
        let play = [Action::Advance(900)].into_iter().chain(script.play.into_iter().take(12));
        compare(plants(seed, 30, supply), Tuning::default(), play.chain([Action::Advance(900)]));
    }

    #[test]
    fn the_engines_agree_on_plants_that_are_filled_and_drained(
        seed: u64,
        supply in prop::sample::select(vec![0.3, 1000.0]),
        touches in prop::collection::vec((0..40_u64, any::<prop::sample::Index>(), -12..12), 100),
    ) {
        let mut tuned = after(600, plants(seed, 30, supply));
        let mut plain = tuned.clone();
        plain.set_engine(Engine::Plain);
        for (ticks, which, amount) in touches {
            for world in [&mut plain, &mut tuned] {
                touch(world, which, amount);
                world.advance(ticks);
            }
            prop_assert!(plain == tuned, "the engines differ at {}", plain.time());
        }
        assert_same_bits(&after(3000, plain), &after(3000, tuned), "the touches");
    }
}
