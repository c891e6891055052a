//! Where a machine's liquid can go, worked out once: through junctions, and without the
//! neighbours that never want it.

use super::{Events, Scene, Then};
use crate::blocks::conduit::Conduit;
use crate::blocks::liquid_bridge::LiquidBridge;
use crate::blocks::{OwnState, TileSet, Trait};
use crate::rules::num::min;
use crate::rules::state::{Id, Link, Machine, UNLISTED};
use crate::rules::{Factory, Kind, Liquid, Me, TRACE};

/// How a building answers when it is asked whether it wants a liquid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    /// If it holds the same liquid, or next to none.
    IfOpen,
    /// A conduit, which wakes on being asked.
    WakesIfOpen,
    WakesAndRefuses,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Outlet {
    pub id: Id,
    pub capacity: f32,
    pub answer: Answer,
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
    /// `None` if any way is unknown.
    list: Option<Vec<Outlet>>,
}

impl Factory<'_, Events> {
    /// The answer of a building with liquids that is no junction; `Some(None)` is a plain no.
    fn answer(&self, id: Id, from: Link, liquid: Liquid) -> Option<Option<Answer>> {
        use Kind::*;
        let stats = self.stats(id);
        Some(match id.kind() {
            Crafter | Separator | Drill | Pump | Extractor | Processor | LiquidSource | Burner => {
                stats.uses_liquid(liquid).then_some(Answer::Yes)
            }
            LiquidRouter => Some(Answer::IfOpen),
            LiquidBridge => {
                self::LiquidBridge::takes_from(self, id, from).then_some(Answer::IfOpen)
            }
            Conduit => {
                let turns = from.heading().minus(self.peek(id).site.rot);
                let is_from_pipe = from.id().kind().has(Trait::Pipe);
                let admits = turns != 2 && (turns == 0 || !stats.armored || is_from_pipe);
                Some(if admits { Answer::WakesIfOpen } else { Answer::WakesAndRefuses })
            }
            _ => return None,
        })
    }

    pub(super) fn way(&self, me: Me, aim: Link, liquid: Liquid) -> Way {
        let (mut id, mut last) = (aim.id(), me.id());
        while id.is(Kind::LiquidJunction) {
            let site = &self.peek(id).site;
            if self.driver.is_programmed || !site.enabled {
                return Way::Unknown;
            }
            let Some(next) = site.side(aim.heading()) else { return Way::Closed };
            last = std::mem::replace(&mut id, next);
        }
        let is_far = last != me.id();
        if id.is(Kind::Belt) || (!is_far && !self.stats(id).has_liquids) {
            return Way::Closed;
        }
        // Behind a junction it is asked twice, first by the junction.
        let [first, second] =
            [last, me.id()].map(|giver| self.answer(id, Link::new(giver, aim.heading()), liquid));
        match (first, second) {
            _ if is_far && id.is(Kind::Conduit) => Way::Unknown,
            (Some(Some(_)), Some(Some(answer))) if self.stats(id).has_liquids => {
                Way::To(Outlet { id, capacity: self.stats(id).liquid_capacity, answer })
            }
            (Some(None), _) | (_, Some(None)) => Way::Closed,
            _ => Way::Unknown,
        }
    }

    /// Works out a machine's outlets unless they are known, and returns whether all of them are.
    /// It gives nothing toward its `senders`.
    pub(super) fn find_outlets(&mut self, me: Me, liquid: Liquid, senders: TileSet) -> bool {
        let key = Some((liquid, self[me].cursor, senders));
        if self.driver.routines.outlets[me.id().index()].key != key {
            let list = self.list_outlets(me, liquid, senders);
            self.driver.routines.outlets[me.id().index()] = Outlets { key, list };
        }
        self.driver.routines.outlets[me.id().index()].list.is_some()
    }

    fn list_outlets(&self, me: Me, liquid: Liquid, senders: TileSet) -> Option<Vec<Outlet>> {
        let (neighbours, cursor) = (&self[me].neighbours, usize::from(self[me].cursor));
        // Only a cursor within the list is left as it is by a whole round.
        if cursor >= neighbours.len().max(1) {
            return None;
        }
        let mut list = Vec::new();
        for &aim in neighbours[cursor..].iter().chain(&neighbours[..cursor]) {
            match self.way(me, aim, liquid) {
                Way::To(outlet) if !senders.lies_toward(aim.heading()) => list.push(outlet),
                Way::To(_) | Way::Closed => {}
                Way::Unknown => return None,
            }
        }
        Some(list)
    }
}

impl Outlet {
    /// Asks its building, and notes a conduit that is still to be woken.
    #[inline(always)]
    pub(super) fn wants(&self, it: &mut Machine, liquid: Liquid, sleepers: &mut Vec<Id>) -> bool {
        if self.answer == Answer::Yes {
            return true;
        }
        if self.answer != Answer::IfOpen {
            Conduit::of_mut(&mut it.own).idle = 0.0;
            if it.header.site.position == UNLISTED {
                sleepers.push(self.id);
            }
        }
        self.answer != Answer::WakesAndRefuses && it.header.liquids.is_open_to(liquid)
    }
}

impl Scene<'_> {
    /// How a routine that has moved liquid ends.
    #[inline(always)]
    pub(super) fn after_pouring(&self) -> Then {
        if self.sleepers.is_empty() { Then::Done } else { Then::Rouse }
    }

    /// Evens out a liquid with each outlet. `share` is 1 over the spec's divisor, which is 1 or 2.
    #[inline(always)]
    pub(super) fn spread(&mut self, me: usize, liquid: Liquid, capacity: f32, share: f32) -> Then {
        let amount = self.machines[me].header.liquids.amount(liquid);
        if amount <= TRACE {
            return Then::Done;
        }
        let Some(outlets) = &self.outlets[me].list else { return Then::Spread(liquid) };
        let mut own = amount / capacity;
        for outlet in outlets {
            let target = &mut self.machines[outlet.id.index()];
            let held = target.header.liquids.amount(liquid);
            let theirs = held / outlet.capacity;
            if theirs < own && outlet.wants(target, liquid, self.sleepers) {
                let quantity = min(outlet.capacity - held, ((own - theirs) * capacity) * share);
                target.header.liquids.add(liquid, quantity);
                let header = &mut self.machines[me].header;
                header.liquids.drain(liquid, quantity);
                header.meter.liquid_out += f64::from(quantity);
                own = header.liquids.amount(liquid) / capacity;
            }
        }
        self.after_pouring()
    }
}
