//! Input queues, and `consume` (spec sections 4 and 8).

use serde::{Deserialize, Serialize};

use super::clock::{Owner, Schedule};
use super::tasks::TICK_MS;
use super::{Site, State};
use crate::rules::{Group, Input, ItemId, RuleError};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Queue {
    pub(super) content: u8,
    pub(super) limit: u8,
    pub(super) capacity: u8,
    pub(super) holds_workers: bool,
    pub(super) supply: Option<Schedule>,
    kept_full: bool,
    consumed: u64,
    /// What the `consume` in progress would take.
    claimed: u8,
}

impl Queue {
    pub(super) fn new(input: &Input) -> Self {
        Self {
            content: 0,
            limit: input.amount,
            capacity: input.amount,
            holds_workers: input.worker,
            supply: None,
            kept_full: false,
            consumed: 0,
            claimed: 0,
        }
    }

    pub(super) fn add_one(&mut self) {
        self.content += u8::from(self.content < self.capacity);
    }

    pub(super) fn top_up(&mut self) {
        if self.kept_full {
            self.content = self.content.max(self.limit);
        }
    }

    pub(super) fn receive_supply(&mut self, now: u64) {
        if self.supply.as_mut().is_some_and(|supply| supply.strikes(now)) {
            self.content += u8::from(self.content < self.limit);
        }
    }

    fn capped(&self, count: u32) -> u8 {
        count.min(self.capacity.into()) as u8
    }
}

impl State {
    pub(super) fn queue(&mut self, item: ItemId) -> Result<&mut Queue, RuleError> {
        self.check_item(item)?;
        let name = &self.items.list()[item.index()];
        (self.queues.get_mut(item.index()))
            .ok_or_else(|| RuleError::invalid(format!("`{name}` is not an input of the site")))
    }

    pub(super) fn content(&self, item: ItemId) -> u8 {
        self.queues.get(item.index()).map_or(0, |queue| queue.content)
    }

    pub(super) fn has(&self, group: &Group) -> bool {
        let held: u32 = group.items.iter().map(|&item| u32::from(self.content(item))).sum();
        !group.items.is_empty() && held >= group.count.into()
    }

    /// Takes every group from the queues, or nothing.
    pub(super) fn consume(&mut self, groups: &[Group]) -> bool {
        self.wanted.clear();
        self.wanted.extend(groups.iter().map(|group| Some(group.count)));
        for (item, queue) in (0..).map(ItemId).zip(&mut self.queues) {
            let mut offer = queue.content;
            queue.claimed = 0;
            for (group, open) in groups.iter().zip(&mut self.wanted) {
                let Some(wanted) = open.filter(|_| group.items.contains(&item)) else { continue };
                queue.claimed = queue.claimed.wrapping_add(wanted.min(offer));
                if wanted <= offer {
                    offer -= wanted;
                    *open = None;
                } else {
                    // QUIRK: section 4, `consume-groups`. The offer does not shrink, so the next
                    // group can take the same wares.
                    *open = Some(wanted - offer);
                }
            }
        }
        if self.wanted.iter().any(Option::is_some) {
            return false;
        }
        for queue in &mut self.queues {
            // QUIRK: section 4, `consume-groups`. A queue that loses more than it holds is full.
            queue.content = queue.content.checked_sub(queue.claimed).unwrap_or(queue.capacity);
            queue.consumed = queue.consumed.saturating_add(queue.claimed.into());
        }
        true
    }
}

impl Site {
    /// How many of an item its queue holds.
    pub fn input(&self, item: ItemId) -> u8 {
        self.state.content(item)
    }

    /// How many of an item `consume` has taken, from a queue of wares or of workers.
    pub fn consumed(&self, item: ItemId) -> u64 {
        self.state.queues.get(item.index()).map_or(0, |queue| queue.consumed)
    }

    /// Adds one to a queue, unless it is at its capacity.
    pub fn deliver(&mut self, item: ItemId) -> Result<(), RuleError> {
        self.state.queue(item).map(Queue::add_one)
    }

    /// Sets a queue's content, capped by its capacity.
    pub fn set_input(&mut self, item: ItemId, count: u32) -> Result<(), RuleError> {
        let queue = self.state.queue(item)?;
        queue.content = queue.capped(count);
        self.state.tidy();
        Ok(())
    }

    /// Sets a queue's limit, capped by its capacity. Workers above it leave at once; wares are
    /// carried out when the main worker next asks for work.
    pub fn set_limit(&mut self, item: ItemId, count: u32) -> Result<(), RuleError> {
        let state = &mut self.state;
        let queue = state.queue(item)?;
        queue.limit = queue.capped(count);
        if queue.holds_workers {
            let leavers = queue.content.saturating_sub(queue.limit);
            queue.content -= leavers;
            for _ in 0..leavers {
                state.clock.set(Owner::Leaver, state.clock.now() + u64::from(TICK_MS));
            }
        }
        state.tidy();
        Ok(())
    }

    /// While on, every queue below its limit is filled to it at once.
    pub fn keep_full(&mut self, on: bool) {
        self.state.queues.iter_mut().for_each(|queue| queue.kept_full = on);
        self.state.tidy();
    }

    /// Like [`keep_full`](Self::keep_full), for one queue.
    pub fn keep_input_full(&mut self, item: ItemId, on: bool) -> Result<(), RuleError> {
        self.state.queue(item)?.kept_full = on;
        self.state.tidy();
        Ok(())
    }

    /// From `every_ms` from now on, one item arrives at that interval, and is lost if the queue is
    /// at its limit. 0 ends it.
    pub fn schedule_supply(&mut self, item: ItemId, every_ms: u32) -> Result<(), RuleError> {
        let schedule = Schedule::starting(self.state.clock.now(), every_ms);
        self.state.queue(item)?.supply = schedule;
        Ok(())
    }
}
