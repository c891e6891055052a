//! The figures of spec 11, and its false invariants.

use sametick_wesnoth::{RandomMode, Status};
use serde_json::json;

use crate::support::{battle, both_odds, close, first_choice, invented, percent, unit, weapon};

#[test]
fn a_death_that_the_dialog_does_not_list_can_happen() {
    let (truth, game) = both_odds(&unit("Elvish Fighter"), &unit("Vampire Bat"));
    assert_eq!([percent(truth.defender.dies), percent(game.defender.hp.death())], ["2.5600"; 2]);
    let dialog = game.defender.dialog();
    assert_eq!((dialog.rows.len(), dialog.lists(0)), (10, false));
    let listed: f64 =
        dialog.rows.iter().map(|row| row.1.trim_end_matches('%').parse::<f64>().unwrap()).sum();
    assert!(listed < 98.0, "the rows sum to {listed}%");

    let (truth, game) = both_odds(&unit("Dwarvish Fighter"), &unit("Dwarvish Ulfserker"));
    assert_eq!(
        [percent(truth.attacker.dies), percent(game.attacker.hp.death())],
        ["1.6929", "1.6749"]
    );
    assert!(!game.attacker.dialog().lists(0));
}

#[test]
fn the_prediction_leaves_a_berserk_undecided() {
    let (truth, game) = both_odds(&unit("Dwarvish Ulfserker"), &unit("Orcish Grunt"));
    assert_eq!([truth.attacker.dies, truth.defender.dies].map(percent), ["77.2514", "22.7486"]);
    assert_eq!(
        [game.attacker.hp.death(), game.defender.hp.death()].map(percent),
        ["76.9568", "22.4394"]
    );
}

#[test]
fn a_berserk_can_end_without_a_death() {
    let mut battle =
        battle(&unit("Dwarvish Ulfserker"), &invented(json!({"hp": 1000})), RandomMode::Stream, 1);
    let report = battle.attack(0, 1, 0, first_choice).unwrap();
    assert_eq!((report.strikes.len(), battle.board.pieces().count()), (30 * 4, 2));
}

#[test]
fn untouched_is_not_the_chance_of_the_starting_hit_points() {
    let (_, game) = both_odds(&unit("Ghost"), &unit("Mage"));
    assert!(game.attacker.hp.chance(18) > game.attacker.untouched + 0.01, "drain heals");
    let (_, game) = both_odds(&unit("Spearman").with_xp(41).unwrap(), &unit("Orcish Grunt"));
    assert!(close(game.attacker.hp.chance(36), 1.0) && close(game.attacker.untouched, 0.16));
}

#[test]
fn poisoned_is_not_the_true_chance_for_one_that_may_advance() {
    let poisoner =
        invented(json!({"hp": 14, "attacks": weapon(1, 3, json!([{"kind": "poison"}]))}));
    let (truth, game) = both_odds(&unit("Spearman").with_xp(36).unwrap(), &poisoner);
    // It fails to kill with 35.2%, and is then hit by one of three strikes with 93.6%.
    assert!(close(truth.attacker.poisoned, 0.352 * 0.936));
    assert!(game.attacker.poisoned < truth.attacker.poisoned - 0.01);
}

#[test]
fn a_unit_can_end_above_the_predictions_highest_outcome() {
    let highest = |hp: &sametick_wesnoth::Distribution| hp.entries().last().unwrap().0;
    let (truth, game) = both_odds(&unit("Orcish Grunt").with_xp(41).unwrap(), &unit("Mage"));
    assert_eq!((highest(&game.attacker.hp), highest(&truth.attacker.hp)), (38, 58));

    let victim = unit("Mage").with_hp(1).unwrap().with_status(Status::Slowed);
    let (truth, game) = both_odds(&unit("Necrophage"), &victim);
    assert_eq!(highest(&truth.attacker.hp), highest(&game.attacker.hp) + 1);
}

#[test]
fn the_games_odds_do_not_sum_to_one_against_one_strike_of_no_damage() {
    let (truth, game) =
        both_odds(&invented(json!({"attacks": weapon(0, 1, json!([]))})), &invented(json!({})));
    assert_eq!(game.defender.hp.entries().len(), 1);
    assert!(close(game.defender.hp.chance(30), 0.6) && close(truth.defender.hp.chance(30), 1.0));
}
