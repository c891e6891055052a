//! The plastanium conveyor (spec section 8).

use crate::rules::factory::{Driver, Factory};
use crate::rules::num::clamp;
use crate::rules::state::{Id, Link, Role};
use crate::rules::{Item, Kind};

impl<D: Driver> Factory<'_, D> {
    pub(crate) fn stack_belt_accepts(&self, id: Id, from: Link, item: Item) -> bool {
        let machine = self.machine(id);
        let (works, items) = (&machine.works, &machine.works.items);
        works.role == Role::Load
            && works.cooldown <= 1.0
            && items.total() < self.stats(id).item_capacity
            && items.total() == items.held(item)
            && machine.site.front() != Some(from.id())
    }

    pub(crate) fn update_stack_belt(&mut self, id: Id, dt: f32) {
        let stats = self.stats(id);
        let works = &mut self[id];
        if works.cooldown > 0.0 {
            works.cooldown = clamp(works.cooldown - stats.speed * dt, 0.0, stats.recharge);
        }
        let Some(item) = works.items.kinds().next().filter(|_| works.cooldown == 0.0) else {
            return;
        };
        let count = works.items.held(item);
        if works.role == Role::Unload {
            while self.dump(id, item) && self.afford(1) {}
        } else if (works.role == Role::Move || count >= stats.item_capacity)
            && let Some(front) = self.machine(id).site.front()
            && front.is(Kind::StackBelt)
            && self[front].items.total() == 0
        {
            let machine = self.machine_mut(id);
            machine.works.items.remove(item, count);
            machine.works.cooldown = stats.recharge;
            machine.site.items_out = machine.site.items_out.wrapping_add(count as u64);
            self[front].items.add(item, count);
            self[front].cooldown = 1.0;
            D::received(self, front);
        }
    }

    /// The role that the present roles of the stack belts beside it give it.
    pub(crate) fn derive_role(&self, id: Id) -> Role {
        let machine = self.machine(id);
        let beside = |turns: i32| {
            machine.site.side(machine.site.rot.turned(turns)).filter(|it| it.is(Kind::StackBelt))
        };
        let unloads = |other: Id| self[other].role == Role::Unload;
        let points_here = |other: Id| self.machine(other).site.front() == Some(id);
        let feeds = |other: Id| !unloads(other) && points_here(other);

        let side_joins = beside(1).is_some_and(feeds) || beside(3).is_some_and(feeds);
        let front_joins = beside(0).is_some();
        let is_fed_from_behind = beside(2).is_some_and(feeds);
        let behind_joins = is_fed_from_behind || beside(2).is_some_and(unloads);
        let is_pointed_at = (machine.neighbours.iter())
            .any(|link| link.id().is(Kind::StackBelt) && points_here(link.id()));

        if !side_joins && front_joins && !is_fed_from_behind && !is_pointed_at {
            Role::Load
        } else if !side_joins && !front_joins && behind_joins {
            Role::Unload
        } else {
            Role::Move
        }
    }
}
