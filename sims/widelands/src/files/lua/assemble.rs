//! From the tables of sites and workers to a catalog.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use sametick_core::UnknownName;

use super::tables::{Found, Origin, SiteTable};
use crate::files::catalog::SHIPPED_JOBS;
use crate::files::{Building, Catalog, FieldJob, FileError};
use crate::{Action, DefinitionError, SiteDefinition, SiteType, WorkerDefinition};

/// Past `SiteType`'s own limit, which then refuses the site.
const LONGEST_CAREER: usize = 40;
/// The most inputs and slots that `SiteType` accepts.
const MOST_QUEUES: usize = 255;

/// Everything that a site's table refers to by name.
struct Context<'a> {
    found: &'a Found,
    /// Those of the files, and otherwise the game's own.
    workers: BTreeMap<&'a str, &'a WorkerDefinition>,
    hulls: BTreeMap<&'a str, &'a Vec<String>>,
    warnings: BTreeSet<String>,
}

pub(super) fn catalog(found: Found) -> Result<Catalog, FileError> {
    let does_not_learn = WorkerDefinition::default();
    let shipped = || Catalog::shipped().buildings().map(|building| building.kind.definition());
    let queued = shipped().flat_map(|site| &site.inputs).filter(|input| input.worker);
    let workers = (queued.map(|input| (&input.name, &does_not_learn)))
        .chain(shipped().flat_map(|site| &site.worker_types))
        .chain(found.workers.iter().map(|(name, worker)| (name, &worker.definition)));
    let mut context = Context {
        found: &found,
        workers: workers.map(|(name, worker)| (name.as_str(), worker)).collect(),
        hulls: shipped().flat_map(|site| &site.hulls).map(|(name, w)| (name.as_str(), w)).collect(),
        warnings: found.warnings.clone(),
    };
    let mut catalog = Catalog::default();
    for site in &found.sites {
        let name = &site.definition.name;
        if catalog.buildings.insert(name.clone(), context.building(site)?).is_some() {
            let file = site.origin.script.path.display();
            context
                .warnings
                .insert(format!("`{name}` is defined twice; the one in {file} is used"));
        }
    }
    catalog.warnings.extend(context.warnings);
    Ok(catalog)
}

impl Context<'_> {
    fn building(&mut self, site: &SiteTable) -> Result<Building, FileError> {
        let mut definition = site.definition.clone();
        for input in &mut definition.inputs {
            input.worker =
                self.workers.contains_key(&*input.name) && !self.found.wares.contains(&input.name);
        }
        definition.inputs.sort_by_key(|input| input.worker);
        self.add_careers(&mut definition);
        self.add_hulls(&mut definition);
        let kind = SiteType::new(definition).map_err(|error| match error {
            DefinitionError::Line { program, index, error } => {
                line_error(site, &program, index, error.span, error.cause)
            }
            DefinitionError::Part { key, cause } => {
                let key = if key == "positions" { "working_positions" } else { key };
                call_error(&site.origin, format!("`{}`: {key}: {cause}", site.definition.name))
            }
        })?;
        let mut building = Building::new(kind);
        self.resolve_names(site, &mut building)?;
        let path = &site.origin.script.path;
        let mut below = path.iter().skip_while(|part| *part != "productionsites").skip(1);
        if let (Some(tribe), Some(_)) = (below.next(), below.nth(1)) {
            building.tribe = tribe.to_string_lossy().into_owned();
        }
        Ok(building)
    }

    fn add_careers(&mut self, definition: &mut SiteDefinition) {
        for position in definition.positions.iter().take(MOST_QUEUES) {
            let mut name = position.as_str();
            for _ in 0..LONGEST_CAREER {
                let worker = self.workers.get(name).copied();
                if worker.is_none() {
                    let warning =
                        format!("no file defines the worker `{name}`, so he does not learn");
                    self.warnings.insert(warning);
                }
                definition
                    .worker_types
                    .insert(name.to_owned(), worker.cloned().unwrap_or_default());
                let Some(next) = worker.and_then(|worker| worker.becomes.as_deref()) else { break };
                name = next;
            }
        }
    }

    /// The order of a hull's wares is not in the files.
    fn add_hulls(&mut self, definition: &mut SiteDefinition) {
        let lines = definition.programs.values().flatten();
        let words = lines.filter_map(|line| line.strip_prefix("construct="));
        let hulls = words.flat_map(str::split_ascii_whitespace).filter(|word| !word.contains(':'));
        for hull in hulls.take(MOST_QUEUES) {
            let wares = self.hulls.get(hull).map(|&wares| wares.clone()).unwrap_or_else(|| {
                let warning = format!("the hull `{hull}` is taken to need all of its yard's wares");
                self.warnings.insert(warning);
                let wares = definition.inputs.iter().filter(|input| !input.worker);
                wares.take(MOST_QUEUES).map(|input| input.name.clone()).collect()
            });
            definition.hulls.insert(hull.to_owned(), wares);
        }
    }

    /// Checks the names of animations and jobs, as the game does, and looks the jobs up.
    fn resolve_names(&self, site: &SiteTable, building: &mut Building) -> Result<(), FileError> {
        let (kind, jobs) = (&building.kind, &mut building.jobs);
        let worker_name = &kind.definition().positions[0];
        let worker = self.found.workers.get(worker_name);
        for (name, lines) in &kind.definition().programs {
            let actions =
                kind.program_id(name).into_iter().flat_map(|id| &kind.program(id).actions);
            for (index, action) in actions.enumerate() {
                let unknown = |error: UnknownName| {
                    let (line, word) = (&lines[index], error.name());
                    let arguments = line.find('=').unwrap_or(0);
                    let start = arguments + line[arguments..].find(word).unwrap_or(0);
                    line_error(site, name, index, start..start + word.len(), error.to_string())
                };
                let job: &str = match action {
                    Action::Animate { animation, .. } if !site.animations.contains(animation) => {
                        let known = site.animations.iter().map(String::as_str);
                        return Err(unknown(UnknownName::new("animation", animation, known)));
                    }
                    Action::CallWorker { job, .. } => job,
                    Action::Construct(construct) => &construct.job,
                    _ => continue,
                };
                let Some(worker) = worker else { continue };
                let wares = worker.jobs.get(job).ok_or_else(|| {
                    let known = worker.jobs.keys().map(String::as_str);
                    unknown(UnknownName::new("program of the worker", job, known))
                })?;
                let recorded = SHIPPED_JOBS.get(worker_name).and_then(|jobs| jobs.get(job));
                let recorded_ms = recorded.and_then(|job| job.recorded_ms);
                // A worker has two hands; a file that says otherwise must not multiply our memory.
                let wares = wares.iter().take(16).cloned().collect();
                jobs.insert(job.to_owned(), FieldJob { wares, recorded_ms });
            }
        }
        Ok(())
    }
}

fn call_error(origin: &Origin, cause: String) -> FileError {
    origin.script.error_at(origin.script.line(origin.line), cause)
}

/// Points at the word in the file or, for a line that Lua put together, quotes the line.
fn line_error(
    site: &SiteTable,
    program: &str,
    index: usize,
    span: Range<usize>,
    cause: String,
) -> FileError {
    let (line, script) = (&site.definition.programs[program][index], &site.origin.script);
    match script.literal(line, program) {
        Some(start) => script.error_at(start + span.start..start + span.end, cause),
        None => call_error(&site.origin, format!("program `{program}`, `{line}`: {cause}")),
    }
}
