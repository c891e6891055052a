//! The rules of spec 13, which no trace reaches, and the choices made where the spec is silent.

use sametick_core::SimErrorKind;
use sametick_nethack::{Cell, CorridorEvent, Event, JoinOutcome, Level, MonsterId, Point, Room};
use serde_json::{Value, json};

use crate::support::*;

fn turns(hero: Value) -> Driven {
    let monsters = json!([{"id": 1, "speed": 12, "points": 12}]);
    Driven::start("nethack.turns", json!({"rng": {"seed": 42}, "hero": hero, "monsters": monsters}))
        .unwrap()
}

#[track_caller]
fn assert_refused(sim: &mut Driven, op: Value, message: &str) {
    let error = sim.step(op).unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

#[test]
fn the_heros_points_wrap_when_she_pays() {
    let mut game = game(&[]);
    game.hero_mut().points = -32760;
    assert_eq!([game.next_event(), game.next_event()], [Event::Hero; 2]);
    assert_eq!(game.hero().points, 32764);
}

#[test]
fn an_allowance_that_wraps_meets_the_floor() {
    let mut game = game(&[]);
    to_turn_ending(&mut game);
    game.hero_mut().points = 32760;
    to_turn(&mut game);
    assert_eq!(game.hero().points, 0);
}

#[test]
fn the_gallop_counter_is_not_clamped() {
    let mut sim = turns(json!({"speed": 12, "steed": 1, "gallop": 1u64 << 40}));
    // Seed 42's first `rn2(20)` is 18.
    assert_eq!(sim.step(json!({"op": "kick"})).unwrap(), json!({"gallop": (1u64 << 40) + 48}));
    let out = sim.step(json!({"op": "run", "turns": 8})).unwrap();
    assert_eq!(out["timeouts"]["gallop"], (1u64 << 40) + 40);
}

#[test]
fn add_takes_pace_innate_and_points() {
    let mut sim = turns(json!({"speed": 12}));
    let add =
        json!({"op": "add", "id": 2, "speed": 18, "pace": "fast", "innate": "slow", "points": 29});
    sim.step(add).unwrap();
    let out = sim.step(json!({"op": "run", "turns": 1})).unwrap();
    assert_eq!(out["monster_actions"], json!([[2, 2], [1, 1]]));
    assert_eq!(out["monsters"], json!([[2, 5 + 24], [1, 12]]));
    let out = sim.step(json!({"op": "adjust", "id": 2, "change": "none", "boots": false}));
    assert_eq!(out.unwrap(), json!({"pace": "slow", "innate": "slow"}));
}

#[test]
fn the_heros_form_can_be_a_speed() {
    let mut sim = turns(json!({"speed": 30}));
    assert_eq!(sim.step(json!({"op": "run", "turns": 1})).unwrap()["points"], 30);
    assert_eq!(sim.step(json!({"op": "set_form", "speed": 7})).unwrap(), json!({"points": 7}));
}

#[test]
fn a_run_of_no_turns_does_nothing() {
    let mut sim = turns(json!({"speed": 12}));
    let before = sim.0.snapshot().unwrap();
    assert_eq!(sim.step(json!({"op": "run", "turns": 0})).unwrap()["hero_actions"], 0);
    assert_eq!(sim.0.snapshot().unwrap(), before);
}

#[test]
fn a_pass_skips_a_monster_that_leaves_before_it_is_reached() {
    for (leaver, stayer) in [(1, 2), (2, 1)] {
        let mut game = game(&[monster(12, 12); 3]);
        until(&mut game, |event| event == Event::Monster(FIRST));
        game.leave(MonsterId(leaver)).unwrap();
        let rest = [Event::Monster(MonsterId(stayer)), Event::TurnEnding];
        assert_eq!(to_turn_ending(&mut game), rest);
    }
}

#[test]
fn operations_out_of_place_are_refused() {
    let mut sim = turns(json!({"speed": 12}));
    assert_refused(&mut sim, json!({"op": "cancel"}), "latest event is `hero`");
    sim.step(json!({"op": "next"})).unwrap();
    assert_refused(&mut sim, json!({"op": "interrupt"}), "latest event is `monster`");
    sim.step(json!({"op": "next"})).unwrap();
    assert_refused(&mut sim, json!({"op": "cancel"}), "latest event is `hero`");
}

#[test]
fn unknown_taken_and_absent_ids_are_refused() {
    let mut sim = turns(json!({"speed": 12}));
    for op in ["kill", "leave", "return", "spend", "drain", "mount"] {
        assert_refused(&mut sim, json!({"op": op, "id": 9}), "in.id: there is no monster 9");
    }
    assert_refused(&mut sim, json!({"op": "clone", "id": 2, "of": 9}), "in.of: there is no");
    assert_refused(&mut sim, json!({"op": "return", "id": 1}), "has not left");
    sim.step(json!({"op": "leave", "id": 1})).unwrap();
    assert_refused(&mut sim, json!({"op": "add", "id": 1, "speed": 3}), "a monster 1 already");
    assert_refused(&mut sim, json!({"op": "kill", "id": 1}), "has left the level");
}

#[test]
fn next_is_refused_before_a_level_and_after_done() {
    let mut sim = Driven::start("nethack.corridors", json!({"rng": {"seed": 1}})).unwrap();
    assert_refused(&mut sim, json!({"op": "next"}), "no level is under way");
    sim.step(json!({"op": "level", "rooms": [], "difficulty": 1})).unwrap();
    assert_eq!(sim.step(json!({"op": "next"})).unwrap()["event"], "done");
    assert_refused(&mut sim, json!({"op": "next"}), "no level is under way");
    assert_refused(&mut sim, json!({"op": "finish"}), "no level is under way");
}

#[test]
fn an_extra_join_that_starts_off_the_map_is_skipped() {
    let joins = joins(&mut stage(1, level("5,17,40,19 5,17,40,19 5,17,40,19")));
    let extras: Vec<_> = joins.iter().filter(|join| join.0.extra).map(|join| join.1).collect();
    assert!(extras.len() >= 4);
    assert!(extras.iter().all(|&outcome| outcome == JoinOutcome::Skipped));
}

/// Spec 5.5. The start is (18, 5) and the goal (12, 5). The last two rooms wall off the cells west
/// and south of the start. A digger that first headed south would turn back into its own door.
#[test]
fn a_digger_level_with_a_goal_to_the_west_heads_west_and_backs_off_north() {
    let rooms = [(20, 5), (10, 5), (16, 6), (18, 7)].map(|(x, y)| Room::new(x, y, x, y).unwrap());
    let mut stage = stage(1, Level::new(&rooms, 1).unwrap());
    assert!(matches!(stage.next_event(), Some(CorridorEvent::Join(_, JoinOutcome::Dug))));
    let north = stage.level().map().get(Point { x: 18, y: 4 });
    assert!(matches!(north, Some(Cell::Corridor | Cell::SecretCorridor)), "{north:?}");
}

#[test]
fn the_hero_is_dismounted_when_her_dead_steed_drops_out() {
    let mut game = game(&[monster(24, 0)]);
    game.mount(FIRST).unwrap();
    game.kick();
    game.kill(FIRST).unwrap();
    to_turn_ending(&mut game);
    assert_eq!((game.steed(), game.hero().gallop), (None, 0));
}

#[test]
fn an_endless_run_is_refused_before_it_starts() {
    let error = turns(json!({"speed": 0})).step(json!({"op": "run", "turns": u64::MAX}));
    assert_eq!(error.unwrap_err().kind(), SimErrorKind::OverBudget);
}

#[test]
fn a_variants_table_replaces_the_games() {
    let table = json!({"monsters": [{"species": "snow ant", "speed": 36}]});
    let setup =
        json!({"rng": {"seed": 1}, "species_table": table, "hero": {"species": "Snow Ant"}});
    let mut sim = Driven::start("nethack.turns", setup).unwrap();
    assert_eq!(sim.step(json!({"op": "run", "turns": 1})).unwrap()["points"], 36);
    let stock = json!({"op": "add", "id": 1, "species": "soldier ant"});
    assert_refused(&mut sim, stock, "unknown species `soldier ant`");
}
