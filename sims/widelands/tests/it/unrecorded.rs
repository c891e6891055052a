//! Rules that no trace reaches (spec section 14), limits, and what a trace's `out` cannot pin.

use std::sync::Arc;

use sametick_core::Budget;
use sametick_widelands::Ending::{Completed, Failed, Skipped};
use sametick_widelands::sim::SiteView;
use sametick_widelands::{Rng, RuleError, Shore, Site, SiteDefinition, Task, Vessel};

use crate::support::{ByName, assert_says, build, hut, shipped};

#[test]
fn the_generator_gives_the_recorded_vectors() {
    let facts: serde_json::Value =
        serde_json::from_str(include_str!("../../data/rng.json")).unwrap();
    let vectors = facts["vectors"].as_array().unwrap();
    assert_eq!(vectors.len(), 4);
    for vector in vectors {
        let mut rng = Rng::new(vector["seed"].as_u64().unwrap() as u32);
        assert_eq!(serde_json::json!(rng.state()), vector["state"]);
        let outputs: Vec<u32> = (0..1000).map(|_| rng.raw("a test")).collect();
        assert_eq!(serde_json::json!(outputs[..4]), vector["first"]);
        assert_eq!(outputs[999], vector["1000th"]);
    }
}

fn yard(main: &[&str], lacking: Option<&str>) -> Site {
    let mut definition = hut(main);
    definition.hulls.insert("boat".to_owned(), vec!["water".to_owned(), "fish".to_owned()]);
    let mut site = build(definition);
    site.fill("water", 4);
    site.fill("fish", 6);
    let hulls = vec![lacking.map(|ware| Arc::from([site.id(ware)]))];
    site.set_shore(Shore { hulls, ..Shore::default() }).unwrap();
    site
}

const BUILD: &str = "construct=boat worker:build radius:3";

#[test]
fn a_hull_that_takes_no_more_fails_the_program_after_a_draw() {
    let mut site = yard(&[BUILD], None);
    assert_eq!(site.ends(50, "main"), [(30, Some(Failed))]);
    assert_eq!((site.rng().ledger().count(), site.holds("water")), (1, 4));
}

#[test]
fn a_frame_remembers_the_hull_of_an_earlier_construct() {
    let mut site = yard(&[BUILD, BUILD], Some("fish"));
    site.wait(100);
    site.set_shore(Shore { spots: 1, ..Shore::default() }).unwrap();
    site.worker_back(true, None).unwrap();
    site.wait(100);
    assert_eq!(site.main_worker().unwrap().task(), Some(Task::Away));
    assert_eq!((site.holds("water"), site.holds("fish")), (4, 4));
}

#[test]
fn an_end_with_no_result_lifts_the_retry_delay() {
    let definition = hut(&["sleep=duration:1m"])
        .with_program("twice", ["return=failed when site has fish", "call=ok on completion skip"])
        .with_program("ok", ["playsound=a priority:1%"]);
    let mut site = build(definition);
    let twice = site.kind().program_id("twice").unwrap();
    site.fill("fish", 1);
    site.wait(100);
    // The lower frame is already running when the upper one fails.
    site.force(twice).unwrap();
    site.force(twice).unwrap();
    assert_eq!(site.ends(20, "twice"), [(110, Some(Failed))]);
    site.fill("fish", 0);
    assert_eq!(site.ends(130, "twice"), [(240, None)]);
    site.force(twice).unwrap();
    assert_eq!(site.alarm_ms(), Some(260));
}

#[test]
fn a_duration_wraps_at_2_to_the_32() {
    let mut site = build(hut(&["sleep=duration:4294968s"]));
    assert_eq!(site.ends(750, "main"), [(20 + 704, Some(Completed))]);
}

#[test]
fn what_one_queue_gives_is_summed_modulo_256() {
    let definition = (SiteDefinition::new("silo").with_input("corn", 200).with_input("oats", 55))
        .with_position("hand")
        .with_program("main", ["consume=corn,oats:150 corn,oats:150", "sleep=duration:1m"]);
    let mut site = build(definition);
    site.fill("corn", 140);
    site.fill("oats", 20);
    site.wait(100);
    assert_eq!((site.holds("corn"), site.holds("oats")), (140 - (280u32 % 256) as u8, 0));
}

#[test]
fn a_group_with_no_names_is_never_there() {
    let mut site = build(hut(&["return=skipped when site has :256", "consume=:256"]));
    assert_eq!(site.ends(50, "main"), [(30, Some(Failed))]);
}

#[test]
fn a_fleet_needs_a_ferry_if_it_lacks_one_or_has_room_for_infinite_production() {
    for (needed, room, infinite, ending) in [
        (true, false, false, Completed),
        (false, true, false, Skipped),
        (false, true, true, Completed),
        (false, false, true, Skipped),
    ] {
        let mut site = build(hut(&["return=skipped unless fleet needs ferry"]));
        site.set_fleet(Vessel::Ferry, needed, room);
        site.set_infinite(infinite);
        assert_eq!(site.ends(50, "main")[0].1, Some(ending));
    }
}

#[test]
fn the_totals_hold_no_zeros_and_no_consumed_workers() {
    let mut barracks = build(shipped("barbarians_barracks"));
    assert!(SiteView::of(&barracks).produced.is_empty());
    barracks.keep_full(true);
    barracks.wait(30_100);
    let view = SiteView::of(&barracks);
    assert_eq!(Vec::from_iter(view.consumed), [("ax".to_owned(), 1)]);
    assert_eq!(Vec::from_iter(view.produced), [("barbarians_soldier".to_owned(), 1)]);
}

#[test]
fn programs_that_call_each_other_for_ever_are_stopped() {
    let mut site = build(hut(&["call=echo"]).with_program("echo", ["call=main"]));
    let error = site.advance(60_000, &mut Budget::default()).unwrap_err();
    assert_says(error, &["`main`", "1000 levels deep"]);
}

#[test]
fn work_is_paid_by_the_event_and_not_by_the_millisecond() {
    let mut sleeper = build(hut(&["sleep=duration:10000m"]));
    assert!(sleeper.advance(4_000_000_000, &mut Budget::new(200)).is_ok());
    let mut busy = build(hut(&["sleep=duration:1ms"]));
    assert!(matches!(busy.advance(60_000, &mut Budget::new(200)), Err(RuleError::OverBudget(_))));
}

#[test]
fn an_absurd_supply_is_refused_before_it_runs() {
    let mut site = build(hut(&["sleep=duration:1m"]));
    site.schedule_supply(site.id("fish"), 1).unwrap();
    assert!(matches!(
        site.advance(u32::MAX, &mut Budget::default()),
        Err(RuleError::OverBudget(_))
    ));
    assert_eq!(site.time_ms(), 0);
}

#[test]
fn endless_recruits_do_not_fill_the_memory() {
    let mut site = build(hut(&["recruit=ox:2147483647"]));
    assert_says(site.advance(u32::MAX, &mut Budget::default()).unwrap_err(), &["at the door"]);
}

#[test]
fn a_mines_radius_may_reach_the_limit_and_not_pass_it() {
    use sametick_widelands::GroundNode;
    // The centre, and rings of 6, 12, … 600 nodes.
    assert_eq!(GroundNode::count_within(100).unwrap(), 1 + (1..=100).sum::<usize>() * 6);
    assert!(GroundNode::count_within(101).is_err());
}
