//! `sametick nethack`.
