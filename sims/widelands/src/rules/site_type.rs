//! A checked and compiled definition.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::names::Names;
use super::syntax::{Grammar, Parser};
use super::{
    Action, Curriculum, DefinitionError, Input, ItemId, Program, ProgramId, ResourceId,
    SiteDefinition, SyntaxError, WorkerDefinition, WorkerTypeId,
};

const MOST_INPUTS: usize = 255;
const MOST_SLOTS: usize = 255;
const MOST_LINES: usize = 10_000;
const MOST_BYTES: usize = 1 << 20;
const LONGEST_CAREER: usize = 32;
pub(super) const LONGEST_NAME: usize = 256;

/// A kind of production site: a definition whose lines are parsed and whose names are numbered.
/// Any number of [`Site`](crate::Site)s share one.
///
/// The methods that take an id panic if it is not one of this type's.
///
/// ```
/// use sametick_widelands::{DefinitionError, SiteDefinition, SiteType};
/// let line = "sleep=duration:1.5s";
/// let hut = SiteDefinition::new("hut").with_position("hermit").with_program("main", [line]);
/// let Err(DefinitionError::Line { error, .. }) = SiteType::new(hut) else { panic!() };
/// assert_eq!(&line[error.span], "1.5s");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteType {
    definition: SiteDefinition,
    pub(super) programs: Vec<Program>,
    program_names: Names,
    pub(super) main: ProgramId,
    pub(super) items: Arc<Names>,
    pub(super) resources: Names,
    worker_types: Names,
    /// For each worker type that learns, the points that promote him and what he becomes.
    pub(super) promotions: Vec<Option<(u32, WorkerTypeId)>>,
    pub(super) positions: Vec<WorkerTypeId>,
    mine_radius: Option<u32>,
    pub(super) trains: bool,
}

impl SiteType {
    /// Checks a definition as the game does, and parses its programs.
    pub fn new(definition: SiteDefinition) -> Result<Self, DefinitionError> {
        Self::compile(definition, Grammar::checked(false))
    }

    /// A site that an add-on has changed, whose programs the game does not check again.
    pub(crate) fn modified(definition: SiteDefinition) -> Result<Self, DefinitionError> {
        Self::compile(definition, Grammar::unchecked(false))
    }

    pub(super) fn compile(
        definition: SiteDefinition,
        grammar: Grammar,
    ) -> Result<Self, DefinitionError> {
        check_sizes(&definition)?;
        let program_names: Names = definition.programs.keys().collect();
        let main = match program_names.find("main") {
            Some(main) => ProgramId(main),
            None if grammar.trains && program_names.len() > 0 => ProgramId(0),
            None if grammar.trains => {
                return Err(DefinitionError::part("programs", "there are none"));
            }
            None => return Err(DefinitionError::part("programs", "there is no program `main`")),
        };
        let mut parser = Parser {
            inputs: &definition.inputs,
            programs: &program_names,
            items: input_names(&definition.inputs)?,
            resources: Names::default(),
            any_resource: true,
            grammar,
        };
        let programs = parse_programs(&definition, &mut parser)?;
        let Parser { items, resources, .. } = parser;
        let mut worker_types = Names::default();
        let positions = (definition.positions.iter())
            .map(|name| WorkerTypeId(worker_types.intern(name)))
            .collect();
        let promotions = careers(&definition, &mut worker_types)?;
        let radii =
            programs.iter().flat_map(|program| &program.actions).map(|action| match action {
                Action::Mine(mine) => Some(mine.radius),
                _ => None,
            });
        let kind = Self {
            mine_radius: radii.max().flatten(),
            trains: grammar.trains,
            definition,
            programs,
            program_names,
            main,
            items: Arc::new(items),
            resources,
            worker_types,
            promotions,
            positions,
        };
        if kind.positions.iter().any(|&start| kind.career(start).nth(LONGEST_CAREER).is_some()) {
            let cause = format!("a career runs in a circle or past {LONGEST_CAREER} types");
            return Err(DefinitionError::part("worker_types", cause));
        }
        Ok(kind)
    }

    /// The definition that it was made from.
    pub fn definition(&self) -> &SiteDefinition {
        &self.definition
    }

