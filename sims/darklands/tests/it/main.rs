//! What the traces do not show: invariants, quirks, unreached rules, readers and absurd input.

mod absurd;
mod analysis;
mod commands;
mod counter_examples;
mod fights;
mod invariants;
mod quirks;
mod readers;
mod redraws;
mod stages;
mod support;
mod unreached;
