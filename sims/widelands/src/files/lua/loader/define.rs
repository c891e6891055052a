//! Defining a unit, which loads and checks all that it names (add-on spec, sections 3 to 5).

use std::collections::BTreeSet;
use std::ops::Range;

use sametick_core::UnknownName;

use super::Loader;
use super::definition::{Body, BuildingTable, Definition, Enhancement, TribeTable};
use super::kinds::{BUILDING, IMMOVABLE, ITEM, Kind, RESOURCE, SHIP, WARE, WORKER};
use super::world::Loaded;
use crate::files::jobs::split;
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::script::Origin;
use crate::files::{Members, SiteEntry, WareEntry, WorkerEntry};
use crate::rules::{Curriculum, LineReader, Role};
use crate::{Action, Input};

const JOB_ACTIONS: [&str; 19] = [
    "animate",
    "breed",
    "callobject",
    "construct",
    "createbob",
    "createware",
    "findobject",
    "findresources",
    "findspace",
    "mine",
    "plant",
    "playsound",
    "removeobject",
    "repeatsearch",
    "return",
    "scout",
    "script",
    "terraform",
    "walk",
];

/// Where some lines were written, and whether they may name what nothing defines yet.
#[derive(Clone, Copy)]
pub(super) struct Writing<'a> {
    pub(super) call: Option<&'a Origin>,
    pub(super) is_definition: bool,
}

impl<'a> Writing<'a> {
    fn definition(call: Option<&'a Origin>) -> Self {
        Self { call, is_definition: true }
    }

    fn excuse(self) -> Option<&'a Origin> {
        self.call.filter(|_| self.is_definition)
    }

    /// Points at the word in the file or, for a line that Lua put together, quotes the line.
    fn blame(self, fault: Fault, program: &str, line: &str, span: Range<usize>) -> Fault {
        let literal = self.call.and_then(|call| {
            let start = call.script.literal(line, call.line, program);
            Some((&call.script, start.or_else(|| call.script.literal(line, 1, program))?))
        });
        match literal {
            Some((script, start)) => fault.in_text(script, start + span.start..start + span.end),
            None => fault.about(format_args!("program `{program}`, `{line}`")),
        }
    }

    fn blame_word(self, fault: Fault, program: &str, line: &str, word: &str) -> Fault {
        let arguments = line.find('=').filter(|_| !line.starts_with(&format!("{word}=")));
        let from = arguments.unwrap_or(0);
        let start = line[from..].find(word).map_or(0, |at| from + at);
        self.blame(fault, program, line, start..start + word.len())
    }
}

/// A reader for the lines of a site with its queues as they are now.
pub(super) fn line_reader(site: &SiteEntry, checks_calls: bool) -> LineReader {
    let mut seen = BTreeSet::new();
    let queues = site.inputs.iter().filter(|queue| seen.insert(&queue.name));
    // The game sums capacities in 8 bits.
    let inputs = queues.map(|it| Input {
        name: it.name.clone(),
        amount: it.amount as u8,
        worker: it.worker,
    });
    let programs = checks_calls.then(|| site.programs.keys().map(String::as_str).collect());
    LineReader::new(inputs.collect(), programs, site.capacity.is_some())
}

