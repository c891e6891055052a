//! The true invariants of spec 11, and the agreement of the two engines.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use sametick_wesnoth::{Calculator, Distribution, Engine, RandomMode, Role, Status, Unit};
use serde_json::{Value, json};

use crate::support::{battle, both_odds, close, first_choice, invented, matchup, weapon};

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(23),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

const EVERY_KIND: &[&str] =
    &["berserk", "drains", "firststrike", "heal_on_hit", "petrifies", "poison", "slow", "swarm"];

/// A unit with some of these kinds of special, whose damage is at least `least_damage`.
fn fighter(
    kinds: &'static [&'static str],
    least_damage: i32,
    near_level_up: bool,
) -> impl Strategy<Value = Unit> {
    let health = (1..40, 0..100, any::<bool>());
    let arms = (least_damage..12, 0..5, -60..50, subsequence(kinds, 0..=3));
    (health, arms, 0..12).prop_map(
        move |((max_hp, share, slowed), (damage, strikes, accuracy, kinds), short)| {
            let special = |kind: &&str| match *kind {
                "berserk" | "heal_on_hit" => json!({"kind": kind, "value": 3}),
                _ => json!({"kind": kind}),
            };
            let mut attacks =
                weapon(damage, strikes, Value::Array(kinds.iter().map(special).collect()));
            attacks[0]["accuracy"] = json!(accuracy);
            let unit = invented(
                json!({"hp": max_hp, "attacks": attacks, "advancements": ["amla_default"]}),
            );
            let mut unit = unit.with_hp(1 + max_hp * share / 100).unwrap();
            unit.set(Status::Slowed, slowed && share % 2 == 0);
            unit.with_xp(if near_level_up { 99 - short } else { 0 }).unwrap()
        },
    )
}

fn sum(hp: &Distribution) -> f64 {
    hp.entries().iter().map(|entry| entry.1).sum()
}

fn agree(first: &Distribution, second: &Distribution) -> bool {
    let mut outcomes = first.entries().iter().chain(second.entries());
    outcomes.all(|&(hp, _)| close(first.chance(hp), second.chance(hp)))
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn survivors_are_within_their_limits_and_each_strike_draws_once(
        attacker in fighter(EVERY_KIND, 0, true),
        defender in fighter(EVERY_KIND, 0, true),
        mode in select(&[RandomMode::Fresh, RandomMode::Stream, RandomMode::Reduced][..]),
        seed: u32,
    ) {
        let mut battle = battle(&attacker, &defender, mode, seed);
        let report = battle.attack(0, 1, 0, first_choice).unwrap();
        prop_assert!(battle.board.pieces().count() >= 1);
        for (_, piece) in battle.board.pieces() {
            prop_assert!((1..=piece.unit.max_hp()).contains(&piece.unit.hp()));
        }
        if mode != RandomMode::Reduced {
            prop_assert_eq!(battle.rng.ledger().count(), report.strikes.len() as u64);
        }
    }

    #[test]
    fn true_odds_sum_to_one(
        attacker in fighter(EVERY_KIND, 0, true),
        defender in fighter(EVERY_KIND, 0, true),
        reduced: bool,
    ) {
        let matchup = matchup(&attacker, &defender).with_reduced_randomness(reduced);
        let mut calculator = Calculator::new();
        let odds = calculator.odds(&matchup, 0).unwrap();
        prop_assert!(close(sum(&odds.attacker.hp), 1.0) && close(sum(&odds.defender.hp), 1.0));
        prop_assert!(odds.attacker.dies + odds.defender.dies < 1.0 + 1e-9);
    }

    #[test]
    fn the_games_odds_sum_to_one_when_hits_do_damage(
        attacker in fighter(EVERY_KIND, 1, true),
        defender in fighter(EVERY_KIND, 1, true),
    ) {
        let (_, game) = both_odds(&attacker, &defender);
        prop_assert!(close(sum(&game.attacker.hp), 1.0) && close(sum(&game.defender.hp), 1.0));
    }

    #[test]
    fn in_one_round_without_stone_or_level_up_the_game_is_right(
        attacker in fighter(&["drains", "firststrike", "heal_on_hit", "poison", "slow", "swarm"], 1, false),
        defender in fighter(&["drains", "firststrike", "heal_on_hit", "poison", "slow", "swarm"], 1, false),
    ) {
        let (truth, game) = both_odds(&attacker, &defender);
        for role in Role::BOTH {
            prop_assert!(agree(&truth[role].hp, &game[role].hp));
            // The game counts the dead among the slowed, and the true odds only the living.
            let slowed_if_hit = truth.fight[role].slowed || truth.fight[role.other()].slows;
            let dead = if slowed_if_hit { truth[role].dies } else { 0.0 };
            prop_assert!(close(game[role].slowed, truth[role].slowed + dead));
        }
    }

    #[test]
    fn in_one_round_without_drain_or_slow_untouched_is_right(
        attacker in fighter(&["firststrike", "petrifies", "poison", "swarm"], 0, true),
        defender in fighter(&["firststrike", "petrifies", "poison", "swarm"], 0, true),
    ) {
        let (truth, game) = both_odds(&attacker, &defender);
        for role in Role::BOTH {
            prop_assert!(close(truth[role].untouched, game[role].untouched));
        }
    }

    #[test]
    fn counting_hits_agrees_with_the_full_matrix(
        attacker in fighter(&["berserk", "firststrike", "poison", "swarm"], 1, true),
        defender in fighter(&["berserk", "firststrike", "poison", "swarm"], 1, true),
    ) {
        let (truth, game) = both_odds(&attacker, &defender);
        let matchup = matchup(&attacker, &defender);
        let mut plain = Calculator::new();
        plain.set_engine(Engine::Plain);
        for role in Role::BOTH {
            let fate = &plain.odds(&matchup, 0).unwrap()[role];
            prop_assert!(agree(&fate.hp, &truth[role].hp) && close(fate.untouched, truth[role].untouched));
            prop_assert!(close(fate.poisoned, truth[role].poisoned) && close(fate.advances, truth[role].advances));
            let forecast = &plain.predict(&matchup, 0).unwrap()[role];
            prop_assert!(agree(&forecast.hp, &game[role].hp) && close(forecast.untouched, game[role].untouched));
        }
    }
}
