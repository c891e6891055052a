//! The crate's tests, in one binary.

mod absurd;
mod add_ons;
mod allocation;
mod assault;
mod commands;
mod counter_examples;
mod invariants;
mod markup;
mod real_files;
mod saves;
mod seeded;
mod support;
mod traces;
mod untraced;
