//! The tuned engine against the plain one.

use proptest::prelude::*;
use proptest::sample::select;
use sametick_core::{Generator, snapshot};
use sametick_mindustry::sim::FactorySim;
use sametick_mindustry::{
    Block, Engine, Item, Kind, Rules, Settings, StatChanges, Tuning, Vectors, Workload, World,
};

use crate::script::{Action, Script, scripts, scripts_of};
use crate::support::*;

/// A tuning that leaves no tick to the plain engine, and packs any world's belts into lanes.
pub(crate) fn forced(vectors: Vectors, threads: bool) -> Tuning {
    let mut tuning = Tuning::default();
    (tuning.vectors, tuning.adaptive) = (vectors, false);
    tuning.lanes = Some(true);
    tuning.threads_from = if threads { 0 } else { usize::MAX };
    tuning
}

/// Compares the whole state, hidden values included. In a snapshot, 0 differs from -0.
#[track_caller]
pub(crate) fn assert_same_bits(plain: &World, tuned: &World, when: impl std::fmt::Debug) {
    let bytes = |world: &World| snapshot::save(&FactorySim::from(world.clone())).unwrap();
    if bytes(plain) != bytes(tuned) {
        let [plain, tuned] = [plain, tuned].map(|world| serde_json::to_string(world).unwrap());
        let mut parts = plain.split(r#"{"block""#).zip(tuned.split(r#"{"block""#));
        let (plain, tuned) = parts.find(|(plain, tuned)| plain != tuned).unwrap();
        panic!("after {when:?}:\nplain {plain}\ntuned {tuned}");
    }
}

/// Where the tuning forces lanes, a third world is run as a flat program.
pub(crate) fn compare(mut plain: World, tuning: Tuning, play: impl IntoIterator<Item = Action>) {
    let mut flat = tuning;
    flat.lanes = Some(false);
    let tunings = [tuning].into_iter().chain((tuning.lanes == Some(true)).then_some(flat));
    let mut rivals: Vec<_> = tunings.map(|tuning| (plain.clone(), tuning)).collect();
    rivals.iter_mut().for_each(|(world, tuning)| world.set_tuning(*tuning));
    plain.set_engine(Engine::Plain);
    for action in play {
        let perform = |world: &mut World| {
            world.rng_mut().ledger_mut().observe(usize::MAX);
            action.perform(world);
            world.rng_mut().ledger_mut().take()
        };
        let expected = perform(&mut plain);
        for (tuned, tuning) in &mut rivals {
            let found = perform(tuned);
            assert_same_bits(&plain, tuned, (action, plain.time(), *tuning));
            assert!(expected == found, "the draws differ after {action:?}");
        }
    }
}

fn belt_scripts() -> impl Strategy<Value = Script> {
    scripts_of(vec![
        Block::CONVEYOR,
        Block::TITANIUM_CONVEYOR,
        Block::ITEM_SOURCE,
        Block::ITEM_VOID,
        Block::ROUTER,
        Block::GRAPHITE_PRESS,
        Block::PULVERIZER,
        Block::OVERFLOW_GATE,
        Block::OVERDRIVE_PROJECTOR,
    ])
}

/// The blocks of which an island may be parked, and a few that keep it from being.
fn dry_blocks() -> Vec<Block> {
    let is_dry = |&block: &Block| {
        let stats = &Rules::V8.table()[block];
        !stats.has_liquids && stats.kind != Kind::Overdrive
    };
    Block::all().filter(is_dry).collect()
}

#[test]
fn every_vector_path_of_this_machine_gives_the_same_bits() {
    let mut world = Workload::Irregular { seed: 7 }.build(Rules::V8, 700).unwrap();
    world.boost(None, 1.5, 300.0).unwrap();
    for vectors in Vectors::available() {
        compare(world.clone(), forced(vectors, false), [200, 7, 500].map(Action::Advance));
    }
}

#[test]
fn threads_give_the_same_bits() {
    let world = Workload::Irregular { seed: 8 }.build(Rules::V7, 3000).unwrap();
    compare(world, forced(Vectors::default(), true), [Action::Advance(500)]);
}

#[test]
fn the_engines_agree_on_the_benchmark_worlds() {
    for (workload, rules) in Workload::ALL.into_iter().zip([Rules::V7, Rules::V8].repeat(2)) {
        let world = workload.build(rules, 300).unwrap();
        compare(world, Tuning::default(), [8000, 3001].map(Action::Advance));
    }
}

#[test]
fn a_loop_of_belts_and_a_line_longer_than_a_lane_are_cut_alike() {
    let top = format!("v{}", "<".repeat(40));
    let mut world = drawn(
        Rules::V7,
        &[&top, &format!("{}^", ">".repeat(40)), "", &format!("C{}", "E".repeat(60))],
    );
    (0..40).for_each(|x| _ = world.insert((x, 2), Item::LEAD, 2));
    compare(world, forced(Vectors::default(), false), [50, 700, 3000].map(Action::Advance));
}

#[test]
fn a_period_is_not_skipped_past_a_slip_in_a_crafters_progress() {
    // This press seems to repeat itself every 30 ticks, but loses one in every 1,500 or so.
    let mut settings = Settings::new(Rules::V7, 8, 2);
    let mut changes = StatChanges::default();
    changes.craft_time = Some(30.02);
    settings.stats.insert(Block::GRAPHITE_PRESS, changes);
    let world = with(World::new(settings).unwrap(), layout(&["KEP.O"]));
    compare(world, forced(Vectors::default(), false), [Action::Advance(10_000)]);
}

#[test]
fn a_parked_building_is_released_before_it_takes_a_sleepers_slot() {
    // The lower line stops when its container is empty, long after the upper one has settled.
    let mut world = drawn(Rules::V7, &["CEEO", "", "", "B.UEEO"]);
    world.insert((0, 0), Item::LEAD, 300).unwrap();
    compare(world, forced(Vectors::default(), false), [Action::Advance(5000)]);
}

#[test]
fn a_belt_takes_less_than_256_bytes() {
    let mut kept = None;
    let held = allocation_counter::measure(|| {
        let line = format!("C{}O", "E".repeat(500));
        let empty = World::new(Settings::new(Rules::V7, 502, 40)).unwrap();
        let mut world = with(empty, layout(&[line.as_str(), ""].repeat(20)));
        world.advance(100);
        kept = Some(world);
    });
    let mut world = kept.unwrap();
    let extra = allocation_counter::measure(|| world.advance(1500));
    let per_belt = [held.bytes_current as u64, held.bytes_current as u64 + extra.bytes_max];
    assert!(
        per_belt.iter().all(|&bytes| bytes < 256 * 10_000),
        "{:?}",
        per_belt.map(|it| it / 10_000)
    );
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_engines_agree_on_all_blocks(script in scripts()) {
        compare(script.world(), forced(Vectors::default(), false), script.play);
    }

    #[test]
    fn the_engines_agree_on_belts_by_any_path(
        script in belt_scripts(),
        vectors in select(Vectors::available()),
        threads in prop::bool::weighted(0.1),
    ) {
        compare(script.world(), forced(vectors, threads), script.play);
    }

    #[test]
    fn the_engines_agree_over_long_runs(
        mut script in prop_oneof![scripts(), scripts_of(dry_blocks())],
        lanes: bool,
        ticks in 1024..4000u64,
    ) {
        // More room parts the lines into islands.
        (script.settings.width, script.settings.height) = (48, 48);
        script.layout.truncate(24);
        script.settings.visible = false;
        let mut tuning = Tuning::default();
        tuning.lanes = Some(lanes);
        let play = [Action::Advance(ticks), Action::Advance(3), script.play[0], Action::Advance(2000)];
        compare(script.world(), tuning, play);
    }

    #[test]
    fn a_world_can_change_engines_and_be_saved_at_any_time(script in belt_scripts()) {
        let (mut plain, mut moved) = (script.world(), script.world());
        plain.set_engine(Engine::Plain);
        for (action, turn) in script.play.into_iter().zip(0..) {
            match turn % 5 {
                0 => moved = serde_json::from_str(&serde_json::to_string(&moved).unwrap()).unwrap(),
                2 => moved = moved.clone(),
                3 => moved.set_engine(Engine::Plain),
                4 => moved.set_engine(Engine::Tuned),
                _ => {}
            }
            action.perform(&mut plain);
            action.perform(&mut moved);
        }
        assert_same_bits(&plain, &moved, "all");
    }
}
