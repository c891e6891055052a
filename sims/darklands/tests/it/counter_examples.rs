//! The tempting claims that spec section 13 calls false.

use sametick_darklands::{Cell, Grid, Obstacles, Outcome, Point, Probe, Side};

use crate::support::*;

#[test]
fn sight_is_not_symmetric() {
    let mut combat = with_party(0);
    // The wall's box is x 319 to 321, y 159 to 176.
    combat.surface_mut()[square(10, 10)] = Cell(0).with_wall(Side::West, 1);
    let (west, east) = (Point::new(300, 160), Point::new(340, 157));
    // At x = 319 the line is at y = 158.6. Each direction truncates towards its own far end.
    assert_eq!(combat.sight_is_blocked(west, east), Ok(false));
    assert_eq!(combat.sight_is_blocked(east, west), Ok(true));
}

#[test]
fn a_placed_member_may_not_stand_on_a_free_spot() {
    let mut combat = with_party(1);
    *combat.surface_mut() = Grid::filled(Cell::VOID);
    assert_eq!(combat.place_party(MIDDLE, 0).unwrap().stranded, [MEMBER]);
    let at = combat.fighters[MEMBER].position();
    assert_eq!(combat.probe(MEMBER, at, Probe::NORMAL), Ok(Obstacles::VOID));
    assert_eq!(combat.rng.ledger().count(), 2 * 1002);
}

#[test]
fn a_groups_counts_may_differ_from_the_requests_quantities() {
    let combat = entered(with_party(1), 21, &[[0, 1, 258]]);
    assert_eq!(level(&combat, 0).groups[0].counts, [2, 0, 0]);
}

#[test]
fn not_every_requested_enemy_appears() {
    let mut combat = entered(with_party(1), 28, &[[0, 1, 12]]);
    assert_eq!(combat.begin().unwrap().placed.len(), 8);
    assert_eq!(level(&combat, 0).groups, []);
}

#[test]
fn a_heavier_load_may_quicken_a_fighter() {
    assert!(rate_with(|fighter| fighter.load = 70) > rate_with(|fighter| fighter.load = 50));
}

#[test]
fn a_faster_weapon_may_strike_less_often() {
    let blows_with = |speed| {
        let mut combat = duellists();
        let fighter = &mut combat.fighters[MEMBER];
        (fighter.skill, fighter.agl, fighter.speed) = (99, 99, speed);
        sametick_darklands::analysis::Odds::of(&combat, attack()).unwrap().no_blow.rolls
    };
    // Times of 61 and 41 give rates of 98 and 146.
    assert_eq!([blows_with(15), blows_with(5)], [2, 100]);
}

#[test]
fn an_exit_does_not_mean_that_the_result_has_just_changed() {
    let mut combat = with_party(1);
    combat.battle.real = true;
    assert_eq!((combat.exit_test(), combat.battle.result), (Ok(false), Outcome::WON));
    combat.battle.clock = 61;
    assert_eq!((combat.exit_test(), combat.battle.result), (Ok(true), Outcome::WON));
}
