//! Typed indices, and the tables that give them their names.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub(super) u32);

        impl $name {
            pub(crate) fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// A ware or a worker type as an item of one site. The inputs come first, in queue order.
    ItemId
    /// A program of one [`SiteType`](crate::SiteType).
    ProgramId
    /// A resource that one [`SiteType`](crate::SiteType) mines.
    ResourceId
    /// A type of worker that one [`SiteType`](crate::SiteType) can employ.
    WorkerTypeId
}

/// Distinct names, numbered in the order in which they were first met.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<String>", into = "Vec<String>")]
pub(super) struct Names {
    list: Vec<String>,
    numbers: BTreeMap<String, u32>,
}

impl Names {
    pub(super) fn intern(&mut self, name: &str) -> u32 {
        self.find(name).unwrap_or_else(|| {
            let number = self.list.len() as u32;
            self.list.push(name.to_owned());
            self.numbers.insert(name.to_owned(), number);
            number
        })
    }

    pub(super) fn find(&self, name: &str) -> Option<u32> {
        self.numbers.get(name).copied()
    }

    pub(super) fn list(&self) -> &[String] {
        &self.list
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        self.list.iter().map(String::as_str)
    }

    pub(super) fn len(&self) -> usize {
        self.list.len()
    }
}

impl<S: AsRef<str>> FromIterator<S> for Names {
    fn from_iter<T: IntoIterator<Item = S>>(all: T) -> Self {
        let mut names = Self::default();
        for name in all {
            names.intern(name.as_ref());
        }
        names
    }
}

impl From<Vec<String>> for Names {
    fn from(list: Vec<String>) -> Self {
        list.into_iter().collect()
    }
}

impl From<Names> for Vec<String> {
    fn from(names: Names) -> Self {
        names.list
    }
}
