//! The endings of a fight in which every hit does the same.
//!
//! Without drain, slow or petrification, a fighter's hit points follow from the number of hits
//! that it has taken, and the two numbers are independent for as long as both live. So two short
//! lists stand for the whole matrix of states.

use sametick_core::{Budget, OverBudget};

use super::endings::{Ending, Endings, Model, pay};
use crate::rules::combat::fight::{Fight, Role};

#[derive(Clone, Debug, Default)]
pub(super) struct Counts([Victim; 2]);

#[derive(Clone, Debug, Default)]
struct Victim {
    /// By the number of hits taken, up to the most that it survives.
    cells: Vec<Cell>,
    hits_survived: usize,
    /// The sum of the cells' `standing`.
    standing: f64,
    dead: f64,
}

#[derive(Clone, Copy, Debug)]
struct Cell {
    /// The chance of this many hits from the opponent's strikes so far.
    standing: f64,
    /// The chance that it has killed, after taking this many hits.
    victorious: f64,
}

impl Counts {
    pub(super) fn suits(fight: &Fight, model: Model) -> bool {
        let plain = |role| {
            let fighter = &fight[role];
            let harmless = fighter.strikes > 0 && fighter.damage == 0;
            !(fighter.drains() || fighter.slows || fighter.petrifies || harmless)
        };
        model != Model::Reduced && Role::BOTH.into_iter().all(plain)
    }

    pub(super) fn run(
        &mut self,
        fight: &Fight,
        model: Model,
        endings: &mut Endings,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        for (role, victim) in Role::BOTH.into_iter().zip(&mut self.0) {
            victim.cells.clear();
            victim.cells.push(Cell { standing: 1.0, victorious: 0.0 });
            victim.hits_survived =
                ((fight[role].hp - 1) / fight[role.other()].damage.max(1)) as usize;
            victim.standing = 1.0;
            victim.dead = 0.0;
        }
        let chances = Role::BOTH.map(|role| fight[role].hit_chance());
        for _ in 0..fight.rounds() {
            let mut work = 0;
            for (by, _) in fight.round() {
                self.strike(by, chances[by as usize], endings);
                work += 8 + self.0[0].cells.len() + self.0[1].cells.len();
            }
            pay(budget, work, 8)?;
            if !model.goes_on(self.0[0].standing * self.0[1].standing) {
                break;
            }
        }
        self.collect(fight, endings);
        Ok(())
    }

    #[inline]
    fn strike(&mut self, by: Role, chance: f64, endings: &mut Endings) {
        let [attacker, defender] = &mut self.0;
        let (striker, victim) = match by {
            Role::Attacker => (attacker, defender),
            Role::Defender => (defender, attacker),
        };
        let undecided = striker.standing * victim.standing;
        let mut carried = 0.0;
        let mut standing = 0.0;
        for cell in &mut victim.cells {
            let hit = cell.standing * chance;
            cell.standing = cell.standing - hit + carried;
            standing += cell.standing;
            carried = hit;
        }
        let mut fatal = 0.0;
        if victim.cells.len() <= victim.hits_survived {
            victim.cells.push(Cell { standing: carried, victorious: 0.0 });
        } else {
            fatal = carried * striker.standing;
            victim.dead += fatal;
            victim.standing = standing;
            for cell in &mut striker.cells {
                cell.victorious += carried * cell.standing;
            }
        }
        endings.note_strike(by, chance, undecided, fatal);
    }

    fn collect(&self, fight: &Fight, endings: &mut Endings) {
        for role in Role::BOTH {
            let victim = &self.0[role as usize];
            let opponent_lives = self.0[role.other() as usize].standing;
            endings.push(role, Ending { hp: 0, struck: true, killed: false, chance: victim.dead });
            for (hits, cell) in victim.cells.iter().enumerate().rev() {
                let hp = fight[role].hp - hits as i32 * fight[role.other()].damage;
                let ending = Ending { hp, struck: hits > 0, killed: true, chance: cell.victorious };
                endings.push(role, ending);
                let chance = cell.standing * opponent_lives;
                endings.push(role, Ending { killed: false, chance, ..ending });
            }
        }
    }
}
