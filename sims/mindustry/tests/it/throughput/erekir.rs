//! Connecting Erekir's schematics, their walls and heat, and the blocks that are left out.

use sametick_kit::testing::command;
use sametick_mindustry::Direction::{North, West};
use sametick_mindustry::analysis::{
    AnalysisError, Hindrance, Overheating, Plan, Reason, Rig, Rock, Thing, Throughput, Warning,
};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{
    Block, Budget, GAME, Ground, Item, Liquid, Placement, Rules, Wall, WallOre,
};

use super::{file, put, schematic, stream, tile, try_run};

fn briefly(buildings: &[Placement], wishes: impl FnOnce(&mut Plan)) -> Throughput {
    let wishes = |plan: &mut Plan| {
        plan.ticks = 3600;
        wishes(plan);
    };
    try_run(&schematic(16, buildings), wishes).unwrap()
}

fn rate(run: &Throughput, thing: impl Into<Thing>) -> f64 {
    let thing = thing.into();
    run.products.iter().find(|flow| flow.thing == thing).map_or(0.0, |it| it.settled_per_second)
}

/// A carbide crucible on (3..5, 0..2), with ducts in and out.
fn crucible() -> Vec<Placement> {
    let ducts = [(2, 0), (2, 1), (6, 0)].map(|(x, y)| put(Block::DUCT, x, y));
    [&ducts[..], &[put(Block::CARBIDE_CRUCIBLE, 4, 1)]].concat()
}

fn heat_of_crucible(run: &Throughput) -> (f64, f64, Option<Hindrance>) {
    let crucible = run.crafters.iter().find(|it| it.block == Block::CARBIDE_CRUCIBLE).unwrap();
    let heat = crucible.heat.unwrap();
    (heat.gets, heat.wants, crucible.hindrance)
}

#[test]
fn ducts_bridges_and_unloaders_have_open_ends() {
    let run = briefly(
        &[
            put(Block::DUCT_BRIDGE, 0, 0),
            put(Block::DUCT_BRIDGE, 2, 0),
            put(Block::OVERFLOW_DUCT, 2, 2),
            put(Block::SILICON_ARC_FURNACE, 4, 1),
            put(Block::DUCT_UNLOADER, 6, 1).configured(Item::SILICON),
        ],
        |_| (),
    );
    let ends: Vec<_> = run.added.iter().map(|added| (added.at, added.reason)).collect();
    assert_eq!(ends, [tile(-1, 0), tile(1, 2), tile(7, 1)].map(|at| (at, Reason::OpenEnd)));
    assert!((rate(&run, Item::SILICON) - 4.8).abs() < 0.2);
}

#[test]
fn an_electrolyzer_gets_an_outlet_for_each_gas_on_that_gass_side() {
    let run = briefly(&[put(Block::ELECTROLYZER, 1, 1)], |_| ());
    let outlet_for = |gas: Liquid| {
        let voids = run.buildings.iter().filter(|it| it.block == Block::LIQUID_VOID);
        voids.filter(|it| it.holds == [gas.into()]).map(|it| it.at.y).collect::<Vec<_>>()
    };
    assert_eq!(
        [Liquid::OZONE, Liquid::HYDROGEN].map(outlet_for),
        [[tile(0, 3).y], [tile(0, -1).y]]
    );
    assert!((rate(&run, Liquid::HYDROGEN) - 6.0).abs() < 0.01);
}

#[test]
fn a_bore_gets_the_ore_that_is_needed_and_a_crusher_gets_sand() {
    let miners = [
        put(Block::PLASMA_BORE, 0, 0).facing(West),
        put(Block::CLIFF_CRUSHER, 2, 3).facing(North),
        put(Block::SILICON_ARC_FURNACE, 3, 1),
    ];
    let run = briefly(&miners, |_| ());
    let walls: Vec<_> = run.walls.iter().map(|it| (it.rock, it.tiles.clone())).collect();
    let graphite = (Rock::Ore(WallOre::ORE_WALL_GRAPHITE), vec![tile(-1, 0), tile(-1, 1)]);
    assert_eq!(walls, [graphite, (Rock::Bare(Wall::REGOLITH_WALL), vec![tile(2, 5), tile(3, 5)])]);
    assert!(run.added.iter().all(|added| added.supplies.is_none()));
    assert!((rate(&run, Item::SILICON) - 2.0 * 60.0 / 110.0).abs() < 0.15);
}

