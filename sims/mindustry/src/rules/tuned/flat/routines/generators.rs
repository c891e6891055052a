//! The routine of the generators that burn items.

use super::needs::Needs;
use super::prelude::*;
use crate::blocks::burner::{self, Burner, next_fuel};

#[derive(Clone, Debug)]
pub(in super::super) struct Burning {
    needs: Needs,
    /// Its next fuel, with that one's strength and duration.
    fuel: Option<(Item, f32, f32)>,
    /// The chance of damage from what it holds.
    hazard: Option<f64>,
    effect_chance: f32,
    item_duration: f32,
}

impl Burning {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, _: &mut Ways) -> Option<Routine> {
        let (stats, needs) = (f.stats(me.id()), Needs::of(f, me, dt)?);
        let (effect_chance, item_duration) = (stats.effect_chance, stats.item_duration);
        Some(Self { needs, fuel: None, hazard: None, effect_chance, item_duration }.into())
    }

    #[inline(always)]
    pub(super) fn follow(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        if f.take_ready(me) {
            self.review(f, me);
        }
        let (own, header) = f.parts::<Burner>(me);
        self.needs.set_lacking(header, u8::from(own.burn <= 0.0 && self.fuel.is_none()));
        let efficiency = self.needs.settle(f, me, true);
        let own = f.own::<Burner>(me);
        if let Some((_, strength, duration)) = self.fuel {
            own.strength = strength;
            if efficiency > 0.0 {
                own.duration = duration;
            }
        }
        let (output, is_out) = (efficiency * own.strength, own.burn <= 0.0);
        if std::mem::replace(&mut own.output, output) != output {
            f.stir(me.id());
        }
        if efficiency > 0.0 {
            if let Some(chance) = self.hazard {
                f.draw_likely_effect(chance, burner::DAMAGE);
            }
            f.puff(self.effect_chance, burner::EFFECT);
            if is_out {
                self.light(f, me);
            }
        }
        let own = f.own::<Burner>(me);
        own.burn -= self.needs.dt / (self.item_duration * own.duration);
    }

    #[inline(never)]
    fn review(&mut self, f: &mut Running<'_>, me: Me) {
        let stats = f.stats(me.id());
        self.fuel = next_fuel(&f[me], stats);
        self.hazard = burner::chance_of_damage(&f[me], stats, self.needs.dt);
    }

    #[inline(never)]
    fn light(&mut self, f: &mut Running<'_>, me: Me) {
        if let Some((item, ..)) = self.fuel {
            f.use_up(me.id(), (item, 1), self.needs.capacity);
        }
        f.own::<Burner>(me).burn = 1.0;
        f.draw_effect_place();
        self.review(f, me);
    }
}
