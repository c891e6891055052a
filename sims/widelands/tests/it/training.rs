//! Training sites: the quirks and invariants of the training spec's part G, and rules that no
//! recording reaches.

use std::sync::Arc;

use proptest::prelude::*;
use sametick_core::Budget;
use sametick_widelands::files::Catalog;
use sametick_widelands::{
    EventKind, Levels, Preference, RuleError, Site, SiteDefinition, SiteSetup, SiteType, Skill,
    TrainingDefinition, TrainingSite, TrainingType,
};

use crate::support::{ByName, assert_says, seeded};

const RECRUIT: Levels = Levels([0; 4]);
const HOUR_MS: u32 = 3_600_000;

fn open(kind: Arc<TrainingType>) -> TrainingSite {
    let mut site = TrainingSite::new(kind.clone(), SiteSetup::staffed(kind.site())).unwrap();
    site.site_mut().record_events(true);
    site.site_mut().keep_flag_clear(true);
    site
}

fn empty(name: &str) -> TrainingSite {
    open(Catalog::shipped().find_school(name).unwrap().kind.clone())
}

fn stocked(name: &str, soldiers: &[[u8; 4]]) -> TrainingSite {
    let mut site = empty(name);
    site.site_mut().keep_full(true);
    soldiers.iter().for_each(|&levels| site.soldier_arrives(Levels(levels)).unwrap());
    site
}

fn school(
    programs: &[(&str, &[&str])],
) -> Result<TrainingType, impl ToString + std::fmt::Debug + use<>> {
    let site = SiteDefinition::new("school").with_position("master");
    let site =
        programs.iter().fold(site, |site, (name, lines)| site.with_program(name, lines.to_vec()));
    TrainingType::new(TrainingDefinition::new(site, 4, 3))
}

fn leavers(site: &mut TrainingSite, ms: u32) -> Vec<(u32, Levels)> {
    let events = site.site_mut().wait(ms).into_iter();
    events
        .filter_map(
            |(time, event)| if let EventKind::Leave(it) = event { Some((time, it)) } else { None },
        )
        .collect()
}

fn ends(site: &mut TrainingSite, ms: u32, program: &str) -> Vec<u32> {
    site.site_mut().ends(ms, program).into_iter().map(|(time, _)| time).collect()
}

#[test]
fn a_step_takes_six_seconds_more_than_its_program() {
    let mut arena = stocked("barbarians_battlearena", &[[0; 4]; 2]);
    let ends = ends(&mut arena, 70_000, "upgrade_soldier_evade_0");
    // 30 s written, seven lines and a start of 10 ms each, and a nudge.
    assert_eq!(ends[1] - ends[0], 30_000 + 80 + 10 + 6000);
}

#[test]
fn an_idle_turn_waits_out_the_retry_delay() {
    let ends = ends(&mut empty("barbarians_battlearena"), 40_000, "sleep");
    assert_eq!(ends, [5020, 20_020, 35_020]);
}

#[test]
fn a_skill_that_nobody_can_learn_slows_the_others() {
    let mut camp = stocked("barbarians_trainingcamp", &[[3, 0, 0, 0]]);
    assert_eq!(ends(&mut camp, 100_000, "sleep").len(), 3, "one before each step of attack");
    assert_eq!(camp.soldiers(), [Levels([3, 2, 0, 0])]);
}

#[test]
fn a_soldier_who_leaves_early_wastes_wares_only_between_consume_and_train() {
    let beer_for_expelling_at = |ms| {
        let mut arena = stocked("barbarians_battlearena", &[[0; 4]]);
        arena.site_mut().wait(ms);
        assert_eq!(arena.expel(0), Ok(RECRUIT));
        arena.site_mut().wait(60_000);
        arena.site().consumed(arena.site().id("beer_strong"))
    };
    assert_eq!([20_000, 30_075].map(beer_for_expelling_at), [0, 1]);
}

#[test]
fn the_lowest_level_goes_first() {
    let mut arena = stocked("barbarians_battlearena", &[[0, 0, 0, 1], [0; 4], [0; 4]]);
    assert_eq!(leavers(&mut arena, 80_000), []);
    assert_eq!(arena.soldiers(), [Levels([0, 0, 0, 1]); 3]);
}

#[test]
fn a_soldier_below_one_course_is_dismissed_although_he_could_take_another() {
    let mut arena = stocked("frisians_training_arena", &[[0, 3, 1, 0]]);
    let left = leavers(&mut arena, 1000);
    assert_eq!(left, [(20, Levels([0, 3, 1, 0]))], "at the first step, which is skipped");
}

