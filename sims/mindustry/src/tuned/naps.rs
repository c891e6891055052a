//! Machines that are left alone while nothing can happen to them.
//!
//! A nap is not the game's sleep: the machine keeps its place in the update list. It naps only
//! while its updates would touch no other building and draw nothing, so their order cannot matter.
//! What they would have done to its own counters is made up for before anybody looks.

use super::driver::Tuned;
use crate::rules::blocks::{SIDE_GAP, SPACING, has_room, is_instant};
use crate::rules::factory::Factory;
use crate::rules::num::{min, toward};
use crate::rules::state::{Boost, Id, Link, State, UNLISTED};
use crate::rules::{Direction, Item, Kind};

/// The ticks for which alarms can be set ahead.
const ALARMS: usize = 128;

/// What a machine's skipped updates would do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Routine {
    #[default]
    Nothing,
    /// A source counts, and all its offers are refused.
    Counting,
    /// A router's charge grows, and its item is refused.
    Charging,
    /// An empty bridge asks its timer.
    Timing,
    /// A crafter progresses at this efficiency. It lacks room, or the inputs with these bits.
    Crafting { efficiency: f32, blocked: bool, lacking: u8 },
}

#[derive(Clone, Copy, Debug, Default)]
struct Nap {
    routine: Routine,
    /// The last tick that its counters include, and the clock in that tick.
    tick: u32,
    clock: f64,
    /// Whether a giver waits for it to make room.
    watched: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Naps {
    /// By index among the machines.
    machines: Vec<Nap>,
    /// The machines to wake in each tick, modulo [`ALARMS`]. A needless alarm does no harm.
    alarms: Vec<Vec<Id>>,
}

impl Naps {
    pub(super) fn new(state: &State) -> Self {
        let machines = vec![Nap::default(); state.machines.len()];
        Self { machines, alarms: vec![Vec::new(); ALARMS] }
    }

    /// More inputs change nothing for a crafter that lacks none.
    #[inline]
    pub(super) fn minds_arrivals(&self, id: Id) -> bool {
        !matches!(self.machines[id.index()].routine, Routine::Crafting { lacking: 0, .. })
    }
}

impl Factory<'_, Tuned> {
    /// Has a machine updated at its next turn.
    #[inline]
    pub(super) fn wake_machine(&mut self, id: Id) {
        let position = self.machine(id).site.position;
        if position != UNLISTED {
            self.driver.due.insert(position);
        }
    }

    #[inline]
    pub(super) fn ring_alarms(&mut self) {
        while let Some(id) = self.driver.naps.alarms[self.driver.tick as usize % ALARMS].pop() {
            self.wake_machine(id);
        }
    }

    /// Wakes whoever may be waiting to give to a building, also through sorters and gates.
    pub(super) fn wake_givers(&mut self, id: Id) {
        self.wake_givers_within(id, 2);
    }

    fn wake_givers_within(&mut self, id: Id, instants: u8) {
        if id.is(Kind::Belt) {
            let site = &self.state.conveyors[id.index()].site;
            let mut sides = site.sides;
            sides[site.rot as usize] = None;
            sides.into_iter().flatten().for_each(|other| self.wake_giver(other, instants));
        } else {
            for index in 0..self.machine(id).neighbours.len() {
                self.wake_giver(self.machine(id).neighbours[index].id(), instants);
            }
        }
    }

    #[inline]
    fn wake_giver(&mut self, id: Id, instants: u8) {
        if id.is(Kind::Belt) {
            self.end_wait(id);
        } else if !is_instant(id) {
            self.wake_machine(id);
        } else if instants > 0 {
            self.wake_givers_within(id, instants - 1);
        }
    }

    /// Wakes whoever waits for a machine to make room.
    #[inline]
    pub(super) fn wake_watchers(&mut self, id: Id) {
        if std::mem::take(&mut self.driver.naps.machines[id.index()].watched) {
            self.wake_givers(id);
        }
    }

