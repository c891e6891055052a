//! Benchmarks of `sametick-freeciv`.

fn main() {}
