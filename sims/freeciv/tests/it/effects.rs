//! The parts of section 4 that no trace reaches.

use sametick_freeciv::{
    Building, City, CityId, Effect, EffectType, EventKind, PlayerId, Requirement, RuleError,
    Ruleset, World,
};

use crate::support::*;

const KIND: EffectType = EffectType::GrowthFood;

fn with_only(effect: Effect) -> World {
    town(modded(|facts| drop(facts.effects.insert(KIND, vec![effect]))), 3, 0, 0)
}

fn in_city(building: &str) -> Requirement {
    Requirement::new("Building", building, "City")
}

#[test]
fn a_requirement_that_cannot_be_judged_is_an_error_until_it_is_assumed() {
    let mut once_known = Requirement::new("Tech", "Pottery", "Player");
    once_known.survives = true;
    let strangers = [
        Requirement::new("Extra", "River", "Adjacent"),
        Requirement::new("MinSize", "many", "City"),
        in_city("Granery"),
        once_known,
    ];
    for requirement in strangers {
        let key = requirement.key();
        let mut world = with_only(Effect::new(7, [requirement.negated()]));
        assert_eq!(world.ruleset().unjudged(), [&key]);
        let error = world.total(UR, KIND).unwrap_err();
        assert!(matches!(&error, RuleError::Unjudged { key: asked, .. } if *asked == key));
        let assumption = world.ruleset().assumption(&key.to_uppercase()).unwrap();
        for (is_true, total) in [(true, 0), (false, 7)] {
            ur(&mut world).assume.insert(assumption, is_true);
            assert_eq!(world.total(UR, KIND), Ok(total));
        }
    }
}

#[test]
fn an_assumption_is_not_needed_when_another_requirement_fails() {
    let river = Requirement::new("Extra", "River", "Adjacent");
    for reqs in [[river.clone(), in_city("Temple")], [in_city("Temple"), river]] {
        assert_eq!(with_only(Effect::new(7, reqs)).total(UR, KIND), Ok(0));
    }
}

#[test]
fn a_multiplier_needs_an_override_only_where_its_effect_applies() {
    let mut effect = Effect::new(7, [in_city("Temple")]);
    effect.multiplier = Some("Rationing".to_owned());
    let mut world = with_only(effect);
    assert_eq!(world.total(UR, KIND), Ok(0));
    build(&mut world, UR, &["Temple"]);
    assert!(world.total(UR, KIND).unwrap_err().to_string().contains("`Rationing`"));
    ur(&mut world).overrides.insert(KIND, 21);
    assert_eq!(world.total(UR, KIND), Ok(21));
}

#[test]
fn buildings_that_obsolete_each_other_are_refused_only_while_both_stand() {
    let ruleset = modded(|facts| {
        facts.buildings.push(Building::new("Yin", [in_city("Yang"), in_city("Yang")]));
        facts.buildings.push(Building::new("Yang", [in_city("Yin"), in_city("Yin")]));
        facts.effects.insert(KIND, vec![Effect::new(7, [in_city("Yin")])]);
    });
    let mut world = town(ruleset, 1, 0, 0);
    build(&mut world, UR, &["Yin"]);
    assert_eq!(world.total(UR, KIND), Ok(7));
    build(&mut world, UR, &["Yin", "Yang"]);
    assert!(matches!(world.total(UR, KIND), Err(RuleError::TangledObsolescence(_))));
}

#[test]
fn a_wonder_follows_its_city_to_a_new_owner_and_into_ruin() {
    let (giza, rival) = (CityId(2), PlayerId(1));
    let mut world = town(shipped("classic"), 1, 0, 0);
    world.player_mut(rival);
    world.add_city(giza, rival, City::new(1, 0, 0)).unwrap();
    build(&mut world, giza, &["Pyramids"]);
    assert_eq!(world.total(UR, KIND), Ok(0));
    world.set_owner(giza, ME).unwrap();
    assert_eq!(world.total(UR, KIND), Ok(25));
    world.set_partners(UR, vec![giza]).unwrap();
    world.shrink(giza, 1).unwrap();
    assert_eq!((world.total(UR, KIND), world.partners(UR)), (Ok(0), Ok(&[][..])));
}

#[test]
fn an_effect_that_names_the_product_twice_is_not_guessed_at() {
    let twice = [in_city("Temple"), Requirement::new("Building", "Temple", "Player")];
    let ruleset =
        modded(|it| drop(it.effects.insert(EffectType::SizeAdj, vec![Effect::new(1, twice)])));
    let mut world = town(ruleset.clone(), 1, 20, 0);
    ur(&mut world).producing = ruleset.building("Temple").ok();
    assert!(matches!(world.play_turn(UR), Err(RuleError::Unspecified(_))));
}

#[test]
fn every_shipped_ruleset_can_be_judged_and_the_stub_never_grows() {
    assert_eq!(Ruleset::shipped_names().count(), 8);
    for name in Ruleset::shipped_names() {
        assert_eq!(shipped(name).unjudged(), [""; 0], "{name}");
    }
    let events = play(&mut town(shipped("STUB"), 1, 19, 1));
    assert!(matches!(events[..], [EventKind::NeedsBuilding { cap: 1, .. }]));
}

#[test]
fn ids_of_another_ruleset_are_refused() {
    let mut world = town(shipped("stub"), 1, 0, 0);
    let granary = shipped("classic").building("Granary");
    assert_eq!(world.set_buildings(UR, granary), Err(RuleError::ForeignId("building")));
    let stranger = eater(&town(shipped("classic"), 1, 0, 0), 1, "Leader");
    assert_eq!(world.set_units(UR, vec![stranger]), Err(RuleError::ForeignId("unit type")));
}

#[test]
fn a_saved_world_that_the_rules_could_not_reach_is_refused() {
    let saved = serde_json::to_value(town(shipped("stub"), 1, 0, 0)).unwrap();
    let tamperings = [
        ("/settings/rapturedelay", serde_json::json!(0)),
        ("/rng/position", 56.into()),
        ("/sites/1/owner", 9.into()),
        ("/sites/1/buildings", [5].into()),
        ("/ruleset/granary_food_ini", [0; 0].into()),
    ];
    for (pointer, value) in tamperings {
        let mut tampered = saved.clone();
        *tampered.pointer_mut(pointer).unwrap() = value;
        assert!(serde_json::from_value::<World>(tampered).is_err(), "{pointer}");
    }
}
