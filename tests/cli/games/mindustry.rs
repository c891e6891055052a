//! `sametick mindustry`.
