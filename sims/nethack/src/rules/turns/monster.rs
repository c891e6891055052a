//! A monster's pace and its ration of movement points (spec 3.1, 3.2).

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ACTION_COST, Form, Rng};

/// The caller's own number for a monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MonsterId(pub u32);

impl fmt::Display for MonsterId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Whether a monster is slowed or hasted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    /// About two thirds of its base speed.
    Slow,
    /// Its base speed.
    #[default]
    Normal,
    /// About four thirds of its base speed.
    Fast,
}

/// What happens to a monster's innate pace.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PaceChange {
    /// One step faster: a wand, potion or spell of speed.
    Haste,
    /// One step slower: a wand, spell or attack of slowing.
    Slow,
    /// Fast, whatever it was.
    MakeFast,
    /// Slow, whatever it was.
    MakeSlow,
    /// No longer fast: it starts to turn to stone or slime.
    Unhaste,
    /// Unchanged: it puts on or takes off speed boots.
    None,
}

/// A monster, as far as the schedule cares.
///
/// ```
/// use sametick_nethack::{Form, Monster, PaceChange, Rng};
///
/// let mut ant = Monster::new(Form::with_speed(18)?);
/// ant.adjust(PaceChange::Haste, false);
/// assert_eq!(ant.speed(), 24);
/// assert_eq!(ant.ration(&mut Rng::new(1)), 24);
/// # Ok::<(), sametick_nethack::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Monster {
    /// Its shape. [`set_form`](Self::set_form) changes it as the game does.
    pub form: Form,
    /// The pace that sets its ration.
    pub pace: Pace,
    /// The pace that it would have without speed boots.
    pub innate: Pace,
    /// Its movement points, which wrap around.
    pub points: i16,
    /// It waits off the map, as a vault guard does: it gets rations and does not act.
    pub parked: bool,
}

impl Monster {
    /// A newly created monster, of normal pace and with no points.
    pub const fn new(form: Form) -> Self {
        Self { form, pace: Pace::Normal, innate: Pace::Normal, points: 0, parked: false }
    }

    /// The same monster with this pace, which is also its innate one.
    #[must_use]
    pub const fn with_pace(self, pace: Pace) -> Self {
        Self { pace, innate: pace, ..self }
    }

    /// The same monster holding these points.
    #[must_use]
    pub const fn with_points(self, points: i16) -> Self {
        Self { points, ..self }
    }

    /// Its base speed adjusted for its pace, which is the mean of its rations.
    #[inline]
    pub fn speed(&self) -> u16 {
        // A table has no branch that a mixed crowd would mispredict.
        const BY_PACE: [[u16; 256]; 3] = {
            let (mut speeds, mut s) = ([[0; 256]; 3], 0);
            while s <= Form::MAX_SPEED as u16 {
                speeds[Pace::Slow as usize][s as usize] = (2 * s + 1) / 3;
                speeds[Pace::Normal as usize][s as usize] = s;
                speeds[Pace::Fast as usize][s as usize] = (4 * s).div_ceil(3);
                s += 1;
            }
            speeds
        };
        BY_PACE[self.pace as usize][usize::from(self.form.speed())]
    }

    /// Draws one turn's movement points, a multiple of 12, without adding them.
    #[inline]
    pub fn ration(&self, rng: &mut Rng) -> i16 {
        rounded(self.speed(), rng.rn2(12, "ration rounds up"))
    }

    /// The same for a monster that may be a galloping steed.
    #[inline]
    pub(super) fn steed_ration(&self, galloping: bool, rng: &mut Rng) -> i16 {
        if !galloping {
            return self.ration(rng);
        }
        let speed = galloped(self.speed(), rng.rn2(2, "gallop's stride"));
        rounded(speed, rng.rn2(12, "ration rounds up"))
    }

    /// Its ration under each of the equally likely draws.
    pub(crate) fn possible_rations(&self, galloping: bool) -> Vec<i16> {
        let speeds = [0, 1].map(|roll| match galloping {
            true => galloped(self.speed(), roll),
            false => self.speed(),
        });
        speeds.into_iter().flat_map(|speed| (0..12).map(move |roll| rounded(speed, roll))).collect()
    }

    /// Changes its shape. A slower form scales its points down.
    pub fn set_form(&mut self, form: Form) {
        self.form.change(form, &mut self.points);
    }

    /// Changes its innate pace, and sets its pace from that and from whether it wears speed `boots`.
    pub fn adjust(&mut self, change: PaceChange, boots: bool) {
        self.innate = match (change, self.innate) {
            (PaceChange::Haste, Pace::Slow) => Pace::Normal,
            (PaceChange::Slow | PaceChange::Unhaste, Pace::Fast) => Pace::Normal,
            (PaceChange::Haste | PaceChange::MakeFast, _) => Pace::Fast,
            (PaceChange::Slow | PaceChange::MakeSlow, _) => Pace::Slow,
            (PaceChange::Unhaste | PaceChange::None, innate) => innate,
        };
        self.pace = if boots { Pace::Fast } else { self.innate };
    }

    /// Pays for an action, even into debt. The schedule does this for its own events; call it for
    /// a counter-attack.
    #[inline]
    pub fn spend(&mut self) {
        self.points = self.points.wrapping_sub(ACTION_COST);
    }

    /// Takes all its points, as knocking it back does.
    pub fn drain(&mut self) {
        self.points = 0;
    }
}

fn galloped(speed: u16, roll: u32) -> u16 {
    speed * if roll == 0 { 5 } else { 4 } / 3
}

#[inline]
fn rounded(speed: u16, roll: u32) -> i16 {
    // This carries into one more action exactly when `roll < speed % 12`.
    let actions = (u32::from(speed) + 11 - roll) / 12;
    actions as i16 * ACTION_COST
}
