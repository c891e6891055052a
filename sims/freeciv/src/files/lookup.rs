//! Typed values of a ruleset file, with the game's defaults and clamping (spec section 8.2).

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::error::Warnings;
use super::parser::numbered;
use super::{Entry, FileError, FileErrorKind, Place, Section, SectionFile, Value};

/// The texts that growth needs are names, which a forecast may repeat in every turn.
const LONGEST_TEXT: usize = 1000;

impl SectionFile {
    /// The values of a list, up to the first that is missing.
    pub(super) fn list(&self, path: String) -> impl Iterator<Item = &Entry> {
        (0..).map_while(move |position| self.get(&numbered(&path, position)))
    }

    /// The texts of a list, without the empty ones.
    pub(super) fn texts(&self, path: String) -> Result<Vec<&str>, FileError> {
        self.list(path).map(Entry::text).filter(|text| *text != Ok("")).collect()
    }

    /// The rows of a table, up to the first without the column `key`: each one's path and key.
    pub(super) fn rows(&self, table: String, key: &str) -> impl Iterator<Item = (String, &Entry)> {
        (0..).map_while(move |row| {
            let path = format!("{table}{row}");
            self.get(&format!("{path}.{key}")).map(|entry| (path, entry))
        })
    }

    pub(super) fn with_prefix(&self, prefix: &str) -> impl Iterator<Item = &Section> {
        self.sections().iter().filter(move |section| section.name.starts_with(prefix))
    }

    /// The entry `key` under `parent`, which stands at `place`.
    pub(super) fn required(
        &self,
        parent: &str,
        key: &str,
        place: &Place,
    ) -> Result<&Entry, FileError> {
        self.get(&format!("{parent}.{key}")).ok_or_else(|| {
            place.error(FileErrorKind::Invalid, format!("`{parent}` has no `{key}`"))
        })
    }
}

impl Entry {
    pub(super) fn text(&self) -> Result<&str, FileError> {
        match &self.value {
            Value::String(text) if text.len() <= LONGEST_TEXT => Ok(text),
            Value::String(_) => {
                let cause =
                    format!("`{}` is longer than the limit of {LONGEST_TEXT} bytes", self.name);
                Err(self.place.error(FileErrorKind::Limit, cause))
            }
            other => {
                let cause = format!("`{}` must be text in double quotes, not {other}", self.name);
                Err(self.place.error(FileErrorKind::Invalid, cause))
            }
        }
    }
}

/// Reading a value that has a default never fails, but may warn.
impl Warnings {
    pub(super) fn boolean(&mut self, entry: Option<&Entry>, default: bool) -> bool {
        match entry {
            Some(Entry { value: Value::Bool(flag), .. }) => return *flag,
            Some(entry) => self.replaced(entry, "not TRUE or FALSE", Value::Bool(default)),
            None => {}
        }
        default
    }

    pub(super) fn integer(&mut self, entry: Option<&Entry>, default: i32) -> i32 {
        self.clamped(entry, default, i32::MIN..=i32::MAX)
    }

    pub(super) fn clamped(
        &mut self,
        entry: Option<&Entry>,
        default: i32,
        range: RangeInclusive<i32>,
    ) -> i32 {
        let Some(entry) = entry else { return default };
        let Value::Integer(number) = entry.value else {
            self.replaced(entry, "not a whole number", default);
            return default;
        };
        let (least, most) = range.into_inner();
        let clamped = number.clamp(least, most);
        if clamped != number {
            self.replaced(entry, format_args!("outside {least} to {most}"), clamped);
        }
        clamped
    }

    pub(super) fn replaced(&mut self, entry: &Entry, fault: impl Display, taken: impl Display) {
        let Entry { name, value, place } = entry;
        self.add(
            place,
            format_args!("`{name}` is {value}, which is {fault}; the game takes {taken}"),
        );
    }
}
