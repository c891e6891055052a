//! Section 10 of the spec, in its order, and the counter-examples of section 11.

use sametick_core::Budget;
use sametick_widelands::Ending::{Completed, Failed, Skipped};
use sametick_widelands::files::Catalog;
use sametick_widelands::{EventKind, GroundNode, Rng, RuleError, Site, SiteDefinition, Task};

use crate::support::{ByName, build, build_with, coal, hut, shipped};

const FAILS: [&str; 2] = ["sleep=duration:1s", "return=failed"];

#[test]
fn on_failure_fail_restarts_main_with_no_delay_and_no_effect_on_productivity() {
    for reaction in ["fail", "complete", "skip"] {
        let line = format!("call=work on completion {reaction}");
        let mut site = build(hut(&[&line]).with_program("work", ["sleep=duration:1m"]));
        assert_eq!(site.ends(60_050, "work"), [(60_030, Some(Completed))]);
        let before = site.productivity().to_string();
        assert_eq!(site.ends(100, "main"), [(60_080, None)]);
        assert_eq!(site.productivity().to_string(), before);
        assert_eq!(site.alarm_ms(), Some(60_150));
    }
}

#[test]
fn on_failure_fail_in_a_called_program_makes_its_caller_call_it_again() {
    let definition = hut(&["call=middle", "produce=beer"])
        .with_program("middle", ["call=inner on failure fail"])
        .with_program("inner", FAILS);
    let mut site = build(definition);
    let ends = site.ends(60_000, "middle");
    assert!(ends.len() > 1 && ends.iter().all(|end| end.1.is_none()));
    assert_eq!((site.stack()[0].index, site.made("beer")), (0, 0));
}

#[test]
fn a_mine_stopped_after_its_meal_yields_nothing() {
    let mut mine = build_with(shipped("barbarians_coalmine"), |s| s.ground = coal(&[10; 19]));
    mine.fill("ration", 1);
    mine.wait(1000);
    mine.set_stopped(true);
    let endings: Vec<_> = mine.ends(100_000, "mine_produce").iter().map(|end| end.1).collect();
    assert_eq!(endings, [Some(Failed); 2]);
    assert_eq!((mine.holds("ration"), mine.made("coal")), (0, 0));
}

#[test]
fn a_stopped_main_that_begins_with_a_call_fails_when_it_returns() {
    let mut site =
        build(hut(&["call=work", "produce=beer"]).with_program("work", ["sleep=duration:5s"]));
    site.wait(1000);
    site.set_stopped(true);
    assert_eq!(site.ends(10_000, "main"), [(5080, Some(Failed))]);
    assert_eq!(site.made("beer"), 0);
}

#[test]
fn ending_main_as_skipped_costs_the_retry_delay_in_every_cycle() {
    let cycle_ms = |last_line| {
        let ends = build(hut(&["sleep=duration:30s", last_line])).ends(100_000, "main");
        ends[1].0 - ends[0].0
    };
    assert_eq!((cycle_ms("return=completed"), cycle_ms("return=skipped")), (30_070, 40_000));
    let last_lines =
        Catalog::shipped().buildings().map(|b| b.kind.definition().programs["main"].last());
    assert_eq!(last_lines.flatten().filter(|line| *line == "return=skipped").count(), 31);
}

#[test]
fn a_fetch_during_the_wait_before_produce_loses_the_product() {
    let mut site = build(hut(&["consume=fish", "sleep=duration:1m", "produce=beer"]));
    site.fill("fish", 1);
    site.wait(1000);
    site.send_in("water");
    assert_eq!(site.ends(5000, "main")[0].1, Some(Completed));
    site.wait(120_000);
    assert_eq!((site.holds("fish"), site.made("beer")), (0, 0));
}

