//! Whether a monster catches up.

use schemars::JsonSchema;
use serde::Serialize;

use super::COST;
use super::die::Die;
use super::gait::Rhythm;
use crate::analysis::{AnalysisError, check_range};

/// A short gap is reported together with the others up to this one.
const FEWEST_GAPS: usize = 10;
/// About this many multiplications and additions are one unit of work.
const TERMS_PER_UNIT: u64 = 4;

/// A pursuit over open ground, in which every action is one step.
///
/// It starts as a turn begins. The gap is closed when the monster first stands next to the hero;
/// to attack as well it needs one more step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Chase {
    gap: u32,
    turns: u32,
    hero_flees: bool,
}

impl Chase {
    /// The widest gap. A level is 79 squares across, but a chase can go round in circles.
    pub const MAX_GAP: u32 = 1_000;
    /// The most turns.
    pub const MAX_TURNS: u32 = 10_000;

    /// The hero flees for `turns` turns, with `gap` empty squares behind her at first.
    pub fn new(gap: u32, turns: u32) -> Result<Self, AnalysisError> {
        check_range("the gap", gap.into(), Self::MAX_GAP.into())?;
        check_range("the number of turns", turns.into(), Self::MAX_TURNS.into())?;
        Ok(Self { gap, turns, hero_flees: true })
    }

    /// The same chase with a hero who stays where she is.
    #[must_use]
    pub const fn standing(self) -> Self {
        Self { hero_flees: false, ..self }
    }

    /// The empty squares between the two at the start.
    pub const fn gap(self) -> u32 {
        self.gap
    }

    /// How long it lasts.
    pub const fn turns(self) -> u32 {
        self.turns
    }

    /// Whether each of the hero's actions takes her one square away.
    pub const fn hero_flees(self) -> bool {
        self.hero_flees
    }
}

/// The chance of closing each gap, worked out for one more turn at a time.
///
/// The hero steps first and the two alternate, so the gap can reach a new low only at the end of
/// a turn. That is why whole turns are enough.
pub(super) struct Pursuit<'a> {
    pub(super) chase: Chase,
    pub(super) hero: &'a Rhythm,
    pub(super) monster: &'a Die,
}

/// For each of the hero's leftovers, the chance of closing each gap from 0. It is 0 past the end.
type Chances = [Vec<f64>; COST];

impl Pursuit<'_> {
    pub(super) fn work(&self) -> u64 {
        let terms = self.hero.leftovers.len()
            * self.hero.allowance.weights.len()
            * self.monster.weights.len();
        let gaps: u64 = (1..=self.turns()).map(|turn| 10 + self.widest(turn) as u64).sum();
        gaps * terms as u64 / TERMS_PER_UNIT
    }

    /// The chance for the chase's gap within 0, 1, 2... turns, and for the gaps 0, 1, 2... within
    /// all its turns.
    pub(super) fn solve(&self) -> (Vec<f64>, Vec<f64>) {
        let mut chances: Chances = std::array::from_fn(|_| vec![1.0]);
        let mut by_turn = vec![0.0];
        for turn in 1..=self.turns() {
            let mut longer = Chances::default();
            for &left in &self.hero.leftovers {
                longer[left] = self.one_turn_more(&chances, left, self.widest(turn));
            }
            chances = longer;
            by_turn.push(self.averaged(&chances, self.chase.gap as usize));
        }
        (by_turn, (0..=self.reported_gaps()).map(|gap| self.averaged(&chances, gap)).collect())
    }

    fn one_turn_more(&self, chances: &Chances, left: usize, widest: usize) -> Vec<f64> {
        let mut sums = vec![0.0; widest + 1];
        for &(amount, amount_weight) in &self.hero.allowance.weights {
            let (fled, then) =
                (self.fled((left + amount) / COST), &chances[(left + amount) % COST]);
            for &(moves, moves_weight) in &self.monster.weights {
                for (gap, sum) in sums.iter_mut().enumerate() {
                    let chance = then.get((gap + fled).saturating_sub(moves)).unwrap_or(&0.0);
                    *sum += amount_weight * moves_weight * chance;
                }
            }
        }
        let outcomes = self.hero.allowance.faces * self.monster.faces;
        sums.iter_mut().for_each(|sum| *sum /= outcomes);
        sums[0] = 1.0;
        sums
    }

    /// A player cannot see her leftover points, so the answer is the mean over them.
    fn averaged(&self, chances: &Chances, gap: usize) -> f64 {
        let leftovers = &self.hero.leftovers;
        let each = leftovers.iter().map(|&left| chances[left].get(gap).unwrap_or(&0.0));
        each.sum::<f64>() / leftovers.len() as f64
    }

    /// A wider gap either cannot be closed in `turns`, or cannot have opened in the other turns.
    fn widest(&self, turns: usize) -> usize {
        let gain = self.monster.most().saturating_sub(self.fled(self.hero.actions.least()));
        let loss = self.fled(self.hero.actions.most()).saturating_sub(self.monster.least());
        (turns * gain).min(self.reported_gaps() + (self.turns() - turns) * loss)
    }

    fn fled(&self, actions: usize) -> usize {
        if self.chase.hero_flees { actions } else { 0 }
    }

    fn turns(&self) -> usize {
        self.chase.turns as usize
    }

    fn reported_gaps(&self) -> usize {
        FEWEST_GAPS.max(self.chase.gap as usize)
    }
}
