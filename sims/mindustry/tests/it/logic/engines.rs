//! Random programs in random factories: the tuned engine against the plain one.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use sametick_core::{Options, snapshot};
use sametick_mindustry::logic::Code;
use sametick_mindustry::sim::FactorySim;
use sametick_mindustry::{
    Block, Kind, LongConfig, Placement, Rules, Settings, Tile, Vectors, World,
};

use super::programs::{LINKS, programs};
use crate::engines::{compare, forced};
use crate::script::{Action, Script, scripts_of};
use crate::support::{after, layout, seeded, with};

/// Sums up what naps and lanes could leave stale, so that one wrong reading shows for good.
const SCANNER: &str = "op add i i 1\nop mod i i @links\ngetlink b i
    sensor v b @progress\nop add sum sum v\nsensor v b @efficiency\nop add sum sum v
    sensor v b @totalItems\nop add sum sum v\nsensor v b @timescale\nop add sum sum v";

/// Switches and sets one building after another, slowly enough for them to nap in between.
const MEDDLER: &str = "op rand i @links\ngetlink b i\nop rand on 3\nop floor on on
    control enabled b on\nop rand n 7\nlookup item c n\ncontrol config b c\nwait 0.3";

#[derive(Clone, Debug)]
struct Wiring {
    /// Each processor's program, and its choice of buildings to link.
    processors: Vec<(String, Vec<Index>)>,
    /// A world in which a program knows a belt is kept from the lanes, so many here have no such link.
    links_belts: bool,
    switches: bool,
}

fn wirings() -> impl Strategy<Value = Wiring> {
    let program =
        prop_oneof![2 => programs(), 2 => Just(SCANNER.into()), 1 => Just(MEDDLER.into())];
    (vec((program, vec(any::<Index>(), 1..12)), 1..5), 0..7).prop_map(|(processors, mix)| Wiring {
        processors,
        links_belts: mix <= 3,
        switches: mix >= 3,
    })
}

fn scripts() -> impl Strategy<Value = Script> {
    let blocks = Rules::V8.table().blocks().iter().map(|stats| stats.block);
    scripts_of(blocks.collect()).prop_map(|mut script| {
        script.settings.rules = Rules::V8;
        script.settings.logic = Some(7);
        script
    })
}

/// The script's world, with processors at several places in the update list.
fn wired(script: &Script, wiring: &Wiring) -> World {
    let mut world = World::new(script.settings.clone()).unwrap();
    let mut parts = script.layout.chunks(script.layout.len().div_ceil(wiring.processors.len()));
    let extras = [Block::MEMORY_CELL, Block::MESSAGE, Block::SWITCH, Block::LOGIC_DISPLAY];
    for extra in extras.into_iter().take(wiring.processors.len()) {
        for block in [Block::LOGIC_PROCESSOR, extra] {
            let side = world.size().0;
            let mut tiles = (0..side * side).map(|n| (n % side, (n / side + side / 2) % side));
            tiles.any(|tile| world.place(Placement::new(block, tile)).is_ok());
        }
        parts.next().into_iter().flatten().for_each(|action| action.perform(&mut world));
    }

    let linkable = world.buildings().filter(|it| wiring.links_belts || it.kind() != Kind::Belt);
    let targets: Vec<Tile> = linkable.map(|building| building.at()).collect();
    let processors: Vec<Tile> = world.processors().map(|processor| processor.origin()).collect();
    for (at, (text, links)) in processors.into_iter().zip(&wiring.processors) {
        let kept = if wiring.switches { "control enabled" } else { "control config" };
        let mut code = Code::new(text.replace("control enabled", kept));
        for (link, name) in links.iter().zip(LINKS.iter().cycle()) {
            let to = link.get(&targets);
            code = code.linked(*name, (to.x - at.x) as i16, (to.y - at.y) as i16);
        }
        world.configure_long(at, &LongConfig::Code(code)).unwrap();
    }
    world
}

#[test]
fn a_belt_that_a_program_reads_is_not_packed_into_lanes() {
    // Halfway through a tick, the lanes hold only a guess at what lies on it.
    let lane_ticks = |linked_x| {
        let mut settings = Settings::new(Rules::V8, 8, 4);
        settings.logic = Some(7);
        let mut world = with(World::new(settings).unwrap(), layout(&["CEEO"]));
        world.place(Placement::new(Block::LOGIC_PROCESSOR, (0, 2))).unwrap();
        let code = Code::new(SCANNER).linked("block1", linked_x, -2);
        world.configure_long((0, 2), &LongConfig::Code(code)).unwrap();
        world.set_tuning(forced(Vectors::default(), false));
        after(101, world).shortcuts().lane_ticks
    };
    assert_eq!([lane_ticks(1) > 0, lane_ticks(3) > 0], [false, true]);
}

proptest! {
    #![proptest_config(seeded(50))]

    #[test]
    fn the_engines_agree_on_random_programs(script in scripts(), wiring in wirings()) {
        // The last run is long enough for islands to be parked.
        let play = script.play.iter().copied().chain([Action::Advance(1_500)]);
        compare(wired(&script, &wiring), forced(Vectors::default(), false), play);
    }
}

proptest! {
    #![proptest_config(seeded(15))]

    #[test]
    fn a_restored_world_goes_on_alike_however_its_ticks_are_divided(
        script in scripts(),
        wiring in wirings(),
        first in 0..100u64,
    ) {
        let mut world = wired(&script, &wiring);
        script.play.iter().for_each(|action| action.perform(&mut world));
        let saved = snapshot::save(&FactorySim::from(world.clone())).unwrap();
        let restored: FactorySim = snapshot::restore(&saved, Options::default()).unwrap();
        let mut restored = restored.world().clone();
        world.advance(100);
        restored.advance(first);
        restored.advance(100 - first);
        prop_assert!(world == restored);
    }

    #[test]
    fn a_world_without_logic_blocks_runs_the_same_with_logic(mut script in scripts()) {
        let with = script.world();
        script.settings.logic = None;
        let [with, without] = [with, script.world()].map(|mut world| {
            script.play.iter().for_each(|action| action.perform(&mut world));
            let buildings = world.buildings().map(|it| {
                let held = (it.items().collect::<Vec<_>>(), it.liquids().collect::<Vec<_>>());
                (it.at(), it.belt(), held, it.progress(), it.meter(), it.is_awake())
            });
            (buildings.collect::<Vec<_>>(), world.rng().clone())
        });
        prop_assert!(with == without);
    }
}
