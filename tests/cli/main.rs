//! Tests that drive the real binary, and the library behind it.

mod against;
mod catalogue;
mod diff;
mod every_sim;
mod flags;
mod golden;
mod limits;
mod manual;
mod outputs;
mod questions;
mod run;
mod serve;
mod snapshots;
mod support;
mod sweep;
mod terminal;
mod verify;
