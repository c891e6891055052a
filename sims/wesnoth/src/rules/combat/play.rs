//! A fight strike by strike (spec 6.1, 6.2).

use super::fight::{Fight, Fighter, Role};
use crate::rng::{RandomMode, Rng};

/// One strike of a fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Strike {
    /// Who made it.
    pub by: Role,
    /// Its full damage, even if the victim had less, or `None` for a miss.
    pub damage: Option<i32>,
}

/// Both fighters between two strikes. Slow, poison and stone all follow from having been hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Position {
    pub(crate) hp: [i32; 2],
    pub(crate) struck: [bool; 2],
}

impl Position {
    pub(crate) fn start(fight: &Fight) -> Self {
        Self { hp: Role::BOTH.map(|role| fight[role].hp), struck: [false; 2] }
    }

    pub(crate) fn after_hit(mut self, fight: &Fight, by: Role, damage: i32) -> Self {
        let striker = by as usize;
        let victim = by.other() as usize;
        let done = damage.min(self.hp[victim]);
        self.hp[victim] -= done;
        self.struck[victim] = true;
        self.hp[striker] = fight[by].after_draining(self.hp[striker], done);
        self
    }

    /// Whether a fighter is dead or has been petrified.
    pub(crate) fn is_over(&self, fight: &Fight) -> bool {
        Role::BOTH.into_iter().any(|role| {
            self.hp[role as usize] == 0
                || (self.struck[role as usize] && fight[role.other()].petrifies)
        })
    }
}

impl Fight {
    pub(crate) fn play(&self, rng: &mut Rng, mut observe: impl FnMut(Strike)) -> Position {
        let mut position = Position::start(self);
        let mut planned = [Vec::new(), Vec::new()];
        for _ in 0..self.rounds {
            for (by, made) in self.round() {
                let hits = if rng.mode() == RandomMode::Reduced {
                    let planned = &mut planned[by as usize];
                    if made == 0 {
                        *planned = plan_round(&self[by], rng);
                    }
                    // QUIRK: the strikes are numbered from the last to the first (spec 6.2).
                    planned.pop() == Some(true)
                } else {
                    (rng.below(100, "a strike hits") as i32) < self[by].chance
                };
                let damage = hits.then(|| self.damage(by, position.struck[by as usize]));
                observe(Strike { by, damage });
                if let Some(damage) = damage {
                    position = position.after_hit(self, by, damage);
                    if position.is_over(self) {
                        return position;
                    }
                }
            }
        }
        position
    }
}

/// Which of a round's strikes hit, with reduced randomness.
fn plan_round(fighter: &Fighter, rng: &mut Rng) -> Vec<bool> {
    let hundredths = (fighter.strikes * fighter.chance) as u32;
    let mut count = hundredths / 100;
    let remainder = hundredths % 100;
    if remainder != 0 && rng.below(100, "a round has one more hit") < remainder {
        count += 1;
    }
    let mut hits = vec![false; fighter.strikes as usize];
    let mut left: Vec<usize> = (0..hits.len()).collect();
    for _ in 0..count {
        let place = rng.below(left.len() as u32, "which strike hits");
        hits[left.remove(place as usize)] = true;
    }
    hits
}
