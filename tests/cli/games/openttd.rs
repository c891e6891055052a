//! `sametick openttd`.
