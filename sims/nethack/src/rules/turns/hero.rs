//! The hero and her allowance of movement points (spec 3.3).

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{ACTION_COST, Countdown, Flag, Form, Monster, Rng, Status, StatusKind};

/// How much the hero carries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Burden {
    /// She keeps all her points.
    #[default]
    Unencumbered,
    /// She loses a quarter.
    Burdened,
    /// She loses half.
    Stressed,
    /// She loses three quarters.
    Strained,
    /// She loses seven eighths.
    Overtaxed,
    /// She keeps all her points.
    Overloaded,
}

impl Burden {
    /// All six, lightest first.
    pub const ALL: [Self; 6] = [
        Self::Unencumbered,
        Self::Burdened,
        Self::Stressed,
        Self::Strained,
        Self::Overtaxed,
        Self::Overloaded,
    ];

    fn leaves(self, amount: i16) -> i16 {
        let taken = match self {
            // QUIRK: spec 3.3, `turns-burden`. The heaviest burden takes nothing.
            Self::Unencumbered | Self::Overloaded => 0,
            Self::Burdened => amount / 4,
            Self::Stressed => amount / 2,
            Self::Strained => 3 * amount / 4,
            Self::Overtaxed => 7 * amount / 8,
        };
        amount - taken
    }
}

/// How often the hero gets twelve more points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Swiftness {
    /// Never.
    #[default]
    Normal,
    /// One turn in three.
    Fast,
    /// Two turns in three.
    VeryFast,
}

impl Swiftness {
    fn bonus(self, roll: u32) -> i16 {
        match (self, roll) {
            (Self::Fast, 0) | (Self::VeryFast, 1..) => ACTION_COST,
            _ => 0,
        }
    }
}

/// The hero, as far as the schedule cares. The rest of the game may set any field between two
/// events; the schedule itself changes only `points`, the timeouts and `gallop`.
///
/// ```
/// use sametick_nethack::{Burden, Form, Hero, Swiftness};
///
/// let mut hero = Hero::new(Form::HUMAN);
/// hero.boots = true;
/// hero.burden = Burden::Stressed;
/// assert_eq!(hero.swiftness(), Swiftness::VeryFast);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Hero {
    /// Her shape. [`set_form`](Self::set_form) changes it as the game does.
    pub form: Form,
    /// Her movement points, which wrap around.
    pub points: i16,
    /// While this is active she always goes astray.
    pub stun: Status,
    /// While this is active she goes astray one time in five.
    pub confusion: Status,
    /// A timeout or the flag `form` or `special` makes her very fast, and any other flag fast.
    pub fast: Status,
    /// The turns for which her steed still gallops.
    pub gallop: u64,
    /// Her present burden. Each round samples it as it starts.
    pub burden: Burden,
    /// She wears speed boots.
    pub boots: bool,
    /// She is in a successful prayer, which stops the countdown.
    pub invulnerable: bool,
    /// Her latest command changed her square.
    pub moved: bool,
    /// A run, travel or counted move is under way.
    pub running: bool,
    /// A random monster comes one turn in this many: 25 once the Wizard has been killed or the
    /// invocation done, else 50 below the Castle, else 70.
    pub spawn_one_in: NonZeroU32,
}

impl Hero {
    /// The hero as a game starts: 12 points, no status and no burden.
    pub fn new(form: Form) -> Self {
        Self {
            form,
            points: ACTION_COST,
            stun: Status::default(),
            confusion: Status::default(),
            fast: Status::default(),
            gallop: 0,
            burden: Burden::Unencumbered,
            boots: false,
            invulnerable: false,
            moved: false,
            running: false,
            spawn_one_in: const { NonZeroU32::new(70).unwrap() },
        }
    }

    /// One of her statuses.
    pub fn status_mut(&mut self, kind: StatusKind) -> &mut Status {
        match kind {
            StatusKind::Stun => &mut self.stun,
            StatusKind::Confusion => &mut self.confusion,
            StatusKind::Fast => &mut self.fast,
        }
    }

    /// What her boots and her `fast` status amount to.
    pub fn swiftness(&self) -> Swiftness {
        let fast = self.fast;
        if self.boots || fast.timeout() > 0 || fast.has(Flag::Form) || fast.has(Flag::Special) {
            Swiftness::VeryFast
        } else if fast.is_active() {
            Swiftness::Fast
        } else {
            Swiftness::Normal
        }
    }

    /// Changes her shape. A slower form scales her points down.
    pub fn set_form(&mut self, form: Form) {
        self.form.change(form, &mut self.points);
    }

    /// Does what restoring a saved game does to her: she holds 12 points, whatever she held.
    /// Cloning or serialising a [`Scheduler`](crate::Scheduler) loses nothing.
    pub fn restore_saved_game(&mut self) {
        // QUIRK: spec 9. No trace shows it.
        self.points = ACTION_COST;
    }

    /// QUIRK: spec 9, `turns-riding`. A gallop does nothing for single steps.
    pub(super) fn gallops(&self) -> bool {
        self.gallop > 0 && self.running
    }

    pub(super) fn take_allowance(&mut self, steed: Option<&Monster>, load: Burden, rng: &mut Rng) {
        let base = i16::from(self.form.speed());
        // QUIRK: spec 9, `turns-riding`. A rider who stands still goes at her own speed.
        let amount = match (steed.filter(|_| self.moved), self.swiftness()) {
            (Some(steed), _) => steed.steed_ration(self.gallops(), rng),
            (None, Swiftness::Normal) => base,
            (None, swiftness) => base + swiftness.bonus(rng.rn2(3, "hero's speed bonus")),
        };
        self.points = self.points.wrapping_add(load.leaves(amount)).max(0);
    }

    /// Her allowance under each of the equally likely draws.
    pub(crate) fn possible_allowances(&self, steed: Option<&Monster>) -> Vec<i16> {
        let base = i16::from(self.form.speed());
        let amounts = match steed.filter(|_| self.moved) {
            Some(steed) => steed.possible_rations(self.gallops()),
            None => (0..3).map(|roll| base + self.swiftness().bonus(roll)).collect(),
        };
        amounts.into_iter().map(|amount| self.burden.leaves(amount)).collect()
    }

    pub(super) fn count_down(&mut self) -> Countdown {
        let mut countdown = Countdown::default();
        if !self.invulnerable {
            self.gallop = self.gallop.saturating_sub(1);
            for kind in StatusKind::ALL {
                countdown.tick(kind, self.status_mut(kind));
            }
        }
        countdown
    }
}
