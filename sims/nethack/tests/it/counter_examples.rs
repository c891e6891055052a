//! The tempting and false claims of spec 8. Each test's name is the truth.

use std::collections::BTreeSet;

use sametick_core::Budget;
use sametick_nethack::analysis::Survey;
use sametick_nethack::{Burden, Event, Form, Hero, JoinOutcome, MonsterId, Pace, PaceChange};

use crate::support::*;

#[test]
fn more_burden_can_be_faster_and_overtaxed_leaves_a_sixth() {
    let actions = [Burden::Overtaxed, Burden::Overloaded].map(|burden| {
        let mut game = game(&[]);
        game.hero_mut().burden = burden;
        game.run(48, &mut Budget::default()).unwrap().hero_actions
    });
    assert_eq!(actions, [8, 48]);
}

#[test]
fn a_speed_18_monster_acts_two_to_four_times_in_two_turns() {
    let mut game = game(&[monster(18, 0)]);
    to_turn(&mut game);
    let counts = (0..50).map(|_| game.run(2, &mut Budget::default()).unwrap().monster_actions[0].1);
    assert_eq!(counts.collect::<BTreeSet<_>>(), [2, 3, 4].into());
}

#[test]
fn the_hero_can_be_up_with_less_than_twelve() {
    let mut game = game(&[]);
    game.next_event();
    game.hero_mut().set_form(form(3));
    game.cancel().unwrap();
    assert_eq!((game.next_event(), game.hero().points), (Event::Hero, 3));
}

#[test]
fn a_clone_and_a_parked_guard_can_hold_twelve_as_the_turn_ends() {
    let mut game = game(&[monster(12, 12), monster(12, 12)]);
    until(&mut game, |event| event == Event::Monster(FIRST));
    let clone = MonsterId(9);
    game.add_clone(clone, SECOND).unwrap();
    game.monster_mut(SECOND).unwrap().parked = true;
    assert_eq!(game.next_event(), Event::TurnEnding);
    assert_eq!([points(&game, clone), points(&game, SECOND)], [12, 12]);
}

#[test]
fn a_hero_of_speed_0_is_never_up_again() {
    let mut game = game_with(1, Hero::new(form(0)), &[]);
    assert_eq!(game.run(5_000, &mut Budget::default()).unwrap().hero_actions, 1);
    assert_eq!(game.turn(), 5_001);
}

#[test]
fn a_slower_form_can_have_more_points() {
    // -4000 times 12 wraps to 17536.
    for (held, after) in [(-24, -12), (-4000, 730)] {
        let mut changer = monster(24, held);
        changer.set_form(Form::HUMAN);
        assert_eq!(changer.points, after);
    }
}

#[test]
fn slowing_a_hasted_fast_monster_leaves_it_slower_than_it_was() {
    let mut fast = monster(12, 0).with_pace(Pace::Fast);
    fast.adjust(PaceChange::Haste, false);
    fast.adjust(PaceChange::Slow, false);
    assert_eq!(fast.pace, Pace::Normal);
}

#[test]
fn connected_rooms_can_have_different_labels() {
    let mut stage = stage(1, level("3,3,5,5 8,3,10,5 3,12,10,14 30,12,35,14"));
    assert_eq!((0..4).filter_map(|_| stage.next_event()).count(), 4);
    assert!(Survey::of(stage.level()).connected);
    assert_ne!(stage.level().labels()[0], stage.level().labels()[1]);
}

#[test]
fn a_level_can_stay_disconnected() {
    // The rooms' walls touch, so the digger has nowhere to start.
    let mut stage = stage(1, level("3,3,5,3 8,2,10,15"));
    assert!(joins(&mut stage).iter().all(|join| join.1 == JoinOutcome::Failed));
    assert!(!Survey::of(stage.level()).connected);
}

#[test]
fn a_corridor_can_lead_nowhere() {
    // The level of `corridors-tiny`, whose third join is abandoned.
    let mut stage = stage(7, level("3,3,7,5 14,8,18,10 24,2,27,4"));
    assert_eq!(joins(&mut stage)[2].1, JoinOutcome::Failed);
    assert_eq!(Survey::of(stage.level()).dead_ends, 1);
}

#[test]
fn a_door_list_can_have_a_cell_twice() {
    // Room 0 has one cell of east wall, and is joined to two rooms that way.
    let mut stage = stage(1, level("3,3,5,3 8,3,10,9 30,3,35,6"));
    joins(&mut stage);
    let east = stage.level().doors_of(0).filter(|door| (door.at.x, door.at.y) == (6, 3));
    assert!(east.count() >= 2);
}

#[test]
fn a_dug_join_can_lack_a_door() {
    let mut stage = stage(7, level("3,3,7,5 14,8,18,10").with_doors_used(119).unwrap());
    assert_eq!(joins(&mut stage)[0].1, JoinOutcome::Dug);
    assert_eq!([0, 1].map(|room| stage.level().doors_of(room).count()), [1, 0]);
}
