//! Rules that no trace reaches (spec 14), and what is named instead of assumed.

use sametick_core::{Options, Value, Wanted};
use sametick_endless_sky::{
    Basis, Date, Game, Gaps, NoticeKind, RuleError, SIMS, Travel, Wormholes, files,
};
use sametick_kit::testing::assert_has;
use serde_json::json;

use crate::support::{MAP, accept, data, fly, game, game_with, landed, lines, names, value};

#[test]
fn outfits_add_to_a_ships_numbers() {
    let outfits =
        "outfit Pod | >\"cargo space\" 15 | outfit Cabin | >bunks 4 | >\"required crew\" 1";
    let ship = "ship Barge | >attributes | >>\"required crew\" 1 | >outfits | >>Pod 2 | >>Cabin | >planet Harrow";
    let game = game_with(outfits, ship, Gaps::Strict);
    assert_eq!((game.free_tons(), game.free_bunks()), (30 + 30, 3 + 2));
}

#[test]
fn an_action_needs_the_outfits_that_it_takes() {
    let missions = "mission Lacks | >job | >on accept | >>require Ore 0 | mission Takes | >job | >on accept | >>outfit Ore -3 \
        | mission Wants | >job | >on accept | >>require Ore 4";
    let mut game = game_with(missions, "cargo | >outfits | >>Ore 3", Gaps::Strict);
    fly(&mut game, "Harrow");
    assert_eq!(names(game.jobs()), ["Takes"]);
    accept(&mut game, "Takes");
    fly(&mut game, "Harrow");
    assert_eq!(names(game.jobs()), ["Lacks"]);
}

#[test]
fn a_definition_marked_failed_is_stopped_only_by_an_action() {
    let game = landed(
        "mission A | >job | >failed | mission B | >job | >failed | >on accept | >>set x \
        | mission C | >job | >failed | >on accept | >>\"can trigger after failure\"",
    );
    assert_eq!(names(game.jobs()), ["A", "C"]);
    assert!(!game.jobs()[0].is_marked_failed());
}

#[test]
fn a_filter_that_names_only_missing_places_drops_the_mission() {
    let game = landed(
        "mission A | >job | >on enter | >>system | >>>system Nowhere \
        | mission B | >job | >on enter | >>system | >>>system Nowhere Auk",
    );
    assert_eq!(names(game.jobs()), ["B"]);
}

#[test]
fn objects_and_wormhole_links_can_be_removed() {
    let mut game = game(
        "system Brant | >remove object Kiln | planet Eddy | >wormhole W \
        | wormhole W | >link Crake Tern | >link Tern Crake | wormhole W | >remove link Tern Crake | >add link Tern Fulmar",
    );
    assert!(game.galaxy().planet("Kiln").is_err());
    let mut travel = Travel::default();
    travel.wormholes = Wormholes::All;
    let reached = |from, game: &mut Game| game.distances(from, travel, Some(1)).unwrap();
    assert_eq!(reached("Tern", &mut game), [("Fulmar".to_owned(), 1), ("Tern".to_owned(), 0)]);
    assert!(reached("Crake", &mut game).contains(&("Tern".to_owned(), 1)));
}

#[test]
fn unvisit_comes_before_visit() {
    let mut game = game("event E | >visit Tern | >unvisit Tern");
    game.happen("E").unwrap();
    assert_eq!(value(&mut game, "\"visited system: Tern\""), 1);
}

#[test]
fn the_economy_moves_prices() {
    // erf(1) is 0.8427, so the price of 200 falls by 84.
    let mut game = game_with(
        "",
        "economy | >system Grain Ore | >Auk 20000 0 | cargo | >commodities | >>Grain 31",
        Gaps::Strict,
    );
    game.take_off().unwrap();
    assert_eq!(game.credits(), 10_000 + 116 - 100);
}

#[test]
fn an_active_mission_off_the_map_is_set_aside() {
    let game = game_with(
        "",
        "mission Lost | >destination Nowhere | mission Kept | >destination Kiln",
        Gaps::Strict,
    );
    assert_eq!(
        (names(game.active()), game.notices().next().unwrap().kind),
        (vec!["Kept"], NoticeKind::SetAside)
    );
}

#[test]
fn the_pilot_file_names_the_flagship() {
    let mut game =
        game_with("", "ship Third | >crew 7 | >planet Harrow | \"flagship index\" 2", Gaps::Strict);
    assert_eq!(value(&mut game, "\"flagship crew\""), 7);
}

