//! What an edit did to the facts of unit types.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use crate::Catalog;

/// How one type differs from what it was.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TypeEdit {
    /// The type.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Each change, such as `hp: 12 to 14`, or just `new`.
    pub changes: Vec<String>,
}

impl TypeEdit {
    pub(super) fn all<'a>(
        names: impl Iterator<Item = &'a String>,
        earlier: &Catalog,
        later: &Catalog,
    ) -> Vec<Self> {
        let mut edits = Vec::new();
        for name in names.collect::<BTreeSet<_>>() {
            let mut changes = Vec::new();
            match (facts(earlier, name), facts(later, name)) {
                (Some(was), Some(is)) => compare("", &was, &is, &mut changes),
                _ => changes.push("new".to_owned()),
            }
            if !changes.is_empty() {
                edits.push(Self { type_name: name.clone(), changes });
            }
        }
        edits
    }
}

/// A type's facts with its whole tables, so that an edit of its movement type shows too.
fn facts(catalog: &Catalog, name: &str) -> Option<Value> {
    let form = catalog.form(name, "")?;
    let mut facts = json!(form.facts);
    facts["defense"] = json!(form.defense);
    facts["resistance"] = json!(form.resistance);
    facts["variations"] = Value::Null;
    Some(facts)
}

fn compare(path: &str, was: &Value, is: &Value, changes: &mut Vec<String>) {
    match (was, is) {
        _ if was == is => {}
        (Value::Object(old), Value::Object(new)) => {
            for key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
                compare(format!("{path} {key}").trim_start(), &was[key], &is[key], changes);
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() && new[0].is_object() => {
            for (was, is) in old.iter().zip(new) {
                let owner = path.strip_suffix("attacks").unwrap_or(path);
                compare(format!("{owner} {}", brief(is)).trim_start(), was, is, changes);
            }
        }
        _ => changes.push(format!("{path}: {} to {}", brief(was), brief(is))),
    }
}

/// A value in a few words: a weapon or a special goes by its name.
fn brief(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => text.clone(),
        Value::Object(keys) => keys.get("name").or(keys.get("id")).map(brief).unwrap_or_default(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(brief).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}
