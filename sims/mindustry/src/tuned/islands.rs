//! Parts of a world that touch no other part, and the search for those that repeat themselves.
//!
//! While belts are packed, the conveyors in the world's state still hold what lay on them at the
//! packing. Each tick compares every island with that moment. One building that differs settles
//! the question, and the one that differed last is asked first, so a tick costs about one
//! comparison for each island.

use super::driver::Tuned;
use crate::rules::factory::Factory;
use crate::rules::state::{Boost, Id, Meter, State, UNLISTED, Works};
use crate::rules::{Direction, Kind, Table};

const NO_ISLAND: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Member {
    pub id: Id,
    /// The low bits of its `items_out` at the packing; once a period is found, the gain in one.
    pub items_out: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Island {
    /// Its machines, and then its belts.
    pub members: Vec<Member>,
    /// The machines at the packing.
    pub first: Vec<Works>,
    /// Their meters and `item_totals` one period later, once that is found.
    pub repeated: Vec<(Meter, Vec<u64>)>,
    /// In ticks; 0 until it is found.
    pub period: u32,
    /// The member that differed last.
    witness: usize,
}

/// The search, from one packing to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Islands {
    all: Vec<Island>,
    /// By index among the conveyors, and among the machines.
    island_of: [Vec<u32>; 2],
    /// Whether a member has changed its place in the update list.
    disturbed: Vec<bool>,
    /// The islands that are still compared.
    searched: Vec<u32>,
    /// The members of the islands whose period is found.
    pub repeating: usize,
    /// `time` at the packing.
    time: f32,
}

/// 0 for a belt and 1 for a machine, whose indices are counted apart.
pub(super) fn side_of(id: Id) -> usize {
    usize::from(!id.is(Kind::Belt))
}

/// Moves every time that a machine has noted.
pub(super) fn shift_times(works: &mut Works, asks_timer: bool, by: f32) {
    works.stamp += if asks_timer { by } else { 0.0 };
    works.queues.iter_mut().flatten().for_each(|queued| queued.entered += by);
}

/// Whether sums and differences of such times are exact up to `until`, so that no timer can tell
/// one period from another.
fn is_exact(times: [f64; 4], until: f64) -> bool {
    [1.0, 4.0].into_iter().any(|grain: f64| {
        times.iter().all(|time| (time * grain).fract() == 0.0)
            && (until + times[3]) * grain < f64::from(1 << 24)
    })
}

/// Whether a building's updates depend on nothing but its island's state, up to the clock `until`.
/// Liquids are left out because their meters are sums that round.
fn can_repeat(state: &State, table: &Table, id: Id, until: f64) -> bool {
    use Kind::*;
    let site = state.site(id);
    let stats = &table[site.block];
    let stamp = || state.machines[id.index()].works.stamp;
    let has_exact_times = |wait: f32, noted: f32| {
        is_exact([state.clock, state.delta.into(), noted.into(), wait.into()], until)
    };
    site.boost == Boost::NONE
        && match id.kind() {
            Belt | ItemSource | ItemVoid | Router | Sorter | Gate | Storage => true,
            StackBelt | PhaseBridge | Unloader => true,
            Junction | BufferedBridge => {
                let mut queued = state.machines[id.index()].works.queues.iter().flatten();
                has_exact_times(stats.speed, stamp())
                    && queued.all(|queued| has_exact_times(stats.speed, queued.entered))
            }
            Crafter => {
                !state.visible && !stats.has_liquids && has_exact_times(stats.dump_time, stamp())
            }
            _ => false,
        }
}

impl Islands {
    /// Finds the islands among the buildings that are not `parked`.
    pub(super) fn new(
        state: &State,
        table: &Table,
        parked: &impl Fn(Id) -> bool,
        until: f64,
    ) -> Self {
        let counts = [state.conveyors.len(), state.machines.len()];
        let mut seen = counts.map(|count| vec![false; count]);
        let island_of = counts.map(|count| vec![NO_ISLAND; count]);
        let mut islands = Self { island_of, time: state.time, ..Self::default() };
        // An inert block passes nothing on, so it belongs to no island and joins no two.
        let mut is_new = |id: Id| {
            !id.is(Kind::Inert) && !std::mem::replace(&mut seen[side_of(id)][id.index()], true)
        };
        let (mut found, mut partners) = (Vec::new(), Vec::new());
        for start in state.ids(table).filter(|&id| !parked(id)) {
            found.clear();
            found.extend(Some(start).filter(|&id| is_new(id)));
            let mut done = 0;
            while let Some(&id) = found.get(done) {
                done += 1;
                found
                    .extend(state.neighbours(id).iter().map(|it| it.id()).filter(|&it| is_new(it)));
                if id.kind().is_bridge() {
                    linked_bridges(state, id, &mut partners);
                    found.extend(partners.drain(..).filter(|&it| is_new(it)));
                }
            }
            if !found.is_empty() && found.iter().all(|&id| can_repeat(state, table, id, until)) {
                islands.add(state, &found);
            }
        }
        islands
    }

    fn add(&mut self, state: &State, ids: &[Id]) {
        let index = self.all.len() as u32;
        let of_side = |side| ids.iter().filter(move |&&id| side_of(id) == side);
        let mut members = Vec::with_capacity(ids.len());
        for &id in of_side(1).chain(of_side(0)) {
            members.push(Member { id, items_out: state.site(id).items_out as u32 });
            self.island_of[side_of(id)][id.index()] = index;
        }
        let mut first: Vec<Works> =
            of_side(1).map(|id| state.machines[id.index()].works.clone()).collect();
        first.shrink_to_fit();
        self.all.push(Island {
            members,
            witness: first.len() % ids.len(),
            first,
            repeated: Vec::new(),
            period: 0,
        });
        self.disturbed.push(false);
        self.searched.push(index);
    }

