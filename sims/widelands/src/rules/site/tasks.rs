//! What a worker does when his timer fires (spec section 5).

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::clock::Owner;
use super::interpreter::Hull;
use super::{EventKind, Site, State, Worker};
use crate::rules::{Action, Construct, Ending, ItemId, RuleError, SiteType};

/// The delay of nearly everything that takes no time of its own.
pub(super) const TICK_MS: u32 = 10;
const IDLE_MS: u32 = 3000;
const PUT_DOWN_MS: u32 = 50;
const PICK_UP_MS: u32 = 20;

/// The time of a step that climbs this many height units.
///
/// ```
/// assert_eq!([-1, 0, 1].map(sametick_widelands::step_ms), [1548, 1800, 2088]);
/// ```
pub fn step_ms(climb: i8) -> u32 {
    climbing_ms(climb.into())
}

fn climbing_ms(climb: i32) -> u32 {
    let grade = climb.max(-8);
    (18 * (44 + (grade + 8) * (grade + 7))) as u32
}

/// What a worker is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Task {
    /// Asking for work, or resting until he is nudged.
    Work,
    /// Returning from the flag.
    Home,
    /// Taking the step between building and flag.
    Walk,
    /// Sending a recruit off.
    Release,
    /// Waiting for a missing colleague.
    Idle,
    /// Carrying a ware to the flag.
    Drop,
    /// Waiting for room on the flag.
    Wait,
    /// Getting through the door.
    Exit,
    /// Bringing a ware in from the flag.
    Fetch,
    /// In the field, until [`Site::worker_back`].
    Away,
}

/// A task on a worker's stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Duty {
    pub(super) task: Task,
    /// `idle` has rested, `wait` has been woken, or `fetch` has reached the flag.
    halfway: bool,
}

impl Duty {
    pub(super) fn new(task: Task) -> Self {
        Self { task, halfway: false }
    }
}

impl State {
    /// Changes the worker in a slot, if there is one.
    fn with(&mut self, slot: usize, change: impl FnOnce(&mut Worker)) {
        if let Some(Some(worker)) = self.slots.get_mut(slot) {
            change(worker);
        }
    }

    /// A timer that fires voids the worker's others, so only the earliest needs to be kept.
    pub(super) fn set_timer(&mut self, slot: usize, delay_ms: u32) {
        let timer = self.clock.timer(self.clock.now() + u64::from(delay_ms));
        self.with(slot, |worker| {
            worker.timer = Some(worker.timer.map_or(timer, |earlier| earlier.min(timer)));
        });
    }

    pub(super) fn push(&mut self, slot: usize, task: Task) {
        self.with(slot, |worker| worker.duties.push(Duty::new(task)));
        self.set_timer(slot, TICK_MS);
    }

    fn pop(&mut self, slot: usize) {
        self.with(slot, |worker| _ = worker.duties.pop());
        self.set_timer(slot, TICK_MS);
    }

    fn walk(&mut self, slot: usize, to_flag: bool) {
        self.with(slot, |worker| {
            worker.on_flag = to_flag;
            worker.duties.push(Duty::new(Task::Walk));
        });
        let slope = i32::from(self.slope);
        self.set_timer(slot, climbing_ms(if to_flag { slope } else { -slope }));
    }

    fn pass_halfway(&mut self, slot: usize, delay_ms: u32) {
        self.with(slot, |worker| {
            worker.duties.last_mut().into_iter().for_each(|d| d.halfway = true)
        });
        self.set_timer(slot, delay_ms);
    }

    pub(super) fn wake(&mut self, slot: usize) {
        self.pass_halfway(slot, TICK_MS);
    }

    /// QUIRK: section 10, `two-main-workers`. A nudge goes to the main slot, even when its worker
    /// has moved up and carries on with his tasks elsewhere.
    pub(super) fn nudge(&mut self) {
        if let Some(slot) = self.main_slot
            && self.slots[slot].as_ref().and_then(Worker::task) == Some(Task::Work)
        {
            self.set_timer(slot, TICK_MS);
        }
    }

