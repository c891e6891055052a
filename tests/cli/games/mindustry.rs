//! `sametick mindustry`.

mod throughput;
