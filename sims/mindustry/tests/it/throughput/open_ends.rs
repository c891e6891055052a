//! The open-ends rule of spec section 10, and the wishes that come before it.

use sametick_mindustry::analysis::Reason::{self, Given, Guess, OpenEnd};
use sametick_mindustry::analysis::{Phase, Plan, Rig, Throughput, Warning};
use sametick_mindustry::files::Schematic;
use sametick_mindustry::{Block, Budget, Config, Direction, Ground, Item, Liquid, Placement};

use super::{drawn, put, run, tile, try_run};

/// What was added, in the schematic's coordinates.
fn added(run: &Throughput) -> Vec<(i32, i32, &'static str, Reason)> {
    let ends = run.added.iter().map(|added| {
        let what = added.supplies.map_or(added.block.name(), |thing| thing.name());
        (added.at.x - Rig::CORNER.x, added.at.y - Rig::CORNER.y, what, added.reason)
    });
    ends.collect()
}

fn press_line() -> Schematic {
    drawn(&[">>P.>>"], &[])
}

#[test]
fn a_line_gets_a_source_at_its_start_and_a_void_at_its_end() {
    let run = run(&press_line());
    assert_eq!(added(&run), [(-1, 0, "coal", OpenEnd), (6, 0, "item-void", OpenEnd)]);
    assert_eq!(run.warnings, []);
}

#[test]
fn a_bare_crafter_gets_guesses_that_do_not_touch() {
    let run = run(&drawn(&["P"], &[]));
    assert_eq!(added(&run), [(0, -1, "coal", Guess), (-1, 0, "item-void", Guess)]);
    let source = Warning::GuessedSources(Item::COAL.into(), vec![tile(0, -1)]);
    assert_eq!(run.warnings, [source, Warning::GuessedOutlets(vec![tile(-1, 0)])]);
}

#[test]
fn liquids_get_their_own_sources_and_voids() {
    let run = run(&drawn(&["e..e", ">..."], &[put(Block::CRYOFLUID_MIXER, 1, 0)]));
    let expected =
        [(-1, 0, "titanium", OpenEnd), (-1, 1, "water", OpenEnd), (4, 1, "liquid-void", OpenEnd)];
    assert_eq!(added(&run), expected);
}

#[test]
fn the_port_that_closes_most_needs_is_fed_and_the_other_is_reported() {
    let run = run(&drawn(&["..P.", ">>R.", "..v.", "....", ">>P."], &[]));
    assert_eq!(added(&run)[0], (-1, 3, "coal", OpenEnd));
    assert!(run.warnings.contains(&Warning::UnfedEntrances(vec![tile(-1, 0)])));
}

#[test]
fn entrances_that_fit_two_things_are_reported_as_a_guess() {
    let run = run(&drawn(&[">...", ">..>"], &[put(Block::SILICON_SMELTER, 1, 0)]));
    assert_eq!(added(&run)[..2], [(-1, 0, "sand", OpenEnd), (-1, 1, "coal", OpenEnd)]);
    let guess = Warning::GuessedEntrance(tile(-1, 0), Item::SAND.into(), Item::COAL.into());
    assert_eq!(run.warnings, [guess]);
}

#[test]
fn a_sorter_is_a_port_for_its_item_and_a_bridge_for_anything() {
    let more = [
        put(Block::SORTER, 0, 0).configured(Item::COAL),
        put(Block::BRIDGE_CONVEYOR, 2, 5).configured(Config::Link(0, -3)),
        put(Block::BRIDGE_CONVEYOR, 2, 2),
        put(Block::SILICON_SMELTER, 2, 0),
    ];
    let run = run(&drawn(&[".>..>"], &more));
    assert_eq!(added(&run)[..2], [(-1, 0, "coal", OpenEnd), (2, 6, "sand", OpenEnd)]);
}

