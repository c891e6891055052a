//! `modify_unit` (add-on spec, section 6).

use mlua::Value;
use sametick_core::UnknownName;

use super::Loader;
use super::define::{Writing, line_reader};
use super::kinds::{
    BUILDING, CRITTER, Class, IMMOVABLE, MILITARY_SITE, RESOURCE, SCHOOL, SHIP, SITE, TERRAIN,
    TRIBE, WARE, WAREHOUSE, WORKER,
};
use super::values::{ANY_NUMBER, Field, Reader};
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::script::Origin;
use crate::files::units::NEVER_PROMOTED;
use crate::files::{BuildingEntry, Cost, Members, QueueEntry, SiteEntry, WorkerEntry};

/// Each type, the units that it is for, and its properties.
const TYPES: [(&str, Class, &[&str]); 13] = [
    ("tribe", TRIBE, &["add_building", "add_ware", "add_worker", "add_immovable", "descname"]),
    ("productionsite", SITE, &["input", "programs", "enhancement"]),
    ("trainingsite", SCHOOL, &["soldier_capacity", "trainer_patience"]),
    (
        "building",
        BUILDING,
        &[
            "buildcost",
            "enhancement_cost",
            "enhancement",
            "descname",
            "vision_range",
            "return_on_dismantle",
            "enhancement_return_on_dismantle",
        ],
    ),
    (
        "worker",
        WORKER,
        &[
            "programs",
            "experience",
            "becomes",
            "buildcost",
            "target_quantity",
            "descname",
            "preciousness",
        ],
    ),
    ("ware", WARE, &["target_quantity", "descname", "preciousness"]),
    ("militarysite", MILITARY_SITE, &["conquers", "heal_per_second", "max_soldiers"]),
    ("warehouse", WAREHOUSE, &["conquers", "heal_per_second", "max_garrison"]),
    ("resource", RESOURCE, &["descname", "max_amount"]),
    ("terrain", TERRAIN, &["descname", "enhancement", "textures"]),
    ("immovable", IMMOVABLE, &["descname"]),
    ("critter", CRITTER, &["descname"]),
    ("ship", SHIP, &["descname"]),
];

const QUEUE_COMMANDS: [&str; 6] =
    ["add_ware", "modify_ware", "remove_ware", "add_worker", "modify_worker", "remove_worker"];

/// One call, with the arguments that are not read yet.
struct Change<'c, 'a> {
    loader: Loader<'a>,
    reader: &'c mut Reader<'a>,
    call: Option<&'c Origin>,
    name: String,
    arguments: std::vec::IntoIter<Value>,
}

impl<'a> Loader<'a> {
    pub(super) fn modify(
        &self,
        reader: &mut Reader<'a>,
        call: Option<&Origin>,
        arguments: Vec<Value>,
    ) -> Fallible<()> {
        let arguments = arguments.into_iter();
        let mut change = Change { loader: *self, reader, call, name: String::new(), arguments };
        let written = change.text("type")?;
        let &(kind, class, properties) = (TYPES.iter().find(|known| known.0 == written))
            .ok_or_else(|| UnknownName::new("type", &written, TYPES.map(|known| known.0)))?;
        change.name = change.text("name")?;
        self.need(&change.name, class)?;
        let property = change.text("property")?;
        if !properties.contains(&property.as_str()) {
            let unknown = UnknownName::new("property", &property, properties.iter().copied());
            let owners = TYPES.iter().filter(|other| other.2.contains(&property.as_str()));
            let owners: Vec<&str> = owners.map(|other| other.0).collect();
            return Err(Fault::invalid(match owners.is_empty() {
                true => format!("for the type `{kind}`: {unknown}"),
                false => format!(
                    "`{property}` is not of the type `{kind}`, but of: {}",
                    owners.join(", ")
                ),
            }));
        }
        change
            .apply(kind, &property)
            .map_err(|fault| fault.about(format_args!("`{}`", change.name)))
    }
}

impl Change<'_, '_> {
    fn next(&mut self, what: &str) -> Field {
        Field::new(what, self.arguments.next().unwrap_or(Value::Nil))
    }

    fn text(&mut self, what: &str) -> Fallible<String> {
        let field = self.next(what);
        self.reader.text(&field)
    }

