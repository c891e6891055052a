//! Benchmarks of `sametick-openttd`.

fn main() {}
