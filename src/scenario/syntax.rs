//! A scenario's text as a [`Value`], and a value's place in that text.

use std::collections::BTreeMap;
use std::ops::Range;

use sametick_core::{Segment, Value};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Leaves room below a trace's limit on nesting.
const MAX_DEPTH: usize = 100;

/// The TOML parser takes most of a kilobyte for each table or array, and a dot can open a table.
const MAX_TOML_OPENERS: usize = 1_000_000;
/// It takes a few hundred bytes for each element.
const MAX_TOML_COMMAS: usize = 3_000_000;

/// A cause, and the bytes that it is about.
pub(super) type SyntaxError = (String, Range<usize>);

/// No TOML document starts with a brace.
fn is_json(text: &str) -> bool {
    text.trim_start().starts_with('{')
}

pub(super) fn parse(text: &str) -> Result<Value, SyntaxError> {
    if is_json(text) {
        return serde_json::from_str(text).map_err(|error| json_error(text, &error));
    }
    check_count(text, &['{', '[', '.'], MAX_TOML_OPENERS, "dots and opening brackets")?;
    check_count(text, &[','], MAX_TOML_COMMAS, "commas")?;
    let root = toml_root(text)
        .map_err(|error| (error.message().to_owned(), error.span().unwrap_or_default()))?;
    from_toml(&root, 0)
}

fn check_count(toml: &str, marks: &[char], limit: usize, name: &str) -> Result<(), SyntaxError> {
    let Some((at, _)) = toml.match_indices(marks).nth(limit) else { return Ok(()) };
    let cause = format!("more than TOML's limit of {limit} {name}; write the scenario as JSON");
    Err((cause, at..at + 1))
}

/// A value as it is typed on a command line: JSON, a TOML value, or else the text itself.
///
/// ```
/// use sametick::scenario::parse_value;
/// assert_eq!(parse_value("[1, 2.5]").to_string(), "[1,2.5]");
/// assert_eq!(parse_value("{ seed = 7 }").to_string(), r#"{"seed":7}"#);
/// assert_eq!(parse_value("titanium-conveyor").as_str(), Some("titanium-conveyor"));
/// ```
pub fn parse_value(text: &str) -> Value {
    let as_toml = || from_toml(&DeValue::parse(text).ok()?, 0).ok();
    text.parse().ok().or_else(as_toml).unwrap_or_else(|| spelt(text))
}

fn json_error(text: &str, error: &serde_json::Error) -> SyntaxError {
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let message = error.to_string();
    let cause = match message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause) {
        "recursion limit exceeded" => "nested deeper than 127 levels",
        cause => cause,
    };
    (cause.to_owned(), at..at + 1)
}

fn toml_root(text: &str) -> Result<Spanned<DeValue<'_>>, toml::de::Error> {
    Ok(Spanned::new(0..0, DeValue::Table(DeTable::parse(text)?.into_inner())))
}

fn fits_64_bits(number: &i128) -> bool {
    (i128::from(i64::MIN)..=i128::from(u64::MAX)).contains(number)
}

/// `"@null"` and `"@123"` spell what TOML lacks, and one more `@` in front spells the text itself.
fn spelt(text: &str) -> Value {
    let special = match text.trim_start_matches('@') {
        "null" => Some(Value::Null),
        digits => digits.parse().ok().filter(fits_64_bits).map(Value::Integer),
    };
    match (text.strip_prefix('@'), special) {
        (Some(rest), Some(_)) if rest.starts_with('@') => rest.into(),
        (Some(_), Some(value)) => value,
        _ => text.into(),
    }
}

fn from_toml(node: &Spanned<DeValue<'_>>, depth: usize) -> Result<Value, SyntaxError> {
    let error = |cause: &str| (cause.to_owned(), node.span());
    if depth > MAX_DEPTH {
        return Err(error(&format!("nested deeper than {MAX_DEPTH} levels")));
    }
    let inner = |node| from_toml(node, depth + 1);
    Ok(match node.get_ref() {
        DeValue::String(text) => spelt(text),
        DeValue::Boolean(flag) => Value::Bool(*flag),
        DeValue::Integer(digits) => {
            let number = i128::from_str_radix(digits.as_str(), digits.radix()).ok();
            Value::Integer(number.filter(fits_64_bits).ok_or_else(|| error("larger than 64 bits"))?)
        }
        DeValue::Float(digits) => {
            let number = digits.as_str().parse().ok().filter(|number: &f32| number.is_finite());
            Value::Float(number.ok_or_else(|| error("not a finite binary32"))?)
        }
        DeValue::Datetime(_) => return Err(error("a date or time must be in quotes")),
        DeValue::Array(items) => Value::Array(items.iter().map(inner).collect::<Result<_, _>>()?),
        DeValue::Table(entries) => {
            let entries = entries.iter().map(|(key, node)| Ok((key.to_string(), inner(node)?)));
            Value::Object(entries.collect::<Result<_, _>>()?)
        }
    })
}

/// The bytes of the value at `path`, or of its key, or else of the nearest value around it.
pub(super) fn locate(text: &str, path: &[Segment], key: bool) -> Option<Range<usize>> {
    if is_json(text) { locate_in_json(text, path, key) } else { locate_in_toml(text, path, key) }
}

fn locate_in_toml(text: &str, path: &[Segment], wants_key: bool) -> Option<Range<usize>> {
    let root = toml_root(text).ok()?;
    let mut node = &root;
    let mut span = None;
    for segment in path {
        let found = match (segment, node.get_ref()) {
            (Segment::Key(name), DeValue::Table(entries)) => (entries.iter())
                .find(|(key, _)| key.get_ref() == name)
                .map(|(key, inner)| (inner, if wants_key { key.span() } else { inner.span() })),
            (Segment::Index(index), DeValue::Array(items)) => {
                items.get(*index).map(|item| (item, item.span()))
            }
            _ => None,
        };
        let Some((inner, place)) = found else { break };
        node = inner;
        span = Some(place);
    }
    span
}

fn locate_in_json(text: &str, path: &[Segment], wants_key: bool) -> Option<Range<usize>> {
    let mut node = text;
    let mut span = None;
    for segment in path {
        let found = match segment {
            Segment::Key(name) => serde_json::from_str::<BTreeMap<String, &RawValue>>(node)
                .map(|entries| entries.get(name).copied()),
            Segment::Index(index) => {
                serde_json::from_str::<Vec<&RawValue>>(node).map(|items| items.get(*index).copied())
            }
        };
        let Ok(Some(inner)) = found else { break };
        node = inner.get();
        // A raw value borrows from the text, so its address gives its place.
        let start = node.as_ptr().addr() - text.as_ptr().addr();
        span = match segment {
            Segment::Key(_) if wants_key => {
                let close = text[..start].rfind('"')?;
                Some(text[..close].rfind('"')?..close + 1)
            }
            _ => Some(start..start + node.len()),
        };
    }
    span
}
