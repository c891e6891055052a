//! Where a machine's liquid can go, worked out once: through junctions, and without the
//! neighbours that never want it.

use super::Running;
use super::scene::Scene;
use crate::blocks::conduit::Conduit;
use crate::blocks::conduit_bridge::ConduitBridge;
use crate::blocks::liquid_bridge::LiquidBridge;
use crate::blocks::liquid_void::LiquidVoid;
use crate::blocks::{TileSet, Trait};
use crate::rules::num::min;
use crate::rules::state::{Id, ItemSet, Link, Tank};
use crate::rules::{Direction, Kind, Liquid, Me, TRACE};

/// How a building answers when it is asked whether it wants a liquid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    /// If it holds the same liquid, or next to none.
    IfOpen,
    /// The same from a conduit, which wakes on being asked.
    WakesIfOpen,
    WakesAndRefuses,
    /// Yes, and it keeps nothing.
    Voids,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outlet {
    pub id: Id,
    /// Its index among the machines.
    pub index: u32,
    pub capacity: f32,
    pub answer: Answer,
    /// A conduit behind a junction is asked by the search for it, however full it is.
    pub is_sought: bool,
    /// The liquid, if it simply takes more of that while it is its current one.
    pub simply_takes: Option<Liquid>,
}

/// What lies in one direction.
pub(super) enum Way {
    Closed,
    To(Outlet),
    /// Only the shared rule can tell.
    Unknown,
}

/// The outlets of a machine that spreads its liquid, from its cursor on.
#[derive(Clone, Debug, Default)]
pub(super) struct Outlets {
    /// The liquid, cursor and senders for which they hold.
    key: Option<(Liquid, u8, TileSet)>,
    /// All of them if they are plain, for the tight loop; else all that are known, for after it.
    plain: Vec<Outlet>,
    intricate: Vec<Outlet>,
    /// Whether they are known, and none is sought.
    pub are_plain: bool,
    pub are_known: bool,
    /// The one side to which it gives, if it has such a side.
    only: Option<Direction>,
}

/// A liquid in a machine that evens it out with its neighbours.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spread {
    pub liquid: Liquid,
    pub capacity: f32,
    /// The capacity over the spec's divisor. That is 1 or 2, so the order of the two is moot.
    pub evening: f32,
}

impl Spread {
    /// With the divisor 2.
    pub(super) fn by_halves(liquid: Liquid, capacity: f32) -> Self {
        Self { liquid, capacity, evening: capacity / 2.0 }
    }

    #[inline(always)]
    fn among<const USUAL: bool, const SEEKS: bool>(
        &self,
        outlets: &[Outlet],
        scene: &mut Scene<'_>,
        me: usize,
        mut amount: f32,
        has_woken: &mut bool,
    ) -> f32 {
        let Self { liquid, capacity, evening } = *self;
        let (mut own, mut total) = (amount / capacity, scene.header(me).meter.liquid_out);
        for outlet in outlets {
            if SEEKS && outlet.is_sought {
                outlet.wake(scene);
            }
            let held = outlet.tank(scene).amount(liquid);
            let theirs = held / outlet.capacity;
            if theirs < own {
                let quantity = min(outlet.capacity - held, (own - theirs) * evening);
                if outlet.pour(scene, (liquid, quantity), has_woken) {
                    // Half of the difference is never more than it holds.
                    amount -= if USUAL { quantity } else { min(quantity, amount) };
                    own = amount / capacity;
                    total += f64::from(quantity);
                    if !USUAL {
                        scene.header(me).liquids.current = liquid;
                    }
                }
            }
        }
        let header = scene.header(me);
        header.liquids.amounts[liquid.id()] = amount;
        header.meter.liquid_out = total;
        amount
    }
}

/// Whether a kind wants just the liquids that its row uses.
fn wants_only_its_inputs(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Crafter | Separator | Drill | Pump | Extractor | Processor | LiquidSource)
        || matches!(kind, Burner | ThoriumReactor | ImpactReactor | Reconstructor | LaunchPad)
        || matches!(kind, Heater | HeatCrafter | BeamDrill | BurstDrill | Crusher | Shield)
        || matches!(kind, Turbine | Chamber | NeoplasiaReactor | FluxReactor | SlagIncinerator)
}

