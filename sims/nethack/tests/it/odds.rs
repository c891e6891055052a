//! The exact odds against long runs of the scheduler, and against cases worked on paper.

use proptest::prelude::*;
use proptest::sample::select;
use sametick_core::Budget;
use sametick_nethack::analysis::{Actor, AnalysisError, Chase, Gait, SpeedOdds, timeline};
use sametick_nethack::{Burden, Event, Monster, MonsterId, Pace, Swiftness};

use crate::support::*;

const TURNS: usize = 60_000;
const SWIFTNESSES: [Swiftness; 3] = [Swiftness::Normal, Swiftness::Fast, Swiftness::VeryFast];

fn gait(speed: u8, swiftness: Swiftness, burden: Burden) -> Gait {
    let mut gait = Gait::new(form(speed));
    (gait.swiftness, gait.burden) = (swiftness, burden);
    gait
}

fn riding(speed: u8, galloping: bool, burden: Burden) -> Gait {
    let mut gait = gait(12, Swiftness::Fast, burden);
    (gait.steed, gait.galloping) = (Some(monster(speed, 0)), galloping);
    gait
}

fn odds(gait: &Gait, monsters: &[Monster], chase: Chase) -> SpeedOdds {
    SpeedOdds::new(gait, monsters, chase, &mut Budget::default()).unwrap()
}

/// The events of each turn, from the scheduler alone.
fn played(gait: &Gait, monsters: &[Monster]) -> Vec<Vec<Event>> {
    let all: Vec<Monster> = monsters.iter().copied().chain(gait.steed).collect();
    let mut game = game_with(2024, gait.hero(), &all);
    if gait.steed.is_some() {
        game.mount(MonsterId(monsters.len() as u32)).unwrap();
    }
    to_turn(&mut game);
    (0..TURNS).map(|_| to_turn(&mut game)).collect()
}

fn catches(turns: &[Vec<Event>], it: Event, chase: Chase) -> bool {
    let mut gap = chase.gap();
    turns.iter().flatten().any(|&event| {
        gap += u32::from(event == Event::Hero && chase.hero_flees());
        gap -= u32::from(event == it);
        gap == 0
    })
}

/// Within five standard errors of `samples` independent ones. What is impossible or certain must
/// be exactly so.
#[track_caller]
fn assert_near(exact: f64, hits: usize, trials: usize, samples: usize) {
    let seen = hits as f64 / trials as f64;
    let tolerance = 5.0 * (exact * (1.0 - exact) / samples as f64).sqrt();
    assert!((seen - exact).abs() <= tolerance, "computed {exact}, but a run gave {seen}");
}

fn compare_with_a_run(gait: Gait, chase: Chase) {
    let monsters = [monster(18, 0), monster(6, 0).with_pace(Pace::Fast), monster(22, 0)];
    let (exact, turns) = (odds(&gait, &monsters, chase), played(&gait, &monsters));
    let check_rate = |chances: &[f64], actor: Event| {
        let actions = |turn: &Vec<Event>| turn.iter().filter(|&&event| event == actor).count();
        let counts: Vec<usize> = turns.iter().map(actions).collect();
        assert!(counts.iter().all(|&count| count < chances.len()));
        for (count, &chance) in chances.iter().enumerate() {
            assert_near(chance, counts.iter().filter(|&&n| n == count).count(), TURNS, TURNS);
        }
    };
    check_rate(&exact.hero.actions_in_a_turn, Event::Hero);
    let events = turns.concat();
    for (id, exact) in (0..).zip(&exact.monsters) {
        let it = Event::Monster(MonsterId(id));
        check_rate(&exact.rate.actions_in_a_turn, it);

        let stretches = events.split(|&event| event == Event::Hero);
        let moves: Vec<usize> = stretches.map(|s| s.iter().filter(|&&e| e == it).count()).collect();
        let moves = &moves[1..moves.len() - 1];
        let check_moves = |chance, counts: std::ops::RangeInclusive<usize>| {
            let hits = moves.iter().filter(|n| counts.contains(n)).count();
            assert_near(chance, hits, moves.len(), moves.len());
        };
        check_moves(exact.double_move.unwrap(), 2..=usize::MAX);
        for (count, chance) in exact.moves_between.unwrap().into_iter().enumerate() {
            check_moves(chance, count..=if count == 5 { usize::MAX } else { count });
        }

        let length = chase.turns() as usize;
        let check_chase = |chance, length, chase| {
            let hits = turns.windows(length).filter(|turns| catches(turns, it, chase)).count();
            assert_near(chance, hits, TURNS + 1 - length, TURNS / length);
        };
        check_chase(exact.closes, length, chase);
        check_chase(exact.closes_by_turn[2], 2, chase);
        let short = Chase::new(1, chase.turns()).unwrap();
        check_chase(
            exact.closes_by_gap[1],
            length,
            if chase.hero_flees() { short } else { short.standing() },
        );
    }
}

