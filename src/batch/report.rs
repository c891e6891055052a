//! The verdicts on many files, and their counts.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use sametick_core::Evidence;
use sametick_core::verify::{Status, Verdict};
use serde::{Serialize, Serializer};

/// One file's result.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FileVerdict {
    /// The file, or the folder that could not be searched.
    #[serde(serialize_with = "lossily")]
    pub path: PathBuf,
    /// What became of it.
    #[serde(flatten)]
    pub verdict: Verdict,
}

fn lossily<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

/// Counts over some files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Totals {
    /// All of them.
    pub traces: u64,
    /// Those that matched.
    pub passed: u64,
    /// Those with a divergence.
    pub diverged: u64,
    /// Those that matched as far as the implementation goes.
    pub incomplete: u64,
    /// Those that could not be checked.
    pub unusable: u64,
    /// The steps that matched.
    pub steps: u64,
    /// The draws of those steps.
    pub draws: u64,
}

impl Totals {
    fn count(&mut self, verdict: &Verdict) {
        self.traces += 1;
        self.steps += verdict.steps;
        self.draws += verdict.draws;
        match verdict.status {
            Status::Passed => self.passed += 1,
            Status::Diverged { .. } if verdict.is_incomplete() => self.incomplete += 1,
            Status::Diverged { .. } => self.diverged += 1,
            Status::Unusable { .. } => self.unusable += 1,
        }
    }
}

/// The traces of one game and evidence grade.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Group {
    /// The part of their sims' names before the dot.
    pub game: String,
    /// Their grade.
    pub evidence: Evidence,
    /// Their counts.
    #[serde(flatten)]
    pub totals: Totals,
}

/// The result of a [`Batch`](super::Batch). Its order does not depend on the number of threads.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BatchReport {
    /// Counts over all files.
    #[serde(flatten)]
    pub totals: Totals,
    /// Counts by game and grade, for the files whose header could be read.
    pub groups: Vec<Group>,
    /// Each file, in the order of the paths given, and by name within a folder.
    pub files: Vec<FileVerdict>,
    /// The number of traces of each sim that was not [kept](super::Batch::keep_sims). They are in
    /// no other count.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub left_out: BTreeMap<String, u64>,
}

impl BatchReport {
    /// The report on traces that were judged elsewhere, each with its name.
    pub fn of(verdicts: impl IntoIterator<Item = (impl Into<PathBuf>, Verdict)>) -> Self {
        let file = |(path, verdict)| FileVerdict { path: Into::into(path), verdict };
        Self::new(verdicts.into_iter().map(file).collect(), BTreeMap::new())
    }

    pub(super) fn new(files: Vec<FileVerdict>, left_out: BTreeMap<String, u64>) -> Self {
        let mut totals = Totals::default();
        let mut groups = BTreeMap::<(&str, Evidence), Totals>::new();
        for FileVerdict { verdict, .. } in &files {
            totals.count(verdict);
            if let Some(trace) = &verdict.trace {
                groups.entry((trace.game(), trace.evidence)).or_default().count(verdict);
            }
        }
        let groups = (groups.into_iter())
            .map(|((game, evidence), totals)| Group { game: game.to_owned(), evidence, totals })
            .collect();
        BatchReport { totals, groups, files, left_out }
    }
}
