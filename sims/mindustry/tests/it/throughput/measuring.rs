//! Rates and shares against what the table's numbers and the spec's figures give.

use sametick_mindustry::analysis::{FlowKind, Hindrance, Plan, Rig, Spread, Thing, Warning};
use sametick_mindustry::{Block, Budget, Ground, Item, Liquid};

use super::{drawn, put, run, tile, try_run};

const COAL: Thing = Thing::Item(Item::COAL);
const GRAPHITE: Thing = Thing::Item(Item::GRAPHITE);

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() <= 0.02 * expected, "{found} is not about {expected}");
}

#[test]
fn a_fed_press_follows_its_recipe_at_any_frame_rate() {
    for fps in [30.0, 60.0, 144.0] {
        let run = try_run(&drawn(&[">>P.>>"], &[]), |plan| plan.fps = fps).unwrap();
        assert_eq!(run.seconds, 18_000.0 / fps);
        assert_near(run.products[0].settled_per_second, 60.0 / 90.0);
        assert_near(run.inputs[0].settled_per_second, 120.0 / 90.0);
        assert_eq!(run.products[0].per_second, run.delivered[&GRAPHITE] / run.seconds);
        assert_eq!(run.products[0].history.last(), Some(&run.delivered[&GRAPHITE]));
        assert_eq!((run.crafters[0].working, run.crafters[0].hindrance), (1.0, None));
    }
}

#[test]
fn belts_have_the_capacities_that_the_spec_states() {
    let armored = (1..4).map(|x| put(Block::ARMORED_CONVEYOR, x, 0));
    let run = run(&drawn(&["C>>>O", "", "CEE>O", "", "C...O"], &armored.collect::<Vec<_>>()));
    for (y, a_minute, is_full) in [(4, 300.0, true), (2, 675.0, false), (0, 600.0, true)] {
        let belt = run.building(tile(1, y)).unwrap();
        assert_eq!(belt.capacity_per_second, Some(a_minute / 60.0));
        assert_eq!(belt.is_at_capacity(), is_full);
        assert_eq!(belt.holds, [Item::COPPER.into()]);
    }
}

#[test]
fn a_press_behind_a_slow_drill_is_starved_of_coal() {
    let schematic = drawn(&["..P.>"], &[put(Block::MECHANICAL_DRILL, 0, 0)]);
    let run = try_run(&schematic, |plan| {
        plan.ticks = 180_000;
        plan.grounds.push((tile(1, 1), Ground::ORE_COAL, Some(3)));
    });
    let (run, coal_a_tick) = (run.unwrap(), 3.0 / (600.0 + 2.0 * 50.0));
    assert_eq!((run.inputs[0].thing, run.inputs[0].kind), (COAL, FlowKind::Extracted));
    assert_near(run.inputs[0].settled_per_second, 60.0 * coal_a_tick);
    let press = &run.crafters[1];
    assert_eq!(press.hindrance, Some(Hindrance::Starved));
    assert_near(press.working, 45.0 * coal_a_tick);
    assert_near(press.starved[&COAL], 1.0 - 45.0 * coal_a_tick);
}

#[test]
fn a_melter_that_outruns_its_separator_is_blocked() {
    let run = run(&drawn(&[">...>"], &[put(Block::MELTER, 1, 0), put(Block::SEPARATOR, 2, 0)]));
    // It can make 0.2 slag a tick, and the separator uses a third of that.
    let melter = &run.crafters[0];
    assert_eq!(melter.hindrance, Some(Hindrance::Blocked));
    assert_near(melter.working, 1.0 / 3.0);
    assert_near(melter.blocked, 2.0 / 3.0);
    assert_eq!(run.warnings, [], "a separator's luck is no sign that it has not settled");
}

