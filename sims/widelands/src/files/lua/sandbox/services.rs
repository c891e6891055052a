//! The functions of ours that the Lua side of the environment is built from.

use std::rc::Rc;

use mlua::{FromLuaMulti, IntoLuaMulti, Lua, MultiValue, Table, Value, Variadic};
use sametick_core::EntryKind;

use super::patterns::{self, Capture, Search, Trouble};
use super::{KeyOrder, Sandbox, bformat, meter};
use crate::files::FileErrorKind;
use crate::files::lua::pack::join;

/// The instructions that a look at the disk is worth.
const LOOK: u64 = 500;
const LONGEST_PATH: usize = 4096;

struct Services<'a> {
    sandbox: &'a Rc<Sandbox>,
    lua: &'a Lua,
    table: Table,
}

impl Services<'_> {
    fn add<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &self,
        name: &str,
        service: fn(&Sandbox, &Lua, A) -> mlua::Result<R>,
    ) -> mlua::Result<()> {
        let sandbox = self.sandbox.clone();
        let function = self.lua.create_function(move |lua, given| service(&sandbox, lua, given))?;
        self.table.set(name, function)
    }
}

pub(super) fn table(sandbox: &Rc<Sandbox>, lua: &Lua) -> mlua::Result<Table> {
    let all = Services { sandbox, lua, table: lua.create_table()? };
    all.table.set("descending", sandbox.order == KeyOrder::Descending)?;
    all.add("charge", |sandbox, _, price: f64| Ok(sandbox.meter.charge(price as u64)?))?;
    all.add("charge_for_compiling", |sandbox, _, text: mlua::LuaString| {
        Ok(sandbox.meter.charge(meter::price_of_compiling(&text.as_bytes()))?)
    })?;
    all.add("caught", Sandbox::caught)?;
    all.add("stopped", |sandbox, _, ()| Ok(sandbox.meter.stopped().is_some()))?;
    all.add("unsupported", |sandbox, lua, what: String| -> mlua::Result<()> {
        let cause = format!("sametick does not have the game's `{what}`");
        Err(sandbox.raise(lua, sandbox.meter.halt(FileErrorKind::Unsupported, cause)))
    })?;
    all.add("include", |sandbox, lua, path: String| {
        sandbox.include(lua, checked(&path)?).map_err(|fault| sandbox.raise(lua, fault))
    })?;
    all.add("log", |sandbox, _, line: mlua::LuaString| {
        sandbox.meter.keep(line.as_bytes().len())?;
        sandbox.record.borrow_mut().printed.push(line.to_string_lossy());
        Ok(())
    })?;
    all.add("order_matters", |sandbox, lua, ()| {
        let mut record = sandbox.record.borrow_mut();
        record.first_use_of_pairs =
            record.first_use_of_pairs.take().or_else(|| sandbox.caller(lua));
        Ok(())
    })?;
    all.add("random", |sandbox, lua, ()| {
        let mut record = sandbox.record.borrow_mut();
        record.first_random = record.first_random.take().or_else(|| sandbox.caller(lua));
        Ok(sandbox.rng.borrow_mut().raw("a script's `math.random`"))
    })?;
    all.add("kind", |sandbox, _, path: String| {
        sandbox.meter.charge(LOOK)?;
        let kind = sandbox.tree.kind(checked(&path)?);
        if kind.is_none() && path.ends_with(".lua") {
            sandbox.note_if_the_game_s(&path);
        }
        Ok(kind.map(|kind| if kind == EntryKind::Folder { "folder" } else { "file" }))
    })?;
    all.add("list", |sandbox, _, path: String| {
        let names = sandbox.tree.list(checked(&path)?);
        sandbox.meter.charge(LOOK + 20 * names.len() as u64)?;
        if names.is_empty() {
            sandbox.note_if_the_game_s(&path);
        }
        Ok(names.iter().map(|name| join(&path, name)).collect::<Vec<_>>())
    })?;
    all.add("bformat", |sandbox, lua, (format, values): (mlua::LuaString, Variadic<Value>)| {
        let text = bformat::format(&format.as_bytes(), &values).map_err(mlua::Error::runtime)?;
        sandbox.meter.charge(text.len() as u64 / 4)?;
        lua.create_string(text)
    })?;
    all.add("search", search)?;
    Ok(all.table)
}

fn checked(path: &str) -> mlua::Result<&str> {
    if path.len() > LONGEST_PATH {
        return Err(mlua::Error::runtime(format!("a path is longer than {LONGEST_PATH} bytes")));
    }
    Ok(path)
}

/// Returns nothing, or the first and last position of a match and its captures, as `string.find`.
fn search(
    sandbox: &Sandbox,
    lua: &Lua,
    (text, pattern, from, how, not_to): (
        mlua::LuaString,
        mlua::LuaString,
        usize,
        String,
        Option<usize>,
    ),
) -> mlua::Result<MultiValue> {
    let text = text.as_bytes();
    let search =
        Search { from: from - 1, is_plain: how == "plain", may_anchor: how == "pattern", not_to };
    let allowed = sandbox.meter.instructions_left() + 1;
    let (found, steps) = patterns::find(&text, &pattern.as_bytes(), search, allowed);
    sandbox.meter.charge(steps + 10)?;
    let found = found.map_err(|trouble| match trouble {
        Trouble::Malformed(cause) => mlua::Error::runtime(cause),
        Trouble::TooLong => mlua::Error::runtime("the search takes too long"),
    })?;
    let Some(found) = found else { return Ok(MultiValue::new()) };
    let position = |offset: usize| Value::Integer(offset as i64);
    let mut values =
        MultiValue::from_vec(vec![position(found.span.start + 1), position(found.span.end)]);
    for capture in found.captures {
        values.push_back(match capture {
            Capture::Position(offset) => position(offset + 1),
            Capture::Text(span) => Value::String(lua.create_string(&text[span])?),
        });
    }
    Ok(values)
}
