//! What a forecast judges for itself, and what it must be told.

use sametick_freeciv::analysis::{Doubts, Forecast, Forecaster, HappeningKind, Horizon, Plan};
use sametick_freeciv::files::SaveFile;
use sametick_freeciv::output::{OutputEffect, OutputRules};
use sametick_freeciv::{Budget, CityId, Effect, EffectType, Requirement, RuleError, Ruleset};

use crate::support::*;

fn herb(name: &str) -> Requirement {
    Requirement::new("Extra", name, "City")
}

/// `classic`, with plague above size 5, and these effects as well.
fn with(effects: Vec<(EffectType, Effect)>) -> Ruleset {
    modded(|facts| {
        facts.illness.on = true;
        facts.illness.min_size = 5;
        effects.into_iter().for_each(|(kind, it)| facts.effects.entry(kind).or_default().push(it));
    })
}

fn run(ruleset: &Ruleset, plan: &Plan, until: u8) -> Result<Forecast, RuleError> {
    Forecaster::new(ruleset, plan)?.run(
        Horizon::turns(99).until_size(until),
        1,
        &mut Budget::default(),
    )
}

fn doubts(ruleset: &Ruleset, plan: &Plan, until: u8) -> Doubts {
    let horizon = Horizon::turns(99).until_size(until);
    Forecaster::new(ruleset, plan).unwrap().doubts(horizon, 1, 3, &mut Budget::default()).unwrap()
}

fn keys(doubts: &Doubts) -> Vec<&str> {
    doubts.conditions.values().flatten().map(String::as_str).collect()
}

#[test]
fn nothing_is_asked_that_cannot_change_the_answer() {
    let ruleset = with(vec![
        (EffectType::HealthPct, Effect::new(5, [herb("Mint")])),
        (EffectType::SizeAdj, Effect::new(-2, [herb("Swamp")])),
        (EffectType::SizeUnlimit, Effect::new(1, [herb("Spring")])),
        (EffectType::ShrinkFood, Effect::new(20, [herb("Roots")])),
        (EffectType::RaptureGrow, Effect::new(1, [herb("Vines")])),
    ]);
    let plan = Plan::new(1, 0, 5);
    assert_eq!(run(&ruleset, &plan, 6).unwrap().reached, Some(4 + 6 + 8 + 10 + 12));
    assert!(doubts(&ruleset, &plan, 6).is_empty());
    assert!(matches!(run(&ruleset, &plan, 7), Err(RuleError::Unjudged { .. })));
}

#[test]
fn a_saving_is_not_asked_for_while_it_is_clamped() {
    let ruleset = with(vec![
        (EffectType::GrowthFood, Effect::new(100, [])),
        (EffectType::GrowthFood, Effect::new(10, [herb("Salt")])),
    ]);
    let forecast = run(&ruleset, &Plan::new(1, 0, 5), 3).unwrap();
    assert_eq!(forecast.reached, Some(6));
    assert!(forecast.milestones[0].rule.contains("Growth_Food 100 to 110"), "{forecast:?}");
}

#[test]
fn all_that_can_matter_is_asked_at_once_even_what_matters_only_after_another_answer() {
    let at_nine = Requirement::new("MinSize", "9", "City");
    let mut scaled = Effect::new(1, [at_nine.clone()]);
    scaled.multiplier = Some("Thrift".to_owned());
    let ruleset = with(vec![
        (
            EffectType::HealthPct,
            Effect::new(99, [herb("Mint"), herb("Weeds").negated(), herb("Sage")]),
        ),
        (
            EffectType::HealthPct,
            Effect::new(5, [herb("Thyme"), Requirement::new("Gov", "Republic", "Player")]),
        ),
        (EffectType::SizeAdj, Effect::new(4, [herb("Spring")])),
        (
            EffectType::SizeAdj,
            Effect::new(-4, [herb("Swamp"), Requirement::new("MinSize", "8", "City")]),
        ),
        (EffectType::GrowthFood, Effect::new(10, [herb("Salt"), at_nine])),
        (EffectType::GrowthFood, scaled),
    ]);
    let mut plan = Plan::new(7, 0, 40);
    let asked = doubts(&ruleset, &plan, 11);
    let expected = ["Mint", "Sage", "Weeds", "Spring", "Swamp"].map(|name| herb(name).key());
    assert_eq!(keys(&asked), expected);
    assert_eq!(asked.multipliers[&EffectType::GrowthFood], "Thrift");

    // An override takes the place of all the effects of its type, so salt does not matter.
    plan.overrides.insert(EffectType::GrowthFood, 0);
    plan.assume.push((herb("Spring").key(), true));
    plan.assume_rest = Some(false);
    assert!(doubts(&ruleset, &plan, 11).is_empty());
    assert!(run(&ruleset, &plan, 11).unwrap().reached.is_some());
}

/// Whether a city of size 8 can grow if `requirement` lifts its cap.
fn holds(requirement: &Requirement, change: impl FnOnce(&mut Plan)) -> Option<bool> {
    let ruleset = modded(|facts| {
        facts
            .effects
            .entry(EffectType::SizeAdj)
            .or_default()
            .push(Effect::new(1, [requirement.clone()]));
    });
    let mut plan = Plan::new(8, 0, 90);
    change(&mut plan);
    run(&ruleset, &plan, 9).ok().map(|forecast| forecast.reached.is_some())
}

