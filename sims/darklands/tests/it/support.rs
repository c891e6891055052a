//! States to start from, on the invented tables.

use std::sync::{Arc, LazyLock};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use sametick_darklands::{
    Attack, Cell, Combat, EnemyTable, Fighter, Grid, Level, Orders, Point, Request, Rng, Slot,
    Square, Tables, files,
};

pub(crate) const SELECTORS: [i16; 12] = [21, 22, 28, 29, 31, 33, 41, 42, 44, 45, 106, 107];
pub(crate) const MEMBER: Slot = Slot::PARTY[0];
pub(crate) const ENEMY: Slot = Slot::ENEMIES[0];
/// The middle of the cell in column 20, row 20.
pub(crate) const MIDDLE: Point = Point::new(656, 328);

static TABLES: LazyLock<Arc<Tables>> = LazyLock::new(|| Arc::new(files::invented()));

pub(crate) fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1992);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub(crate) fn square(column: i32, row: i32) -> Square {
    Square::new(column, row).unwrap()
}

/// Open ground, every assumption made, and a party that notices any group.
pub(crate) fn with_party(members: usize) -> Combat {
    let mut combat = Combat::new(TABLES.clone(), Rng::from_state(1));
    *combat.surface_mut() = Grid::filled(Cell(0));
    combat.assume.clip_point = Some(Point::new(0, 0));
    combat.assume.last_furniture = Some(0);
    combat.assume.keep_relaxation = Some(false);
    for &slot in &Slot::PARTY[..members] {
        let member = &mut combat.fighters[slot];
        *member = Fighter::able(30, 30, 30);
        (member.half_w, member.half_h, member.skills[15], member.skills[16]) = (5, 2, 127, 127);
        combat.battle.order.push(slot);
    }
    combat
}

/// Two like swordsmen who have readied their weapons and attack each other.
pub(crate) fn duellists() -> Combat {
    let mut combat = with_party(1);
    combat.battle.real = true;
    for (slot, other) in [(MEMBER, ENEMY), (ENEMY, MEMBER)] {
        let fighter = &mut combat.fighters[slot];
        *fighter = Fighter::able(30, 30, 30);
        (fighter.orders, fighter.target) = (Orders::ATTACK, other.as_target());
        (fighter.hand_weapon, fighter.skills[0]) = (1, 40);
        combat.ready_hand_weapon(slot).unwrap();
    }
    combat
}

pub(crate) fn attack() -> Attack {
    Attack::new(MEMBER, ENEMY)
}

/// The member's rate after a change.
pub(crate) fn rate_with(change: impl FnOnce(&mut Fighter)) -> u8 {
    let mut combat = duellists();
    change(&mut combat.fighters[MEMBER]);
    combat.rate(MEMBER).unwrap()
}

/// A request with seed 7 and up to three `[key, variant, quantity]`.
pub(crate) fn request(selector: i16, triples: &[[i16; 3]]) -> Request {
    let mut words = [selector, 7, -1, 0, 0, -1, 0, 0, -1, 0, 0];
    words[2..2 + 3 * triples.len()].copy_from_slice(triples.as_flattened());
    words.into()
}

pub(crate) fn entered(mut combat: Combat, selector: i16, triples: &[[i16; 3]]) -> Combat {
    combat.enter(request(selector, triples)).unwrap();
    combat
}

pub(crate) fn level(combat: &Combat, index: usize) -> &Level {
    combat.levels().nth(index).unwrap()
}

pub(crate) fn enemies(combat: &mut Combat) -> &mut EnemyTable {
    combat.tables_mut().enemies.as_mut().unwrap()
}

/// Cells of any content, of which about one in `sparsity` is not empty.
pub(crate) fn cells(sparsity: u32) -> impl Strategy<Value = Grid<Cell>> {
    any::<u64>().prop_map(move |seed| {
        let mut words = noise(seed);
        let mut cell = || words().is_multiple_of(sparsity).then(&mut words).map_or(Cell(0), Cell);
        Grid::try_from((0..1600).map(|_| cell()).collect::<Vec<_>>()).unwrap()
    })
}

/// Bulk randomness, which is much quicker than a strategy for each value.
pub(crate) fn noise(mut state: u64) -> impl FnMut() -> u32 {
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 32) as u32
    }
}
