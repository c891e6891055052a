//! The stack of programs, and the site's turn (spec section 4).

use std::sync::Arc;

use sametick_core::Budget;
use serde::{Deserialize, Serialize};

use super::tasks::TICK_MS;
use super::{EventKind, Site, State, school};
use crate::rules::ground::Dig;
use crate::rules::{Action, Construct, Ending, ItemId, ProgramId, Reaction, RuleError, SiteType};

const AFTER_END_MS: u32 = 50;
const RETRY_MS: u64 = 10_000;
const STOPPED_MS: u32 = 20_000;
/// Shipped programs go three deep.
pub(super) const DEEPEST: usize = 1000;

/// The hull that a frame's `construct` picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Hull {
    NotPicked,
    Lacking(Arc<[ItemId]>),
    Finished,
}

/// One running program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Frame {
    /// The program.
    pub program: ProgramId,
    /// The index of its next action.
    pub index: usize,
    /// The result of the program that it called; `Failed` also stands for a worker sent out.
    pub mark: Option<Ending>,
    /// Whether it was started by [`Site::force`], and so runs in a stopped site.
    pub forced: bool,
    pub(super) hull: Hull,
}

impl State {
    pub(super) fn start(
        &mut self,
        kind: &SiteType,
        program: ProgramId,
        forced: bool,
    ) -> Result<(), RuleError> {
        if self.stack.len() >= DEEPEST {
            let program = kind.program(program).name.clone();
            return Err(RuleError::CallDepth { program, limit: DEEPEST });
        }
        self.stack.push(Frame { program, index: 0, mark: None, forced, hull: Hull::NotPicked });
        let soonest = self.clock.now() + u64::from(TICK_MS);
        self.clock.alarm_at(soonest.max(self.retry_at[program.index()]));
        Ok(())
    }

    pub(super) fn proceed(&mut self) {
        self.mark_top(None);
        self.move_on(TICK_MS);
    }

    fn move_on(&mut self, delay_ms: u32) {
        if let Some(top) = self.stack.last_mut() {
            top.index += 1;
        }
        self.clock.alarm_in(delay_ms);
    }

    pub(super) fn mark_top(&mut self, mark: Option<Ending>) {
        if let Some(top) = self.stack.last_mut() {
            top.mark = mark;
        }
    }

    pub(super) fn end(&mut self, kind: &SiteType, ending: Option<Ending>) {
        let Some(Frame { program, .. }) = self.stack.pop() else { return };
        self.note(EventKind::End(program, ending));
        self.mark_top(ending);
        // QUIRK: section 10, `site-barbarians_coalmine`. A `main` that does its work and then ends
        // with `return=skipped` pays this delay in every cycle.
        self.retry_at[program.index()] = match ending {
            Some(Ending::Failed | Ending::Skipped) => self.clock.now() + RETRY_MS,
            Some(Ending::Completed) | None => 0,
        };
        // QUIRK: section 10, `whatif-depletion-barbarians_coalmine`. Every completed program
        // trains, a called one too.
        if ending == Some(Ending::Completed) {
            self.train(kind);
        }
        // QUIRK: section 10, `full-flag`. Only an end moves productivity, so it stands still while
        // the worker waits at a full flag.
        self.productivity.program_ended(self.clock.now_ms, ending);
        self.clock.alarm_in(if kind.trains { school::AFTER_END_MS } else { AFTER_END_MS });
        self.in_school(|school, state| school.program_ended(state, ending));
    }

    pub(super) fn fail(&mut self, kind: &SiteType) {
        self.end(kind, Some(Ending::Failed));
    }

