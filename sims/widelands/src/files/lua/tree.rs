//! The one file tree that scripts see: the folders given, and nothing else (add-on spec,
//! sections 2 and 7).

use std::collections::BTreeSet;
use std::sync::Arc;

use sametick_core::{EntryKind, Folder};

use super::collection::unpack;
use super::fault::{Fallible, Fault};
use super::pack::{Pack, join, read_text};
use super::script::Script;
use crate::files::{AddOns, FileError, FileErrorKind};

const MOST_PACKS: usize = 200;
pub(super) const MOST_ENTRIES: usize = 500_000;

#[derive(Debug)]
pub(super) struct Tree {
    /// In the player's order.
    pub(super) packs: Vec<Pack>,
    game_data: Option<Arc<dyn Folder>>,
}

/// A path in one of the folders given.
struct Spot<'a> {
    pack: Option<usize>,
    folder: &'a dyn Folder,
    inner: String,
}

/// A path without `.` and `..`, unless it leads out of the tree.
fn normal(path: &str) -> Option<String> {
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

impl Tree {
    pub(super) fn of(add_ons: &AddOns) -> Result<Self, FileError> {
        let mut given = Vec::new();
        for source in &add_ons.sources {
            given.extend(unpack(Pack::of(source)?)?);
        }
        let mut packs: Vec<Pack> = Vec::new();
        for pack in given {
            let shown = pack.root.describe("");
            if packs.len() >= MOST_PACKS {
                let cause = format!("there are more than {MOST_PACKS} add-ons");
                return Err(FileError::new(FileErrorKind::Limit, shown, cause));
            }
            match packs.iter_mut().find(|other| other.is_add_on() && other.name == pack.name) {
                // A path in an add-on that is enabled anyway keeps that place in the order.
                Some(enabled) if pack.named.is_some() && !enabled.is_found => {
                    *enabled = Pack { is_found: false, ..pack };
                }
                Some(_) => {
                    let cause = format!("an add-on named `{}` is enabled already", pack.name);
                    return Err(FileError::new(FileErrorKind::Invalid, shown, cause));
                }
                None => packs.push(pack),
            }
        }
        Ok(Self { packs, game_data: add_ons.game_data.clone() })
    }

    pub(super) fn has_game_data(&self) -> bool {
        self.game_data.is_some()
    }

    /// Where a path may be, the uppermost first. An add-on hides the game's folder of its name.
    fn spots(&self, path: &str) -> Vec<Spot<'_>> {
        let Some(path) = normal(path) else { return Vec::new() };
        let packs = || self.packs.iter().enumerate();
        if let Some(rest) = path.strip_prefix("addons/") {
            let (name, inner) = rest.split_once('/').unwrap_or((rest, ""));
            if let Some((index, pack)) = packs().find(|(_, p)| p.is_add_on() && p.name == name) {
                let inner = inner.to_owned();
                return vec![Spot { pack: Some(index), folder: &*pack.root, inner }];
            }
        }
        let data = packs().filter(|(_, pack)| !pack.is_add_on());
        let data = data.map(|(index, pack)| (Some(index), &*pack.root));
        (data.chain(self.game_data.as_deref().map(|game| (None, game))))
            .map(|(pack, folder)| Spot { pack, folder, inner: path.clone() })
            .collect()
    }

    pub(super) fn kind(&self, path: &str) -> Option<EntryKind> {
        if normal(path)? == "addons" {
            return Some(EntryKind::Folder);
        }
        self.spots(path).iter().find_map(|spot| spot.folder.kind(&spot.inner).ok()?)
    }

    /// The names in a folder, in the order of their bytes.
    pub(super) fn list(&self, path: &str) -> BTreeSet<String> {
        let spots = self.spots(path);
        let entries =
            spots.iter().flat_map(|spot| spot.folder.list(&spot.inner).unwrap_or_default());
        let mut names: BTreeSet<String> = entries.map(|(name, _)| name).collect();
        if normal(path).is_some_and(|path| path == "addons") {
            names.extend(self.packs.iter().filter(|p| p.is_add_on()).map(|p| p.name.clone()));
        }
        names
    }

    /// Whether a path is in one of the add-ons given.
    pub(super) fn is_in_an_add_on(&self, path: &str) -> bool {
        self.spots(path).iter().any(|spot| spot.pack.is_some_and(|p| self.packs[p].is_add_on()))
    }

    /// `None` if there is no such file.
    pub(super) fn read(&self, path: &str) -> Fallible<Option<Script>> {
        let name =
            normal(path).ok_or_else(|| Fault::invalid("it lies outside the folders given"))?;
        let spots = self.spots(path);
        // A link that leads out has no kind, and reading it says why.
        let found = spots.iter().find(|spot| !matches!(spot.folder.kind(&spot.inner), Ok(None)));
        let Some(Spot { pack, folder, inner }) = found else { return Ok(None) };
        if matches!(folder.kind(inner), Ok(Some(EntryKind::Folder))) {
            return Err(Fault::invalid("it is a folder"));
        }
        let shown = folder.describe(inner);
        match read_text(*folder, inner) {
            Ok(text) => Ok(Some(Script { name, shown, pack: *pack, text })),
            Err(error) => Err(Fault::new(FileErrorKind::Io, error).in_file(shown)),
        }
    }

    /// The files of a pack under one of its folders, depth first and in the order of their bytes.
    pub(super) fn files(&self, pack: usize, top: &str) -> Fallible<Vec<String>> {
        let root = &self.packs[pack].root;
        match root.kind(top) {
            Ok(None) => Ok(Vec::new()),
            Ok(Some(EntryKind::File)) => Ok(vec![top.to_owned()]),
            _ => (root.walk(top, MOST_ENTRIES))
                .map_err(|error| Fault::new(FileErrorKind::Io, error).in_file(root.describe(top))),
        }
    }
}

/// The path of a file beside another.
pub(super) fn beside(path: &str, name: &str) -> String {
    join(path.rsplit_once('/').map_or("", |(folder, _)| folder), name)
}

pub(super) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}
