//! What the recordings cannot show: quirks by name, invariants, untraced rules and bad input.

mod absurd;
mod commands;
mod counter_examples;
mod generator;
mod invariants;
mod layouts;
mod odds;
mod quirks;
mod readers;
mod support;
mod untraced;