#[test]
fn given_walls_come_first_and_are_checked() {
    let bore = [put(Block::PLASMA_BORE, 0, 0)];
    let graphite = Rock::Bare(Wall::GRAPHITIC_WALL);
    let run = briefly(&bore, |plan| plan.walls.push((tile(1, 1), graphite, Some(1))));
    assert!((rate(&run, Item::GRAPHITE) - 60.0 / 160.0).abs() < 0.04);

    let refusal = |wall| try_run(&schematic(4, &bore), |plan| plan.walls.push(wall)).unwrap_err();
    let (at, block, too_hard) = (tile(0, 0), Block::PLASMA_BORE, "tungsten".parse().unwrap());
    assert_eq!(refusal((at, too_hard, None)), AnalysisError::WrongWall(block, at, too_hard));
    assert_eq!(refusal((at, graphite, Some(3))), AnalysisError::WallLanes(block, at, 2));
    assert_eq!(refusal((tile(3, 3), graphite, None)), AnalysisError::NoWallMiner(tile(3, 3)));
}

#[test]
fn a_condenser_gets_a_vent_and_a_burst_drill_an_ore_of_erekir() {
    let run = briefly(&[put(Block::VENT_CONDENSER, 1, 1), put(Block::IMPACT_DRILL, 4, 1)], |_| ());
    let grounds: Vec<_> = run.grounds.iter().map(|choice| choice.ground).collect();
    assert_eq!(grounds, [Ground::RHYOLITE_VENT, Ground::ORE_BERYLLIUM]);
    assert!(rate(&run, Item::BERYLLIUM) > 2.0);
}

#[test]
fn a_crafter_with_too_little_heat_is_cold_and_the_report_has_its_path() {
    let heated = [crucible(), vec![put(Block::ELECTRIC_HEATER, 6, 1).facing(West)]].concat();
    let run = briefly(&heated, |_| ());
    assert_eq!(heat_of_crucible(&run), (3.0, 40.0, Some(Hindrance::Cold)));
    let path: Vec<_> = run.heat_flows.iter().map(|it| (it.from, it.to, it.heat)).collect();
    assert_eq!(path, [(tile(6, 1), tile(4, 1), 3.0)]);

    let helped = briefly(&heated, |plan| plan.heat.push((tile(4, 1), Some(17.0))));
    assert_eq!(heat_of_crucible(&helped).0, 20.0);
    assert!((rate(&helped, Item::CARBIDE) - 30.0 / 33.75).abs() < 0.04);
    assert_eq!(
        heat_of_crucible(&briefly(&heated, |plan| plan.heats_all = true)),
        (43.0, 40.0, None)
    );
}

#[test]
fn a_conductor_that_nothing_faces_is_an_entrance_for_enough_heat() {
    let router = put(Block::HEAT_ROUTER, 4, 4);
    let run = briefly(&[crucible(), vec![router]].concat(), |_| ());
    let [supply] = run.outside_heat[..] else { panic!("{:?}", run.outside_heat) };
    assert_eq!((supply.at, supply.reason), (tile(4, 4), Reason::OpenEnd));
    assert!((120.0..=121.0).contains(&supply.heat));
    assert_eq!(heat_of_crucible(&run).2, None);
}

#[test]
fn a_crafter_that_nothing_heats_is_heated_as_a_guess_or_else_reported() {
    let at = vec![tile(4, 1)];
    assert!(briefly(&crucible(), |_| ()).warnings.contains(&Warning::GuessedHeat(at.clone())));
    let cold = briefly(&crucible(), |plan| plan.heats_open_ends = false);
    assert!(cold.warnings.contains(&Warning::NoHeat(at)));

    let refusal =
        |heat| try_run(&schematic(9, &crucible()), |plan| plan.heat.push(heat)).unwrap_err();
    assert_eq!(refusal((tile(2, 0), None)), AnalysisError::NoHeatUser(tile(2, 0)));
    assert!(matches!(refusal((tile(4, 1), Some(f32::NAN))), AnalysisError::Heat(..)));
}

#[test]
fn a_synthesizer_that_feeds_its_own_heater_gets_heat_until_that_has_started() {
    let pair = [put(Block::PHASE_SYNTHESIZER, 3, 1), put(Block::PHASE_HEATER, 0, 0)];
    let run = briefly(&pair, |_| ());
    let supplies: Vec<_> = run.outside_heat.iter().map(|it| (it.at, it.until_tick)).collect();
    assert_eq!(supplies, [(tile(3, 1), Some(900))]);
    assert_eq!(run.heat_flows[0].heat, 15.0);
    assert_eq!(run.crafters[1].heat.unwrap().gets, 15.0);
    assert_eq!(briefly(&pair, |plan| plan.heats_open_ends = false).heat_flows[0].heat, 0.0);
}

