//! Bounded reads of users' files and folders. `-` is standard input.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, ensure};
use sametick_core::DiskFolder;

use super::Console;
use crate::{Dir, File, Input};

/// What messages call an input.
pub fn input_name(path: &Path) -> String {
    if path == "-" { "standard input".to_owned() } else { path.display().to_string() }
}

impl Console {
    /// Says that the command will read this file, so that no output may replace it.
    pub fn will_read(&self, path: &Path) {
        self.reads.add(self.locate(path));
    }

    /// Opens a file for reading.
    pub fn open(&self, path: &Path) -> Result<Box<dyn Read>> {
        if path == "-" {
            let was_taken = self.stdin_is_taken.swap(true, Ordering::Relaxed);
            ensure!(!was_taken, "only one file can come from standard input");
            return Ok(self.stdin());
        }
        self.will_read(path);
        Ok(Box::new(fs::File::open(self.locate(path)).with_context(|| input_name(path))?))
    }

    /// A whole file of at most `most_mib` MiB.
    pub fn read(&self, path: &Path, most_mib: u64) -> Result<File> {
        let name = input_name(path);
        let limit = most_mib << 20;
        let mut bytes = Vec::new();
        self.open(path)?.take(limit + 1).read_to_end(&mut bytes).with_context(|| name.clone())?;
        ensure!(bytes.len() as u64 <= limit, "{name}: larger than the limit of {most_mib} MiB");
        let file = File::new(name, bytes);
        if path != "-"
            && let (Some(parent), Some(own_name)) = (path.parent(), path.file_name())
            && let Ok(folder) = self.open_folder(parent)
        {
            return Ok(file.lying_in(folder, own_name.to_string_lossy()));
        }
        Ok(file)
    }

    /// A folder, whose files are read as they are needed.
    pub fn open_folder(&self, path: &Path) -> Result<Dir> {
        let shown = path.display().to_string();
        ensure!(self.locate(path).join(".").exists(), "{shown}: no such folder");
        let folder = DiskFolder::open(self.locate(path)).with_context(|| shown.clone())?;
        Ok(Dir::new(folder.shown_as(shown).logged_in(self.reads.clone())))
    }

    /// The file or folder that `word` names, or else the word.
    pub(super) fn read_any(&self, word: &Path, most_mib: u64) -> Result<Input> {
        let path = self.locate(word);
        if word != "" && path.is_dir() {
            Ok(self.open_folder(word)?.into())
        } else if word == "-" || (word != "" && path.exists()) {
            Ok(self.read(word, most_mib)?.into())
        } else {
            Ok(Input::Word(word.to_string_lossy().into_owned()))
        }
    }
}