    pub(super) fn act(&mut self, kind: &SiteType, slot: usize) -> Result<(), RuleError> {
        let Some(worker) = &mut self.slots[slot] else { return Ok(()) };
        worker.timer = None;
        let Some(&Duty { task, halfway }) = worker.duties.last() else { return Ok(()) };
        let on_flag = worker.on_flag;
        let ware = worker.ware;
        match (task, on_flag, ware) {
            (Task::Work, true, _) => self.push(slot, Task::Home),
            (Task::Work, false, _) => self.ask_for_work(kind, slot)?,
            (Task::Home, true, _) => self.walk(slot, false),
            (Task::Home | Task::Walk | Task::Release, ..) => self.pop(slot),
            (Task::Idle | Task::Wait, ..) if halfway => self.pop(slot),
            (Task::Idle, ..) => self.pass_halfway(slot, IDLE_MS),
            (Task::Wait | Task::Away, ..) => {}
            (Task::Drop, false, Some(_)) if self.flag.is_full() => {
                self.flag.waiting.push_back(slot);
                self.push(slot, Task::Wait);
            }
            (Task::Drop, false, Some(_)) => self.push(slot, Task::Exit),
            (Task::Drop, true, Some(ware)) if !self.flag.is_full() => {
                worker.ware = None;
                self.flag.put(ware);
                self.note(EventKind::Drop(ware));
                self.set_timer(slot, PUT_DOWN_MS);
            }
            (Task::Drop, true, _) => self.walk(slot, false),
            (Task::Drop, false, None) | (Task::Exit, true, _) => self.pop(slot),
            (Task::Exit, false, _) => {
                if self.door.lets_through(Some(slot), &mut self.clock) {
                    self.walk(slot, true);
                }
            }
            (Task::Fetch, false, _) if !halfway => self.push(slot, Task::Exit),
            (Task::Fetch, true, _) if !halfway => self.pick_up(slot),
            (Task::Fetch, true, _) => self.walk(slot, false),
            (Task::Fetch, false, ware) => {
                worker.ware = None;
                if let Some(ware) = ware {
                    self.queue(ware)?.add_one();
                    self.note(EventKind::Fetched(ware));
                }
                self.pop(slot);
            }
        }
        Ok(())
    }

    fn pick_up(&mut self, slot: usize) {
        let marked = self.flag.wares.iter().rposition(|lying| lying.to_fetch);
        let ware = marked.map(|index| self.lift_from_flag(index));
        self.with(slot, |worker| worker.ware = ware);
        self.pass_halfway(slot, PICK_UP_MS);
    }

    fn carry_out(&mut self, slot: usize, ware: ItemId) {
        self.with(slot, |worker| worker.ware = Some(ware));
        self.push(slot, Task::Drop);
    }

    fn count_produced(&mut self, item: ItemId) {
        let total = &mut self.produced[item.index()];
        *total = total.saturating_add(1);
    }

    fn take_surplus(&mut self) -> Option<ItemId> {
        let (item, queue) = ((0..).map(ItemId).zip(&mut self.queues))
            .find(|(_, queue)| !queue.holds_workers && queue.content > queue.limit)?;
        queue.content -= 1;
        Some(item)
    }

