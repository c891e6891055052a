//! What each attack does to each state that the defender can be in.

use std::collections::BTreeMap;

use sametick_core::Budget;

use super::{Blow, Plan};
use crate::analysis::combatant::{Combatant, Conditions};
use crate::rules::battle::survivor;
use crate::rules::limits::Gains;
use crate::{Calculator, Role, RuleError, Status, Unit, Weapons};

/// The work of making one of the defender's next states, set so that it bounds memory as well.
const STATE_WORK: u64 = 200;

/// The chance of each state in which the defender can still be attacked, in the states' order.
pub(super) type Spread = Vec<(usize, f64)>;

/// One attacker with one weapon.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Move {
    pub(super) attacker: usize,
    pub(super) weapon: usize,
    /// Its place among all moves.
    index: usize,
}

/// One move against one state.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub(super) blow: Blow,
    pub(super) next: Spread,
}

type StateKey = (String, String, [i32; 4], u16, Gains);

pub(super) struct Chain<'a> {
    attackers: &'a [Combatant],
    conditions: Conditions,
    pub(super) budget: &'a mut Budget,
    calculator: Calculator,
    pub(super) moves: Vec<Move>,
    /// The first is the defender as it starts.
    states: Vec<Combatant>,
    known: BTreeMap<StateKey, usize>,
    /// By state and then by move, once it has been needed.
    steps: Vec<Option<Step>>,
    /// By state: where the next spread is added up. It is all 0 between calls.
    sums: Vec<f64>,
}

impl<'a> Chain<'a> {
    pub(super) fn new(
        attackers: &'a [Combatant],
        defender: &Combatant,
        conditions: Conditions,
        budget: &'a mut Budget,
    ) -> Result<Self, RuleError> {
        let mut moves = Vec::new();
        for (attacker, own) in attackers.iter().enumerate() {
            let choices = own.choices();
            if choices.is_empty() {
                return Err(RuleError::Unarmed(own.unit.type_name().to_owned()));
            }
            for weapon in choices {
                moves.push(Move { attacker, weapon, index: moves.len() });
            }
        }
        let mut chain = Self {
            attackers,
            conditions,
            budget,
            calculator: Calculator::new(),
            moves,
            states: Vec::new(),
            known: BTreeMap::new(),
            steps: Vec::new(),
            sums: Vec::new(),
        };
        chain.enter(defender, defender.unit.clone());
        Ok(chain)
    }

    pub(super) fn attackers(&self) -> usize {
        self.attackers.len()
    }

    pub(super) fn start() -> Spread {
        vec![(0, 1.0)]
    }

    pub(super) fn plan(&mut self, moves: &[Move]) -> Result<Plan, RuleError> {
        let mut plan = Plan::default();
        let mut spread = Self::start();
        for &own in moves {
            let blow = self.blow(&spread, own)?;
            spread = self.after(&spread, own)?;
            plan.kills += blow.kills;
            plan.dealt += blow.dealt;
            plan.lost += blow.lost;
            plan.deaths += blow.dies;
            plan.blows.push(blow);
        }
        Ok(plan)
    }

    /// What a move achieves.
    pub(super) fn blow(&mut self, spread: &Spread, own: Move) -> Result<Blow, RuleError> {
        self.budget.spend(1 + spread.len() as u64)?;
        let mut sum = Blow { attacker: own.attacker, weapon: own.weapon, ..Blow::default() };
        for &(state, chance) in spread {
            let blow = &self.step(state, own)?.blow;
            sum.made += chance;
            sum.kills += chance * blow.kills;
            sum.dies += chance * blow.dies;
            sum.dealt += chance * blow.dealt;
            sum.lost += chance * blow.lost;
        }
        Ok(sum)
    }

    /// What a move leaves. Its [`blow`](Self::blow) must have been asked for.
    pub(super) fn after(&mut self, spread: &Spread, own: Move) -> Result<Spread, RuleError> {
        let mut work = self.sums.len();
        for &(state, chance) in spread {
            let Some(step) = &self.steps[state * self.moves.len() + own.index] else {
                unreachable!("`blow` has worked out every step of this spread");
            };
            work += step.next.len();
            for &(next, share) in &step.next {
                self.sums[next] += chance * share;
            }
        }
        self.budget.spend(work as u64 / 4)?;
        let reached = self.sums.iter_mut().enumerate().filter(|(_, sum)| **sum > 0.0);
        Ok(reached.map(|(state, sum)| (state, std::mem::take(sum))).collect())
    }

    #[inline]
    pub(super) fn step(&mut self, state: usize, own: Move) -> Result<&Step, RuleError> {
        let at = state * self.moves.len() + own.index;
        if self.steps[at].is_none() {
            self.steps[at] = Some(self.fight(state, own)?);
        }
        Ok(self.steps[at].as_ref().expect("it has just been filled"))
    }

    #[cold]
    fn fight(&mut self, state: usize, own: Move) -> Result<Step, RuleError> {
        let defender = self.states[state].clone();
        let matchup = self.attackers[own.attacker].against(&defender, self.conditions);
        // A defender that has advanced has other weapons than the one that was named.
        let unchanged = defender.unit.type_name() == self.states[0].unit.type_name();
        let weapons = Weapons::new(Some(own.weapon), defender.weapon.filter(|_| unchanged));
        let odds = self.calculator.odds(&matchup, weapons)?;
        let fight = odds.fight;
        let blow = Blow {
            kills: odds.defender.dies,
            dies: odds.attacker.dies,
            dealt: odds.defender.mean_loss,
            lost: odds.attacker.mean_loss,
            ..Blow::default()
        };

        let mut endings = BTreeMap::new();
        for ending in self.calculator.endings(Role::Defender).iter().filter(|ending| ending.hp > 0)
        {
            *endings.entry((ending.hp, ending.struck, ending.killed)).or_insert(0.0) +=
                ending.chance;
        }
        self.budget.spend(self.calculator.work() + STATE_WORK * endings.len() as u64)?;
        let mut next = Spread::new();
        for ((hp, struck, killed), chance) in endings {
            let mut unit = survivor(&matchup, &fight, Role::Defender, hp, struck, killed);
            unit.advance(&mut |unit| unit.facts().advances_to.first().cloned())?;
            if !unit.is(Status::Petrified) {
                next.push((self.enter(&defender, unit), chance));
            }
        }
        Ok(Step { blow, next })
    }

    fn enter(&mut self, defender: &Combatant, unit: Unit) -> usize {
        let numbers = [unit.hp, unit.max_hp, unit.xp, unit.max_xp];
        let name = unit.type_name().to_owned();
        let key = (name, unit.variation().to_owned(), numbers, unit.statuses, unit.gains);
        *self.known.entry(key).or_insert_with(|| {
            self.states.push(Combatant { unit, ..defender.clone() });
            self.steps.resize(self.states.len() * self.moves.len(), None);
            self.sums.push(0.0);
            self.states.len() - 1
        })
    }
}
