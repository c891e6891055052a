//! `sametick darklands`.
