//! The door, which lets one worker out each second (spec section 5).

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::State;
use super::clock::{Clock, Owner};
use super::tasks::TICK_MS;

const BUSY_MS: u64 = 1000;

/// Workers are known by their slots. Leavers are `None`: they do nothing else, so they are alike.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Door {
    pub(super) free_at: u64,
    line: VecDeque<Option<usize>>,
    pass: Option<usize>,
}

impl Door {
    pub(super) fn new(now_ms: u32) -> Self {
        Self { free_at: now_ms.into(), line: VecDeque::new(), pass: None }
    }

    pub(super) fn waiting(&self) -> usize {
        self.line.len()
    }

    /// Whether he goes through now. If not, he has joined the line.
    pub(super) fn lets_through(&mut self, worker: Option<usize>, clock: &mut Clock) -> bool {
        if worker.is_some() && self.pass == worker {
            self.pass = None;
            return true;
        }
        if self.line.is_empty() {
            if self.free_at <= clock.now() {
                self.free_at = clock.now() + BUSY_MS;
                return true;
            }
            clock.set(Owner::Site, self.free_at);
        }
        self.line.push_back(worker);
        false
    }

    pub(super) fn leave_line(&mut self, slot: usize) {
        self.line.retain(|&waiting| waiting != Some(slot));
    }

    pub(super) fn revoke_pass(&mut self, slot: usize) {
        self.pass.take_if(|holder| *holder == slot);
    }

    pub(super) fn renumber(&mut self, from: usize, to: usize) {
        let known = self.line.iter_mut().chain([&mut self.pass]).flatten();
        known.filter(|slot| **slot == from).for_each(|slot| *slot = to);
    }
}

impl State {
    pub(super) fn serve_door(&mut self) {
        let now = self.clock.now();
        if self.door.free_at > now {
            return;
        }
        let Some(first) = self.door.line.pop_front() else { return };
        // A leaver uses his pass long before the door is free again, so he is as good as gone.
        self.door.pass = first;
        if let Some(slot) = first {
            self.set_timer(slot, TICK_MS);
        }
        self.door.free_at = now + BUSY_MS;
        if !self.door.line.is_empty() {
            self.clock.set(Owner::Site, self.door.free_at);
        }
    }
}
