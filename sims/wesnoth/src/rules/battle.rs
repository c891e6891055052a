//! Real attacks on a board (spec 6).

use super::board::{Board, Piece};
use super::combat::fight::{Fight, Role};
use super::combat::matchup::{Matchup, Weapons};
use super::combat::play::Strike;
use super::error::RuleError;
use super::limits::Gains;
use super::odds::calculator::Calculator;
use super::status::Status;
use super::unit::Unit;
use crate::rng::{RandomMode, Rng};

/// A board with the generator that decides its attacks. Clone it to look ahead.
///
/// ```
/// use sametick_wesnoth::{Battle, Board, Catalog, Hex, RandomMode, Rng, Terrain};
///
/// let catalog = Catalog::core();
/// let mut board = Board::new(25);
/// let grunt = board.place(catalog.unit("Orcish Grunt")?, 2, Hex::new(5, 5), Terrain::default())?;
/// let spearman = catalog.unit("Spearman")?.with_traits(["strong"])?;
/// let spearman = board.place(spearman, 1, Hex::new(5, 4), Terrain::default())?;
///
/// let mut battle = Battle::new(board, Rng::new(RandomMode::Fresh, 3_111_366_728));
/// let report = battle.attack(spearman, grunt, 0, |_| None)?;
/// assert_eq!(report.strikes.len(), 5);
/// assert_eq!(battle.board.piece(grunt)?.unit.hp(), 18);
/// # Ok::<(), sametick_wesnoth::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Battle {
    /// The units.
    pub board: Board,
    /// The generator. In [`RandomMode::Fresh`], reseed it before each attack.
    pub rng: Rng,
    pub(crate) calculator: Calculator,
}

/// How an attack went. The board shows what became of the fighters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AttackReport {
    /// The fighters' numbers at the start.
    pub fight: Fight,
    /// Every strike, in order.
    pub strikes: Vec<Strike>,
}

impl Battle {
    /// Joins a board and a generator.
    pub fn new(board: Board, rng: Rng) -> Self {
        Self { board, rng, calculator: Calculator::new() }
    }

    /// Two neighbouring enemies, with this game's randomness.
    pub fn matchup(&self, attacker: usize, defender: usize) -> Result<Matchup<'_>, RuleError> {
        let reduced = self.rng.mode() == RandomMode::Reduced;
        Ok(self.board.matchup(attacker, defender)?.with_reduced_randomness(reduced))
    }

    /// Plays an attack through, with its experience, plague and advancement. Moves and attacks
    /// left are not counted.
    ///
    /// `choose` names the type that a unit becomes, when its
    /// [`advances_to`](crate::UnitType::advances_to) has several. After an error the board is as
    /// it was, though the generator may have drawn.
    pub fn attack(
        &mut self,
        attacker: usize,
        defender: usize,
        weapons: impl Into<Weapons>,
        mut choose: impl FnMut(&Unit) -> Option<String>,
    ) -> Result<AttackReport, RuleError> {
        let matchup = self.board.matchup(attacker, defender)?;
        let fight = self.calculator.fight(&matchup, weapons)?;
        let mut strikes = Vec::new();
        let end = fight.play(&mut self.rng, |strike| strikes.push(strike));

        let pieces = [self.board.piece(attacker)?, self.board.piece(defender)?];
        let mut after = [None, None];
        for role in Role::BOTH {
            let own = role as usize;
            let other = role.other() as usize;
            if end.hp[own] > 0 {
                let killed = end.hp[other] == 0;
                let mut unit =
                    survivor(&matchup, &fight, role, end.hp[own], end.struck[own], killed);
                unit.advance(&mut choose)?;
                after[own] = Some(Piece { unit, ..pieces[own].clone() });
            } else if fight[role.other()].plagues {
                let unit = raised(&matchup, &fight, role.other())?;
                after[own] = Some(Piece { unit, side: pieces[other].side, ..pieces[own].clone() });
            }
        }
        for (place, piece) in [attacker, defender].into_iter().zip(after) {
            self.board.replace(place, piece);
        }
        Ok(AttackReport { fight, strikes })
    }
}

/// A fighter after the fight, before it advances.
pub(crate) fn survivor(
    matchup: &Matchup<'_>,
    fight: &Fight,
    role: Role,
    hp: i32,
    struck: bool,
    killed: bool,
) -> Unit {
    let mut unit = matchup.unit(role).clone();
    unit.hp = hp;
    let opponent = &fight[role.other()];
    let effects = [
        (Status::Poisoned, opponent.poisons),
        (Status::Slowed, opponent.slows),
        (Status::Petrified, opponent.petrifies),
    ];
    for (status, inflicted) in effects {
        if struck && inflicted {
            unit.set(status, true);
        }
    }
    unit.collect(unit.reward(matchup.unit(role.other()), killed));
    unit
}

fn raised(matchup: &Matchup<'_>, fight: &Fight, killer: Role) -> Result<Unit, RuleError> {
    let name = matchup.plague_type(fight, killer)?;
    let variation = &matchup.unit(killer.other()).facts().undead_variation;
    let catalog = &matchup.unit(killer).build.catalog;
    let form = catalog.form(name, variation).ok_or_else(|| catalog.unknown_type(name))?;
    Ok(Unit::assemble(catalog, form, Vec::new(), Gains::default()))
}
