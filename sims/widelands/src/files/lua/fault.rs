//! An error on its way out through Lua, and the places that it gathers.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use sametick_core::UnknownName;

use super::script::{Origin, Script};
use crate::files::{FileError, FileErrorKind};

const LONGEST_CAUSE: usize = 800;

pub(super) type Fallible<T> = Result<T, Fault>;

#[derive(Clone, Debug)]
enum Where {
    Unknown,
    File(String),
    Text(Arc<Script>, Range<usize>),
}

/// What the game's own message says of the place.
#[derive(Clone, Debug)]
enum Named {
    NotYet,
    Never,
    Line(Origin),
}

#[derive(Clone, Debug)]
pub(super) struct Fault {
    pub(super) kind: FileErrorKind,
    cause: String,
    place: Where,
    named: Named,
}

impl Fault {
    pub(super) fn new(kind: FileErrorKind, cause: impl ToString) -> Self {
        let mut cause = cause.to_string();
        cause.truncate(cause.floor_char_boundary(LONGEST_CAUSE));
        Self { kind, cause, place: Where::Unknown, named: Named::NotYet }
    }

    /// Something that the game does not accept.
    pub(super) fn invalid(cause: impl ToString) -> Self {
        Self::new(FileErrorKind::Invalid, cause)
    }

    /// Says what was being read, unless the place will.
    pub(super) fn about(mut self, subject: impl fmt::Display) -> Self {
        if matches!(self.place, Where::Unknown) {
            self.cause = format!("{subject}: {}", self.cause);
        }
        self
    }

    /// Like the other places, it counts only if there is none yet, since the innermost is best.
    pub(super) fn in_file(mut self, shown: String) -> Self {
        if matches!(self.place, Where::Unknown) {
            self.place = Where::File(shown);
        }
        self
    }

    pub(super) fn in_text(mut self, script: &Arc<Script>, span: Range<usize>) -> Self {
        if matches!(self.place, Where::Unknown) {
            self.place = Where::Text(script.clone(), span);
        }
        self
    }

    /// It came about in a call from this line.
    pub(super) fn at(mut self, origin: Option<&Origin>) -> Self {
        let Some(origin) = origin else { return self };
        if matches!(self.named, Named::NotYet) && origin.script.name.starts_with("addons/") {
            self.named = Named::Line(origin.clone());
        }
        if matches!(self.place, Where::Unknown) {
            self.place = Where::Text(origin.script.clone(), origin.script.line(origin.line));
        }
        self
    }

    /// The game's message for this gives no place.
    pub(super) fn unnamed(self) -> Self {
        Self { named: Named::Never, ..self }
    }

    pub(super) fn named_by_the_game(&self) -> Option<(String, usize)> {
        match &self.named {
            Named::Line(origin) => Some((origin.script.name.clone(), origin.line)),
            _ => None,
        }
    }

    /// Whether the game itself would stop here, and not just sametick.
    pub(super) fn is_a_refusal(&self) -> bool {
        matches!(self.kind, FileErrorKind::Script | FileErrorKind::Invalid)
    }

    pub(super) fn cause(&self) -> &str {
        &self.cause
    }
}

impl From<Fault> for FileError {
    fn from(Fault { kind, cause, place, .. }: Fault) -> Self {
        match place {
            Where::Unknown => Self::new(kind, "the add-ons", cause),
            Where::File(shown) => Self::new(kind, shown, cause),
            Where::Text(script, span) => script.error_at(kind, span, cause),
        }
    }
}

impl From<UnknownName> for Fault {
    fn from(error: UnknownName) -> Self {
        Self::invalid(error)
    }
}

impl From<Fault> for mlua::Error {
    fn from(fault: Fault) -> Self {
        Self::external(fault)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        FileError::from(self.clone()).fmt(f)
    }
}

impl std::error::Error for Fault {}
