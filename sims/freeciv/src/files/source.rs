//! Where files come from.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{FileError, FileErrorKind, Place};

/// The most text that one section file may draw in, itself and repeats included.
pub(super) const MOST_BYTES: usize = 16 << 20;

/// The game's data folders, or something that stands for them.
pub trait DataSource {
    /// The text at `path`, or `None` if there is no such file. The path is relative, with `/`
    /// between its parts and no `.` or `..` among them.
    fn read(&self, path: &str) -> Result<Option<String>, FileError>;

    /// What messages call the file at `path`.
    fn describe(&self, path: &str) -> String {
        path.to_owned()
    }
}

/// Files in memory, by path.
impl DataSource for BTreeMap<String, String> {
    fn read(&self, path: &str) -> Result<Option<String>, FileError> {
        Ok(self.get(path).cloned())
    }
}

/// `path` without `.` and `..`, or `None` if it is absolute or climbs out.
pub(super) fn confined(path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    (!path.starts_with('/')).then(|| parts.join("/"))
}

/// Data folders on disk, searched in order. Only regular files inside them are read: a link that
/// leads elsewhere is refused.
#[derive(Clone, Debug)]
pub struct DataFolders {
    folders: Vec<PathBuf>,
    /// The real places under which files may lie.
    roots: Vec<PathBuf>,
}

impl DataFolders {
    /// Fails if one of the folders does not exist.
    pub fn new(folders: impl IntoIterator<Item = impl Into<PathBuf>>) -> Result<Self, FileError> {
        let mut all = Self { folders: Vec::new(), roots: Vec::new() };
        for folder in folders {
            let folder: PathBuf = folder.into();
            all.trust(&folder)?;
            all.folders.push(folder);
        }
        Ok(all)
    }

    /// Allows the files under a folder that the user named, wherever it really is.
    pub(super) fn trust(&mut self, folder: &Path) -> Result<(), FileError> {
        let root = fs::canonicalize(Path::new(".").join(folder));
        self.roots.push(root.map_err(|cause| unreadable(folder, &cause))?);
        Ok(())
    }

    fn locate(&self, path: &str) -> Option<PathBuf> {
        self.folders.iter().map(|folder| folder.join(path)).find(|file| file.exists())
    }
}

impl DataSource for DataFolders {
    fn read(&self, path: &str) -> Result<Option<String>, FileError> {
        let Some(file) = self.locate(path) else { return Ok(None) };
        let place = Place::whole(file.display());
        let real = fs::canonicalize(&file).map_err(|cause| unreadable(&file, &cause))?;
        if !self.roots.iter().any(|root| real.starts_with(root)) {
            let cause = "a link leads this path out of the data folders";
            return Err(place.error(FileErrorKind::OutsideData, cause));
        }
        // Opening a pipe would wait for ever.
        if !real.is_file() {
            return Err(place.error(FileErrorKind::Unreadable, "not a regular file"));
        }
        let mut bytes = Vec::new();
        File::open(&real)
            .and_then(|opened| opened.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|cause| unreadable(&file, &cause))?;
        if bytes.len() > MOST_BYTES {
            let cause = format!("larger than the limit of {} MiB", MOST_BYTES >> 20);
            return Err(place.error(FileErrorKind::Limit, cause));
        }
        // The game does not check the encoding, so a stray byte in a comment does no harm.
        Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
    }

    fn describe(&self, path: &str) -> String {
        self.locate(path).map_or_else(|| path.to_owned(), |file| file.display().to_string())
    }
}

pub(super) fn unreadable(path: &Path, cause: &io::Error) -> FileError {
    Place::whole(path.display()).error(FileErrorKind::Unreadable, cause)
}
