//! A user's folder.

use std::ops::Deref;
use std::sync::Arc;

use sametick_core::{Folder, MemoryFolder};

/// Any [`Folder`], as a question holds it.
///
/// In JSON it is `{"name": NAME, "files": {PATH: FILE, …}}`, where each file is its text or
/// `{"base64": BYTES}`.
///
/// ```
/// let plugin = sametick_kit::Dir::of("plugin", [("data/jobs.txt", "mission Cargo")]);
/// assert_eq!(plugin.walk("", 10)?, ["data/jobs.txt"]);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dir(Arc<dyn Folder>);

impl Dir {
    /// Holds a folder.
    pub fn new(folder: impl Folder + 'static) -> Self {
        Self(Arc::new(folder))
    }

    /// A folder of files that a program spells out, such as an example's.
    ///
    /// # Panics
    /// If [`MemoryFolder::insert`] refuses a path.
    pub fn of<'a>(
        name: &str,
        files: impl IntoIterator<Item = (&'a str, impl Into<Vec<u8>>)>,
    ) -> Self {
        let mut folder = MemoryFolder::new(name);
        for (path, content) in files {
            folder.insert(path, content).expect("each path names a file within the folder");
        }
        Self::new(folder)
    }

    /// The folder, for a reader that keeps it.
    pub fn shared(&self) -> Arc<dyn Folder> {
        Arc::clone(&self.0)
    }
}

impl Default for Dir {
    fn default() -> Self {
        Self::new(MemoryFolder::default())
    }
}

impl From<Arc<dyn Folder>> for Dir {
    fn from(folder: Arc<dyn Folder>) -> Self {
        Self(folder)
    }
}

impl Deref for Dir {
    type Target = dyn Folder;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}
