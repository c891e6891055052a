//! The flag in front of the site (spec sections 5 and 8).

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::clock::Schedule;
use super::{Site, State};
use crate::rules::{ItemId, RuleError};

const CAPACITY: usize = 8;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Lying {
    pub(super) ware: ItemId,
    pub(super) to_fetch: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Flag {
    pub(super) wares: Vec<Lying>,
    /// The slots of the workers who wait for room.
    pub(super) waiting: VecDeque<usize>,
    pub(super) pickup: Option<Schedule>,
    kept_clear: bool,
}

impl Flag {
    pub(super) fn is_full(&self) -> bool {
        self.wares.len() >= CAPACITY
    }

    pub(super) fn is_overfull(&self) -> bool {
        self.wares.len() > CAPACITY
    }

    pub(super) fn put(&mut self, ware: ItemId) {
        self.wares.push(Lying { ware, to_fetch: false });
    }

    fn ware_at(&self, index: usize) -> Result<ItemId, RuleError> {
        self.wares.get(index).map(|lying| lying.ware).ok_or_else(|| {
            let count = self.wares.len();
            RuleError::invalid(format!("the flag has no ware at index {index}: it holds {count}"))
        })
    }
}

impl State {
    pub(super) fn lift_from_flag(&mut self, index: usize) -> ItemId {
        if let Some(slot) = self.flag.waiting.pop_front() {
            self.wake(slot);
        }
        self.flag.wares.remove(index).ware
    }

    pub(super) fn clear_flag_if_asked(&mut self) {
        while self.flag.kept_clear && !self.flag.wares.is_empty() {
            self.lift_from_flag(0);
        }
    }

    pub(super) fn pick_up_if_due(&mut self) {
        let now = self.clock.now();
        let is_due = self.flag.pickup.as_mut().is_some_and(|pickup| pickup.strikes(now));
        if is_due && !self.flag.wares.is_empty() {
            self.lift_from_flag(0);
        }
    }
}

impl Site {
    /// The wares on the flag, oldest first. There are at most 8.
    pub fn flag(&self) -> impl ExactSizeIterator<Item = ItemId> {
        self.state.flag.wares.iter().map(|lying| lying.ware)
    }

    /// While on, every ware leaves the flag at once.
    pub fn keep_flag_clear(&mut self, on: bool) {
        self.state.flag.kept_clear = on;
        self.state.tidy();
    }

    /// From `every_ms` from now on, the first ware leaves the flag at that interval. 0 ends it.
    pub fn schedule_pickup(&mut self, every_ms: u32) {
        self.state.flag.pickup = Schedule::starting(self.state.clock.now(), every_ms);
    }

    /// Someone else puts a ware on the flag.
    pub fn put_on_flag(&mut self, ware: ItemId) -> Result<(), RuleError> {
        self.state.check_item(ware)?;
        if self.state.flag.is_full() {
            return Err(RuleError::invalid(format!("the flag holds {CAPACITY} wares already")));
        }
        self.state.flag.put(ware);
        self.state.tidy();
        Ok(())
    }

    /// Someone else takes the ware at this index from the flag.
    pub fn take_from_flag(&mut self, index: usize) -> Result<ItemId, RuleError> {
        self.state.flag.ware_at(index)?;
        Ok(self.state.lift_from_flag(index))
    }

    /// The economy routes the ware at this index of the flag into the site.
    pub fn fetch(&mut self, index: usize) -> Result<(), RuleError> {
        let state = &mut self.state;
        state.queue(state.flag.ware_at(index)?)?;
        if state.main_slot.is_some_and(|slot| state.slots[slot].is_none()) {
            return Err(RuleError::Undefined("a ware is fetched while the main slot is vacant"));
        }
        state.flag.wares[index].to_fetch = true;
        state.owed_fetches = state.owed_fetches.saturating_add(1);
        state.nudge();
        Ok(())
    }
}
