//! The rules that no trace reaches (spec 12), and the board's refusals.

use sametick_core::{Options, Value, Wanted, snapshot};
use sametick_wesnoth::{Hex, RandomMode, Role, RuleError, SIMS, Status, Terrain};
use serde_json::json;

use crate::support::{battle, both_odds, close, first_choice, invented, unit, weapon};

#[test]
fn immunities_do_what_they_say() {
    let attacker = invented(
        json!({"attacks": weapon(1, 2, json!([{"kind": "slow"}, {"kind": "petrifies"}]))}),
    );
    let fate = |status| both_odds(&attacker, &unit("Mage").with_status(status)).0.defender;
    assert!(
        fate(Status::Unslowable).slowed == 0.0 && close(fate(Status::Unslowable).petrified, 0.84)
    );
    assert!(
        fate(Status::Unpetrifiable).petrified == 0.0
            && close(fate(Status::Unpetrifiable).slowed, 0.84)
    );

    let immune = unit("Orcish Grunt").with_status(Status::Invulnerable);
    let magical =
        invented(json!({"attacks": weapon(5, 2, json!([{"kind": "chance_to_hit", "value": 70}]))}));
    assert_eq!(both_odds(&magical, &immune).0.fight[Role::Attacker].chance, 0);
}

#[test]
fn a_plague_without_a_type_raises_the_killers_own() {
    let killer = invented(json!({"attacks": weapon(50, 20, json!([{"kind": "plague"}]))}));
    let mut battle = battle(&killer, &unit("Mage"), RandomMode::Stream, 1);
    battle.attack(0, 1, 0, first_choice).unwrap();
    let raised = battle.board.piece(1).unwrap();
    assert_eq!((raised.unit.type_name(), raised.side), ("Invented", 1));
}

#[test]
fn the_default_advancement_is_taken_a_hundred_times_at_most() {
    // A fifth of 2 rounds to nothing, so each advancement takes the same experience.
    let facts =
        json!({"xp": 2, "advancements": ["amla_default"], "attacks": weapon(1, 1, json!([]))});
    let veteran = invented(facts).with_xp(499).unwrap();
    let target = invented(json!({}));
    assert!(close(both_odds(&veteran, &target).0.attacker.hp.chance(330), 1.0));
    let mut battle = battle(&veteran, &target, RandomMode::Stream, 1);
    battle.attack(0, 1, 0, first_choice).unwrap();
    let after = &battle.board.piece(0).unwrap().unit;
    assert_eq!((after.max_hp(), after.xp()), (330, 300));
}

#[test]
fn sampled_fights_have_no_berserk_cut() {
    let giant = invented(
        json!({"hp": 300, "attacks": weapon(60, 3, json!([{"kind": "berserk", "value": 30}]))}),
    );
    let (truth, game) = both_odds(&giant, &giant);
    assert!(game.sampled && close(game.attacker.hp.death(), truth.attacker.dies));
}

#[test]
fn a_refused_attack_leaves_the_board_as_it_was() {
    let mut battle = battle(
        &unit("Spearman").with_xp(41).unwrap(),
        &unit("Orcish Grunt"),
        RandomMode::Stream,
        1,
    );
    assert!(matches!(battle.attack(0, 1, 0, |_| None), Err(RuleError::NoChoice(..))));
    assert!(matches!(
        battle.attack(0, 1, 0, |_| Some("Mage".into())),
        Err(RuleError::NoChoice(..))
    ));
    assert!(matches!(battle.attack(0, 1, 9, first_choice), Err(RuleError::NoWeapon(..))));
    assert_eq!(battle.attack(0, 7, 0, first_choice), Err(RuleError::NoUnit(7)));
    assert!(battle.board.pieces().all(|(_, piece)| piece.unit.hp() == piece.unit.max_hp()));

    let board = &mut battle.board;
    assert_eq!(
        board.move_to(0, Hex::new(5, 5), Terrain::default()),
        Err(RuleError::Occupied(5, 5))
    );
    board.move_to(0, Hex::new(9, 9), Terrain::default()).unwrap();
    assert_eq!(board.matchup(0, 1).unwrap_err(), RuleError::NotNeighbours(0, 1));
    assert_eq!(board.occupant(Hex::new(5, 4)), None);
    board.move_to(0, Hex::new(5, 6), "forest".parse().unwrap()).unwrap();
    assert_eq!(board.matchup(0, 1).unwrap().stance(Role::Attacker).exposure, 50);
    board.ally(2, 1);
    assert_eq!(board.matchup(0, 1).unwrap_err(), RuleError::NotEnemies(0, 1));
    assert_eq!(board.remove(0).unwrap().hex, Hex::new(5, 6));
    assert_eq!(board.pieces().count(), 1);
}

#[test]
fn a_snapshot_keeps_feeding_advancement_and_the_places_of_the_dead() {
    let value = |json: serde_json::Value| json.to_string().parse::<Value>().unwrap();
    let setup = json!({"rng": {"mode": "reduced", "seed": 5}, "experience_percent": 10});
    let mut session = SIMS[0].start(&value(setup), Options::default()).unwrap();
    let piece = |name, side, y, hp| json!({"type": name, "side": side, "x": 5, "y": y, "terrain": "Gg", "hp": hp});
    let units = [piece("Ghast", 1, 5, 40), piece("Yeti", 2, 4, 1), piece("Troll", 2, 6, 50)];
    let attack = |defender| value(json!({"op": "attack", "attacker": 0, "defender": defender}));
    session
        .step(0, &value(json!({"op": "scene", "light": 0, "units": units})), Wanted::All, 0)
        .unwrap();
    let first = session.step(0, &attack(1), Wanted::All, 0).unwrap().out;
    let max_hp = first.at(&"after[0].max_hp".parse().unwrap()).unwrap().to::<i32>().unwrap();
    assert_eq!((max_hp - unit("Ghast").max_hp()) % 3, 1, "it has fed, and advanced");

    let mut resumed =
        snapshot::resume(SIMS, &session.snapshot().unwrap(), Options::default()).unwrap();
    let [ours, theirs] = [&mut session, &mut resumed]
        .map(|own| own.step(0, &attack(2), Wanted::All, 0).unwrap().out);
    assert_eq!(ours, theirs);
}
