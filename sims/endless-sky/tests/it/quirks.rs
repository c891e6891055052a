//! Each of these fails if a `QUIRK:` is tidied away.

use sametick_endless_sky::{Answer, Place, Travel, files};

use crate::support::{accept, fly, game, game_with, landed, lines, matches, names, value};

#[test]
fn arithmetic_has_its_oddities() {
    let mut game = game("");
    let cases = [
        ("7 / 0", i64::MAX),
        ("7 % 0", 7),
        ("5 and 9", 5),
        ("1 or 0 and 0", 0),
        ("min ( 1 , 5 ) + 10", 1),
        ("max ( 9 , 5 ) < 3", 9),
        ("0 + min ( 1 , 5 ) + 10", 11),
        ("min ( 1 ) + 10", 11),
        ("e + 2", 2),
    ];
    for (text, expected) in cases {
        assert_eq!(value(&mut game, text), expected, "{text}");
    }
    assert_eq!(
        ["e", "-", "", "1e", "x"].map(files::number),
        [Some(0.0), Some(0.0), Some(0.0), Some(1.0), None]
    );
}

#[test]
fn one_malformed_line_spoils_a_set_and_stops_its_draws() {
    let mut game = game("");
    assert_eq!(value(&mut game, "or | >random < 100 | >a b"), 0);
    assert_eq!(game.rng_mut().ledger().count(), 0);
}

#[test]
fn each_reading_of_random_is_a_draw() {
    let mut game = game("");
    value(&mut game, "random + random");
    assert_eq!(game.rng_mut().ledger().count(), 2);
}

#[test]
fn an_overwritten_planet_leaves_the_map() {
    let game = game("overwrite | planet Kiln | >spaceport Anew");
    assert!(game.galaxy().planet("Kiln").is_err());
}

#[test]
fn a_ports_attributes_cannot_be_written() {
    let game = game("planet Kiln | >add attributes shipyard hot");
    let attributes: Vec<_> = game.galaxy().planet("Kiln").unwrap().attributes().collect();
    assert!(attributes.contains(&"hot") && !attributes.contains(&"shipyard"));
}

#[test]
fn a_search_saves_fuel_and_not_jumps() {
    // Far is one jump away for 200 fuel, or one link and the wormhole for 100.
    let mut game = game(
        "system Far | >pos -50 0 | >object Hole | >>sprite x | system Brant | >add object Hole | >>sprite x | planet Hole",
    );
    let mut travel = Travel::default();
    travel.jump_drive = true;
    travel.wormholes = sametick_endless_sky::Wormholes::All;
    assert!(game.distances("Auk", travel, None).unwrap().contains(&("Far".to_owned(), 2)));
}

#[test]
fn the_remembered_search_outlives_an_event() {
    let mut game = game("event Bridge | >link Auk Fulmar");
    let before = matches(&mut game, "near Auk 1 1", None).1;
    game.happen("Bridge").unwrap();
    assert_eq!(matches(&mut game, "near Auk 1 1", None).1, before);
    matches(&mut game, "near Tern", None);
    assert_eq!(matches(&mut game, "near Auk 1 1", None).1, ["Brant", "Crake", "Fulmar"]);
}

#[test]
fn a_not_can_rule_out_everything() {
    let mut game = game("");
    assert_eq!(matches(&mut game, "not distance 1", None), (vec![], vec![]));
    assert_eq!(matches(&mut game, "not distance 3", Some("Auk")).1, ["Fulmar", "Tern"]);
    let (planets, systems) = matches(&mut game, "not planet Kiln", None);
    assert_eq!((planets.len(), systems.len()), (7, 0));
}

#[test]
fn a_destination_off_the_map_is_this_planet() {
    assert_eq!(landed("mission M | >job | >destination Nowhere").jobs()[0].destination(), "Harrow");
}

#[test]
fn a_tour_goes_to_the_nearest_stop_each_time() {
    let game = landed(
        "mission M | >job | >waypoint Fulmar | >waypoint Brant | >waypoint Crake | >destination Shale",
    );
    assert_eq!(game.jobs()[0].jumps(), 1 + 2 + 3 + 1);
}

#[test]
fn to_fail_is_evaluated_three_times_for_an_offer() {
    let draws = |plugin| landed(plugin).rng_mut().ledger().count();
    assert_eq!(
        draws("mission M | >job | >to fail | >>random > 100") - draws("mission M | >job"),
        3
    );
}

#[test]
fn an_offer_that_does_not_ask_runs_after_the_acceptance() {
    for (asking, order) in [("", 21), ("| >>dialog Well?", 12)] {
        let mut game = landed(&format!(
            "mission M | >on offer | >>x = x * 10 + 1 {asking} | >on accept | >>x = x * 10 + 2"
        ));
        if game.offer(Place::Spaceport).unwrap().unwrap().asks {
            game.answer(Answer::Accept).unwrap();
        }
        assert_eq!(value(&mut game, "x"), order);
    }
}

#[test]
fn making_a_mission_loses_its_leave_to_trigger_after_failure() {
    let mut game = landed(
        "mission M | >job | >destination Kiln | >on visit | >>set x | >on enter Brant | >>\"can trigger after failure\" | >>set entered",
    );
    accept(&mut game, "M");
    game.fail(0).unwrap();
    fly(&mut game, "Kiln");
    assert_eq!(value(&mut game, "entered"), 0);
}

#[test]
fn cargo_of_no_tons_must_arrive_too() {
    let mut game = landed("mission M | >job | >cargo letter 0 | >destination Kiln");
    accept(&mut game, "M");
    game.take_off().unwrap();
    game.jump("Brant", &[1]).unwrap();
    game.land("Kiln").unwrap();
    assert_eq!(names(game.active()), ["M"]);
}

#[test]
fn a_saved_jobs_jumps_ignore_its_settings() {
    let job = "\"available job\" M | >job | >destination Outlook | >\"distance calculation settings\" | >>\"all wormholes\"";
    assert_eq!(game_with("", job, Default::default()).jobs()[0].jumps(), -1);
    assert_eq!(landed(&job.replace("\"available job\"", "mission")).jobs()[0].jumps(), 2);
}

#[test]
fn adding_to_a_reputation_drops_its_fraction() {
    let mut game = game_with(
        "planet Kiln | >\"required reputation\" 3.5",
        "\"reputation with\" | >Compact 2.75",
        Default::default(),
    );
    game.assign(&files::assignments(&lines("\"reputation: Compact\" += 1")).unwrap()).unwrap();
    assert!(!game.can_land("Kiln").unwrap());
}
