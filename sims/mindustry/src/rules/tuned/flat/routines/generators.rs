//! The routine of the generators that burn items.

use super::needs::Needs;
use super::prelude::*;
use crate::blocks::burner::{self, Burner, next_fuel};
use crate::rng::Chance;
use crate::rules::BlockStats;

#[derive(Clone, Debug)]
pub(in super::super) struct Burning {
    needs: Needs,
    /// The kinds of item that it held when it last looked.
    held: ItemSet,
    /// Its next fuel, with that one's strength and duration.
    fuel: Option<(Item, f32, f32)>,
    /// The chances of damage from what it holds, and of an effect.
    hazard: Option<f64>,
    effect: Chance,
    item_duration: f32,
}

impl Burning {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, _: &mut Ways) -> Option<Routine> {
        let stats = f.stats(me.id());
        let mut routine = Self {
            needs: Needs::of(f, me, dt)?,
            held: ItemSet::NONE,
            fuel: None,
            hazard: None,
            effect: Chance::new(f64::from(stats.effect_chance) * f64::from(f.delta())),
            item_duration: stats.item_duration,
        };
        routine.review(&f[me], stats);
        Some(routine.into())
    }

    fn review(&mut self, header: &Header, stats: &BlockStats) {
        self.held = header.items.kinds();
        self.fuel = next_fuel(header, stats);
        self.hazard = burner::chance_of_damage(header, stats, self.needs.dt);
    }

    #[inline(always)]
    fn burn_down(&self, own: &mut Burner) {
        own.burn -= self.needs.dt / (self.item_duration * own.duration);
    }

    /// An update for the items that it has reviewed. Returns whether it stops short of lighting one.
    #[inline(always)]
    fn burn(&mut self, scene: &mut Scene<'_>, me: usize) -> bool {
        let (own, header) = scene.parts::<Burner>(me);
        let is_out = own.burn <= 0.0;
        self.needs.set_lacking(header, u8::from(is_out && self.fuel.is_none()));
        let efficiency = self.needs.settle(scene, me, true);
        let (own, _) = scene.parts::<Burner>(me);
        if let Some((_, strength, duration)) = self.fuel {
            own.strength = strength;
            if efficiency > 0.0 {
                own.duration = duration;
            }
        }
        let lights = is_out && efficiency > 0.0;
        if !lights {
            self.burn_down(own);
        }
        let output = efficiency * own.strength;
        if std::mem::replace(&mut own.output, output) != output {
            scene.stirred.insert(me);
        }
        if efficiency > 0.0 {
            if let Some(chance) = self.hazard {
                scene.rng.likely_effect(chance, burner::DAMAGE);
            }
            scene.rng.effect_by(self.effect, burner::EFFECT);
        }
        lights
    }
}

impl Follows for Burning {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        scene.header(me).items.kinds() != self.held || self.burn(scene, me)
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, _: &Ways) {
        if f[me].items.kinds() != self.held {
            self.review(&f[me], f.stats(me.id()));
            if !self.burn(&mut Scene::of(f), me.id().index()) {
                return;
            }
        }
        if let Some((item, ..)) = self.fuel {
            f.use_up(me.id(), (item, 1), self.needs.capacity);
        }
        f.draw_effect_place();
        let own = f.own::<Burner>(me);
        own.burn = 1.0;
        self.burn_down(own);
    }
}
