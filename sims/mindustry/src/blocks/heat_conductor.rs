//! Heat redirectors and routers (Erekir spec section 6).

use tinyvec::TinyVec;

use super::heat;
use super::prelude::*;
use crate::rules::state::Derived;

/// How many entries of an upstream are copied for one unit of work.
const ENTRIES_PER_WORK: usize = 4;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct HeatConductor {
    pub heat: f32,
    /// The origins of the conductors in its upstream, sorted. Heaters gather nothing, so nobody
    /// ever asks whether one is among them.
    upstream: Vec<Tile>,
    /// The tick in which its last refresh began.
    #[serde(skip)]
    refreshed: Derived<u64>,
}

/// A refresh that has begun. They nest as deep as a line of conductors is long, so they wait in a
/// list rather than on the stack.
#[derive(Clone, Copy, Default)]
struct Refresh {
    conductor: Link,
    next_neighbour: usize,
    total: f32,
}

impl HeatConductor {
    /// Notes a refresh in this tick, and returns whether there was none yet.
    #[inline]
    pub(crate) fn is_first_refresh(&mut self, tick: u64) -> bool {
        std::mem::replace(&mut self.refreshed.0, tick) != tick
    }

    /// Begins a conductor's refresh, unless one has begun in this tick.
    fn begin<D: Driver>(f: &mut Factory<'_, D>, id: Id) -> Option<Refresh> {
        let (tick, me) = (f.tick_count(), f.write(id));
        let own = f.own::<Self>(me);
        if !own.is_first_refresh(tick) {
            return None;
        }
        own.upstream.clear();
        Some(Refresh {
            conductor: Link::new(id, Direction::East),
            next_neighbour: 0,
            total: f.outside_heat(id),
        })
    }

    /// Adds another conductor, and that one's upstream, to its own.
    fn inherit<D: Driver>(f: &mut Factory<'_, D>, me: Me, other: Id) {
        let mut upstream = std::mem::take(&mut f.own::<Self>(me).upstream);
        let theirs = &f.peek_own::<Self>(other).upstream;
        upstream.extend(theirs);
        upstream.push(f.site(other).origin());
        upstream.sort();
        upstream.dedup();
        f.afford((upstream.len() / ENTRIES_PER_WORK) as u64);
        f.own::<Self>(me).upstream = upstream;
    }

    pub(super) fn refresh<D: Driver>(f: &mut Factory<'_, D>, id: Id) {
        let mut nested: TinyVec<[Refresh; 8]> = Self::begin(f, id).into_iter().collect();
        while let Some(refresh) = nested.last_mut().filter(|_| f.afford(0)) {
            let me = f.write(refresh.conductor.id());
            let Some(&neighbour) = f[me].neighbours.get(refresh.next_neighbour) else {
                f.own::<Self>(me).heat = refresh.total;
                f[me].meter.heat += f64::from(refresh.total);
                nested.pop();
                continue;
            };
            refresh.next_neighbour += 1;
            let Some(heat) = heat::read(f, me.id(), neighbour) else { continue };
            let other = neighbour.id();
            if !other.is(Kind::HeatConductor) {
                refresh.total += heat;
                continue;
            }
            // QUIRK: heat that has been through it counts for nothing, with all that joined it on
            // the way, so a loop goes cold (Erekir spec section 11, `erekir-heat-paths`).
            if f.peek_own::<Self>(other).upstream.binary_search(&f[me].site.origin()).is_err() {
                refresh.total += heat;
            }
            Self::inherit(f, me, other);
            nested.extend(Self::begin(f, other));
        }
    }
}

impl Rule for HeatConductor {
    const TRAITS: &[Trait] = &[GivesNoItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        if D::known_heat(f, me.id()).is_none() {
            Self::refresh(f, me.id());
        }
    }

    /// One that is built in its place is in nobody's upstream.
    fn removed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let origin = f[me].site.origin();
        for id in f.all_of(Kind::HeatConductor) {
            let other = f.write(id);
            let upstream = &mut f.own::<Self>(other).upstream;
            if let Ok(index) = upstream.binary_search(&origin) {
                upstream.remove(index);
            }
        }
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.heat = Some(self.heat);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        heat::is_possible(self.heat) && self.upstream.is_sorted_by(|a, b| a < b)
    }
}
