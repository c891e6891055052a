//! Running add-ons and data folders as the game does (add-on spec; production spec, section 12).

mod collection;
mod fault;
mod loader;
mod manifest;
mod pack;
mod sandbox;
mod script;
mod tree;

use std::path::Path;
use std::sync::Arc;

use sametick_core::{DiskFolder, Folder};

use super::add_ons::Loaded;
use super::{AddOns, Catalog, Check, FileError, FileErrorKind, Outcome};
use loader::{Mode, Run};
use sandbox::KeyOrder;
use tree::Tree;

/// Lua allows 200 nested C calls, and each may hold frames of ours.
const STACK_BYTES: usize = 32 << 20;

impl Catalog {
    /// The sites that one `init.lua` defines, or all those under a folder. If the path is in an
    /// add-on, the whole add-on is applied first, and the add-on's own folder also stands for the
    /// game's sites that it changes. [`AddOns`] gives the whole game, and takes folders in memory.
    ///
    /// ```no_run
    /// let add_on = sametick_widelands::files::Catalog::load("addons/better_bread.wad")?;
    /// for building in add_on.buildings() {
    ///     println!("{}", building.name());
    /// }
    /// # Ok::<(), sametick_widelands::files::FileError>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, FileError> {
        own_sites(AddOns::new(), path.as_ref())
    }

    /// Like [`load`](Self::load), for an add-on that includes scripts from the game's own data
    /// folder.
    pub fn load_with(path: impl AsRef<Path>, game: impl AsRef<Path>) -> Result<Self, FileError> {
        own_sites(AddOns::new().with_game_data(open(game.as_ref())?), path.as_ref())
    }
}

fn open(path: &Path) -> Result<Arc<dyn Folder>, FileError> {
    match DiskFolder::open(path) {
        Ok(folder) => Ok(Arc::new(folder)),
        Err(error) => Err(FileError::new(FileErrorKind::Io, path, error)),
    }
}

fn own_sites(add_ons: AddOns, path: &Path) -> Result<Catalog, FileError> {
    let add_ons = match path.parent().zip(path.file_name()).filter(|_| path.is_file()) {
        Some((folder, file)) => add_ons.with_path(open(folder)?, Some(file.display().to_string())),
        None => add_ons.with_path(open(path)?, None),
    };
    add_ons.load()?.own_sites()
}

/// Runs the scripts on a thread with room for Lua, and waits for its end.
///
/// The order of `pairs` differs from one start of the game to the next. Here it is fixed; where a
/// script could have noticed it, a second run in the opposite order tells whether it matters.
fn run(tree: &Arc<Tree>, mode: Mode, players: &[String]) -> Result<Run, FileError> {
    let work = || {
        let mut first = loader::run(tree, mode, players, KeyOrder::Ascending);
        if let Some(place) = first.first_use_of_pairs.take()
            && !first.gives_the_same_as(&loader::run(tree, mode, players, KeyOrder::Descending))
        {
            first.warnings.push(format!(
                "the result depends on the order of `pairs` or `next` (first used at {place}), \
                 which changes each time the game starts; here keys come in ascending order"
            ));
        }
        first
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name("widelands-lua".to_owned());
        match thread.stack_size(STACK_BYTES).spawn_scoped(scope, work) {
            Ok(thread) => {
                Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            }
            Err(error) => Err(FileError::new(FileErrorKind::Io, "a thread for Lua", error)),
        }
    })
}

pub(super) fn check(add_ons: &AddOns) -> Result<Check, FileError> {
    let tree = Arc::new(Tree::of(add_ons)?);
    let unoffered: Vec<&FileError> =
        tree.packs.iter().filter_map(|pack| pack.manifest.as_ref()?.as_ref().err()).collect();
    let run = run(&tree, Mode::AsTheGame, &add_ons.tribes)?;
    let mut check = Check {
        enabled: tree.packs.iter().map(|pack| pack.name.clone()).collect(),
        outcome: Outcome::Loads,
        file: None,
        line: None,
        message: None,
        error: None,
        printed: run.printed,
        changes: None,
        warnings: run.warnings,
    };
    match run.game {
        Ok(game) => {
            let none_is_offered = !unoffered.is_empty() && unoffered.len() == tree.packs.len();
            check.changes = (!none_is_offered).then(|| game.changes());
            if let Some(&first) = unoffered.first() {
                check.outcome = Outcome::NotOffered;
                check.error = Some(first.clone());
            }
        }
        Err(fault) if fault.is_a_refusal() => {
            check.outcome = Outcome::Refused;
            (check.file, check.line) = fault.named_by_the_game().unzip();
            check.error = Some(fault.into());
        }
        Err(fault) => return Err(fault.into()),
    }
    let others = unoffered.iter().filter(|&&error| Some(error) != check.error.as_ref());
    check.warnings.extend(others.map(|error| format!("not offered: {error}")));
    check.message = check.error.as_ref().map(FileError::to_string);
    Ok(check)
}

pub(super) fn load(add_ons: &AddOns) -> Result<Loaded, FileError> {
    let tree = Arc::new(Tree::of(add_ons)?);
    let run = run(&tree, Mode::Forgiving, &[])?;
    let mut game = run.game?;
    game.catalog.warnings = run.warnings;
    let named = tree.packs.iter().rfind(|pack| pack.named.is_some());
    Ok(Loaded {
        game: game.catalog,
        own: game.own,
        path: named.map(|pack| pack.root.describe(pack.named.as_deref().unwrap_or_default())),
        is_add_on: named.is_some_and(|pack| pack.is_add_on()),
    })
}
