//! A folder that is a map of names.

use std::collections::BTreeMap;
use std::io;

use super::{EntryKind, Folder, confined, joined, too_large};

/// Deeper than any file system's users go.
const MOST_PARTS: usize = 64;

/// Files in memory, by path. See [`Folder`] for an example.
#[derive(Clone, Debug, Default)]
pub struct MemoryFolder {
    name: String,
    files: BTreeMap<String, Vec<u8>>,
    /// What each folder holds, so that listing one does not visit everything below it.
    folders: BTreeMap<String, BTreeMap<String, EntryKind>>,
}

impl MemoryFolder {
    /// An empty folder with this name.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds or replaces a file. Fails if the path leads out, or treats a file as a folder.
    pub fn insert(&mut self, path: &str, content: impl Into<Vec<u8>>) -> io::Result<&mut Self> {
        let path = confined(path)?;
        if path.is_empty() || self.folders.contains_key(&path) {
            return Err(io::ErrorKind::IsADirectory.into());
        }
        let parts: Vec<&str> = path.split('/').collect();
        if parts.len() > MOST_PARTS {
            let cause = format!("nested in more than {MOST_PARTS} folders");
            return Err(io::Error::new(io::ErrorKind::InvalidFilename, cause));
        }
        if path.match_indices('/').any(|(end, _)| self.files.contains_key(&path[..end])) {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        for (depth, part) in parts.iter().enumerate() {
            let kind = if depth + 1 == parts.len() { EntryKind::File } else { EntryKind::Folder };
            let folder = self.folders.entry(parts[..depth].join("/")).or_default();
            folder.insert((*part).to_owned(), kind);
        }
        self.files.insert(path, content.into());
        Ok(self)
    }
}

impl Folder for MemoryFolder {
    fn name(&self) -> &str {
        &self.name
    }

    fn describe(&self, path: &str) -> String {
        joined(&self.name, path)
    }

    fn kind(&self, path: &str) -> io::Result<Option<EntryKind>> {
        let path = confined(path)?;
        if path.is_empty() || self.folders.contains_key(&path) {
            return Ok(Some(EntryKind::Folder));
        }
        Ok(self.files.contains_key(&path).then_some(EntryKind::File))
    }

    fn list(&self, path: &str) -> io::Result<Vec<(String, EntryKind)>> {
        let path = confined(path)?;
        match self.folders.get(&path) {
            Some(entries) => Ok(entries.clone().into_iter().collect()),
            None if path.is_empty() => Ok(Vec::new()),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "no such folder")),
        }
    }

    fn read(&self, path: &str, most_bytes: u64) -> io::Result<Vec<u8>> {
        match self.files.get(&confined(path)?) {
            Some(bytes) if bytes.len() as u64 > most_bytes => Err(too_large(most_bytes)),
            Some(bytes) => Ok(bytes.clone()),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "no such file")),
        }
    }
}
