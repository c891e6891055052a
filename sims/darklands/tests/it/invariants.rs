//! The true invariants of spec section 13.

use proptest::prelude::*;
use proptest::sample::select;
use sametick_darklands::{
    Cell, Combat, Fighter, Grid, Map, Obstacles, Orders, Outcome, Point, Probe, Request, Square,
    Status, files,
};

use crate::support::*;

fn levels_after(mut combat: Combat, request: Request) -> (Vec<sametick_darklands::Level>, u32) {
    combat.enter(request).unwrap();
    (combat.levels().cloned().collect(), combat.rng.state())
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_battlefield_ignores_the_incoming_generator_state(
        selector in select(&SELECTORS[..]), seed in -2..=i16::MAX, states: [u32; 2],
    ) {
        prop_assume!(seed != -1);
        let request = Request { seed, ..request(selector, &[[0, 1, 2], [1, 1, 2], [2, 1, 1]]) };
        let [one, other] = states.map(|state| {
            let mut combat = with_party(1);
            combat.rng.set_state(state);
            levels_after(combat, request)
        });
        prop_assert!(one == other);
    }

    #[test]
    fn palettes_follow_the_location_and_not_the_seed(location: i16, seeds: [i16; 2]) {
        let mut combat = with_party(1);
        combat.battle.location = location;
        let output = (u32::from(location as u16).wrapping_mul(214_013)).wrapping_add(2_531_011);
        let first = ((output >> 16 & 0x7FFF) % 3 * 2) as i8;
        for seed in seeds {
            let request = Request { seed, ..request(21, &[[0, 1, 2]]) };
            let (levels, _) = levels_after(combat.clone(), request);
            prop_assert_eq!(levels[0].kinds[0].palettes, [first, first + 1, -1]);
        }
    }

    #[test]
    fn sweeps_change_no_void_cell_border_cell_or_void_bit(
        cells in cells(1), (selector, map) in select(&[(21, 600), (107, 700), (106, 800)][..]),
        seed in 0..1000i16,
    ) {
        let mut combat = with_party(1);
        let before = combat.tables_mut().maps.get_mut(&map).unwrap();
        (before.cells, before.floors) = (cells, Grid::filled(0x35));
        before.rectangles.clear();
        let mut before = before.clone();
        if selector == 21 {
            let turn = sametick_darklands::Rng::from_state(seed as u32).die(8, "") as u8 - 1;
            before.turn(turn);
            if turn >= 4 {
                before.mirror();
            }
        }
        combat.enter(Request { seed, ..request(selector, &[]) }).unwrap();
        let after = &level(&combat, 0).map;
        prop_assert!(after.cells != before.cells);
        for square in Square::all() {
            let (old, new) = (before.cells[square], after.cells[square]);
            prop_assert_eq!(old.is_void(), new.is_void());
            if old.is_void() || square.is_border() {
                prop_assert_eq!((old, 0x35), (new, after.floors[square]));
            }
        }
    }

    #[test]
    fn four_turns_or_two_mirrors_restore_the_cells(cells in cells(1)) {
        let mut map: Map = files::invented().maps[&600].clone();
        map.cells = cells;
        let (mut turned, mut mirrored) = (map.clone(), map.clone());
        for quarter in 1..=4 {
            turned.turn(1);
            prop_assert_eq!(turned.cells == map.cells, quarter == 4);
        }
        for flip in 1..=2 {
            mirrored.mirror();
            prop_assert_eq!(mirrored.cells == map.cells, flip == 2);
        }
    }

    #[test]
    fn strict_walls_block_all_that_normal_walls_block(
        cells in cells(3), half_w in 0..16i8, half_h in 0..8i8,
    ) {
        let mut combat = with_party(1);
        *combat.surface_mut() = cells;
        (combat.fighters[MEMBER].half_w, combat.fighters[MEMBER].half_h) = (half_w, half_h);
        for at in 0..2048 {
            let point = Point::new(320 + at % 64, 160 + at / 64);
            let walls = |probe| combat.probe(MEMBER, point, probe).unwrap().0 & Obstacles::WALLS.0;
            prop_assert!(walls(Probe::STRICT) >= walls(Probe::NORMAL));
        }
    }

    #[test]
    fn a_placement_draws_in_pairs_within_its_bound_and_relaxes_once(
        cells in prop_oneof![cells(1), cells(3), Just(Grid::filled(Cell(Cell::VOID.0 | 0x10)))],
        members in 1..=5usize, facing in 0..8u8, state: u32,
    ) {
        let mut combat = with_party(members);
        *combat.surface_mut() = cells.clone();
        combat.rng.set_state(state);
        let placement = combat.place_party(MIDDLE, facing).unwrap();
        let draws = combat.rng.ledger().count();
        prop_assert!(draws.is_multiple_of(2) && draws <= 1002 * (members as u64 + 1));
        prop_assert!(placement.relaxed || placement.stranded.is_empty());
        for square in Square::all() {
            let near = (square.column() - 20).abs() <= 1 && (square.row() - 20).abs() <= 1;
            let (old, cleared) = (cells[square], near && placement.relaxed);
            let expected = if cleared { old.with_furniture(0) } else { old };
            prop_assert_eq!(combat.surface()[square], expected);
        }
    }
}

proptest! {
    #![proptest_config(config(512))]

    #[test]
    fn a_wound_takes_1_to_42(level in -10..60i16, penetration in 0..3i16, state: u32) {
        let mut combat = duellists();
        combat.rng.set_state(state);
        prop_assert!((1..=42).contains(&combat.wound(ENEMY, level, penetration, 1).amount));
    }

    #[test]
    fn to_hit_makes_exactly_one_draw(orders in 0..512u16, rate: u8, melee: u8, state: u32) {
        let mut combat = duellists();
        let attacker = &mut combat.fighters[MEMBER];
        (attacker.orders, attacker.rate, attacker.melee) = (Orders(orders), rate, melee);
        combat.rng.set_state(state);
        combat.to_hit(attack()).unwrap();
        prop_assert_eq!(combat.rng.ledger().count(), 1);
    }

    #[test]
    fn only_the_report_turns_8_into_2(clock: u16, persistent: bool, walked_out: bool) {
        let mut combat = with_party(2);
        (combat.battle.clock, combat.battle.persistent) = (clock, persistent);
        combat.battle.result = Outcome::LEFT;
        combat.fighters[sametick_darklands::Slot::PARTY[1]].status = Status::Dead;
        combat.fighters[MEMBER].floor = if walked_out { Fighter::WALKED_OUT } else { 0 };
        combat.exit_test().unwrap();
        prop_assert_eq!(combat.leave(), Ok(Outcome::LEFT));
        prop_assert_eq!(combat.report(), Outcome::FLED);
    }
}

/// A snapshot holds a grid as this list.
#[test]
fn a_grid_gives_back_its_1600_values_in_order() {
    let values: Vec<u16> = (0..1600).collect();
    assert_eq!(Vec::from(Grid::try_from(values.clone()).unwrap()), values);
}
