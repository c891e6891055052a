//! What the traces cannot show. The traces themselves are replayed by the command's tests.

mod absurd;
mod allocation;
mod analysis;
mod effects;
mod invariants;
mod loader;
mod quirks;
mod section_files;
mod starvation;
mod support;
mod worklists;
