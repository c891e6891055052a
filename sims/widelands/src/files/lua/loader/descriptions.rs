//! What scripts can read of the loaded units (add-on spec, section 7).

use mlua::{IntoLua, Value};

use super::Loader;
use super::kinds::{BUILDING, Class, IMMOVABLE, SHIPPED, TERRAIN, TRIBE, WORKER};
use super::world::World;
use crate::Skill;
use crate::files::{Cost, SiteEntry};

/// The value of a property.
enum Property {
    Nil,
    Flag(bool),
    Number(i64),
    Text(String),
    Texts(Vec<String>),
    Amounts(Cost),
    Unit(String),
    Units(Vec<String>),
    /// A method that tells whether a name is among these.
    Test(Vec<String>),
}

fn owned<'a>(names: impl IntoIterator<Item = &'a String>) -> Vec<String> {
    names.into_iter().cloned().collect()
}

impl Loader<'_> {
    /// A property of a unit or, with no name, of `wl.Descriptions()`, as `wl.lua` takes it.
    pub(super) fn property(
        &self,
        name: Option<&str>,
        key: &str,
    ) -> mlua::Result<(Value, Option<&'static str>)> {
        let lua = self.lua;
        let property = match name {
            Some(name) if key == "descname" => Property::Text(self.descname(name)),
            Some(name) => of_unit(&self.world(), name, key),
            None => self.of_all(key),
        };
        if let Property::Texts(names) | Property::Units(names) | Property::Test(names) = &property {
            self.sandbox.meter.charge(5 * names.len() as u64)?;
        }
        Ok(match property {
            Property::Nil => (Value::Nil, None),
            Property::Flag(flag) => (Value::Boolean(flag), None),
            Property::Number(number) => (Value::Integer(number), None),
            Property::Text(text) => (text.into_lua(lua)?, None),
            Property::Texts(texts) => (texts.into_lua(lua)?, None),
            Property::Amounts(cost) => (cost.into_lua(lua)?, None),
            Property::Unit(name) => (name.into_lua(lua)?, Some("unit")),
            Property::Units(names) => (names.into_lua(lua)?, Some("units")),
            Property::Test(names) => {
                let set = lua.create_table_from(names.into_iter().map(|name| (name, true)))?;
                (Value::Table(set), Some("test"))
            }
        })
    }

    fn descname(&self, name: &str) -> String {
        let known = self.world().loaded.get(name).and_then(|unit| unit.descname.clone());
        known.unwrap_or_else(|| {
            let text =
                "a script reads the `descname` of one of the game's units, and gets its name";
            self.warn("the environment", text.to_owned());
            name.to_owned()
        })
    }

    /// QUIRK: add-on section 7, case `loop-over-nothing`. The lists hold only what is loaded.
    fn of_all(&self, key: &str) -> Property {
        if matches!(key, "immovable_descriptions" | "terrain_descriptions") {
            let text = format!("here `{key}` lacks those that the game's own units would load");
            self.warn("the environment", text);
        }
        let world = self.world();
        let loaded = |class: Class| {
            Property::Units(owned(
                world.order.iter().filter(|it| class.has(world.loaded[*it].kind)),
            ))
        };
        match key {
            "all_tribes_names" => {
                let shipped = SHIPPED.iter().filter(|(_, kind)| TRIBE.has(**kind)).map(|it| *it.0);
                let all = shipped.chain(world.new_tribes.iter().map(|tribe| &*tribe.name));
                Property::Texts(all.map(str::to_owned).collect())
            }
            "tribes_descriptions" => loaded(TRIBE),
            "building_descriptions" => loaded(BUILDING),
            "worker_descriptions" => loaded(WORKER),
            "immovable_descriptions" => loaded(IMMOVABLE),
            "terrain_descriptions" => loaded(TERRAIN),
            _ => Property::Nil,
        }
    }
}

fn of_unit(world: &World, name: &str, key: &str) -> Property {
    let Some(unit) = world.loaded.get(name) else { return Property::Nil };
    let unit_or_nil = |name: &Option<String>| name.clone().map_or(Property::Nil, Property::Unit);
    let units = &world.units;
    if key == "name" {
        Property::Text(name.to_owned())
    } else if let Some(tribe) = units.tribes.get(name) {
        match key {
            "wares" => Property::Units(owned(&tribe.wares)),
            "workers" => Property::Units(owned(&tribe.workers)),
            "buildings" => Property::Units(owned(&tribe.buildings)),
            "has_ware" => Property::Test(owned(&tribe.wares)),
            "has_worker" => Property::Test(owned(&tribe.workers)),
            "has_building" => Property::Test(owned(&tribe.buildings)),
            "scouts_house" => Property::Nil,
            _ => world.specials[name].get(key).cloned().map_or(Property::Nil, Property::Text),
        }
    } else if key == "type_name" {
        Property::Text(unit.kind.0.to_owned())
    } else if let Some(worker) = units.workers.get(name) {
        match key {
            "buildable" => Property::Flag(worker.buildable),
            "becomes" => unit_or_nil(&worker.learning.becomes),
            "needed_experience" => {
                worker.learning.experience.map_or(Property::Nil, Property::Number)
            }
            _ => Property::Nil,
        }
    } else if let Some(building) = units.buildings.get(name) {
        match (key, building.size.as_str()) {
            ("size", "mine") => Property::Text("small".to_owned()),
            ("size", "port") => Property::Text("big".to_owned()),
            ("size", size) => Property::Text(size.to_owned()),
            ("is_mine", size) => Property::Flag(size == "mine"),
            ("is_port", size) => Property::Flag(size == "port"),
            ("buildable", _) => Property::Flag(building.buildable),
            ("buildcost", _) => Property::Amounts(building.buildcost.clone()),
            ("enhancement_cost", _) => Property::Amounts(building.enhancement_cost.clone()),
            ("enhancement", _) => unit_or_nil(&building.enhancement),
            _ => units.sites.get(name).map_or(Property::Nil, |site| of_site(world, site, key)),
        }
    } else {
        Property::Nil
    }
}

fn of_site(world: &World, site: &SiteEntry, key: &str) -> Property {
    let outputs = |workers: bool| {
        let all = world.outputs.get(&site.name).into_iter().flatten();
        Property::Units(owned(all.filter(|item| world.worker(item).is_some() == workers)))
    };
    let course = |skill: &str| {
        let skill = Skill::ALL.into_iter().find(|known| known.name() == skill)?;
        world.units.courses.get(&site.name)?.iter().find(|course| course.skill == skill)
    };
    let number = match (key, key.split_once('_')) {
        ("inputs", _) => {
            return Property::Units(owned(
                site.inputs.iter().filter(|it| !it.worker).map(|it| &it.name),
            ));
        }
        ("working_positions", _) => return Property::Units(site.positions.clone()),
        ("production_programs", _) => return Property::Texts(owned(site.programs.keys())),
        ("output_ware_types", _) => return outputs(false),
        ("output_worker_types", _) => return outputs(true),
        ("max_number_of_soldiers", _) => site.capacity,
        (_, Some(("min", skill))) => course(skill).map(|course| course.low.into()),
        (_, Some(("max", skill))) => course(skill).map(|course| i64::from(course.high) + 1),
        _ => None,
    };
    number.map_or(Property::Nil, Property::Number)
}