#[test]
fn requirements_within_the_model_are_judged_from_the_plan() {
    let ever = |mut requirement: Requirement| {
        requirement.survives = true;
        requirement
    };
    let hills = |plan: &mut Plan| {
        let terrains = OutputRules::shipped("classic").unwrap().facts().terrains.clone();
        plan.terrain = terrains.into_iter().find(|terrain| terrain.name == "Hills");
    };
    type Case = (Requirement, Option<bool>, fn(&mut Plan));
    let cases: [Case; 9] = [
        (Requirement::new("Extra", "River", "Tile"), Some(false), |it| {
            it.extras.push("river".into())
        }),
        (Requirement::new("Tech", "Pottery", "World"), Some(false), |it| {
            it.techs.push("Pottery".into())
        }),
        (ever(Requirement::new("Tech", "Pottery", "World")), Some(false), |it| {
            it.techs.push("Pottery".into())
        }),
        (ever(Requirement::new("Building", "Oracle", "World")), Some(false), |it| {
            it.abroad.push("Oracle".into())
        }),
        (Requirement::new("CityStatus", "Celebration", "City"), Some(false), |it| {
            it.celebrating = true
        }),
        (Requirement::new("Terrain", "Hills", "Tile"), None, hills),
        (Requirement::new("TerrainClass", "Land", "Tile"), None, hills),
        (Requirement::new("TerrainAlter", "CanMine", "Tile"), None, hills),
        (Requirement::new("AI", "Hard", "Player"), Some(false), |it| {
            it.assume.push(("AI:Hard:Player".into(), true))
        }),
    ];
    for (requirement, bare, change) in cases {
        assert_eq!(
            (holds(&requirement, |_| {}), holds(&requirement, change)),
            (bare, Some(true)),
            "{requirement}"
        );
    }
    assert_eq!(holds(&Requirement::new("CityTile", "Center", "Tile"), |_| {}), Some(true));
    assert_eq!(
        holds(&Requirement::new("UnitType", "Settlers", "Local").negated(), |_| {}),
        Some(false)
    );
    assert_eq!(holds(&Requirement::new("DiplRel", "War", "Player"), |_| {}), None);
}

#[test]
fn a_save_judges_relations_and_multipliers() {
    let mut scaled = Effect::new(2, [Requirement::new("DiplRel", "Peace", "Player")]);
    scaled.multiplier = Some("Sprawl".to_owned());
    let ruleset =
        modded(|facts| facts.effects.entry(EffectType::SizeAdj).or_default().push(scaled));
    let mut facts = OutputRules::shipped("classic").unwrap().facts().clone();
    facts.multipliers =
        serde_json::from_str(r#"[{"name": "Sprawl", "offset": -1, "factor": 50}]"#).unwrap();
    let rules = OutputRules::new(ruleset, facts).unwrap();
    let outlook = |policy: &str, relation: &str| {
        let policy = format!("[player0]\nmultiplier0.val={policy}");
        let order = "multipliers_vector=\"Sprawl\"\n[game]";
        let text =
            two_rivers_with(&[("[game]", order), ("[player0]", &policy), ("\"Peace\"", relation)]);
        let game = SaveFile::read("", text.as_bytes()).unwrap().open(&rules).unwrap();
        game.report(CityId(104), false, &mut Budget::default()).unwrap().outlook.unwrap().kind
    };
    assert_eq!(outlook("2", "\"Peace\""), HappeningKind::Grew);
    assert_eq!(outlook("1", "\"Peace\""), HappeningKind::Capped);
    assert_eq!(outlook("2", "\"War\""), HappeningKind::Capped);
}

#[test]
fn a_save_asks_at_once_for_all_that_its_food_depends_on() {
    let rules = modded_output(|facts| {
        let on_shields = Requirement::new("OutputType", "Shield", "Local");
        facts.effects.entry(OutputEffect::OutputAddTile).or_default().extend([
            Effect::new(1, [herb("Mint"), herb("Weeds").negated(), herb("Sage")]),
            Effect::new(1, [herb("Ore"), on_shields]),
        ]);
    });
    let mut game = SaveFile::read("", TWO_RIVERS.as_bytes()).unwrap().open(&rules).unwrap();
    let (ur, budget) = (CityId(101), &mut Budget::default());
    let asked = game.doubts([(ur, false)], budget).unwrap();
    assert_eq!(keys(&asked), ["Mint", "Sage", "Weeds"].map(|name| herb(name).key()));
    game.assume("extra:mint:city", false).unwrap();
    assert!(game.doubts([(ur, false)], budget).unwrap().is_empty());
    let report = game.report(ur, false, budget).unwrap();
    assert!(report.tiles.iter().all(|tile| tile.food.is_some() && tile.shield.is_none()));
    assert!(game.assume("Extra:Mynt:City", true).is_err());
}

#[test]
fn a_later_government_counts_from_its_turn() {
    let mut plan = Plan::new(3, 0, 1);
    plan.celebrating = true;
    plan.government = Some("Despotism".to_owned());
    plan.government_changes.push(("Republic".to_owned(), 5));
    let forecast = run(&shipped("classic"), &plan, 5).unwrap();
    let happenings: Vec<_> =
        forecast.milestones.iter().map(|it| (it.turn, it.what.as_str())).collect();
    assert_eq!(
        happenings,
        [(5, "comes under Republic"), (5, "reaches size 4"), (6, "reaches size 5")]
    );
    assert!(forecast.milestones[1].rule.contains("under Republic"));
}
