//! Placing, removing, relinking and notifying (spec section 3).

use super::plain::Plain;
use super::state::{Id, Link, Links, Site, State, UNLISTED};
use super::{Direction, Factory, Footprint, Kind, Me, Tile};
use crate::blocks::beam_node::BeamNode;
use crate::blocks::stack_belt::{Role, StackBelt};
use crate::blocks::{Rule, by_kind};

/// The work of one notification, with the look-ups around it.
const NOTIFICATION_WORK: u64 = 10;

impl Factory<'_, Plain> {
    /// The buildings on a ring, each at its first appearance.
    pub(super) fn ring_order(&self, footprint: Footprint) -> Links {
        let mut links = Links::new();
        for tile in footprint.ring() {
            if let Some(id) = self.state.at(tile)
                && links.iter().all(|link| link.id() != id)
            {
                links.push(Link::new(id, footprint.heading_to(tile)));
            }
        }
        links
    }

    /// Everything of placing but the relink, the configuration and the power. The tiles are free.
    pub(super) fn begin_placing(&mut self, site: Site) -> Id {
        let stats = &self.table[site.block];
        let footprint = Footprint::new(site.origin(), stats.size);
        let id = self.state.create(site, stats, self.table.rules());
        self.state.grid.insert(State::key(site.origin()), id);
        if stats.updates {
            self.state.enlist(id);
        }
        self.wire(id);
        by_kind!(id.kind(), K => K::placed(self, Me(id)));
        for tile in footprint.tiles().filter(|&tile| tile != site.origin()) {
            self.notify_around(tile, id);
        }
        self.take_tiles(id, footprint);
        self.announce(id);
        id
    }

    /// Puts a building on all its tiles.
    pub(super) fn take_tiles(&mut self, id: Id, footprint: Footprint) {
        self.state.layout_count += 1;
        self.state.grid.extend(footprint.tiles().map(|tile| (State::key(tile), id)));
        for link in self.ring_order(footprint) {
            self.state.site_mut(id).sides[link.heading() as usize] = Some(link.id());
            self.state.site_mut(link.id()).sides[link.heading().opposite() as usize] = Some(id);
        }
    }

    pub(super) fn remove(&mut self, id: Id) {
        let footprint = self.state.footprint(id, self.table);
        self.with_circuits(|circuits, f| circuits.removing(footprint.origin(), f));
        BeamNode::forget(self, id);
        self.unwire(id);
        self.state.layout_count += 1;
        self.state.shared.outside_heat.remove(&footprint.origin());
        self.state.shared.stocks.retain(|stock| stock.at != footprint.origin());
        let former = self.ring_order(footprint);
        for link in &former {
            let others =
                self.state.neighbours(link.id()).into_iter().filter(|other| other.id() != id);
            self.state.set_neighbours(link.id(), others);
            self.notify(link.id());
        }

        for tile in footprint.tiles() {
            self.state.grid.remove(&State::key(tile));
        }
        for link in &former {
            self.state.site_mut(link.id()).sides[link.heading().opposite() as usize] = None;
        }
        if self.state.site(id).position != UNLISTED {
            self.retire(id);
        }
        self.state.destroy(id);
        by_kind!(id.kind(), K => K::removed(self, Me(id)));

        // QUIRK: removing any building, even an inert one, resets its neighbours' lists to ring
        // order (spec section 11, `edits`).
        for link in &former {
            self.relink(link.id());
        }
        self.notify_around(footprint.origin(), id);
    }

    pub(super) fn relink(&mut self, id: Id) {
        let links = self.ring_order(self.state.footprint(id, self.table));
        self.state.set_neighbours(id, links.iter().copied());
        for link in &links {
            let theirs = self.state.neighbours(link.id());
            if theirs.iter().all(|other| other.id() != id) {
                let back = Link::new(id, link.heading().opposite());
                let longer: Links = theirs.iter().copied().chain([back]).collect();
                self.state.set_neighbours(link.id(), longer);
            }
        }
        self.merge_connections(id);
        self.notify(id);
        for link in &links {
            self.notify(link.id());
        }
    }

    /// Notifies the buildings east, north, west and south of a tile, except one.
    fn notify_around(&mut self, tile: Tile, except: Id) {
        for direction in Direction::ALL {
            if let Some(id) = self.state.at(tile.step(direction)).filter(|&id| id != except) {
                self.notify(id);
            }
        }
    }

    /// Notifies a building. A stack belt whose role changes notifies its neighbours in turn; that
    /// can nest as deep as the world is large, so the nesting is kept on the heap.
    pub(super) fn notify(&mut self, id: Id) {
        if !self.notify_alone(id) {
            return;
        }
        let mut busy = std::collections::BTreeSet::from([id.index()]);
        let mut nested = vec![(id, 0)];
        while let Some((belt, next)) = nested.last_mut() {
            let Some(link) = self.peek(*belt).neighbours.get(*next) else {
                busy.remove(&belt.index());
                nested.pop();
                continue;
            };
            *next += 1;
            let other = link.id();
            let skipped = other.is(Kind::StackBelt)
                && busy.contains(&other.index())
                && self.peek_own::<StackBelt>(other).role != Role::Unload;
            if !skipped && self.notify_alone(other) {
                busy.insert(other.index());
                nested.push((other, 0));
            }
        }
    }

    /// A notification's effect on the building itself. Returns whether its role changed.
    fn notify_alone(&mut self, id: Id) -> bool {
        self.afford(NOTIFICATION_WORK);
        if id.is(Kind::Belt) {
            self.wake_belt(id);
        }
        by_kind!(id.kind(), K => K::notified(self, Me(id)))
    }

    pub(super) fn wake_belt(&mut self, id: Id) {
        self.state.conveyors[id.index()].belt.idle = 0.0;
        self.rouse(id);
    }
}