#[test]
fn a_walker_matches_a_long_run() {
    compare_with_a_run(
        gait(12, Swiftness::Normal, Burden::Unencumbered),
        Chase::new(3, 6).unwrap(),
    );
    compare_with_a_run(
        gait(12, Swiftness::VeryFast, Burden::Unencumbered),
        Chase::new(2, 8).unwrap(),
    );
}

#[test]
fn a_burdened_or_polymorphed_hero_matches_a_long_run() {
    compare_with_a_run(gait(12, Swiftness::Fast, Burden::Burdened), Chase::new(2, 7).unwrap());
    compare_with_a_run(gait(25, Swiftness::Fast, Burden::Strained), Chase::new(5, 5).unwrap());
}

#[test]
fn a_hero_with_empty_turns_matches_a_long_run() {
    compare_with_a_run(gait(0, Swiftness::Fast, Burden::Burdened), Chase::new(4, 4).unwrap());
    compare_with_a_run(riding(7, false, Burden::Stressed), Chase::new(3, 3).unwrap());
}

#[test]
fn a_galloping_or_standing_hero_matches_a_long_run() {
    compare_with_a_run(riding(20, true, Burden::Burdened), Chase::new(1, 5).unwrap());
    let standing = Chase::new(6, 4).unwrap().standing();
    compare_with_a_run(gait(12, Swiftness::Fast, Burden::Unencumbered), standing);
}

#[test]
fn a_soldier_ants_gains_are_binomial() {
    // It gains a square in half of the turns: at least 3 of 10 is 1 - (1 + 10 + 45) / 1024.
    let walker = gait(12, Swiftness::Normal, Burden::Unencumbered);
    let ant = &odds(&walker, &[monster(18, 0)], Chase::new(3, 10).unwrap()).monsters[0];
    assert_eq!(ant.closes, 968.0 / 1024.0);
    assert_eq!(ant.closes_by_gap[10], 1.0 / 1024.0);
    assert_eq!(ant.moves_between, Some([0.0, 0.5, 0.5, 0.0, 0.0, 0.0]));
}

#[test]
fn a_hero_who_never_acts_gets_an_answer() {
    let (mold, chase) =
        (gait(0, Swiftness::Normal, Burden::Unencumbered), Chase::new(2, 3).unwrap());
    let odds = odds(&mold, &[monster(12, 0)], chase);
    assert_eq!((odds.hero.actions_per_turn, odds.monsters[0].double_move), (0.0, None));
    assert_eq!(odds.monsters[0].closes_by_turn, [0.0, 0.0, 1.0, 1.0]);
    let turns = timeline(&mold, &[monster(12, 0)], chase, 1, &mut Budget::default()).unwrap();
    assert!(turns.iter().all(|turn| turn.order == [Actor::Monster(0)]));
    assert_eq!(turns.iter().map(|turn| turn.gaps[0]).collect::<Vec<_>>(), [1, 0, 0]);
}

#[test]
fn a_costly_question_is_refused_before_any_work() {
    // The budget would pay for several of these monsters, but not for all.
    let (gait, mut budget) = (riding(13, true, Burden::Burdened), Budget::new(20_000));
    let chase = Chase::new(5, 20).unwrap();
    let refusal = SpeedOdds::new(&gait, &[monster(30, 0); 50], chase, &mut budget);
    assert!(matches!(refusal, Err(AnalysisError::OverBudget(_))));
    assert_eq!(budget.left(), 20_000);
    assert!(SpeedOdds::new(&gait, &[monster(30, 0); 2], chase, &mut budget).is_ok());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_odds_are_probabilities_that_agree_with_each_other(
        (hero_speed, speed) in (prop_oneof![0..15u8, 0..=127u8], prop_oneof![0..15u8, 0..=127u8]),
        swiftness in select(&SWIFTNESSES),
        burden in select(&Burden::ALL),
        (gap, turns) in (1..14u32, 1..12u32),
    ) {
        let chase = Chase::new(gap, turns)?;
        let odds = odds(&gait(hero_speed, swiftness, burden), &[monster(speed, 0)], chase);
        let it = &odds.monsters[0];
        prop_assert!(it.closes_by_turn.windows(2).all(|pair| pair[0] <= pair[1] + 1e-12));
        prop_assert!(it.closes_by_gap.windows(2).all(|pair| pair[0] + 1e-12 >= pair[1]));
        prop_assert!(it.closes_by_gap.iter().all(|chance| (0.0..=1.0).contains(chance)));
        prop_assert_eq!(it.closes_by_turn[turns as usize], it.closes);
        if let Some(between) = it.moves_between.filter(|between| between[5] == 0.0) {
            let mean: f64 = (0..).zip(between).map(|(moves, chance)| f64::from(moves) * chance).sum();
            prop_assert!((mean - it.rate.actions_per_turn / odds.hero.actions_per_turn).abs() < 1e-9);
        }
    }
}
