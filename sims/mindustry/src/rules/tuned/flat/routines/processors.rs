//! The processor's routine.

use super::needs::Needs;
use super::prelude::*;
use crate::blocks::processor::Processor;
use crate::logic::run::ProcessorId;

#[derive(Clone, Debug)]
pub(in super::super) struct Processing {
    needs: Needs,
    processor: ProcessorId,
}

impl Processing {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, _: &mut Ways) -> Option<Routine> {
        let mut needs = Needs::of(f, me, dt)?;
        needs.review(&f[me]);
        Some(Self { needs, processor: f.peek_own::<Processor>(me.id()).id.0 }.into())
    }
}

impl Follows for Processing {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        self.needs.settle(scene, me, true);
        true
    }

    #[inline(always)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        f.run_processor(self.processor, f[me].efficiency * self.needs.dt, f[me].site.enabled);
    }
}
