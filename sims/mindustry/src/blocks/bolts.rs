//! What mass drivers have in the air (power spec section 5).

use super::angles::{Point, bearing, gap, length, muzzle, vector};
use super::mass_driver::{DriverMode, MassDriver};
use super::prelude::*;
use crate::rules::state::Inventory;
use crate::rules::{Block, Footprint};

/// The work of a bolt's update, and of the draws at its end.
const FLIGHT_WORK: u64 = 3;
const END_WORK: u64 = 30;

/// One driver, which may have been removed since.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct DriverName {
    pub at: Tile,
    serial: u32,
}

impl DriverName {
    pub(super) fn of<D: Driver>(f: &Factory<'_, D>, id: Id) -> Self {
        Self { at: f.site(id).origin(), serial: f.peek_own::<MassDriver>(id).serial }
    }

    /// The driver, if it still stands.
    pub(super) fn find<D: Driver>(self, f: &Factory<'_, D>) -> Option<Id> {
        f.at(self.at).filter(|&id| id.is(Kind::MassDriver) && Self::of(f, id) == self)
    }

    pub(super) fn centre(self, stats: &BlockStats) -> Point {
        Footprint::new(self.at, stats.size).centre()
    }

    pub(super) fn is_possible(&self) -> bool {
        [self.at.x, self.at.y].into_iter().all(|at| i16::try_from(at).is_ok())
    }
}

/// A load of items on its way from one mass driver to another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bolt {
    position: Point,
    velocity: Point,
    age: f32,
    lifetime: f32,
    items: Inventory,
    shooter: DriverName,
    target: DriverName,
}

impl Bolt {
    /// Where it is, as `[x, y]` in eighths of a tile.
    pub fn position(&self) -> [f32; 2] {
        self.position
    }

    /// The time for which it has flown.
    pub fn age(&self) -> f32 {
        self.age
    }

    /// What it carries, in id order, without zeros.
    pub fn items(&self) -> impl Iterator<Item = (Item, i32)> {
        self.items.stacks()
    }

    /// Moves it, and returns whether it lands.
    fn fly(&mut self, stats: &BlockStats, delta: f32) -> bool {
        // Only a bolt that has had no update has no age.
        if self.age > 0.0 {
            self.position = [0, 1].map(|axis| self.position[axis] + self.velocity[axis] * delta);
        }
        let (from, to) = (self.shooter.centre(stats), self.target.centre(stats));
        let (flown, left) = (length(self.position, from), length(self.position, to));
        let distance = length(from, to);
        let has_overshot =
            flown > distance && gap(bearing(self.position, to), bearing(to, from)) < 2.0;
        has_overshot || (((flown + left) - distance).abs() < 4.0 && left <= 7.0)
    }
}

/// The moment at which a target stops waiting for a shooter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Arrival {
    delay: f32,
    shooter: DriverName,
    target: DriverName,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flights {
    pub bolts: Vec<Bolt>,
    arrivals: Vec<Arrival>,
    /// The removed targets of bolts, each with the count of items that it holds.
    removed: Vec<(DriverName, i32)>,
    drivers_placed: u32,
}

impl Flights {
    /// Whether [`walk_bolts`] has anything to do.
    #[inline]
    pub(crate) fn has_bolts(&self) -> bool {
        !(self.bolts.is_empty() && self.removed.is_empty())
    }

    #[inline]
    pub(crate) fn has_arrivals(&self) -> bool {
        !self.arrivals.is_empty()
    }

    pub(super) fn next_serial(&mut self) -> u32 {
        self.drivers_placed = self.drivers_placed.wrapping_add(1);
        self.drivers_placed
    }

    pub(super) fn remember_removed(&mut self, name: DriverName, held: i32) {
        if self.bolts.iter().any(|bolt| bolt.target == name) {
            self.removed.push((name, held));
        }
    }

    pub(crate) fn is_possible(&self) -> bool {
        let bolt_fits = |bolt: &Bolt| {
            bolt.position.iter().chain(&bolt.velocity).all(|number| number.abs() < 1e9)
                && is_within(bolt.lifetime, 1e3)
                && is_within(bolt.age, bolt.lifetime)
                && bolt.shooter.is_possible()
                && bolt.target.is_possible()
        };
        self.bolts.iter().all(bolt_fits)
            && self.arrivals.iter().all(|arrival| is_within(arrival.delay, 1e3))
            && self.removed.iter().all(|&(_, held)| held >= 0)
    }
}

