//! An add-on or a data folder, and the part of it that the user named.

use std::io::{self, Read};
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use sametick_core::{EntryKind, Folder};

use super::manifest::Manifest;
use super::script::Script;
use crate::files::add_ons::Source;
use crate::files::{FileError, FileErrorKind};

const LARGEST_FILE: u64 = 4 << 20;
/// What only the top of an add-on has.
const MARKS: [&str; 3] = ["addon", "preload.lua", "postload.lua"];

#[derive(Debug)]
pub(super) struct Pack {
    pub(super) root: Arc<dyn Folder>,
    /// Such as `a.wad`.
    pub(super) name: String,
    /// `None` for a data folder. An error says why the game does not offer the add-on.
    pub(super) manifest: Option<Result<Manifest, FileError>>,
    /// The file or folder in it whose sites are asked for.
    pub(super) named: Option<String>,
    /// It lay under the folder that was named, so the player has not given its place in the order.
    pub(super) is_found: bool,
}

pub(super) fn read_text(folder: &dyn Folder, path: &str) -> io::Result<String> {
    let stored = folder.read(path, LARGEST_FILE)?;
    let mut bytes = Vec::new();
    DecodeReaderBytesBuilder::new().strip_bom(true).build(&stored[..]).read_to_end(&mut bytes)?;
    // Lua takes any bytes, and those that are not UTF-8 can only be in comments and captions.
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

pub(super) fn join(folder: &str, name: &str) -> String {
    match (folder, name) {
        ("", only) | (only, "") => only.to_owned(),
        _ => format!("{}/{name}", folder.trim_end_matches('/')),
    }
}

pub(super) fn has(folder: &dyn Folder, path: &str, kind: EntryKind) -> bool {
    folder.kind(path).is_ok_and(|found| found == Some(kind))
}

/// The folder and those above it, each with the path from there down to it.
fn ancestors(folder: &Arc<dyn Folder>) -> Vec<(Arc<dyn Folder>, String)> {
    let above = |(below, inner): &(Arc<dyn Folder>, String)| {
        let parent = below.parent()?;
        let inner = join(below.name(), inner);
        has(&*parent, &inner, EntryKind::Folder).then_some((parent, inner))
    };
    std::iter::successors(Some((folder.clone(), String::new())), above).collect()
}

impl Pack {
    pub(super) fn of(source: &Source) -> Result<Self, FileError> {
        match source {
            Source::AddOn(folder) => Self::add_on(folder.clone(), None),
            Source::Path(folder, file) => Self::around(folder, file.as_deref().unwrap_or_default()),
        }
    }

    /// The add-on that holds a path, or the parent of the `tribes` that does, or else the path's
    /// own folder.
    fn around(folder: &Arc<dyn Folder>, file: &str) -> Result<Self, FileError> {
        let file = if MARKS.contains(&file) || file == "register.lua" { "" } else { file };
        let ancestors = ancestors(folder);
        let is_marked = |top: &dyn Folder| MARKS.iter().any(|mark| has(top, mark, EntryKind::File));
        let add_on = (ancestors.iter().find(|(top, _)| top.name().ends_with(".wad")))
            .or_else(|| ancestors.first().filter(|(top, _)| is_marked(&**top)));
        if let Some((root, inner)) = add_on {
            return Self::add_on(root.clone(), Some(join(inner, file)));
        }
        let data = ancestors.iter().find(|(_, inner)| inner.split('/').next() == Some("tribes"));
        let (root, inner) = data.unwrap_or(&ancestors[0]).clone();
        Ok(Self {
            name: root.name().to_owned(),
            root,
            manifest: None,
            named: Some(join(&inner, file)),
            is_found: false,
        })
    }

    pub(super) fn add_on(root: Arc<dyn Folder>, named: Option<String>) -> Result<Self, FileError> {
        let shown = root.describe("addon");
        let manifest = if has(&*root, "addon", EntryKind::File) {
            let text = read_text(&*root, "addon")
                .map_err(|error| FileError::new(FileErrorKind::Io, &shown, error))?;
            Manifest::read(&Script { name: String::new(), shown, pack: None, text })
        } else {
            let cause = "it has no manifest, a file named `addon`";
            Err(FileError::new(FileErrorKind::Invalid, root.describe(""), cause))
        };
        let name = format!("{}.wad", root.name().strip_suffix(".wad").unwrap_or(root.name()));
        Ok(Self { root, name, manifest: Some(manifest), named, is_found: false })
    }

    pub(super) fn is_add_on(&self) -> bool {
        self.manifest.is_some()
    }

    /// Its manifest, if the game offers it.
    pub(super) fn offered(&self) -> Option<&Manifest> {
        self.manifest.as_ref()?.as_ref().ok()
    }

    pub(super) fn category(&self) -> &str {
        self.offered().map_or("tribes", |manifest| &manifest.category)
    }

    /// The path by which scripts know one of its files.
    pub(super) fn in_tree(&self, inner: &str) -> String {
        if self.is_add_on() { join(&join("addons", &self.name), inner) } else { inner.to_owned() }
    }

    /// Whether a file is, or is under, the path that the user named.
    pub(super) fn is_asked_for(&self, inner: &str) -> bool {
        let rest = self.named.as_ref().and_then(|named| inner.strip_prefix(named.as_str()));
        rest.is_some_and(|rest| rest == inner || rest.is_empty() || rest.starts_with('/'))
    }
}
