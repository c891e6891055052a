//! The drill's routine.

use super::needs::{Needs, Room};
use super::prelude::*;
use crate::blocks::drill::Drill;
use crate::rng::Chance;

/// What each update does while a drill is warmed up, and is either dry or has all its coolant.
#[derive(Clone, Copy, Debug)]
struct Stride {
    /// The least and the most coolant for which it holds.
    coolant: [f32; 2],
    drain: f32,
    work: f64,
    gain: f32,
    dust: Chance,
}

/// A drill on an ore.
#[derive(Clone, Debug)]
pub(in super::super) struct Drilling {
    needs: Needs,
    room: Room,
    ore: Item,
    period: f32,
    /// Its boost liquid and rate, and the speed that this adds.
    coolant: Liquid,
    rate: f32,
    bonus: f32,
    warming: f32,
    /// `dt` times its tiles.
    pace: f32,
    delay: f32,
    chance: f32,
    delta: f64,
    /// Whether it hands on an item in this update, which comes before its draw.
    unloads: bool,
    stride: Option<Stride>,
}

impl Drilling {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, table, needs) = (f.stats(me.id()), f.table, Needs::of(f, me, dt)?);
        let ((ground, tiles), ore) = (f[me].ground(table)?, Drill::ore(&f[me], stats, table)?);
        let (coolant, rate) = stats.boost_liquid.filter(|_| !f.is_visible())?;
        ways.exits.trace_around(f, me, Retry::OnTimer, |_| ItemSet::ALL);
        Some(Routine::from(Self {
            needs,
            room: Room(f[me].items.total() < stats.item_capacity),
            ore,
            period: stats.dump_time / f[me].site.boost.scale,
            coolant,
            rate,
            bonus: stats.liquid_boost_intensity - 1.0,
            warming: f.delta() * stats.warmup_speed,
            pace: dt * f32::from(tiles),
            delay: Drill::delay(stats, ground),
            chance: stats.update_effect_chance,
            delta: f.delta().into(),
            unloads: false,
            stride: None,
        }))
    }

    #[inline(always)]
    fn review(&mut self, scene: &mut Scene<'_>, me: usize) {
        let header = scene.header(me);
        let most = self.needs.most;
        self.needs.review(header);
        let has_room = header.items.total() < self.needs.capacity;
        self.stride.take_if(|_| self.needs.most != most || !has_room);
        self.room.set(scene, me, has_room);
    }

    #[inline(always)]
    fn chance_of_dust(&self, warmup: f32) -> f64 {
        f64::from(self.chance * warmup) * self.delta
    }

    /// Settles and drills, and returns whether it does so at all.
    #[inline(always)]
    fn work(&mut self, scene: &mut Scene<'_>, me: usize) -> bool {
        let (dt, efficiency) = (self.needs.dt, self.needs.settle(scene, me, self.room.0));
        let (own, header) = scene.parts::<Drill>(me);
        let (held, wanted) = (header.liquids.amount(self.coolant), self.rate * dt);
        own.wet = min(efficiency, held / wanted);
        let speed = (1.0 + self.bonus * own.wet) * efficiency;
        self.stride = None;
        if own.warmup != speed {
            own.warmup = toward(own.warmup, speed, self.warming);
        }
        if efficiency <= 0.0 {
            return false;
        }
        let (drain, gain) =
            (min(self.rate * (efficiency * dt), held), (self.pace * speed) * own.warmup);
        header.liquids.set(self.coolant, held - drain);
        own.progress += gain;
        if own.warmup == speed && (held == 0.0 || held >= wanted) && self.needs.liquid.is_none() {
            let coolant = if held == 0.0 { [0.0; 2] } else { [wanted, f32::INFINITY] };
            let dust = Chance::new(self.chance_of_dust(speed));
            self.stride = Some(Stride { coolant, drain, work: efficiency.into(), gain, dust });
        }
        true
    }
}

impl Follows for Drilling {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        if scene.header(me).take_ready() {
            self.review(scene, me);
        }
        let time = scene.time;
        let (own, header) = scene.parts::<Drill>(me);
        self.unloads = header.timer_fires(time, self.period) && header.items.total() > 0;
        let held = header.liquids.amount(self.coolant);
        match &self.stride {
            Some(stride) if stride.coolant[0] <= held && held <= stride.coolant[1] => {
                header.liquids.amounts[self.coolant.id()] = held - stride.drain;
                header.meter.work += stride.work;
                own.progress += stride.gain;
                let is_through = own.progress >= self.delay;
                if !self.unloads {
                    scene.rng.effect_by(stride.dust, Drill::DUST);
                }
                self.unloads || is_through
            }
            _ => {
                if !self.work(scene, me) || self.unloads {
                    return self.unloads;
                }
                let &mut Drill { warmup, progress, .. } = scene.parts::<Drill>(me).0;
                scene.rng.effect(self.chance_of_dust(warmup), Drill::DUST);
                progress >= self.delay
            }
        }
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        let (own, header) = f.parts::<Drill>(me);
        let (warmup, progress, works) = (own.warmup, own.progress, header.efficiency > 0.0);
        if self.unloads {
            let has_ore = header.items.held(self.ore) > 0;
            f.dump_by(ways, me, if has_ore { ItemSet::of([self.ore]) } else { ItemSet::ALL });
            if works {
                f.rng().effect(self.chance_of_dust(warmup), Drill::DUST);
            }
        }
        if works && progress >= self.delay {
            let own = f.own::<Drill>(me);
            own.progress = remainder(own.progress, self.delay);
            (0..(progress / self.delay) as i32).for_each(|_| f.produce_by(ways, me, self.ore));
        }
        self.review(&mut Scene::of(f), me.id().index());
    }
}
