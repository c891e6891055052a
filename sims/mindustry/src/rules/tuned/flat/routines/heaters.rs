//! The routines of crafters that give off heat.

use super::crafters::Crafting;
use super::pace::Pace;
use super::prelude::*;
use crate::blocks::heater::Heater;

#[derive(Clone, Debug)]
struct Warmth {
    output: f32,
    step: f32,
    /// Whether its heat has changed in this update.
    is_new: bool,
}

impl Warmth {
    /// Moves its heat on once `efficiency` is settled, and returns whether that has changed it.
    #[inline(always)]
    fn follow(&mut self, scene: &mut Scene<'_>, me: usize) -> bool {
        let (own, header) = scene.parts::<Heater>(me);
        let heat = toward(own.heat, self.output * header.efficiency, self.step);
        self.is_new = std::mem::replace(&mut own.heat, heat) != heat;
        header.meter.heat += f64::from(heat);
        self.is_new
    }
}

/// A heater that makes nothing else.
#[derive(Clone, Debug)]
pub(in super::super) struct Heating {
    pace: Pace,
    warmth: Warmth,
}

impl Heating {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, own) = (f.stats(me.id()), &f.peek_own::<Heater>(me.id()).crafter);
        let Some(pace) = Pace::of(f, me, dt, own) else { return Some(Routine::Ruled) };
        let step = f.delta() * (stats.heat_rate * dt);
        let warmth = Warmth { output: stats.heat_output, step, is_new: false };
        Some(match (&stats.output_items[..], &stats.output_liquids[..]) {
            ([], []) => Self { pace, warmth }.into(),
            (&[product], []) if !stats.uses_item(product.0) => {
                let crafting = Box::new(Crafting::making::<Heater>(f, me, pace, product, ways));
                Roasting { crafting, warmth }.into()
            }
            _ => Routine::Ruled,
        })
    }
}

impl Follows for Heating {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let header = scene.header(me);
        if header.take_ready() {
            self.pace.needs.review(header);
        }
        let efficiency = self.pace.needs.settle(scene, me, true);
        let own = &mut scene.parts::<Heater>(me).0.crafter;
        self.pace.advance(own, efficiency, 1.0) | self.warmth.follow(scene, me)
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        f.driver.has_new_heat |= self.warmth.is_new;
        self.pace.finish_if_due::<Heater>(f, me);
    }
}

/// A heater that makes one kind of item.
#[derive(Clone, Debug)]
pub(in super::super) struct Roasting {
    crafting: Box<Crafting>,
    warmth: Warmth,
}

impl Follows for Roasting {
    #[inline(never)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        self.crafting.tick_as::<Heater>(scene, me) | self.warmth.follow(scene, me)
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        f.driver.has_new_heat |= self.warmth.is_new;
        self.crafting.act_as::<Heater>(f, me, ways);
    }
}