#[test]
fn a_new_site_takes_recruits_last_and_never_asks_for_a_total_of_one() {
    let mut arena = empty("barbarians_battlearena");
    let mut total_after = |ms| {
        arena.site_mut().wait(ms);
        arena.request().unwrap().total
    };
    let totals = [5020, 1, 5555, 1].map(&mut total_after);
    assert_eq!(totals, [Some([3, 254]), Some([2, 254]), Some([2, 254]), None]);
}

#[test]
fn a_soldier_on_his_way_keeps_the_request_from_being_renewed() {
    let mut arena = empty("barbarians_battlearena");
    arena.set_coming(true);
    arena.site_mut().wait(60_000);
    assert!(!arena.request().unwrap().fits(RECRUIT), "room, and still not any teachable soldier");
}

#[test]
fn a_site_with_room_has_no_request_for_100_ms_after_an_expulsion() {
    let mut arena = stocked("barbarians_battlearena", &[[0; 4]; 8]);
    arena.site_mut().wait(1000);
    arena.expel(0).unwrap();
    arena.site_mut().wait(100);
    assert_says(arena.soldier_arrives(RECRUIT).unwrap_err(), &["not asking"]);
    arena.site_mut().wait(1);
    assert_eq!(arena.request().unwrap().count, 1);
}

#[test]
fn without_wares_a_trained_soldier_is_dismissed_and_a_recruit_stays() {
    let mut arena = empty("barbarians_battlearena");
    arena.soldier_arrives(RECRUIT).unwrap();
    arena.soldier_arrives(Levels([0, 0, 0, 1])).unwrap();
    assert_eq!(leavers(&mut arena, HOUR_MS).len(), 1);
    assert_eq!(arena.soldiers(), [RECRUIT]);
    arena.soldier_arrives(RECRUIT).unwrap();
    assert_eq!(arena.request().unwrap().prefer, Preference::Rookies, "the dismissal still counts");
}

#[test]
fn a_stopped_site_still_dismisses() {
    let mut arena = stocked("frisians_training_arena", &[[0, 3, 1, 0]]);
    arena.site_mut().set_stopped(true);
    assert_eq!(leavers(&mut arena, 1000).len(), 1);
}

#[test]
fn a_higher_capacity_trains_no_more_soldiers() {
    let in_five_hours = |capacity| {
        let mut arena = stocked("barbarians_battlearena", &[]);
        arena.set_capacity(capacity);
        arena.schedule_soldiers(RECRUIT, 1000);
        leavers(&mut arena, 5 * HOUR_MS).len()
    };
    assert_eq!(in_five_hours(8), 245);
    assert!(in_five_hours(2) >= 245);
}

#[test]
fn a_site_that_teaches_nothing_sleeps_and_sends_everyone_out() {
    let mut site = open(school(&[("sleep", &["sleep=duration:1s"])]).unwrap().into());
    assert!(!site.request().unwrap().fits(Levels([1, 1, 1, 1])));
    site.soldier_arrives(RECRUIT).unwrap();
    assert_eq!(leavers(&mut site, 5000), [(1020, RECRUIT)]);
}

#[test]
fn a_missing_program_stops_the_site_when_it_is_wanted() {
    let step = ["checksoldier=soldier:attack level:0", "train=level:2 soldier:attack"];
    let mut site = open(school(&[("upgrade_soldier_attack_0", &step)]).unwrap().into());
    site.soldier_arrives(Levels([0, 1, 0, 0])).unwrap();
    let error = site.site_mut().advance(1000, &mut Budget::default()).unwrap_err();
    assert!(
        matches!(&error, RuleError::NoProgram { program, .. } if program == "upgrade_soldier_attack_1")
    );
}

#[test]
fn a_stall_count_wraps_at_16_bits() {
    let step = [
        "call=wait on completion repeat",
        "checksoldier=soldier:evade level:0",
        "train=soldier:evade level:1",
    ];
    let wait = ["checksoldier=soldier:evade level:0"; 5462];
    let kind = school(&[("upgrade_soldier_evade_0", &step), ("wait", &wait)]).unwrap();
    let mut site = open(kind.into());
    site.soldier_arrives(RECRUIT).unwrap();
    site.site_mut().wait(30 + 5462 * 10);
    assert_eq!(
        site.stalls().collect::<Vec<_>>(),
        [(Skill::Evade, 0, ((12 + 5462 * 12) % 65_536) as u16)]
    );
}

