//! The traces, and what they cannot show.

mod absurd;
mod allocation;
mod analysis;
mod commands;
mod doubts;
mod effects;
mod invariants;
mod loader;
mod output;
mod quirks;
mod real_files;
mod save_command;
mod save_files;
mod section_files;
mod starvation;
mod support;
mod worklists;
