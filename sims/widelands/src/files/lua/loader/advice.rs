//! What the game loads without a word, though it cannot work or has no effect.

use std::collections::{BTreeMap, BTreeSet};

use super::game::Game;
use super::kinds::{ITEM, SHIPPED};
use super::world::World;
use super::{Loader, Mode};
use crate::files::units::{NEVER_PROMOTED, Units};
use crate::files::{Members, School};
use crate::{Action, SiteType};

const NO_TRIBE: &str = "only `add_building` or a tribe's own list gives it to one";

impl Loader<'_> {
    pub(super) fn advise_on_manifests(&self) {
        const TOPIC: &str = "manifests";
        let packs = &self.sandbox.tree.packs;
        let found: Vec<&str> = packs.iter().filter(|it| it.is_found).map(|it| &*it.name).collect();
        if !found.is_empty() {
            let names = found.join(", ");
            self.warn(TOPIC, format!("the add-ons under the folder are enabled in this order: {names}; --addon sets another"));
        }
        for (index, pack) in packs.iter().enumerate() {
            let name = &pack.name;
            if pack.is_add_on() && pack.root.name() != name {
                self.warn(
                    TOPIC,
                    format!("the game finds this add-on only in a folder named `{name}`"),
                );
            }
            match &pack.manifest {
                Some(Err(error)) if self.mode == Mode::Forgiving => {
                    self.warn(TOPIC, format!("{error}; the game would not offer the add-on"));
                }
                Some(Ok(manifest)) => {
                    let category = &manifest.category;
                    if !["tribes", "world"].contains(&category.as_str()) {
                        self.warn(TOPIC, format!("`{name}` is of the category `{category}`, which defines no units, so none of it was run"));
                    }
                    for required in &manifest.requires {
                        let how = match packs.iter().position(|other| other.name == *required) {
                            Some(at) if at <= index => continue,
                            Some(_) => "comes after it",
                            None => "is not enabled",
                        };
                        self.warn(TOPIC, format!("`{name}` requires `{required}`, which {how}; the game does not check that"));
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn advise_on_scripts(&self) {
        const TOPIC: &str = "the environment";
        let record = self.sandbox.record.borrow();
        if let Some(origin) = &record.first_random {
            self.warn(TOPIC, format!("{origin}: `math.random` gives other numbers in each game"));
        }
        if let Some((origin, path)) = &record.relative_include {
            self.warn(TOPIC, format!("{origin}: the game would find this file only as `{path}`"));
        }
        if let Some(path) = &record.missed_game_file {
            self.warn(TOPIC, format!("a script looks for `{path}`, and the game's data folder was not given (--game-data)"));
        }
        let world = &mut *self.world_mut();
        for (file, flaws) in &world.flaws {
            const MOST_LISTED: usize = 3;
            let mut listed = flaws.iter().take(MOST_LISTED).cloned().collect::<Vec<_>>().join("; ");
            if flaws.len() > MOST_LISTED {
                listed += &format!("; and {} more", flaws.len() - MOST_LISTED);
            }
            world
                .warnings
                .add("unfinished files", format!("{file}: the game would refuse it: {listed}"));
        }
    }
}

impl World {
    pub(super) fn advise_on_units(&mut self, game: &Game) {
        for text in &game.catalog.warnings {
            self.warnings.add("sites that cannot be run", text.clone());
        }
        self.advise_on_what_is_left_out(&game.units);
        self.advise_on_workers(&game.units);
        let mut made: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
        for (site, outputs) in &self.outputs {
            let tribe = game.units.tribe_of(site).unwrap_or_default();
            made.entry(tribe).or_default().extend(outputs.iter().map(String::as_str));
        }
        let mut advice = Vec::new();
        for name in game.changed_sites() {
            let is_draft = self.registry.get(&name).is_some_and(|entry| entry.draft.is_some());
            let school = game.catalog.schools.get(&name);
            let building = game.catalog.buildings.get(&name);
            let Some(kind) = building.map(|it| &it.kind).or(school.map(|it| it.kind.site())) else {
                continue;
            };
            let mut texts = unmet_groups(kind);
            texts.extend(
                school.map_or_else(|| unused_programs(kind), |it| course_gaps(it, &game.units)),
            );
            if let Some(tribe) = game.units.tribe_of(&name).filter(|_| !is_draft) {
                let outputs = self.outputs.get(&name).into_iter().flatten();
                texts.extend(misfits(kind, outputs, tribe, &game.units, made.get(tribe)));
            }
            advice.extend(texts.into_iter().map(|text| format!("`{name}` {text}")));
        }
        advice.into_iter().for_each(|text| self.warnings.add("sites that cannot work", text));
    }

    fn advise_on_what_is_left_out(&mut self, units: &Units) {
        const TOPIC: &str = "units that no tribe has";
        let unplayed = self.new_tribes.iter().filter(|it| !self.loaded.contains_key(&it.name));
        let unplayed: Vec<_> = unplayed.collect();
        for tribe in &unplayed {
            let name = &tribe.name;
            self.warnings.add(
                TOPIC,
                format!("nobody plays `{name}`, so it is not loaded or checked (see --tribe)"),
            );
        }
        for (name, entry) in &self.registry {
            let waits_for_its_tribe =
                unplayed.iter().any(|tribe| tribe.file.pack == entry.file.pack);
            let is_new = !SHIPPED.contains_key(name.as_str());
            if !self.loaded.contains_key(name) && !waits_for_its_tribe && is_new {
                self.warnings.add(TOPIC, format!(
                    "no tribe has `{name}` and nothing asks for it, so its `init.lua` never runs; if \
                     it is a building, {NO_TRIBE}"
                ));
            }
        }
        let is_draft =
            |name: &str| self.registry.get(name).is_some_and(|entry| entry.draft.is_some());
        for name in units.buildings.keys().filter(|name| !SHIPPED.contains_key(name.as_str())) {
            if units.tribe_of(name).is_none() && !is_draft(name) {
                self.warnings.add(
                    TOPIC,
                    format!("no tribe has `{name}`, so it cannot be built: {NO_TRIBE}"),
                );
            }
        }
    }

    fn advise_on_workers(&mut self, units: &Units) {
        for (name, worker) in &units.workers {
            if worker.learning.experience == Some(NEVER_PROMOTED) {
                let text =
                    format!("`{name}` has `becomes` but no `experience`, so he is never promoted");
                self.warnings.add("workers", text);
            }
            let is_item = |item: &&String| {
                let kind = self
                    .loaded
                    .get(*item)
                    .map(|unit| unit.kind)
                    .or(SHIPPED.get(item.as_str()).copied());
                kind.is_some_and(|kind| ITEM.has(kind)) || self.undefined.contains(*item)
            };
            for item in worker.buildcost.keys().filter(|item| !is_item(item)) {
                let known = units.wares.keys().chain(units.workers.keys()).map(String::as_str);
                let unknown = sametick_core::UnknownName::new("ware or worker", item, known);
                self.warnings.add("workers", format!("the cost of `{name}` has the {unknown}"));
            }
        }
    }
}

/// The groups of `consume` lines that the queues can no longer hold.
fn unmet_groups(kind: &SiteType) -> Vec<String> {
    let names: Vec<&str> = kind.items().map(|(_, name)| name).collect();
    let inputs = &kind.definition().inputs;
    let mut texts = Vec::new();
    for program in kind.running_programs().into_iter().map(|id| kind.program(id)) {
        let groups = program.actions.iter().flat_map(|action| match action {
            Action::Consume(groups) => &groups[..],
            _ => &[],
        });
        for group in groups {
            let queues = group.items.iter().filter_map(|item| inputs.get(item.index()));
            let room: u32 = queues.map(|input| u32::from(input.amount)).sum();
            if room < group.count.into() {
                let items: Vec<&str> = group.items.iter().map(|item| names[item.index()]).collect();
                texts.push(format!(
                    "always fails in `{}`: it consumes {} {}, and its queues hold {room}",
                    program.name,
                    group.count,
                    items.join(" or ")
                ));
            }
        }
    }
    texts
}

/// Programs whose names suggest that they were meant to replace `main`.
fn unused_programs(kind: &SiteType) -> Vec<String> {
    let running: Vec<_> = kind.running_programs();
    let is_unused = |name: &&String| kind.program_id(name).is_some_and(|id| !running.contains(&id));
    let is_like_main =
        |name: &&String| ["main", "work"].iter().any(|it| name.eq_ignore_ascii_case(it));
    let programs = kind.definition().programs.keys().filter(is_like_main).filter(is_unused);
    programs.map(|name| format!("never runs its program `{name}`: it starts only `main`")).collect()
}

fn course_gaps(school: &School, units: &Units) -> Vec<String> {
    let courses = school.kind.courses();
    let programs = &school.kind.site().definition().programs;
    let steps = courses.iter().flat_map(|it| it.levels().map(|level| it.skill.program(level)));
    let mut started: BTreeSet<String> = steps.collect();
    if courses.is_empty() || courses.iter().any(|course| course.low < course.high) {
        started.insert("sleep".to_owned());
    }
    let mut texts = Vec::new();
    for name in started.iter().filter(|name| !programs.contains_key(*name)) {
        texts.push(format!("lacks the program `{name}`, and the game stops when it is wanted"));
    }
    let is_called = |name: &str| {
        programs
            .values()
            .flatten()
            .any(|it| it.strip_prefix("call=").is_some_and(|it| it.starts_with(name)))
    };
    for name in
        programs.keys().filter(|it| it.starts_with("upgrade_soldier_") && !started.contains(*it))
    {
        if !is_called(name) {
            texts.push(format!(
                "never starts `{name}`: what it teaches is fixed when it is defined"
            ));
        }
    }
    for (course, soldier) in
        courses.iter().zip(units.soldiers.get(&school.tribe).into_iter().cycle())
    {
        let most = soldier.max_levels[course.skill];
        if course.high >= most {
            texts.push(format!(
                "trains {} beyond level {most}, the highest of `{}`",
                course.skill, soldier.name
            ));
        }
    }
    texts
}

/// What a site needs or makes and its tribe lacks.
fn misfits<'a>(
    kind: &'a SiteType,
    outputs: impl Iterator<Item = &'a String>,
    tribe: &str,
    units: &Units,
    made: Option<&BTreeSet<&str>>,
) -> Vec<String> {
    let Members { wares, workers, buildings } = &units.tribes[tribe];
    let site = kind.definition();
    let inputs = || site.inputs.iter().map(|input| &input.name);
    let used: BTreeSet<&String> = inputs().chain(&site.positions).chain(outputs).collect();
    let mut texts = Vec::new();
    for item in used.into_iter().filter(|item| !wares.contains(*item) && !workers.contains(*item)) {
        texts.push(format!(
            "uses `{item}`, which `{tribe}` does not have; what it then does is undefined"
        ));
    }
    for ware in inputs()
        .filter(|it| wares.contains(*it) && !made.is_some_and(|made| made.contains(it.as_str())))
    {
        texts.push(format!("takes `{ware}`, which no site of `{tribe}` makes"));
    }
    let entry = &units.buildings[&site.name];
    if let Some(next) = entry.enhancement.as_ref().filter(|next| !buildings.contains(*next)) {
        texts.push(format!("is enhanced into `{next}`, which `{tribe}` does not have"));
    }
    if units.cost_from_scratch(&site.name).is_none() {
        texts.push(
            "cannot be built: it has no `buildcost`, and nothing that has leads to it".to_owned(),
        );
    }
    texts
}
