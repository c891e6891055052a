//! The endings of any fight, from the chance of each state that it can reach.

use rustc_hash::FxHashMap;
use sametick_core::{Budget, OverBudget};

use super::endings::{Ending, Endings, Model, pay};
use crate::rules::combat::fight::{Fight, Role};
use crate::rules::combat::play::Position;

/// The work of a new state, set so that the budget bounds memory as well.
const STATE_WORK: u64 = 50;

#[derive(Clone, Copy, Debug)]
struct State {
    position: Position,
    /// With reduced randomness, the hits that each still has to land in this round.
    hits_left: [u16; 2],
}

impl State {
    /// All of it in two words, which hash faster than its fields do.
    fn key(&self) -> (u64, u64) {
        let Position { hp, struck } = self.position;
        let half = |own: usize| u64::from(self.hits_left[own]) << 1 | u64::from(struck[own]);
        ((hp[0] as u64) << 32 | hp[1] as u64, half(0) << 32 | half(1))
    }

    fn after_hit(self, fight: &Fight, model: Model, by: Role) -> Self {
        let Self { position, mut hits_left } = self;
        hits_left[by as usize] = hits_left[by as usize].saturating_sub(1);
        // QUIRK: the game lets petrification kill, and mends that later (spec 7.1; predict-petrify).
        let damage = if fight[by].petrifies && model.is_the_games() {
            fight[by.other()].max_hp
        } else {
            fight.damage(by, position.struck[by as usize])
        };
        Self { position: position.after_hit(fight, by, damage), hits_left }
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    state: State,
    over: bool,
    chance: f64,
    /// The place of the state that a hit by each leads to, once it has been looked up.
    after_hit: [Option<u32>; 2],
}

impl Entry {
    fn is_live(&self) -> bool {
        !self.over && self.chance > 0.0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct States {
    entries: Vec<Entry>,
    places: FxHashMap<(u64, u64), u32>,
    /// The chances that one step moves, held back so that none moves twice.
    moved: Vec<(u32, f64)>,
    /// The entries that have been paid for.
    paid: usize,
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
        self.paid = 0;
        self.place_of(State { position: Position::start(fight), hits_left: [0; 2] }, fight);
        self.entries[0].chance = 1.0;
        for _ in 0..fight.rounds() {
            for (by, made) in fight.round() {
                if model == Model::Reduced && made == 0 {
                    self.deal_hits(fight, by);
                    self.land(budget)?;
                }
                let undecided = self.strike(fight, model, by, made);
                let fatal = self.land(budget)?;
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

    fn place_of(&mut self, state: State, fight: &Fight) -> u32 {
        *self.places.entry(state.key()).or_insert_with(|| {
            let over = state.position.is_over(fight);
            self.entries.push(Entry { state, over, chance: 0.0, after_hit: [None; 2] });
            self.entries.len() as u32 - 1
        })
    }

    /// Decides how many hits a fighter lands in the round (spec 6.2).
    fn deal_hits(&mut self, fight: &Fight, by: Role) {
        let hundredths = fight[by].strikes * fight[by].chance;
        let least = (hundredths / 100) as u16;
        let one_more = f64::from(hundredths % 100) / 100.0;
        for place in 0..self.entries.len() {
            let mut entry = self.entries[place];
            if !entry.is_live() {
                continue;
            }
            self.entries[place].chance = 0.0;
            for (hits, share) in [(least, 1.0 - one_more), (least + 1, one_more)] {
                entry.state.hits_left[by as usize] = hits;
                let next = self.place_of(entry.state, fight);
                self.moved.push((next, entry.chance * share));
            }
        }
    }

    /// Moves the chance of a hit out of each state, and gives the chance that the strike is made.
    fn strike(&mut self, fight: &Fight, model: Model, by: Role, made: i32) -> f64 {
        let striker = by as usize;
        let mut chance = fight[by].hit_chance();
        let mut undecided = 0.0;
        for place in 0..self.entries.len() {
            let entry = &mut self.entries[place];
            if !entry.is_live() {
                continue;
            }
            if model == Model::Reduced {
                let strikes_left = fight[by].strikes - made;
                chance = f64::from(entry.state.hits_left[striker]) / f64::from(strikes_left);
            }
            let hit = entry.chance * chance;
            undecided += entry.chance;
            entry.chance -= hit;
            let next = match entry.after_hit[striker] {
                Some(next) => next,
                None => {
                    let state = entry.state.after_hit(fight, model, by);
                    let next = self.place_of(state, fight);
                    self.entries[place].after_hit[striker] = Some(next);
                    next
                }
            };
            self.moved.push((next, hit));
        }
        undecided
    }

    /// Adds what has moved to its states, and gives the chance that ended the fight by it.
    fn land(&mut self, budget: &mut Budget) -> Result<f64, OverBudget> {
        pay(budget, self.entries.len(), 2)?;
        budget.spend(STATE_WORK * (self.entries.len() - self.paid) as u64)?;
        self.paid = self.entries.len();
        let mut ended = 0.0;
        for (place, chance) in self.moved.drain(..) {
            let entry = &mut self.entries[place as usize];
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
