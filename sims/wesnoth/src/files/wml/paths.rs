//! What a path in WML stands for. None leads out of the folders given.

use std::collections::BTreeMap;
use std::io;

use sametick_core::{EntryKind, Folder};

use super::source::Location;
use crate::files::error::{FileError, FileErrorKind};

const MOST_FILE_BYTES: u64 = 64 << 20;
const MAIN: &str = "_main.cfg";

#[derive(Clone, Debug, Default)]
pub(super) struct Roots<'a> {
    folders: Vec<&'a dyn Folder>,
    game_data: Option<usize>,
    addons: BTreeMap<String, usize>,
    /// The name by which an add-on's files have called their own folder.
    own_names: BTreeMap<usize, String>,
}

impl<'a> Roots<'a> {
    pub(super) fn enter(&mut self, folder: &'a dyn Folder) -> usize {
        let same = |known: &&dyn Folder| std::ptr::addr_eq(*known, folder);
        self.folders.iter().position(same).unwrap_or_else(|| {
            self.folders.push(folder);
            self.folders.len() - 1
        })
    }

    pub(super) fn set_game_data(&mut self, folder: &'a dyn Folder) {
        self.game_data = Some(self.enter(folder));
    }

    pub(super) fn has_game_data(&self) -> bool {
        self.game_data.is_some()
    }

    pub(super) fn add_addon(&mut self, folder: &'a dyn Folder) {
        let root = self.enter(folder);
        self.addons.entry(folder.name().to_owned()).or_insert(root);
    }

    /// Where `path` leads from a file in `here`, or `None` if into a folder that was not given.
    pub(super) fn resolve(&self, path: &str, here: &Location) -> Option<Location> {
        if let Some(rest) = path.strip_prefix("./") {
            return Some(here.join(rest));
        }
        if let Some((name, rest)) = addon_part(path) {
            let own = self.own_names.get(&here.root).is_some_and(|own| own == name);
            let root = if own { Some(&here.root) } else { self.addons.get(name) };
            if let Some(&root) = root {
                return Some(Location::top(root).join(rest));
            }
        }
        let root = self.game_data.filter(|_| !path.starts_with('~'))?;
        Some(Location::top(root).join(path))
    }

    /// An add-on's folder often has another name than the one that its includes spell, as a copy
    /// or a checkout has. The first name under which it includes a part of itself is taken as its
    /// own, and this says so if that is not the folder's.
    pub(super) fn learn_own_name(&mut self, path: &str, here: &Location) -> Option<String> {
        let (name, rest) = addon_part(path)?;
        let is_addon = self.addons.values().any(|&root| root == here.root);
        if !is_addon || self.own_names.contains_key(&here.root) {
            return None;
        }
        if self.addons.get(name) == Some(&here.root) {
            self.own_names.insert(here.root, name.to_owned());
            return None;
        }
        let part = Location::top(here.root).join(rest);
        let is_part = !["", MAIN].contains(&part.path.as_str()) && self.exists(&part);
        let elsewhere = self.resolve(path, here).is_some_and(|other| self.exists(&other));
        if !is_part || elsewhere {
            return None;
        }
        self.own_names.insert(here.root, name.to_owned());
        let folder = self.describe(&Location::top(here.root));
        Some(format!("{folder} is taken to be the add-on that its files call `{name}`"))
    }

    pub(super) fn describe(&self, at: &Location) -> String {
        self.folders[at.root].describe(&at.path)
    }

    pub(super) fn kind(&self, at: &Location) -> Result<Option<EntryKind>, FileError> {
        self.folders[at.root].kind(&at.path).map_err(|error| self.unreadable(at, &error))
    }

    pub(super) fn exists(&self, at: &Location) -> bool {
        matches!(self.kind(at), Ok(Some(_)))
    }

    pub(super) fn read(&self, at: &Location) -> Result<Vec<u8>, FileError> {
        let read = self.folders[at.root].read(&at.path, MOST_FILE_BYTES);
        read.map_err(|error| self.unreadable(at, &error))
    }

    /// The files that including a folder gives, and how many entries were looked at.
    pub(super) fn members(&self, at: &Location) -> Result<(Vec<Location>, usize), FileError> {
        if self.kind(&at.join(MAIN))? == Some(EntryKind::File) {
            return Ok((vec![at.join(MAIN)], 1));
        }
        let entries = self.folders[at.root].list(&at.path);
        let entries = entries.map_err(|error| self.unreadable(at, &error))?;
        let mut names = Vec::new();
        for (name, kind) in entries.iter().filter(|(name, _)| !name.starts_with('.')) {
            let main = format!("{name}/{MAIN}");
            match kind {
                EntryKind::File if name.ends_with(".cfg") => names.push(name.clone()),
                EntryKind::Folder if self.kind(&at.join(&main))?.is_some() => names.push(main),
                _ => {}
            }
        }
        names.sort();
        names.sort_by_key(|name| (name != "_initial.cfg", name == "_final.cfg"));
        Ok((names.iter().map(|name| at.join(name)).collect(), entries.len()))
    }

    fn unreadable(&self, at: &Location, error: &io::Error) -> FileError {
        let kind = match error.kind() {
            io::ErrorKind::PermissionDenied if error.raw_os_error().is_none() => {
                FileErrorKind::Outside
            }
            io::ErrorKind::FileTooLarge => FileErrorKind::TooLarge,
            _ => FileErrorKind::Unreadable,
        };
        FileError::new(kind, format_args!("cannot read {}: {error}", self.describe(at)))
    }
}

/// The add-on or campaign that a path leads into, and the rest of the path.
pub(super) fn addon_part(path: &str) -> Option<(&str, &str)> {
    let prefixes = ["~add-ons/", "~/add-ons/", "campaigns/"];
    let inside = prefixes.iter().find_map(|prefix| path.strip_prefix(prefix))?;
    Some(inside.split_once('/').unwrap_or((inside, "")))
}

impl Location {
    pub(super) fn top(root: usize) -> Self {
        Self { root, path: String::new() }
    }

    pub(super) fn join(&self, rest: &str) -> Self {
        let parts = self.path.split('/').chain(rest.split('/'));
        let parts: Vec<&str> = parts.filter(|part| !matches!(*part, "" | ".")).collect();
        Self { root: self.root, path: parts.join("/") }
    }

    pub(super) fn parent(&self) -> Self {
        let path = self.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        Self { root: self.root, path: path.to_owned() }
    }
}
