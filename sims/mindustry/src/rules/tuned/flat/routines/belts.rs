//! The routines of belts and stack belts.

use super::super::signals::READY;
use super::prelude::*;
use crate::blocks::belt::{SIDE_GAP, SPACING, creep, limit_behind};
use crate::blocks::duct::beside;
use crate::blocks::stack_belt::{Role, StackBelt, cooling};
use crate::rules::SLEEP_TIME;
use crate::rules::state::Belt;

#[derive(Clone, Debug)]
pub(in super::super) struct Conveying {
    step: f32,
    /// What an update adds to the idle time of the empty belt.
    dozing: f32,
    /// Its front, if that is a belt that faces the same way.
    next: Option<Id>,
    /// If its last update changed nothing, the `rear` of the next belt then.
    jammed_behind: Option<f32>,
    /// Whether its last update changed its `rear`.
    has_moved: bool,
}

/// How many of the two ways into a belt are open: from behind, and from the side.
#[inline(always)]
fn openness(belt: &Belt) -> u8 {
    if belt.is_full() { 0 } else { u8::from(belt.rear >= SPACING) + u8::from(belt.rear > SIDE_GAP) }
}

impl Conveying {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let site = *f.site(me.id());
        let front = site.front().map(|front| (Link::new(front, site.rot), ItemSet::ALL));
        ways.exits.trace(f, me.id(), Retry::OnSignal, front.as_slice());
        site.enabled.then_some(Routine::Conveying(Self {
            step: f.table[site.block].speed * dt,
            dozing: if site.boost.is_felt() { 0.0 } else { f.delta() },
            next: site.front().filter(|&it| it.is(Kind::Belt) && f.site(it).rot == site.rot),
            jammed_behind: None,
            has_moved: true,
        }))
    }

    #[inline(always)]
    pub(in super::super) fn follow(&mut self, f: &mut Running<'_>, id: Id, ways: &Ways) -> Then {
        let next_rear = self.next.map_or(1.0, |next| f.state.conveyors[next.index()].belt.rear);
        let conveyor = &mut f.state.conveyors[id.index()];
        if conveyor.belt.entries.is_empty() {
            conveyor.belt.idle += self.dozing;
            if conveyor.belt.idle >= SLEEP_TIME {
                f.retire(id);
                return Then::Halt;
            }
        } else if self.jammed_behind != Some(next_rear) || conveyor.site.signals & READY != 0 {
            self.move_entries(f, id, ways, next_rear);
        }
        Then::Next
    }

    #[inline(never)]
    fn move_entries(&mut self, f: &mut Running<'_>, id: Id, ways: &Ways, next_rear: f32) {
        let conveyor = &mut f.state.conveyors[id.index()];
        conveyor.site.signals &= !READY;
        let (rear, was_open) = (conveyor.belt.rear, openness(&conveyor.belt));
        let (limit, belt) = (limit_behind(next_rear), &mut conveyor.belt);
        // A belt can jam only once its `rear` stands still, so that is when it is looked at closely.
        let is_uneventful = self.has_moved && belt.entries.iter().all(|it| it.y + self.step < 1.0);
        let is_open = if is_uneventful {
            creep(belt, self.step, limit, |_| false);
            self.has_moved = belt.rear != rear;
            openness(belt)
        } else {
            self.hand_over(f, id, ways, next_rear)
        };
        if is_open > was_open {
            f.tell_of_room(id, ItemSet::ALL);
        }
    }

    /// An update in which an entry may leave, or none may move. Returns the belt's [`openness`].
    #[inline(never)]
    fn hand_over(&mut self, f: &mut Running<'_>, id: Id, ways: &Ways, next_rear: f32) -> u8 {
        let mut belt = f.state.conveyors[id.index()].belt;
        creep(&mut belt, self.step, limit_behind(next_rear), |entry| {
            let Some(opening) = ways.exits.find_at(f, 0, entry.item) else { return false };
            f.state.conveyors[id.index()].site.count_handover();
            ways.exits.pass(f, opening, entry.x);
            true
        });
        let kept = &mut f.state.conveyors[id.index()].belt;
        self.has_moved = kept.rear != belt.rear;
        let is_jammed = !self.has_moved && *kept == belt && !ways.exits.is_polled;
        let has_lost = belt.entries.len() < kept.entries.len();
        *kept = belt;
        self.jammed_behind = is_jammed.then_some(next_rear);
        f.driver.counts.resting_belts += u64::from(is_jammed);
        if has_lost {
            f.tell_of_loss(id, ItemSet::NONE);
        }
        openness(&belt)
    }
}