    /// Whether a building will refuse an item from now on until it wakes the giver.
    pub(super) fn watch(&mut self, giver: Id, to: Link, item: Item) -> bool {
        let id = to.id();
        match id.kind() {
            Kind::Belt => {
                let site = &self.state.conveyors[id.index()].site;
                let gap = match to.heading().minus(site.rot) {
                    0 => SPACING,
                    2 => return true,
                    _ if self.table[site.block].armored && !giver.is(Kind::Belt) => return true,
                    _ => SIDE_GAP.next_up(),
                };
                // The giver has had its turn, so it will never again see the phase before.
                let (slot, lanes) = (self.driver.slot(id), &mut self.driver.lanes);
                let is_closed = lanes.rear(slot, lanes.after) < gap;
                if is_closed {
                    let watch = &mut lanes.rows[slot.row()].watch[slot.lane()];
                    *watch = min(*watch, gap);
                }
                is_closed
            }
            Kind::Sorter | Kind::Gate => Direction::ALL.into_iter().all(|exit| {
                let next = self.machine(id).site.side(exit);
                next.filter(|_| exit != to.heading().opposite()).is_none_or(|next| {
                    (is_instant(giver) && is_instant(next))
                        || self.watch(id, Link::new(next, exit), item)
                })
            }),
            // These open with time alone.
            Kind::StackBelt | Kind::Incinerator => false,
            _ => {
                let refuses = !self.accepts(giver, to, item);
                self.driver.naps.machines[id.index()].watched |= refuses;
                refuses
            }
        }
    }

    /// Whether every offer of an item will fail, and leave the cursor as it is, until it is woken.
    #[inline]
    fn watch_neighbours(&mut self, id: Id, item: Item) -> bool {
        let count = self.machine(id).neighbours.len();
        usize::from(self[id].cursor) < count.max(1)
            && (0..count).all(|index| self.watch(id, self.machine(id).neighbours[index], item))
    }

    /// Something that changes whenever a machine's own update makes room in it.
    #[inline]
    fn stock_mark(&self, id: Id) -> (u64, i32, f64) {
        let machine = self.machine(id);
        (machine.site.items_out, machine.works.items.total(), machine.works.meter.made)
    }

    #[inline]
    pub(super) fn stop_at_machine(&mut self, id: Id, position: u32) {
        let tick = self.driver.tick;
        let nap = &mut self.driver.naps.machines[id.index()];
        let (routine, watched) = (std::mem::take(&mut nap.routine), nap.watched);
        if routine != Routine::Nothing {
            self.catch_up(id, routine, tick - 1);
        }
        let mark = watched.then(|| self.stock_mark(id));
        self.update_machine(id);
        if mark.is_some_and(|mark| mark != self.stock_mark(id)) {
            self.wake_watchers(id);
        }
        if let Some(routine) = self.routine(id) {
            let nap = &mut self.driver.naps.machines[id.index()];
            (nap.routine, nap.tick, nap.clock) = (routine, tick, self.state.clock);
            self.driver.due.remove(position);
        }
    }

    /// What a machine that was just updated will do until it is woken, if it can nap.
    #[inline]
    fn routine(&mut self, id: Id) -> Option<Routine> {
        let machine = self.machine(id);
        let works = &machine.works;
        if machine.site.boost != Boost::NONE {
            return None;
        }
        let is_empty = || works.items.total() == 0 && works.queues.iter().all(|it| it.is_empty());
        match id.kind() {
            Kind::ItemVoid | Kind::LiquidVoid | Kind::LiquidJunction | Kind::Inert => {
                Some(Routine::Nothing)
            }
            Kind::ItemSource => match works.configured_item() {
                None => Some(Routine::Nothing),
                // A long frame's many offers are paid for tick by tick.
                Some(item) => (self.state.delta <= 10.0 && self.watch_neighbours(id, item))
                    .then_some(Routine::Counting),
            },
            Kind::Router => match works.items.kinds().next() {
                None => Some(Routine::Nothing),
                Some(item) => self.watch_neighbours(id, item).then_some(Routine::Charging),
            },
            Kind::Junction => is_empty().then_some(Routine::Nothing),
            Kind::StackBelt => (works.cooldown == 0.0 && is_empty()).then_some(Routine::Nothing),
            Kind::BufferedBridge if is_empty() => {
                Some(if machine.partner.is_some() { Routine::Timing } else { Routine::Nothing })
            }
            Kind::Incinerator => (works.heat == works.power).then_some(Routine::Nothing),
            Kind::Crafter => self.crafting_routine(id),
            _ => None,
        }
    }

