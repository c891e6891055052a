//! Finding the traces in a folder.

use std::fs;
use std::path::{Path, PathBuf};

use sametick_core::trace::{TraceError, TraceErrorKind};
use walkdir::WalkDir;

fn has_trace_name(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    name.ends_with(".jsonl") || name.ends_with(".jsonl.gz")
}

pub(super) fn search(folder: &Path) -> Vec<(PathBuf, Result<u64, TraceError>)> {
    let unreadable = |cause: &dyn std::fmt::Display| TraceError::new(TraceErrorKind::Io, cause);
    let mut files = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        match entry {
            Ok(entry) if has_trace_name(entry.path()) && !entry.file_type().is_dir() => {
                let size = match fs::metadata(entry.path()) {
                    Ok(found) if found.is_file() => Ok(found.len()),
                    // Opening a pipe that nobody writes to would never return.
                    Ok(_) => Err(unreadable(&"not a regular file")),
                    Err(error) => Err(error.into()),
                };
                files.push((entry.into_path(), size));
            }
            Ok(_) => {}
            Err(error) => {
                files.push((error.path().unwrap_or(folder).to_owned(), Err(unreadable(&error))));
            }
        }
    }
    if files.is_empty() {
        let error = unreadable(&"no trace (*.jsonl or *.jsonl.gz) in this folder");
        files.push((folder.to_owned(), Err(error)));
    }
    files
}
