//! The attacks that a board's units can make from where they stand.

use std::cmp::Reverse;

use sametick_core::{Budget, OverBudget};

use super::combatant::offered;
use super::duel::Bout;
use crate::{Board, Calculator, RuleError, Status};

/// Every attack between neighbouring enemies, whoever's turn it is.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct OpenAttacks {
    /// Best first: by the chance to kill less the chance to die, and then by the hit points taken
    /// from the defender less those lost.
    pub attacks: Vec<OpenAttack>,
    /// Each attacker and defender whose fight the rules refuse, and why.
    pub refused: Vec<(usize, usize, RuleError)>,
}

/// One unit's attack on a neighbour, with one weapon.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OpenAttack {
    /// The attacker's place on the board.
    pub attacker: usize,
    /// The defender's place on the board.
    pub defender: usize,
    /// The place of the attacker's weapon.
    pub weapon: usize,
    /// Its odds.
    pub bout: Bout,
}

impl OpenAttacks {
    /// Works them all out. `reduced` says that the game is played with reduced randomness.
    pub fn new(board: &Board, reduced: bool, budget: &mut Budget) -> Result<Self, OverBudget> {
        let mut found = Self::default();
        let mut calculator = Calculator::new();
        let fights =
            |place: &usize| board.piece(*place).is_ok_and(|own| !own.unit.is(Status::Petrified));
        for (attacker, piece) in board.pieces().filter(|(place, _)| fights(place)) {
            let neighbours =
                piece.hex.neighbours().into_iter().filter_map(|hex| board.occupant(hex));
            for defender in neighbours.filter(fights) {
                let Ok(matchup) = board.matchup(attacker, defender) else { continue };
                let matchup = matchup.with_reduced_randomness(reduced);
                for weapon in offered(&piece.unit) {
                    match Bout::new(&matchup, weapon.into(), &mut calculator, budget) {
                        Ok(bout) => {
                            found.attacks.push(OpenAttack { attacker, defender, weapon, bout })
                        }
                        Err(RuleError::OverBudget(over)) => return Err(over),
                        Err(error) => {
                            budget.spend(calculator.work())?;
                            found.refused.push((attacker, defender, error));
                        }
                    }
                }
            }
        }
        found.attacks.sort_by_key(|attack| Reverse(merit(&attack.bout)));
        Ok(found)
    }
}

/// In billionths, so that rounding errors decide no tie.
fn merit(bout: &Bout) -> [i64; 2] {
    let ours = &bout.attacker.odds;
    let theirs = &bout.defender.odds;
    [theirs.dies - ours.dies, theirs.mean_loss - ours.mean_loss]
        .map(|lead| (lead * 1e9).round() as i64)
}
