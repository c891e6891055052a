//! The tight loop. Most updates only count, or move liquids, and need little of the world.

use std::slice::IterMut;

use super::{Running, Step};
use crate::Rng;
use crate::blocks::OwnState;
use crate::rules::power::Stirred;
use crate::rules::state::{Header, Machine};

/// All that a routine's `tick` can reach. It names a machine by its index.
pub(super) struct Scene<'a> {
    pub machines: &'a mut [Machine],
    pub rng: &'a mut Rng,
    /// Hears of each machine whose part in its network may have changed.
    pub stirred: &'a mut Stirred,
    pub time: f32,
    pub delta: f32,
}

/// Why a step needs the whole world.
#[derive(Clone, Copy, Debug)]
pub(super) enum Stop {
    /// Its routine has ticked, and is yet to act.
    Event,
    Belt,
    Outdated,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub(super) fn of(f: &'a mut Running<'_>) -> Self {
        let (time, delta) = (f.state.time, f.state.delta);
        let (machines, rng) = (&mut f.state.machines[..], &mut f.state.rng);
        Self { machines, rng, stirred: &mut f.driver.stirred, time, delta }
    }

    /// Takes steps until one needs more than a scene.
    #[inline(always)]
    pub(super) fn follow<'s>(
        mut self,
        steps: &mut IterMut<'s, Step>,
    ) -> Option<(&'s mut Step, Stop)> {
        for step in steps {
            let me = step.machine as usize;
            let Some(machine) = self.machines.get_mut(me) else { return Some((step, Stop::Belt)) };
            if !machine.header.site.count_turn() {
                return Some((step, Stop::Outdated));
            }
            if step.routine.tick(&mut self, me, &step.ways) {
                return Some((step, Stop::Event));
            }
        }
        None
    }

    #[inline(always)]
    pub(super) fn header(&mut self, index: usize) -> &mut Header {
        &mut self.machines[index].header
    }

    #[inline(always)]
    pub(super) fn parts<K: OwnState>(&mut self, index: usize) -> (&mut K, &mut Header) {
        let machine = &mut self.machines[index];
        (K::of_mut(&mut machine.own), &mut machine.header)
    }
}