#[test]
fn the_explosions_of_erekirs_reactors_have_their_causes() {
    let cause = |reactor: Block, sources: &[(i32, Thing)]| {
        let run = briefly(&[put(reactor, 2, 2)], |plan| {
            plan.sources = sources.iter().map(|&(y, thing)| (tile(-1, y), thing)).collect();
            plan.heats_all = true;
            plan.only_given = true;
        });
        run.explosion.map(|explosion| explosion.cause)
    };
    let fuel = [Item::PHASE_FABRIC.into(), Liquid::ARKYCITE.into(), Liquid::WATER.into()];
    let fuel: Vec<_> = [0, 2, 4].into_iter().zip(fuel).collect();
    assert_eq!(cause(Block::NEOPLASIA_REACTOR, &fuel), Some(Overheating::Clogged));
    assert_eq!(cause(Block::FLUX_REACTOR, &[]), Some(Overheating::Unstable));
    assert_eq!(cause(Block::FLUX_REACTOR, &[(0, Liquid::CYANOGEN.into())]), None);
}

#[test]
fn walls_and_heat_are_given_by_flags() {
    let run = |flags: &[&str]| {
        let common = ["throughput", "golden/mindustry/carbide.msch", "--ticks", "600"];
        command(&GAME, [&common[..], flags].concat())
    };
    for (flag, gets) in [("6,4=6", 20.0), ("8,4", 54.0), ("ALL", 54.0), ("6,4=start", 14.0)] {
        assert_eq!(run(&["--json", "--heat", flag]).json()["crafters"][0]["heat"]["gets"], gets);
    }
    run(&["--heat", "6,4=warm"]).refuses(&["expected a number or `start`"]);
    run(&["--heat", "6,4=-1"]).refuses(&["cannot be given this heat"]);
    run(&["--wall", "6,4=grafite"]).refuses(&["wall or ore"]);
    run(&["--wall", "6,4=graphite:1"]).refuses(&["no plasma bore or cliff crusher"]);
}

fn searched(buildings: &[Placement]) -> Throughput {
    let (mut plan, budget) = (Plan::default(), &mut Budget::default());
    (plan.ticks, plan.trials) = (3600, 20);
    Rig::searched(&schematic(16, buildings), &plan, budget).unwrap().measure(budget).unwrap()
}

#[test]
fn a_search_continues_a_lone_surge_conveyor_at_each_end() {
    let [way_in, way_out] = [0, 2].map(|x| put(Block::SURGE_CONVEYOR, x, 1));
    let run = searched(&[way_in, way_out, put(Block::PULVERIZER, 1, 1)]);
    let fitted: Vec<_> = run.fitted.iter().map(|it| (it.at, it.block)).collect();
    assert_eq!(fitted, [tile(-1, 1), tile(3, 1)].map(|at| (at, Block::SURGE_CONVEYOR)));
    assert!(
        [way_in, way_out].iter().all(|it| run.building(tile(it.at.x, 1)).unwrap().per_second > 1.0)
    );
}

#[test]
fn a_search_takes_the_poorest_rock_that_gives_enough_sand() {
    let rock = |user: Placement| {
        searched(&[put(Block::CLIFF_CRUSHER, 0, 0).facing(West), user]).walls[0].rock
    };
    assert_eq!(rock(put(Block::SLAG_CENTRIFUGE, 3, 1)), Rock::Bare(Wall::REGOLITH_WALL));
    assert_eq!(rock(put(Block::SILICON_ARC_FURNACE, 3, 1)), Rock::Bare(Wall::RED_STONE_WALL));
    assert_eq!(rock(put(Block::SILICON_SMELTER, 2, 0)), Rock::Bare(Wall::DUNE_WALL));
}

#[test]
fn a_block_that_is_left_out_keeps_its_footprint_and_one_from_a_mod_is_named_so() {
    let beside_a_press = |name| {
        let rows = [(name, (1, 1)), ("conveyor", (3, 1)), ("graphite-press", (4, 1))];
        let rows = rows.map(|(name, at)| (name, at, vec![0], 0));
        let schematic = Schematic::from_bytes(&file(1, &stream(6, &[], &rows)), Rules::V8).unwrap();
        let run = try_run(&schematic, |plan| plan.ticks = 60).unwrap();
        let kept = run.left_out[0].footprint();
        assert_eq!((kept.low(), kept.size()), (Rig::CORNER, 3));
        assert!(run.added.iter().all(|added| kept.tiles().all(|tile| tile != added.at)));
        (run.left_out[0].from_mod, run.warnings[0].to_string())
    };
    let (from_mod, meaning) = beside_a_press("constructor");
    assert!(!from_mod && meaning.contains("the lines into it back up"), "{meaning}");
    let (from_mod, meaning) = beside_a_press("some-mod-forge");
    assert!(from_mod && meaning.contains("from a mod"), "{meaning}");
}

#[test]
fn a_players_surge_alloy_factory_delivers_what_the_game_did() {
    let Some(folder) = crate::support::inputs() else { return };
    let file = std::fs::read(folder.join("erekir-surge-alloy.msch")).unwrap();
    let schematic = Schematic::from_bytes(&file, Rules::V8).unwrap();
    let run = try_run(&schematic, |plan| plan.ticks = 10_800).unwrap();
    assert_eq!(run.delivered[&Item::SURGE_ALLOY.into()], 707.0);
}
