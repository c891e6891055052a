//! Each quirk of spec 9, and those of other sections that carry the tag.

use std::collections::BTreeSet;

use sametick_nethack::analysis::sample_rooms;
use sametick_nethack::{
    Burden, Cell, CorridorEvent, Event, JoinOutcome, Level, Map, Point, Scheduler,
};

use crate::support::*;

fn rider(steed_speed: u8) -> Scheduler {
    let mut game = game(&[monster(steed_speed, 0)]);
    game.mount(FIRST).unwrap();
    game
}

fn next_allowance(game: &mut Scheduler) -> i16 {
    to_turn_ending(game);
    let before = game.hero().points;
    to_turn(game);
    game.hero().points - before
}

#[test]
fn a_theft_does_not_lighten_the_round_in_which_it_happens() {
    let mut game = game(&[monster(12, 12)]);
    game.hero_mut().burden = Burden::Stressed;
    until(&mut game, |event| event == Event::Monster(FIRST));
    game.hero_mut().burden = Burden::Unencumbered;
    assert_eq!([next_allowance(&mut game), next_allowance(&mut game)], [6, 12]);
}

#[test]
fn a_rider_gets_the_steeds_speed_only_when_she_moves_and_less_her_burden() {
    let mut game = rider(24);
    assert_eq!(next_allowance(&mut game), 12);
    game.hero_mut().moved = true;
    assert_eq!(next_allowance(&mut game), 24);
    game.hero_mut().burden = Burden::Burdened;
    assert_eq!(next_allowance(&mut game), 18);
}

#[test]
fn a_gallop_does_not_help_in_single_steps() {
    let mut game = rider(36);
    game.hero_mut().moved = true;
    game.kick();
    assert_eq!(next_allowance(&mut game), 36);
    game.hero_mut().running = true;
    assert!([48, 60].contains(&next_allowance(&mut game)));
}

#[test]
fn a_monster_that_dies_as_the_turn_ends_still_draws_a_ration() {
    let mut game = game(&[monster(24, 0)]);
    to_turn_ending(&mut game);
    game.kill(FIRST).unwrap();
    to_turn(&mut game);
    assert_eq!((points(&game, FIRST), game.rng().ledger().count()), (24, 2));
    assert_eq!(to_turn_ending(&mut game), [Event::Hero, Event::TurnEnding]);
    assert_eq!(game.monsters().len(), 0);
}

#[test]
fn a_parked_guard_hoards_rations_until_they_wrap() {
    let mut game = game(&[monster(12, 32760)]);
    game.monster_mut(FIRST).unwrap().parked = true;
    assert!(!to_turn(&mut game).contains(&Event::Monster(FIRST)));
    assert_eq!(points(&game, FIRST), -32764);
}

#[test]
fn monsters_on_other_levels_keep_their_points_and_use_them() {
    let mut game = game(&[monster(12, 24)]);
    game.leave(FIRST).unwrap();
    to_turn(&mut game);
    game.bring_back(FIRST).unwrap();
    let acts = Event::Monster(FIRST);
    assert_eq!(to_turn_ending(&mut game), [Event::Hero, acts, acts, Event::TurnEnding]);
}

#[test]
fn restoring_a_saved_game_sets_the_heros_points_to_twelve() {
    for held in [-5, 3, 24] {
        let mut hero = *game(&[]).hero();
        hero.points = held;
        hero.restore_saved_game();
        assert_eq!(hero.points, 12);
    }
}

#[test]
fn an_extra_join_never_goes_to_the_next_room_but_can_go_to_the_one_before() {
    let level = Level::new(&sample_rooms(), 1).unwrap();
    let all = (0..50).flat_map(|seed| joins(&mut stage(seed, level.clone())));
    let extras = all.filter(|(join, _)| join.extra);
    let offsets: BTreeSet<i64> =
        extras.map(|(join, _)| join.to as i64 - join.from as i64).collect();
    assert_eq!([-1, 0, 1, 2].map(|offset| offsets.contains(&offset)), [true, false, false, true]);
}

#[test]
fn the_digger_takes_the_border_for_rock_and_fails_on_it() {
    let open = level("3,19,5,19 20,19,22,19");
    let mut rows = open.map().rows();
    rows[19].replace_range(12..13, "*");
    let mut stage = stage(1, open.with_terrain(Map::from_rows(&rows).unwrap()));
    assert_eq!(joins(&mut stage)[0].1, JoinOutcome::Failed);
    // It reached the pillar, and turned south although the way north was free.
    let cell = |x, y| stage.level().map().get(Point { x, y }).unwrap();
    assert_ne!(cell(11, 19), Cell::Rock);
    assert_eq!([cell(11, 18), cell(11, 20)], [Cell::Rock; 2]);
}

#[test]
fn the_product_wraps_when_a_form_slows() {
    for (held, from, to, left) in [(4249, 36, 22, 776), (-41, 20, 9, -18)] {
        let mut changer = monster(from, held);
        changer.set_form(form(to));
        assert_eq!(changer.points, left);
    }
}

#[test]
fn overloaded_takes_nothing() {
    let allowances = Burden::ALL.map(|burden| {
        let mut game = game(&[]);
        game.hero_mut().burden = burden;
        next_allowance(&mut game)
    });
    assert_eq!(allowances, [12, 9, 6, 3, 2, 12]);
}

#[test]
fn labels_merge_only_in_pairs() {
    // Rooms 0 and 1 touch, so the first join fails, and 0 is then joined to 2.
    let mut stage = stage(1, level("3,3,5,5 8,3,10,5 3,12,10,14 30,12,35,14"));
    let events: Vec<_> = (0..4).filter_map(|_| stage.next_event()).collect();
    assert!(matches!(events[3], CorridorEvent::Join(join, JoinOutcome::Dug) if join.to == 2));
    assert_eq!(stage.level().labels(), [0, 1, 0, 1]);
}
