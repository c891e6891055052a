//! An add-on's file `addon` (add-on spec, section 2).

use std::collections::BTreeMap;

use sametick_core::UnknownName;

use super::script::Script;
use crate::files::{FileError, FileErrorKind};

const GAME_VERSION: [u64; 3] = [1, 3, 1];
const CATEGORIES: [&str; 11] = [
    "tribes",
    "world",
    "script",
    "map",
    "maps",
    "map_generator",
    "campaign",
    "win_condition",
    "starting_condition",
    "theme",
    "ui_plugin",
];

#[derive(Debug)]
pub(super) struct Manifest {
    pub(super) category: String,
    pub(super) requires: Vec<String>,
}

/// The values under `[global]`, each with its line.
fn entries(text: &str) -> BTreeMap<String, (usize, &str)> {
    let mut entries = BTreeMap::new();
    let mut is_global = false;
    for (number, line) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(section) = line.strip_prefix('[') {
            is_global = section.trim_end_matches(']').trim().eq_ignore_ascii_case("global");
        } else if let Some((key, value)) = line.split_once('=')
            && is_global
            && !line.starts_with('#')
        {
            entries.entry(key.trim().to_lowercase()).or_insert((number, unquoted(value.trim())));
        }
    }
    entries
}

fn unquoted(value: &str) -> &str {
    match value.strip_prefix("_\"").or_else(|| value.strip_prefix('"')) {
        Some(inner) => inner.strip_suffix('"').unwrap_or(inner),
        None => value,
    }
}

fn version(text: &str) -> Result<Vec<u64>, String> {
    let numbers: Option<_> = text.split('.').map(|number| number.parse().ok()).collect();
    numbers.ok_or_else(|| format!("a version is whole numbers joined by `.`, not `{text}`"))
}

impl Manifest {
    /// An error says why the game does not offer the add-on.
    pub(super) fn read(file: &Script) -> Result<Self, FileError> {
        let entries = entries(&file.text);
        for key in ["name", "description", "author", "version", "category", "requires"] {
            if !entries.contains_key(key) {
                let hint = if key == "requires" { ", which may be empty" } else { "" };
                let cause = format!("`[global]` lacks `{key}=`{hint}");
                return Err(FileError::new(FileErrorKind::Invalid, &file.shown, cause));
            }
        }
        for (key, &(line, value)) in &entries {
            check_value(key, value)
                .map_err(|cause| file.error_at(FileErrorKind::Invalid, file.line(line), cause))?;
        }
        let requires = entries["requires"].1.split(',').map(str::trim).filter(|it| !it.is_empty());
        Ok(Self {
            category: entries["category"].1.to_owned(),
            requires: requires.map(str::to_owned).collect(),
        })
    }
}

fn check_value(key: &str, value: &str) -> Result<(), String> {
    let needs = |side| Err(format!("it needs Widelands {value} or {side}, and this is 1.3.1"));
    match key {
        "version" => version(value).map(drop),
        "category" if !CATEGORIES.contains(&value) => {
            Err(UnknownName::new("category", value, CATEGORIES).to_string())
        }
        _ if value.is_empty() => Ok(()),
        "min_wl_version" if version(value)?[..] > GAME_VERSION[..] => needs("later"),
        "max_wl_version" if version(value)?[..] < GAME_VERSION[..] => needs("earlier"),
        _ => Ok(()),
    }
}