impl Running<'_> {
    /// The answer of a building with liquids that is no junction; `Some(None)` is a plain no.
    fn answer(&self, id: Id, from: Link, is_near: bool, liquid: Liquid) -> Option<Option<Answer>> {
        let (site, stats) = (self.site(id), self.stats(id));
        Some(match id.kind() {
            kind if wants_only_its_inputs(kind) => stats.uses_liquid(liquid).then_some(Answer::Yes),
            Kind::LiquidVoid if liquid.id() < self.peek_own::<LiquidVoid>(id).totals.len() => {
                site.enabled.then_some(Answer::Voids)
            }
            Kind::LiquidRouter => Some(Answer::IfOpen),
            Kind::LiquidBridge => {
                LiquidBridge::takes_from(self, id, from).then_some(Answer::IfOpen)
            }
            Kind::ConduitBridge if ConduitBridge::has_settled(self, id) => {
                ConduitBridge::takes_from(self, id, from).then_some(Answer::IfOpen)
            }
            Kind::Conduit => {
                let turns = from.heading().minus(site.rot);
                let is_shielded = is_near && stats.armored && !from.id().kind().has(Trait::Pipe);
                let admits = turns == 0 || (turns != 2 && !is_shielded);
                Some(if admits { Answer::WakesIfOpen } else { Answer::WakesAndRefuses })
            }
            _ => return None,
        })
    }

    pub(super) fn way(&mut self, me: Me, aim: Link, liquid: Liquid) -> Way {
        let (mut id, mut last) = (aim.id(), me.id());
        while id.is(Kind::LiquidJunction) {
            self.watch_for_room(me.id(), id, ItemSet::NONE);
            let site = self.site(id);
            let Some(next) = site.side(aim.heading()).filter(|_| site.enabled) else {
                return Way::Closed;
            };
            last = std::mem::replace(&mut id, next);
        }
        let is_near = last == me.id();
        if id.is(Kind::Belt) || !self.stats(id).has_liquids {
            return Way::Closed;
        }
        self.watch_for_room(me.id(), id, ItemSet::NONE);
        // Behind a junction it is asked twice, first by the junction.
        let [first, second] = [(last, true), (me.id(), is_near)].map(|(giver, is_near)| {
            self.answer(id, Link::new(giver, aim.heading()), is_near, liquid)
        });
        match (first, second) {
            (Some(Some(_)), Some(Some(answer))) => Way::To(Outlet {
                id,
                index: id.index() as u32,
                capacity: self.stats(id).liquid_capacity,
                answer,
                simply_takes: matches!(answer, Answer::Yes | Answer::IfOpen).then_some(liquid),
                is_sought: !is_near && id.is(Kind::Conduit),
            }),
            (Some(None), _) | (_, Some(None)) => Way::Closed,
            _ => Way::Unknown,
        }
    }
}

impl Outlet {
    #[inline(always)]
    pub(super) fn tank<'s>(&self, scene: &'s Scene<'_>) -> &'s Tank {
        &scene.machines[self.index as usize].header.liquids
    }

    /// Wakes its conduit, and returns whether that is yet to [join](Self::rouse) the update list.
    #[inline(always)]
    pub(super) fn wake(&self, scene: &mut Scene<'_>) -> bool {
        let (own, header) = scene.parts::<Conduit>(self.index as usize);
        own.idle = 0.0;
        !header.site.is_listed()
    }

    pub(super) fn rouse(&self, f: &mut Running<'_>) {
        if self.id.is(Kind::Conduit) && f.peek_own::<Conduit>(self.id).idle == 0.0 {
            f.rouse(self.id);
        }
    }

