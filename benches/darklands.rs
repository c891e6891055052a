//! Benchmarks of `sametick-darklands`.

fn main() {}
