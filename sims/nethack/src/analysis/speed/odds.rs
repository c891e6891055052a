//! The answers to a player's questions about speed.

use sametick_core::Budget;
use schemars::JsonSchema;
use serde::Serialize;

use super::between::moves_between;
use super::chase::{Chase, Pursuit};
use super::check_crowd;
use super::die::Die;
use super::gait::{Gait, Rhythm};
use crate::Monster;
use crate::analysis::AnalysisError;

/// How often an actor acts, in the long run.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Rate {
    /// The mean number of actions in a turn.
    pub actions_per_turn: f64,
    /// The chance of 0, 1, 2... actions in a turn.
    pub actions_in_a_turn: Vec<f64>,
}

impl Rate {
    fn of(actions: &Die) -> Self {
        let mut actions_in_a_turn = vec![0.0; actions.most() + 1];
        for (count, chance) in actions.chances() {
            actions_in_a_turn[count] = chance;
        }
        Self { actions_per_turn: actions.mean(), actions_in_a_turn }
    }
}

/// One monster against the hero. Other monsters make no difference to it.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MonsterOdds {
    /// How often it acts.
    #[serde(flatten)]
    pub rate: Rate,
    /// The share of the hero's actions after which it gets 0, 1, 2, 3, 4, and 5 or more moves
    /// before her next. `None` if she never acts.
    pub moves_between: Option<[f64; 6]>,
    /// The share after which it gets two or more.
    pub double_move: Option<f64>,
    /// The chance that it closes the chase's gap within the chase's turns.
    pub closes: f64,
    /// The chance that it closes the chase's gap within 0, 1, 2... turns.
    pub closes_by_turn: Vec<f64>,
    /// The chance that it closes a gap of 0, 1, 2... within the chase's turns: up to the chase's
    /// gap, and at least up to 10.
    pub closes_by_gap: Vec<f64>,
}

/// Probabilities worked out from the rules, with no sampling. Their only error is `f64` rounding,
/// and what cannot happen has exactly 0.
///
/// ```
/// use sametick_nethack::Budget;
/// use sametick_nethack::analysis::{Chase, Gait, SpeedOdds};
/// use sametick_nethack::{Form, Monster};
///
/// let ant = Monster::new(Form::with_speed(18)?);
/// let odds = SpeedOdds::new(&Gait::new(Form::HUMAN), &[ant], Chase::new(2, 3)?, &mut Budget::default())?;
/// assert_eq!(odds.monsters[0].double_move, Some(0.5));
/// assert_eq!(odds.monsters[0].closes_by_turn, [0.0, 0.0, 0.25, 0.5]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SpeedOdds {
    /// How often the hero acts.
    pub hero: Rate,
    /// The monsters, in the order given.
    pub monsters: Vec<MonsterOdds>,
}

impl SpeedOdds {
    /// The odds for 1 to 2,000 monsters, of which only form and pace count. The whole price is
    /// paid before any work.
    pub fn new(
        gait: &Gait,
        monsters: &[Monster],
        chase: Chase,
        budget: &mut Budget,
    ) -> Result<Self, AnalysisError> {
        check_crowd(monsters)?;
        let hero = &Rhythm::of(gait);
        let dice: Vec<Die> = monsters.iter().map(Die::actions_of).collect();
        let pursuits = || dice.iter().map(|monster| Pursuit { chase, hero, monster });
        budget.spend(pursuits().map(|pursuit| pursuit.work()).sum())?;
        let monsters = pursuits().map(|pursuit| MonsterOdds::of(&pursuit)).collect();
        Ok(Self { hero: Rate::of(&hero.actions), monsters })
    }
}

impl MonsterOdds {
    fn of(pursuit: &Pursuit<'_>) -> Self {
        let moves_between = moves_between(pursuit.hero, pursuit.monster);
        let double_move = moves_between.map(|[none, one, more @ ..]| {
            let more: f64 = more.iter().sum();
            more / (none + one + more)
        });
        let (closes_by_turn, closes_by_gap) = pursuit.solve();
        let closes = closes_by_gap[pursuit.chase.gap() as usize];
        let rate = Rate::of(pursuit.monster);
        Self { rate, moves_between, double_move, closes, closes_by_turn, closes_by_gap }
    }
}
