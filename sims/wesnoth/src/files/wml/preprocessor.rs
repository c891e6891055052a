//! The preprocessor's state, and its way into files (spec 10.1).

use std::collections::BTreeMap;
use std::collections::hash_map::HashMap;
use std::rc::Rc;

use sametick_core::{EntryKind, Folder};

use super::node::Node;
use super::parser;
use super::paths::Roots;
use super::scanner::{Scanner, Surroundings};
use super::source::{Expansion, Location, Origin, Place, Text};
use crate::files::error::{FileError, FileErrorKind};

/// The bytes of work that any reading may do.
const BASE_WORK: usize = 32 << 20;
/// What each byte of its files adds to that.
const WORK_PER_BYTE: usize = 200;
const MOST_WORK: usize = 1 << 30;
/// The work of asking a folder about one name.
pub(super) const LOOKUP_WORK: usize = 2_000;

/// A `#define`.
#[derive(Debug)]
pub(super) struct Macro {
    pub(super) parameters: Vec<Vec<u8>>,
    /// The optional parameters, with their defaults.
    pub(super) optional: Vec<(Vec<u8>, Rc<Text>)>,
    pub(super) body: Rc<Text>,
}

/// Reads WML files with their macros and includes. Macros stay defined from one
/// [`read`](Self::read) to the next, and a clone has its own.
///
/// No include leads outside the folders given. Text that nests more than 100 deep, or that grows
/// past 32 MiB and 200 times its files, is refused.
///
/// ```
/// use sametick_core::MemoryFolder;
/// use sametick_wesnoth::files::Preprocessor;
///
/// let mut folder = MemoryFolder::new("campaign");
/// folder.insert("gold.cfg", "#define GOLD AMOUNT\n gold={AMOUNT}\n#enddef")?;
/// folder.insert("_main.cfg", "{./gold.cfg}\n#ifdef HARD\n {GOLD 80}\n#endif")?;
/// let mut wml = Preprocessor::new();
/// wml.define("HARD");
/// assert_eq!(wml.read(&folder, "_main.cfg")?.get("gold"), Some("80"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Preprocessor<'a> {
    pub(super) roots: Roots<'a>,
    pub(super) macros: HashMap<Vec<u8>, Rc<Macro>>,
    pub(super) notes: Vec<String>,
    files: BTreeMap<Location, Rc<Text>>,
    work: usize,
    work_allowed: usize,
}

impl Default for Preprocessor<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a> Preprocessor<'a> {
    /// A preprocessor that knows only `WESNOTH_VERSION`.
    pub fn new() -> Self {
        let mut wml = Self {
            roots: Roots::default(),
            macros: HashMap::new(),
            notes: Vec::new(),
            files: BTreeMap::new(),
            work: 0,
            work_allowed: 0,
        };
        wml.define_as("WESNOTH_VERSION", crate::VERSION);
        wml
    }

    /// Defines an empty macro, as the game does for a difficulty or a campaign.
    pub fn define(&mut self, name: &str) {
        self.define_as(name, "");
    }

    fn define_as(&mut self, name: &str, body: &str) {
        let origin = Rc::new(Origin { name: "the game".to_owned(), folder: Location::top(0) });
        let macro_name = Some(name.to_owned());
        let body = Rc::new(Text { bytes: body.into(), origin, first_line: 1, macro_name });
        let definition = Macro { parameters: Vec::new(), optional: Vec::new(), body };
        self.macros.insert(name.into(), Rc::new(definition));
    }

    /// Gives the game's `data` folder, from which plain paths such as `{core/macros/}` start.
    pub fn set_game_data(&mut self, folder: &'a dyn Folder) {
        self.roots.set_game_data(folder);
    }

    /// Lets `~add-ons/NAME` and `campaigns/NAME` lead into a folder of that name.
    pub fn add_addon(&mut self, folder: &'a dyn Folder) {
        self.roots.add_addon(folder);
    }

    /// Preprocesses and parses the file or folder at `path`.
    pub fn read(&mut self, folder: &'a dyn Folder, path: &str) -> Result<Node, FileError> {
        Ok(self.read_traced(folder, path)?.0)
    }

    /// What had to be guessed so far.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The work of the last reading, in bytes.
    pub(crate) fn work(&self) -> usize {
        self.work
    }

    /// The tree, and what can say where each of its nodes was written.
    pub(in crate::files) fn read_traced(
        &mut self,
        folder: &'a dyn Folder,
        path: &str,
    ) -> Result<(Node, Expansion), FileError> {
        self.files.clear();
        self.work = 0;
        self.work_allowed = BASE_WORK;
        let start = Location::top(self.roots.enter(folder)).join(path);
        let mut out = Expansion::default();
        self.include(&start, None, Surroundings::default(), &mut out)?;
        let tree =
            parser::parse(&out.bytes).map_err(|fault| out.blame(fault.offset, fault.error))?;
        Ok((tree, out))
    }

    pub(super) fn include(
        &mut self,
        at: &Location,
        caller: Option<&Place>,
        surroundings: Surroundings,
        out: &mut Expansion,
    ) -> Result<(), FileError> {
        let blame = |error| match caller {
            Some(caller) => caller.blame(error),
            None => error,
        };
        for file in self.files_at(at).map_err(blame)? {
            let text = self.load(file).map_err(blame)?;
            let parameters = BTreeMap::new();
            Scanner::new(self, text, caller.cloned(), &parameters, surroundings).run(out)?;
        }
        Ok(())
    }

    fn files_at(&mut self, at: &Location) -> Result<Vec<Location>, FileError> {
        self.spend(LOOKUP_WORK)?;
        match self.roots.kind(at)? {
            Some(EntryKind::File) => Ok(vec![at.clone()]),
            Some(EntryKind::Folder) => {
                let (files, entries) = self.roots.members(at)?;
                self.spend(entries.saturating_mul(LOOKUP_WORK))?;
                Ok(files)
            }
            None => {
                let message = format!("there is no {}", self.roots.describe(at));
                Err(FileError::new(FileErrorKind::Missing, message))
            }
        }
    }

    fn load(&mut self, file: Location) -> Result<Rc<Text>, FileError> {
        if let Some(text) = self.files.get(&file) {
            return Ok(Rc::clone(text));
        }
        let mut bytes = self.roots.read(&file)?;
        if bytes.contains(&b'\r') {
            bytes.retain(|&byte| byte != b'\r');
        }
        let earned = bytes.len().saturating_mul(WORK_PER_BYTE).saturating_add(2 * LOOKUP_WORK);
        self.work_allowed = self.work_allowed.saturating_add(earned).min(MOST_WORK);
        let origin = Rc::new(Origin { name: self.roots.describe(&file), folder: file.parent() });
        let text = Rc::new(Text { bytes, origin, first_line: 1, macro_name: None });
        self.files.insert(file, Rc::clone(&text));
        Ok(text)
    }

    pub(super) fn spend(&mut self, work: usize) -> Result<(), FileError> {
        self.work = self.work.saturating_add(work);
        if self.work <= self.work_allowed {
            return Ok(());
        }
        let limit = self.work_allowed >> 20;
        let message = format!("macros and includes expand past the limit of {limit} MiB");
        Err(FileError::new(FileErrorKind::TooLarge, message))
    }
}
