//! Finding an add-on's tribes and `register.lua` files (add-on spec, sections 3 and 5).

use mlua::Value;
use sametick_core::EntryKind;

use super::kinds::SHIPPED;
use super::values::{Field, Reader};
use super::world::{Clash, NewTribe, PackFile, Registration};
use super::{Loader, Mode};
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::tree::{beside, file_name};

/// Whether a file of an add-on is `tribes/NAME/init.lua`.
pub(super) fn introduces_a_tribe(inner: &str) -> bool {
    matches!(inner.split('/').collect::<Vec<_>>()[..], ["tribes", _, "init.lua"])
}

impl Loader<'_> {
    /// Runs a tribe's `init.lua`, in a Lua state of its own.
    pub(super) fn introduce_tribe(&self, file: PackFile) -> Fallible<()> {
        let read = || {
            let lua = self.sandbox.new_state().map_err(|error| self.sandbox.explain(&error))?;
            let table = Field::new("", Value::Table(self.sandbox.run(&lua, &self.in_tree(&file))?));
            let reader = Reader::new(self.sandbox);
            Ok((reader.text_at(&table, "name")?, reader.text_at(&table, "script")?))
        };
        let shown = self.shown(&file);
        match read().map_err(|fault: Fault| fault.about("a tribe's table").in_file(shown.clone())) {
            Ok((name, _)) if self.is_known(&name) => {
                self.warn(
                    "tribes",
                    format!("{shown}: `{name}` exists already, so this tribe is left out"),
                );
            }
            Ok((name, script)) => self.world_mut().new_tribes.push(NewTribe { name, file, script }),
            Err(fault) if self.mode == Mode::Forgiving && fault.is_a_refusal() => {
                self.warn("tribes", format!("the game takes this for a tribe, and fails: {fault}"));
            }
            Err(fault) => return Err(fault),
        }
        Ok(())
    }

    /// Runs the `register.lua` files among a pack's files.
    pub(super) fn register_all(&self, pack: usize, files: &[String]) -> Fallible<()> {
        for inner in files.iter().filter(|inner| file_name(inner) == "register.lua") {
            let file = PackFile { pack, inner: inner.clone() };
            self.register(&file).map_err(|fault| fault.in_file(self.shown(&file)))?;
        }
        Ok(())
    }

    fn register(&self, list: &PackFile) -> Fallible<()> {
        let table = Field::new("", Value::Table(self.sandbox.run(self.lua, &self.in_tree(list))?));
        let file = PackFile { pack: list.pack, inner: beside(&list.inner, "init.lua") };
        let has_script = self.sandbox.tree.kind(&self.in_tree(&file)) == Some(EntryKind::File);
        let mut reader = Reader::new(self.sandbox);
        for (name, attributes) in reader.named(&table)? {
            let attributes = reader.list(&attributes)?;
            let attributes =
                attributes.iter().map(|it| reader.text(it)).collect::<Fallible<Vec<_>>>()?;
            let has = |attribute| attributes.iter().any(|it| it == attribute);
            let clash = match (has("__replace_if_exists"), has("__skip_if_exists")) {
                (true, true) => {
                    let cause =
                        format!("`{name}` has both `__replace_if_exists` and `__skip_if_exists`");
                    return Err(Fault::invalid(cause));
                }
                (true, false) => Clash::Replace,
                (false, true) => Clash::Skip,
                (false, false) => Clash::Unsaid,
            };
            if !has_script {
                return Err(Fault::invalid(format!(
                    "it registers `{name}`, but no `init.lua` is beside it"
                )));
            }
            let entry = Registration { file: file.clone(), clash, draft: None };
            let mut world = self.world_mut();
            let loser = match clash == Clash::Skip && world.registry.contains_key(&name) {
                true => Some(entry),
                false => world.registry.insert(name.clone(), entry),
            };
            world.dropped.extend(loser.map(|loser| (name, loser)));
        }
        Ok(())
    }

    /// QUIRK: add-on section 3, case `replace-then-plain`. Only the survivor among the add-ons meets
    /// the game's unit, and with neither attribute it loses.
    pub(super) fn register_the_game_s_units(&self) {
        let world = &mut *self.world_mut();
        let loses = |name: &String, entry: &mut Registration| {
            SHIPPED.contains_key(name.as_str()) && entry.clash != Clash::Replace
        };
        world.dropped.extend(world.registry.extract_if(.., loses));
        for (name, entry) in &world.dropped {
            let why = match world.registry.get(name) {
                Some(winner) => format!("{} wins", self.shown(&winner.file)),
                None if entry.clash == Clash::Replace => {
                    "a later entry displaces it, and loses to the game's".to_owned()
                }
                None => {
                    "the game keeps its own; replacing it takes `__replace_if_exists`".to_owned()
                }
            };
            let text = format!("{}: `{name}` is not used, since {why}", self.shown(&entry.file));
            world.warnings.add("entries that lose to others", text);
        }
    }
}