    /// Asks its building, and gives it the quantity if it wants that. Returns whether it did.
    #[inline(always)]
    pub(super) fn pour(
        &self,
        scene: &mut Scene<'_>,
        (liquid, quantity): (Liquid, f32),
        has_woken: &mut bool,
    ) -> bool {
        let index = self.index as usize;
        if self.simply_takes != Some(self.tank(scene).current) {
            if self.answer == Answer::Voids {
                scene.parts::<LiquidVoid>(index).0.totals[liquid.id()] += f64::from(quantity);
                return true;
            }
            if self.simply_takes.is_none() {
                *has_woken |= self.wake(scene);
            }
            let tank = &mut scene.header(index).liquids;
            if self.answer == Answer::WakesAndRefuses
                || (self.answer != Answer::Yes && !tank.is_open_to(liquid))
            {
                return false;
            }
            tank.current = liquid;
        }
        scene.header(index).liquids.amounts[liquid.id()] += quantity;
        true
    }
}

impl Outlets {
    pub(super) fn toward(only: Option<Direction>) -> Self {
        Self { only, ..Self::default() }
    }

    /// Makes these a machine's outlets, unless they are. It gives nothing toward its `senders`.
    #[inline]
    pub(super) fn trace(&mut self, f: &mut Running<'_>, me: Me, liquid: Liquid, senders: TileSet) {
        let key = Some((liquid, f[me].cursor, senders));
        if self.key != key {
            let all = self.list(f, me, liquid, senders);
            (self.key, self.are_known) = (key, all.is_some());
            let all = all.unwrap_or_default();
            self.are_plain = self.are_known && !all.iter().any(|outlet| outlet.is_sought);
            (self.plain, self.intricate) =
                if self.are_plain { (all, vec![]) } else { (vec![], all) };
        }
    }

    #[cold]
    fn list(
        &self,
        f: &mut Running<'_>,
        me: Me,
        liquid: Liquid,
        senders: TileSet,
    ) -> Option<Vec<Outlet>> {
        let (neighbours, cursor) = (f[me].neighbours.clone(), usize::from(f[me].cursor));
        let mut all = Vec::new();
        for &aim in neighbours[cursor..].iter().chain(&neighbours[..cursor]) {
            if self.only.is_some_and(|only| only != aim.heading()) {
                continue;
            }
            match f.way(me, aim, liquid) {
                Way::To(outlet) if !senders.lies_toward(aim.heading()) => all.push(outlet),
                Way::To(outlet) if outlet.is_sought => {
                    all.push(Outlet { answer: Answer::WakesAndRefuses, ..outlet });
                }
                Way::To(_) | Way::Closed => {}
                Way::Unknown => return None,
            }
        }
        Some(all)
    }

    /// Evens out a liquid, of which the machine holds `amount`, with each outlet. Returns what is
    /// left, and whether the spread is yet to be [finished](Self::finish).
    ///
    /// `USUAL` says that the divisor is 2, and that the liquid is the machine's current one.
    #[inline(always)]
    pub(super) fn spread<const USUAL: bool>(
        &self,
        scene: &mut Scene<'_>,
        me: usize,
        what: &Spread,
        amount: f32,
    ) -> (f32, bool) {
        if amount <= TRACE {
            return (amount, false);
        }
        let mut is_unfinished = !self.are_plain;
        let left = what.among::<USUAL, false>(&self.plain, scene, me, amount, &mut is_unfinished);
        (left, is_unfinished)
    }

    /// Does what a spread has left undone. Unknown outlets take the divisor 2.
    pub(super) fn finish(&self, f: &mut Running<'_>, me: Me, what: &Spread) {
        let amount = f[me].liquids.amount(what.liquid);
        if !self.are_known {
            f.spread(me, what.liquid);
        } else if !self.are_plain && amount > TRACE {
            let (scene, index) = (&mut Scene::of(f), me.id().index());
            what.among::<false, true>(&self.intricate, scene, index, amount, &mut false);
        }
        self.plain.iter().chain(&self.intricate).for_each(|outlet| outlet.rouse(f));
        f.stir(me.id());
    }
}