#[test]
fn a_new_pilot_has_the_start_and_its_dated_events() {
    let mut game = Game::new_pilot(
        data("event E | >date 2 3 3100 | start default | >set begun"),
        Gaps::Strict,
        0,
    )
    .unwrap();
    assert_eq!(
        (game.planet(), game.credits(), Some(game.date())),
        (Some("Harrow"), 5000, Date::new(1, 3, 3100))
    );
    game.pass_day().unwrap();
    assert_eq!(value(&mut game, "begun + \"event: E\""), 2);
}

#[test]
fn a_condition_outside_the_rules_is_asked_for_or_said_to_be_guessed() {
    let set = files::conditions(&lines("\"net worth\" + \"ship model: Tender\"")).unwrap();
    let mut strict = game("");
    assert_eq!(strict.evaluate(&set), Err(RuleError::NeedsValue("net worth".into())));
    let mut lenient = game_with("", "", Gaps::Assume);
    assert_eq!(lenient.evaluate(&set), Ok(1));
    let guesses: Vec<_> =
        lenient.guesses().map(|guess| (guess.name.as_str(), guess.basis)).collect();
    assert_eq!(guesses, [("net worth", Basis::Unknown), ("ship model: Tender", Basis::Inferred)]);
    lenient.supply("net worth", 40).unwrap();
    assert_eq!((lenient.evaluate(&set), lenient.guesses().count()), (Ok(41), 1));
    assert!(lenient.supply("random", 1).is_err());
}

#[test]
fn what_is_left_out_is_named() {
    use NoticeKind::*;

    let data = data(
        "planet Kiln | >port | >>to access | government Compact | >enforces | mission M | >npc | >timer 5 \
        | >blocked No | >on offer | >>conversation C | >>dialog phrase P | >>give ship S | >>fine 5 | >>outfit O",
    );
    let kinds = |notices: &[sametick_endless_sky::Notice]| {
        notices.iter().map(|it| it.kind).collect::<Vec<_>>()
    };
    assert_eq!(kinds(data.notices()), [PortCondition, Enforcement]);
    assert_eq!(
        kinds(data.mission("M").unwrap().notices()),
        [Npc, Timer, Blocked, Conversation, Phrase, Ship, Fine, Outfit]
    );
    let pilot = "account | >mortgage M | \"tribute received\" | >Kiln 5 | \"mission cargo\" | >x | changes | >event Gone";
    let mut game = game_with("event E | >planet Kiln | >>landscape x", pilot, Gaps::Strict);
    game.happen("E").unwrap();
    assert_eq!(
        game.notices().map(|it| it.kind).collect::<Vec<_>>(),
        [Landscape, Finances, Domination, AbsentLoad, UnknownPast]
    );
}

#[test]
fn what_is_not_described_stops_a_strict_game() {
    let cases = [
        "system Auk | >remove object | >>sprite x",
        "outfitter O | >remove Gun",
        "trade | >clear",
        "government Compact | >remove swizzle",
        "overwrite | wormhole W",
        "system Auk | >trade Ore 99999999999999999999",
    ];
    for plugin in cases {
        assert!(
            matches!(
                Game::new_pilot(data(plugin), Gaps::Strict, 0),
                Err(RuleError::Undescribed(_))
            ),
            "{plugin}"
        );
        let lenient = Game::new_pilot(data(plugin), Gaps::Assume, 0).unwrap();
        assert!(
            lenient.notices().next().unwrap().kind.is_undescribed()
                && lenient.galaxy().planet("Harrow").is_ok()
        );
    }
    for plugin in
        ["mission M | >cargo x 1 0 .5", "trade | >commodity Air | mission M | >cargo Air 1"]
    {
        let mut game = game(plugin);
        game.take_off().unwrap();
        let error = game.land("Harrow").unwrap_err();
        assert!(matches!(error, RuleError::Arithmetic { origin: Some(_), .. }), "{plugin}");
    }
    let overflow = files::conditions("1\n( 1 / 0 + 1 ) / -1").unwrap();
    assert_has(&game("").evaluate(&overflow).unwrap_err().to_string(), &["text:2: ", "-2^63"]);
}

#[test]
fn the_sim_warns_once_of_what_it_leaves_out() {
    let text = format!("{MAP}{}", lines("mission M | >npc kill"));
    let setup = json!({"rng": {"seed": 1}, "files": [{"path": "data/all.txt", "text": text}], "gaps": "assume"});
    let mut session = SIMS[0].start(&Value::of(&setup).unwrap(), Options::default()).unwrap();
    let op = Value::of(&json!({"op": "evaluate", "text": "\"net worth\""})).unwrap();
    let mut warnings = || session.step(0, &op, Wanted::All, 0).unwrap().warnings;
    assert_has(
        &warnings().concat(),
        &["NPCs are not simulated", "\"net worth\" is computed outside"],
    );
    assert_eq!(warnings(), [""; 0]);
}
