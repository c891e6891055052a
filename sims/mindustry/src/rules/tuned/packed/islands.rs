//! Parts of a world that touch no other part.

use crate::blocks::{Own, Rule, by_kind, by_state};
use crate::rules::factory::Factory;
use crate::rules::plain::Plain;
use crate::rules::state::{Boost, Id, Machine, Meter, State, UNLISTED};
use crate::rules::{Kind, Table};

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
    pub first: Vec<Machine>,
    /// Their meters and own states one period later, once that is found.
    pub repeated: Vec<(Meter, Own)>,
    /// In ticks; 0 until it is found.
    pub period: u32,
    /// The member that differed last.
    pub witness: usize,
}

/// The search, from one packing to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Islands {
    pub all: Vec<Island>,
    /// By index among the conveyors, and among the machines.
    island_of: [Vec<u32>; 2],
    /// Whether a member has changed its place in the update list.
    pub disturbed: Vec<bool>,
    /// The islands that are still compared.
    pub searched: Vec<u32>,
    /// The members of the islands whose period is found.
    pub repeating: usize,
    /// `time` at the packing.
    pub time: f32,
}

/// 0 for a belt and 1 for a machine, whose indices are counted apart.
pub(super) fn side_of(id: Id) -> usize {
    usize::from(!id.is(Kind::Belt))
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
/// No kind with liquids says so, because their meters are sums that round.
fn can_repeat(state: &State, table: &Table, id: Id, until: f64) -> bool {
    let has_exact_times = |wait: f32, noted: f32| {
        is_exact([state.clock, state.delta.into(), noted.into(), wait.into()], until)
    };
    let site = state.site(id);
    site.boost == Boost::NONE
        && site.enabled
        && (id.is(Kind::Belt) || {
            let Machine { header, own } = &state.machines[id.index()];
            let stats = &table[site.block];
            by_state!(own, own => own.can_repeat(header, stats, state.visible, &has_exact_times))
        })
}

impl Islands {
    /// Finds the islands among the buildings that are not `parked`.
    pub(super) fn new(
        factory: &Factory<'_, Plain>,
        parked: &impl Fn(Id) -> bool,
        until: f64,
    ) -> Self {
        let (state, table) = (&factory.state, factory.table);
        let counts = [state.conveyors.len(), state.machines.len()];
        let island_of = counts.map(|count| vec![NO_ISLAND; count]);
        let mut islands = Self { island_of, time: state.time, ..Self::default() };

        // A remote link may run one way only, so the search spreads from whatever cannot repeat
        // first. All that it reaches is out of the question.
        let mut search = Search { factory, seen: counts.map(|count| vec![false; count]) };
        let mut found = Vec::new();
        let free = || state.ids(table).filter(|&id| !parked(id));
        for start in free().filter(|&id| !can_repeat(state, table, id, until)) {
            search.gather(start, &mut found);
        }
        for start in free() {
            search.gather(start, &mut found);
            if !found.is_empty() {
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
        let mut first: Vec<Machine> =
            of_side(1).map(|id| state.machines[id.index()].clone()).collect();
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

/// A walk through the graph of neighbours and remote links.
struct Search<'f, 'a> {
    factory: &'f Factory<'a, Plain>,
    seen: [Vec<bool>; 2],
}

impl Search<'_, '_> {
    /// An inert block passes nothing on, so it belongs to no island and joins no two.
    fn is_new(&mut self, id: Id) -> bool {
        !id.is(Kind::Inert) && !std::mem::replace(&mut self.seen[side_of(id)][id.index()], true)
    }

    /// Replaces `found` by all that can be reached from `start` and was not seen before.
    fn gather(&mut self, start: Id, found: &mut Vec<Id>) {
        let factory = self.factory;
        found.clear();
        found.extend(Some(start).filter(|&id| self.is_new(id)));
        let (mut done, mut remote) = (0, Vec::new());
        while let Some(&id) = found.get(done) {
            done += 1;
            by_kind!(id.kind(), K => K::remote_links(factory, id, &mut remote));
            let neighbours = factory.state.neighbours(id);
            let linked = neighbours.iter().map(|link| link.id()).chain(remote.drain(..));
            found.extend(linked.filter(|&other| self.is_new(other)));
        }
    }
}

impl Island {
    /// The greatest position of a member in the update list, plus 1.
    pub(super) fn list_end(&self, state: &State) -> usize {
        let positions = self.members.iter().map(|member| state.site(member.id).position);
        positions.filter(|&it| it != UNLISTED).max().map_or(0, |last| last as usize + 1)
    }
}
