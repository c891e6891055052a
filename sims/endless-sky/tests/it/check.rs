//! The review of a plugin: each fault is found, and sound missions are left alone.

use sametick_endless_sky::analysis::{CheckReport, Finding, FindingKind, check};
use sametick_endless_sky::{Budget, Game, Gaps, files};
use sametick_kit::testing::assert_has;

use crate::support::{MAP, data, lines};

use FindingKind::*;

fn review(plugin: &str) -> CheckReport {
    check(&Game::new_pilot(data(plugin), Gaps::Assume, 0).unwrap(), &mut Budget::default()).unwrap()
}

fn kinds(findings: &[Finding]) -> Vec<(FindingKind, usize)> {
    findings.iter().map(|finding| (finding.kind, finding.origin.line)).collect()
}

#[test]
fn each_fault_is_found_at_its_line() {
    let cases = [
        (">source Harow", Source, 2, "did you mean `Harrow`?"),
        (">source Auk", Source, 2, "is a system"),
        (
            ">source | >>attributes farming | >>government Drifters",
            Source,
            3,
            "rules out every planet",
        ),
        (">outfitter | >source Harrow", Source, 2, "no outfitter"),
        (">destination Klin", Destination, 2, "ends where it is offered"),
        (">waypoint Kiln", Destination, 2, "can never be entered"),
        (">destination | >>distance 7 9", Destination, 3, "can never be made"),
        (">destination | >>attributes lava", Destination, 3, "no planet has the attributes lava"),
        (">on enter Nowhere | >>set x", Destination, 2, "not on the map"),
        (">to offer | >>has typo", UnsetCondition, 3, "nothing sets \"typo\""),
        (
            ">to complete | >>count > 2 | >on fail | >>clear count",
            UnsetCondition,
            3,
            "`to complete` never holds",
        ),
        (">to fail | >>not typo", UnsetCondition, 3, "`to fail` always holds"),
        (">to offer | >>has \"M: complete\"", UnsetCondition, 3, "nothing sets"),
        (">to offer | >>has \"event: E\" | event E", UnsetCondition, 3, "never scheduled"),
        (">source Harrow | >deadline", Deadline, 3, "the days 0"),
        (">source Harrow | >destination Outlook | >deadline 1 2", Deadline, 4, "the days -1"),
        (
            ">source Harrow | >destination Kiln | >on complete | >>payment",
            Payment,
            5,
            "no cargo or passengers",
        ),
        (">source Harrow | >on complete | >>payment -5", Payment, 4, "the pay -5"),
        (
            ">cargo x 1 | >destination | >>government Compact | >on complete | >>payment",
            Payment,
            6,
            "on 11 of 42 trips",
        ),
        (">to offer | >>random < 5)", Syntax, 3, "does not parse"),
        (">to offer | >>credits>=5", UnsetCondition, 3, "blanks around it"),
        (">to offer | >>has key | >on accept | >>set key", Circle, 3, "(mission \"M\")"),
        ("mission M", Duplicate, 2, "ignores this definition"),
    ];
    for (lines, kind, line, words) in cases {
        let report = review(&format!("mission M | {lines}"));
        assert_eq!(kinds(&report.faults), [(kind, line)], "{lines}");
        assert_has(&report.faults[0].message, &[words]);
    }
}

#[test]
fn what_may_be_meant_is_only_a_doubt() {
    let cases = [
        (">to offer | >>not \"opted out\"", UnsetCondition, 3),
        (">to offer | >>or | >>>has typo | >>>credits > 5", UnsetCondition, 4),
        (">source Harrow | >destination Shale | >deadline 3", Deadline, 4),
        (">destination | >>distance 4 4", Destination, 3),
        (">source | >>goverment Compact", Syntax, 3),
        (">on complete | >>paymnet 500", Syntax, 3),
        (">destinaton Kiln", Syntax, 2),
        (">source Harrow | >payment 500", Syntax, 3),
        (">destination Low Quay", Syntax, 2),
        (">job | >source Harrow | >destination Kiln", Payment, 1),
        (">source | >>planet Harrow Klin", UnknownName, 3),
    ];
    for (lines, kind, line) in cases {
        let report = review(&format!("mission M | {lines}"));
        assert_eq!(
            (kinds(&report.faults), kinds(&report.doubts)),
            (vec![], vec![(kind, line)]),
            "{lines}"
        );
    }
}

