//! Moving liquids (spec section 6).

use super::num::{clamp, min};
use super::state::{Id, Link};
use super::{Direction, Driver, Factory, Kind, Liquid, LiquidStats, Me};
use crate::blocks::liquid_junction::LiquidJunction;
use crate::blocks::{Rule, by_kind};

/// An amount at or below this is too little to move.
pub(crate) const TRACE: f32 = 0.0001;

impl LiquidStats {
    /// Whether it would react with more of itself.
    pub(super) fn burns_in_itself(&self) -> bool {
        self.is_hot() && self.is_flammable()
    }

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
        self.peek(id).liquids.amount(liquid) / self.stats(id).liquid_capacity
    }

    #[inline]
    fn space(&self, id: Id, liquid: Liquid) -> f32 {
        self.peek(id).space(self.stats(id), liquid)
    }

    #[inline]
    fn has_liquids(&self, id: Id) -> bool {
        !id.is(Kind::Belt) && self.stats(id).has_liquids
    }

    /// Whether any building wants a liquid. `adjacent` says whether the giver is its neighbour.
    pub(crate) fn wants(&mut self, id: Id, from: Link, adjacent: bool, liquid: Liquid) -> bool {
        !id.is(Kind::Belt) && by_kind!(id.kind(), K => K::wants(self, id, from, adjacent, liquid))
    }

    /// Asks the target of `aim`, and moves the quantity if it wants it.
    #[inline]
    fn try_pour(&mut self, me: Me, aim: Link, target: Id, liquid: Liquid, quantity: f32) -> bool {
        if !self.wants(target, Link::new(me.id(), aim.heading()), target == aim.id(), liquid) {
            return false;
        }
        D::before_arrival(self, target);
        by_kind!(target.kind(), K => K::pour(self, Me(target), liquid, quantity));
        let header = &mut self[me];
        header.liquids.drain(liquid, quantity);
        header.meter.liquid_out += f64::from(quantity);
        if let Some(pours) = &mut self.pours {
            pours.push((me.id(), target, liquid, quantity));
        }
        true
    }

    /// Evens out a liquid by halves with each neighbour.
    #[inline]
    pub(crate) fn spread(&mut self, me: Me, liquid: Liquid) {
        self.spread_toward(me, liquid, None);
    }

    /// The same, if `only` names a side, with the neighbours on that side.
    pub(crate) fn spread_toward(&mut self, me: Me, liquid: Liquid, only: Option<Direction>) {
        if !D::spread(self, me, liquid, only) {
            let is_unsought = |side| only.is_some_and(|only| only != side);
            self.spread_except(me, liquid, 2.0, is_unsought, |_| false);
        }
    }

    /// Spreads a liquid, passing over some sides: those `unsought` before the search for a target,
    /// which may wake a conduit, and those `unserved` after it.
    #[inline]
    pub(crate) fn spread_except(
        &mut self,
        me: Me,
        liquid: Liquid,
        divisor: f32,
        unsought: impl Fn(Direction) -> bool,
        unserved: impl Fn(Direction) -> bool,
    ) {
        if self[me].liquids.amount(liquid) <= TRACE {
            return;
        }
        let capacity = self.stats(me.id()).liquid_capacity;
        for _ in 0..self[me].neighbours.len() {
            let aim = self[me].visit();
            if unsought(aim.heading()) {
                continue;
            }
            let target = LiquidJunction::target(self, aim, liquid);
            if !self.has_liquids(target) || unserved(aim.heading()) {
                continue;
            }
            let own = self[me].liquids.amount(liquid) / capacity;
            let theirs = self.fill(target, liquid);
            if theirs < own {
                let evening = ((own - theirs) * capacity) / divisor;
                self.try_pour(me, aim, target, liquid, min(self.space(target, liquid), evening));
            }
        }
    }

    /// Pushes the current liquid at one building.
    pub(crate) fn push_liquid(&mut self, me: Me, aim: Link) {
        let liquid = self[me].liquids.current;
        let target = LiquidJunction::target(self, aim, liquid);
        let (stats, amount) = (self.stats(me.id()), self[me].liquids.amount(liquid));
        if !self.has_liquids(target) || amount <= 0.0 {
            return;
        }
        let force = (amount / stats.liquid_capacity) * stats.liquid_pressure;
        let pressed = clamp(force - self.fill(target, liquid), 0.0, 1.0) * stats.liquid_capacity;
        let quantity = min(min(pressed, amount), self.space(target, liquid));
        let moved = quantity > 0.0 && self.try_pour(me, aim, target, liquid, quantity);
        if !moved && force > 0.1 {
            self.react(me, target, liquid);
        }
    }

    fn react(&mut self, me: Me, target: Id, liquid: Liquid) {
        let met = self.peek(target).liquids.current;
        if self.stats(target).uses_liquid(liquid) || self.fill(target, met) <= 0.1 {
            return;
        }
        let [a, b] = [liquid, met].map(|liquid| &self.table.liquids()[liquid.id()]);
        if !a.reactive || !b.reactive {
            return;
        }
        if (a.is_hot() && b.is_flammable()) || (b.is_hot() && a.is_flammable()) {
            self.state.rng.unit("fire where liquids meet");
        } else if (a.is_hot() && b.is_cold()) || (b.is_hot() && a.is_cold()) {
            let boiled = min(self[me].liquids.amount(liquid), 0.7 * self.state.delta);
            self[me].liquids.drain(liquid, boiled);
            self.state.rng.unit("steam where liquids meet");
        }
    }
}
