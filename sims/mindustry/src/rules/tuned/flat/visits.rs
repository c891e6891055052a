//! The turns that need more than a routine's tick: a belt's, and those of steps that are out of
//! date.

use super::routines::Routine;
use super::signals::{BOOSTED, READY, REROUTED, RESCALED, REWRITTEN};
use super::{Running, Step, Then, Ways};
use crate::blocks::by_kind;
use crate::rules::state::Boost;
use crate::rules::{Kind, Me};

impl Running<'_> {
    #[inline(always)]
    pub(super) fn visit_belt(&mut self, step: &mut Step) -> Then {
        let delta = self.state.delta;
        let site = &mut self.state.conveyors[step.id.index()].site;
        let is_boosted = site.signals & BOOSTED != 0;
        if site.signals & (REWRITTEN | RESCALED) != 0 || (is_boosted && site.boost.left <= delta) {
            return self.update_and_compile(step);
        }
        if is_boosted {
            site.boost.left -= delta;
        }
        let Routine::Conveying(routine) = &mut step.routine else { return Then::Next };
        routine.follow(self, step.id, &step.ways)
    }

    /// The turn of a machine that has no routine, or whose boost has begun, grown or run out.
    #[inline(always)]
    pub(super) fn renew(&mut self, step: &mut Step) -> Then {
        if let Routine::Ruled = step.routine {
            self.driver.counts.full_updates += 1;
            self.host(Some(step.id));
            let rests = by_kind!(step.id.kind(), K => self.visit::<K>(Me(step.id)));
            self.host(None);
            if rests {
                self[Me(step.id)].site.signals &= !REWRITTEN;
                self.compile(step, true);
            }
            if self.is_stopped() { Then::Halt } else { Then::Next }
        } else if self.peek(step.id).site.signals & REWRITTEN != 0 {
            self.update_and_compile(step)
        } else {
            self.rescale(step)
        }
    }

    /// A projector's boost runs out just before each pulse, so this is common.
    #[inline(never)]
    fn rescale(&mut self, step: &mut Step) -> Then {
        let delta = self.state.delta;
        let site = &mut self[Me(step.id)].site;
        site.signals &= !(RESCALED | BOOSTED);
        if site.boost.left <= delta {
            site.boost = Boost::NONE;
        } else {
            site.signals |= BOOSTED;
        }
        self.stir(step.id);
        if step.routine.keeps_a_pace() {
            self.compile(step, false);
        }
        Then::Again
    }

    #[inline(always)]
    fn compile(&mut self, step: &mut Step, rests: bool) {
        let id = step.id;
        let routine =
            if rests { Some(Routine::Resting) } else { Routine::of(self, id, &mut step.ways) };
        let site = self.state.site_mut(id);
        let Some(routine) = routine else {
            site.signals |= REWRITTEN;
            return;
        };
        site.signals |= if site.boost == Boost::NONE { READY } else { READY | BOOSTED };
        if let Routine::Ruled = routine {
            site.signals |= REWRITTEN;
        }
        step.routine = routine;
        self.driver.counts.routines += 1;
    }

    /// The shared rule's update. It is used again at the next turn, unless a routine can take over.
    #[inline(never)]
    fn update_and_compile(&mut self, step: &mut Step) -> Then {
        let id = step.id;
        self.driver.counts.full_updates += 1;
        let site = self.state.site_mut(id);
        if site.signals & REROUTED != 0 {
            step.ways = Ways::default();
        }
        site.signals = site.signals & !(REWRITTEN | REROUTED | RESCALED | BOOSTED) | READY;

        let rests = if id.is(Kind::Belt) {
            self.update_belt(id);
            self.tell_watchers(id);
            false
        } else {
            by_kind!(id.kind(), K => self.visit::<K>(Me(id)))
        };
        if self.is_stopped() || !self.site(id).is_listed() {
            return Then::Halt;
        }
        self.compile(step, rests);
        Then::Next
    }
}
