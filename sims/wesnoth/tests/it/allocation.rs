//! A calculator that is reused does not allocate.

use sametick_wesnoth::{Calculator, RandomMode, Weapons};

use crate::support::{battle, unit};

#[test]
fn odds_and_predictions_allocate_nothing_the_second_time() {
    let battles = [
        (unit("Elvish Fighter"), unit("Vampire Bat"), RandomMode::Fresh),
        (unit("Dwarvish Ulfserker"), unit("Wraith"), RandomMode::Fresh),
        (unit("Horseman").with_xp(43).unwrap(), unit("Dwarvish Fighter"), RandomMode::Reduced),
        (unit("Dark Sorcerer").with_xp(150).unwrap(), unit("Elvish Druid"), RandomMode::Fresh),
    ]
    .map(|(attacker, defender, mode)| battle(&attacker, &defender, mode, 0));
    let mut calculator = Calculator::new();
    let mut all = || {
        for battle in &battles {
            let matchup = battle.matchup(0, 1).unwrap();
            calculator.odds(&matchup, Weapons::OPEN).unwrap();
            calculator.predict(&matchup, Weapons::OPEN).unwrap();
        }
    };
    assert!(allocation_counter::measure(&mut all).count_total > 0);
    assert_eq!(allocation_counter::measure(all).count_total, 0);
}
