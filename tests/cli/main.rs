//! Tests that drive the real binary.

mod games;
mod support;
