//! A rig's world as it runs, with what is done to it at set ticks.

use super::{Drain, Rig, Thing};
use crate::{Budget, Item, OverBudget, World};

/// What a [`Rig`] does to its world after some tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Event {
    /// The sources and stocks of thorium are added.
    Thorium,
    /// The outside supply of power ends.
    Withdrawal,
    /// The start-up heat ends.
    StartedUp,
}

/// A copy of a [`Rig`]'s world, which goes through what the rig has planned for it.
#[derive(Clone, Debug)]
pub struct Run {
    rig: Rig,
    tick: u64,
}

impl Rig {
    /// Starts a run, to watch it tick by tick.
    pub fn start(&self) -> Run {
        Run { rig: self.clone(), tick: 0 }
    }
}

impl Run {
    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.rig.world
    }

    pub(crate) fn world_mut(&mut self) -> &mut World {
        &mut self.rig.world
    }

    /// The drains, with what has arrived at each.
    pub(super) fn drains(&self) -> impl Iterator<Item = Drain> {
        self.rig.steward.drains(&self.rig.world)
    }

    /// The ticks so far.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Runs this many more ticks.
    pub fn advance(&mut self, ticks: u64, budget: &mut Budget) -> Result<(), OverBudget> {
        let end = self.tick.saturating_add(ticks);
        while let Some(&(tick, event)) = self.rig.events.first().filter(|it| it.0 < end) {
            self.advance_to(tick, budget)?;
            self.rig.events.remove(0);
            let Rig { world, connections, supplied, outside_heat, .. } = &mut self.rig;
            match event {
                Event::Thorium => connections.feed(world, |it| it == Thing::Item(Item::THORIUM)),
                Event::StartedUp => super::heat::end_start_up(world, outside_heat),
                Event::Withdrawal => {
                    for &consumer in supplied.iter() {
                        world.supply(consumer, 0.0).expect("it had a supply");
                    }
                }
            }
        }
        self.advance_to(end, budget)
    }

    fn advance_to(&mut self, tick: u64, budget: &mut Budget) -> Result<(), OverBudget> {
        self.rig.steward.advance(&mut self.rig.world, self.tick, tick, budget)?;
        self.tick = tick;
        Ok(())
    }
}
