//! A training site's definition, as written and compiled (training spec, part A).

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::syntax::Grammar;
use super::{
    Course, Curriculum, DefinitionError, Input, SiteDefinition, SiteType, SyntaxError,
    WorkerDefinition,
};

/// Shipped sites hold up to 12.
const MOST_SOLDIERS: u32 = 1000;

/// What defines a training site: the parts of a [`SiteDefinition`], and two more.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct TrainingDefinition {
    /// The building's name.
    pub name: String,
    /// Its queues in queue order: wares, then workers.
    #[serde(default)]
    pub inputs: Vec<Input>,
    /// The worker type of each slot.
    pub positions: Vec<String>,
    /// The action lines of each program. It starts `sleep` and `upgrade_soldier_SKILL_LEVEL`.
    pub programs: BTreeMap<String, Vec<String>>,
    /// How each worker type learns. A type that is left out does not.
    #[serde(default)]
    pub worker_types: BTreeMap<String, WorkerDefinition>,
    /// For each hull of a `construct` line, its wares in the order in which they are tried.
    #[serde(default)]
    pub hulls: BTreeMap<String, Vec<String>>,
    /// The most soldiers that it holds.
    pub capacity: u32,
    /// How long a soldier may wait for wares before he is sent away.
    pub patience: u32,
}

impl TrainingDefinition {
    /// A training site with these inputs, workers and programs.
    pub fn new(site: SiteDefinition, capacity: u32, patience: u32) -> Self {
        let SiteDefinition { name, inputs, positions, programs, worker_types, hulls } = site;
        Self { name, inputs, positions, programs, worker_types, hulls, capacity, patience }
    }

    pub(crate) fn into_site(self) -> SiteDefinition {
        let Self { name, inputs, positions, programs, worker_types, hulls, .. } = self;
        SiteDefinition { name, inputs, positions, programs, worker_types, hulls }
    }
}

/// A kind of training site. Any number of [`TrainingSite`](crate::TrainingSite)s share one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrainingType {
    site: Arc<SiteType>,
    capacity: u32,
    patience: u32,
    courses: Vec<Course>,
}

impl TrainingType {
    /// Checks a definition as the game does, and finds out what it teaches.
    pub fn new(definition: TrainingDefinition) -> Result<Self, DefinitionError> {
        let mut kind = Self::compile(definition, Grammar::checked(true))?;
        let mut curriculum = Curriculum::default();
        for program in &kind.site.programs {
            curriculum.add_program(&program.actions).map_err(|(index, cause)| {
                let span = 0..kind.site.definition().programs[&program.name][index].len();
                let error = SyntaxError { span, cause };
                DefinitionError::Line { program: program.name.clone(), index, error }
            })?;
        }
        kind.courses = curriculum.courses();
        Ok(kind)
    }

    /// A site that an add-on has changed. It still teaches the `courses` that it was defined with.
    pub(crate) fn modified(
        definition: TrainingDefinition,
        courses: Vec<Course>,
    ) -> Result<Self, DefinitionError> {
        if !courses.is_sorted_by(|a, b| a.skill < b.skill) || courses.iter().any(|c| c.low > c.high)
        {
            return Err(DefinitionError::part("programs", "no programs teach these levels"));
        }
        let kind = Self::compile(definition, Grammar::unchecked(true))?;
        Ok(Self { courses, ..kind })
    }

    fn compile(definition: TrainingDefinition, grammar: Grammar) -> Result<Self, DefinitionError> {
        let TrainingDefinition { capacity, patience, .. } = definition;
        if capacity > MOST_SOLDIERS {
            return Err(DefinitionError::part("capacity", format!("the limit is {MOST_SOLDIERS}")));
        }
        let site = Arc::new(SiteType::compile(definition.into_site(), grammar)?);
        Ok(Self { site, capacity, patience, courses: Vec::new() })
    }

    /// Its inputs, workers and programs.
    pub fn site(&self) -> &Arc<SiteType> {
        &self.site
    }

    /// The building's name.
    pub fn name(&self) -> &str {
        self.site.name()
    }

    /// The most soldiers that it holds.
    pub fn capacity(&self) -> u32 {
        self.capacity
    }

    /// How long a soldier may wait for wares before he is sent away.
    pub fn patience(&self) -> u32 {
        self.patience
    }

    /// What it teaches, in the order of the skills.
    pub fn courses(&self) -> &[Course] {
        &self.courses
    }

    /// The definition that it was made from.
    pub fn definition(&self) -> TrainingDefinition {
        TrainingDefinition::new(self.site.definition().clone(), self.capacity, self.patience)
    }
}
