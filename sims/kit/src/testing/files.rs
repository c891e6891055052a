//! Finding the repository's files and other people's, and room for a test's own.

use std::io::Write;
use std::path::{Path, PathBuf};

/// The repository's root.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// The folder of other people's files, or `None` after saying that `test` is skipped.
pub fn inputs(test: &str) -> Option<PathBuf> {
    let folder = std::env::var_os("SAMETICK_INPUTS").map(PathBuf::from);
    if folder.is_none() {
        // `eprintln!` would be captured, and so never seen in a test that passes.
        let notice = format!("skipped {test}: SAMETICK_INPUTS is not set\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    folder
}

/// A fresh folder that is removed when it is dropped.
#[derive(Debug)]
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// An empty one.
    #[expect(clippy::new_without_default, reason = "it makes a folder, and may panic")]
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// The path of a file in it.
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file, with any folders that it needs, and returns its path.
    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    /// The text of a file in it.
    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }
}

/// The files below `folder` whose names end in one of `endings`, in order.
pub fn files_below(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let mut files = Vec::new();
    // A recorder keeps its game's source in `.cache`.
    for path in paths.into_iter().filter(|path| !path.ends_with(".cache")) {
        if path.is_dir() {
            files.extend(files_below(&path, endings));
        } else if endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)) {
            files.push(path);
        }
    }
    files
}
