//! Benchmarks of `sametick-mindustry`.

fn main() {}