    /// The building's name.
    pub fn name(&self) -> &str {
        &self.definition.name
    }

    /// Whether the line would load in a further program, named `probe`. Only resources whose
    /// names start with `resource_` are known, and all other names.
    ///
    /// This checks one line against one site. To check names against the game's wares and workers,
    /// as `sametick widelands check` does, see `files::AddOns::check`.
    pub fn check(&self, line: &str) -> Result<(), SyntaxError> {
        let mut parser = Parser {
            inputs: &self.definition.inputs,
            programs: &self.program_names,
            items: self.definition.inputs.iter().map(|input| &input.name).collect(),
            resources: Names::default(),
            any_resource: false,
            grammar: Grammar::checked(self.trains),
        };
        let action = parser.action("probe", line)?;
        (Curriculum::default().add_program(&[action]))
            .map_err(|(_, cause)| SyntaxError { span: 0..line.len(), cause })
    }

    /// The program that the main worker starts. A training site chooses its own each time.
    pub fn main(&self) -> ProgramId {
        self.main
    }

    /// The program with this name.
    pub fn program_id(&self, name: &str) -> Option<ProgramId> {
        self.program_names.find(name).map(ProgramId)
    }

    /// A program's name and actions.
    pub fn program(&self, id: ProgramId) -> &Program {
        &self.programs[id.index()]
    }

    /// `main`, and every program that it calls, directly or not. Of a training site, all programs.
    pub fn running_programs(&self) -> Vec<ProgramId> {
        if self.trains {
            return (0..self.programs.len() as u32).map(ProgramId).collect();
        }
        let mut seen = vec![false; self.programs.len()];
        seen[self.main.index()] = true;
        let mut found = vec![self.main];
        let mut next = 0;
        while let Some(&caller) = found.get(next) {
            next += 1;
            for action in &self.program(caller).actions {
                if let &Action::Call { program, .. } = action
                    && !std::mem::replace(&mut seen[program.index()], true)
                {
                    found.push(program);
                }
            }
        }
        found
    }

    /// Every item that the definition names, the inputs first.
    pub fn items(&self) -> impl Iterator<Item = (ItemId, &str)> {
        (0..).map(ItemId).zip(self.items.iter())
    }

    /// The item with this name, if the definition names it.
    pub fn item_id(&self, name: &str) -> Option<ItemId> {
        self.items.find(name).map(ItemId)
    }

    /// The input queues, in queue order.
    pub fn inputs(&self) -> impl Iterator<Item = (ItemId, &Input)> {
        (0..).map(ItemId).zip(&self.definition.inputs)
    }

    /// The name of a mined resource.
    pub fn resource_name(&self, id: ResourceId) -> &str {
        &self.resources.list()[id.index()]
    }

    /// The largest radius of its `mine` lines, if it has any.
    pub fn mine_radius(&self) -> Option<u32> {
        self.mine_radius
    }

    /// The worker type of each slot.
    pub fn positions(&self) -> &[WorkerTypeId] {
        &self.positions
    }

    /// Every type that qualifies for some slot.
    pub fn worker_types(&self) -> impl Iterator<Item = (WorkerTypeId, &str)> {
        (0..).map(WorkerTypeId).zip(self.worker_types.iter())
    }

    /// The worker type with this name, if it qualifies for some slot.
    pub fn worker_type_id(&self, name: &str) -> Option<WorkerTypeId> {
        self.worker_types.find(name).map(WorkerTypeId)
    }

    /// A worker type's name.
    pub fn worker_type_name(&self, id: WorkerTypeId) -> &str {
        &self.worker_types.list()[id.index()]
    }

    /// The type itself, and everything that it can become.
    pub fn career(&self, start: WorkerTypeId) -> impl Iterator<Item = WorkerTypeId> {
        std::iter::successors(Some(start), |now| Some(self.promotions[now.index()]?.1))
    }

    /// What a worker turns into in the end.
    pub(crate) fn fully_trained(&self, start: WorkerTypeId) -> WorkerTypeId {
        let is_stuck = |stage: &WorkerTypeId| {
            self.promotions[stage.index()]
                .is_none_or(|(points, _)| points == WorkerDefinition::NEVER)
        };
        self.career(start).find(is_stuck).unwrap_or(start)
    }