    /// Whether any island may yet be parked.
    pub(super) fn are_promising(&self) -> bool {
        self.repeating > 0 || !self.searched.is_empty()
    }

    /// Hears that a building has joined, left or moved in the update list.
    #[inline]
    pub(super) fn disturb(&mut self, id: Id) {
        let island = self.island_of[side_of(id)].get(id.index());
        if let Some(disturbed) = island.and_then(|&it| self.disturbed.get_mut(it as usize)) {
            *disturbed = true;
        }
    }

    /// The islands that have repeated themselves, and have kept their order since.
    pub(super) fn into_repeating(self) -> impl Iterator<Item = Island> {
        let all = self.all.into_iter().zip(self.disturbed);
        all.filter(|(island, disturbed)| island.period > 0 && !disturbed).map(|(island, _)| island)
    }
}

/// A bridge's partner, and the bridges that point at it.
fn linked_bridges(state: &State, id: Id, linked: &mut Vec<Id>) {
    let machine = &state.machines[id.index()];
    linked.extend(machine.partner.map(|partner| partner.id()));
    for (direction, distances) in Direction::ALL.into_iter().zip(machine.pointers.0) {
        let (dx, dy) = direction.offset();
        let tiles = (1..=16).filter(|distance| distances >> (distance - 1) & 1 != 0);
        linked.extend(
            tiles.filter_map(|far| state.at(machine.site.origin().offset(dx * far, dy * far))),
        );
    }
}

impl Island {
    /// The greatest position of a member in the update list, plus 1.
    pub(super) fn list_end(&self, state: &State) -> usize {
        let positions = self.members.iter().map(|member| state.site(member.id).position);
        positions.filter(|&it| it != UNLISTED).max().map_or(0, |last| last as usize + 1)
    }

    pub(super) fn asks_timer(state: &State, id: Id) -> bool {
        id.is(Kind::Crafter)
            || (id.is(Kind::BufferedBridge) && state.machines[id.index()].partner.is_some())
    }
}

impl Factory<'_, Tuned> {
    /// Between ticks: notes the period of each island that is as it was at the packing.
    #[inline]
    pub(super) fn search_periods(&mut self) {
        if self.driver.islands.searched.is_empty() {
            return;
        }
        let mut islands = std::mem::take(&mut self.driver.islands);
        let shift = self.state.time - islands.time;
        islands.searched.retain(|&index| {
            let island = &mut islands.all[index as usize];
            if islands.disturbed[index as usize] {
                return false;
            }
            for _ in 0..island.members.len() {
                let (id, first) =
                    (island.members[island.witness].id, island.first.get(island.witness));
                let repeats = match first {
                    Some(first) => self.machine_repeats(id, first, shift),
                    None => self.belt_repeats(id),
                };
                if !repeats {
                    return true;
                }
                island.witness = (island.witness + 1) % island.members.len();
            }
            self.note_period(island);
            islands.repeating += island.members.len();
            false
        });
        self.driver.islands = islands;
    }

    /// `x` is passed over: see [`Factory::run`].
    #[inline]
    fn belt_repeats(&self, id: Id) -> bool {
        let (lanes, conveyor) = (&self.driver.lanes, &self.state.conveyors[id.index()]);
        let first = &conveyor.belt;
        lanes.rear(self.driver.slot(id), lanes.after) == first.rear && {
            let now = lanes.read(id.index(), conveyor).0;
            let mut pairs = now.entries.iter().zip(&first.entries);
            (now.idle, now.entries.len()) == (first.idle, first.entries.len())
                && pairs.all(|(now, first)| (now.item, now.y) == (first.item, first.y))
        }
    }

    /// Whether a machine is as it was, but for its totals, the shift in its times, and the drift of
    /// a source's `counter` or a crafter's `progress`. [`super::parking`] checks the drift.
    fn machine_repeats(&mut self, id: Id, first: &Works, shift: f32) -> bool {
        const DRIFT: f32 = 0.001;
        self.catch_up_now(id);
        let now = &self[id];
        // The `total_progress` of a crafter that pauses would need a record of its pauses.
        let (meter, was) = (&now.meter, &first.meter);
        let is_steady = meter.work == was.work
            || (meter.blocked, meter.lacking_items) == (was.blocked, was.lacking_items);
        let is_near = (now.counter - first.counter).abs() < DRIFT
            && (now.progress - first.progress).abs() < DRIFT;
        // The usual differences are found without the copy.
        let usual = |it: &Works| (it.cursor, it.turn, it.charge, it.warmup, it.unload_timer);
        let mut queues = now.queues.iter().zip(&first.queues);
        let looks_alike = usual(now) == usual(first)
            && queues.all(|(now, first)| {
                now.first().map(|it| it.entered) == first.first().map(|it| it.entered + shift)
            });
        is_near && is_steady && looks_alike && now.items == first.items && {
            let mut expected = Works {
                counter: now.counter,
                progress: now.progress,
                total_progress: now.total_progress,
                item_totals: now.item_totals.clone(),
                meter: now.meter,
                ..first.clone()
            };
            shift_times(&mut expected, Island::asks_timer(self.state, id), shift);
            expected == *now
        }
    }

    fn note_period(&self, island: &mut Island) {
        island.period = self.driver.tick;
        island.repeated.reserve_exact(island.first.len());
        for Member { id, items_out } in &mut island.members {
            let now = if id.is(Kind::Belt) {
                self.driver.lanes.read(id.index(), &self.state.conveyors[id.index()]).2
            } else {
                island.repeated.push((self[*id].meter, self[*id].item_totals.clone()));
                self.machine(*id).site.items_out
            };
            *items_out = (now as u32).wrapping_sub(*items_out);
        }
    }
}