#[test]
fn a_train_line_needs_its_check() {
    for (lines, cause) in [
        (&["train=soldier:attack level:1"][..], "needs the `checksoldier`"),
        (&["checksoldier=soldier:attack level:1", "train=soldier:attack level:1"], "below 1"),
        (&["checksoldier=soldier:evade level:0", "train=soldier:attack level:1"], "name attack"),
        (&["checksoldier=soldier:luck level:0"], "unknown skill `luck`"),
        (&["checksoldier=soldier:evade"], "`level:`"),
        (&["checksoldier=soldier:evade level:256"], "from 0 to 255"),
    ] {
        assert_says(school(&[("step", lines)]).unwrap_err(), &[cause]);
    }
    let line = "checksoldier=soldier:evade level:0";
    let hut = SiteDefinition::new("hut").with_position("hand").with_program("main", [line]);
    assert_says(SiteType::new(hut).unwrap_err(), &["belongs to training sites"]);
    let arena = empty("barbarians_battlearena").kind().site().clone();
    assert!(arena.check(line).is_ok() && arena.check("train=soldier:evade level:1").is_err());
    assert_says(
        Site::new(arena.clone(), SiteSetup::staffed(&arena)).unwrap_err(),
        &["TrainingSite"],
    );
}

#[derive(Clone, Debug)]
enum Op {
    Wait(u32),
    Arrive([u8; 4]),
    Capacity(u32),
    Expel(usize),
    Full(bool),
    Stop(bool),
}

fn ops() -> impl Strategy<Value = Vec<Op>> {
    let op = prop_oneof![
        4 => (0..400_000u32).prop_map(Op::Wait),
        4 => [0..3u8, 0..6, 0..3, 0..3].prop_map(Op::Arrive),
        1 => (0..14u32).prop_map(Op::Capacity),
        1 => (0..4usize).prop_map(Op::Expel),
        2 => any::<bool>().prop_map(Op::Full),
        1 => any::<bool>().prop_map(Op::Stop),
    ];
    prop::collection::vec(op, 1..40)
}

fn apply(site: &mut TrainingSite, op: &Op) {
    match *op {
        Op::Wait(ms) => site.site_mut().advance(ms, &mut Budget::default()).unwrap(),
        Op::Arrive(levels) => _ = site.soldier_arrives(Levels(levels)),
        Op::Capacity(count) => site.set_capacity(count),
        Op::Expel(index) => _ = site.expel(index),
        Op::Full(on) => site.site_mut().keep_full(on),
        Op::Stop(on) => site.site_mut().set_stopped(on),
    }
}

fn any_site() -> impl Strategy<Value = TrainingSite> {
    (0..11usize).prop_map(|at| open(Catalog::shipped().schools().nth(at).unwrap().kind.clone()))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_invariants_hold(mut site in any_site(), ops in ops()) {
        for op in &ops {
            let before: u32 = site.soldiers().iter().map(|it| it.total()).sum();
            let courses = site.kind().courses().to_vec();
            apply(&mut site, op);
            prop_assert!(site.soldiers().len() <= site.capacity() as usize);
            prop_assert!(site.request().is_none_or(|request| request.count >= 1));
            prop_assert_eq!(site.site().rng().ledger().count(), 0);
            let events: Vec<_> = site.site_mut().drain_events().collect();
            if !matches!(op, Op::Wait(_)) {
                continue;
            }
            // Every shipped step trains by one level.
            let mut total = i64::from(before);
            let mut dismissed_at = None;
            for event in events {
                match event.kind {
                    EventKind::Train(..) => total += 1,
                    EventKind::Leave(soldier) => {
                        total -= i64::from(soldier.total());
                        if courses.iter().any(|course| course.admits(soldier)) {
                            prop_assert!(soldier.total() > 0);
                            prop_assert_ne!(dismissed_at.replace(event.time_ms), Some(event.time_ms));
                        }
                    }
                    _ => {}
                }
            }
            prop_assert_eq!(total, site.soldiers().iter().map(|it| i64::from(it.total())).sum::<i64>());
        }
    }

    #[test]
    fn a_restored_site_goes_on_alike(mut site in any_site(), first in ops(), then in ops()) {
        first.iter().for_each(|op| apply(&mut site, op));
        let mut copy: TrainingSite = serde_json::from_value(serde_json::to_value(&site).unwrap()).unwrap();
        for op in &then {
            apply(&mut site, op);
            apply(&mut copy, op);
        }
        prop_assert_eq!(serde_json::to_value(&site).unwrap(), serde_json::to_value(&copy).unwrap());
    }
}