#[test]
fn a_fetch_during_the_wait_before_callworker_sends_the_worker_early() {
    let mut site = build(hut(&["sleep=duration:1m", "callworker=harvest"]));
    site.wait(1000);
    site.send_in("water");
    assert!(site.wait(5000).iter().any(|event| matches!(event.1, EventKind::Field(_))));
}

#[test]
fn a_main_worker_who_moves_up_keeps_working_beside_his_successor() {
    let definition = hut(&["produce=beer:9"]).with_position("master");
    let mut site = build_with(definition.with_promotion("hand", 5, "master"), |setup| {
        setup.workers[0] = setup.workers[1];
    });
    site.keep_flag_clear(true);
    site.wait(1000);
    site.evict(1).unwrap();
    assert_eq!((site.main_slot(), site.main_worker()), (Some(0), None));
    site.worker_arrives(site.kind().positions()[0], 0, 0).unwrap();
    site.wait(500);
    let tasks: Vec<_> = site.workers().iter().flatten().map(|worker| worker.task()).collect();
    assert_eq!(tasks, [Some(Task::Walk); 2]);
}

#[test]
fn every_completed_program_trains_and_no_skipped_one() {
    let definition = hut(&["call=good", "call=good", "call=idle", "return=skipped"])
        .with_program("good", ["sleep=duration:1s"])
        .with_program("idle", ["return=skipped"]);
    let mut site = build(definition.with_promotion("hand", 50, "master"));
    assert_eq!(site.ends(5000, "main").len(), 1);
    assert_eq!(site.main_worker().unwrap().experience(), 2);
}

#[test]
fn productivity_stands_still_at_a_full_flag() {
    let mut bakery = build(shipped("barbarians_bakery"));
    bakery.keep_full(true);
    bakery.wait(400_000);
    let before = bakery.productivity();
    assert!(bakery.wait(3_600_000).is_empty() && before.thousandths() > 500);
    assert_eq!((bakery.productivity(), bakery.flag().len()), (before, 8));
    assert_eq!(bakery.main_worker().unwrap().task(), Some(Task::Wait));
}

/// A seed whose draw with this index has the remainder.
fn seed_drawing(index: usize, remainder: u32, modulus: u32) -> Rng {
    let fits = |rng: &Rng| {
        let mut rng = rng.clone();
        (0..=index).map(|_| rng.raw("a search")).last().unwrap() % modulus == remainder
    };
    (0..).map(Rng::new).find(fits).unwrap()
}

fn dig_once(line: &str, ground: Vec<GroundNode>, rng: Rng) -> Site {
    let definition = hut(&[line, "sleep=duration:1m"]).with_promotion("hand", 50, "master");
    let mut site = build_with(definition, |setup| (setup.ground, setup.rng) = (ground, rng));
    site.wait(50);
    site
}

#[test]
fn a_mine_that_is_not_depleted_can_fail_through_the_penalties() {
    // One node of 1 weighs 8, and its penalty is 6.
    let left = |remainder| {
        let line = "mine=resource_coal radius:1 yield:100% when_empty:100%";
        let site = dig_once(line, coal(&[1, 0, 0, 0, 0, 0, 0]), seed_drawing(0, remainder, 14));
        (site.ground().sum::<u8>(), site.stack().len())
    };
    assert_eq!([left(7), left(8), left(13)], [(0, 1), (1, 0), (1, 0)]);
}

#[test]
fn experience_on_fail_40_percent_is_40_01() {
    let points = |roll| {
        let line = "mine=resource_coal radius:1 yield:100% when_empty:0% experience_on_fail:40%";
        let site = dig_once(line, coal(&[0; 7]), seed_drawing(1, roll, 10_000));
        site.main_worker().unwrap().experience()
    };
    assert_eq!([points(4000), points(4001)], [1, 0]);
}

#[test]
fn ground_filled_above_its_start_is_depleted() {
    let mut ground = coal(&[10; 7]);
    ground[0].amount = 11;
    let line = "mine=resource_coal radius:1 yield:100% when_empty:0%";
    let site = dig_once(line, ground, Rng::new(1));
    assert_eq!((site.ground().sum::<u8>(), site.stack().len()), (71, 0));
}

