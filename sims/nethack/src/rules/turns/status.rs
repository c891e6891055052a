//! The hero's statuses and the potions that lengthen them (spec 3.5).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Rng, RuleError};

/// One of the hero's three statuses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StatusKind {
    /// She always goes astray.
    Stun,
    /// She goes astray one time in five.
    Confusion,
    /// She may get twelve more points in a turn.
    Fast,
}

impl StatusKind {
    pub(super) const ALL: [Self; 3] = [Self::Stun, Self::Confusion, Self::Fast];
}

/// A lasting source of a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Flag {
    /// Her role and experience level.
    Experience,
    /// Her race.
    Race,
    /// Something that she ate or was given.
    Outside,
    /// Her present form.
    Form,
    /// Any other source.
    Special,
}

impl Flag {
    const ALL: [Self; 5] = [Self::Experience, Self::Race, Self::Outside, Self::Form, Self::Special];
}

/// A timeout and a set of [`Flag`]s. The default is inactive.
///
/// ```
/// use sametick_nethack::{Flag, Status};
///
/// let mut fast = Status::new(5, [Flag::Outside])?;
/// fast.add_timeout(-100);
/// assert_eq!(fast.timeout(), 0);
/// assert!(fast.is_active());
/// # Ok::<(), sametick_nethack::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "(u32, Vec<Flag>)", try_from = "(u32, Vec<Flag>)")]
pub struct Status {
    timeout: u32,
    flags: u8,
}

impl Status {
    /// The longest timeout, in turns.
    pub const MAX_TIMEOUT: u32 = (1 << 24) - 1;

    /// A status with this timeout, at most [`MAX_TIMEOUT`](Self::MAX_TIMEOUT), and these flags.
    pub fn new(timeout: u32, flags: impl IntoIterator<Item = Flag>) -> Result<Self, RuleError> {
        if timeout > Self::MAX_TIMEOUT {
            return Err(RuleError::Timeout(timeout));
        }
        let mut status = Self { timeout, flags: 0 };
        status.set_flags(flags);
        Ok(status)
    }

    /// Whether it has a timeout above 0 or any flag.
    pub fn is_active(self) -> bool {
        self.timeout > 0 || self.flags != 0
    }

    /// The turns that are left.
    pub fn timeout(self) -> u32 {
        self.timeout
    }

    /// Sets the timeout, clamped to its range.
    pub fn set_timeout(&mut self, turns: i64) {
        self.timeout = turns.clamp(0, Self::MAX_TIMEOUT.into()) as u32;
    }

    /// Adds to the timeout, and clamps the sum to its range.
    pub fn add_timeout(&mut self, turns: i64) {
        self.set_timeout(turns.saturating_add(self.timeout.into()));
    }

    /// Whether it has this flag.
    pub fn has(self, flag: Flag) -> bool {
        self.flags & (1 << flag as u8) != 0
    }

    /// Its flags, in the order of [`Flag`].
    pub fn flags(self) -> impl Iterator<Item = Flag> {
        Flag::ALL.into_iter().filter(move |&flag| self.has(flag))
    }

    /// Replaces its flags.
    pub fn set_flags(&mut self, flags: impl IntoIterator<Item = Flag>) {
        self.flags = flags.into_iter().fold(0, |bits, flag| bits | (1 << flag as u8));
    }
}

impl From<Status> for (u32, Vec<Flag>) {
    fn from(status: Status) -> Self {
        (status.timeout, status.flags().collect())
    }
}

impl TryFrom<(u32, Vec<Flag>)> for Status {
    type Error = RuleError;

    fn try_from((timeout, flags): (u32, Vec<Flag>)) -> Result<Self, RuleError> {
        Self::new(timeout, flags)
    }
}

/// What ran out as a turn began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Countdown {
    expired: [bool; 3],
    recovered: [bool; 3],
}

impl Countdown {
    /// The statuses whose timeout reached 0, in the order of [`StatusKind`].
    pub fn expired(self) -> impl Iterator<Item = StatusKind> {
        StatusKind::ALL.into_iter().filter(move |&kind| self.expired[kind as usize])
    }

    /// Those of them, stun or confusion, that no flag keeps up. In the game, recovering
    /// interrupts whatever the hero is busy with.
    pub fn recovered(self) -> impl Iterator<Item = StatusKind> {
        StatusKind::ALL.into_iter().filter(move |&kind| self.recovered[kind as usize])
    }

    pub(super) fn tick(&mut self, kind: StatusKind, status: &mut Status) {
        if status.timeout > 0 {
            status.timeout -= 1;
            self.expired[kind as usize] = status.timeout == 0;
            self.recovered[kind as usize] = kind != StatusKind::Fast && !status.is_active();
        }
    }
}

/// A potion that lengthens a status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Potion {
    /// 8 to 30 turns of confusion.
    Confusion,
    /// 3 to 24 turns of confusion, or none if it is blessed.
    Booze,
    /// 40 to 169 turns of being very fast.
    Speed,
}

/// Whether an item is blessed, uncursed or cursed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Buc {
    /// The best effect.
    Blessed,
    /// The usual effect.
    Uncursed,
    /// The worst effect.
    Cursed,
}

impl Potion {
    /// The status that it lengthens.
    pub fn status(self) -> StatusKind {
        match self {
            Self::Confusion | Self::Booze => StatusKind::Confusion,
            Self::Speed => StatusKind::Fast,
        }
    }

    pub(super) fn turns(self, buc: Buc, rng: &mut Rng) -> i64 {
        let by_buc = |turns: [i64; 3]| turns[buc as usize];
        match self {
            Self::Confusion => by_buc([8, 16, 24]) + i64::from(rng.rn2(7, "turns of confusion")),
            Self::Booze if buc == Buc::Blessed => 0,
            Self::Booze => rng.d(3, 8, "turns of drunkenness") as i64,
            Self::Speed => by_buc([160, 100, 40]) + i64::from(rng.rn2(10, "turns of speed")),
        }
    }
}
