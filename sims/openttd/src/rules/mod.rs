//! The game's rules, in its own vocabulary. Section numbers are those of `docs/specs/openttd.md`,
//! and "saves 4.1" is a section of `docs/specs/openttd-saves.md`.

pub(crate) mod cargo;
pub(crate) mod date;
pub(crate) mod error;
pub(crate) mod game_settings;
pub(crate) mod ids;
pub(crate) mod income;
pub(crate) mod industry;
pub(crate) mod inflation;
pub(crate) mod network;
pub(crate) mod orders;
pub(crate) mod packet;
mod packet_list;
pub(crate) mod part;
pub(crate) mod pile;
pub(crate) mod pool;
pub(crate) mod quantities;
pub(crate) mod settings;
pub(crate) mod speed;
pub(crate) mod station;
pub(crate) mod subsidy;
pub(crate) mod travel;
pub(crate) mod vehicle;
