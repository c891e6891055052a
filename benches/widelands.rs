//! Benchmarks of `sametick-widelands`.

fn main() {}
