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
        let valid = self.spellings.iter().map(String::as_str);
        self.position(name).ok_or_else(|| UnknownName::new(self.what, name, valid))
    }

    /// The name's position, after adding it if it is new.
    pub(crate) fn intern(&mut self, name: &str) -> usize {
        *self.positions.entry(name.to_ascii_lowercase()).or_insert_with(|| {
            self.spellings.push(name.to_owned());
            self.spellings.len() - 1
        })
    }

    pub(crate) fn spelling(&self, position: usize) -> &str {
        &self.spellings[position]
    }
}

/// Whether `name` is one of `names`, in any letter case.
pub(crate) fn is_among(name: &str, names: &[&str]) -> bool {
    names.iter().any(|candidate| candidate.eq_ignore_ascii_case(name))
}
