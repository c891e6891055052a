//! What the five kinds that hold a unit share (power spec section 8).

use super::angles::{Point, vector};
use super::payload_conveyor::PayloadConveyor;
use super::payload_router::PayloadRouter;
use super::payload_void::PayloadVoid;
use super::prelude::*;
use super::reconstructor::Reconstructor;
use super::unit_factory::UnitFactory;
use crate::rules::Unit;

/// A kind that holds at most one unit.
pub(super) trait Carrier: Rule {
    /// Whether it is empty and the unit suits it. A router's choice goes by this alone.
    fn has_place_for(&self, stats: &BlockStats, table: &Table, unit: Unit) -> bool;

    /// Whether it is open to this giver at this moment.
    fn is_open_to<D: Driver>(_: &Factory<'_, D>, _id: Id, _giver: Id) -> bool {
        true
    }

    fn receive_unit<D: Driver>(f: &mut Factory<'_, D>, me: Me, giver: Id, unit: Unit);
}

/// Like `by_kind!`, but `None` for a kind that is no [`Carrier`].
macro_rules! by_carrier {
    ($id:expr, $name:ident => $body:expr) => {
        by_carrier!($id, $name => $body; UnitFactory Reconstructor PayloadVoid PayloadConveyor PayloadRouter)
    };
    ($id:expr, $name:ident => $body:expr; $($kind:ident)*) => {
        match $id.kind() {
            $(Kind::$kind => {
                type $name = $kind;
                Some($body)
            })*
            _ => None,
        }
    };
}

/// `None` for a building that is no carrier.
pub(super) fn has_place_for<D: Driver>(f: &Factory<'_, D>, id: Id, unit: Unit) -> Option<bool> {
    by_carrier!(id, K => f.peek_own::<K>(id).has_place_for(f.stats(id), f.table, unit))
}

/// Gives a unit to any building if that accepts it, and returns whether it did.
pub(super) fn try_give_unit<D: Driver>(f: &mut Factory<'_, D>, me: Me, to: Id, unit: Unit) -> bool {
    let accepts = has_place_for(f, to, unit) == Some(true)
        && by_carrier!(to, K => K::is_open_to(f, to, me.id())) == Some(true);
    if accepts {
        f[me].site.items_out = f[me].site.items_out.wrapping_add(1);
        let receiver = f.write(to);
        by_carrier!(to, K => K::receive_unit(f, receiver, me.id(), unit));
    }
    accepts
}

/// Counts a unit that leaves the factory.
pub(super) fn release<D: Driver>(f: &mut Factory<'_, D>, me: Me, unit: Unit) {
    f[me].site.items_out = f[me].site.items_out.wrapping_add(1);
    let total = f.shared_mut().units.entry(unit).or_default();
    *total = total.wrapping_add(1);
}

/// The building on the tile ahead of a carrier that faces this way.
pub(super) fn ahead<D: Driver>(f: &Factory<'_, D>, id: Id, facing: Direction) -> Option<Id> {
    let ((dx, dy), far) = (facing.offset(), i32::from(f.stats(id).size / 2 + 1));
    f.at(f.site(id).origin().offset(dx * far, dy * far))
}

/// Whether the tile ahead is a wall of rock. The spec leaves that open; here it is shut.
pub(super) fn faces_rock<D: Driver>(f: &Factory<'_, D>, id: Id, facing: Direction) -> bool {
    f.cliff(f.site(id).origin().ahead(facing, (f.stats(id).size / 2 + 1).into())).is_some()
}

/// Whether this building on the tile ahead keeps a unit from being released.
pub(super) fn shuts<D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
    !id.kind().has(HoldsUnit) && !f.table[f.site(id).block].passable
}

/// The centre of `other` minus that of `id`.
fn offset_to<D: Driver>(f: &Factory<'_, D>, id: Id, other: Id) -> Point {
    let (from, to) = (f.footprint(id).centre(), f.footprint(other).centre());
    [to[0] - from[0], to[1] - from[1]]
}

