//! The sim `freeciv.secfile` (spec section 8.1).

use std::cell::Cell;
use std::collections::BTreeMap;

use sametick_core::{Context, Evidence, Generator, Sim, SimError, SimInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::files::{DataSource, FileError, FileErrorKind, SectionFile, Value};

/// The work of reading one byte, at worst.
const BYTE_WORK: u64 = 10;

/// `freeciv.secfile`: the text format of ruleset files. It has no state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SecfileSim;

/// `freeciv.secfile` needs no setup.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct SecfileSetup {}

/// The operation of `freeciv.secfile`.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct SecfileOp(Operation);

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(inline)]
enum Operation {
    /// Reads `path` among `files`, a map from path to text that stands for the data folders.
    Parse { files: BTreeMap<String, String>, path: String },
}

/// What was read.
#[derive(Debug, Serialize, JsonSchema)]
pub struct SecfileObservation {
    /// Whether the game accepts the file.
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    sections: Option<Vec<SectionView>>,
    /// Why not, in sametick's words.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
struct SectionView {
    name: String,
    entries: Vec<(String, Value)>,
}

/// Counts what is read, since includes can read one file many times.
struct Metered {
    files: BTreeMap<String, String>,
    bytes_read: Cell<u64>,
}

impl DataSource for Metered {
    fn read(&self, path: &str) -> Result<Option<String>, FileError> {
        let text = self.files.read(path)?;
        self.bytes_read.update(|bytes| bytes + text.as_ref().map_or(0, |it| it.len() as u64));
        Ok(text)
    }
}

impl Sim for SecfileSim {
    const INFO: SimInfo = super::info("freeciv.secfile", "The text format of ruleset files")
        .evidence(&[Evidence::Called])
        .example(include_str!("../../scenarios/secfile.toml"));
    type Setup = SecfileSetup;
    type Op = SecfileOp;
    type Observation = SecfileObservation;
    type State = ();

    fn new(_: SecfileSetup, _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self)
    }

    fn apply(
        &mut self,
        SecfileOp(Operation::Parse { files, path }): SecfileOp,
        context: &mut Context<'_>,
    ) -> Result<SecfileObservation, SimError> {
        // The price is known only afterwards. The reader's own limits bound one step.
        let source = Metered { files, bytes_read: Cell::new(0) };
        let read = SectionFile::read(&source, &path);
        context.spend(BYTE_WORK * source.bytes_read.get())?;
        match read {
            Ok(file) => {
                let sections = file.sections().iter().map(|section| {
                    let entries =
                        section.entries.iter().map(|it| (it.name.clone(), it.value.clone()));
                    SectionView { name: section.name.clone(), entries: entries.collect() }
                });
                Ok(SecfileObservation { ok: true, sections: Some(sections.collect()), error: None })
            }
            // A limit is ours, so it says nothing of what the game would do.
            Err(error) if error.kind == FileErrorKind::Limit => Err(SimError::invalid(error)),
            Err(error) => {
                Ok(SecfileObservation { ok: false, sections: None, error: Some(error.to_string()) })
            }
        }
    }

    fn generator(&mut self) -> Option<&mut dyn Generator> {
        None
    }

    fn rng_setup(_: u64) -> Option<sametick_core::Value> {
        None
    }

    fn save(&self) {}

    fn restore((): (), _: &mut Context<'_>) -> Result<Self, SimError> {
        Ok(Self)
    }
}
