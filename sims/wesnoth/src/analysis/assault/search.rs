//! The search through orders and weapons.
//!
//! Most orders of the same attacks leave the defender in the same spread of states, so the best
//! way to go on is worked out once for each spread.

use rustc_hash::FxHashMap;

use super::MOST_ATTACKERS;
use super::chain::{Chain, Move, Spread};
use crate::RuleError;
use crate::rules::odds::TOLERANCE;

/// Spreads whose chances agree to this many parts are the same.
const PARTS: f64 = (1_u64 << 44) as f64;
/// The most chances that are remembered, which is 64 MiB of them.
const MOST_REMEMBERED: usize = 4 << 20;
/// The work of comparing the ways on from one move.
const NODE_WORK: u64 = 20;

/// A bit for each attacker that has not attacked yet.
type Waiting = u8;

/// A way to make the attacks that are left.
#[derive(Clone, Copy, Default)]
struct Line {
    /// In order of importance: the chance that a chosen attacker kills, that anybody does, and the
    /// hit points taken less those lost.
    merit: [f64; 3],
    /// From the last attack back.
    moves: [Move; MOST_ATTACKERS],
}

impl Line {
    fn beats(&self, other: &Self) -> bool {
        let leads = self.merit.iter().zip(other.merit).map(|(ours, theirs)| ours - theirs);
        leads.into_iter().find(|lead| lead.abs() > TOLERANCE).is_some_and(|lead| lead > 0.0)
    }
}

/// The best line for leaving the kill to each attacker, and in the last place for any kill.
type Lines = [Line; MOST_ATTACKERS + 1];

struct Search<'c, 'a> {
    chain: &'c mut Chain<'a>,
    solved: FxHashMap<(Waiting, Vec<(usize, u64)>), Lines>,
    remembered: usize,
}

/// The best plan, and the best for leaving the kill to each attacker.
pub(super) fn best_orders(chain: &mut Chain<'_>) -> Result<(Vec<Move>, Vec<Vec<Move>>), RuleError> {
    let count = chain.attackers();
    let mut search = Search { chain, solved: FxHashMap::default(), remembered: 0 };
    let lines = search.solve(everyone(count), &Chain::start())?;
    let moves = |line: &Line| line.moves[..count].iter().rev().copied().collect();
    Ok((moves(&lines[MOST_ATTACKERS]), lines[..count].iter().map(moves).collect()))
}

fn everyone(count: usize) -> Waiting {
    (1 << count) - 1
}

impl Search<'_, '_> {
    fn solve(&mut self, waiting: Waiting, spread: &Spread) -> Result<Lines, RuleError> {
        if waiting.count_ones() == 1 {
            return self.try_each(waiting, spread);
        }
        let rounded = spread.iter().map(|&(state, chance)| (state, (chance * PARTS + 0.5) as u64));
        let key = (waiting, rounded.collect());
        if let Some(lines) = self.solved.get(&key) {
            return Ok(*lines);
        }
        let lines = self.try_each(waiting, spread)?;
        self.remembered += spread.len() + size_of::<Lines>() / 16;
        if self.remembered <= MOST_REMEMBERED {
            self.solved.insert(key, lines);
        }
        Ok(lines)
    }

    fn try_each(&mut self, waiting: Waiting, spread: &Spread) -> Result<Lines, RuleError> {
        let mut best: Option<Lines> = None;
        for index in 0..self.chain.moves.len() {
            let own = self.chain.moves[index];
            let rest = waiting & !(1 << own.attacker);
            if rest == waiting {
                continue;
            }
            self.chain.budget.spend(NODE_WORK)?;
            let blow = self.chain.blow(spread, own)?;
            let mut lines = Lines::default();
            if rest != 0 {
                let next = self.chain.after(spread, own)?;
                lines = self.solve(rest, &next)?;
            }
            lines[own.attacker].merit[0] += blow.kills;
            for line in &mut lines {
                line.merit[1] += blow.kills;
                line.merit[2] += blow.dealt - blow.lost;
                line.moves[rest.count_ones() as usize] = own;
            }
            for (kept, line) in best.get_or_insert(lines).iter_mut().zip(lines) {
                if line.beats(kept) {
                    *kept = line;
                }
            }
        }
        Ok(best.unwrap_or_default())
    }
}

/// The chance to kill when each move is chosen knowing the defender's state.
pub(super) fn adaptive_kills(chain: &mut Chain<'_>) -> Result<f64, RuleError> {
    let waiting = everyone(chain.attackers());
    adapt(chain, waiting, 0, &mut FxHashMap::default())
}

fn adapt(
    chain: &mut Chain<'_>,
    waiting: Waiting,
    state: usize,
    solved: &mut FxHashMap<(Waiting, usize), f64>,
) -> Result<f64, RuleError> {
    if let Some(&chance) = solved.get(&(waiting, state)) {
        return Ok(chance);
    }
    let mut best: f64 = 0.0;
    for index in 0..chain.moves.len() {
        let own = chain.moves[index];
        let rest = waiting & !(1 << own.attacker);
        if rest == waiting {
            continue;
        }
        let step = chain.step(state, own)?.clone();
        chain.budget.spend(NODE_WORK + step.next.len() as u64)?;
        let mut chance = step.blow.kills;
        for (next, share) in step.next {
            chance += share * adapt(chain, rest, next, solved)?;
        }
        best = best.max(chance);
    }
    solved.insert((waiting, state), best);
    Ok(best)
}