#[test]
fn sound_missions_pass() {
    let cases = [
        ">to offer | >>has key | conversation C | >action | >>set key",
        ">to offer | >>\"combat rating\" > 5 | >>\"net worth\" > 5 | >>not \"M: failed\"",
        ">to offer | >>has \"event: E\" | event E | >date 1 1 3200",
        ">to offer | >>has \"event: Elsewhere\" | mission A | >on complete | >>event Elsewhere | event Elsewhere",
        ">source Harrow | >destination | >>government Drifters",
        ">source Harrow | >destination Outlook | >deadline | >\"distance calculation settings\" | >>\"all wormholes\"",
        ">source Harrow | >destination Kiln",
    ];
    for lines in cases {
        let report = review(&format!("mission M | {lines}"));
        assert_eq!((report.faults, report.doubts), (vec![], vec![]), "{lines}");
    }
}

#[test]
fn what_cannot_be_judged_is_said() {
    let cases = [
        (">source | >>attributes smelter", "\"Shale builds a smelter\" has happened"),
        (
            ">source Harrow | >destination Outlook | >deadline | event Gate | >link Auk Tern",
            "\"Gate\" has happened",
        ),
        (
            ">source | >>attributes a | >>attributes b | event A | >planet Kiln | >>add attributes a | event B | >planet Kiln | >>add attributes b",
            "up to \"B\"",
        ),
        (">source Harrow | >destination | >>visited planet | >>distance 2 2", "visited"),
        (">boarding | >destination Nowhere", "in flight"),
        (">to offer | >>never | >source Nowhere", "switched off"),
        (">source | >>outfits Hyperdrive", "no `outfitter`"),
        (">npc kill | >>fleet Raiders", "NPCs"),
    ];
    for (lines, words) in cases {
        let report = review(&format!("mission M | {lines}"));
        assert_eq!(report.faults, [], "{lines}");
        assert_has(&report.unjudged[0].what, &[words]);
        assert_eq!(report.unjudged[0].missions, ["M"]);
    }
}

#[test]
fn the_games_own_missions_are_not_the_plugins_fault() {
    let own = lines("mission Own | >source Nowhere | >to offer | >>has engine");
    let plugin = lines("mission M | >to offer | >>has engine");
    let data = files::from_texts([
        ("data/map.txt", MAP),
        ("data/own.txt", &own),
        ("plugins/p/data/p.txt", &plugin),
    ]);
    let game = Game::new_pilot(data.unwrap().into(), Gaps::Assume, 0).unwrap();
    let report = check(&game, &mut Budget::default()).unwrap();
    assert_eq!((report.missions_checked, report.faults), (1, vec![]));
    assert_has(&report.unjudged[0].what, &["\"engine\""]);
}

#[test]
fn missions_that_wait_for_each_other_are_found_until_one_can_start() {
    let story = "mission A | >to offer | >>has key | >on complete | >>event E \
                 | mission B | >to offer | >>has \"event: E\" | >on complete | >>event F \
                 | mission C | >to offer | >>not key | >>has \"B: done\" \
                 | event E | event F | >set key";
    assert_eq!(kinds(&review(story).faults), [(Circle, 3), (Circle, 8), (Circle, 14)]);
    for start in [
        "mission Z | >on accept | >>set key",
        "mission Z | >boarding | >on accept | >>event E",
        "mission Z | >to offer | >>or | >>>has key | >>>random < 1 | >on accept | >>event F",
        "event F | >date 1 1 3200",
        "conversation Stock | >action | >>set key",
    ] {
        assert_eq!(review(&format!("{story} | {start}")).faults, [], "{start}");
    }
}

#[test]
fn an_undefined_name_is_doubted_only_if_the_games_files_seem_whole() {
    let doubts = |own: &str| {
        let (own, plugin) = (lines(own), lines("mission M | >on complete | >>event Typo"));
        let texts =
            [("data/map.txt", MAP), ("data/own.txt", &own), ("plugins/p/data/p.txt", &plugin)];
        let data = files::from_texts(texts).unwrap();
        let game = Game::new_pilot(data.into(), Gaps::Assume, 0).unwrap();
        let report = check(&game, &mut Budget::default()).unwrap();
        assert_eq!(report.faults, []);
        kinds(&report.doubts)
    };
    assert_eq!(doubts("event Own"), [(UnknownName, 3)]);
    assert_eq!(doubts("event Own | mission Own | >on complete | >>event Absent"), []);
}
