//! The methods of `wl.Descriptions()` and `wl.Game()`.

use std::rc::Rc;

use mlua::{Function, Lua, Value, Variadic};
use sametick_core::EntryKind;

use super::kinds::{BUILDING, Kind, TRIBE, WARE, WORKER};
use super::tables::Images;
use super::values::{Field, Reader};
use super::world::Phase;
use super::{Loader, Mode, Shared};
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::script::Origin;

/// The instructions that one call is worth.
const CALL: u64 = 1000;

/// A method that is given its arguments without `self`, and the line that calls it.
fn method<R: mlua::IntoLuaMulti>(
    shared: &Rc<Shared>,
    lua: &Lua,
    body: impl Fn(Loader<'_>, Option<&Origin>, Vec<Value>) -> Fallible<R> + 'static,
) -> mlua::Result<Function> {
    let shared = shared.clone();
    lua.create_function(move |lua, arguments: Variadic<Value>| {
        let sandbox = &shared.sandbox;
        let call = sandbox.caller(lua);
        let arguments = arguments.into_iter().skip(1).collect();
        (sandbox
            .meter
            .charge(CALL)
            .and_then(|()| body(shared.loader(lua), call.as_ref(), arguments)))
        .map_err(|fault| sandbox.raise(lua, fault))
    })
}

pub(super) fn install(shared: &Rc<Shared>, lua: &Lua) -> mlua::Result<()> {
    let descriptions = lua.create_table()?;
    for kind in Kind::all() {
        let define = method(shared, lua, move |it, call, given| it.new_unit(kind, call, given))?;
        descriptions.set(kind.method(), define)?;
    }
    descriptions
        .set("modify_unit", method(shared, lua, |it, call, given| it.modify_unit(call, given))?)?;
    let game = lua.create_table()?;
    for class in [TRIBE, BUILDING, WORKER, WARE] {
        let load = method(shared, lua, move |loader, _, given| {
            loader.check_open()?;
            let name = Field::new("name", given.into_iter().next().unwrap_or(Value::Nil));
            let name = Reader::new(loader.sandbox).text(&name)?;
            loader.need(&name, class).map(|_| name)
        })?;
        game.set(format!("get_{}_description", class.name), load)?;
    }
    let shared = shared.clone();
    let property = lua.create_function(move |lua, (name, key): (Option<String>, Value)| {
        let key = key.as_string().map(|key| key.to_string_lossy()).unwrap_or_default();
        shared.loader(lua).property(name.as_deref(), &key)
    })?;
    lua.load(include_str!("wl.lua")).set_name("=library").call((descriptions, game, property))
}

impl Loader<'_> {
    fn new_unit(&self, kind: Kind, call: Option<&Origin>, arguments: Vec<Value>) -> Fallible<()> {
        let phase = self.world().phase.clone();
        if phase == Phase::Registering {
            return self.check_open();
        }
        let Some(table @ Value::Table(_)) = arguments.into_iter().next() else {
            return Err(Fault::invalid(format!(
                "expected `:{} {{ ... }}`, with a table",
                kind.method()
            )));
        };
        let mut reader = Reader::new(self.sandbox);
        let (definition, images) =
            reader.definition(kind, &Field::new("", table), call.cloned())?;
        let name = &definition.name;
        self.stop_at_flaws(&reader).map_err(|fault| fault.about(format_args!("`{name}`")))?;
        self.report(reader, call);
        self.look_for(&images, call);
        match phase {
            Phase::Drafting(file) => {
                self.add_draft(file, definition);
                Ok(())
            }
            _ => self.define(definition),
        }
    }

    fn modify_unit(&self, call: Option<&Origin>, arguments: Vec<Value>) -> Fallible<()> {
        let phase = self.world().phase.clone();
        if let Phase::Drafting(file) = phase {
            let file = self.shown(&file);
            let text =
                format!("{file}: `modify_unit` is not applied; it belongs in `postload.lua`");
            self.warn("files that the game does not run", text);
            return Ok(());
        }
        self.check_open()?;
        let mut reader = Reader::new(self.sandbox);
        self.modify(&mut reader, call, arguments)?;
        self.stop_at_flaws(&reader)?;
        self.report(reader, call);
        Ok(())
    }

    /// By the game's own rules, any flaw is an error.
    pub(super) fn stop_at_flaws(&self, reader: &Reader<'_>) -> Fallible<()> {
        match reader.flaws.first() {
            Some(flaw) if self.mode == Mode::AsTheGame => Err(Fault::invalid(flaw)),
            _ => Ok(()),
        }
    }

    /// Lets a definition get away with what has no bearing on any figure.
    pub(super) fn overlook(&self, fault: Fault, definition: Option<&Origin>) -> Fallible<()> {
        if self.mode == Mode::AsTheGame || definition.is_none() {
            return Err(fault);
        }
        self.note_flaws([fault.cause().to_owned()], definition);
        Ok(())
    }

    /// A data folder is never played as it is, so its flaws are not worth a word.
    fn note_flaws(&self, flaws: impl IntoIterator<Item = String>, call: Option<&Origin>) {
        let Some(call) = call.filter(|call| self.sandbox.tree.is_in_an_add_on(&call.script.name))
        else {
            return;
        };
        for flaw in flaws {
            self.world_mut().flaws.entry(call.script.shown.clone()).or_default().insert(flaw);
        }
    }

    fn report(&self, reader: Reader<'_>, call: Option<&Origin>) {
        self.note_flaws(reader.flaws, call);
        let Some(call) = call else { return };
        for list in reader.cut_lists {
            let text =
                format!("{call}: the game ignores {list}, since a list ends at its first `nil`");
            self.warn("lists with gaps", text);
        }
    }

    /// How the game finds images is not specified, so this only warns, and only of plain cases.
    fn look_for(&self, all: &[Images], call: Option<&Origin>) {
        let tree = &self.sandbox.tree;
        let Some(call) = call.filter(|call| tree.is_in_an_add_on(&call.script.name)) else {
            return;
        };
        let is_missing = |images: &&Images| {
            let Some(folder) = &images.folder else { return true };
            let names = tree.list(folder);
            let mut pictures = names.iter().filter(|name| name.ends_with(".png")).peekable();
            let can_tell = tree.is_in_an_add_on(folder)
                || (tree.kind(folder) == Some(EntryKind::Folder) && pictures.peek().is_some());
            can_tell && !pictures.any(|name| name.starts_with(&images.basename))
        };
        const MOST_LOOKED_FOR: usize = 100;
        if let Some(images) = all.iter().take(MOST_LOOKED_FOR).find(is_missing) {
            let text = format!(
                "{call}: no image of the animation `{}` was found, and the game refuses to start \
                 without one",
                images.animation
            );
            self.warn("images", text);
        }
    }
}