    pub(super) fn qualifies(&self, worker: WorkerTypeId, position: WorkerTypeId) -> bool {
        self.career(position).any(|stage| stage == worker)
    }
}

fn check_sizes(definition: &SiteDefinition) -> Result<(), DefinitionError> {
    let SiteDefinition { name, inputs, positions, programs, worker_types, hulls } = definition;
    let lines = || programs.values().flatten();
    let names = (inputs.iter().map(|input| &input.name).chain([name]))
        .chain(positions.iter().chain(programs.keys()))
        .chain(worker_types.values().filter_map(|worker| worker.becomes.as_ref()));
    let limits = [
        ("inputs", inputs.len(), MOST_INPUTS, "queues"),
        ("positions", positions.len(), MOST_SLOTS, "slots"),
        ("programs", lines().count(), MOST_LINES, "lines"),
        ("programs", lines().map(String::len).sum(), MOST_BYTES, "bytes"),
        ("hulls", hulls.values().map(Vec::len).max().unwrap_or(0), MOST_INPUTS, "wares in a hull"),
        ("name", names.map(String::len).max().unwrap_or(0), LONGEST_NAME, "bytes in some name"),
    ];
    for (key, size, limit, what) in limits {
        if size > limit {
            return Err(DefinitionError::part(key, format!("there are more than {limit} {what}")));
        }
    }
    if positions.is_empty() {
        return Err(DefinitionError::part("positions", "a site needs at least one worker"));
    }
    Ok(())
}

fn input_names(inputs: &[Input]) -> Result<Names, DefinitionError> {
    let mut names = Names::default();
    for (index, Input { name, amount, worker }) in inputs.iter().enumerate() {
        let fault = if names.intern(name) as usize != index {
            "is listed twice"
        } else if *amount == 0 {
            "needs an amount from 1 to 255"
        } else if !worker && index > 0 && inputs[index - 1].worker {
            "is a ware, and has to come before the workers"
        } else {
            continue;
        };
        return Err(DefinitionError::part("inputs", format!("`{name}` {fault}")));
    }
    Ok(names)
}

fn parse_programs(
    definition: &SiteDefinition,
    parser: &mut Parser<'_>,
) -> Result<Vec<Program>, DefinitionError> {
    // So far only the inputs are numbered, and a ware with no queue is never in stock.
    let queued = |ware: &String| parser.items.find(ware).map(ItemId);
    let hulls: BTreeMap<&String, Arc<[ItemId]>> = (definition.hulls.iter())
        .map(|(hull, wares)| (hull, wares.iter().filter_map(queued).collect()))
        .collect();
    let mut programs = Vec::new();
    for (name, lines) in &definition.programs {
        if lines.is_empty() {
            return Err(DefinitionError::part("programs", format!("`{name}` has no actions")));
        }
        let mut actions = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let mut action = (parser.action(name, line))
                .map_err(|error| DefinitionError::Line { program: name.clone(), index, error })?;
            if let Action::Construct(construct) = &mut action {
                construct.wares = hulls.get(&construct.hull).cloned().ok_or_else(|| {
                    let cause = format!("the wares of `{}` are not listed", construct.hull);
                    DefinitionError::part("hulls", cause)
                })?;
            }
            actions.push(action);
        }
        programs.push(Program { name: name.clone(), actions });
    }
    Ok(programs)
}

/// Numbers every type that those in `names` can become, and gives each one's promotion.
fn careers(
    definition: &SiteDefinition,
    names: &mut Names,
) -> Result<Vec<Option<(u32, WorkerTypeId)>>, DefinitionError> {
    let mut promotions = Vec::new();
    while let Some(name) = names.list().get(promotions.len()) {
        let worker = definition.worker_types.get(name).cloned().unwrap_or_default();
        promotions.push(match (worker.experience, worker.becomes) {
            (None, None) => None,
            (Some(points @ 1..), Some(next)) => Some((points, WorkerTypeId(names.intern(&next)))),
            _ => {
                let cause =
                    format!("`{name}` needs `experience` above 0 and `becomes`, or neither");
                return Err(DefinitionError::part("worker_types", cause));
            }
        });
    }
    Ok(promotions)
}
