//! The `out` of `widelands.production` (spec section 8).

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::WorkerRecord;
use crate::{Ending, Event, EventKind, ItemId, Levels, Site, Skill, Task, Worker};

/// An event as a trace spells it: the time, the kind, and what it concerns.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum EventRecord {
    /// `[time, "step", program, index]`.
    Step(u32, &'static str, String, usize),
    /// `[time, "end", program, result]`.
    End(u32, &'static str, String, Option<Ending>),
    /// `[time, kind, name]`, for the kinds `drop`, `fetched`, `recruit` and `field`.
    Named(u32, &'static str, String),
    /// `[time, "train", skill, level]`, with the level that the soldier had.
    Train(u32, &'static str, Skill, u8),
    /// `[time, "leave", levels]`.
    Leave(u32, &'static str, Levels),
}

impl EventRecord {
    pub(super) fn of(site: &Site, Event { time_ms, kind }: Event) -> Self {
        let program = |id| site.kind().program(id).name.clone();
        let item = |what, id| Self::Named(time_ms, what, site.item_name(id).to_owned());
        match kind {
            EventKind::Step(id, index) => Self::Step(time_ms, "step", program(id), index),
            EventKind::End(id, ending) => Self::End(time_ms, "end", program(id), ending),
            EventKind::Drop(id) => item("drop", id),
            EventKind::Fetched(id) => item("fetched", id),
            EventKind::Recruit(id) => item("recruit", id),
            EventKind::Field(job) => Self::Named(time_ms, "field", job.to_string()),
            EventKind::Train(skill, level) => Self::Train(time_ms, "train", skill, level),
            EventKind::Leave(soldier) => Self::Leave(time_ms, "leave", soldier),
        }
    }
}

/// What can be seen after a step.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ProductionObservation {
    /// The site.
    #[serde(flatten)]
    pub site: SiteView,
    /// What happened during the step.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub events: Option<Vec<EventRecord>>,
    /// After `check`, whether the line would load.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub valid: Option<bool>,
}

/// A site with names in place of ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SiteView {
    /// The clock.
    pub time: u32,
    /// The alarm's time.
    pub wake: Option<u64>,
    /// `[program, index, mark]` from the bottom.
    pub stack: Vec<(String, usize, Option<Ending>)>,
    /// Each queue's content.
    pub inputs: BTreeMap<String, u8>,
    /// The wares on the flag.
    pub flag: Vec<String>,
    /// The amounts in the ground, for a site that mines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ground: Option<Vec<u8>>,
    /// Each slot's worker.
    pub workers: Vec<Option<WorkerRecord>>,
    /// The main slot.
    pub main: Option<usize>,
    /// The main worker's top task.
    pub task: Option<Task>,
    /// The main worker's ware.
    pub carrying: Option<String>,
    /// In thousandths.
    pub productivity: u16,
    /// The text above the building, such as `22%+`.
    pub label: String,
    /// The totals made since setup, without zeros.
    pub produced: BTreeMap<String, u64>,
    /// The totals taken from queues of wares since setup, without zeros.
    pub consumed: BTreeMap<String, u64>,
}

impl SiteView {
    /// Looks at a site.
    pub fn of(site: &Site) -> Self {
        let kind = site.kind();
        let name = |item: ItemId| site.item_name(item).to_owned();
        let total = |item, count| (count > 0).then(|| (name(item), count));
        let record = |worker: &Worker| WorkerRecord {
            kind: kind.worker_type_name(worker.kind()).to_owned(),
            experience: worker.experience(),
        };
        Self {
            time: site.time_ms(),
            wake: site.alarm_ms(),
            stack: (site.stack().iter())
                .map(|frame| (kind.program(frame.program).name.clone(), frame.index, frame.mark))
                .collect(),
            inputs: kind.inputs().map(|(item, _)| (name(item), site.input(item))).collect(),
            flag: site.flag().map(name).collect(),
            ground: kind.mine_radius().map(|_| site.ground().collect()),
            workers: site.workers().iter().map(|worker| worker.as_ref().map(record)).collect(),
            main: site.main_slot(),
            task: site.main_worker().and_then(Worker::task),
            carrying: site.main_worker().and_then(Worker::carrying).map(name),
            productivity: site.productivity().thousandths(),
            label: site.productivity().to_string(),
            produced: kind
                .items()
                .filter_map(|(item, _)| total(item, site.produced(item)))
                .collect(),
            consumed: (kind.inputs().filter(|(_, input)| !input.worker))
                .filter_map(|(item, _)| total(item, site.consumed(item)))
                .collect(),
        }
    }
}
