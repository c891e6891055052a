//! One test for each oddity of the original: section 11, and the others that are tagged.

use sametick_freeciv::files::{SectionFile, Value, load};
use sametick_freeciv::worklist::{Buildable, Notice, Policy, Reason, Target, Worklist};
use sametick_freeciv::{
    City, CityId, Effect, EffectType, EventKind, Passenger, PlayerId, Requirement, Rng, RuleError,
    UnitId,
};

use crate::support::*;

#[test]
fn a_city_of_255_grows_to_0() {
    let mut world = town(shipped("civ1"), 255, 3000, 1);
    build(&mut world, UR, &["Aqueduct"]);
    assert!(matches!(play(&mut world)[0], EventKind::CityGrowth { size: 0, .. }));
    assert_eq!(size_and_food(&world), (0, 0));
    assert!(matches!(world.play_turn(UR), Err(RuleError::Unspecified(_))));
}

#[test]
fn plague_blocks_growth_for_one_turn_but_infects_for_five() {
    let mut world = town(shipped("classic"), 3, 39, 1);
    world.spread_plague(UR).unwrap();
    assert_eq!(play(&mut world), [EventKind::GrowthBlockedByPlague]);
    let partner = CityId(2);
    world.add_city(partner, ME, City::new(8, 0, 0)).unwrap();
    world.set_partners(partner, vec![UR]).unwrap();
    let trade_term = |turn| {
        world.set_turn(turn);
        world.plague_risk(partner).unwrap().trade
    };
    // 50% of the square root of 8 * 2.
    assert_eq!([1, 2, 3, 4, 5, 6].map(trade_term), [2, 2, 2, 2, 2, 0]);
    world.set_turn(2);
    assert!(matches!(play(&mut world)[0], EventKind::CityGrowth { size: 3, .. }));
}

#[test]
fn famine_takes_a_foreigner_with_a_draw_that_uses_no_output() {
    let mut world = town(shipped("classic"), 9, 0, -1);
    ur(&mut world).foreign.insert(PlayerId(3), 1);
    play(&mut world);
    assert!(ur(&mut world).foreign.is_empty());
    assert_eq!(world.rng().ledger().count(), 1);
    // The first value of seed 939 is still to come.
    assert_eq!(world.rng_mut().rand(1000, "a test"), 142);
}

#[test]
fn a_helpless_passenger_is_lost_where_it_could_stand() {
    let mut world = town(shipped("classic"), 2, 0, -1);
    let mut carrier = eater(&world, 1, "Transport");
    carrier.berths = 5;
    for (id, can_unload) in [(2, false), (3, true)] {
        let mut passenger =
            Passenger::new(UnitId(id), world.ruleset().unit_type("Phalanx").unwrap());
        (passenger.can_unload, passenger.can_stay) = (can_unload, true);
        carrier.cargo.push(passenger);
    }
    world.set_units(UR, vec![carrier]).unwrap();
    let events = play(&mut world);
    assert!(events.contains(&EventKind::CargoLost(UnitId(2))));
    assert!(!events.contains(&EventKind::CargoLost(UnitId(3))));
}

fn obsoleted_by(successor: &str) -> Buildable<&str> {
    let mut answer = Buildable::new(true, false, false);
    answer.successor = Some(successor);
    answer
}

#[test]
fn an_obsolete_unit_is_announced_as_upgraded_at_every_scan_and_stays() {
    let (phalanx, pikemen) = (Target::Unit("Phalanx"), Target::Unit("Pikemen"));
    let (old, new) = (obsoleted_by("Pikemen"), Buildable::new(true, true, true));
    let mut worklist = Worklist::new(Target::Unit("Settlers"), vec![phalanx], Policy::Smart);
    for _ in 0..3 {
        let scan =
            worklist.scan(false, |it| Some(if *it == phalanx { &old } else { &new })).unwrap();
        assert_eq!(scan.notices, [Notice::Upgraded { target: phalanx, to: pikemen }]);
        assert!(!scan.chosen);
        assert_eq!(worklist.entries, [phalanx]);
    }
}

