//! Lua's values as the game reads them (add-on spec, section 4).

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mlua::{Table, Value};

use crate::files::Cost;
use crate::files::lua::fault::{Fallible, Fault};
use crate::files::lua::sandbox::{Sandbox, type_name};

const LONGEST_STRING: usize = 4096;
pub(super) const ANY_NUMBER: RangeInclusive<i64> = i32::MIN as i64..=i32::MAX as i64;

pub(super) struct Reader<'a> {
    sandbox: &'a Sandbox,
    /// What the game would refuse, though it has no bearing on any figure.
    pub(super) flaws: Vec<String>,
    /// The lists that go on after a `nil`.
    pub(super) cut_lists: Vec<String>,
}

/// A value, and what messages call it.
pub(super) struct Field {
    pub(super) key: String,
    pub(super) value: Value,
}

impl Field {
    pub(super) fn new(key: impl Into<String>, value: Value) -> Self {
        Self { key: key.into(), value }
    }

    pub(super) fn given(self) -> Option<Self> {
        (!self.value.is_nil()).then_some(self)
    }

    pub(super) fn mistake(&self, expected: &str) -> Fault {
        let found = match &self.value {
            Value::Nil => "missing".to_owned(),
            Value::Integer(number) => number.to_string(),
            Value::Number(number) => number.to_string(),
            Value::String(text) => format!("`{:.60}`", text.to_string_lossy()),
            other => format!("a {}", type_name(other)),
        };
        Fault::invalid(format!("`{}` must be {expected}, but it is {found}", self.key))
    }

    pub(super) fn table(&self) -> Fallible<&Table> {
        self.value.as_table().ok_or_else(|| self.mistake("a table"))
    }

    /// It may be a whole float, or a string of digits.
    pub(super) fn whole(&self, range: RangeInclusive<i64>) -> Fallible<i64> {
        let number = match &self.value {
            Value::Integer(number) => Some(*number as f64),
            Value::Number(number) => Some(*number),
            Value::String(text) => text.to_str().ok().and_then(|text| text.trim().parse().ok()),
            _ => None,
        };
        let number = number.filter(|number| number.fract() == 0.0).map(|number| number as i64);
        number.filter(|number| range.contains(number)).ok_or_else(|| match range == ANY_NUMBER {
            true => self.mistake("a whole number"),
            false => {
                self.mistake(&format!("a whole number from {} to {}", range.start(), range.end()))
            }
        })
    }

    pub(super) fn whole_if_given(self) -> Fallible<Option<i64>> {
        self.given().map(|field| field.whole(ANY_NUMBER)).transpose()
    }

    fn below(&self, step: &str, value: Value) -> Self {
        let dot = if self.key.is_empty() || step.starts_with('[') { "" } else { "." };
        Self { key: format!("{}{dot}{step}", self.key), value }
    }
}

impl<'a> Reader<'a> {
    pub(super) fn new(sandbox: &'a Sandbox) -> Self {
        Self { sandbox, flaws: Vec::new(), cut_lists: Vec::new() }
    }

    /// Notes a mistake in a part that no figure depends on.
    pub(super) fn overlook<T>(&mut self, read: Fallible<T>) -> Fallible<Option<T>> {
        match read {
            Ok(value) => Ok(Some(value)),
            Err(fault) if fault.is_a_refusal() => {
                self.flaws.push(fault.cause().to_owned());
                Ok(None)
            }
            Err(fault) => Err(fault),
        }
    }

    pub(super) fn get(&self, owner: &Field, key: &str) -> Fallible<Field> {
        let value = owner.table()?.get(key).map_err(|error| self.sandbox.explain(&error))?;
        Ok(owner.below(key, value))
    }

    pub(super) fn text(&self, field: &Field) -> Fallible<String> {
        let text = match &field.value {
            Value::String(text) if text.as_bytes().len() > LONGEST_STRING => {
                return Err(field.mistake(&format!("at most {LONGEST_STRING} bytes long")));
            }
            Value::String(text) => text.to_string_lossy(),
            Value::Integer(number) => number.to_string(),
            Value::Number(number) => format!("{number:?}"),
            _ => return Err(field.mistake("a string")),
        };
        self.keep(text.len())?;
        Ok(text)
    }

    pub(super) fn keep(&self, bytes: usize) -> Fallible<()> {
        self.sandbox.meter.keep(bytes)
    }

    pub(super) fn text_at(&self, owner: &Field, key: &str) -> Fallible<String> {
        self.text(&self.get(owner, key)?)
    }

    /// QUIRK: add-on section 4, case `site-nil-in-actions`. A list ends at its first `nil`.
    pub(super) fn list(&mut self, field: &Field) -> Fallible<Vec<Field>> {
        let table = field.table()?;
        let mut entries = Vec::new();
        for value in table.sequence_values() {
            self.keep(field.key.len())?;
            let value = value.map_err(|error| self.sandbox.explain(&error))?;
            entries.push(field.below(&format!("[{}]", entries.len() + 1), value));
        }
        if table.pairs::<Value, Value>().nth(entries.len()).is_some() {
            self.cut_lists.push(format!("`{}` after entry {}", field.key, entries.len()));
        }
        Ok(entries)
    }

    pub(super) fn lines(&mut self, field: &Field) -> Fallible<Vec<String>> {
        let lines = self.list(field)?;
        if lines.is_empty() {
            return Err(Fault::invalid(format!("`{}` needs at least one line", field.key)));
        }
        lines.iter().map(|line| self.text(line)).collect()
    }

    /// The entries of a table with names for keys, in the order of the names. It may be missing.
    pub(super) fn named(&self, field: &Field) -> Fallible<BTreeMap<String, Field>> {
        let mut entries = BTreeMap::new();
        if field.value.is_nil() {
            return Ok(entries);
        }
        for pair in field.table()?.pairs::<Value, Value>() {
            let (key, value) = pair.map_err(|error| self.sandbox.explain(&error))?;
            let name = self.text(&Field::new(format!("a key of {}", field.key), key))?;
            self.keep(field.key.len() + name.len())?;
            entries.insert(name.clone(), field.below(&name, value));
        }
        Ok(entries)
    }

    pub(super) fn cost(&self, field: &Field) -> Fallible<Cost> {
        let entries = self.named(field)?.into_iter();
        entries.map(|(item, count)| Ok((item, count.whole(1..=255)?))).collect()
    }
}
