//! The crate's tests, in one binary.

mod real_files;
mod support;
mod traces;