/// The original garbles the notice's text, which traces leave unobserved, and not its effect.
#[test]
fn a_notice_of_two_obsolete_buildings_has_the_names_that_the_game_acts_on() {
    let (first, second) = (Target::Building("Barracks"), Target::Building("Barracks II"));
    let (old, new) = (obsoleted_by("Barracks II"), Buildable::new(true, false, true));
    let mut worklist = Worklist::new(Target::Unit("Settlers"), vec![first], Policy::Smart);
    let scan = worklist.scan(false, |it| Some(if *it == first { &old } else { &new })).unwrap();
    assert_eq!(scan.notices[0], Notice::Upgraded { target: first, to: second });
    assert_eq!(worklist.production, second);
}

#[test]
fn the_test_for_a_missing_tech_asks_about_the_wrong_tech() {
    let fanatics = Target::Unit("Fanatics");
    let first_notice = |tech_number, first_tech_open| {
        let mut blocked = Buildable::new(false, false, true);
        blocked.unmet = vec![Requirement::new("Gov", "Fundamentalism", "Player")];
        blocked.tech_numbers = vec![tech_number];
        let mut worklist = Worklist::new(fanatics, vec![fanatics], Policy::AlwaysPurge);
        worklist.scan(first_tech_open, |_| Some(&blocked)).unwrap().notices.remove(0)
    };
    let needs_tech = Notice::Postponed { target: fanatics, reason: Some(Reason::NeedTech) };
    assert_eq!(first_notice(30, true), needs_tech);
    assert_eq!(first_notice(2, false), needs_tech);
    assert_eq!(first_notice(30, false), Notice::Purged(fanatics));
}

#[test]
fn a_negated_requirement_on_tiles_promises_nothing() {
    let in_progress = |other: Requirement| {
        let effect = Effect::new(4, [Requirement::new("Building", "Temple", "City"), other]);
        let ruleset = modded(|it| it.effects.get_mut(&EffectType::SizeAdj).unwrap().push(effect));
        let mut world = town(ruleset.clone(), 8, 90, 0);
        ur(&mut world).producing = ruleset.building("Temple").ok();
        matches!(play(&mut world)[..], [EventKind::NeedsBuilding { in_progress: true, .. }])
    };
    assert!(in_progress(Requirement::new("Tech", "Flight", "Player").negated()));
    assert!(!in_progress(Requirement::new("TerrainFlag", "Oil", "Tile").negated()));
}

#[test]
fn a_last_line_without_a_line_feed_is_ignored() {
    let file = SectionFile::read(&files(&[("f", "[s]\na = 1\nb = 2")]), "f").unwrap();
    assert!(file.get("s.a").is_some() && file.get("s.b").is_none());
    assert_eq!(file.warnings()[0].place.line, 3);
}

#[test]
fn a_boolean_only_has_to_begin_well_and_two_backslashes_make_nothing() {
    let file =
        SectionFile::read(&files(&[("f", "[s]\na = Falsehood, \"x\\\\y\"\n")]), "f").unwrap();
    assert_eq!(file.get("s.a").unwrap().value, Value::Bool(false));
    assert_eq!(file.get("s.a,1").unwrap().value, Value::String("xy".to_owned()));
}

#[test]
fn a_setting_out_of_range_is_ignored_and_not_clamped() {
    let game = "[settings]\nset = { \"name\", \"value\"\n\"FoodBox\", 70\n\"foodbox\", 20000\n}\n";
    let loaded = load(&mod_files(&[("game", game)]), "mod").unwrap();
    assert_eq!(loaded.ruleset.facts().settings.foodbox, 70);
    assert_eq!(loaded.warnings[0].place.line, 6);
}

#[test]
fn the_generator_gives_the_specs_vectors() {
    let mut rng = Rng::new(939);
    assert_eq!(
        [1000, 0, 1000, 1, 1000, 1000].map(|n| rng.rand(n, "a test")),
        [142, 0, 894, 0, 183, 107]
    );
}
