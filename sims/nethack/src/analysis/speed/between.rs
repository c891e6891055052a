//! How many moves a monster gets between two of the hero's.

use super::COST;
use super::die::Die;
use super::gait::Rhythm;

/// This many moves and more are counted together, since a slow hero's wait has no upper bound.
const MANY: usize = 5;

/// A weight for each number of moves.
type Moves = [f64; MANY + 1];

/// The long-run distribution over the hero's actions, or `None` if she has none.
pub(super) fn moves_between(hero: &Rhythm, monster: &Die) -> Option<Moves> {
    if hero.allowance.most() == 0 {
        return None;
    }
    let waits = moves_while_waiting(&hero.allowance, monster);
    let mut between = Moves::default();
    for left in &hero.leftovers {
        for (amount, amount_chance) in hero.allowance.chances() {
            let (actions, left) = ((left + amount) / COST, (left + amount) % COST);
            if actions == 0 {
                continue;
            }
            for (moves, moves_chance) in monster.chances() {
                let chance = amount_chance * moves_chance;
                for action in 1..actions {
                    between[usize::from(moves >= action)] += chance;
                }
                let after_her_last = moves.saturating_sub(actions - 1);
                add_shifted(&mut between, &waits[left], after_her_last, chance);
            }
        }
    }
    let total: f64 = between.iter().sum();
    Some(between.map(|weight| weight / total))
}

/// For each leftover, the monster's moves in the whole turns that pass before she is up again.
fn moves_while_waiting(allowance: &Die, monster: &Die) -> [Moves; COST] {
    let mut waits = [Moves::default(); COST];
    for left in (0..COST).rev() {
        let (mut wait, mut stall_chance) = (Moves::default(), 0.0);
        for (amount, chance) in allowance.chances() {
            match waits.get(left + amount) {
                None => wait[0] += chance,
                Some(_) if amount == 0 => stall_chance = chance,
                Some(later) => monster.chances().for_each(|(moves, moves_chance)| {
                    add_shifted(&mut wait, later, moves, chance * moves_chance);
                }),
            }
        }
        waits[left] = with_stalls(wait, stall_chance, monster);
    }
    waits
}

/// Adds any number of turns that give her no points at all: a geometric series for each count.
fn with_stalls(mut wait: Moves, stall_chance: f64, monster: &Die) -> Moves {
    for count in 0..=MANY {
        let stalls = || {
            (monster.chances())
                .map(move |(moves, chance)| ((count + moves).min(MANY), chance * stall_chance))
        };
        let stays: f64 = stalls().filter(|&(next, _)| next == count).map(|stall| stall.1).sum();
        wait[count] /= 1.0 - stays;
        for (next, chance) in stalls().filter(|&(next, _)| next != count) {
            wait[next] += wait[count] * chance;
        }
    }
    wait
}

fn add_shifted(sum: &mut Moves, part: &Moves, shift: usize, chance: f64) {
    for (count, weight) in part.iter().enumerate() {
        sum[(count + shift).min(MANY)] += weight * chance;
    }
}
