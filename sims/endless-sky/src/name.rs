//! Names that are cheap to copy, compare and look up.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::fmt;
use std::hash::{BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A name from a data file. It is hashed once, when it is read, and sorts in the spec's name order.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Name {
    hash: u64,
    text: Arc<str>,
}

impl From<&str> for Name {
    fn from(text: &str) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(text.as_bytes());
        Self { hash: hasher.finish(), text: text.into() }
    }
}

impl Deref for Name {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hash);
    }
}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.text.cmp(&other.text)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.text, f)
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self)
    }
}

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self)
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(String::deserialize(deserializer)?.as_str().into())
    }
}

/// Hands a [`Name`]'s own hash to the table.
#[derive(Clone, Copy, Default)]
struct KeptHash(u64);

impl Hasher for KeptHash {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("a name hashes as one u64");
    }

    fn write_u64(&mut self, hash: u64) {
        self.0 = hash;
    }
}

/// A table by name. It can be walked only in name order, so no result depends on a hash.
#[derive(Clone, Debug)]
pub(crate) struct NameMap<V>(HashMap<Name, V, BuildHasherDefault<KeptHash>>);

pub(crate) type NameSet = NameMap<()>;

impl<V> Default for NameMap<V> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<V> NameMap<V> {
    pub(crate) fn get(&self, name: &Name) -> Option<&V> {
        self.0.get(name)
    }

    pub(crate) fn contains(&self, name: &Name) -> bool {
        self.0.contains_key(name)
    }

    pub(crate) fn insert(&mut self, name: Name, value: V) {
        self.0.insert(name, value);
    }

    pub(crate) fn or_default(&mut self, name: &Name) -> &mut V
    where
        V: Default,
    {
        self.0.entry(name.clone()).or_default()
    }

    pub(crate) fn remove(&mut self, name: &Name) {
        self.0.remove(name);
    }

    pub(crate) fn clear(&mut self) {
        self.0.clear();
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn any_name(&self, test: impl FnMut(&Name) -> bool) -> bool {
        self.0.keys().any(test)
    }

    pub(crate) fn sorted(&self) -> Vec<(&Name, &V)> {
        let mut entries: Vec<_> = self.0.iter().collect();
        entries.sort_unstable_by_key(|&(name, _)| name);
        entries
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.sorted().into_iter().map(|(name, _)| &**name)
    }
}

impl NameSet {
    pub(crate) fn add(&mut self, name: Name) {
        self.insert(name, ());
    }

    pub(crate) fn set(&mut self, name: &Name, present: bool) {
        if present {
            self.add(name.clone());
        } else {
            self.remove(name);
        }
    }
}

impl<V> FromIterator<(Name, V)> for NameMap<V> {
    fn from_iter<I: IntoIterator<Item = (Name, V)>>(entries: I) -> Self {
        Self(entries.into_iter().collect())
    }
}

impl<V: Serialize> Serialize for NameMap<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.sorted().serialize(serializer)
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for NameMap<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<(Name, V)>::deserialize(deserializer)?.into_iter().collect())
    }
}
