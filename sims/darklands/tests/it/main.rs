//! What the traces do not show: invariants, quirks, unreached rules, readers and absurd input.

mod absurd;
mod analysis;
mod counter_examples;
mod invariants;
mod quirks;
mod readers;
mod redraws;
mod stages;
mod support;
mod unreached;
