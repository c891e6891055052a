//! Which files are read, and in what order (spec 3).

use sametick_core::{EntryKind, Folder};

use super::loader::Loader;
use super::{FileError, FileErrorKind};
use crate::GameData;

/// The most text in the game's data and all plugins together, or in a pilot file.
pub const MOST_BYTES: u64 = 64 << 20;
const MOST_ENTRIES: usize = 100_000;

/// Reads the game's data and then its plugins, which go in the order of their names.
///
/// `game` is the `data` folder or the folder above it. A plugin is a folder that holds `data`.
pub fn from_folders(game: &dyn Folder, plugins: &[&dyn Folder]) -> Result<GameData, FileError> {
    let mut loader = Loader::default();
    let mut bytes_left = MOST_BYTES;
    let root = if holds_data(game)? { "data" } else { "" };
    if read_folder(&mut loader, game, root, &mut bytes_left)? == 0 {
        let cause =
            "there is no `.txt` file here: give the game's `data` folder, or the one above it";
        return Err(FileError::new(FileErrorKind::Invalid, cause).in_file(&game.describe(root)));
    }
    let mut plugins = plugins.to_vec();
    plugins.sort_by(|one, other| one.name().cmp(other.name()));
    for plugin in plugins {
        if !holds_data(plugin)? {
            let cause = "a plugin is a folder that holds a folder `data`, and this one does not";
            return Err(FileError::new(FileErrorKind::Invalid, cause).in_file(&plugin.describe("")));
        }
        loader.begin_plugin(plugin.name());
        read_folder(&mut loader, plugin, "data", &mut bytes_left)?;
    }
    Ok(loader.finish())
}

/// Reads files given as `(path, text)` in any order. A path is `data/...` or
/// `plugins/NAME/data/...`. As in the game, only those that end in `.txt` count.
pub fn from_texts<'a>(
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> Result<GameData, FileError> {
    let mut sorted = Vec::new();
    let mut bytes = 0;
    for (path, text) in files.into_iter().filter(|(path, _)| path.ends_with(".txt")) {
        let parts: Vec<&str> = path.split('/').collect();
        let plugin = match parts[..] {
            ["data", _, ..] => None,
            ["plugins", name, "data", _, ..] => Some(name),
            _ => {
                let cause = "a path starts with `data/` or `plugins/NAME/data/`";
                return Err(FileError::new(FileErrorKind::Invalid, cause).in_file(path));
            }
        };
        bytes += text.len() as u64;
        if bytes > MOST_BYTES {
            return Err(too_large().in_file(path));
        }
        sorted.push((plugin, parts, path, text));
    }
    sorted.sort();
    let mut loader = Loader::default();
    let mut current = None;
    for (plugin, _, path, text) in sorted {
        if let Some(name) = plugin.filter(|_| plugin != current) {
            loader.begin_plugin(name);
            current = plugin;
        }
        loader.read(path, text.as_bytes())?;
    }
    Ok(loader.finish())
}

pub(super) fn too_large() -> FileError {
    let cause = format!("the text comes to more than the limit of {} MiB", MOST_BYTES >> 20);
    FileError::new(FileErrorKind::TooLarge, cause)
}

fn holds_data(folder: &dyn Folder) -> Result<bool, FileError> {
    let kind =
        folder.kind("data").map_err(|error| FileError::of_io(&folder.describe("data"), &error))?;
    Ok(kind == Some(EntryKind::Folder))
}

/// Reads the files below `root`, and counts them.
fn read_folder(
    loader: &mut Loader,
    folder: &dyn Folder,
    root: &str,
    bytes_left: &mut u64,
) -> Result<usize, FileError> {
    let walked = folder.walk(root, MOST_ENTRIES);
    let mut paths = walked.map_err(|error| FileError::of_io(&folder.describe(root), &error))?;
    paths.retain(|path| path.ends_with(".txt"));
    for path in &paths {
        let file = folder.describe(path);
        let bytes =
            folder.read(path, MOST_BYTES).map_err(|error| FileError::of_io(&file, &error))?;
        *bytes_left =
            bytes_left.checked_sub(bytes.len() as u64).ok_or_else(|| too_large().in_file(&file))?;
        loader.read(&file, &bytes)?;
    }
    Ok(paths.len())
}
