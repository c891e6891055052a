//! A step's `out` (spec 4).

use schemars::JsonSchema;
use serde::Serialize;

use super::op::Answer;
use crate::{Flag, Hero, Monster, Pace, Status, StatusKind};

/// What a step of `nethack.turns` shows. Which keys it has depends on the operation and event.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct TurnsObservation {
    /// `hero`, `monster`, `turn_ending`, `spawn` or `turn`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) event: Option<&'static str>,
    /// The turn counter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) turn: Option<u64>,
    /// The monster that acts.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) id: Option<u32>,
    /// The movement points of the monster concerned, or else the hero's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) points: Option<i16>,
    /// `[id, points]` for the whole list, head first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) monsters: Option<Vec<(u32, i16)>>,
    /// The hero's timeouts and the gallop counter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) timeouts: Option<Timeouts>,
    /// The statuses whose timeout has just run out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) expired: Option<Vec<StatusKind>>,
    /// Those of them, stun or confusion, that no flag keeps up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) recovered: Option<Vec<StatusKind>>,
    /// The number of `hero` events in a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) hero_actions: Option<u64>,
    /// `[id, number of its events]` in a run, head first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) monster_actions: Option<Vec<(u32, u64)>>,
    /// The number of `spawn` events in a run.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) spawns: Option<u64>,
    /// The monster's pace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) pace: Option<Pace>,
    /// The monster's innate pace.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) innate: Option<Pace>,
    /// The gallop counter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) gallop: Option<u64>,
    /// The status's timeout.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) timeout: Option<u32>,
    /// The status's flags.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) flags: Option<Vec<Flag>>,
    /// Whether she found no way to stray.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) gave_up: Option<bool>,
    /// Where she really goes or aims.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) dir: Option<Answer>,
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub(super) struct Timeouts {
    /// The turns of stun that are left.
    stun: u32,
    /// The turns of confusion that are left.
    confusion: u32,
    /// The turns of being very fast that are left.
    fast: u32,
    /// The turns of gallop that are left.
    gallop: u64,
}

impl Timeouts {
    pub(super) fn of(hero: &Hero) -> Self {
        Self {
            stun: hero.stun.timeout(),
            confusion: hero.confusion.timeout(),
            fast: hero.fast.timeout(),
            gallop: hero.gallop,
        }
    }
}

impl TurnsObservation {
    pub(super) fn show_status(&mut self, status: Status) {
        self.timeout = Some(status.timeout());
        self.flags = Some(status.flags().collect());
    }

    pub(super) fn show_paces(&mut self, monster: &Monster) {
        self.pace = Some(monster.pace);
        self.innate = Some(monster.innate);
    }
}
