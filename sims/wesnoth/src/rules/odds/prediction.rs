//! The game's prediction, with its departures from the truth (spec 7).

use std::ops::Index;

use schemars::JsonSchema;
use serde::Serialize;

use super::distribution::Distribution;
use super::endings::{Ending, Endings};
use crate::rules::advancement::kill_experience;
use crate::rules::combat::fight::{Fight, Role};
use crate::rules::combat::matchup::Matchup;

/// With more states than this, the game plays 5,000 fights in place of calculating.
const MOST_STATES_CALCULATED: i64 = 50_000;

/// What the game says of a fight before it is fought. Index it with a [`Role`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Prediction {
    /// The weapons and numbers.
    pub fight: Fight,
    /// Whether the game samples this fight. Its figures then differ from call to call, and so may
    /// the defender's weapon; these are the figures that they scatter around.
    pub sampled: bool,
    /// What it says of the attacker.
    pub attacker: Forecast,
    /// What it says of the defender.
    pub defender: Forecast,
}

/// The game's figures for one fighter.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Forecast {
    /// Its hit points afterwards.
    pub hp: Distribution,
    /// The chance that the dialog calls "unscathed".
    pub untouched: f64,
    /// The chance that it is poisoned, dead or alive.
    pub poisoned: f64,
    /// The chance that it is slowed, dead or alive.
    pub slowed: f64,
}

impl Index<Role> for Prediction {
    type Output = Forecast;

    fn index(&self, role: Role) -> &Forecast {
        match role {
            Role::Attacker => &self.attacker,
            Role::Defender => &self.defender,
        }
    }
}

/// How near the game takes a fighter to be to its next level.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LevelUp {
    OutOfReach,
    OnAKill,
    Sure,
}

impl LevelUp {
    /// QUIRK: whether there is any way to advance plays no part (spec 7.1; predict-level-up).
    fn of(matchup: &Matchup<'_>, role: Role) -> Self {
        let unit = matchup.unit(role);
        let level = matchup.unit(role.other()).level();
        if unit.xp.saturating_add(level) >= unit.max_xp {
            Self::Sure
        } else if unit.xp.saturating_add(kill_experience(level)) >= unit.max_xp {
            Self::OnAKill
        } else {
            Self::OutOfReach
        }
    }
}

pub(super) fn is_sampled(fight: &Fight) -> bool {
    let states =
        |role: Role| i64::from(fight[role].max_hp) << u8::from(fight.is_slowed(role, true));
    states(Role::Attacker).saturating_mul(states(Role::Defender)) > MOST_STATES_CALCULATED
}

fn takes_short_form(fight: &Fight) -> bool {
    let simple = |role| {
        let fighter = &fight[role];
        fighter.strikes <= 1
            && !(fighter.slowed || fighter.slows || fighter.petrifies || fighter.drains())
    };
    fight.rounds() == 1 && Role::BOTH.into_iter().all(simple)
}

impl Prediction {
    pub(super) fn fill(&mut self, matchup: &Matchup<'_>, fight: &Fight, endings: &Endings) {
        self.fight = *fight;
        self.sampled = is_sampled(fight);
        let short_form = !self.sampled && takes_short_form(fight);
        let level_ups = Role::BOTH.map(|role| LevelUp::of(matchup, role));
        for (role, forecast) in Role::BOTH.into_iter().zip([&mut self.attacker, &mut self.defender])
        {
            let own = role as usize;
            forecast.hp.clear();
            forecast.slowed = 0.0;
            forecast.untouched = endings.untouched[own].max(0.0);
            if short_form {
                forecast.spread_shortly(fight, role, level_ups[own], &endings.of[own]);
            } else {
                forecast.spread(fight, role, level_ups[own], &endings.of[own]);
            }
            forecast.hp.settle();
        }
        self.attacker.poisoned = self.poisoned(Role::Attacker, level_ups[0]);
        self.defender.poisoned = self.poisoned(Role::Defender, level_ups[1]);
    }

    /// Spec 7.3.
    fn poisoned(&self, role: Role, level_up: LevelUp) -> f64 {
        let already = self.fight[role].poisoned;
        if level_up == LevelUp::Sure || !(already || self.fight[role.other()].poisons) {
            return 0.0;
        }
        let touched = 1.0 - self[role].untouched;
        let lives = 1.0 - self[role].hp.death();
        let kills = self[role.other()].hp.death();
        match level_up {
            LevelUp::OnAKill if already => 1.0 - kills,
            _ if already => 1.0,
            // QUIRK: killing and being hit are taken as independent (predict-poison).
            LevelUp::OnAKill if lives > 0.0 => touched - (lives - 1.0 + touched) * kills / lives,
            _ => touched,
        }
    }
}

impl Forecast {
    fn spread(&mut self, fight: &Fight, role: Role, level_up: LevelUp, endings: &[Ending]) {
        let mut advanced = 0.0;
        for ending in endings {
            let advances = match level_up {
                LevelUp::OutOfReach => false,
                LevelUp::OnAKill => ending.killed,
                LevelUp::Sure => ending.hp > 0,
            };
            if advances {
                advanced += ending.chance;
                continue;
            }
            self.hp.add(ending.hp, ending.chance);
            if level_up != LevelUp::Sure && fight.is_slowed(role, ending.struck) {
                self.slowed += ending.chance;
            }
        }
        // QUIRK: it is healed to its present limit, whatever it becomes (spec 7.1).
        self.hp.add(fight[role].max_hp, advanced);
    }

    /// The game's own way with at most one strike each (spec 7.1; predict-one-strike).
    fn spread_shortly(&mut self, fight: &Fight, role: Role, level_up: LevelUp, endings: &[Ending]) {
        let total = |counts: fn(&Ending) -> bool| {
            endings.iter().filter(|ending| counts(ending)).fold(0.0, |sum, end| sum + end.chance)
        };
        let dies = total(|ending| ending.hp == 0);
        let lives = 1.0 - dies;
        let kills = total(|ending| ending.killed);
        // QUIRK: killing and being hurt are taken as independent.
        let (kept, advanced) = match level_up {
            LevelUp::OutOfReach => (1.0, 0.0),
            LevelUp::OnAKill if lives > 0.0 => ((1.0 - kills / lives).max(0.0), kills),
            LevelUp::OnAKill => (0.0, kills),
            LevelUp::Sure => (0.0, lives),
        };
        // QUIRK: against one strike of no damage, the misses go missing.
        let opponent = &fight[role.other()];
        let only_hits = opponent.strikes == 1 && opponent.damage == 0;
        self.hp.add(0, dies);
        for ending in endings.iter().filter(|end| end.hp > 0 && (end.struck || !only_hits)) {
            self.hp.add(ending.hp, ending.chance * kept);
        }
        self.hp.add(fight[role].max_hp, advanced);
    }
}
