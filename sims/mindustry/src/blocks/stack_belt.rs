//! The plastanium and surge conveyors (spec section 8, Erekir spec section 3).

use schemars::JsonSchema;

use super::prelude::*;
use crate::rules::state::Inventory;

/// A stack belt's part in its line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Passes whole stacks on.
    #[default]
    Move,
    /// Gathers items into a stack.
    Load,
    /// Hands its items to its neighbours.
    Unload,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StackBelt {
    pub role: Role,
    pub cooldown: f32,
}

/// What an update takes off a `cooldown`.
#[inline]
pub(crate) fn cooling(header: &Header, stats: &BlockStats, dt: f32) -> f32 {
    let pace = stats.power_use.map_or(1.0, |_| header.efficiency + stats.base_efficiency);
    (stats.speed * pace) * dt
}

impl StackBelt {
    /// Whether one that loads has room for an item now.
    #[inline]
    pub(crate) fn can_load(&self, items: &Inventory, item: Item, capacity: i32) -> bool {
        self.cooldown <= 1.0 && items.total() < capacity && items.total() == items.held(item)
    }

    /// The role that the present roles of the stack belts beside it give it.
    fn derive_role<D: Driver>(f: &Factory<'_, D>, id: Id) -> Role {
        let header = f.peek(id);
        let beside = |turns: i32| {
            header.site.side(header.site.rot.turned(turns)).filter(|it| it.is(Kind::StackBelt))
        };
        let unloads = |other: Id| f.peek_own::<Self>(other).role == Role::Unload;
        let points_here = |other: Id| f.peek(other).site.front() == Some(id);
        let feeds = |other: Id| !unloads(other) && points_here(other);

        let side_joins = beside(1).is_some_and(feeds) || beside(3).is_some_and(feeds);
        let front_joins = beside(0).is_some();
        let is_fed_from_behind = beside(2).is_some_and(feeds);
        let behind_joins = is_fed_from_behind || beside(2).is_some_and(unloads);
        let is_pointed_at = (header.neighbours.iter())
            .any(|link| link.id().is(Kind::StackBelt) && points_here(link.id()));

        if !side_joins && front_joins && !is_fed_from_behind && !is_pointed_at {
            Role::Load
        } else if !front_joins && (f.stats(id).forward_only || (!side_joins && behind_joins)) {
            Role::Unload
        } else {
            Role::Move
        }
    }
}

impl Rule for StackBelt {
    const TRAITS: &[Trait] = &[Rotates, ShowsCursor, RefusesUntilUpdated];

    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, from: Link, item: Item) -> bool {
        let (own, header) = (f.peek_own::<Self>(id), f.peek(id));
        own.role == Role::Load
            && own.can_load(&header.items, item, f.stats(id).item_capacity)
            && header.site.front() != Some(from.id())
    }

    #[inline]
    fn yields_items(&self) -> bool {
        self.role != Role::Load
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        if own.cooldown > 0.0 {
            own.cooldown = clamp(own.cooldown - cooling(header, stats, dt), 0.0, stats.recharge);
        }
        let is_ready = own.cooldown == 0.0 && header.site.enabled;
        let Some(item) = header.items.kinds().next().filter(|_| is_ready) else { return };
        let count = header.items.held(item);
        if own.role == Role::Unload && stats.forward_only {
            let Some(front) = super::duct::beside(header, 0) else { return };
            while f[me].items.held(item) > 0 && f.afford(1) && f.try_give(me.id(), front, item) {
                f[me].items.remove(item, 1);
            }
        } else if own.role == Role::Unload {
            while f.dump(me, item) && f.afford(1) {}
        } else if (own.role == Role::Move || count >= stats.item_capacity)
            && let Some(front) = header.site.front()
            && front.is(Kind::StackBelt)
            && f.peek(front).items.total() == 0
        {
            let (own, header) = f.parts::<Self>(me);
            header.items.remove(item, count);
            header.site.items_out = header.site.items_out.wrapping_add(count as u64);
            own.cooldown = stats.recharge;
            let front = f.write(front);
            let (theirs, header) = f.parts::<Self>(front);
            header.items.add(item, count);
            theirs.cooldown = 1.0;
        }
    }

    fn notified<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> bool {
        let role = Self::derive_role(f, me.id());
        std::mem::replace(&mut f.own::<Self>(me).role, role) != role
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.role = Some(self.role);
        out.cooldown = Some(self.cooldown);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.cooldown, stats.recharge)
    }

    #[inline]
    fn nap<D: Driver>(f: &mut Factory<'_, D>, me: Me) -> Option<Nap> {
        let (own, header, stats) = (f.peek_own::<Self>(me.id()), &f[me], f.stats(me.id()));
        if own.cooldown > 0.0 {
            // Givers go by whether it is above 1. The margin covers the rounding.
            let goal = if own.role == Role::Load && own.cooldown > 1.0 { 1.0 } else { 0.0 };
            let step = cooling(header, stats, f.delta());
            return Nap::COUNTING.for_at_most(((own.cooldown - goal - 0.0001) / step) as u8);
        }
        let Some(item) = header.items.kinds().next() else { return Some(Nap::IDLE) };
        let front = header.site.front().filter(|front| front.is(Kind::StackBelt));
        let waits = match own.role {
            Role::Load if header.items.held(item) < stats.item_capacity => true,
            Role::Unload => !stats.forward_only && f.waits_to_offer(me, item),
            _ => front.is_none(),
        };
        waits.then_some(Nap::IDLE)
    }

    fn catch_up(&mut self, header: &mut Header, stats: &BlockStats, skipped: Skipped<'_>) {
        let step = cooling(header, stats, skipped.delta);
        self.cooldown = (0..skipped.ticks).fold(self.cooldown, |cooldown, _| cooldown - step);
    }

    fn can_repeat(
        &self,
        _: &Header,
        _: &BlockStats,
        _: bool,
        _: &dyn Fn(f32, f32) -> bool,
    ) -> bool {
        true
    }
}
