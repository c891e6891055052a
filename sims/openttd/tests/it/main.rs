//! What the recordings cannot show. Expected numbers come from the spec, worked by hand.

mod absurd;
mod config;
mod false_invariants;
mod invariants;
mod numbers;
mod quirks;
mod refusals;
mod routes;
mod support;
mod unrecorded;
