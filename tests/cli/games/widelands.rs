//! `sametick widelands`.
