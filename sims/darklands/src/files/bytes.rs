//! Lengths and little-endian words.

use std::fmt::Display;

use super::{FileError, FileErrorKind};

pub(super) fn exactly(length: usize, file: &[u8], what: impl Display) -> Result<(), FileError> {
    if file.len() == length {
        return Ok(());
    }
    let fault = if file.len() < length { "ends here" } else { "goes on" };
    let cause = format!("the file {fault}, and {what} has {length} bytes");
    Err(FileError::at(FileErrorKind::Length, file.len().min(length), cause))
}

pub(super) fn at_least(length: usize, file: &[u8], what: &str) -> Result<(), FileError> {
    if file.len() >= length {
        return Ok(());
    }
    let cause = format!("the file ends here, and {what} only at {length:#X}");
    Err(FileError::at(FileErrorKind::Length, file.len(), cause))
}

pub(super) fn word(bytes: &[u8], at: usize) -> i16 {
    i16::from_le_bytes([bytes[at], bytes[at + 1]])
}

pub(super) fn put_words(bytes: &mut [u8], at: usize, words: &[i16]) {
    for (pair, word) in bytes[at..].chunks_exact_mut(2).zip(words) {
        pair.copy_from_slice(&word.to_le_bytes());
    }
}
