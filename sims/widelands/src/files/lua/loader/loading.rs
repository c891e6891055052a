//! Loading a unit when it is first asked for (add-on spec, section 3).

use sametick_core::{UnknownName, nearest};

use super::definition::Definition;
use super::kinds::{Class, Kind, SHIPPED, TRIBE};
use super::world::{PackFile, Phase};
use super::{Loader, Mode};
use crate::files::FileErrorKind;
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::script::Origin;

/// The game's own units go five deep.
const DEEPEST: usize = 100;

/// Where the definition of a name comes from.
enum Supplier {
    Game(Kind),
    Draft(Box<Definition>),
    Script(PackFile, String),
}

impl Loader<'_> {
    fn supplier(&self, name: &str) -> Option<Supplier> {
        let world = self.world();
        if let Some(entry) = world.registry.get(name) {
            return Some(match &entry.draft {
                Some(draft) => Supplier::Draft(Box::new(draft.clone())),
                None => Supplier::Script(entry.file.clone(), self.in_tree(&entry.file)),
            });
        }
        SHIPPED.get(name).map(|&kind| Supplier::Game(kind)).or_else(|| {
            let tribe = world.new_tribes.iter().find(|tribe| tribe.name == name)?;
            Some(Supplier::Script(tribe.file.clone(), tribe.script.clone()))
        })
    }

    pub(super) fn is_known(&self, name: &str) -> bool {
        let world = self.world();
        world.loaded.contains_key(name)
            || SHIPPED.contains_key(name)
            || world.registry.contains_key(name)
            || world.new_tribes.iter().any(|tribe| tribe.name == name)
    }

    /// The names that are, or for all that is known yet may be, of a class.
    fn names_of(&self, class: Class) -> Vec<String> {
        let world = self.world();
        let shipped = SHIPPED.iter().filter(|(_, kind)| class.has(**kind)).map(|(name, _)| *name);
        let registered = world.registry.iter().filter(|&(name, entry)| {
            let kind = world.loaded.get(name).map(|unit| unit.kind);
            let kind = kind.or(entry.draft.as_ref().map(|draft| draft.kind));
            !SHIPPED.contains_key(&**name) && kind.is_none_or(|kind| class.has(kind))
        });
        let tribes = world.new_tribes.iter().filter(|_| class.has(Kind("tribe")));
        let added = registered.map(|(name, _)| &**name).chain(tribes.map(|tribe| &*tribe.name));
        shipped.chain(added).map(str::to_owned).collect()
    }

    pub(super) fn unknown(&self, name: &str, class: Class) -> UnknownName {
        UnknownName::new(class.name, name, self.names_of(class).iter().map(String::as_str))
    }

    pub(super) fn check_open(&self) -> Fallible<()> {
        if self.world().phase == Phase::Loading {
            return Ok(());
        }
        Err(Fault::invalid("no unit is registered yet; this belongs in `postload.lua`").unnamed())
    }

    /// Loads a unit that has to be of some class.
    pub(super) fn need(&self, name: &str, class: Class) -> Fallible<Kind> {
        if !self.is_known(name) {
            return Err(self.unknown(name, class).into());
        }
        let kind = self.load(name)?;
        if !class.has(kind) {
            return Err(Fault::invalid(format!(
                "`{name}` is no {}: its type is {}",
                class.name, kind.0
            )));
        }
        Ok(kind)
    }

    /// Like [`need`](Self::need), for a name in a definition. One in mid-work may name what nothing
    /// defines yet, which gives `None`.
    pub(super) fn need_for(
        &self,
        origin: Option<&Origin>,
        name: &str,
        class: Class,
    ) -> Fallible<Option<Kind>> {
        let is_in_mid_work = |origin: &&Origin| {
            let pack = origin.script.pack.map(|pack| &self.sandbox.tree.packs[pack]);
            self.mode == Mode::Forgiving && pack.is_none_or(|pack| pack.offered().is_none())
        };
        let Some(origin) = origin.filter(is_in_mid_work).filter(|_| !self.is_known(name)) else {
            return self.need(name, class).map(Some);
        };
        if self.world_mut().undefined.insert(name.to_owned()) {
            self.sandbox.meter.charge(0)?;
            let is_a_slip =
                nearest(name, self.names_of(class).iter().map(String::as_str)).is_some();
            let topic = if is_a_slip { "names that may be misspelt" } else { "unknown names" };
            let unknown = self.unknown(name, class);
            self.warn(
                topic,
                format!("{origin}: taken as new, but the game would refuse the {unknown}"),
            );
        }
        Ok(None)
    }

    /// Loads a known name, unless it is loaded.
    pub(super) fn load(&self, name: &str) -> Fallible<Kind> {
        if let Some(unit) = self.world().loaded.get(name) {
            return Ok(unit.kind);
        }
        let is_it = |other: &String| other == name;
        if self.world().asked.iter().chain(&self.world().defining).any(is_it) {
            return Err(Fault::invalid(format!(
                "`{name}` is needed while it is still being defined"
            )));
        } else if self.world().asked.len() >= DEEPEST {
            let cause = format!("units need each other more than {DEEPEST} deep");
            return Err(self.sandbox.meter.halt(FileErrorKind::Limit, cause));
        }
        self.world_mut().asked.push(name.to_owned());
        let outcome = match self.supplier(name) {
            Some(Supplier::Game(kind)) if TRIBE.has(kind) => {
                self.define(Definition::shipped(name, kind))
            }
            Some(Supplier::Game(kind)) => (self.define(Definition::shipped(name, kind)))
                .map_err(|fault| fault.about(format_args!("the game's `{name}`"))),
            Some(Supplier::Draft(draft)) => {
                let origin = draft.origin.clone();
                self.define(*draft).map_err(|fault| fault.at(origin.as_ref()))
            }
            Some(Supplier::Script(file, path)) => self.run_for(name, &file, &path),
            None => Err(Fault::invalid(format!("`{name}` is not registered"))),
        };
        self.world_mut().asked.pop();
        outcome.map(|()| self.world().loaded[name].kind)
    }

    fn run_for(&self, name: &str, file: &PackFile, path: &str) -> Fallible<()> {
        let loaded_before = self.world().order.len();
        self.sandbox.run(self.lua, path).map_err(|fault| fault.about(format_args!("`{path}`")))?;
        let world = self.world();
        let Some(unit) = world.loaded.get(name) else {
            let units = world.order[loaded_before..].iter().map(|name| (name, &world.loaded[name]));
            let mut own = units.filter_map(|(name, unit)| Some((name, unit.origin.as_ref()?)));
            return Err(match own.find(|(_, origin)| origin.script.name == path) {
                Some((other, origin)) => {
                    let cause =
                        format!("the file is registered for `{name}`, but defines `{other}`");
                    Fault::invalid(cause).at(Some(origin))
                }
                None => Fault::invalid(format!(
                    "the file is registered for `{name}`, but does not define it"
                ))
                .in_file(self.shown(file)),
            });
        };
        let offered = self.sandbox.tree.packs[file.pack].offered();
        match offered.map(|manifest| &manifest.category).filter(|it| !unit.kind.suits(it)) {
            Some(category) => Err(Fault::invalid(format!(
                "an add-on of the category `{category}` may not define the {} `{name}`",
                unit.kind.0
            ))),
            None => Ok(()),
        }
    }
}
