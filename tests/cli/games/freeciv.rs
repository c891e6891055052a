//! `sametick freeciv`.
