//! What can be told of a worker's own programs without simulating them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use serde::Deserialize;

use super::units::Units;

/// By worker type, then by program.
static RECORDED: LazyLock<BTreeMap<String, BTreeMap<String, FieldJob>>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../data/field-work.json")).expect("valid JSON")
});

/// What is known of one of a worker's own programs, which are not simulated.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[non_exhaustive]
pub struct FieldJob {
    /// The wares that a successful trip brings home.
    pub wares: Vec<String>,
    /// The mean time of the successful trips in the `site-*` recordings. It holds for their map,
    /// and is dropped when an add-on changes the job.
    pub recorded_ms: Option<u32>,
    /// What it uses up on the map, such as `tree`, `game` or `fish`.
    #[serde(skip)]
    pub(crate) uses: BTreeSet<String>,
    /// What it puts there.
    #[serde(skip)]
    pub(crate) renews: BTreeSet<String>,
}

/// The jobs of a type of worker.
pub(super) fn jobs_of(units: &Units, worker: &str) -> BTreeMap<String, FieldJob> {
    let programs = units.workers.get(worker).into_iter().flat_map(|worker| &worker.programs);
    programs.map(|(job, lines)| (job.clone(), FieldJob::read(worker, job, lines))).collect()
}

/// The action of a job's line, and its words.
pub(super) fn split(line: &str) -> (&str, std::str::SplitAsciiWhitespace<'_>) {
    let (action, words) = line.split_once('=').unwrap_or((line, ""));
    (action, words.split_ascii_whitespace())
}

/// One name for the stages of a plant, which the game's attributes only hint at.
fn crop(attribute: &str) -> String {
    let is_stage = |word: &&str| ["ripe", "seed", "normal", "sapling", "pole"].contains(word);
    let words: Vec<&str> = attribute.split('_').filter(|word| !is_stage(word)).collect();
    words.join(" ").replace("berrybush", "bush")
}

impl FieldJob {
    fn read(worker: &str, name: &str, lines: &[String]) -> Self {
        let mut job = Self::default();
        let mut found = None;
        for (action, mut words) in lines.iter().map(|line| split(line)) {
            let attribute = words.clone().find_map(|word| word.strip_prefix("attrib:")).map(crop);
            let resource = words.clone().next().map(|word| word.replace("resource_", ""));
            match action {
                // It replaces whatever he carries, so the last one counts.
                "createware" => job.wares = words.take(1).map(str::to_owned).collect(),
                "findobject" if words.any(|word| word == "type:bob") => found = Some("game".into()),
                "findobject" => found = attribute,
                "callobject" | "removeobject" => job.uses.extend(found.take()),
                "mine" => job.uses.extend(resource),
                "breed" => job.renews.extend(resource),
                "plant" => job.renews.extend(attribute),
                "createbob" if !words.any(|word| word.ends_with("ferry")) => {
                    job.renews.insert("game".to_owned());
                }
                _ => {}
            }
        }
        let shipped = Units::shipped().workers.get(worker).and_then(|w| w.programs.get(name));
        if shipped.is_some_and(|shipped| shipped == lines) {
            job.recorded_ms = RECORDED.get(worker).and_then(|jobs| jobs.get(name)?.recorded_ms);
        }
        job
    }
}
