//! Reading buildings from the game's Lua files (spec section 12).

mod assemble;
mod folder;
mod sandbox;
mod script;
mod tables;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use super::{Catalog, FileError};
use folder::{DataFolder, Entry};
use tables::Found;

const PATIENCE: Duration = Duration::from_secs(5);
const PATIENCE_PER_FILE: Duration = Duration::from_millis(5);
/// Lua allows 200 nested C calls, and each may hold frames of ours.
const STACK_BYTES: usize = 32 << 20;

/// What the thread that waits shares with the one that runs Lua.
#[derive(Default)]
struct Watch {
    current_entry: AtomicUsize,
    given_up: AtomicBool,
}

impl Catalog {
    /// Runs one `init.lua`, or all those under a folder, and gives the production sites that they
    /// define. Workers come from the surrounding data folder or add-on, or else from the game.
    ///
    /// The files need not be trusted. They have no `io`, `os`, `debug`, `require` or binary chunks,
    /// `include` stays inside the data folder, and instructions, memory and time are limited.
    /// Lua cannot be interrupted inside one library call, such as a pathological `string.find`.
    /// The load then still fails after about five seconds, but its thread runs on until that call
    /// returns; a server should load strangers' files in a process of their own.
    ///
    /// ```no_run
    /// let add_on = sametick_widelands::files::Catalog::load("addons/better_bread.wad")?;
    /// for building in add_on.buildings() {
    ///     println!("{}", building.name());
    /// }
    /// # Ok::<(), sametick_widelands::files::FileError>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        load(DataFolder::around(path.as_ref(), None)?)
    }

    /// Like [`load`](Self::load), for an add-on that includes scripts from the game's own data
    /// folder.
    pub fn load_with(path: impl AsRef<Path>, game: impl AsRef<Path>) -> Result<Self, FileError> {
        load(DataFolder::around(path.as_ref(), Some(game.as_ref()))?)
    }
}

fn failure(path: impl Into<PathBuf>, cause: impl ToString) -> FileError {
    FileError { path: path.into(), place: None, cause: cause.to_string() }
}

/// Counting instructions cannot bound time, since a single one may copy megabytes or search for
/// ever. So Lua runs on a thread of its own, and this one waits for it only so long.
fn load(folder: DataFolder) -> Result<Catalog, FileError> {
    let entries = Arc::new(folder.entries()?);
    let (folder, watch) = (Arc::new(folder), Arc::new(Watch::default()));
    let (sender, receiver) = mpsc::channel();
    let shared = (folder.clone(), entries.clone(), watch.clone());
    (std::thread::Builder::new().name("widelands-lua".to_owned()).stack_size(STACK_BYTES))
        .spawn(move || _ = sender.send(run_all(&shared.0, &shared.1, &shared.2)))
        .map_err(|error| failure(folder.given(), error))?;
    let patience = PATIENCE + PATIENCE_PER_FILE * entries.len() as u32;
    let found = receiver.recv_timeout(patience).map_err(|_| {
        watch.given_up.store(true, Ordering::Relaxed);
        let file = folder.shown(&entries[watch.current_entry.load(Ordering::Relaxed)].path);
        let seconds = patience.as_secs();
        failure(file, format!("still running after {seconds} seconds; is there an endless loop?"))
    })?;
    assemble::catalog(found?)
}

fn run_all(
    folder: &Arc<DataFolder>,
    entries: &[Entry],
    watch: &Arc<Watch>,
) -> Result<Found, FileError> {
    let mut found = Found::default();
    // A data folder has other `init.lua` files too, which need parts of the game that are not here.
    let mut passed_over = Vec::new();
    for (index, entry) in entries.iter().enumerate() {
        watch.current_entry.store(index, Ordering::Relaxed);
        let script = folder.read(&entry.path)?;
        let matters = script.mentions(&tables::WORKER_METHODS)
            || (entry.is_asked_for && script.may_define_a_site());
        if !matters && !entry.is_asked_for {
            continue;
        }
        let sites_before = found.sites.len();
        match sandbox::run(script, &entry.path, folder, watch, &mut found) {
            Err(stop) if matters || stop.hit_a_limit => return Err(stop.error),
            Err(stop) => passed_over.push(stop.error),
            Ok(()) => {}
        }
        if !entry.is_asked_for {
            found.sites.truncate(sites_before);
        }
    }
    if found.sites.is_empty() {
        let nothing = || failure(folder.given(), "no production site is defined here");
        return Err(passed_over.into_iter().next().unwrap_or_else(nothing));
    }
    if let Some(first) = passed_over.first() {
        found.warnings.insert(format!(
            "of the files that name no site or worker, {} did not run; the first is {first}",
            passed_over.len()
        ));
    }
    Ok(found)
}