#[test]
fn a_cultivator_on_one_extractor_works_as_far_as_the_water_goes() {
    let run = run(&drawn(&[], &[put(Block::WATER_EXTRACTOR, 0, 0), put(Block::CULTIVATOR, 2, 0)]));
    assert_near(run.crafters[0].working, 1.0);
    assert_near(run.crafters[1].working, 0.11 / 0.3);
    assert_near(run.crafters[1].starved[&Liquid::WATER.into()], 1.0 - 0.11 / 0.3);
}

#[test]
fn an_overdrive_projector_raises_rates_and_capacities() {
    let run = run(&drawn(&[">>P.>>"], &[put(Block::OVERDRIVE_PROJECTOR, 0, 4)]));
    assert_eq!(run.crafters[0].boost, 1.5);
    assert_near(run.products[0].settled_per_second, 1.0);
    assert_near(run.building(tile(0, 0)).unwrap().capacity_per_second.unwrap(), 7.5);
}

#[test]
fn a_product_that_ends_in_storage_is_reported() {
    let schematic = drawn(&[">>P.>B"], &[]);
    let run = try_run(&schematic, |plan| {
        (plan.ticks, plan.only_given, plan.sources) = (60_000, true, vec![(tile(-1, 0), COAL)]);
    });
    let run = run.unwrap();
    let stored = Warning::Stored(Block::CONTAINER, tile(5, 0), Item::GRAPHITE, 300);
    assert_eq!(run.warnings, [Warning::NoOutlet(GRAPHITE, vec![tile(2, 0)]), stored]);
    assert!(run.delivered.is_empty() && run.building(tile(4, 0)).unwrap().is_jammed());
    assert_eq!(run.crafters[0].hindrance, Some(Hindrance::Blocked));
}

#[test]
fn a_rate_that_changes_late_or_stops_is_reported() {
    // The container takes 300 coal, which is a minute's worth, and the rest then overflows.
    let schematic = drawn(&["..O.", "K>.B"], &[put(Block::OVERFLOW_GATE, 2, 0)]);
    let late = try_run(&schematic, |plan| plan.ticks = 6000).unwrap();
    assert!(matches!(late.warnings[0], Warning::Unsettled(FlowKind::Delivered, COAL, [_, 5.0])));

    // The press gives graphite back to the router that feeds it, where it has no way out.
    let locked = run(&drawn(&[">RP.>"], &[]));
    assert!(matches!(locked.warnings[..], [Warning::Stopped(GRAPHITE, ..60.0)]), "{locked:?}");
}

#[test]
fn any_number_of_ticks_gives_finite_figures() {
    for ticks in [1, 2, 3, 59, 61] {
        let run = try_run(&drawn(&["K>P.>>"], &[]), |plan| plan.ticks = ticks).unwrap();
        assert_eq!((run.history_ticks.last(), run.settled_after_tick), (Some(&ticks), ticks / 2));
        assert!(!format!("{run:?}").contains("NaN") && run.warnings.contains(&Warning::ShortRun));
    }
}

#[test]
fn orders_differ_include_the_measured_one_and_merge_in_any_way() {
    // Which side a source serves first decides where its first items go.
    let schematic = drawn(&[".O....", "OK>RP.", ".O.O.."], &[]);
    let (mut plan, budget) = (Plan::default(), &mut Budget::default());
    plan.ticks = 3000;
    let rig = Rig::new(&schematic, &plan, budget).unwrap();
    let totals = |spread: &Spread| Vec::from_iter(spread.flows.iter().map(|flow| flow.total));
    let measured = Vec::from_iter(rig.measure(budget).unwrap().flows().map(|flow| [flow.total; 2]));
    assert_eq!(totals(&rig.spread(0..1, 7, budget).unwrap()), measured);

    let whole = rig.spread(0..30, 7, budget).unwrap();
    assert!(totals(&whole).iter().any(|[low, high]| low < high));
    let parts = [10..30, 0..0, 0..10].map(|part| rig.spread(part, 7, budget).unwrap());
    assert_eq!(parts.into_iter().fold(Spread::default(), Spread::merge), whole);
    assert!(rig.spread(0..u64::MAX, 7, budget).is_err());
}
