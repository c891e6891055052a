//! A copy of all that ticks change, and what it means for it to return.

use std::collections::BTreeMap;

use crate::blocks::unloader::Unloader;
use crate::blocks::{Drifter, Jump, Own, OwnState, Rule, by_state};
use crate::rules::power::Networks;
use crate::rules::state::{Conveyor, Header, Id, Machine, Queue, State};
use crate::rules::{Item, Kind, Table};

/// No timer of a kind that may repeat waits as long, beyond its `use_time`.
const LONGEST_WAIT: f32 = 10.0;

/// The most that a drill's `progress` may have drifted, times the period.
const DRILL_DRIFT: f32 = 20.0;

#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub clock: f64,
    pub machines: Vec<Machine>,
    conveyors: Vec<Conveyor>,
    order: Vec<Id>,
    networks: Networks,
    restocked: BTreeMap<Item, u64>,
}

/// The kinds whose sums, drifters and draws the recording knows.
fn is_recorded(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Crafter | Drill | Extractor | Pump | Overdrive | ItemSource | Unloader | Router)
        || matches!(kind, Conduit | LiquidRouter | LiquidJunction | LiquidBridge)
        || matches!(kind, LiquidSource | LiquidVoid | Inert | Node | Battery | Solar | Load)
        || matches!(kind, Message | Switch | Memory | Mender | BeamNode)
}

/// Whether all that a world's updates depend on is in its frames, and its times are whole numbers.
pub(super) fn may_repeat(state: &State, table: &Table) -> bool {
    let is_known = |Machine { header, own }: &Machine| {
        let stats = &table[header.site.block];
        let repeats_plainly = by_state!(own, own => {
            own.can_repeat(header, stats, false, &|_, _| true)
                && own.drifter(header, stats, state.delta).is_none()
        });
        header.site.enabled
            && header.stamp.fract() == 0.0
            && (is_recorded(own.kind()) || repeats_plainly)
            && stats.output_liquids.len() <= usize::from(stats.output_items.is_empty())
            && stats.steam_share.is_none()
            && stats.dump_time < LONGEST_WAIT
    };
    let mut standing = state.machines.iter().filter(|machine| machine.header.site.standing);
    !state.visible
        && state.delta.fract() == 0.0
        && state.clock.fract() == 0.0
        && state.shared.cores.is_none()
        && state.shared.flights == Default::default()
        && standing.all(is_known)
}

impl Frame {
    pub(super) fn of(state: &State) -> Self {
        Self {
            clock: state.clock,
            machines: state.machines.clone(),
            conveyors: state.conveyors.clone(),
            order: state.order.clone(),
            networks: state.networks.clone(),
            restocked: state.shared.restocked.clone(),
        }
    }

    /// Whether every machine holds as much as it held. The one at `witness` is asked first.
    pub(super) fn holds_the_same(&self, state: &State, witness: &mut usize) -> bool {
        let differs = |&index: &usize| {
            let (then, now) = (&self.machines[index].header, &state.machines[index].header);
            then.items.total() != now.items.total() || then.liquids != now.liquids
        };
        let found = (*witness..self.machines.len()).chain(0..*witness).find(differs);
        *witness = found.unwrap_or(*witness);
        found.is_none()
    }

    /// Whether a later state has the same core, and its drifters have not gone far.
    pub(super) fn returns_in(&self, state: &State, table: &Table) -> bool {
        let (time, shift) = (self.clock as f32, (state.clock - self.clock) as f32);
        let same_belt = |(then, now): (&Conveyor, &Conveyor)| {
            (then.belt, then.site.boost, then.halted) == (now.belt, now.site.boost, now.halted)
        };
        let same_machine = |(then, now): (&Machine, &Machine)| {
            // A timer that has not moved though it was long overdue is never asked.
            let stamp = then.header.stamp;
            let wait = LONGEST_WAIT + table[now.header.site.block].use_time;
            let is_unasked = now.header.stamp == stamp && time - stamp >= wait;
            !now.header.site.standing
                || ((is_unasked || now.header.stamp == stamp + shift)
                    && is_same_header(&then.header, &now.header)
                    && is_same_own(
                        &then.own,
                        now,
                        shift,
                        time - table[now.header.site.block].speed,
                    ))
        };
        self.order == state.order
            && self.machines.iter().zip(&state.machines).all(same_machine)
            && self.conveyors.iter().zip(&state.conveyors).all(same_belt)
            && self.networks.has_the_charges_of(&state.networks)
    }

