//! The readers of the games' own files.

pub const TARGETS: &[(&str, crate::Target)] = &[];