    fn crafting_routine(&mut self, id: Id) -> Option<Routine> {
        let (stats, works) = (self.stats(id), &self[id]);
        let (product, _) = stats.output_item.filter(|_| stats.input_liquid.is_none())?;
        let blocked = has_room(Kind::Crafter, works, stats, self.table) != Some(true);
        let lacks =
            stats.input_items.iter().rev().map(|&(item, count)| works.items.held(item) < count);
        let lacking = if blocked { 0 } else { lacks.fold(0, |bits, it| bits << 1 | u8::from(it)) };
        let power = if stats.power_use.is_some() { works.power } else { 1.0 };
        let efficiency = if blocked || lacking != 0 { 0.0 } else { power };

        // The margin covers the rounding of a sum of this many terms, so no skipped tick crafts.
        let gain = (1.0 / stats.craft_time) * (efficiency * self.state.delta);
        let quiet_ticks = min((0.9999 - works.progress) / gain, (ALARMS - 2) as f32) as usize;
        if efficiency > 0.0 && (self.state.visible || quiet_ticks == 0) {
            return None;
        }
        if works.items.held(product) > 0 && !self.watch_neighbours(id, product) {
            return None;
        }
        if efficiency > 0.0 {
            let tick = self.driver.tick as usize + quiet_ticks + 1;
            self.driver.naps.alarms[tick % ALARMS].push(id);
        }
        Some(Routine::Crafting { efficiency, blocked, lacking })
    }

    /// Brings every napping machine's counters up to the present, between ticks.
    pub(super) fn catch_up_all(&mut self) {
        for index in 0..self.state.machines.len() {
            let routine = self.driver.naps.machines[index].routine;
            if routine != Routine::Nothing {
                let kind = self.table[self.state.machines[index].site.block].kind;
                self.catch_up(Id::new(kind, index), routine, self.driver.tick);
            }
        }
    }

    /// Brings one machine's counters up to the present, between ticks.
    pub(super) fn catch_up_now(&mut self, id: Id) {
        self.catch_up(id, self.driver.naps.machines[id.index()].routine, self.driver.tick);
    }

    /// Makes up for the skipped updates up to and including those of `tick`.
    fn catch_up(&mut self, id: Id, routine: Routine, tick: u32) {
        let (stats, delta) = (self.stats(id), self.state.delta);
        let nap = &mut self.driver.naps.machines[id.index()];
        let works = &mut self.state.machines[id.index()].works;
        let ticks = tick - std::mem::replace(&mut nap.tick, tick);
        let mut next_time = || {
            nap.clock += f64::from(delta);
            nap.clock as f32
        };
        match routine {
            Routine::Nothing => {}
            Routine::Counting => {
                let period = 60.0 / stats.items_per_second;
                for _ in 0..ticks {
                    works.counter += delta;
                    while works.counter >= period {
                        works.counter -= period;
                    }
                }
            }
            Routine::Charging => {
                (0..ticks).for_each(|_| works.charge += (1.0 / stats.speed) * delta)
            }
            Routine::Timing => (0..ticks).for_each(|_| _ = works.timer_fires(next_time(), 4.0)),
            Routine::Crafting { efficiency, blocked, lacking } if ticks > 0 => {
                works.efficiency = efficiency;
                let gain = (1.0 / stats.craft_time) * (efficiency * delta);
                let (goal, step) = (works.activity(), delta * stats.warmup_speed);
                for _ in 0..ticks {
                    works.meter.work += f64::from(efficiency);
                    works.progress += gain;
                    if works.warmup != goal {
                        works.warmup = toward(works.warmup, goal, step);
                    }
                    works.total_progress += works.warmup * delta;
                    works.timer_fires(next_time(), stats.dump_time);
                }
                let meter = &mut works.meter;
                meter.blocked = meter.blocked.wrapping_add(u64::from(ticks) * u64::from(blocked));
                for (count, bit) in meter.lacking_items.iter_mut().zip(0..) {
                    *count = count.wrapping_add(u64::from(ticks) * u64::from(lacking >> bit & 1));
                }
            }
            Routine::Crafting { .. } => {}
        }
    }
}
