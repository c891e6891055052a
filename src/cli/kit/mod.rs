//! What every command shares: reading and writing files, and rendering text, tables and pages.
//!
//! A command computes a value that implements [`Report`], writes any files, and ends with
//! [`Output::print`]. It fails with an `anyhow` error, which `main` prints before it exits with 2.

mod chart;
mod files;
mod flags;
mod output;
mod page;
mod paths;
mod progress;
mod table;
mod text;

pub(crate) use chart::{BarChart, LineChart};
pub(crate) use files::{OutputFile, input_name, open, read_bytes, read_text, write_file};
pub(crate) use flags::{EngineFlag, WorkFlag, choose, parse_count, parse_positive};
pub(crate) use output::{Output, Report};
pub(crate) use page::{warning_notes, write_page};
pub(crate) use paths::check_paths;
pub(crate) use progress::progress_bar;
pub(crate) use table::{Cell, CsvWriter, Table};
pub(crate) use text::{Text, Tone, counted, grouped, per_mille, percent, source_error};
