//! Running one file in a Lua state of its own, within limits.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use mlua::chunk::ChunkMode;
use mlua::{Error, Function, HookTriggers, Lua, LuaOptions, StdLib, Value, VmState};

use super::folder::DataFolder;
use super::script::Script;
use super::tables::{Found, Origin};
use super::{Watch, failure};
use crate::files::FileError;

/// A shipped file takes a few hundred instructions and a few kilobytes.
const MOST_INSTRUCTIONS: u64 = 20_000_000;
const MOST_BYTES: usize = 64 << 20;
const CHECK_EVERY: u32 = 1000;
const LONGEST_MESSAGE: usize = 600;

/// Why a file did not run to its end.
pub(super) struct Stop {
    pub(super) error: FileError,
    pub(super) hit_a_limit: bool,
}

#[derive(Clone, Copy)]
enum Limit {
    Instructions,
    Memory,
}

impl Limit {
    fn cause(self) -> String {
        match self {
            Self::Instructions => format!(
                "the file runs past the limit of {} million instructions; is there an endless loop?",
                MOST_INSTRUCTIONS / 1_000_000
            ),
            Self::Memory => format!("the file needs more than {} MiB of memory", MOST_BYTES >> 20),
        }
    }
}

/// What the functions that Lua calls share.
struct Host {
    folder: Arc<DataFolder>,
    watch: Arc<Watch>,
    /// The file and those that it has included. Chunk `#n` is entry `n`.
    scripts: RefCell<Vec<Arc<Script>>>,
    found: RefCell<Found>,
    instructions: Cell<u64>,
    limit_hit: Cell<Option<Limit>>,
}

/// Lua refuses a string of gigabytes before it asks for the memory.
fn says_out_of_memory(message: &[u8]) -> bool {
    message == b"not enough memory" || message.ends_with(b"resulting string too large")
}

fn is_out_of_memory(error: &Error) -> bool {
    match error {
        Error::CallbackError { cause, .. } => is_out_of_memory(cause),
        other => matches!(other, Error::MemoryError(_)),
    }
}

impl Host {
    fn hit(&self, limit: Limit) {
        self.limit_hit.set(self.limit_hit.get().or(Some(limit)));
    }

    fn charge(&self, instructions: u64) -> mlua::Result<()> {
        self.instructions.set(self.instructions.get().saturating_add(instructions));
        if self.instructions.get() > MOST_INSTRUCTIONS
            || self.watch.given_up.load(Ordering::Relaxed)
        {
            self.hit(Limit::Instructions);
        }
        self.limit_hit.get().map_or(Ok(()), |limit| Err(Error::runtime(limit.cause())))
    }

    fn caught(&self, error: &Value) -> mlua::Result<()> {
        match error {
            Value::String(text) if says_out_of_memory(&text.as_bytes()) => self.hit(Limit::Memory),
            Value::Error(error) if is_out_of_memory(error) => self.hit(Limit::Memory),
            _ => {}
        }
        self.charge(0)
    }

    fn compile(&self, lua: &Lua, script: Script) -> mlua::Result<Function> {
        // Paying for the text also bounds the memory of the scripts that are kept.
        self.charge(u64::from(CHECK_EVERY) + script.text.len() as u64)?;
        let (script, number) = (Arc::new(script), self.scripts.borrow().len());
        self.scripts.borrow_mut().push(script.clone());
        let chunk = lua.load(script.text.as_str()).set_name(format!("=#{number}"));
        chunk.set_mode(ChunkMode::Text).into_function()
    }

    fn include(&self, lua: &Lua, name: &str) -> mlua::Result<(Function, String)> {
        let refusal = |why: &str| Error::runtime(format!("cannot include `{name}`: {why}"));
        let path = self.folder.included(name).map_err(refusal)?;
        let script = self.folder.read(&path).map_err(|error| refusal(&error.cause))?;
        Ok((self.compile(lua, script)?, self.folder.inner_name(&path)))
    }