/// The side of a building on which another lies.
pub(super) fn side_toward<D: Driver>(f: &Factory<'_, D>, id: Id, other: Id) -> Direction {
    match offset_to(f, id, other) {
        [dx, dy] if dx.abs() > dy.abs() && dx > 0.0 => Direction::East,
        [dx, dy] if dx.abs() > dy.abs() => Direction::West,
        [_, dy] if dy > 0.0 => Direction::North,
        _ => Direction::South,
    }
}

/// The unit inside a factory, reconstructor or void.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Held {
    pub unit: Unit,
    /// From the building's centre.
    pub offset: Point,
}

/// What became of a unit that was sent.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sent {
    /// It is still inside.
    NotYet,
    Given,
    Released,
}

fn half_width(stats: &BlockStats) -> f32 {
    4.0 * f32::from(stats.size)
}

fn clamped(offset: Point, stats: &BlockStats) -> Point {
    offset.map(|part| clamp(part, -half_width(stats), half_width(stats)))
}

impl Held {
    pub(super) fn arriving<D: Driver>(f: &Factory<'_, D>, id: Id, giver: Id, unit: Unit) -> Self {
        Self { unit, offset: clamped(offset_to(f, id, giver), f.stats(id)) }
    }

    /// Slides toward a point, and returns the square of the distance left.
    fn slide(&mut self, goal: Point, step: f32) -> f32 {
        let away = |offset: Point| [offset[0] - goal[0], offset[1] - goal[1]];
        let square = |[dx, dy]: Point| dx * dx + dy * dy;
        let [dx, dy] = away(self.offset);
        let distance = square([dx, dy]);
        if distance > step * step {
            let share = ((step * step) / distance).sqrt();
            self.offset = [self.offset[0] - dx * share, self.offset[1] - dy * share];
        } else {
            self.offset = goal;
        }
        square(away(self.offset))
    }

    /// Slides toward the centre, and returns whether it is in.
    pub(super) fn pull(&mut self, stats: &BlockStats, dt: f32) -> bool {
        self.slide([0.0, 0.0], stats.payload_speed * dt) < 0.01
    }

    /// Slides toward the exit, and leaves from there if it can.
    pub(super) fn send<D: Driver>(&mut self, f: &mut Factory<'_, D>, me: Me, dt: f32) -> Sent {
        let (stats, rot) = (f.stats(me.id()), f[me].site.rot);
        let exit = vector(90.0 * f32::from(rot.rot()), half_width(stats));
        if self.slide(exit, stats.payload_speed * dt) >= 0.001 * 0.001 {
            return Sent::NotYet;
        }
        self.offset = clamped(self.offset, stats);
        match ahead(f, me.id(), rot) {
            Some(next) if try_give_unit(f, me, next, self.unit) => Sent::Given,
            Some(next) if next.kind().has(HoldsUnit) || shuts(f, next) => Sent::NotYet,
            None if faces_rock(f, me.id(), rot) => Sent::NotYet,
            _ => {
                release(f, me, self.unit);
                Sent::Released
            }
        }
    }

    pub(super) fn report(held: Option<Self>, out: &mut Readings) {
        out.payload = Some(held.map_or("", |held| held.unit.name()));
        out.offset = Some(held.map_or(Vec::new(), |held| held.offset.to_vec()));
    }

    pub(super) fn is_possible(held: Option<Self>) -> bool {
        held.is_none_or(|held| held.offset.iter().all(|part| part.abs() <= 100.0))
    }
}

/// The four draws with which a unit is made.
pub(super) fn draw_new_unit<D: Driver>(f: &mut Factory<'_, D>) {
    for _ in 0..4 {
        f.rng().unit("a new unit");
    }
}

/// What a processor reads of a carrier that holds this (logic spec section 11).
pub(super) fn sense_payload(unit: Option<Unit>, property: Property) -> Option<Reading> {
    match property {
        Property::PayloadCount => Some(unit.is_some().into()),
        Property::PayloadType => Some(unit.into()),
        _ => None,
    }
}

/// How many of some content a processor finds in a carrier that holds this.
pub(super) fn count_payload(unit: Option<Unit>, content: Content) -> Reading {
    match content.unit() {
        Some(asked) if unit == Some(asked) => Reading::Number(1.0),
        _ => Reading::Null,
    }
}