    fn ask_for_work(&mut self, kind: &SiteType, slot: usize) -> Result<(), RuleError> {
        if let Some(ware) = self.slots[slot].as_ref().and_then(|worker| worker.ware) {
            self.carry_out(slot, ware);
        } else if self.owed_fetches > 0 {
            self.owed_fetches -= 1;
            self.push(slot, Task::Fetch);
        } else if let Some(ware) = take_last(&mut self.pending_wares) {
            self.count_produced(ware);
            self.carry_out(slot, ware);
        } else if let Some(recruit) = take_last(&mut self.pending_recruits) {
            self.count_produced(recruit);
            self.note(EventKind::Recruit(recruit));
            self.clock.set(Owner::Leaver, self.clock.now() + 1);
            self.push(slot, Task::Release);
        } else if let Some(ware) = self.take_surplus() {
            self.carry_out(slot, ware);
        } else if self.has_vacancy() {
            self.push(slot, Task::Idle);
        } else if self.stack.is_empty() {
            let program = self.school.as_mut().map_or(Ok(kind.main), |s| s.choose(kind))?;
            self.start(kind, program, false)?;
        } else {
            self.serve_program(kind, slot);
        }
        Ok(())
    }

    /// QUIRK: section 10, `fetch-skips-produce`. Nothing checks that the site has performed the
    /// action, so a worker who asks during the wait before it loses the product, or leaves early.
    fn serve_program(&mut self, kind: &SiteType, slot: usize) {
        let is_marked = self.stack.last().is_some_and(|top| top.mark.is_some());
        match self.current_action(kind) {
            Some(Action::Produce(_) | Action::Recruit(_)) => self.proceed(),
            Some(Action::CallWorker { .. } | Action::Construct(_)) if is_marked => self.proceed(),
            Some(Action::CallWorker { job, .. }) => self.go_away(slot, job),
            Some(Action::Construct(construct)) => match self.building_material(construct) {
                Some(ware) => {
                    self.queues[ware.index()].content -= 1;
                    self.go_away(slot, &construct.job);
                }
                None => self.fail(kind),
            },
            _ => {}
        }
    }

    fn building_material(&self, construct: &Construct) -> Option<ItemId> {
        let wares = match &self.stack.last()?.hull {
            Hull::NotPicked => &construct.wares,
            Hull::Lacking(wares) => wares,
            Hull::Finished => return None,
        };
        wares.iter().copied().find(|&ware| self.content(ware) > 0)
    }

    fn go_away(&mut self, slot: usize, job: &Arc<str>) {
        self.mark_top(Some(Ending::Failed));
        self.with(slot, |worker| worker.duties.push(Duty::new(Task::Away)));
        self.note(EventKind::Field(job.clone()));
    }
}

fn take_last(pending: &mut Vec<(ItemId, u32)>) -> Option<ItemId> {
    let (item, count) = pending.pop()?;
    if count > 1 {
        pending.push((item, count - 1));
    }
    Some(item)
}

impl Site {
    /// The worker who was away is inside, perhaps with a ware, and asks for work now. `ok` is false
    /// if his field work failed.
    pub fn worker_back(&mut self, ok: bool, carrying: Option<ItemId>) -> Result<(), RuleError> {
        let Self { kind, state } = self;
        carrying.map_or(Ok(()), |ware| state.check_item(ware))?;
        let is_away = |&slot: &usize| {
            state.slots[slot].as_ref().is_some_and(|worker| worker.task() == Some(Task::Away))
        };
        let slot = (state.main_slot.into_iter().chain(0..state.slots.len()).find(is_away))
            .ok_or_else(|| RuleError::invalid("no worker is away"))?;
        let ending = match state.current_action(kind) {
            _ if ok => None,
            Some(Action::CallWorker { on_failure, .. }) => Some(*on_failure),
            Some(Action::Construct(_)) => Some(Ending::Failed),
            _ if state.stack.is_empty() => {
                return Err(RuleError::Undefined("field work fails while no program runs"));
            }
            _ => None,
        };
        if ending == Some(Ending::Completed) && state.has_vacancy() {
            return Err(RuleError::Undefined("field work completes a program despite a vacancy"));
        }
        state.with(slot, |worker| {
            worker.duties.pop();
            worker.on_flag = false;
            worker.ware = carrying;
        });
        if ending.is_some() {
            state.end(kind, ending);
        }
        state.ask_for_work(kind, slot)?;
        state.tidy();
        Ok(())
    }
}
