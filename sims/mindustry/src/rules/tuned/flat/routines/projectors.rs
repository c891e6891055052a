//! The routine of overdrive projectors and domes.

use super::needs::Needs;
use super::prelude::*;
use crate::blocks::overdrive::Overdrive;

#[derive(Clone, Debug)]
pub(in super::super) struct Projecting {
    needs: Needs,
    /// Its boost item, if it has one.
    boost: Option<(Item, i32)>,
    reload: f32,
    use_time: f32,
    delta: f32,
}

impl Projecting {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, _: &mut Ways) -> Option<Routine> {
        let (stats, needs) = (f.stats(me.id()), Needs::of(f, me, dt)?);
        let boost = match (stats.has_boost, &stats.boost_items[..]) {
            (false, []) => None,
            (true, &[stack]) => Some(stack),
            _ => return None,
        };
        Some(
            Self { needs, boost, reload: stats.reload, use_time: stats.use_time, delta: f.delta() }
                .into(),
        )
    }
}

impl Follows for Projecting {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let header = scene.header(me);
        if header.take_ready() {
            self.needs.review(header);
        }
        let efficiency = self.needs.settle(scene, me, true);
        let (own, header) = scene.parts::<Overdrive>(me);
        let is_fed = self.boost.map(|(item, count)| header.items.held(item) >= count);
        own.charge_up(efficiency, is_fed, self.delta, self.needs.dt);
        own.charge >= self.reload || own.use_progress >= self.use_time
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        if Overdrive::discharge(f, me) {
            self.needs.deduct(f, me);
            if let Some(stack) = self.boost {
                f.use_up(me.id(), stack, self.needs.capacity);
            }
            f[me].stay_ready_if(true);
        }
    }
}