#[derive(Clone, Debug)]
pub(in super::super) struct Stacking {
    cooling: f32,
    recharge: f32,
    /// The least that it passes on.
    stack: i32,
    outlet: StackOutlet,
    /// Whether its `cooldown` has just come down to where it can be loaded.
    has_cooled: bool,
}

#[derive(Clone, Copy, Debug)]
enum StackOutlet {
    None,
    Next(Id),
    Front,
    Neighbours,
}

impl Stacking {
    pub(super) fn of(f: &mut Running<'_>, me: Me, dt: f32, ways: &mut Ways) -> Option<Routine> {
        let (stats, role) = (f.stats(me.id()), f.peek_own::<StackBelt>(me.id()).role);
        let front = beside(&f[me], 0);
        let outlet = match (role, front) {
            (Role::Unload, _) if !stats.forward_only => {
                ways.exits.trace_around(f, me, Retry::OnSignal, |_| ItemSet::ALL);
                StackOutlet::Neighbours
            }
            (Role::Unload, Some(front)) => {
                ways.exits.trace(f, me.id(), Retry::OnSignal, &[(front, ItemSet::ALL)]);
                StackOutlet::Front
            }
            (_, Some(front)) if front.id().is(Kind::StackBelt) => StackOutlet::Next(front.id()),
            _ => StackOutlet::None,
        };
        let stack = if role == Role::Load { stats.item_capacity.max(1) } else { 1 };
        let cooling = cooling(&f[me], stats, dt);
        Some(Self { cooling, recharge: stats.recharge, stack, outlet, has_cooled: false }.into())
    }

    fn pass_on(&self, f: &mut Running<'_>, me: Me, next: Id) {
        let (own, header) = f.parts::<StackBelt>(me);
        let Some((item, count)) = header.items.stacks().next().filter(|it| it.1 >= self.stack)
        else {
            return;
        };
        header.items.remove(item, count);
        header.site.items_out = header.site.items_out.wrapping_add(count as u64);
        own.cooldown = self.recharge;
        let (theirs, header) = f.parts::<StackBelt>(Me(next));
        header.items.add(item, count);
        theirs.cooldown = 1.0;
        f.tell_of_loss(me.id(), ItemSet::ALL);
        f.tell_of_gain(next, true);
    }

    fn unload(&self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        f[me].take_ready();
        let Some(item) = f[me].items.kinds().next() else { return };
        while f[me].items.held(item) > 0 {
            let is_taken = if matches!(self.outlet, StackOutlet::Front) {
                let opening = f.afford(1).then(|| ways.exits.find_at(f, 0, item)).flatten();
                opening.map(|opening| ways.exits.give(f, me, opening)).is_some()
            } else {
                ways.exits.offer(f, me, item) && f.afford(1)
            };
            if !is_taken {
                return f[me].stay_ready_if(ways.exits.is_polled);
            }
            f.release(me, item, i32::MAX);
        }
        f[me].stay_ready_if(true);
    }
}

impl Follows for Stacking {
    #[inline(always)]
    fn tick(&mut self, scene: &mut Scene<'_>, me: usize, _: &Ways) -> bool {
        let (own, header) = scene.parts::<StackBelt>(me);
        let before = own.cooldown;
        if before > 0.0 {
            own.cooldown = clamp(before - self.cooling, 0.0, self.recharge);
            self.has_cooled = before > 1.0 && own.cooldown <= 1.0;
            if self.has_cooled || own.cooldown > 0.0 {
                return self.has_cooled;
            }
        }
        match self.outlet {
            _ if header.items.total() < self.stack => false,
            StackOutlet::None => false,
            StackOutlet::Next(next) => scene.header(next.index()).items.total() == 0,
            StackOutlet::Front | StackOutlet::Neighbours => header.is_ready(),
        }
    }

    #[inline(never)]
    fn act(&mut self, f: &mut Running<'_>, me: Me, ways: &Ways) {
        if std::mem::take(&mut self.has_cooled) {
            f.tell_of_room(me.id(), ItemSet::ALL);
        }
        match self.outlet {
            _ if f.own::<StackBelt>(me).cooldown > 0.0 => {}
            StackOutlet::Next(next) if f.peek(next).items.total() == 0 => self.pass_on(f, me, next),
            StackOutlet::None | StackOutlet::Next(_) => {}
            StackOutlet::Front | StackOutlet::Neighbours => self.unload(f, me, ways),
        }
    }
}
