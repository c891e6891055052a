//! The true odds against many real attacks, whose rules the traces vouch for.

use std::collections::BTreeMap;

use sametick_wesnoth::{Calculator, RandomMode, Role, Status, Unit};
use serde_json::json;

use crate::support::{assert_frequency, battle, first_choice, invented, unit, weapon};

const RUNS: u32 = 3_000;

#[derive(Default)]
struct Tally {
    hp: BTreeMap<i32, u32>,
    untouched: u32,
    advances: u32,
    ailments: BTreeMap<Status, u32>,
}

fn check(attacker: &Unit, defender: &Unit, weapon: usize, mode: RandomMode) {
    let mut battle = battle(attacker, defender, mode, 23);
    let start = battle.board.clone();
    let odds = Calculator::new().odds(&battle.matchup(0, 1).unwrap(), weapon).unwrap().clone();
    let mut tallies = [Tally::default(), Tally::default()];
    for _ in 0..RUNS {
        battle.board.clone_from(&start);
        let report = battle.attack(0, 1, weapon, first_choice).unwrap();
        for (place, (role, tally)) in Role::BOTH.into_iter().zip(&mut tallies).enumerate() {
            let hit =
                report.strikes.iter().any(|strike| strike.by != role && strike.damage.is_some());
            tally.untouched += u32::from(!hit);
            let after = battle.board.piece(place).ok().map(|piece| &piece.unit);
            *tally.hp.entry(after.map_or(0, Unit::hp)).or_default() += 1;
            if let Some(after) = after {
                tally.advances += u32::from(after.max_xp() != [attacker, defender][place].max_xp());
                after.ailments().for_each(|status| *tally.ailments.entry(status).or_default() += 1);
            }
        }
    }
    for (role, tally) in Role::BOTH.into_iter().zip(tallies) {
        let fate = &odds[role];
        let what = |figure: &str| {
            format!("{} on {}, {role:?}, {figure}", attacker.type_name(), defender.type_name())
        };
        for hp in tally.hp.keys().copied().chain(fate.hp.entries().iter().map(|entry| entry.0)) {
            let count = tally.hp.get(&hp).copied().unwrap_or(0);
            assert_frequency(&what(&format!("{hp} hp")), count, RUNS, fate.hp.chance(hp));
        }
        assert_frequency(&what("untouched"), tally.untouched, RUNS, fate.untouched);
        assert_frequency(&what("advances"), tally.advances, RUNS, fate.advances);
        let ailments = [
            (Status::Poisoned, fate.poisoned),
            (Status::Slowed, fate.slowed),
            (Status::Petrified, fate.petrified),
        ];
        for (status, chance) in ailments {
            let count = tally.ailments.get(&status).copied().unwrap_or(0);
            assert_frequency(&what(status.name()), count, RUNS, chance);
        }
    }
}

#[test]
fn true_odds_match_seeded_attacks() {
    let near = |name, xp| unit(name).with_xp(xp).unwrap();
    let hurt = |name, hp| unit(name).with_hp(hp).unwrap();
    let specials = json!([{"kind": "petrifies"}, {"kind": "drains"}]);
    let gorgon = invented(json!({"attacks": weapon(8, 2, specials)})).with_hp(12).unwrap();
    let fights = [
        (unit("Elvish Fighter"), unit("Vampire Bat"), 0),
        (unit("Dwarvish Ulfserker"), unit("Orcish Grunt"), 0),
        (unit("Dwarvish Ulfserker"), unit("Wraith"), 0),
        (unit("Elvish Shaman"), unit("Orcish Assassin"), 1),
        (near("Spearman", 36), hurt("Ghoul", 14), 0),
        (near("Necrophage", 110), hurt("Spearman", 12), 0),
        (near("Ancient Wose", 149).with_status(Status::Poisoned), unit("Orcish Grunt"), 0),
        (gorgon.clone(), near("Spearman", 41), 0),
        (hurt("Cuttle Fish", 30), gorgon, 0),
    ];
    for (attacker, defender, weapon) in &fights {
        check(attacker, defender, *weapon, RandomMode::Stream);
    }
}

#[test]
fn true_odds_match_seeded_attacks_with_reduced_randomness() {
    check(&unit("Elvish Fighter"), &unit("Vampire Bat"), 0, RandomMode::Reduced);
    check(&unit("Dwarvish Ulfserker"), &unit("Dwarvish Fighter"), 0, RandomMode::Reduced);
    check(
        &unit("Elvish Shaman").with_hp(7).unwrap(),
        &unit("Orcish Archer"),
        1,
        RandomMode::Reduced,
    );
}

#[test]
fn where_the_game_samples_the_true_odds_still_match() {
    let giant = |specials| invented(json!({"hp": 300, "attacks": weapon(70, 6, specials)}));
    let attacker = giant(json!([{"kind": "drains"}, {"kind": "slow"}]));
    let defender = giant(json!([]));
    assert!(crate::support::both_odds(&attacker, &defender).1.sampled);
    check(&attacker, &defender, 0, RandomMode::Stream);
}