    fn describe(&self, lua: &Lua, method: &str, table: Value) -> mlua::Result<()> {
        self.charge(CHECK_EVERY.into())?;
        // Level 1 is the method in `environment.lua`, and 2 its caller.
        let caller = lua.inspect_stack(2, |caller| {
            let number = caller.source().source?.strip_prefix("=#")?.parse().ok()?;
            Some((number, caller.current_line()?))
        });
        let scripts = self.scripts.borrow();
        let (number, line): (usize, _) = caller.flatten().unwrap_or((0, 1));
        let origin = Origin { script: scripts.get(number).unwrap_or(&scripts[0]).clone(), line };
        drop(scripts);
        let mut found = (self.found.try_borrow_mut())
            .map_err(|_| Error::runtime("a definition cannot define another while it is read"))?;
        found.describe(method, table, origin)
    }

    /// The place that the first `#chunk:line:` in a message or a traceback names, and what follows.
    fn place_in<'t>(&self, text: &'t str) -> Option<(Arc<Script>, usize, &'t str)> {
        text.match_indices('#').find_map(|(at, _)| {
            let (number, rest) = text[at + 1..].split_once(':')?;
            let (line, rest) = rest.split_once(": ")?;
            let script = self.scripts.borrow().get(number.parse::<usize>().ok()?)?.clone();
            Some((script, line.parse().ok()?, rest))
        })
    }

    fn explain(&self, file: &Path, mut error: &Error) -> FileError {
        let mut trail = String::new();
        while let Error::CallbackError { traceback, cause } = error {
            (trail, error) = (traceback.clone(), cause);
        }
        let message = match error {
            Error::SyntaxError { message, .. } | Error::RuntimeError(message) => message.clone(),
            other => other.to_string(),
        };
        let (headline, own_trail) =
            message.split_once("\nstack traceback:").unwrap_or((&message, ""));
        let headline = &headline[..headline.floor_char_boundary(LONGEST_MESSAGE)];
        let named = self.place_in(headline);
        let cause = named.as_ref().map_or(headline, |&(.., rest)| rest);
        let cause = self.limit_hit.get().map_or_else(|| cause.to_owned(), Limit::cause);
        match named.or_else(|| self.place_in(own_trail)).or_else(|| self.place_in(&trail)) {
            Some((script, line, _)) => script.error_at(script.line(line), cause),
            None => failure(file, cause),
        }
    }
}

fn environment(host: &Rc<Host>) -> mlua::Result<Lua> {
    let libraries =
        StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
    let lua = Lua::new_with(libraries, LuaOptions::default())?;
    lua.set_memory_limit(MOST_BYTES)?;
    let [a, b, c, d, e, f] = std::array::from_fn(|_| host.clone());
    let services = (
        lua.create_function(move |_, price: f64| a.charge(price as u64))?,
        lua.create_function(move |_, error: Value| b.caught(&error))?,
        lua.create_function(move |_, ()| Ok(c.limit_hit.get().is_some()))?,
        lua.create_function(move |lua, (method, table): (String, _)| {
            d.describe(lua, &method, table)
        })?,
        lua.create_function(move |lua, name: String| e.include(lua, &name))?,
    );
    lua.load(include_str!("environment.lua")).set_name("=environment").call::<()>(services)?;
    lua.set_global_hook(HookTriggers::new().every_nth_instruction(CHECK_EVERY), move |_, _| {
        f.charge(CHECK_EVERY.into()).map(|()| VmState::Continue)
    })?;
    Ok(lua)
}

/// Runs `script`, which was read from `path`, and adds what it defines to `found`.
pub(super) fn run(
    script: Script,
    path: &Path,
    folder: &Arc<DataFolder>,
    watch: &Arc<Watch>,
    found: &mut Found,
) -> Result<(), Stop> {
    let host = Rc::new(Host {
        folder: folder.clone(),
        watch: watch.clone(),
        scripts: RefCell::default(),
        found: RefCell::new(std::mem::take(found)),
        instructions: Cell::new(0),
        limit_hit: Cell::new(None),
    });
    let outcome = environment(&host).and_then(|lua| {
        lua.globals().set("__file__", folder.inner_name(path))?;
        host.compile(&lua, script)?.call::<()>(())?;
        host.charge(0)
    });
    *found = host.found.take();
    outcome.map_err(|error| {
        if is_out_of_memory(&error) {
            host.hit(Limit::Memory);
        }
        let error = host.explain(&folder.shown(path), &error);
        Stop { error, hit_a_limit: host.limit_hit.get().is_some() }
    })
}
