//! A folder that holds add-ons, such as the player's `addons`.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use sametick_core::{EntryKind, Folder};

use super::pack::{Pack, join};
use super::tree::{MOST_ENTRIES, file_name};
use crate::files::{FileError, FileErrorKind};

/// The path of the outermost `*.wad` folder that holds a file.
pub(super) fn add_on_of(file: &str) -> Option<&str> {
    file.find(".wad/").map(|at| &file[..at + ".wad".len()])
}

/// A data folder, unless all its scripts belong to add-ons, and then those in the order of their
/// paths. Run as loose files, they would lose their `postload.lua`.
pub(super) fn unpack(data: Pack) -> Result<Vec<Pack>, FileError> {
    if matches!(data.manifest, Some(Err(_))) {
        refuse_if_it_holds_add_ons(&*data.root)?;
    }
    let Some(named) = data.named.as_deref().filter(|_| !data.is_add_on()) else {
        return Ok(vec![data]);
    };
    // A file has nothing under it, and a folder that cannot be read is reported once it is loaded.
    let files = data.root.walk(named, MOST_ENTRIES).unwrap_or_default();
    let tops: BTreeSet<&str> = files.iter().filter_map(|file| add_on_of(file)).collect();
    let mut packs = Vec::new();
    for top in tops {
        let root = Arc::new(Below { above: data.root.clone(), path: top.to_owned() });
        packs.push(Pack { is_found: true, ..Pack::add_on(root, Some(String::new()))? });
    }
    let is_loose = |file: &String| {
        add_on_of(file).is_none() && file_name(file).eq_ignore_ascii_case("init.lua")
    };
    if packs.is_empty() || files.iter().any(is_loose) {
        packs.insert(0, data);
    }
    Ok(packs)
}

fn refuse_if_it_holds_add_ons(folder: &dyn Folder) -> Result<(), FileError> {
    let entries = folder.list("").unwrap_or_default();
    let is_add_on =
        |(name, kind): &&(String, _)| name.ends_with(".wad") && *kind == EntryKind::Folder;
    let Some((first, _)) = entries.iter().find(is_add_on) else { return Ok(()) };
    let cause = format!("it is no add-on, but holds some, such as `{first}`; name each of them");
    Err(FileError::new(FileErrorKind::Invalid, folder.describe(""), cause))
}

/// A folder within another.
#[derive(Debug)]
struct Below {
    above: Arc<dyn Folder>,
    path: String,
}

impl Folder for Below {
    fn name(&self) -> &str {
        file_name(&self.path)
    }

    fn describe(&self, path: &str) -> String {
        self.above.describe(&join(&self.path, path))
    }

    fn kind(&self, path: &str) -> io::Result<Option<EntryKind>> {
        self.above.kind(&join(&self.path, path))
    }

    fn list(&self, path: &str) -> io::Result<Vec<(String, EntryKind)>> {
        self.above.list(&join(&self.path, path))
    }

    fn read(&self, path: &str, most_bytes: u64) -> io::Result<Vec<u8>> {
        self.above.read(&join(&self.path, path), most_bytes)
    }
}
