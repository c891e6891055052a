//! Each check gives its first failing test, with the line and the values.

use sametick_endless_sky::analysis::mission;
use sametick_endless_sky::{Budget, Gaps, Test, Thing, Values, files};
use sametick_kit::testing::assert_has;

use crate::support::{accept, fly, game, game_with, landed, lines, report};

#[test]
fn each_test_of_an_offer_names_its_line_and_values() {
    let cases = [
        (">source Kiln", Test::Source, 2, "this is Harrow"),
        (">source | >>government Drifters", Test::Source, 3, "Harrow has the government Compact"),
        (">source | >>near Eider 0 2", Test::Source, 3, "from Eider to Auk are 3, not 0 to 2"),
        (
            ">source | >>not attributes farming",
            Test::Source,
            3,
            "Harrow has the attributes farming",
        ),
        (">source | >>not distance 2", Test::Source, 3, "`distance` has no origin"),
        (">shipyard", Test::Place, 2, "no shipyard"),
        (">boarding", Test::Place, 2, "in flight"),
        (
            ">to offer | >>1 | >>credits > 2 * 6000",
            Test::ToOffer,
            4,
            "the sides are 10000 and 12000",
        ),
        (">to offer | >>or | >>>has a | >>>has b", Test::ToOffer, 3, "\"a\" is 0; \"b\" is 0"),
        (">to offer | >>1 | >>random<5 x", Test::ToOffer, 4, "does not parse"),
        (">to fail | >>not a", Test::ToFail, 3, "\"a\" is 0"),
        (">repeat -1", Test::Repeat, 2, "\"M: offered\" is 0, and must be below -1"),
        (">on accept | >>payment -20000", Test::Action, 3, "credits: needs 20000, has 10000"),
        (">on offer | >>require Brig", Test::Action, 3, "Brig: needs 1, has 0"),
        (">waypoint | >>distance 6 9", Test::Waypoint, 3, "from Auk to Fulmar are 4, not 6 to 9"),
        (">stopover | >>planet Kilm", Test::Stopover, 3, "did you mean `Kiln`?"),
        (
            ">destination | >>government Drifters",
            Test::Destination,
            2,
            "the pilot cannot land there",
        ),
        (">on complete | >>event Nothing", Test::Defined, 3, "not defined"),
    ];
    for (lines, test, line, words) in cases {
        let reason = report(&game(&format!("mission M | {lines}"))).reason.expect(lines);
        assert_eq!((reason.test, reason.origin.line), (test, line), "{lines}");
        assert_eq!(&*reason.origin.file, "plugins/p/data/p.txt");
        assert_has(&reason.values.to_string(), &[words]);
    }
}

#[test]
fn a_check_that_draws_reports_what_it_drew() {
    let mut game = game("mission M | >to offer | >>random > 200");
    let drawn: i64 = game.clone().rng_mut().int(100, "test").into();
    let reason = game.check_offer("M").unwrap().unwrap();
    assert!(
        matches!(reason.values, Values::Conditions { sides: Some([left, 200]), .. } if left == drawn)
    );
    assert_eq!(game.rng_mut().ledger().count(), 1);
}

#[test]
fn completion_says_what_is_missing() {
    let mut game = landed(
        "mission M | >job | >source Harrow | >waypoint Crake | >destination Kiln | >to complete | >>has key",
    );
    accept(&mut game, "M");
    let mut tests = Vec::new();
    for planet in ["Kiln", "Low Quay", "Kiln"] {
        fly(&mut game, planet);
        tests.push(game.check_completion(0).unwrap().unwrap().test);
    }
    assert_eq!(tests, [Test::Waypoint, Test::Destination, Test::ToComplete]);
}

#[test]
fn a_filter_gives_the_first_line_that_a_system_fails() {
    let filter = files::filter(&lines("near Auk 3 | attributes mining")).unwrap();
    let mut game = game("");
    assert_eq!(game.match_system(&filter, "Eider", None).unwrap(), None);
    assert_eq!(
        game.match_system(&filter, "Fulmar", None).unwrap().unwrap().text,
        "attributes mining"
    );
}

#[test]
fn writers_are_found_in_actions_conversations_npcs_and_events() {
    let report = report(&game(
        "mission M | >to offer | >>key > 3 | mission A | >on complete | >>key += 1 \
         | mission B | >npc kill | >>on kill | >>>key ++ | conversation C | >action | >>set key \
         | event D | >key = 9 | mission E | >to offer | >>key == 1",
    ));
    let writers: Vec<_> =
        report.changed_by[0].writers.iter().map(|it| (it.kind, &*it.name)).collect();
    assert_eq!(
        writers,
        [
            (Thing::Mission, "A"),
            (Thing::Mission, "B"),
            (Thing::Event, "D"),
            (Thing::Conversation, "C")
        ]
    );
}

#[test]
fn only_the_events_that_help_are_named() {
    let game = game(
        "mission M | >source | >>system Auk | >>government Drifters | event Coup | >system Auk | >>government Drifters \
         | event Fair | >system Auk | >>add attributes fair | mission A | >on complete | >>event Coup",
    );
    for from in [None, Some("Harrow")] {
        let report = mission(&game, "M", from, &mut Budget::default()).unwrap();
        let writers: Vec<_> = report.changed_by[0].writers.iter().map(|it| &*it.name).collect();
        assert_eq!(writers, ["Coup", "A"]);
    }
}

#[test]
fn a_source_is_visited_by_landing_on_it_and_its_neighbours_are_not() {
    let sources = |filter: &str| {
        let game =
            game_with(&format!("mission M | >source | >>{filter}"), "visited Eider", Gaps::Strict);
        report(&game).sources.into_iter().map(|source| source.planet).collect::<Vec<_>>()
    };
    assert_eq!(sources("visited planet").len(), 8);
    assert!(sources("not visited planet").is_empty());
    assert_eq!(sources("neighbor visited"), ["Lantern", "Wrack Station"]);
}
