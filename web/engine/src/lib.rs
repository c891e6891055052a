//! What every game's WebAssembly module shares.
//!
//! A module exports one function, `serve`, which answers one request in JSON. It imports two: one
//! reads a user's file, and one sends the page a message. `web/src/engine/protocol.ts` has the
//! other side's types.

mod asked;
mod describe;
mod folder;
mod page;
mod verify;

use std::panic;
use std::sync::{Once, OnceLock};

use anyhow::Result;
use sametick_core::UnknownName;
use sametick_kit::{ErrorKind, Game, Progress, QuestionKind};
use serde::Deserialize;
use serde_json::{Value as Json, json};

pub use asked::Asked;

/// One game, and what the page needs of it beyond its descriptor.
#[derive(Clone, Copy, Debug)]
pub struct Module {
    /// The game.
    pub game: Game,
    /// The name and bytes of a short trace, as the example of `verify`.
    pub trace: (&'static str, &'static [u8]),
    /// The names that a field may take, given the rest of the question.
    pub names: fn(field: &str, asked: &Asked) -> Result<Vec<String>>,
    /// Replies in JSON to requests that only this game has.
    pub own: Option<fn(Json) -> Result<String>>,
}

static MODULE: OnceLock<&'static Module> = OnceLock::new();

impl Module {
    fn current() -> &'static Self {
        MODULE.get().expect("`serve` sets the module first")
    }

    /// The game's questions and `verify`, without those that need a clock, which a module lacks.
    fn questions(&self) -> impl Iterator<Item = &'static QuestionKind> + Clone + use<> {
        const VERIFY: &QuestionKind = &QuestionKind::of::<verify::Verify>();
        self.game.questions.iter().filter(|question| !question.info().is_timed).chain([VERIFY])
    }

    fn question(&self, name: &str) -> Result<&'static QuestionKind, UnknownName> {
        let names = self.questions().map(|question| question.info().name);
        let found = self.questions().find(|question| question.info().name == name);
        found.ok_or_else(|| UnknownName::new("question", name, names))
    }
}

/// Makes a [`Module`] this program's export.
#[macro_export]
macro_rules! export {
    ($module:expr) => {
        #[allow(unsafe_code, reason = "the page calls it by name")]
        #[unsafe(no_mangle)]
        extern "C" fn serve(request_bytes: usize) {
            static MODULE: $crate::Module = $module;
            $crate::serve(&MODULE, request_bytes);
        }

        fn main() {}
    };
}

/// Names as [`Module::names`] gives them.
pub fn listed(names: impl IntoIterator<Item = impl ToString>) -> Vec<String> {
    names.into_iter().map(|name| name.to_string()).collect()
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Describe,
    Ask { asked: Asked },
    Write { asked: Asked, output: String },
    Names { asked: Asked, field: String },
    Own { request: Json },
}

/// Reads the request, and sends any progress and then one reply or error.
#[doc(hidden)]
pub fn serve(module: &'static Module, request_bytes: usize) {
    static START: Once = Once::new();
    START.call_once(|| {
        MODULE.get_or_init(|| module);
        panic::set_hook(Box::new(|panic| page::send(&json!({"panic": panic.to_string()}))));
        Progress::listen(|label, steps| {
            page::send(&json!({"started": {"label": label, "steps": steps}}));
            Box::new(|steps| page::send(&json!({"advanced": steps})))
        });
    });
    match reply(module, request_bytes) {
        Ok(reply) => page::send(&format_args!(r#"{{"reply":{reply}}}"#)),
        Err(error) => {
            let error = sametick_kit::Error::from(error);
            let is_over_budget = error.kind() == ErrorKind::OverBudget;
            page::send(&json!({"error": error.to_string(), "is_over_budget": is_over_budget}));
        }
    }
}

fn reply(module: &Module, request_bytes: usize) -> Result<String> {
    let reply = match serde_json::from_slice(&page::read(page::REQUEST, request_bytes)?)? {
        Request::Describe => describe::game(module),
        Request::Ask { asked } => asked.answer()?,
        Request::Write { asked, output } => json!(asked.write(&output)?),
        Request::Names { asked, field } => {
            let mut names = (module.names)(&field, &asked)?;
            names.sort_by_cached_key(|name| name.to_lowercase());
            names.dedup();
            names.into()
        }
        Request::Own { request } => match module.own {
            Some(own) => return own(request),
            None => anyhow::bail!("{} has no requests of its own", module.game.name),
        },
    };
    Ok(reply.to_string())
}
