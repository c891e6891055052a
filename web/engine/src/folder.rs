//! A folder that was given to the page.

use std::io;

use sametick_core::{EntryKind, Folder, MemoryFolder};
use serde::{Deserialize, Serialize};

use crate::page;

/// A file that stays with the browser until it is read.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Handle {
    file: u32,
    size: u64,
}

impl Handle {
    /// At most one byte past the limit, which is enough to refuse it.
    pub(crate) fn read(self, most_bytes: u64) -> io::Result<Vec<u8>> {
        let length = self.size.min(most_bytes.saturating_add(1));
        page::read(self.file, length.try_into().unwrap_or(usize::MAX))
    }
}

/// A game's data folder is mostly pictures and sound, so only the files that are asked for are
/// read. The index holds each one's [`Handle`] in place of its content.
#[derive(Debug)]
pub(crate) struct PageFolder {
    index: MemoryFolder,
}

impl PageFolder {
    pub(crate) fn new(name: &str, files: &[(String, Handle)]) -> anyhow::Result<Self> {
        let mut index = MemoryFolder::new(name);
        for (path, handle) in files {
            let inserted = index.insert(path, serde_json::to_vec(handle)?);
            inserted.map_err(|cause| anyhow::anyhow!("{name}/{path:.200}: {cause}"))?;
        }
        Ok(Self { index })
    }
}

impl Folder for PageFolder {
    fn name(&self) -> &str {
        self.index.name()
    }

    fn describe(&self, path: &str) -> String {
        self.index.describe(path)
    }

    fn kind(&self, path: &str) -> io::Result<Option<EntryKind>> {
        self.index.kind(path)
    }

    fn list(&self, path: &str) -> io::Result<Vec<(String, EntryKind)>> {
        self.index.list(path)
    }

    fn read(&self, path: &str, most_bytes: u64) -> io::Result<Vec<u8>> {
        let handle: Handle = serde_json::from_slice(&self.index.read(path, u64::MAX)?)?;
        // Passing it through a folder of its own gives a file that is too large the usual refusal.
        let mut alone = MemoryFolder::default();
        alone.insert("file", handle.read(most_bytes)?)?.read("file", most_bytes)
    }
}