#[test]
fn what_the_game_leaves_undefined_is_an_error() {
    let is_undefined =
        |result: Result<(), RuleError>| matches!(result, Err(RuleError::Undefined(_)));
    let away = |line| {
        let mut site = build(hut(&[line]).with_position("master"));
        site.wait(100);
        site.evict(1).unwrap();
        site
    };
    assert!(is_undefined(away("callworker=dig on failure complete").worker_back(false, None)));
    let mut site = away("callworker=dig");
    site.force(site.kind().main()).unwrap();
    site.wait(100);
    assert!(site.stack().is_empty() && is_undefined(site.worker_back(false, None)));

    let ranks = hut(&FAILS).with_position("master").with_promotion("hand", 5, "master");
    let mut site = build_with(ranks, |setup| setup.workers[0] = setup.workers[1]);
    assert!(is_undefined(site.worker_arrives(site.kind().positions()[0], 0, 0).map(drop)));
    site.evict(1).unwrap();
    site.put_on_flag(site.id("water")).unwrap();
    assert!(is_undefined(site.fetch(0)));

    let budget = &mut Budget::default();
    assert!(is_undefined(build(hut(&["sleep=duration:4294967295ms"])).advance(100, budget)));
    let mut late = build_with(hut(&FAILS), |setup| setup.time_ms = u32::MAX - 50);
    assert!(late.advance_through(50, budget).is_ok() && is_undefined(late.advance(1, budget)));
}

#[test]
fn a_successful_consume_can_raise_a_queue() {
    let definition = (SiteDefinition::new("barracks").with_input("water", 4))
        .with_worker_input("carrier", 3)
        .with_position("hand")
        .with_program("main", ["consume=carrier,water:2 carrier,water:2", "sleep=duration:1m"]);
    let mut site = build(definition);
    site.fill("water", 1);
    site.fill("carrier", 2);
    site.wait(100);
    assert_eq!((site.holds("water"), site.holds("carrier")), (4, 0));
    assert_eq!(site.consumed(site.id("water")), 2);
}

#[test]
fn consume_can_miss_a_solution() {
    let mut site = build(hut(&["consume=water,fish water"]));
    site.fill("water", 1);
    site.fill("fish", 1);
    assert_eq!(site.ends(100, "main"), [(20, Some(Failed))]);
}

#[test]
fn skipping_lowers_productivity() {
    let mut bakery = build(shipped("barbarians_bakery"));
    bakery.keep_full(true);
    assert_eq!(bakery.ends(68_310, "main"), [(68_300, Some(Completed))]);
    assert_eq!(bakery.productivity().thousandths(), 227);
    bakery.set_demand(bakery.id("barbarians_bread"), false);
    assert!(bakery.ends(60_000, "main").iter().all(|end| end.1 == Some(Skipped)));
    assert!(bakery.productivity().thousandths() < 200);
}

#[test]
fn a_busy_site_takes_longer_than_its_durations_and_never_reaches_100_percent() {
    let mut bakery = build(shipped("barbarians_bakery"));
    bakery.keep_full(true);
    bakery.keep_flag_clear(true);
    let ends = bakery.ends(36_000_000, "main");
    assert!(ends.windows(2).all(|pair| pair[1].0 - pair[0].0 == 68_350));
    let productivity = bakery.productivity();
    assert_eq!((productivity.thousandths(), productivity.to_string().as_str()), (996, "100%"));
}

#[test]
fn a_queue_can_be_above_its_limit() {
    let mut site = build(hut(&["sleep=duration:1m"]));
    site.wait(100);
    site.set_limit(site.id("fish"), 1).unwrap();
    site.fill("fish", 5);
    site.wait(30_000);
    assert_eq!(site.holds("fish"), 5);
}
