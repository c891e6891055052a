//! The recordings, and what they cannot show: quirks by name, invariants, untraced rules, the
//! analysis and bad input.

mod absurd;
mod answers;
mod check;
mod commands;
mod counter_examples;
mod invariants;
mod odds;
mod quirks;
mod reasons;
mod recordings;
mod support;
mod untraced;
