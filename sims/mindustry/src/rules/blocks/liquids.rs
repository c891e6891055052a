//! Liquids (spec section 6).

use crate::rules::factory::{Driver, Factory, SLEEP_TIME};
use crate::rules::num::{clamp, min};
use crate::rules::state::{Id, Link};
use crate::rules::{Config, Kind, Liquid, LiquidStats};

/// An amount at or below this is too little to move.
const TRACE: f32 = 0.0001;

impl LiquidStats {
    fn is_hot(&self) -> bool {
        self.temperature > 0.7
    }

    fn is_cold(&self) -> bool {
        self.temperature < 0.55
    }

    fn is_flammable(&self) -> bool {
        self.flammability > 0.3
    }
}

impl<D: Driver> Factory<'_, D> {
    #[inline]
    fn fill(&self, id: Id, liquid: Liquid) -> f32 {
        self[id].liquids.amount(liquid) / self.stats(id).liquid_capacity
    }

    #[inline]
    pub(crate) fn space(&self, id: Id, liquid: Liquid) -> f32 {
        self.stats(id).liquid_capacity - self[id].liquids.amount(liquid)
    }

    #[inline]
    fn has_liquids(&self, id: Id) -> bool {
        !id.is(Kind::Belt) && self.stats(id).has_liquids
    }

    /// Whether a building wants a liquid. `adjacent` says whether the giver is its neighbour.
    fn wants(&mut self, id: Id, from: Link, adjacent: bool, liquid: Liquid) -> bool {
        let is_it = |input: Option<(Liquid, f32)>| input.is_some_and(|(input, _)| input == liquid);
        match id.kind() {
            Kind::Crafter | Kind::Separator | Kind::Extractor => is_it(self.stats(id).input_liquid),
            Kind::Drill => is_it(self.stats(id).boost_liquid),
            Kind::LiquidRouter => self[id].liquids.is_open_to(liquid),
            Kind::Conduit => {
                // QUIRK: being asked wakes it, even to refuse (spec section 6, `conduits`).
                self.wake_conduit(id);
                let turns = from.heading().minus(self.machine(id).site.rot);
                let is_pipe = matches!(from.id().kind(), Kind::Conduit | Kind::LiquidJunction);
                self[id].liquids.is_open_to(liquid)
                    && turns != 2
                    && (!self.stats(id).armored || turns == 0 || is_pipe || !adjacent)
            }
            Kind::LiquidBridge => self[id].liquids.is_open_to(liquid) && self.admits(id, from),
            Kind::LiquidVoid => true,
            Kind::Incinerator => self[id].heat > 0.5,
            _ => false,
        }
    }

    /// Where liquid aimed at a building goes.
    #[inline]
    fn target(&mut self, aim: Link, liquid: Liquid) -> Id {
        let mut last = aim.id();
        while last.is(Kind::LiquidJunction) {
            let Some(next) = self.machine(last).site.side(aim.heading()) else { break };
            if !next.is(Kind::LiquidJunction)
                && !self.wants(next, Link::new(last, aim.heading()), true, liquid)
            {
                break;
            }
            last = next;
        }
        last
    }

    /// Asks the target of `aim`, and moves the quantity if it wants it.
    #[inline]
    fn try_pour(&mut self, id: Id, aim: Link, target: Id, liquid: Liquid, quantity: f32) -> bool {
        if !self.wants(target, Link::new(id, aim.heading()), target == aim.id(), liquid) {
            return false;
        }
        match target.kind() {
            Kind::LiquidVoid => self[target].liquid_totals[liquid.id()] += f64::from(quantity),
            Kind::Incinerator => {
                self.state.rng.unit("an incinerator's flame");
            }
            _ => self[target].liquids.add(liquid, quantity),
        }
        self[id].liquids.drain(liquid, quantity);
        self[id].meter.liquid_out += f64::from(quantity);
        true
    }

    /// Evens out a liquid with each neighbour. A bridge passes over the sides of its senders.
    pub(crate) fn spread(&mut self, id: Id, liquid: Liquid, divisor: f32) {
        if self[id].liquids.amount(liquid) <= TRACE {
            return;
        }
        for _ in 0..self.machine(id).neighbours.len() {
            let aim = self.machine_mut(id).visit();
            let target = self.target(aim, liquid);
            if !self.has_liquids(target) || self[id].senders.lies_toward(aim.heading()) {
                continue;
            }
            let (own, theirs) = (self.fill(id, liquid), self.fill(target, liquid));
            if theirs < own {
                let evening = ((own - theirs) * self.stats(id).liquid_capacity) / divisor;
                self.try_pour(id, aim, target, liquid, min(self.space(target, liquid), evening));
            }
        }
    }

    /// Pushes the current liquid at one building.
    pub(crate) fn push_liquid(&mut self, id: Id, aim: Link) {
        let liquid = self[id].liquids.current;
        let target = self.target(aim, liquid);
        let (stats, amount) = (self.stats(id), self[id].liquids.amount(liquid));
        if !self.has_liquids(target) || amount <= 0.0 {
            return;
        }
        let force = self.fill(id, liquid) * stats.liquid_pressure;
        let pressed = clamp(force - self.fill(target, liquid), 0.0, 1.0) * stats.liquid_capacity;
        let quantity = min(min(pressed, amount), self.space(target, liquid));
        let moved = quantity > 0.0 && self.try_pour(id, aim, target, liquid, quantity);
        if !moved && force > 0.1 {
            self.react(id, target, liquid);
        }
    }

    fn react(&mut self, id: Id, target: Id, liquid: Liquid) {
        let met = self[target].liquids.current;
        let is_input = self.stats(target).input_liquid.is_some_and(|(input, _)| input == liquid);
        if is_input || self.fill(target, met) <= 0.1 {
            return;
        }
        let [a, b] = [liquid, met].map(|liquid| &self.table.liquids()[liquid.id()]);
        if (a.is_hot() && b.is_flammable()) || (b.is_hot() && a.is_flammable()) {
            self.state.rng.unit("fire where liquids meet");
        } else if (a.is_hot() && b.is_cold()) || (b.is_hot() && a.is_cold()) {
            let boiled = min(self[id].liquids.amount(liquid), 0.7 * self.state.delta);
            self[id].liquids.drain(liquid, boiled);
            self.state.rng.unit("steam where liquids meet");
        }
    }

    pub(crate) fn update_liquid_source(&mut self, id: Id) {
        let capacity = self.stats(id).liquid_capacity;
        let works = &mut self[id];
        if let Config::Liquid(liquid) = works.config {
            works.liquids.amounts[liquid.id()] = capacity;
            works.liquids.current = liquid;
            self.spread(id, liquid, 2.0);
        } else {
            works.liquids.amounts = Default::default();
        }
    }

    pub(crate) fn update_liquid_router(&mut self, id: Id) {
        let liquid = self[id].liquids.current;
        if self.is_v8() || self[id].liquids.amount(liquid) > 0.01 {
            self.spread(id, liquid, 2.0);
        }
    }

    #[inline]
    pub(crate) fn wake_conduit(&mut self, id: Id) {
        self[id].idle = 0.0;
        self.rouse(id);
    }

    pub(crate) fn update_conduit(&mut self, id: Id) {
        let (time, delta) = (self.state.time, self.state.delta);
        let works = &mut self[id];
        let liquid = works.liquids.current;
        let amount = works.liquids.amount(liquid);
        if !(amount > TRACE && works.timer_fires(time, 1.0)) {
            works.idle += delta;
            if works.idle >= SLEEP_TIME {
                self.retire(id);
            }
            return;
        }
        works.idle = 0.0;
        let site = &self.machine(id).site;
        if let Some(front) = site.front() {
            self.push_liquid(id, Link::new(front, site.rot));
        } else if self.stats(id).leaks && self.state.is_inside(site.origin().step(site.rot)) {
            self[id].liquids.drain(liquid, amount / 1.5);
        }
    }
}
