//! Payload conveyors, and the beat that routers share with them (power spec section 8).

use super::carrier::{
    Carrier, ahead, count_payload, faces_rock, release, sense_payload, shuts, try_give_unit,
};
use super::payload_router::PayloadRouter;
use super::prelude::*;
use crate::rules::Unit;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PayloadConveyor {
    pub payload: Option<Unit>,
    pub phase: f32,
    pub last_beat: i32,
    /// The beat at which it received its unit.
    pub received_at: i32,
}

impl Default for PayloadConveyor {
    fn default() -> Self {
        Self { payload: None, phase: 0.0, last_beat: -1, received_at: -1 }
    }
}

impl AsMut<Self> for PayloadConveyor {
    fn as_mut(&mut self) -> &mut Self {
        self
    }
}

fn present_beat<D: Driver>(f: &Factory<'_, D>, id: Id) -> i32 {
    (f.time() / f.stats(id).move_time) as i32
}

/// The building ahead, of any kind, if it is in line.
pub(super) fn successor<D: Driver>(f: &Factory<'_, D>, id: Id, facing: Direction) -> Option<Id> {
    let next = ahead(f, id, facing)?;
    let (own, theirs) = (f.footprint(id), f.footprint(next));
    let (dx, dy) = facing.offset();
    let across = usize::from(dx != 0);
    let is_in_line = match theirs.size() {
        0..3 => false,
        3 => theirs.origin() == own.origin().offset(3 * dx, 3 * dy),
        size => (theirs.centre()[across] - own.centre()[across]).abs() <= 4.0 * f32::from(size - 3),
    };
    is_in_line.then_some(next)
}

impl PayloadConveyor {
    pub(super) fn is_open(&self, header: &Header) -> bool {
        self.phase <= 5.0 && header.site.enabled
    }

    /// Puts a unit on a conveyor or router.
    pub(super) fn load<D: Driver, K: Rule + AsMut<Self>>(
        f: &mut Factory<'_, D>,
        me: Me,
        unit: Unit,
    ) {
        let beat = present_beat(f, me.id());
        let own = f.own::<K>(me).as_mut();
        own.payload = Some(unit);
        own.received_at = beat;
    }

    /// The body of a conveyor or router. Returns whether it began a new beat with a unit.
    #[inline(never)]
    pub(super) fn keep_beat<D: Driver, K: Rule + AsMut<Self>>(
        f: &mut Factory<'_, D>,
        me: Me,
        facing: Direction,
    ) -> bool {
        if !f[me].site.enabled {
            return false;
        }
        let (beat, phase) = (present_beat(f, me.id()), f.time() % f.stats(me.id()).move_time);
        let own = f.own::<K>(me).as_mut();
        own.phase = phase;
        if beat <= own.last_beat {
            return false;
        }
        let had_beat = std::mem::replace(&mut own.last_beat, beat) != -1;
        let Some(unit) = own.payload else { return false };
        if had_beat && own.received_at != beat && Self::pass_on(f, me, facing, unit) {
            f.own::<K>(me).as_mut().payload = None;
        }
        true
    }

    /// Returns whether the unit has left.
    fn pass_on<D: Driver>(f: &mut Factory<'_, D>, me: Me, facing: Direction, unit: Unit) -> bool {
        let Some(next) = successor(f, me.id(), facing) else {
            let is_shut = ahead(f, me.id(), facing).is_some_and(|other| shuts(f, other))
                || faces_rock(f, me.id(), facing);
            if !is_shut {
                release(f, me, unit);
            }
            return !is_shut;
        };
        // QUIRK: whatever stands ahead gets an extra body, which speeds up a crucible (power spec
        // section 11, `unit-conveyors`). A line nests as deep as it is long, so its own kinds are
        // called directly, with the least of stack.
        let theirs = f.write(next);
        match next.kind() {
            Kind::PayloadConveyor => Self::body(f, theirs, 0.0),
            Kind::PayloadRouter => PayloadRouter::body(f, theirs, 0.0),
            _ => f.run_extra_body(theirs),
        }
        !f.is_stopped() && try_give_unit(f, me, next, unit)
    }
}

impl Carrier for PayloadConveyor {
    fn has_place_for(&self, stats: &BlockStats, table: &Table, unit: Unit) -> bool {
        self.payload.is_none() && table.units()[unit.id()].size <= stats.payload_limit
    }

    fn is_open_to<D: Driver>(f: &Factory<'_, D>, id: Id, _: Id) -> bool {
        f.peek_own::<Self>(id).is_open(f.peek(id))
    }

    fn receive_unit<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Id, unit: Unit) {
        Self::load::<D, Self>(f, me, unit);
    }
}

impl Rule for PayloadConveyor {
    const TRAITS: &[Trait] =
        &[Halts, HoldsUnit, Nests, ShowsRot, GivesNoItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        Self::keep_beat::<D, Self>(f, me, f[me].site.rot);
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        sense_payload(f.peek_own::<Self>(id).payload, property)
    }

    fn count_of<D: Driver>(f: &Factory<'_, D>, id: Id, content: Content) -> Reading {
        count_payload(f.peek_own::<Self>(id).payload, content)
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.payload = Some(self.payload.map_or("", Unit::name));
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
