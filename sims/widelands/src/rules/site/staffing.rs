//! Who works in which slot, and how they learn (spec section 5).

use serde::{Deserialize, Serialize};

use super::clock::Timer;
use super::tasks::Duty;
use super::{Site, State, Task};
use crate::rules::{ItemId, RuleError, SiteType, WorkerTypeId};

/// The occupant of a slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Worker {
    kind: WorkerTypeId,
    experience: u32,
    pub(super) on_flag: bool,
    pub(super) ware: Option<ItemId>,
    pub(super) duties: Vec<Duty>,
    pub(super) timer: Option<Timer>,
}

impl Worker {
    pub(super) fn hire(
        site: &SiteType,
        kind: WorkerTypeId,
        points: u32,
    ) -> Result<Self, RuleError> {
        let experience = match site.promotions.get(kind.index()) {
            None => return Err(RuleError::invalid("the worker type belongs to another site")),
            Some(None) => 0,
            Some(Some((needed, _))) if points < *needed => points,
            Some(Some((needed, _))) => {
                let name = site.worker_type_name(kind);
                return Err(RuleError::invalid(format!(
                    "a `{name}` is promoted at {needed} points, so he cannot have {points}"
                )));
            }
        };
        Ok(Self { kind, experience, on_flag: false, ware: None, duties: Vec::new(), timer: None })
    }

    /// His type.
    pub fn kind(&self) -> WorkerTypeId {
        self.kind
    }

    /// His points, which are 0 for a type that does not learn.
    pub fn experience(&self) -> u32 {
        self.experience
    }

    /// His top task. Only a worker who has been the main worker has any.
    pub fn task(&self) -> Option<Task> {
        self.duties.last().map(|duty| duty.task)
    }

    /// The ware in his hands.
    pub fn carrying(&self) -> Option<ItemId> {
        self.ware
    }
}

pub(super) fn hire_all(
    kind: &SiteType,
    workers: &[Option<(WorkerTypeId, u32)>],
) -> Result<Vec<Option<Worker>>, RuleError> {
    if workers.len() != kind.positions.len() {
        let slots = kind.positions.len();
        let found = workers.len();
        let cause = format!("`workers` needs one entry per slot: {slots}, not {found}");
        return Err(RuleError::invalid(cause));
    }
    let hire = |(worker_type, points), position| {
        let worker = Worker::hire(kind, worker_type, points)?;
        if kind.qualifies(worker_type, position) {
            return Ok(worker);
        }
        let [name, slot] = [worker_type, position].map(|id| kind.worker_type_name(id));
        Err(RuleError::invalid(format!("a `{name}` does not qualify for the slot of a `{slot}`")))
    };
    (workers.iter().zip(&kind.positions))
        .map(|(worker, &position)| worker.map(|worker| hire(worker, position)).transpose())
        .collect()
}

impl State {
    pub(super) fn has_vacancy(&self) -> bool {
        self.slots.iter().any(Option::is_none)
    }

    pub(super) fn train(&mut self, kind: &SiteType) {
        for worker in self.slots.iter_mut().flatten() {
            let Some((needed, becomes)) = kind.promotions[worker.kind.index()] else { continue };
            worker.experience += 1;
            if worker.experience >= needed {
                worker.kind = becomes;
                worker.experience = 0;
            }
        }
    }

    pub(super) fn restart(&mut self) {
        self.main_slot = self.main_slot.or_else(|| self.slots.iter().position(Option::is_some));
        let Some(slot) = self.main_slot else { return };
        let Some(worker) = self.slots[slot].as_mut().filter(|w| w.task() != Some(Task::Away))
        else {
            return;
        };
        worker.duties.clear();
        worker.timer = None;
        self.leave_lines(slot);
        self.push(slot, Task::Work);
    }

    fn leave_lines(&mut self, slot: usize) {
        self.door.leave_line(slot);
        self.flag.waiting.retain(|&waiting| waiting != slot);
    }

    /// The slot of the first worker who has outgrown it and qualifies for the vacancy.
    fn successor(&self, kind: &SiteType, vacancy: usize) -> Option<usize> {
        let wanted = kind.positions[vacancy];
        self.slots.iter().zip(&kind.positions).position(|(worker, &own)| {
            worker.as_ref().is_some_and(|worker| {
                worker.kind != own
                    && own != wanted
                    && kind.qualifies(wanted, own)
                    && kind.qualifies(worker.kind, wanted)
            })
        })
    }

    fn move_up(&mut self, from: usize, to: usize) {
        self.slots.swap(from, to);
        self.door.renumber(from, to);
        self.flag.waiting.iter_mut().filter(|slot| **slot == from).for_each(|slot| *slot = to);
    }

    fn check_slot(&self, slot: usize) -> Result<(), RuleError> {
        if slot < self.slots.len() {
            return Ok(());
        }
        let last = self.slots.len() - 1;
        Err(RuleError::invalid(format!("there is no slot {slot}: they go from 0 to {last}")))
    }
}

impl Site {
    /// Each slot's worker.
    pub fn workers(&self) -> &[Option<Worker>] {
        &self.state.slots
    }

    /// The slot whose worker carries wares and goes into the field. It can be vacant.
    pub fn main_slot(&self) -> Option<usize> {
        self.state.main_slot
    }

    /// The worker in the main slot.
    pub fn main_worker(&self) -> Option<&Worker> {
        self.state.slots[self.state.main_slot?].as_ref()
    }

    /// A worker arrives in answer to the request of `for_slot`. Returns the slot that he takes.
    pub fn worker_arrives(
        &mut self,
        worker_type: WorkerTypeId,
        experience: u32,
        for_slot: usize,
    ) -> Result<usize, RuleError> {
        let Self { kind, state } = self;
        state.check_slot(for_slot)?;
        let worker = Worker::hire(kind, worker_type, experience)?;
        let vacant = (0..state.slots.len()).filter(|&slot| state.slots[slot].is_none());
        let ranked = vacant.filter_map(|slot| {
            let grades_below = kind.career(kind.positions[slot]).position(|t| t == worker_type)?;
            Some((grades_below, grades_below > 0 || slot != for_slot, slot))
        });
        let (.., slot) =
            ranked.min().ok_or(RuleError::Undefined("an arriving worker fits no vacant slot"))?;
        state.slots[slot] = Some(worker);
        state.restart();
        Ok(slot)
    }

    /// Sends a worker off for good, with whatever he carries. Others may move up.
    pub fn evict(&mut self, slot: usize) -> Result<(), RuleError> {
        let Self { kind, state } = self;
        state.check_slot(slot)?;
        if state.slots[slot].take().is_none() {
            return Err(RuleError::invalid(format!("slot {slot} is vacant")));
        }
        state.leave_lines(slot);
        state.door.revoke_pass(slot);
        state.main_slot.take_if(|main| *main == slot);
        let mut vacancy = slot;
        while let Some(from) = state.successor(kind, vacancy) {
            state.move_up(from, vacancy);
            vacancy = from;
        }
        state.restart();
        Ok(())
    }
}
