//! The search for a feeding, and the verdict.

use std::fs;

use sametick_kit::testing::{command, inputs, root};
use sametick_mindustry::analysis::{
    Blame, LimitKind, Limited, Plan, Reason, Rig, Throughput, Warning,
};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{
    Block, Budget, Config, Engine, GAME, Ground, Item, Liquid, Placement, Rules,
};

use super::{drawn, put, run, tile};

fn searched_with(schematic: &Schematic, wishes: impl FnOnce(&mut Plan)) -> Throughput {
    let (mut plan, budget) = (Plan::default(), &mut Budget::default());
    plan.ticks = 7_200;
    plan.trials = 40;
    wishes(&mut plan);
    Rig::searched(schematic, &plan, budget).unwrap().measure(budget).unwrap()
}

fn searched(schematic: &Schematic) -> Throughput {
    searched_with(schematic, |_| ())
}

fn silicon() -> Schematic {
    let file = fs::read(root().join("golden/mindustry/silicon.msch")).unwrap();
    Schematic::from_bytes(&file, Rules::V8).unwrap()
}

#[track_caller]
fn assert_makes(run: &Throughput, name: &str, per_second: f64) {
    let main = &run.verdict.makes[0];
    let is_near = (main.per_second - per_second).abs() < 0.03 * per_second;
    assert!(main.name == name && is_near, "{}", run.verdict);
}

fn sources(run: &Throughput) -> usize {
    run.added.iter().filter(|added| added.supplies.is_some()).count()
}

#[test]
fn a_starved_design_stays_starved_and_is_blamed() {
    let run = searched(&silicon());
    let main = &run.verdict.makes[0];
    assert!((main.made_per_second - 5.0).abs() < 0.03 && main.nominal_per_second == 6.0, "{main}");
    let limit = run.verdict.limit.as_ref().unwrap();
    assert_eq!(
        (limit.kind, limit.at, limit.thing),
        (LimitKind::Carrier, tile(0, 5), Some(Item::COAL.into()))
    );
    assert_eq!((run.verdict.blame, sources(&run)), (Blame::Design, 2));
}

#[test]
fn a_second_line_for_the_same_item_is_fed() {
    // A multi-press takes 6 coal a second, and a conveyor carries 5.
    let press = put(Block::MULTI_PRESS, 3, 1);
    let schematic = drawn(&[">>", "..", ">>"], &[press]);
    assert!(run(&schematic).verdict.at_work.unwrap() < 0.9);
    let found = searched(&schematic);
    assert_makes(&found, "graphite", 4.0);
    assert_eq!(found.verdict.blame, Blame::Nothing);
}

#[test]
fn crafters_are_not_fed_one_by_one() {
    let run = searched(&drawn(&["P...P...P...P"], &[]));
    assert!(sources(&run) <= 2 && run.verdict.at_work.unwrap() <= 0.5, "{}", run.verdict);
    assert_eq!(run.verdict.blame, Blame::Feeding);
}

#[test]
fn what_is_made_inside_is_not_supplied() {
    let schematic = drawn(&["..>>P"], &[put(Block::MECHANICAL_DRILL, 0, 0)]);
    let run = searched(&schematic);
    assert_eq!((sources(&run), run.grounds[0].ground), (0, Ground::ORE_COAL));
    assert_eq!(run.verdict.limit.unwrap().kind, LimitKind::Miners);
    assert_eq!(run.verdict.doubts, ["the ground is a guess"]);
}

#[test]
fn drills_share_out_the_ores_that_a_crafter_needs() {
    let drills = [1, 6].map(|x| put(Block::LASER_DRILL, x, 1));
    let smelter = put(Block::SILICON_SMELTER, 3, 1);
    let run = searched(&drawn(&["...^#", "", "", "...##"], &[drills[0], drills[1], smelter]));
    let mut grounds: Vec<_> = run.grounds.iter().map(|choice| choice.ground).collect();
    grounds.sort();
    assert_eq!(grounds, [Ground::ORE_COAL, Ground::SAND_FLOOR]);
    assert!(run.verdict.per_second > 0.5, "{}", run.verdict);
}

