//! The turns that need more than a routine's tick: a belt's, a guest's, and those whose countdown
//! has run out.

use super::routines::Routine;
use super::signals::{READY, REROUTED, RESCALED, REWRITTEN};
use super::{Running, Step, Then, Ways};
use crate::blocks::by_kind;
use crate::rules::state::Boost;
use crate::rules::{Kind, Me};

impl Running<'_> {
    #[inline(always)]
    pub(super) fn visit_belt(&mut self, step: &mut Step) -> Then {
        let site = &mut self.state.conveyors[step.id.index()].site;
        match (site.count_turn(), &mut step.routine) {
            (true, Routine::Conveying(routine)) => routine.follow(self, step.id, &step.ways),
            _ => self.renew(step),
        }
    }

    #[inline(always)]
    pub(super) fn visit_machine(&mut self, step: &mut Step) -> Then {
        if !matches!(step.routine, Routine::Ruled) {
            return self.renew(step);
        }
        let me = Me(step.id);
        self[me].site.countdown.left = 1;
        self.driver.counts.full_updates += 1;
        self.host(Some(step.id));
        let rests = by_kind!(step.id.kind(), K => self.visit::<K>(me));
        self.host(None);
        if rests {
            self[me].site.signals &= !REWRITTEN;
            self.adopt(step, Some(Routine::Resting));
        }
        if self.is_stopped() { Then::Halt } else { Then::Next }
    }

    #[inline(never)]
    fn renew(&mut self, step: &mut Step) -> Then {
        let (id, delta) = (step.id, self.state.delta);
        let site = self.state.site_mut(id);
        site.uncount_turn(delta);
        let runs_out = site.boost != Boost::NONE && site.boost.left <= delta;
        let is_rescaled = runs_out || site.signals & RESCALED != 0;
        if site.signals & REWRITTEN != 0 || (is_rescaled && id.is(Kind::Belt)) {
            return self.update_and_compile(step);
        }
        site.signals &= !RESCALED;
        if runs_out {
            site.boost = Boost::NONE;
            self.stir(id);
        }
        // A projector's boost runs out just before each pulse, so this is common.
        if is_rescaled && step.routine.keeps_a_pace() {
            let routine = Routine::of(self, id, &mut step.ways);
            self.adopt(step, routine);
        } else {
            self.state.site_mut(id).grant_turns(delta);
        }
        Then::Again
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
        site.signals = site.signals & !(REWRITTEN | REROUTED | RESCALED) | READY;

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
        let routine =
            if rests { Some(Routine::Resting) } else { Routine::of(self, id, &mut step.ways) };
        self.adopt(step, routine);
        Then::Next
    }

    #[inline(always)]
    fn adopt(&mut self, step: &mut Step, routine: Option<Routine>) {
        let delta = self.state.delta;
        let site = self.state.site_mut(step.id);
        let Some(routine) = routine else {
            site.signals |= REWRITTEN;
            return;
        };
        // It may have been written to or boosted in its own update.
        if site.signals & (REWRITTEN | RESCALED) == 0 && !matches!(routine, Routine::Ruled) {
            site.grant_turns(delta);
        }
        site.signals |= READY;
        step.routine = routine;
        self.driver.counts.routines += 1;
    }
}
