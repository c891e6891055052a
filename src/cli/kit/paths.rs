//! The check that a command's files are all different ones.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

/// Refuses an output that would replace an input or another output, and a second reader of
/// standard input. Call it before any work.
pub(crate) fn check_paths(
    inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    outputs: &[&Option<PathBuf>],
) -> Result<()> {
    let (piped, files): (Vec<_>, Vec<_>) = inputs.into_iter().partition(|it| it.as_ref() == "-");
    ensure!(piped.len() <= 1, "only one file can come from standard input");
    let read: BTreeSet<_> = files.iter().filter_map(|it| it.as_ref().canonicalize().ok()).collect();
    let mut written = BTreeSet::new();
    for output in outputs.iter().copied().flatten().filter(|path| **path != *"-") {
        let name = output.display();
        // A path that cannot be resolved gets its error when it is written.
        let Ok(file) = output.canonicalize().or_else(|_| std::path::absolute(output)) else {
            continue;
        };
        ensure!(!read.contains(&file), "{name} is an input, and an output would replace it");
        ensure!(
            written.insert(file),
            "{name} is named twice, and one output would replace the other"
        );
    }
    Ok(())
}
