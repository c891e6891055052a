//! The recordings, and what they do not show: quirks by name, invariants, analyses and readers.

mod absurd;
mod add_ons;
mod analysis;
mod commands;
mod economy;
mod faults;
mod generate;
mod invariants;
mod library;
mod lua;
mod quirks;
mod recorded_add_ons;
mod sandbox;
mod soldiers;
mod support;
mod syntax;
mod training;
mod unrecorded;
