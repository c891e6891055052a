//! A folder on disk, which no path or link leads out of.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{EntryKind, Folder, confined, joined, too_large};

/// The files that were read, so that a program can refuse to write over them. Clones share one list.
#[derive(Clone, Debug, Default)]
pub struct ReadLog(Arc<Mutex<BTreeSet<PathBuf>>>);

impl ReadLog {
    /// Enters a file.
    pub fn add(&self, path: PathBuf) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
    }

    /// The files entered so far.
    pub fn paths(&self) -> Vec<PathBuf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }
}

/// A [`Folder`] on disk. Only regular files inside it are read.
///
/// ```
/// use sametick_core::{DiskFolder, EntryKind, Folder};
///
/// let this_crate = DiskFolder::open(env!("CARGO_MANIFEST_DIR"))?;
/// assert_eq!(this_crate.kind("src/lib.rs")?, Some(EntryKind::File));
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DiskFolder {
    real: PathBuf,
    name: String,
    shown: String,
    log: Option<ReadLog>,
}

impl DiskFolder {
    /// Fails unless there is a folder at `path`.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let real = fs::canonicalize(Path::new(".").join(path))?;
        if !real.is_dir() {
            return Err(io::Error::new(io::ErrorKind::NotADirectory, "not a folder"));
        }
        let name = path.file_name().or(real.file_name()).unwrap_or_default();
        let name = name.to_string_lossy().into_owned();
        Ok(Self { real, name, shown: path.display().to_string(), log: None })
    }

    /// Changes what messages call the folder.
    #[must_use]
    pub fn shown_as(self, shown: impl Into<String>) -> Self {
        Self { shown: shown.into(), ..self }
    }

    /// Enters each file that is read, here or through a [parent](Folder::parent), in `log`.
    #[must_use]
    pub fn logged_in(self, log: ReadLog) -> Self {
        Self { log: Some(log), ..self }
    }

    fn resolve(&self, path: &str) -> io::Result<PathBuf> {
        let real = fs::canonicalize(self.real.join(confined(path)?))?;
        if !real.starts_with(&self.real) {
            let cause = "it is a link that leads outside the folders given";
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, cause));
        }
        Ok(real)
    }
}

impl Folder for DiskFolder {
    fn name(&self) -> &str {
        &self.name
    }

    fn describe(&self, path: &str) -> String {
        joined(&self.shown, path)
    }

    fn kind(&self, path: &str) -> io::Result<Option<EntryKind>> {
        use io::ErrorKind::{InvalidFilename, InvalidInput, NotADirectory, NotFound};
        match self.resolve(path) {
            Ok(real) if real.is_dir() => Ok(Some(EntryKind::Folder)),
            Ok(_) => Ok(Some(EntryKind::File)),
            Err(error) => match error.kind() {
                NotFound | NotADirectory | InvalidFilename | InvalidInput => Ok(None),
                _ => Err(error),
            },
        }
    }

    fn list(&self, path: &str) -> io::Result<Vec<(String, EntryKind)>> {
        let folder = self.resolve(path)?;
        let mut entries = Vec::new();
        for entry in fs::read_dir(&folder)? {
            let entry = entry?;
            let mut is_folder = entry.file_type()?.is_dir();
            if entry.file_type()?.is_symlink() {
                // A link that leads out or in a circle counts as a file, whose reading says why not.
                is_folder = fs::canonicalize(entry.path()).is_ok_and(|real| {
                    real.is_dir() && real.starts_with(&self.real) && !folder.starts_with(&real)
                });
            }
            let kind = if is_folder { EntryKind::Folder } else { EntryKind::File };
            entries.push((entry.file_name().to_string_lossy().into_owned(), kind));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    fn read(&self, path: &str, most_bytes: u64) -> io::Result<Vec<u8>> {
        let real = self.resolve(path)?;
        // Opening a pipe would wait for ever.
        if !real.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut bytes = Vec::new();
        File::open(&real)?.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes)?;
        if let Some(log) = &self.log {
            log.add(real);
        }
        if bytes.len() as u64 > most_bytes { Err(too_large(most_bytes)) } else { Ok(bytes) }
    }

    fn parent(&self) -> Option<Arc<dyn Folder>> {
        let above = Self::open(self.real.parent()?).ok()?;
        let shown = Path::new(&self.shown);
        let shown = match shown.parent() {
            Some(parent) if shown.file_name() == self.real.file_name() => parent.to_owned(),
            _ => shown.join(".."),
        };
        Some(Arc::new(Self { shown: shown.display().to_string(), log: self.log.clone(), ..above }))
    }
}
