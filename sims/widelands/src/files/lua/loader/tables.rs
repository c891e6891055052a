//! From the table of a `new_..._type` call to a definition (add-on spec, sections 4 and 5).

use std::collections::{BTreeMap, BTreeSet};

use super::definition::{
    Body, BuildingTable, Definition, Enhancement, SPECIAL_WORKERS, TribeTable,
};
use super::kinds::{BUILDING, IMMOVABLE, ITEM, Kind, SCHOOL, SITE, TRIBE, UNFINISHED, WORKER};
use super::values::{ANY_NUMBER, Field, Reader};
use crate::Skill;
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::script::Origin;
use crate::files::{Learning, QueueEntry, SiteEntry, Soldier, WorkerEntry};

const SIZES: [&str; 5] = ["small", "medium", "big", "mine", "port"];

/// Where the images of one animation are to be found.
pub(super) struct Images {
    pub(super) animation: String,
    pub(super) folder: Option<String>,
    pub(super) basename: String,
}

impl Reader<'_> {
    pub(super) fn definition(
        &mut self,
        kind: Kind,
        unit: &Field,
        origin: Option<Origin>,
    ) -> Fallible<(Definition, Vec<Images>)> {
        let name = self.text_at(unit, "name")?;
        let is_drawn = ITEM.has(kind) || BUILDING.has(kind);
        let descname = self.text_at(unit, "descname");
        let descname = if is_drawn { self.overlook(descname)? } else { descname.ok() };
        let images = if is_drawn { self.looks(unit)? } else { Vec::new() };
        let body = if TRIBE.has(kind) {
            self.tribe(unit).map(Body::Tribe)
        } else if BUILDING.has(kind) {
            self.building(kind, &name, unit, &images).map(|table| Body::Building(Box::new(table)))
        } else if WORKER.has(kind) {
            let soldier = self.soldier(&name, unit).ok();
            self.worker(kind, unit).map(|entry| Body::Worker(Box::new(entry), soldier))
        } else if IMMOVABLE.has(kind) {
            self.cost(&self.get(unit, "buildcost")?).map(Body::Immovable)
        } else {
            Ok(Body::Plain)
        };
        let body = body.map_err(|fault| fault.about(format_args!("`{name}`")))?;
        Ok((Definition { name, kind, descname, origin, body }, images))
    }

    fn looks(&mut self, unit: &Field) -> Fallible<Vec<Images>> {
        self.overlook(self.text_at(unit, "icon"))?;
        let folder = self.text_at(unit, "animation_directory").ok();
        let mut all = Vec::new();
        for key in ["animations", "spritesheets"] {
            for (animation, table) in self.named(&self.get(unit, key)?)? {
                let basename = self.text_at(&table, "basename").unwrap_or(animation.clone());
                let folder = self.text_at(&table, "directory").ok().or(folder.clone());
                self.keep(folder.as_ref().map_or(0, String::len))?;
                all.push(Images { animation, folder, basename });
            }
        }
        if !all.iter().any(|images| images.animation == "idle") {
            self.flaws.push("`animations` or `spritesheets` must have `idle`".to_owned());
        }
        Ok(all)
    }

    fn worker(&mut self, kind: Kind, unit: &Field) -> Fallible<WorkerEntry> {
        let cost = self.get(unit, "buildcost")?;
        let experience = self.get(unit, "experience")?;
        let becomes = self.get(unit, "becomes")?;
        let mut learning = Learning::default();
        if !experience.value.is_nil() || !becomes.value.is_nil() {
            learning.experience = Some(experience.whole(1..=*ANY_NUMBER.end())?);
            learning.becomes = Some(self.text(&becomes)?);
        }
        let mut programs = BTreeMap::new();
        for (job, lines) in self.named(&self.get(unit, "programs")?)? {
            programs.insert(job, self.lines(&lines)?);
        }
        Ok(WorkerEntry {
            kind: kind.0.to_owned(),
            buildable: !cost.value.is_nil(),
            buildcost: self.cost(&cost)?,
            target: None,
            programs,
            learning,
        })
    }

    /// The spec does not say how the game checks these figures, so a mistake only loses them.
    fn soldier(&self, name: &str, unit: &Field) -> Fallible<Soldier> {
        let mut soldier = Soldier { name: name.to_owned(), ..Soldier::default() };
        let figure =
            |skill: Skill, key, range| self.get(&self.get(unit, skill.name())?, key)?.whole(range);
        for skill in Skill::ALL {
            soldier.max_levels[skill] = figure(skill, "max_level", 0..=255)? as u8;
            soldier.per_level.insert(skill, figure(skill, "increase_per_level", ANY_NUMBER)?);
        }
        soldier.base.health = figure(Skill::Health, "base", ANY_NUMBER)?;
        soldier.base.min_attack = figure(Skill::Attack, "base", ANY_NUMBER)?;
        soldier.base.max_attack = figure(Skill::Attack, "maximum", ANY_NUMBER)?;
        soldier.base.defense = figure(Skill::Defense, "base", ANY_NUMBER)?;
        soldier.base.evade = figure(Skill::Evade, "base", ANY_NUMBER)?;
        Ok(soldier)
    }

    fn building(
        &mut self,
        kind: Kind,
        name: &str,
        unit: &Field,
        images: &[Images],
    ) -> Fallible<BuildingTable> {
        let mut table = BuildingTable::default();
        table.entry.kind = kind.0.to_owned();
        table.entry.animations = images.iter().map(|images| images.animation.clone()).collect();
        let size = self.get(unit, "size")?;
        let known = self.text(&size).ok().map(|size| size.to_lowercase());
        let known = known.filter(|size| SIZES.contains(&size.as_str()));
        table.entry.size = known.clone().unwrap_or(SIZES[0].to_owned());
        let hints = self.get(unit, "aihints")?;
        if !UNFINISHED.has(kind) {
            self.overlook(known.ok_or_else(|| size.mistake("small, medium, big, mine or port")))?;
        }
        if self.overlook(hints.table())?.is_some() && SCHOOL.has(kind) {
            table.share = self.get(&hints, "trainingsites_max_percent")?.whole_if_given()?;
        }
        if let Some(cost) = self.get(unit, "buildcost")?.given() {
            table.entry.buildable = true;
            table.entry.buildcost = self.cost(&cost)?;
            let returns = self.get(unit, "return_on_dismantle")?;
            self.overlook(returns.table())?;
            table.returns = self.cost(&returns)?;
        }
        if let Some(enhancement) = self.get(unit, "enhancement")?.given() {
            table.enhancement = self.overlook_unless_table(&enhancement)?;
        }
        if SITE.has(kind) {
            table.site = Some(self.site(kind, name, unit)?);
        }
        Ok(table)
    }

    /// Older games took just a name for the enhancement, and no figure of the site depends on it.
    fn overlook_unless_table(&mut self, field: &Field) -> Fallible<Option<Enhancement>> {
        self.overlook(field.table())?.map(|_| self.enhancement(field)).transpose()
    }

    pub(super) fn enhancement(&mut self, field: &Field) -> Fallible<Enhancement> {
        let cost = self.get(field, "enhancement_cost")?;
        let returns = self.get(field, "enhancement_return_on_dismantle")?;
        self.overlook(cost.table())?;
        self.overlook(returns.table())?;
        let name = self.text_at(field, "name")?;
        Ok(Enhancement { name, cost: self.cost(&cost)?, returns: self.cost(&returns)? })
    }

    fn site(&mut self, kind: Kind, name: &str, unit: &Field) -> Fallible<SiteEntry> {
        let mut site = SiteEntry { name: name.to_owned(), ..SiteEntry::default() };
        if let Some(inputs) = self.get(unit, "inputs")?.given() {
            site.inputs = self.inputs(&inputs)?;
        }
        let positions = self.get(unit, "working_positions")?;
        for (worker, count) in self.named(&positions)? {
            for _ in 0..count.whole(1..=255)? {
                self.keep(worker.len())?;
                site.positions.push(worker.clone());
            }
        }
        if site.positions.is_empty() {
            return Err(Fault::invalid("`working_positions` must name at least one worker"));
        }
        let programs = self.get(unit, "programs")?;
        programs.table()?;
        for (name, program) in self.named(&programs)? {
            if name != name.to_lowercase() {
                return Err(Fault::invalid(format!(
                    "the program `{name}` needs a lower-case name"
                )));
            }
            site.programs.insert(name, self.program(&program)?);
        }
        if !site.programs.contains_key("main")
            && let Some(lines) = site.programs.remove("work")
        {
            site.programs.insert("main".to_owned(), lines);
        }
        if SCHOOL.has(kind) {
            site.capacity = Some(self.get(unit, "soldier_capacity")?.whole(ANY_NUMBER)?);
            site.patience = Some(self.get(unit, "trainer_patience")?.whole(ANY_NUMBER)?);
            let messages = self.get(unit, "messages")?;
            let both =
                ["no_soldier", "no_soldier_for_level"].map(|key| self.text_at(&messages, key));
            self.overlook(both.into_iter().collect::<Fallible<Vec<_>>>())?;
        } else if !site.programs.contains_key("main") {
            return Err(Fault::invalid("there is no program `main`"));
        }
        Ok(site)
    }

    pub(super) fn program(&mut self, program: &Field) -> Fallible<Vec<String>> {
        let lines = self.lines(&self.get(program, "actions")?)?;
        self.overlook(self.text_at(program, "descname"))?;
        Ok(lines)
    }

    fn inputs(&mut self, field: &Field) -> Fallible<Vec<QueueEntry>> {
        let mut inputs = Vec::new();
        for entry in self.list(field)? {
            let name = self.text_at(&entry, "name")?;
            let amount = self.get(&entry, "amount")?.whole(1..=255);
            let amount = amount.map_err(|fault| fault.about(format_args!("input `{name}`")))?;
            inputs.push(QueueEntry { name, amount, worker: false });
        }
        each_once(field, inputs.iter().map(|queue| &queue.name))?;
        Ok(inputs)
    }

    fn tribe(&mut self, unit: &Field) -> Fallible<TribeTable> {
        let mut tribe = TribeTable {
            immovables: self.names(&self.get(unit, "immovables")?)?,
            wares: self.columns(&self.get(unit, "wares_order")?, true)?,
            workers: self.columns(&self.get(unit, "workers_order")?, false)?,
            buildings: self.names(&self.get(unit, "buildings")?)?,
            specials: BTreeMap::from([("ship", self.text_at(unit, "ship")?)]),
        };
        let carriers = self.list(&self.get(unit, "carriers")?)?;
        if carriers.len() < 2 {
            return Err(Fault::invalid("`carriers` must list two or more"));
        }
        let workers: Vec<&String> = tribe.workers.iter().map(|(name, _)| name).collect();
        let buildings: Vec<&String> = tribe.buildings.iter().collect();
        let among = |field: &Field, listed: &[&String]| {
            let name = self.text(field)?;
            if listed.contains(&&name) {
                Ok(name)
            } else {
                Err(field.mistake("listed in the tribe"))
            }
        };
        carriers.iter().try_for_each(|carrier| among(carrier, &workers).map(drop))?;
        for role in SPECIAL_WORKERS {
            tribe.specials.insert(role, among(&self.get(unit, role)?, &workers)?);
        }
        for role in ["port", "scouts_house"] {
            tribe.specials.insert(role, among(&self.get(unit, role)?, &buildings)?);
        }
        Ok(tribe)
    }

    fn names(&mut self, field: &Field) -> Fallible<Vec<String>> {
        let entries = self.list(field)?;
        let names = entries.iter().map(|entry| self.text_at(entry, "name"));
        let names = names.collect::<Fallible<Vec<_>>>()?;
        each_once(field, names.iter()).map(|()| names)
    }

    fn columns(&mut self, field: &Field, are_wares: bool) -> Fallible<Vec<(String, Option<i64>)>> {
        let mut members = Vec::new();
        for column in self.list(field)? {
            for entry in self.list(&column)? {
                let target = self.get(&entry, "default_target_quantity")?.whole_if_given()?;
                if are_wares || target.is_some() {
                    self.overlook(self.get(&entry, "preciousness")?.whole(ANY_NUMBER))?;
                }
                members.push((self.text_at(&entry, "name")?, target));
            }
        }
        each_once(field, members.iter().map(|(name, _)| name)).map(|()| members)
    }
}

fn each_once<'a>(field: &Field, mut names: impl Iterator<Item = &'a String>) -> Fallible<()> {
    let mut seen = BTreeSet::new();
    match names.find(|&name| !seen.insert(name)) {
        Some(name) => Err(Fault::invalid(format!("`{}` lists `{name}` twice", field.key))),
        None => Ok(()),
    }
}
