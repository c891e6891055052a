//! The endings of any fight, from the chance of each state that it can reach.

use rustc_hash::FxHashMap;
use sametick_core::{Budget, OverBudget};

use super::endings::{Ending, Endings, Model, pay};
use crate::rules::combat::fight::{Fight, Role};
use crate::rules::combat::play::Position;

/// The work of a new state, set so that the budget bounds memory as well.
const STATE_WORK: u64 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct State {
    position: Position,
    /// With reduced randomness, the hits that each still has to land in this round.
    hits_left: [u16; 2],
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    state: State,
    over: bool,
    chance: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct States {
    entries: Vec<Entry>,
    places: FxHashMap<State, usize>,
    /// The chances that one step moves, held back so that none moves twice.
    moved: Vec<(State, f64)>,
}

impl States {
    pub(super) fn run(
        &mut self,
        fight: &Fight,
        model: Model,
        endings: &mut Endings,
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        self.entries.clear();
        self.places.clear();
        self.moved.clear();
        self.moved.push((State { position: Position::start(fight), hits_left: [0; 2] }, 1.0));
        self.land(fight, budget)?;
        for _ in 0..fight.rounds() {
            for (by, made) in fight.round() {
                if model == Model::Reduced && made == 0 {
                    self.deal_hits(fight, by);
                    self.land(fight, budget)?;
                }
                let undecided = self.strike(fight, model, by, made);
                let fatal = self.land(fight, budget)?;
                endings.note_strike(by, fight[by].hit_chance(), undecided, fatal);
            }
            let going = self.entries.iter().filter(|entry| !entry.over);
            if !model.goes_on(going.map(|entry| entry.chance).sum()) {
                break;
            }
        }
        self.collect(fight, model, endings);
        Ok(())
    }

    /// Decides how many hits a fighter lands in the round (spec 6.2).
    fn deal_hits(&mut self, fight: &Fight, by: Role) {
        let hundredths = fight[by].strikes * fight[by].chance;
        let one_more = f64::from(hundredths % 100) / 100.0;
        for entry in self.entries.iter_mut().filter(|entry| !entry.over && entry.chance > 0.0) {
            let mut state = entry.state;
            state.hits_left[by as usize] = (hundredths / 100) as u16;
            self.moved.push((state, entry.chance * (1.0 - one_more)));
            state.hits_left[by as usize] += 1;
            self.moved.push((state, entry.chance * one_more));
            entry.chance = 0.0;
        }
    }

    /// Moves the chance of a hit out of each state, and gives the chance that the strike is made.
    fn strike(&mut self, fight: &Fight, model: Model, by: Role, made: i32) -> f64 {
        let striker = by as usize;
        let mut chance = fight[by].hit_chance();
        let mut undecided = 0.0;
        for entry in self.entries.iter_mut().filter(|entry| !entry.over && entry.chance > 0.0) {
            let State { position, mut hits_left } = entry.state;
            if model == Model::Reduced {
                chance = f64::from(hits_left[striker]) / f64::from(fight[by].strikes - made);
                hits_left[striker] = hits_left[striker].saturating_sub(1);
            }
            // QUIRK: the game lets petrification kill, and mends that later (spec 7.1;
            // predict-petrify).
            let damage = if fight[by].petrifies && model.is_the_games() {
                fight[by.other()].max_hp
            } else {
                fight.damage(by, position.struck[striker])
            };
            let hit = entry.chance * chance;
            undecided += entry.chance;
            entry.chance -= hit;
            let position = position.after_hit(fight, by, damage);
            self.moved.push((State { position, hits_left }, hit));
        }
        undecided
    }

    /// Adds what has moved to its states, and gives the chance that ended the fight by it.
    fn land(&mut self, fight: &Fight, budget: &mut Budget) -> Result<f64, OverBudget> {
        pay(budget, self.entries.len(), 1)?;
        let mut ended = 0.0;
        for (state, chance) in self.moved.drain(..).filter(|&(_, chance)| chance > 0.0) {
            let place = *self.places.entry(state).or_insert(self.entries.len());
            if place == self.entries.len() {
                budget.spend(STATE_WORK)?;
                self.entries.push(Entry {
                    state,
                    over: state.position.is_over(fight),
                    chance: 0.0,
                });
            }
            let entry = &mut self.entries[place];
            entry.chance += chance;
            if entry.over {
                ended += chance;
            }
        }
        Ok(ended)
    }

    fn collect(&self, fight: &Fight, model: Model, endings: &mut Endings) {
        for role in Role::BOTH.into_iter().filter(|role| fight[role.other()].slows) {
            // QUIRK: too low for a fighter that drains (spec 7.2; predict-slow).
            let own = role as usize;
            let as_it_began = |entry: &&Entry| {
                let Position { hp, struck } = entry.state.position;
                !struck[own] && hp[own] == fight[role].hp
            };
            let entries = self.entries.iter().filter(as_it_began);
            endings.untouched[own] = entries.fold(0.0, |sum, entry| sum + entry.chance);
        }
        for &Entry { state, chance, .. } in &self.entries {
            let Position { mut hp, struck } = state.position;
            for role in Role::BOTH {
                let by = role.other();
                if model.is_the_games() && fight[by].petrifies && hp[role as usize] == 0 {
                    let damage = fight.damage(by, struck[by as usize]);
                    hp[role as usize] = (fight[role].hp - damage).max(0);
                }
            }
            for role in Role::BOTH {
                let own = role as usize;
                let killed = hp[role.other() as usize] == 0;
                endings.push(role, Ending { hp: hp[own], struck: struck[own], killed, chance });
            }
        }
    }
}
