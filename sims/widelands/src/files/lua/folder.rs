//! Finding `init.lua` files, and keeping every read inside the data folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use walkdir::WalkDir;

use super::failure;
use super::script::Script;
use crate::files::FileError;

const LARGEST_FILE: u64 = 4 << 20;
const MOST_SCRIPTS: usize = 5000;
const MOST_ENTRIES: usize = 500_000;

/// A file to run.
pub(super) struct Entry {
    pub(super) path: PathBuf,
    /// If not, it lies elsewhere in the data folder and is wanted only for its workers.
    pub(super) is_asked_for: bool,
}

/// All paths but `given` are canonical.
pub(super) struct DataFolder {
    given: PathBuf,
    target: PathBuf,
    root: PathBuf,
    game: Option<PathBuf>,
}

fn is_add_on(folder: &Path) -> bool {
    folder.extension().is_some_and(|extension| extension == "wad")
}

impl DataFolder {
    /// The data folder is the add-on that holds `path`, or the parent of the `tribes` that does,
    /// or else the folder of `path` itself.
    pub(super) fn around(path: &Path, game: Option<&Path>) -> Result<Self, FileError> {
        let resolve = |path: &Path| fs::canonicalize(path).map_err(|error| failure(path, error));
        let target = resolve(path)?;
        let own = if target.is_dir() { &target } else { target.parent().unwrap_or(&target) };
        let root = (own.ancestors().find(|folder| is_add_on(folder)))
            .or_else(|| own.ancestors().find(|folder| folder.ends_with("tribes"))?.parent())
            .unwrap_or(own)
            .to_owned();
        Ok(Self { given: path.to_owned(), target, root, game: game.map(resolve).transpose()? })
    }

    pub(super) fn given(&self) -> &Path {
        &self.given
    }

    /// A path as the user would write it.
    pub(super) fn shown(&self, path: &Path) -> PathBuf {
        match path.strip_prefix(&self.target) {
            Ok(rest) if rest == "" => self.given.clone(),
            Ok(rest) => self.given.join(rest),
            Err(_) => path.to_owned(),
        }
    }

    /// A path as `__file__` has it, which `include` accepts.
    pub(super) fn inner_name(&self, path: &Path) -> String {
        let inner = self.roots().find_map(|root| path.strip_prefix(root).ok()).unwrap_or(path);
        inner.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
    }

    fn roots(&self) -> impl Iterator<Item = &PathBuf> {
        std::iter::once(&self.root).chain(&self.game)
    }

    pub(super) fn entries(&self) -> Result<Vec<Entry>, FileError> {
        let tribes = self.target.join("tribes");
        // The game's campaigns define some of its buildings again.
        let is_whole_game = self.target.join("campaigns").is_dir() && tribes.is_dir();
        let asked = self.scripts_under(if is_whole_game { &tribes } else { &self.target })?;
        if asked.is_empty() {
            return Err(failure(&self.given, "there is no `init.lua` in or under this folder"));
        }
        let workers = if is_add_on(&self.root) {
            self.root.clone()
        } else {
            self.root.join("tribes/workers")
        };
        let mut others = if workers.is_dir() { self.scripts_under(&workers)? } else { Vec::new() };
        others.retain(|path| !path.starts_with(&self.target));
        let entry = |is_asked_for| move |path| Entry { path, is_asked_for };
        Ok(asked.into_iter().map(entry(true)).chain(others.into_iter().map(entry(false))).collect())
    }

    fn scripts_under(&self, top: &Path) -> Result<Vec<PathBuf>, FileError> {
        let mut scripts = Vec::new();
        for (count, entry) in WalkDir::new(top).sort_by_file_name().into_iter().enumerate() {
            let entry = entry.map_err(|error| failure(self.shown(top), error))?;
            let is_named = entry.depth() == 0 || entry.file_name().eq_ignore_ascii_case("init.lua");
            if is_named && !entry.file_type().is_dir() {
                scripts.push(entry.into_path());
            }
            if count > MOST_ENTRIES || scripts.len() > MOST_SCRIPTS {
                let cause = format!("more than {MOST_ENTRIES} files or {MOST_SCRIPTS} `init.lua`");
                return Err(failure(self.shown(top), cause));
            }
        }
        Ok(scripts)
    }

    /// The file that `include` means. Nothing outside is looked at, not even to see if it exists.
    pub(super) fn included(&self, name: &str) -> Result<PathBuf, &'static str> {
        let mut inner = PathBuf::new();
        for part in Path::new(name).components() {
            match part {
                Component::Normal(part) => inner.push(part),
                Component::CurDir => {}
                Component::ParentDir if inner.pop() => {}
                _ => return Err("it lies outside the data folder"),
            }
        }
        // The game knows an add-on's files as `addons/NAME.wad/...`.
        let own_prefix = Path::new("addons").join(self.root.file_name().unwrap_or_default());
        let inner = inner.strip_prefix(own_prefix).unwrap_or(&inner);
        let mut candidates = self.roots().map(|root| root.join(inner));
        candidates.find(|path| path.exists()).ok_or("there is no such file in the data folder")
    }

    pub(super) fn read(&self, path: &Path) -> Result<Script, FileError> {
        let shown = self.shown(path);
        match self.read_text(path) {
            Ok(text) => Ok(Script { path: shown, text }),
            Err(error) => Err(failure(shown, error)),
        }
    }

    fn read_text(&self, path: &Path) -> io::Result<String> {
        let real = fs::canonicalize(path)?;
        if !self.roots().any(|root| real.starts_with(root)) {
            return Err(io::Error::other("it is a link that leads outside the data folder"));
        } else if !real.is_file() {
            return Err(io::Error::other("not a regular file"));
        }
        let mut bytes = Vec::new();
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(real)?);
        if decoded.take(LARGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LARGEST_FILE {
            let cause = format!("larger than the limit of {} MiB", LARGEST_FILE >> 20);
            return Err(io::Error::other(cause));
        }
        // Lua takes any bytes, and those that are not UTF-8 can only be in comments and captions.
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }
}
