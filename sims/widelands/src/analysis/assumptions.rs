//! The surroundings in which a site is measured.

use std::collections::{BTreeMap, BTreeSet};

use sametick_core::UnknownName;

use super::known;
use crate::files::Building;
use crate::{Action, GroundNode, Rng, RuleError, Shore, Site, SiteSetup, SiteType};

/// What the economy answers to `economy needs`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Needed {
    /// Everything is needed.
    #[default]
    All,
    /// Only these items are.
    Only(Vec<String>),
    /// All but these are.
    AllBut(Vec<String>),
}

/// How long a worker is away on one trip, from leaving until he is back inside. The first field
/// that applies counts. If none does, a trip takes no time and the report says so.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldTimes {
    /// By the name of a site, or else of a worker's program, such as `harvest`.
    pub named_ms: BTreeMap<String, u32>,
    /// For every other trip.
    pub all_ms: Option<u32>,
    /// Whether to use [`FieldJob::recorded_ms`](crate::files::FieldJob::recorded_ms).
    pub recorded: bool,
}

impl FieldTimes {
    pub(super) fn of(&self, building: &Building, job: &str) -> Option<u32> {
        let recorded = || building.jobs.get(job).filter(|_| self.recorded)?.recorded_ms;
        (by_name(&self.named_ms, building.name()).or_else(|| by_name(&self.named_ms, job)))
            .or(self.all_ms)
            .or_else(recorded)
    }
}

fn by_name(values: &BTreeMap<String, u32>, name: &str) -> Option<u32> {
    values.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, &value)| value)
}

/// What a measurement takes for granted. Names match in any letter case.
///
/// Beyond these: every worker is fully trained, wares leave the flag at once, every trip into the
/// field succeeds, and a shipyard or ferry yard always has a place to build.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assumptions {
    /// What the economy needs: by default, everything.
    pub needed: Needed,
    /// The interval at which an input arrives, or 0 for never. Other queues are always full.
    pub supply_every_ms: BTreeMap<String, u32>,
    /// The flag's height minus the building's.
    pub slope: i8,
    /// A mine's ground: one amount for every node, or one per node. By default, 10 everywhere.
    pub ground: Vec<u8>,
    /// The time of field work.
    pub field: FieldTimes,
    /// The generator's seed.
    pub seed: u32,
    /// The number of seeds over which a mine's yield is averaged: `seed`, and others
    /// [derived](sametick_core::seeds_from) from it.
    pub seeds: u32,
}

impl Default for Assumptions {
    fn default() -> Self {
        Self {
            needed: Needed::All,
            supply_every_ms: BTreeMap::new(),
            slope: 0,
            ground: vec![10],
            field: FieldTimes::default(),
            seed: 1,
            seeds: 1,
        }
    }
}

/// The actions of the programs that `main` can reach.
pub(super) fn running_actions(kind: &SiteType) -> impl Iterator<Item = &Action> {
    kind.running_programs().into_iter().flat_map(|program| &kind.program(program).actions)
}

pub(super) fn job_of(action: &Action) -> Option<&str> {
    match action {
        Action::CallWorker { job, .. } => Some(job),
        Action::Construct(construct) => Some(&construct.job),
        _ => None,
    }
}

impl Assumptions {
    /// Refuses a name that means nothing to any of these buildings.
    pub fn check<'a>(
        &self,
        buildings: impl IntoIterator<Item = &'a Building>,
    ) -> Result<(), UnknownName> {
        let [mut items, mut inputs, mut trips] = [const { BTreeSet::new() }; 3];
        for building in buildings {
            let kind = &building.kind;
            items.extend(kind.items().map(|(_, name)| name));
            inputs.extend(kind.inputs().map(|(_, input)| input.name.as_str()));
            for job in running_actions(kind).filter_map(job_of) {
                trips.extend([job, building.name()]);
                let wares = building.jobs.get(job).into_iter().flat_map(|job| &job.wares);
                items.extend(wares.map(String::as_str));
            }
        }
        let check = |what, name: &String, valid: &BTreeSet<&str>| {
            known(what, name, valid.iter().copied()).map(drop)
        };
        if let Needed::Only(names) | Needed::AllBut(names) = &self.needed {
            names.iter().try_for_each(|name| check("ware", name, &items))?;
        }
        self.supply_every_ms.keys().try_for_each(|name| check("input", name, &inputs))?;
        self.field.named_ms.keys().try_for_each(|name| check("field job or site", name, &trips))
    }

    /// A new site in these surroundings, which keeps its events.
    pub(super) fn build(&self, building: &Building, seed: u32) -> Result<Site, RuleError> {
        let mut site = Site::new(building.kind.clone(), self.setup(&building.kind, seed)?)?;
        self.surround(&mut site)?;
        Ok(site)
    }

    pub(super) fn setup(&self, kind: &SiteType, seed: u32) -> Result<SiteSetup, RuleError> {
        let mut setup = SiteSetup::staffed(kind);
        for (worker, _) in setup.workers.iter_mut().flatten() {
            *worker = kind.fully_trained(*worker);
        }
        setup.rng = Rng::new(seed);
        setup.slope = self.slope;
        setup.ground = self.ground_under(kind)?;
        Ok(setup)
    }

    pub(super) fn surround(&self, site: &mut Site) -> Result<(), RuleError> {
        let kind = site.kind().clone();
        site.record_events(true);
        site.keep_flag_clear(true);
        site.set_shore(Shore { spots: 1, ..Shore::default() })?;
        for (item, name) in kind.items() {
            let among = |names: &[String]| names.iter().any(|n| n.eq_ignore_ascii_case(name));
            let needed = match &self.needed {
                Needed::All => true,
                Needed::Only(names) => among(names),
                Needed::AllBut(names) => !among(names),
            };
            site.set_demand(item, needed);
        }
        for (item, input) in kind.inputs() {
            match by_name(&self.supply_every_ms, &input.name) {
                Some(every_ms) => site.schedule_supply(item, every_ms)?,
                None => site.keep_input_full(item, true)?,
            }
        }
        Ok(())
    }

    /// A site that mines several resources finds them on alternate nodes.
    fn ground_under(&self, kind: &SiteType) -> Result<Vec<GroundNode>, RuleError> {
        let Some(radius) = kind.mine_radius() else { return Ok(Vec::new()) };
        let count = GroundNode::count_within(radius)?;
        if ![1, count].contains(&self.ground.len()) {
            return Err(RuleError::invalid(format!(
                "it mines within radius {radius}, so its ground takes 1 or {count} amounts, not {}",
                self.ground.len()
            )));
        }
        let resources: BTreeSet<&str> = running_actions(kind)
            .filter_map(|action| match action {
                Action::Mine(mine) => Some(kind.resource_name(mine.resource)),
                _ => None,
            })
            .collect();
        let mut resources = resources.iter().cycle();
        let node = |&amount| GroundNode::fresh(resources.next().unwrap_or(&""), amount);
        Ok(self.ground.iter().cycle().take(count).map(node).collect())
    }
}
