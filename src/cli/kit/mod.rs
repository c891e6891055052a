//! What the commands that work on any sim share.
//!
//! A command computes a value that implements [`Report`], writes any files, and ends with
//! [`Output::print`]. It fails with an `anyhow` error, which `main` prints before it exits with 2.

mod files;
mod flags;
mod output;
mod progress;

pub(crate) use files::{
    CONSOLE, CsvWriter, check_paths, open, read_bytes, read_text, write_file, write_page,
};
pub(crate) use flags::{EngineFlag, WorkFlag};
pub(crate) use output::{Output, Report};
pub(crate) use progress::progress_bar;
pub(crate) use sametick_kit::cli::{OutputFile, input_name};
pub(crate) use sametick_kit::render::*;
pub(crate) use sametick_kit::words::parse_count;
