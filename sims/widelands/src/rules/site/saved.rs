//! A site as it is serialised, and the checks that make a stranger's copy safe to run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::interpreter::DEEPEST;
use super::{Site, State, Worker};
use crate::rules::{ItemId, SiteDefinition, SiteType};

#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    definition: SiteDefinition,
    state: State,
}

impl From<Site> for Saved {
    fn from(site: Site) -> Self {
        Self { definition: site.kind.definition().clone(), state: site.state }
    }
}

impl TryFrom<Saved> for Site {
    type Error = String;

    fn try_from(Saved { definition, state }: Saved) -> Result<Self, String> {
        let kind = SiteType::modified(definition).map_err(|error| error.to_string())?;
        Self::restored(Arc::new(kind), state)
    }
}

impl Site {
    pub(super) fn restored(kind: Arc<SiteType>, state: State) -> Result<Self, String> {
        let checks = [
            ("items", state.items_fit(&kind)),
            ("programs", state.programs_fit(&kind)),
            ("queues", state.queues_fit(&kind)),
            ("workers", state.workers_fit(&kind)),
            ("timers", state.timers_fit()),
            ("ground", state.ground.check(&kind).is_ok()),
        ];
        match checks.into_iter().find(|&(_, fits)| !fits) {
            Some((part, _)) => Err(format!("the site's {part} could not have come about")),
            None => Ok(Self { kind, state }),
        }
    }
}

impl State {
    fn items_fit(&self, kind: &SiteType) -> bool {
        let own = kind.items.len();
        let mut pending = self.pending_wares.iter().chain(&self.pending_recruits);
        let carried = self.slots.iter().flatten().filter_map(|worker| worker.ware);
        let mut loose = self.flag.wares.iter().map(|lying| lying.ware).chain(carried);
        self.items.list().starts_with(kind.items.list())
            && self.produced.len() == own
            && self.surroundings.in_demand.len() == own
            && pending.all(|(item, _)| item.index() < own)
            && loose.all(|item: ItemId| self.check_item(item).is_ok())
            && !self.flag.is_overfull()
    }

    fn programs_fit(&self, kind: &SiteType) -> bool {
        self.retry_at.len() == kind.programs.len()
            && self.productivity.thousandths() < 1000
            && self.stack.len() <= DEEPEST
            && self.stack.iter().all(|frame| {
                let program = kind.programs.get(frame.program.index());
                program.is_some_and(|program| frame.index <= program.actions.len())
            })
    }

    fn queues_fit(&self, kind: &SiteType) -> bool {
        self.queues.len() == kind.inputs().count()
            && self.queues.iter().zip(kind.inputs()).all(|(queue, (_, input))| {
                (queue.capacity, queue.holds_workers) == (input.amount, input.worker)
                    && queue.content.max(queue.limit) <= queue.capacity
            })
    }

    fn workers_fit(&self, kind: &SiteType) -> bool {
        let can_be_hired = |w: &Worker| Worker::hire(kind, w.kind(), w.experience()).is_ok();
        self.slots.len() == kind.positions.len()
            && self.main_slot.is_none_or(|slot| slot < self.slots.len())
            && self.slots.iter().flatten().all(can_be_hired)
    }

    fn timers_fit(&self) -> bool {
        let of_workers = self.slots.iter().flatten().filter_map(|worker| Some(worker.timer?.due));
        let of_schedules = self.schedules().map(|schedule| schedule.next);
        let mut all = self.clock.due_times().into_iter().chain(of_workers).chain(of_schedules);
        all.all(|due| due >= self.clock.now())
            && self.schedules().all(|schedule| schedule.every_ms > 0)
    }
}
