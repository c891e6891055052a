//! The rules that spec section 14 says no trace exercises, and stops that come after draws.

use sametick_core::Generator;
use sametick_darklands::{Combat, Missing, Object, Point, RuleError, Slot, Throw};

use crate::support::*;

/// The stop of `operation`, after checking that it changed nothing.
#[track_caller]
fn stop_of<T: std::fmt::Debug>(
    mut combat: Combat,
    operation: impl FnOnce(&mut Combat) -> Result<T, RuleError>,
) -> RuleError {
    combat.rng.ledger_mut().observe(10);
    let before = combat.clone();
    let stop = operation(&mut combat).unwrap_err();
    assert!(combat == before && combat.rng.ledger().draws().is_empty(), "{stop} changed the state");
    stop
}

fn stop_of_entering(change: impl FnOnce(&mut Combat)) -> RuleError {
    let mut combat = with_party(1);
    change(&mut combat);
    stop_of(combat, |combat| combat.enter(request(21, &[[0, 1, 2]])))
}

#[test]
fn the_enemy_table_is_missed_only_when_a_key_needs_it() {
    let stop = stop_of_entering(|combat| combat.tables_mut().enemies = None);
    assert_eq!(stop, Missing::Enemies.into());
    let mut combat = with_party(1);
    combat.tables_mut().enemies = None;
    assert_eq!(level(&entered(combat, 21, &[[82, 1, 2]]), 0).groups, []);
}

#[test]
fn a_level_with_no_objects_is_a_bad_table() {
    let stop = stop_of_entering(|it| it.tables_mut().maps.get_mut(&600).unwrap().objects.clear());
    assert_eq!(stop.to_string(), "the number of objects on a map is 0, and must be at least 1");
}

#[test]
fn four_palettes_are_a_bad_table() {
    let stop = stop_of_entering(|combat| enemies(combat).templates[0].palettes_per_scheme = 4);
    assert_eq!(stop.to_string(), "an enemy's number of palettes is 4, and must be at most 3");
}

#[test]
fn potions_stop_at_sixteen_items_and_head_61_then_overflows() {
    let stocked = |index: usize| {
        let mut combat = with_party(1);
        combat.tables_mut().weights.extend((95..=116).map(|code| (code, 1)));
        let table = enemies(&mut combat);
        table.templates = vec![table.templates[0].clone(); 71];
        table.templates[index].potions = [Throw { sides: 0, add: 1 }; 22];
        table.descriptors[0].template = index as i16;
        combat
    };
    assert_eq!(level(&entered(stocked(60), 21, &[[0, 1, 1]]), 0).kinds[0].items, 16);
    let stop = stop_of(stocked(61), |combat| combat.enter(request(21, &[[0, 1, 1]])));
    assert!(matches!(stop, RuleError::BadTable { value: 17, .. }));
}

#[test]
fn a_spawn_box_out_of_range_is_a_bad_table() {
    let mut combat = with_party(1);
    enemies(&mut combat).templates[0].spawn_box = 12;
    let stop = stop_of(entered(combat, 21, &[[0, 1, 2]]), Combat::begin);
    assert!(matches!(stop, RuleError::BadTable { value: 12, .. }));
}

#[test]
fn showing_a_level_that_does_not_exist_is_a_bad_request() {
    let mut combat = entered(with_party(1), 21, &[[0, 1, 2]]);
    combat.begin().unwrap();
    (combat.battle.real, combat.fighters[MEMBER].floor) = (true, 3);
    assert_eq!(stop_of(combat, Combat::exit_test).name(), "bad_request");
}

#[test]
fn a_scan_passes_over_a_group_with_negative_x() {
    let mut combat = with_party(1);
    let objects = &mut combat.tables_mut().maps.get_mut(&801).unwrap().objects;
    let is_second = |object: &&mut Object| object.id == 2;
    objects.iter_mut().find(is_second).unwrap().at = Point::new(-17, 320);
    let mut combat = entered(combat, 28, &[[0, 1, 2]]);
    assert_eq!(combat.begin().unwrap().placed, []);
    assert_eq!(level(&combat, 0).groups[0].spot.x, -1);
}

#[test]
fn a_swing_that_stops_after_its_draws_takes_them_back() {
    let mut combat = duellists();
    combat.fighters[ENEMY].shield_type = 95;
    let attacker = &mut combat.fighters[MEMBER];
    (attacker.hand_weapon, attacker.skill, attacker.agl, attacker.speed) = (-1, 99, 99, 10);
    let stop = Missing::Weapon(-1).into();
    assert_eq!(stop_of(combat.clone(), |combat| combat.swing(attack())), stop);
    assert_eq!(stop_of(combat.clone(), |combat| combat.brawl(3)), stop);
    combat.rate(MEMBER).unwrap();
    assert_eq!(stop_of(combat, |combat| combat.to_hit(attack())), stop);
}

#[test]
fn a_marching_order_names_each_member_once() {
    for order in [vec![MEMBER, MEMBER], vec![Slot::ENEMIES[0]]] {
        let mut combat = with_party(1);
        combat.battle.order = order;
        assert_eq!(stop_of(combat, |combat| combat.place_party(MIDDLE, 0)).name(), "bad_request");
    }
}
