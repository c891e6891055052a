//! A run that counts only what a search needs.

use std::collections::BTreeMap;

use super::activity::{Span, Watch};
use super::{Crafter, FlowKind, Rig, Thing};
use crate::{Budget, OverBudget, Tile};

/// Enough to tell a boost that lasts from one that comes and goes.
const LOOKS: u64 = 3;

/// The second half of a run.
pub(super) struct Glimpse {
    pub crafters: Vec<Crafter>,
    /// Rates, without zeros.
    pub delivered: BTreeMap<Thing, f64>,
    pub exploded: bool,
    /// What the processors ran, in both halves.
    pub instructions: u64,
}

impl Rig {
    pub(super) fn glimpse(&self, budget: &mut Budget) -> Result<Glimpse, OverBudget> {
        let (mut run, mut tally, half) = (self.start(), self.tally(), self.ticks / 2);
        run.world_mut().expect_ticks(self.ticks);
        run.advance(half, budget)?;
        tally.take(&run);
        let machines = run.world().buildings().filter(|it| it.efficiency().is_some());
        let mut watches: Vec<(Tile, Watch)> =
            machines.map(|it| (it.at(), Watch::start(&it))).collect();
        for look in 1..=LOOKS {
            run.advance(half + (self.ticks - half) * look / LOOKS - run.tick(), budget)?;
            for (at, watch) in &mut watches {
                run.world().building(*at).iter().for_each(|building| watch.look(building));
            }
        }
        tally.take(&run);

        let (world, ticks) = (run.world(), (self.ticks - half) as f64);
        let span = Span { ticks, seconds: ticks / self.fps };
        let crafter =
            |(at, watch): &(Tile, Watch)| watch.crafter(&world.building(*at)?, span, world.table());
        let flows = tally.flows(self.fps).into_iter();
        let delivered =
            flows.filter(|it| it.kind == FlowKind::Delivered && it.settled_per_second > 0.0);
        Ok(Glimpse {
            crafters: watches.iter().filter_map(crafter).collect(),
            delivered: delivered.map(|flow| (flow.thing, flow.settled_per_second)).collect(),
            exploded: world.exploded().is_some(),
            instructions: world.instructions(),
        })
    }
}
