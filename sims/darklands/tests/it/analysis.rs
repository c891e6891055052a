//! Odds against arithmetic done by hand and against played swings, and what a survey accounts for.

use sametick_darklands::analysis::{Duel, Odds, Survey};
use sametick_darklands::{Combat, Grade, Hit, Orders, Request, Status, files};
use serde_json::json;

use crate::support::*;

#[track_caller]
fn assert_near(actual: f64, expected: f64, tolerance: f64) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

#[test]
fn shares_count_every_output_of_the_generator() {
    let mut combat = duellists();
    combat.fighters[MEMBER].rate = 90;
    let odds = Odds::of(&combat, attack()).unwrap();
    // The chance is 53. Rolls up to 68 have 328 outputs each, and the rest 327.
    let outputs = [odds.clean, odds.glancing, odds.miss, odds.no_blow].map(|share| share.outputs);
    assert_eq!(outputs, [43 * 328, 10 * 328, 15 * 328 + 22 * 327, 10 * 327]);
    assert_near(odds.wounds.iter().map(|wound| wound.probability).sum(), 1.0, 1e-12);
    assert_near(odds.blows_per_minute.unwrap(), 0.9002 * 3600.0 / 74.5, 0.01);
}

#[test]
fn the_odds_agree_with_played_swings() {
    const FIGHTS: u32 = 4000;
    let mut combat = duellists();
    (combat.fighters[MEMBER].orders, combat.fighters[MEMBER].rate) = (Orders::VULNERABLE, 80);
    (combat.fighters[ENEMY].armour, combat.fighters[ENEMY].str) = ([5, 2], 18);
    let (odds, fresh) = (Odds::of(&combat, attack()).unwrap(), combat.fighters.clone());
    let [mut swings, mut hits, mut endurance, mut strength, mut deaths] = [0.0; 5];
    for _ in 0..FIGHTS {
        combat.fighters = fresh.clone();
        while combat.fighters[ENEMY].is_able() {
            let swing = combat.swing(attack()).unwrap();
            combat.apply(ENEMY);
            swings += 1.0;
            hits += f64::from(matches!(swing.to_hit.hit, Hit::Clean | Hit::Glancing));
            endurance += f64::from(swing.wound.amount);
            strength += f64::from(swing.wound.strength);
        }
        deaths += f64::from(combat.fighters[ENEMY].status == Status::Dead);
    }
    assert_near(hits / swings, odds.hit.probability, 0.01);
    assert_near(endurance / swings, odds.endurance_per_swing, 0.08);
    assert_near(strength / swings, odds.strength_per_swing, 0.06);
    assert_near(swings / f64::from(FIGHTS), odds.swings_to_fell.unwrap(), 0.2);
    assert_near(deaths / f64::from(FIGHTS), odds.kill_probability.unwrap(), 0.03);
}

#[test]
fn an_exchange_is_the_brawl_of_the_same_fighters() {
    let fighter =
        json!({"name": "A", "end": 30, "str": 30, "agl": 30, "skills": {"0": 40}, "weapon": 1});
    let duel: Duel =
        serde_json::from_str(&json!({"fighters": [fighter, fighter]}).to_string()).unwrap();
    for seed in 0..20 {
        let exchange = duel.exchange(&files::invented(), seed, 1000).unwrap();
        let mut combat = duellists();
        combat.rng.set_state(seed);
        assert_eq!(combat.brawl(1000), Ok(exchange.blows.len() as u32));
        let draws: usize = exchange.blows.iter().map(|blow| blow.draws.len()).sum();
        assert_eq!(draws as u64, combat.rng.ledger().count());
        assert_eq!(exchange.winner, Some(usize::from(combat.fighters[ENEMY].is_able())));
    }
}

#[test]
fn a_survey_accounts_for_every_draw() {
    for selector in SELECTORS {
        let request = Request { seed: -1, ..request(selector, &[[0, 1, 2], [1, 1, 2], [2, 1, 1]]) };
        let survey = Survey::of(with_party(5), request, &[]).unwrap();
        let mut combat = with_party(5);
        combat.enter(request).unwrap();
        combat.begin().unwrap();
        assert_eq!(survey.stages[0].draws, 1);
        let decisions = survey.stages.iter().flat_map(|stage| &stage.decisions);
        assert_eq!(decisions.map(|it| it.draws).sum::<u64>(), combat.rng.ledger().count());
    }
}

#[test]
fn only_an_assumption_that_was_needed_lowers_the_grade() {
    let rests_on = |combat: Combat, selector| {
        let survey = Survey::of(combat, request(selector, &[]), &[]).unwrap();
        (survey.weakest_grade, survey.stages.into_iter().flat_map(|it| it.assumed).collect())
    };
    assert_eq!(rests_on(with_party(1), 107), (Grade::Devlog, vec![]));
    assert_eq!(rests_on(with_party(1), 106), (Grade::Unknown, vec!["last_furniture"]));
}