impl Loader<'_> {
    pub(super) fn define(&self, definition: Definition) -> Fallible<()> {
        let Definition { name, kind, descname, origin, body } = definition;
        if self.world().loaded.contains_key(&name) || self.world().defining.contains(&name) {
            return Err(Fault::invalid(format!("`{name}` is defined already")));
        }
        self.world_mut().defining.push(name.clone());
        let outcome = self.define_body(&name, kind, origin.as_ref(), body);
        let mut world = self.world_mut();
        world.defining.pop();
        outcome?;
        world.order.push(name.clone());
        world.loaded.insert(name, Loaded { kind, descname, origin });
        Ok(())
    }

    fn define_body(
        &self,
        name: &str,
        kind: Kind,
        origin: Option<&Origin>,
        body: Body,
    ) -> Fallible<()> {
        match body {
            Body::Plain if WARE.has(kind) => {
                self.world_mut().units.wares.insert(name.to_owned(), WareEntry::default());
            }
            Body::Plain => {}
            Body::Immovable(cost) if cost.is_empty() => {}
            Body::Immovable(cost) => {
                self.world_mut().hulls.insert(name.to_owned(), cost.into_keys().collect());
            }
            Body::Worker(entry, soldier) => {
                self.check_worker(&entry, origin)?;
                let mut world = self.world_mut();
                world.units.workers.insert(name.to_owned(), *entry);
                world.soldiers.extend(soldier.map(|soldier| (name.to_owned(), soldier)));
            }
            Body::Building(table) => self.define_building(name, *table, origin)?,
            Body::Tribe(table) => self.define_tribe(name, table)?,
        }
        Ok(())
    }

    fn check_worker(&self, entry: &WorkerEntry, origin: Option<&Origin>) -> Fallible<()> {
        if let Some(next) = &entry.learning.becomes {
            self.check_promotion(&entry.kind, next, origin)?;
        }
        for item in entry.buildcost.keys() {
            self.need_for(origin, item, ITEM)?;
        }
        let mut jobs = entry.programs.iter();
        jobs.try_for_each(|(job, lines)| self.check_job(job, lines, Writing::definition(origin)))
    }

    pub(super) fn check_promotion(
        &self,
        from: &str,
        next: &str,
        excuse: Option<&Origin>,
    ) -> Fallible<()> {
        match self.need_for(excuse, next, WORKER)? {
            Some(Kind(kind)) if kind != from => {
                let fault = Fault::invalid(format!("a {from} cannot become `{next}`, a {kind}"));
                self.overlook(fault, excuse)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn check_job(
        &self,
        job: &str,
        lines: &[String],
        writing: Writing<'_>,
    ) -> Fallible<()> {
        for line in lines {
            let (action, mut words) = split(line);
            let blame = |word| move |fault| writing.blame_word(fault, job, line, word);
            match (action, words.clone().next()) {
                ("createware", Some(ware)) if words.clone().count() == 1 => {
                    self.need_for(writing.excuse(), ware, WARE).map_err(blame(ware))?;
                }
                ("createware", _) => {
                    return Err(blame(action)(Fault::invalid("it takes one ware")));
                }
                ("createbob", _) => words.try_for_each(|bob| {
                    if self.is_known(bob) { self.load(bob).map(drop) } else { Ok(()) }
                })?,
                _ if JOB_ACTIONS.contains(&action) => {}
                _ => {
                    return Err(blame(action)(
                        UnknownName::new("action of a worker", action, JOB_ACTIONS).into(),
                    ));
                }
            }
        }
        Ok(())
    }

    fn define_building(
        &self,
        name: &str,
        table: BuildingTable,
        origin: Option<&Origin>,
    ) -> Fallible<()> {
        let BuildingTable { mut entry, returns, enhancement, site, share } = table;
        if let Some(enhancement) = enhancement {
            entry.enhancement = Some(self.enhance_into(enhancement, origin)?);
        }
        for ware in entry.buildcost.keys().chain(returns.keys()) {
            self.need_for(origin, ware, WARE)?;
        }
        if let Some(site) = site {
            self.define_site(site, &entry.animations, origin)?;
        }
        let units = &mut self.world_mut().units;
        units.buildings.insert(name.to_owned(), entry);
        units.shares.extend(share.map(|share| (name.to_owned(), share)));
        Ok(())
    }

    /// Loads the other building, sets the cost of enhancing into it, and returns its name.
    pub(super) fn enhance_into(
        &self,
        other: Enhancement,
        excuse: Option<&Origin>,
    ) -> Fallible<String> {
        self.need_for(excuse, &other.name, BUILDING)?;
        for ware in other.cost.keys().chain(other.returns.keys()) {
            self.need_for(excuse, ware, WARE)?;
        }
        // QUIRK: add-on section 6, case `enhancement-set`. This overwrites an add-on's earlier change.
        if let Some(entry) = self.world_mut().units.buildings.get_mut(&other.name) {
            entry.enhancement_cost = other.cost;
        }
        Ok(other.name)
    }

    fn define_site(
        &self,
        mut site: SiteEntry,
        animations: &BTreeSet<String>,
        origin: Option<&Origin>,
    ) -> Fallible<()> {
        for worker in &site.positions {
            self.need_for(origin, worker, WORKER)?;
        }
        for queue in &mut site.inputs {
            queue.worker =
                self.need_for(origin, &queue.name, ITEM)?.is_some_and(|it| WORKER.has(it));
        }
        site.inputs.sort_by_key(|queue| queue.worker);
        let reader = line_reader(&site, true);
        let writing = Writing::definition(origin);
        let mut curriculum = Curriculum::default();
        for (program, lines) in &site.programs {
            let actions =
                self.check_program(&site, animations, &reader, (program, lines), writing)?;
            curriculum.add_program(&actions).map_err(|(index, cause)| {
                writing.blame(Fault::invalid(cause), program, &lines[index], 0..lines[index].len())
            })?;
        }
        let units = &mut self.world_mut().units;
        if site.capacity.is_some() {
            units.courses.insert(site.name.clone(), curriculum.courses());
        }
        units.sites.insert(site.name.clone(), site);
        Ok(())
    }

    /// Reads a program's lines against the site and the units as they are now.
    pub(super) fn check_program(
        &self,
        site: &SiteEntry,
        animations: &BTreeSet<String>,
        reader: &LineReader,
        (program, lines): (&str, &[String]),
        writing: Writing<'_>,
    ) -> Fallible<Vec<Action>> {
        self.sandbox.meter.charge(0)?;
        let listing = reader.read(program, lines).map_err(|(index, error)| {
            writing.blame(Fault::invalid(error.cause), program, &lines[index], error.span)
        })?;
        let mut outputs = Vec::new();
        for (index, role, name) in &listing.names {
            let need = |class| self.need_for(writing.excuse(), name, class).map(drop);
            let checked = match role {
                Role::Product => need(WARE).map(|()| outputs.push(name.clone())),
                Role::Recruit => need(WORKER).map(|()| outputs.push(name.clone())),
                Role::Needed => need(ITEM),
                Role::Resource => need(RESOURCE),
                Role::Hull => need(IMMOVABLE),
                Role::Animation if animations.contains(name) => Ok(()),
                Role::Animation => {
                    Err(UnknownName::new("animation", name, animations.iter().map(String::as_str))
                        .into())
                }
                Role::Job => {
                    self.wares_of_job(&site.positions[0], name).map(|wares| outputs.extend(wares))
                }
            };
            checked.map_err(|fault| writing.blame_word(fault, program, &lines[*index], name))?;
        }
        self.world_mut().outputs.entry(site.name.clone()).or_default().extend(outputs);
        Ok(listing.actions)
    }

    fn wares_of_job(&self, worker: &str, job: &str) -> Fallible<BTreeSet<String>> {
        let world = self.world();
        let Some(entry) = world.worker(worker) else { return Ok(BTreeSet::new()) };
        let lines = entry.programs.get(job).ok_or_else(|| {
            let unknown = UnknownName::new("job", job, entry.programs.keys().map(String::as_str));
            Fault::invalid(format!("`{worker}` has no such job yet: {unknown}"))
        })?;
        self.sandbox.meter.charge(lines.len() as u64)?;
        let making = lines.iter().map(|line| split(line)).filter(|line| line.0 == "createware");
        Ok(making.flat_map(|(_, words)| words).map(str::to_owned).collect())
    }

    fn define_tribe(&self, name: &str, table: TribeTable) -> Fallible<()> {
        self.need(&table.specials["ship"], SHIP)?;
        table.immovables.iter().try_for_each(|it| self.need(it, IMMOVABLE).map(drop))?;
        let mut members = Members::default();
        // QUIRK: add-on section 6, case `target-nil-early`. A target that was removed comes back.
        for (ware, target) in table.wares {
            self.need(&ware, WARE)?;
            if let Some((entry, target)) = self.world_mut().units.wares.get_mut(&ware).zip(target) {
                entry.targets.entry(name.to_owned()).or_insert(target);
            }
            members.wares.insert(ware);
        }
        for (worker, target) in table.workers {
            self.need(&worker, WORKER)?;
            if let Some(entry) = self.world_mut().units.workers.get_mut(&worker) {
                entry.target = entry.target.or(target);
            }
            members.workers.insert(worker);
        }
        table.buildings.iter().try_for_each(|it| self.need(it, BUILDING).map(drop))?;
        members.buildings = table.buildings.iter().cloned().collect();
        let mut world = self.world_mut();
        world.units.tribes.insert(name.to_owned(), members);
        world.specials.insert(name.to_owned(), table.specials);
        world.listed.insert(name.to_owned(), table.buildings);
        Ok(())
    }
}