#[test]
fn things_reach_as_the_specs_table_says() {
    use Direction::{North, South, West};
    // Coal comes from the west onto (1, 3). One press is straight on, and one to the north.
    let fed = |middle: &[Placement]| {
        let schematic = drawn(&[".P...", ".^...", "K.>>P", ".....", ".....", "....."], middle);
        let run = try_run(&schematic, |plan| (plan.only_given, plan.ticks) = (true, 600)).unwrap();
        [tile(4, 3), tile(1, 5)].map(|press| {
            let is_unmet = (run.warnings.iter())
                .any(|it| matches!(it, Warning::UnmetNeed(_, tiles) if tiles.contains(&press)));
            let worked = run.crafters.iter().any(|it| it.at == press && it.working > 0.0);
            assert_eq!(!is_unmet, worked, "the run disagrees with the table for {middle:?}");
            worked
        })
    };
    let at = |block| put(block, 1, 3);
    for (middle, expected) in [
        (at(Block::CONVEYOR).facing(North), [false, true]),
        (at(Block::CONVEYOR).facing(West), [false, false]),
        (at(Block::ARMORED_CONVEYOR), [true, false]),
        (at(Block::ARMORED_CONVEYOR).facing(North), [false, false]),
        (at(Block::CONDUIT), [false, false]),
        (at(Block::JUNCTION), [true, false]),
        (at(Block::ROUTER), [true, true]),
        (at(Block::OVERFLOW_GATE), [true, true]),
        (at(Block::SORTER).configured(Item::COAL), [true, false]),
        (at(Block::SORTER), [false, true]),
        (at(Block::INVERTED_SORTER).configured(Item::COAL), [false, true]),
        (at(Block::INVERTED_SORTER).configured(Item::LEAD), [true, false]),
        (at(Block::UNLOADER), [false, false]),
        (at(Block::BRIDGE_CONVEYOR), [false, false]),
        (at(Block::PLASTANIUM_CONVEYOR), [false, false]),
    ] {
        assert_eq!(fed(&[middle]), expected, "{middle:?}");
    }
    let stack = |x, y| put(Block::PLASTANIUM_CONVEYOR, x, y);
    assert_eq!(
        fed(&[
            stack(0, 2).facing(South),
            stack(0, 1),
            stack(1, 1).facing(North),
            stack(1, 2).facing(North),
            stack(1, 3).facing(North)
        ]),
        [true, true]
    );
    let unloader = at(Block::UNLOADER);
    assert_eq!(fed(&[put(Block::CONTAINER, 0, 1), unloader]), [true, true]);
    assert_eq!(fed(&[put(Block::CONTAINER, 0, 1), unloader.configured(Item::LEAD)]), [false; 2]);
}

#[test]
fn grounds_serve_the_needs_with_sand_first() {
    let ground = |miner, user| {
        let run = run(&drawn(&[], &[put(miner, 0, 0), put(user, 2, 0)]));
        (run.grounds[0].ground, run.grounds[0].tiles)
    };
    assert_eq!(ground(Block::MECHANICAL_DRILL, Block::KILN), (Ground::SAND_FLOOR, 4));
    assert_eq!(ground(Block::MECHANICAL_DRILL, Block::GRAPHITE_PRESS), (Ground::ORE_COAL, 4));
    assert_eq!(ground(Block::PNEUMATIC_DRILL, Block::CRYOFLUID_MIXER), (Ground::ORE_TITANIUM, 4));
    assert_eq!(ground(Block::MECHANICAL_DRILL, Block::CRYOFLUID_MIXER), (Ground::ORE_COPPER, 4));
    assert_eq!(ground(Block::ROTARY_PUMP, Block::COAL_CENTRIFUGE), (Ground::TAR, 4));
}

