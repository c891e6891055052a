//! The add-ons of a game, in the player's order.

use std::collections::BTreeSet;
use std::sync::Arc;

use sametick_core::Folder;

use super::{Catalog, Check, FileError, FileErrorKind};

/// The add-ons of a game, in the player's order, on top of the shipped definitions. Reading any
/// takes the feature `lua`.
///
/// The files need not be trusted. They see only the folders given, and their instructions, memory
/// and time are limited. Nothing runs on once a call has returned.
///
/// ```
/// # #[cfg(feature = "lua")] {
/// use std::sync::Arc;
/// use sametick_core::MemoryFolder;
/// use sametick_widelands::files::{AddOns, Outcome};
///
/// let mut folder = MemoryFolder::new("deep_bins.wad");
/// folder.insert("postload.lua", r#"wl.Descriptions():modify_unit(
///     "productionsite", "barbarians_bakery", "input", "modify_ware", "wheat", 12)"#)?;
/// let add_ons = AddOns::new().with(Arc::new(folder));
///
/// let bakery = add_ons.catalog()?.find("barbarians_bakery")?.kind.clone();
/// assert_eq!(bakery.definition().inputs[1].amount, 12);
/// assert_eq!(add_ons.check()?.outcome, Outcome::NotOffered, "it has no manifest yet");
/// # }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct AddOns {
    pub(super) sources: Vec<Source>,
    pub(super) game_data: Option<Arc<dyn Folder>>,
    pub(super) tribes: Vec<String>,
}

#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "lua"), expect(dead_code, reason = "only Lua can read it"))]
pub(super) enum Source {
    /// An add-on's own folder.
    AddOn(Arc<dyn Folder>),
    /// A folder, or a file in it, anywhere in an add-on or a data folder.
    Path(Arc<dyn Folder>, Option<String>),
}

/// All the sites of a game, and which of them come from the last path that was named.
#[cfg_attr(not(feature = "questions"), expect(dead_code, reason = "the questions compare by it"))]
pub(crate) struct Loaded {
    pub(crate) game: Catalog,
    pub(crate) own: BTreeSet<String>,
    /// That path, as messages show it.
    pub(crate) path: Option<String>,
    /// Whether it is in an add-on, and not in a data folder, which stands for itself.
    pub(crate) is_add_on: bool,
}

#[cfg(any(feature = "lua", feature = "questions"))]
impl Loaded {
    /// The sites that come from the path, of which there has to be one.
    pub(crate) fn own_sites(self) -> Result<Catalog, FileError> {
        let own = self.game.only(&self.own);
        if own.buildings.is_empty() && own.schools.is_empty() {
            let reasons: String = own.warnings.iter().map(|why| format!("\n- {why}")).collect();
            let cause = format!("no production site is defined or changed here{reasons}");
            return Err(FileError::new(FileErrorKind::Empty, self.path.unwrap_or_default(), cause));
        }
        Ok(own)
    }
}

impl AddOns {
    /// The game without add-ons.
    pub fn new() -> Self {
        Self::default()
    }

    /// Enables an add-on, after the others.
    #[must_use]
    pub fn with(mut self, add_on: Arc<dyn Folder>) -> Self {
        self.sources.push(Source::AddOn(add_on));
        self
    }

    /// Supplies the game's data folder, for the scripts that add-ons include.
    #[must_use]
    pub fn with_game_data(mut self, folder: Arc<dyn Folder>) -> Self {
        self.game_data = Some(folder);
        self
    }

    /// Adds a player of this tribe. The game loads, and so checks, only the tribes that are played.
    /// With no player, they are its own five.
    #[must_use]
    pub fn with_player(mut self, tribe: &str) -> Self {
        self.tribes.push(tribe.to_owned());
        self
    }

    /// Adds whatever holds a folder, or a file in it: an add-on, or else a data folder.
    #[must_use]
    #[cfg(any(feature = "lua", feature = "questions"))]
    pub(crate) fn with_path(mut self, folder: Arc<dyn Folder>, file: Option<String>) -> Self {
        self.sources.push(Source::Path(folder, file));
        self
    }

    /// What the game would do, by its own rules. An error means that sametick cannot tell: a file
    /// is unreadable, passes a limit, or needs a part of the game that is not here.
    pub fn check(&self) -> Result<Check, FileError> {
        #[cfg(feature = "lua")]
        return super::lua::check(self);
        #[cfg(not(feature = "lua"))]
        Err(self.needs_lua())
    }

    /// Every site of the game with these add-ons. A folder in mid-work is taken too: what the game
    /// would refuse but has no bearing on the figures, such as a missing manifest or icon, is among
    /// the [warnings](Catalog::warnings).
    pub fn catalog(&self) -> Result<Catalog, FileError> {
        self.load().map(|loaded| loaded.game)
    }

    pub(crate) fn load(&self) -> Result<Loaded, FileError> {
        if self.sources.is_empty() {
            let game = Catalog::shipped().clone();
            return Ok(Loaded { game, own: BTreeSet::new(), path: None, is_add_on: false });
        }
        #[cfg(feature = "lua")]
        return super::lua::load(self);
        #[cfg(not(feature = "lua"))]
        Err(self.needs_lua())
    }

    #[cfg(not(feature = "lua"))]
    fn needs_lua(&self) -> FileError {
        let path = match self.sources.first() {
            Some(Source::AddOn(folder) | Source::Path(folder, _)) => folder.describe(""),
            None => "add-ons".to_owned(),
        };
        let cause = "this build has no Lua, so it answers only for the game's own sites; the \
                     installed command reads folders, as does any build with the feature `lua`";
        FileError::new(FileErrorKind::Unsupported, path, cause)
    }
}
