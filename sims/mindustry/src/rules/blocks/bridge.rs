//! Bridges for items and liquids (spec section 8).

use crate::rules::factory::{Driver, Factory};
use crate::rules::num::toward;
use crate::rules::state::{Id, ItemSet, Link, Queued, Reach, Works};
use crate::rules::{Config, Direction, Item, Kind, Tile};

impl Reach {
    fn insert(&mut self, direction: Direction, distance: u32) {
        self.0[direction as usize] |= 1 << (distance - 1);
    }

    fn retain(&mut self, others: Self) {
        self.0 = std::array::from_fn(|side| self.0[side] & others.0[side]);
    }

    #[inline]
    pub(crate) fn lies_toward(self, direction: Direction) -> bool {
        self.0[direction as usize] != 0
    }
}

impl Works {
    /// Removes one item of the next kind held after the kind last taken.
    fn take(&mut self) -> Option<Item> {
        let first = self.last_item.map_or(0, |last| last.id() + 1);
        let item = self.items.kinds().cycle_from(first).next()?;
        self.items.remove(item, 1);
        self.last_item = Some(item);
        Some(item)
    }
}

impl<D: Driver> Factory<'_, D> {
    /// The bridges that a bridge reaches, each with its distance.
    fn reached(&self, id: Id) -> impl Iterator<Item = (Link, u32)> {
        let (site, range) = (&self.machine(id).site, self.stats(id).range as i32);
        Direction::ALL.into_iter().flat_map(move |direction| {
            let (dx, dy) = direction.offset();
            (1..=range).filter_map(move |distance| {
                let other = self.state.at(site.origin().offset(dx * distance, dy * distance))?;
                let is_alike = self.state.site(other).block == site.block;
                is_alike.then(|| (Link::new(other, direction), distance as u32))
            })
        })
    }

    fn points_at(&self, id: Id, other: Id) -> bool {
        let origin = |id| self.machine(id).site.origin();
        matches!(self[id].config, Config::Link(dx, dy) if origin(id).offset(dx, dy) == origin(other))
    }

    /// Works out a bridge's partner and the bridges that point at it, which only edits change.
    pub(crate) fn rewire_bridge(&mut self, id: Id) {
        let (mut partner, mut pointers) = (None, Reach::default());
        for (link, distance) in self.reached(id) {
            if self.points_at(link.id(), id) {
                pointers.insert(link.heading(), distance);
            } else if self.points_at(id, link.id()) {
                partner = Some(link);
            }
        }
        let machine = self.machine_mut(id);
        (machine.partner, machine.pointers) = (partner, pointers);
    }

    /// Rewires a bridge that was just placed, configured or removed, and those that it reaches.
    pub(crate) fn rewire_bridges_around(&mut self, id: Id) {
        let reached: Vec<Id> = self.reached(id).map(|(link, _)| link.id()).collect();
        self.afford(50 * (reached.len() as u64 + 1));
        for bridge in reached.into_iter().chain([id]) {
            self.rewire_bridge(bridge);
        }
    }

    #[inline]
    pub(crate) fn admits(&self, id: Id, from: Link) -> bool {
        let partner = self.machine(id).partner;
        partner.is_some_and(|partner| from.heading() != partner.heading().opposite())
            || (from.id().is(id.kind()) && self.machine(from.id()).is_partner(id))
    }

    pub(crate) fn update_bridge(&mut self, id: Id, dt: f32) {
        let (stats, is_v8) = (self.stats(id), self.is_v8());
        let machine = self.machine_mut(id);
        let works = &mut machine.works;
        works.senders.retain(machine.pointers);
        let had_partner = std::mem::replace(&mut works.had_partner, machine.partner.is_some());
        let Some(partner) = machine.partner else { return self.unload_bridge(id, dt) };

        // QUIRK: under v8 a bridge starts one tick late (spec section 13, `v8-liquid-bridges`).
        let efficiency = match stats.power_use {
            _ if is_v8 && !had_partner => 0.0,
            Some(_) => works.power,
            None => 1.0,
        };
        let Tile { x, y } = machine.site.origin();
        let far = self.machine_mut(partner.id());
        let distance = far.site.origin().x.abs_diff(x) + far.site.origin().y.abs_diff(y);
        far.works.senders.insert(partner.heading().opposite(), distance);

        match id.kind() {
            Kind::BufferedBridge => self.send_buffered(id, partner),
            Kind::PhaseBridge => self.send_phased(id, partner, efficiency * dt),
            _ => {
                let step = self.state.delta * (1.0 / 30.0);
                self[id].warmup = toward(self[id].warmup, efficiency, step);
                if self[id].warmup >= 0.25 {
                    self.push_liquid(id, partner);
                }
            }
        }
    }

    fn unload_bridge(&mut self, id: Id, dt: f32) {
        self[id].warmup = 0.0;
        match id.kind() {
            Kind::BufferedBridge => self.dump_any(id, ItemSet::default()),
            Kind::PhaseBridge if self.afford_rounds(dt) => {
                self[id].accumulator += dt;
                while self[id].accumulator >= 1.0 {
                    self.dump_any(id, ItemSet::default());
                    self[id].accumulator -= 1.0;
                }
            }
            Kind::LiquidBridge => self.spread(id, self[id].liquids.current, 1.0),
            _ => {}
        }
    }

    fn send_buffered(&mut self, id: Id, partner: Link) {
        let (stats, time) = (self.stats(id), self.state.time);
        let scale = self.machine(id).site.boost.scale;
        let works = &mut self[id];
        if works.queues[0].len() < stats.buffer_capacity
            && let Some(item) = works.take()
        {
            works.queues[0].push(Queued { item, entered: time });
        }
        // QUIRK: the timer is asked whether or not anything waits (spec section 8, `bridges`).
        if works.timer_fires(time, 4.0 / scale)
            && let Some(&oldest) = works.queues[0].first()
            && time >= oldest.entered + stats.speed / scale
            && self.try_give(id, partner, oldest.item)
        {
            self[id].queues[0].remove(0);
        }
    }

    fn send_phased(&mut self, id: Id, partner: Link, work: f32) {
        if !self.afford_rounds(work) {
            return;
        }
        let transport_time = self.stats(id).transport_time;
        self[id].transport_counter += work;
        while self[id].transport_counter >= transport_time {
            self[id].transport_counter -= transport_time;
            if let Some(item) = self[id].take()
                && !self.try_give(id, partner, item)
            {
                self[id].items.add(item, 1);
            }
        }
    }
}