#[test]
fn what_feeds_another_crafter_is_no_product() {
    let run = run(&drawn(&["e..P.>"], &[put(Block::COAL_CENTRIFUGE, 1, 0)]));
    assert_eq!(added(&run), [(-1, 0, "oil", OpenEnd), (6, 0, "item-void", OpenEnd)]);
    assert_eq!(Vec::from_iter(run.delivered.keys()), [&Item::GRAPHITE.into()]);
}

#[test]
fn given_ends_come_first_and_the_rule_does_the_rest() {
    let with = |wishes: fn(&mut Plan)| added(&try_run(&press_line(), wishes).unwrap());
    let void = (6, 0, "item-void", OpenEnd);
    let source = with(|plan| plan.sources.push((tile(2, 2), Item::COAL.into())));
    assert_eq!(source, [(2, 2, "coal", Given), void]);
    assert_eq!(with(|plan| plan.keep_empty.push(tile(-1, 0))), [(0, -1, "coal", Guess), void]);
    let outlet = with(|plan| (plan.outlets, plan.only_given) = (vec![(tile(3, 2), None)], true));
    assert_eq!(outlet, [(3, 2, "item-void", Given)]);
}

#[test]
fn a_given_outlet_suits_what_arrives_and_a_given_source_sets_the_schematics_own() {
    let run = |phase| {
        try_run(&drawn(&["Wee"], &[]), |plan| {
            plan.sources.push((tile(0, 0), Liquid::OIL.into()));
            plan.outlets.push((tile(3, 0), phase));
        })
        .unwrap()
    };
    assert_eq!(added(&run(None)), [(3, 0, "liquid-void", Given)]);
    assert_eq!(Vec::from_iter(run(None).delivered.keys()), [&Liquid::OIL.into()]);
    assert_eq!(run(Some(Phase::Item)).warnings, [Warning::NoCrafter]);
}

#[test]
fn impossible_wishes_are_refused_by_name() {
    let schematic = drawn(&[">>P.>>"], &[put(Block::MECHANICAL_DRILL, 8, 0)]);
    let refusal = |wishes: fn(&mut Plan)| try_run(&schematic, wishes).unwrap_err().to_string();
    for (message, words) in [
        (refusal(|plan| plan.ticks = 0), "at least 1 tick"),
        (refusal(|plan| plan.ticks = 1 << 60), "units of work"),
        (refusal(|plan| plan.fps = f64::NAN), "from 1 to 1000, and is NaN"),
        (refusal(|plan| plan.keep_empty.push(tile(20, 0))), "spans (0, 0) to (22, 22)"),
        (refusal(|plan| plan.outlets.push((tile(3, 1), None))), "taken by `graphite-press`"),
        (refusal(|plan| plan.outlets = vec![(tile(6, 0), None); 2]), "(9, 3) is given twice"),
        (refusal(|plan| plan.grounds.push((tile(0, 0), Ground::ICE, None))), "no drill"),
        (refusal(|plan| plan.grounds.push((tile(9, 1), Ground::ORE_THORIUM, None))), "cannot use"),
        (refusal(|plan| plan.grounds.push((tile(8, 0), Ground::ORE_COAL, Some(5)))), "1 to 4"),
    ] {
        assert!(message.contains(words), "{message}");
    }
    let overlapping = try_run(&drawn(&["P>"], &[]), |_| ()).unwrap_err().to_string();
    assert!(overlapping.contains("`conveyor` at (4, 3) cannot be built"), "{overlapping}");
}

#[test]
fn connecting_pays_the_budget() {
    let routers = (0..1600).map(|number| (number % 40, number / 40));
    let mesh =
        routers.map(|(x, y)| put(if y == 0 { Block::PULVERIZER } else { Block::ROUTER }, x, y));
    let schematic = super::schematic(40, &mesh.collect::<Vec<_>>());
    let mut plan = Plan::default();
    plan.ticks = 1;
    let within = |limit| Rig::new(&schematic, &plan, &mut Budget::new(limit)).is_ok();
    assert_eq!([within(20_000), within(20_000_000)], [false, true]);
}
