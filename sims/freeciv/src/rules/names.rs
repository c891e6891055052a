//! Names, which the game compares without regard to ASCII case.

use std::collections::HashMap;

use sametick_core::UnknownName;

/// Names and their positions. Of two that differ only in case, the first is found.
#[derive(Debug)]
pub(crate) struct Names {
    what: &'static str,
    spellings: Vec<String>,
    positions: HashMap<String, usize>,
}

impl Names {
    pub(crate) fn new<'a>(what: &'static str, all: impl IntoIterator<Item = &'a String>) -> Self {
        let spellings: Vec<String> = all.into_iter().cloned().collect();
        let last_to_first = spellings.iter().enumerate().rev();
        let positions = last_to_first.map(|(at, name)| (name.to_ascii_lowercase(), at)).collect();
        Self { what, spellings, positions }
    }

    pub(crate) fn position(&self, name: &str) -> Option<usize> {
        self.positions.get(&name.to_ascii_lowercase()).copied()
    }

    pub(crate) fn find(&self, name: &str) -> Result<usize, UnknownName> {
        self.position(name).ok_or_else(|| UnknownName::new(self.what, name, self.spellings()))
    }

    /// The name's position, after adding it if it is new.
    pub(crate) fn intern(&mut self, name: &str) -> usize {
        *self.positions.entry(name.to_ascii_lowercase()).or_insert_with(|| {
            self.spellings.push(name.to_owned());
            self.spellings.len() - 1
        })
    }

    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.spellings.iter().map(String::as_str)
    }

    pub(crate) fn len(&self) -> usize {
        self.spellings.len()
    }

    pub(crate) fn spelling(&self, position: usize) -> &str {
        &self.spellings[position]
    }
}

/// Whether `name` is one of `names`, in any letter case.
pub(crate) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|candidate| candidate.eq_ignore_ascii_case(name))
}

/// Whether `names` have `name`, in any letter case.
pub(crate) fn has_name(names: &[String], name: &str) -> bool {
    names.iter().any(|candidate| candidate.eq_ignore_ascii_case(name))
}

/// Flags sorted by their lower-case spelling, once each.
pub(crate) fn sorted_flags<'a>(flags: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut flags: Vec<String> = flags.into_iter().map(str::to_owned).collect();
    flags.sort_by_cached_key(|flag| flag.to_ascii_lowercase());
    flags.dedup_by(|a, b| a.eq_ignore_ascii_case(b));
    flags
}

/// The first few items of a list that could bury its sentence, and the number of the rest.
pub(crate) fn few_of(items: &[String], between: &str) -> String {
    const MOST_SHOWN: usize = 4;
    match items.split_at_checked(MOST_SHOWN) {
        Some((shown, rest @ [_, _, ..])) => {
            format!("{} and {} more", shown.join(between), rest.len())
        }
        _ => items.join(between),
    }
}
