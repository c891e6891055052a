//! Forecasts, overviews and comparisons, against figures worked out from the spec.

use sametick_core::Budget;
use sametick_freeciv::analysis::{
    Cap, Forecast, Forecaster, HappeningKind, Horizon, Plan, differences, overview,
};
use sametick_freeciv::{Effect, EffectType, Requirement, RuleError};

use crate::support::*;

fn run(ruleset: &str, plan: &Plan, horizon: Horizon) -> Forecast {
    let forecaster = Forecaster::new(&shipped(ruleset), plan).unwrap();
    forecaster.run(horizon, 1, &mut Budget::default()).unwrap()
}

fn milestones(forecast: &Forecast) -> Vec<(u32, &str)> {
    forecast.milestones.iter().map(|it| (it.turn, it.what.as_str())).collect()
}

#[test]
fn a_stall_names_its_cap_and_ends_when_the_building_comes() {
    let mut plan = Plan::new(8, 80, 5);
    plan.buildings.push(("aqueduct".to_owned(), 6));
    plan.settings.aqueductloss = Some(4);
    let forecast = run("classic", &plan, Horizon::turns(50).until_size(9));
    assert_eq!(
        milestones(&forecast),
        [(2, "stalls at its cap of 8"), (6, "gains Aqueduct"), (6, "reaches size 9")]
    );
    assert_eq!(
        forecast.milestones[0].rule,
        "Size_Adj 8 (always); lifted by Aqueduct; aqueductloss 4 cuts the stock to at most 86"
    );
    assert_eq!((forecast.reached, forecast.is_random, forecast.turns.len()), (Some(6), false, 7));
}

#[test]
fn a_surplus_by_size_stalls_where_it_is_zero() {
    let forecast = run("classic", &Plan::new(1, 0, vec![10, 15, 0]), Horizon::turns(9));
    assert_eq!(
        milestones(&forecast),
        [(2, "reaches size 2"), (4, "reaches size 3"), (5, "stalls at size 3")]
    );
}

#[test]
fn a_lost_units_upkeep_comes_back_only_on_request() {
    let mut plan = Plan::new(2, 1, -2);
    plan.units = vec![("Warriors".to_owned(), 0), ("Settlers".to_owned(), 2)];
    assert_eq!(
        milestones(&run("classic", &plan, Horizon::turns(9))),
        [(1, "loses Settlers"), (2, "starves to size 1"), (3, "starves and is destroyed")]
    );
    plan.refund_upkeep = true;
    let forecast = run("classic", &plan, Horizon::turns(9).until_size(1));
    assert_eq!(milestones(&forecast), [(1, "loses Settlers"), (2, "stalls at size 2")]);
    assert_eq!(forecast.reached, None);
}

#[test]
fn growth_is_explained_by_the_effects_of_the_old_size() {
    let mut plan = Plan::new(4, 17, 3);
    plan.buildings.push(("Granary".to_owned(), 1));
    assert_eq!(
        run("civ2civ3", &plan, Horizon::turns(1)).milestones[0].rule,
        "the box of 20 is full; Growth_Food 50 (Granary + size 4 or more + size below 5) keeps up to 10"
    );
}

#[test]
fn a_forecast_stops_where_the_size_wraps() {
    let mut plan = Plan::new(255, 9999, 1);
    plan.overrides.insert(EffectType::SizeUnlimit, 1);
    let forecast = run("classic", &plan, Horizon::turns(9).until_size(3));
    assert_eq!((milestones(&forecast), forecast.reached), (vec![(1, "wraps to size 0")], None));
}

#[test]
fn the_share_of_seeds_with_a_plague_is_the_specs_chance() {
    // At size 15, (1 - exp(-1)) * 100 is 63, and 400 pollution adds 200: 263 in 1000.
    let mut plan = Plan::new(15, 10, 1);
    plan.pollution = 400;
    let forecaster = Forecaster::new(&shipped("civ2civ3"), &plan).unwrap();
    let horizon = Horizon::turns(1).until_size(14);
    let spread = forecaster.spread(horizon, 7, 1000, &mut Budget::default()).unwrap();
    let struck = spread.final_sizes[&14];
    // Three standard deviations are 42.
    assert!(struck.abs_diff(263) < 42, "{struck}");
    assert_eq!(spread.final_sizes[&15], 1000 - struck);
    assert_eq!(spread.mean_sizes, [15.0, 15.0 - f64::from(struck) / 1000.0]);
    assert_eq!(spread.milestones[0].kind, HappeningKind::Plague);
    let reached = spread.reached.unwrap();
    assert_eq!((reached.runs, reached.earliest, reached.median), (struck, Some(1), None));

    let too_many = forecaster.spread(horizon, 7, 100_000_000, &mut Budget::default());
    assert!(matches!(too_many, Err(RuleError::OverBudget(_))));
}

#[test]
fn an_overview_finds_the_cap_that_each_effect_gives() {
    let caps = |ruleset| {
        let overview = overview(&ruleset, 3, &mut Budget::default()).unwrap();
        (
            overview.bare_cap,
            overview.cap_rules.iter().filter_map(|rule| rule.cap).collect::<Vec<_>>(),
        )
    };
    assert_eq!(
        caps(shipped("classic")),
        (Cap::Size(8), vec![Cap::Size(8), Cap::Size(12), Cap::Unlimited])
    );
    let by_river = Effect::new(6, [Requirement::new("Extra", "River", "Tile")]);
    let riverine = modded(|facts| drop(facts.effects.insert(EffectType::SizeAdj, vec![by_river])));
    assert_eq!(caps(riverine), (Cap::Unknown, vec![Cap::Size(6), Cap::Unlimited]));
}

#[test]
fn differences_ignore_order_and_letter_case() {
    let changed = modded(|facts| {
        facts.settings.foodbox = 90;
        for effects in facts.effects.values_mut() {
            effects.reverse();
            for effect in effects {
                effect.reqs.reverse();
                effect.reqs.iter_mut().for_each(|it| it.name.make_ascii_uppercase());
            }
        }
        facts.effects.get_mut(&EffectType::SizeAdj).unwrap()[0].value = 5;
        let granary = facts.buildings.iter_mut().find(|it| it.name == "Granary").unwrap();
        granary.obsolete_by.push(Requirement::new("Tech", "Flight", "Player"));
    });
    let found = differences(&shipped("classic"), &changed);
    let found: Vec<_> =
        found.iter().map(|it| (&*it.fact, it.first.as_deref(), it.second.as_deref())).collect();
    assert_eq!(
        found,
        [
            ("foodbox", Some("100"), Some("90")),
            ("Size_Adj: Aqueduct", Some("4"), Some("5")),
            ("Granary is obsolete with", None, Some("tech Flight")),
        ]
    );
}