    fn whole(&mut self, what: &str) -> Fallible<i64> {
        self.next(what).whole(ANY_NUMBER)
    }

    fn command(&mut self, known: &[&'static str]) -> Fallible<&'static str> {
        let command = self.text("command")?;
        let found = known.iter().find(|known| **known == command).copied();
        Ok(found.ok_or_else(|| UnknownName::new("command", &command, known.iter().copied()))?)
    }

    fn unit(&mut self, class: Class) -> Fallible<String> {
        let name = self.text(class.name)?;
        self.loader.need(&name, class).map(|_| name)
    }

    fn writing(&self) -> Writing<'_> {
        Writing { call: self.call, is_definition: false }
    }

    fn site<T>(&self, change: impl FnOnce(&mut SiteEntry) -> T) -> T {
        change(self.loader.world_mut().units.sites.entry(self.name.clone()).or_default())
    }

    fn building<T>(&self, change: impl FnOnce(&mut BuildingEntry) -> T) -> T {
        change(self.loader.world_mut().units.buildings.entry(self.name.clone()).or_default())
    }

    fn worker<T>(&self, change: impl FnOnce(&mut WorkerEntry) -> T) -> T {
        change(self.loader.world_mut().units.workers.entry(self.name.clone()).or_default())
    }

    fn tribe<T>(&self, change: impl FnOnce(&mut Members) -> T) -> T {
        change(self.loader.world_mut().units.tribes.entry(self.name.clone()).or_default())
    }

    fn apply(&mut self, kind: &str, property: &str) -> Fallible<()> {
        match (kind, property) {
            (_, "descname") => {
                let descname = self.text(property)?;
                if let Some(unit) = self.loader.world_mut().loaded.get_mut(&self.name) {
                    unit.descname = Some(descname);
                }
            }
            (_, "preciousness") => {
                self.text("tribe")?;
                self.next(property).whole_if_given()?;
            }
            ("tribe", _) => self.add_to_tribe(property)?,
            ("terrain", _) => {}
            (_, "enhancement") => {
                let table = self.next(property);
                let other = self.reader.enhancement(&table)?;
                let other = self.loader.enhance_into(other, None)?;
                self.building(|entry| entry.enhancement = Some(other));
            }
            ("productionsite", "input") => self.change_queue()?,
            ("productionsite", _) => self.set_program()?,
            ("trainingsite", _) => {
                let number = Some(self.whole(property)?);
                self.site(|site| match property {
                    "soldier_capacity" => site.capacity = number,
                    _ => site.patience = number,
                });
            }
            ("building", "vision_range") => drop(self.whole(property)?),
            ("building", _) => {
                let (ware, count) = self.cost_change()?;
                self.loader.need(&ware, WARE)?;
                self.building(|entry| match property {
                    "buildcost" => set_cost(&mut entry.buildcost, ware, count),
                    "enhancement_cost" => set_cost(&mut entry.enhancement_cost, ware, count),
                    _ => {}
                });
            }
            ("worker", _) => self.change_worker(property)?,
            ("ware", _) => {
                let tribe = self.text("tribe")?;
                let target = self.next(property).whole_if_given()?;
                let mut world = self.loader.world_mut();
                set_cost(
                    &mut world.units.wares.entry(self.name.clone()).or_default().targets,
                    tribe,
                    target,
                );
            }
            _ => drop(self.whole(property)?),
        }
        Ok(())
    }

    fn cost_change(&mut self) -> Fallible<(String, Option<i64>)> {
        let sets = self.command(&["set", "remove"])? == "set";
        Ok((self.text("item")?, sets.then(|| self.whole("amount")).transpose()?))
    }

    fn add_to_tribe(&mut self, property: &str) -> Fallible<()> {
        let class = match property {
            "add_building" => BUILDING,
            "add_ware" => WARE,
            "add_worker" => WORKER,
            _ => IMMOVABLE,
        };
        let unit = self.unit(class)?;
        let mut target = None;
        if matches!(property, "add_ware" | "add_worker") {
            self.whole("column")?;
            target = self.next("target").whole_if_given()?;
            let preciousness = self.next("preciousness").whole_if_given()?;
            if preciousness.is_none() && (property == "add_ware" || target.is_some()) {
                self.reader.flaws.push(format!("`{unit}` needs a preciousness"));
            }
        }
        let help = self.next("the help texts");
        self.reader.overlook(help.table())?;
        self.loader.stop_at_flaws(self.reader)?;
        self.tribe(|members| match property {
            "add_building" => members.buildings.insert(unit.clone()),
            "add_ware" => members.wares.insert(unit.clone()),
            "add_worker" => members.workers.insert(unit.clone()),
            _ => false,
        });
        let Some(target) = target else { return Ok(()) };
        let units = &mut self.loader.world_mut().units;
        if let Some(ware) = units.wares.get_mut(&unit) {
            ware.targets.insert(self.name.clone(), target);
        } else if let Some(worker) = units.workers.get_mut(&unit) {
            worker.target = Some(target);
        }
        Ok(())
    }

    /// QUIRK: add-on section 6, cases `input-added-twice` and `input-removed-under-program`. Neither
    /// the new queue nor the programs are checked.
    fn change_queue(&mut self) -> Fallible<()> {
        let command = self.command(&QUEUE_COMMANDS)?;
        let worker = command.ends_with("worker");
        let name = self.unit(if worker { WORKER } else { WARE })?;
        let amount = (!command.starts_with("remove")).then(|| self.whole("amount")).transpose()?;
        self.site(|site| {
            let inputs = &mut site.inputs;
            match (inputs.iter().position(|queue| queue.name == name), amount) {
                (_, Some(amount)) if command.starts_with("add") => {
                    let at = inputs.partition_point(|queue| worker || !queue.worker);
                    inputs.insert(at, QueueEntry { name, amount, worker });
                }
                (Some(at), Some(amount)) => inputs[at].amount = amount,
                (Some(at), None) => drop(inputs.remove(at)),
                (None, _) => {
                    let known = inputs.iter().map(|queue| queue.name.as_str());
                    return Err(UnknownName::new("input", &name, known).into());
                }
            }
            Ok(())
        })
    }

    fn set_program(&mut self) -> Fallible<()> {
        self.command(&["set"])?;
        let program = self.text("program")?;
        let table = self.next(&program);
        let lines = self.reader.program(&table)?;
        self.loader.stop_at_flaws(self.reader)?;
        let site = self.site(|site| SiteEntry {
            name: site.name.clone(),
            inputs: site.inputs.clone(),
            positions: site.positions.iter().take(1).cloned().collect(),
            capacity: site.capacity,
            ..SiteEntry::default()
        });
        let animations = self.building(|entry| entry.animations.clone());
        let reader = line_reader(&site, false);
        self.loader.check_program(
            &site,
            &animations,
            &reader,
            (&program, &lines),
            self.writing(),
        )?;
        self.site(|site| site.programs.insert(program, lines));
        Ok(())
    }

    fn change_worker(&mut self, property: &str) -> Fallible<()> {
        match property {
            "programs" => {
                self.command(&["set"])?;
                let job = self.text("job")?;
                let table = self.next(&job);
                let lines = self.reader.lines(&table)?;
                self.loader.check_job(&job, &lines, self.writing())?;
                self.worker(|entry| entry.programs.insert(job, lines));
            }
            "experience" => {
                let points = self.whole(property)?;
                self.worker(|entry| entry.learning.experience = Some(points));
            }
            "becomes" => {
                let next = self.text(property)?;
                self.loader.check_promotion(
                    &self.worker(|entry| entry.kind.clone()),
                    &next,
                    None,
                )?;
                self.worker(|entry| {
                    entry.learning.experience.get_or_insert(NEVER_PROMOTED);
                    entry.learning.becomes = Some(next);
                });
            }
            "buildcost" => {
                let (item, count) = self.cost_change()?;
                self.worker(|entry| set_cost(&mut entry.buildcost, item, count));
            }
            _ => {
                let target = self.next(property).whole_if_given()?;
                self.worker(|entry| entry.target = target);
            }
        }
        Ok(())
    }
}

fn set_cost(cost: &mut Cost, name: String, count: Option<i64>) {
    match count {
        Some(count) => cost.insert(name, count),
        None => cost.remove(&name),
    };
}
