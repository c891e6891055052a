//! Numbers that no game has end in an answer or a refusal.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use sametick_wesnoth::{Calculator, RandomMode, RuleError, Unit, Weapons};
use serde_json::json;

use crate::support::{battle, close, first_choice, invented, matchup, unit, weapon};

fn extreme() -> impl Strategy<Value = i32> {
    select(&[i32::MIN, -100, -1, 0, 1, 7, i32::MAX][..])
}

fn monster() -> impl Strategy<Value = Unit> {
    let kind = select(
        &["attacks", "chance_to_hit", "damage", "drains", "heal_on_hit", "petrifies", "swarm"][..],
    );
    let key = select(&["value", "add", "sub", "multiply", "divide", "swarm_attacks_min"][..]);
    (prop::array::uniform9(extreme()), kind, key).prop_map(|(numbers, kind, key)| {
        let [level, hp, xp, damage, strikes, accuracy, defense, resistance, amount] = numbers;
        let mut attacks = weapon(
            damage,
            strikes.min(3),
            json!([{"kind": kind, key: amount, "apply_to": "both"}]),
        );
        attacks[0]["accuracy"] = json!(accuracy);
        attacks[0]["parry"] = json!(amount);
        invented(json!({
            "level": level, "hp": hp, "xp": xp, "attacks": attacks, "alignment": "liminal",
            "defense": {"flat": defense}, "resistance": {"": resistance},
            "compulsory": ["resilient", "quick", "dim"], "advancements": ["amla_default"],
            "abilities": ["dummy:feeding", "resistance:steadfast"],
        }))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(23), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn extreme_numbers_never_panic(attacker in monster(), defender in monster(), light in extreme()) {
        let mut battle = battle(&attacker, &defender, RandomMode::Reduced, 1);
        battle.board.set_light(light);
        let matchup = battle.board.matchup(0, 1).unwrap();
        let mut calculator = Calculator::new();
        let predicted = calculator.predict(&matchup, Weapons::OPEN).is_ok();
        if let Ok(odds) = calculator.odds(&matchup, Weapons::OPEN) {
            prop_assert!(close(odds.defender.hp.entries().iter().map(|entry| entry.1).sum(), 1.0));
        }
        prop_assert!(battle.attack(0, 1, Weapons::OPEN, first_choice).is_err() || predicted);
    }
}

#[test]
fn too_many_strikes_are_refused() {
    let odds = |attacks| {
        let attacker = invented(json!({"attacks": attacks}));
        Calculator::new().odds(&matchup(&attacker, &unit("Mage")), 0).map(|odds| odds.defender.dies)
    };
    assert!(matches!(odds(weapon(1, 1001, json!([]))), Err(RuleError::OutOfRange { .. })));
    let berserk = |rounds| weapon(1, 4, json!([{"kind": "berserk", "value": rounds}]));
    assert!(matches!(odds(berserk(i32::MAX)), Err(RuleError::OutOfRange { .. })));
    assert!(odds(berserk(99_999)).unwrap() > 0.0, "an endless berserk is an ordinary add-on's");
}

#[test]
fn types_that_advance_in_a_circle_are_refused() {
    let looping =
        invented(json!({"xp": 1, "advances_to": ["Invented"], "attacks": weapon(1, 1, json!([]))}));
    let looping = looping.with_xp(1_000_000).unwrap();
    let mut battle = battle(&looping, &unit("Mage"), RandomMode::Stream, 1);
    assert!(matches!(battle.attack(0, 1, 0, first_choice), Err(RuleError::OutOfRange { .. })));
}