/// Moves items, lowest ids first, until `space` is used up. Returns them.
fn take_up_to(from: &mut Inventory, mut space: i32) -> Inventory {
    let mut taken = Inventory::default();
    for item in from.kinds() {
        let count = from.remove(item, space.max(0));
        taken.add(item, count);
        space -= count;
    }
    taken
}

pub(super) fn fire<D: Driver>(f: &mut Factory<'_, D>, me: Me, partner: Id, angle: f32) {
    f.rng().unit("a driver's shot");
    f.rng().unit("a driver's shot");
    let stats = f.stats(me.id());
    let (shooter, target) = (DriverName::of(f, me.id()), DriverName::of(f, partner));
    let header = &mut f[me];
    let items = take_up_to(&mut header.items, stats.item_capacity);
    header.site.items_out = header.site.items_out.wrapping_add(items.total() as u64);

    let scale = header.site.boost.scale;
    let (speed, lifetime) = (stats.bullet_speed * scale, stats.bullet_lifetime / scale);
    let (centre, offset) = (shooter.centre(stats), muzzle(angle, stats.translation));
    let position = [centre[0] + offset[0], centre[1] + offset[1]];
    let velocity = vector(angle, speed);
    let delay = min(lifetime, length(centre, target.centre(stats)) / speed);
    let flights = &mut f.shared_mut().flights;
    flights.bolts.push(Bolt { position, velocity, age: 0.0, lifetime, items, shooter, target });
    flights.arrivals.push(Arrival { delay, shooter, target });
}

/// The first phase of a tick.
pub(crate) fn count_down_arrivals<D: Driver>(f: &mut Factory<'_, D>) {
    let delta = f.delta();
    let mut arrivals = std::mem::take(&mut f.shared_mut().flights.arrivals);
    arrivals.retain_mut(|arrival| {
        arrival.delay -= delta;
        if arrival.delay <= 0.0
            && let Some(target) = arrival.target.find(f)
        {
            let target = f.write(target);
            let own = f.own::<MassDriver>(target);
            own.waiting.retain(|&name| name != arrival.shooter);
            own.mode = DriverMode::Idle;
        }
        arrival.delay > 0.0
    });
    f.shared_mut().flights.arrivals = arrivals;
}

/// The last phase of a tick.
pub(crate) fn walk_bolts<D: Driver>(f: &mut Factory<'_, D>) {
    let mut bolts = std::mem::take(&mut f.shared_mut().flights.bolts);
    let (table, delta) = (f.table, f.delta());
    let mut index = 0;
    while let Some(bolt) = bolts.get_mut(index) {
        f.afford(FLIGHT_WORK);
        let stats = &table[Block::MASS_DRIVER];
        if bolt.fly(stats, delta) {
            land(f, bolt, stats);
        } else {
            bolt.age = min(bolt.age + delta, bolt.lifetime);
            if bolt.age < bolt.lifetime {
                index += 1;
                continue;
            }
        }
        scatter(f, &bolts.swap_remove(index));
    }
    let flights = &mut f.shared_mut().flights;
    if bolts.is_empty() {
        flights.removed.clear();
    }
    flights.bolts = bolts;
}

/// QUIRK: what does not fit is lost (power spec section 11, `driver-crowded`).
fn land<D: Driver>(f: &mut Factory<'_, D>, bolt: &mut Bolt, stats: &BlockStats) {
    let most = 2 * stats.item_capacity;
    if let Some(target) = bolt.target.find(f) {
        let target = f.write(target);
        let (own, header) = f.parts::<MassDriver>(target);
        let landed = take_up_to(&mut bolt.items, most - header.items.total());
        landed.stacks().for_each(|(item, count)| header.items.add(item, count));
        own.cooldown = 1.0;
    } else if let Some((_, held)) =
        f.shared_mut().flights.removed.iter_mut().find(|(name, _)| *name == bolt.target)
    {
        *held += take_up_to(&mut bolt.items, most - *held).total();
    }
    f.rng().unit("a bolt's landing");
}

/// The draws with which a bolt ends.
fn scatter<D: Driver>(f: &mut Factory<'_, D>, bolt: &Bolt) {
    f.afford(END_WORK);
    f.rng().unit("a bolt's end");
    for item in Item::all() {
        if f.rng().below(1 + bolt.items.held(item) as u32, "the items that a bolt drops") != 0 {
            f.rng().unit("where a bolt drops items");
        }
    }
}
