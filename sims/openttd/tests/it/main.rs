//! The recordings, and what they cannot show. Expected numbers are the original's, or are worked
//! out from the spec.

mod absurd;
mod commands;
mod config;
mod false_invariants;
mod invariants;
mod numbers;
mod planning;
mod quirks;
mod refusals;
mod routes;
mod saves;
mod support;
mod travel;
mod unrecorded;
