//! Benchmarks of `sametick-nethack`.

fn main() {}