#[test]
fn storage_stands_for_the_core() {
    // The unloaders take coal from the container, and the belt brings the graphite back.
    let run = searched(&drawn(&["v<<<", "v##^", "...", "B.UP"], &[]));
    assert_makes(&run, "graphite", 60.0 / 90.0);
    assert_eq!((run.stocks[0].item, run.drains[0].item), (Item::COAL, Item::GRAPHITE));
    assert!(run.added.is_empty() && run.delivered[&Item::GRAPHITE.into()] > 70.0);
}

#[test]
fn storage_is_not_stocked_with_what_the_user_drains_from_it() {
    let design = drawn(&["...", "B.UP"], &[]);
    assert_eq!(searched(&design).stocks[0].item, Item::COAL);
    let run = searched_with(&design, |plan| plan.drains.push((tile(0, 0), Item::COAL)));
    assert!(run.stocks.iter().all(|stock| stock.at != tile(0, 0)), "{:?}", run.stocks);
    assert!(run.drains.iter().any(|drain| (drain.at, drain.item) == (tile(0, 0), Item::COAL)));
}

#[test]
fn an_unloader_or_a_bridge_at_the_edge_gets_what_it_expects_beside_it() {
    let walled = ["####", "#..>", "...#", "####"];
    let unloader = put(Block::UNLOADER, 0, 1).configured(Item::COAL);
    for (entrance, fitted) in
        [(unloader, Block::CONTAINER), (put(Block::BRIDGE_CONVEYOR, 0, 1), Block::BRIDGE_CONVEYOR)]
    {
        let run = searched(&drawn(&walled, &[entrance, put(Block::GRAPHITE_PRESS, 1, 1)]));
        assert_makes(&run, "graphite", 60.0 / 90.0);
        assert_eq!(Vec::from_iter(run.fitted.iter().map(|it| it.block)), [fitted]);
    }
}

#[test]
fn one_driver_is_the_way_in_and_the_other_the_way_out() {
    let drivers = [1, 6].map(|x| put(Block::MASS_DRIVER, x, 1));
    let run = searched(&drawn(
        &["...##", "", "...P"],
        &[drivers[0], drivers[1], put(Block::COPPER_WALL, 3, 3)],
    ));
    assert_makes(&run, "graphite", 60.0 / 90.0);
    assert_eq!((run.stocks.len(), run.catchers.len(), run.added.len()), (1, 1, 0));
    assert_ne!(run.stocks[0].at, run.catchers[0].from);
}

fn drill_field(more: &[Placement]) -> Schematic {
    let drills = [1, 3].map(|x| put(Block::PNEUMATIC_DRILL, x, 1));
    drawn(&[".>>>>>"], &[&drills[..], more].concat())
}

#[test]
fn a_drill_field_is_reported_with_and_without_water() {
    let dry = searched(&drill_field(&[]));
    assert_makes(&dry, "copper", 2.0 * 4.0 * 60.0 / 450.0);
    let boosts = dry.search.unwrap().boosts.unwrap();
    let watered = boosts.otherwise[&Item::COPPER.into()];
    assert!(
        !boosts.are_supplied && (watered / dry.verdict.per_second - 2.56).abs() < 0.1,
        "{watered}"
    );

    let pipes = [
        put(Block::CONDUIT, 1, 3),
        put(Block::LIQUID_ROUTER, 2, 3),
        put(Block::LIQUID_ROUTER, 3, 3),
    ];
    let wet = searched(&drill_field(&pipes));
    assert_makes(&wet, "copper", watered);
    let boosts = wet.search.unwrap().boosts.unwrap();
    assert_eq!((boosts.are_supplied, boosts.things), (true, vec![Liquid::WATER.into()]));
    assert!((boosts.otherwise[&Item::COPPER.into()] - dry.verdict.per_second).abs() < 0.05);
}

#[test]
fn one_ore_can_be_laid_under_all_drills() {
    let run =
        searched_with(&drill_field(&[]), |plan| plan.ore = Some((Ground::ORE_TITANIUM, Some(2))));
    assert_makes(&run, "titanium", 2.0 * 2.0 * 60.0 / 550.0);
    assert!(run.grounds.iter().all(|choice| choice.reason == Reason::Given));
}

