//! One test for each quirk of spec section 13, which fails if the quirk is tidied away.

use sametick_core::Generator;
use sametick_darklands::analysis::Odds;
use sametick_darklands::{Cell, Combat, Hit, Location, Orders, Point, Request, Side};

use crate::support::*;

fn templates(combat: &Combat, index: usize) -> Vec<Vec<u8>> {
    let level = level(combat, index);
    let of = |group: &sametick_darklands::Group| {
        group.heads(&level.kinds).map(|kind| kind.template).collect()
    };
    level.groups.iter().map(of).collect()
}

/// The amount of a clean hit with fixed dice, after a change to the duellists.
fn amount_with(change: impl FnOnce(&mut Combat)) -> i8 {
    let mut combat = duellists();
    change(&mut combat);
    combat.damage(MEMBER, ENEMY, Hit::Clean, Location::Vitals).amount
}

#[test]
fn seed_minus_2_counts_the_party_seed_twice() {
    let mut combat = with_party(1);
    (combat.battle.party_seed, combat.battle.location) = (1000, 5);
    assert_eq!(combat.normalise(Request { seed: -2, ..request(21, &[]) }).seed, 2005);
}

#[test]
fn selectors_44_and_45_set_the_start_upstairs_and_begin_downstairs() {
    for selector in [44, 45] {
        let mut combat = with_party(1);
        combat.tables_mut().maps.get_mut(&701).unwrap().start.at = Point::new(-1, -1);
        let mut combat = entered(combat, selector, &[]);
        assert_ne!(level(&combat, 1).map.start.at, Point::new(-1, -1));
        assert_eq!(level(&combat, 0).map.start, combat.tables().maps[&700].start);
        combat.begin().unwrap();
        assert_eq!(combat.battle.level, 0);
    }
}

#[test]
fn selectors_44_and_45_reuse_a_lower_kind_index_upstairs() {
    // The captain (template 5) is kind 0 downstairs; upstairs, kind 0 is the robber.
    let combat = entered(with_party(1), 44, &[[0, 1, 1], [3, 1, 1], [2, 1, 1]]);
    assert_eq!(templates(&combat, 0)[0], [5, 4, 4, 4]);
    assert_eq!(templates(&combat, 1)[0], [0; 5]);
}

#[test]
fn selectors_41_and_42_use_the_second_key_twice_upstairs() {
    // The third triple asks for brutes (template 4), and gets the second's robbers.
    let combat = entered(with_party(1), 41, &[[-1, 0, 0], [0, 1, 1], [2, 1, 2]]);
    assert_eq!(templates(&combat, 0), [[5, 0, 4, 4]]);
    assert_eq!(templates(&combat, 1), [[5, 2, 0, 0]]);
}

#[test]
fn an_empty_group_deletes_those_after_it() {
    let groups_of = |quantity| {
        let combat = entered(with_party(1), 29, &[[0, 1, quantity]]);
        level(&combat, 0).groups.iter().map(|group| group.counts[0]).collect::<Vec<_>>()
    };
    // Half of 513 is 256, a count of 0 as a byte; the other group's would be 1.
    assert_eq!((groups_of(3), groups_of(513)), (vec![1, 2], vec![]));
}

#[test]
fn a_third_identity_never_spawns() {
    let mut combat = entered(with_party(1), 28, &[[0, 1, 1], [2, 1, 1], [3, 1, 1]]);
    let placed = combat.begin().unwrap().placed;
    let names: Vec<_> = placed.iter().map(|&at| &combat.template_of(at).unwrap().name).collect();
    assert_eq!(names, ["Robber", "Brute"]);
}

#[test]
fn a_load_between_the_capacity_and_half_as_much_again_costs_nothing() {
    // The time for a blow is 179 unladen, and the capacity 60.
    let rates = [30, 31, 60, 61, 90, 91].map(|load| rate_with(|fighter| fighter.load = load));
    assert_eq!(rates, [33, 28, 28, 33, 33, 21]);
}

#[test]
fn a_rate_of_128_or_more_never_strikes() {
    let idle_rolls = [127, 128, 254].map(|rate| {
        let mut combat = duellists();
        combat.fighters[MEMBER].rate = rate;
        Odds::of(&combat, attack()).unwrap().no_blow.rolls
    });
    assert_eq!(idle_rolls, [0, 100, 100]);
}

#[test]
fn one_roll_decides_whether_where_and_how_well() {
    let mut combat = duellists();
    combat.fighters[MEMBER].rate = 70;
    for _ in 0..500 {
        combat.rng.ledger_mut().observe(2);
        let result = combat.to_hit(attack()).unwrap();
        let [draw] = combat.rng.ledger().draws() else { panic!("to hit draws once") };
        // The chance is 2 × (40 − 35) / 3 + 50.
        let expected = match draw.value + 1 {
            roll @ ..=43 => (Hit::Clean, roll % 2),
            roll @ ..=53 => (Hit::Glancing, roll % 2),
            roll @ ..=70 => (Hit::Miss, roll % 2),
            _ => (Hit::NoBlow, 0),
        };
        assert_eq!((result.hit, result.location as u64), expected);
    }
}

#[test]
fn a_berserk_defender_is_harder_to_hit() {
    let chances = [Orders::ATTACK, Orders::BERSERK].map(|orders| {
        let mut combat = duellists();
        combat.fighters[ENEMY].orders = orders;
        Odds::of(&combat, attack()).unwrap().chance
    });
    assert_eq!(chances, [53, 43]);
}

#[test]
fn penetration_wraps_at_16() {
    let amounts =
        [0, 12, 13].map(|bonus| amount_with(|combat| combat.fighters[MEMBER].weapon_bonus = bonus));
    // The dice are 6 and 6. At penetration 0, equal to bare skin, level 11 is halved.
    assert_eq!(amounts, [11, 11, 5]);
}

#[test]
fn the_fire_charm_counts_as_armour() {
    let amounts =
        [128, 16].map(|bits| amount_with(|combat| combat.fighters[ENEMY].protection = bits));
    assert_eq!(amounts, [11, 2]);
}

#[test]
fn an_old_clip_point_can_block_a_line_that_misses() {
    let mut combat = with_party(0);
    combat.surface_mut()[square(10, 10)] = Cell(0).with_wall(Side::West, 1);
    let answers = [Some(Point::new(0, 0)), Some(Point::new(320, 170)), None].map(|clip_point| {
        combat.assume.clip_point = clip_point;
        let line = combat.sight_is_blocked(Point::new(300, 161), Point::new(340, 120));
        line.map_err(|stop| stop.name())
    });
    assert_eq!(answers, [Ok(false), Ok(true), Err("clip_residue")]);
}