    /// Makes a world what it is in this frame, `laps` periods later, but for its sums and
    /// drifters. `ends` are the frames at the start and end of the recorded period.
    pub(super) fn restore(
        &self,
        state: &mut State,
        [first, last]: [&Self; 2],
        laps: u64,
        period: u64,
    ) {
        let grown = |now: u64, first: u64, last: u64| {
            now.wrapping_add(last.wrapping_sub(first).wrapping_mul(laps))
        };
        let (ticks, delta) = (laps * period, state.delta);
        state.clock = self.clock + ticks as f64 * f64::from(delta);
        state.time = state.clock as f32;
        state.order.clone_from(&self.order);
        state.networks.clone_from(&self.networks);
        state.conveyors.clone_from(&self.conveyors);
        state.machines.clone_from(&self.machines);
        for (item, &total) in &last.restocked {
            let [now, first] = [self, first].map(|it| it.restocked.get(item).map_or(0, |&it| it));
            match grown(now, first, total) {
                0 => state.shared.restocked.remove(item),
                total => state.shared.restocked.insert(*item, total),
            };
        }

        let ends = first.conveyors.iter().zip(&last.conveyors);
        for (Conveyor { site, .. }, (first, last)) in state.conveyors.iter_mut().zip(ends) {
            site.items_out = grown(site.items_out, first.site.items_out, last.site.items_out);
        }
        let ends = first.machines.iter().zip(&last.machines);
        for (Machine { header, own }, (first, last)) in state.machines.iter_mut().zip(ends) {
            let (before, after) = (&first.header, &last.header);
            let site = &mut header.site;
            site.items_out = grown(site.items_out, before.site.items_out, after.site.items_out);
            header.meter.repeat_counts(&before.meter, &after.meter, laps);
            let (first, repeated) = (&first.own, &last.own);
            let jump = Jump { periods: laps, ticks, delta, first, repeated, drifted: None };
            if after.stamp != before.stamp {
                header.stamp += jump.shift();
            }
            // A queue that is stuck keeps its times.
            let move_on = |queue: &mut Queue, first: &Queue, last: &Queue| {
                let is_stuck = first.oldest().is_some() && first == last;
                queue.shift_times(if is_stuck { 0.0 } else { jump.shift() });
            };
            match (own, first, repeated) {
                (Own::Unloader(own), Own::Unloader(first), Own::Unloader(last)) => {
                    age(own, [first, last], laps)
                }
                (
                    Own::BufferedBridge(own),
                    Own::BufferedBridge(first),
                    Own::BufferedBridge(last),
                ) => {
                    move_on(&mut own.queue, &first.queue, &last.queue);
                }
                (Own::Junction(own), Own::Junction(first), Own::Junction(last)) => {
                    for (lane, queue) in own.lanes.iter_mut().enumerate() {
                        move_on(queue, &first.lanes[lane], &last.lanes[lane]);
                    }
                }
                (own, ..) if is_recorded(own.kind()) => {}
                (own, ..) => by_state!(own, own => own.jump(header, &jump)),
            }
        }
    }
}

/// Adds to each slot's age what it gains in so many periods.
fn age(unloader: &mut Unloader, [first, last]: [&Unloader; 2], laps: u64) {
    for (first, last) in first.slots.iter().zip(&last.slots) {
        for slot in unloader.slots.iter_mut().filter(|slot| slot.neighbour == first.neighbour) {
            slot.age += (last.age - first.age) * laps as i32;
        }
    }
}

fn is_same_header(then: &Header, now: &Header) -> bool {
    (then.site.boost, then.power, then.efficiency, then.stocked, then.cursor)
        == (now.site.boost, now.power, now.efficiency, now.stocked, now.cursor)
        && then.items == now.items
        && then.liquids == now.liquids
}

/// What had entered a queue by the time `ripe` was waiting for nothing but a taker.
fn is_same_own(then: &Own, machine: &Machine, shift: f32, ripe: f32) -> bool {
    let (now, is_empty) = (&machine.own, machine.header.items.total() == 0);
    let is_same_queue = |then: &Queue, now: &Queue| {
        now.repeats(then, shift) || (now == then && then.times().all(|time| time + 1.0 <= ripe))
    };
    let is_near = |a: f32, b: f32| (a - b).abs() < Drifter::DRIFT;
    match (then, now) {
        (Own::Crafter(a), Own::Crafter(b)) => {
            is_near(a.progress, b.progress) && (a.warmup, a.remainder) == (b.warmup, b.remainder)
        }
        (Own::Drill(a), Own::Drill(b)) => {
            // A long period has many items, one of which would soon come a tick early or late.
            (a.progress - b.progress).abs() * shift < DRILL_DRIFT
                && (a.warmup, a.wet) == (b.warmup, b.wet)
        }
        // The recording checks `use_progress`, which matters only while it holds an item.
        (Own::Overdrive(a), Own::Overdrive(b)) => {
            (a.heat, a.phase_heat, a.charge) == (b.heat, b.phase_heat, b.charge)
                && (a.use_progress == b.use_progress || is_empty)
        }
        (Own::Router(a), Own::Router(b)) => {
            (a.charge == b.charge || a.charge.min(b.charge) >= 1.0)
                && (a.turns, a.giver_origin) == (b.turns, b.giver_origin)
        }
        (Own::Unloader(a), Own::Unloader(b)) => {
            (is_near(a.unload_timer, b.unload_timer) || a.slots.len() < 2)
                && a.last_candidate == b.last_candidate
                && keeps_its_order(a, b)
        }
        (Own::Junction(a), Own::Junction(b)) => {
            a.lanes.iter().zip(&*b.lanes).all(|(a, b)| is_same_queue(a, b))
        }
        (Own::BufferedBridge(a), Own::BufferedBridge(b)) => {
            (&a.span, a.last_taken) == (&b.span, b.last_taken) && is_same_queue(&a.queue, &b.queue)
        }
        (Own::LiquidVoid(a), Own::LiquidVoid(b)) => a.totals.len() == b.totals.len(),
        _ => by_state!(now, now => now.repeats(OwnState::of(then), shift)),
    }
}

/// Whether the only slots to have aged are older than all others. The recording checks that they
/// are never served.
fn keeps_its_order(then: &Unloader, now: &Unloader) -> bool {
    let pairs = || then.slots.iter().zip(&now.slots);
    let oldest_served = pairs().filter(|(a, b)| a.age == b.age).map(|(a, _)| a.age).max();
    pairs().all(|(a, b)| {
        a.neighbour == b.neighbour
            && (0..1 << 30).contains(&a.age)
            && (a.age == b.age || (a.age < b.age && Some(a.age) > oldest_served))
    })
}