#[test]
fn a_limited_source_gives_its_rate_and_is_named_as_the_limit() {
    let run = searched_with(&silicon(), |plan| {
        plan.limits = vec![(Limited::All(Item::SAND.into()), 3.0)]
    });
    let sand = run.inputs.iter().find(|flow| flow.thing == Item::SAND.into()).unwrap();
    assert!((sand.settled_per_second - 3.0).abs() < 0.03, "{}", sand.settled_per_second);
    assert_eq!(run.verdict.limit.unwrap().kind, LimitKind::Source);
}

#[test]
fn a_given_source_that_supplies_nothing_is_warned_of() {
    let run = searched_with(&drawn(&[">>P"], &[]), |plan| {
        plan.sources = vec![(tile(9, 9), Item::SAND.into())]
    });
    assert!(run.warnings.contains(&Warning::IdleSources(vec![tile(9, 9)])));
    assert_makes(&run, "graphite", 60.0 / 90.0);
}

#[test]
fn neither_threads_nor_the_engine_change_the_choice() {
    let sorter = put(Block::SORTER, 2, 3).configured(Config::Item(Item::SAND));
    let smelters = [3, 6].map(|x| put(Block::SILICON_SMELTER, x, 1));
    let schematic = drawn(&["RR.RRRRR", "", "", "RRRRRRRR"], &[sorter, smelters[0], smelters[1]]);
    let on = |threads, engine| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| searched_with(&schematic, |plan| plan.engine = engine))
    };
    let run = on(1, Engine::Tuned);
    assert!(run.search.as_ref().unwrap().trials > 4);
    assert_eq!(run, on(3, Engine::Plain));
}

#[test]
fn players_factories_make_what_their_authors_meant_and_the_flags_repeat_it() {
    let Some(inputs) = inputs("searching players' factories") else { return };
    for (number, least) in [(4968, 10.7), (7606, 15.7), (7636, 14.7)] {
        let file = format!("{}/mindustry/corpus/{number}.msch", inputs.display());
        let run = command(&GAME, ["throughput", &file, "--json", "--trials", "60"]).json();
        assert!(run["verdict"]["per_second"].as_f64().unwrap() > least, "{}", run["verdict"]);

        let flags = run["feeding"]
            .as_array()
            .unwrap()
            .iter()
            .flat_map(|it| it.as_str().unwrap().split(' '));
        let again = command(
            &GAME,
            ["throughput", &file, "--json", "--only-given"].into_iter().chain(flags),
        );
        assert_eq!(again.json()["delivered"], run["delivered"], "{number}");
    }
}

#[test]
fn a_layout_with_too_many_openings_gets_one_guess_and_says_so() {
    let cell = |it: i32| {
        let (x, y) = (4 * (it % 30), 3 * (it / 30));
        [put(Block::CONVEYOR, x, y), put(Block::PULVERIZER, x + 1, y)]
    };
    let cells = super::schematic(128, &Vec::from_iter((0..900).flat_map(cell)));
    let run = searched_with(&cells, |plan| plan.ticks = 10);
    assert!(run.search.is_none() && run.warnings.contains(&Warning::TooLargeToSearch));
}

#[test]
fn a_source_stands_back_from_an_outlet_beside_it() {
    let run = searched(&drawn(&["..##", "<<..#", ">>P.#", "..##"], &[]));
    assert_makes(&run, "graphite", 60.0 / 90.0);
    assert_eq!((run.fitted[0].block, run.fitted[0].at), (Block::SORTER, tile(-1, 1)));
    assert_eq!(run.products.len(), 1);
}

#[test]
fn two_ores_may_lie_side_by_side() {
    // Every drill reaches the smelter, but through a line that two ores would block.
    let drills = [1, 3, 8, 10].map(|x| put(Block::PNEUMATIC_DRILL, x, 2));
    let smelter = put(Block::SILICON_SMELTER, 6, 1);
    let picture = ["......##", ".....#", "#>>>>>..<<<<#", ".#####v#####"];
    let run = searched(&drawn(&picture, &[&drills[..], &[smelter]].concat()));
    let grounds: Vec<_> = run.grounds.iter().map(|choice| choice.ground).collect();
    assert!(
        grounds[0] == grounds[1] && grounds[1] != grounds[2] && grounds[2] == grounds[3],
        "{grounds:?}"
    );
}