    pub(super) fn current_action<'k>(&self, kind: &'k SiteType) -> Option<&'k Action> {
        let top = self.stack.last()?;
        kind.program(top.program).actions.get(top.index)
    }

    pub(super) fn turn(&mut self, kind: &SiteType, budget: &mut Budget) -> Result<(), RuleError> {
        if self.has_vacancy() {
            while !self.stack.is_empty() {
                self.fail(kind);
            }
            return Ok(());
        }
        let Some(&Frame { program, index, mark, forced, .. }) = self.stack.last() else {
            self.nudge();
            return Ok(());
        };
        let Some(action) = self.current_action(kind) else {
            self.end(kind, Some(Ending::Completed));
            return Ok(());
        };
        self.note(EventKind::Step(program, index));
        // QUIRK: section 10, `stop-mine`. Stopping bites at index 0 of any program, a called one
        // too, and again when a leading `call` returns.
        if self.surroundings.stopped && index == 0 && !forced {
            self.fail(kind);
            self.clock.alarm_in(STOPPED_MS);
            return Ok(());
        }
        budget.spend(self.work_of(action))?;
        self.perform(kind, action, mark)
    }

    /// The units of work that an action costs beyond its timer.
    fn work_of(&self, action: &Action) -> u64 {
        let slots_and_queues = self.slots.len() + self.queues.len();
        (match action {
            Action::Return { conditions, .. } => conditions.len() * slots_and_queues / 4,
            Action::Consume(groups) => {
                let names: usize = groups.iter().map(|group| 1 + group.items.len()).sum();
                names * self.queues.len() / 4
            }
            Action::Produce(list) | Action::Recruit(list) => list.len() / 4,
            Action::Mine(mine) => self.ground.work(*mine),
            Action::Construct(construct) => construct.wares.len(),
            _ => 0,
        }) as u64
    }

    fn perform(
        &mut self,
        kind: &SiteType,
        action: &Action,
        mark: Option<Ending>,
    ) -> Result<(), RuleError> {
        match action {
            Action::Return { ending, unless, conditions } => {
                if conditions.iter().all(|condition| self.holds(kind, condition) != *unless) {
                    self.end(kind, Some(*ending));
                } else {
                    self.proceed();
                }
            }
            Action::Sleep { duration_ms } | Action::Animate { duration_ms, .. } => {
                if *duration_ms == u32::MAX {
                    return Err(RuleError::Undefined("a duration is exactly 2^32-1 ms"));
                }
                self.move_on(*duration_ms);
            }
            Action::PlaySound | Action::Script => self.proceed(),
            Action::Call { program, on } => match (mark, on.filter(|on| Some(on.0) == mark)) {
                (None, _) => self.start(kind, *program, false)?,
                (_, None) => self.proceed(),
                (_, Some((_, Reaction::Repeat))) => {
                    self.mark_top(None);
                    self.clock.alarm_in(TICK_MS);
                }
                // QUIRK: section 10, `call-handling`. `fail`, `complete` and `skip` report no
                // result, so the caller's caller calls it again.
                (_, Some((_, Reaction::End))) => self.end(kind, None),
            },
            Action::Consume(groups) if self.consume(groups) => self.proceed(),
            Action::Consume(_) => self.fail(kind),
            Action::Produce(wares) => {
                self.pending_wares.clone_from(wares);
                self.nudge();
            }
            Action::Recruit(workers) => {
                self.pending_recruits.clone_from(workers);
                self.nudge();
            }
            Action::CallWorker { .. } => self.nudge(),
            Action::Mine(mine) => match self.ground.dig(*mine, &mut self.rng) {
                Dig::Found => self.proceed(),
                Dig::Nothing => self.fail(kind),
                Dig::NothingButExperience => {
                    self.train(kind);
                    self.fail(kind);
                }
            },
            Action::Construct(construct) => self.construct(kind, construct),
            &Action::CheckSoldier { skill, level } => {
                let is_there = self.school.as_mut().is_some_and(|s| s.check_soldier(skill, level));
                self.proceed_or_skip(kind, is_there);
            }
            &Action::Train { skill, level } => {
                let before = self.school.as_mut().and_then(|s| s.train_soldier(skill, level));
                if let Some(before) = before {
                    self.note(EventKind::Train(skill, before));
                }
                self.proceed_or_skip(kind, before.is_some());
            }
            Action::CallMissing(program) => {
                return Err(RuleError::NoProgram { program: program.clone() });
            }
        }
        Ok(())
    }

    fn proceed_or_skip(&mut self, kind: &SiteType, proceeds: bool) {
        if proceeds {
            self.proceed();
        } else {
            self.end(kind, Some(Ending::Skipped));
        }
    }

    fn construct(&mut self, kind: &SiteType, construct: &Construct) {
        let shore = &self.surroundings.shore;
        if construct.wares.iter().all(|&ware| self.content(ware) == 0) {
            return self.fail(kind);
        } else if !shore.hulls.is_empty() {
            let pick = self.rng.raw("the hull to work on") as usize % shore.hulls.len();
            if let Some(top) = self.stack.last_mut() {
                top.hull = shore.hulls[pick].clone().map_or(Hull::Finished, Hull::Lacking);
            }
        } else if shore.spots > 0 {
            self.rng.raw("the place for a new hull");
        } else {
            let ending = if shore.wanted { Ending::Failed } else { Ending::Skipped };
            return self.end(kind, Some(ending));
        }
        self.nudge();
    }
}

impl Site {
    /// Starts a program on top of the stack, as the game does to send a scout to a flag.
    pub fn force(&mut self, program: ProgramId) -> Result<(), RuleError> {
        if program.index() >= self.kind.programs.len() {
            return Err(RuleError::invalid("the program belongs to another site"));
        }
        self.state.start(&self.kind, program, true)
    }
}
