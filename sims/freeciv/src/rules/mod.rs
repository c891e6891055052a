//! The game's rules: typed state, and the methods that change it.

pub(crate) mod city;
pub(crate) mod clause;
pub(crate) mod condition;
pub(crate) mod effects;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod facts;
mod growth;
pub(crate) mod ids;
mod index;
pub(crate) mod lore;
mod loss;
pub(crate) mod names;
pub mod output;
pub(crate) mod plague;
pub(crate) mod requirement;
pub(crate) mod ruleset;
mod saved;
mod starvation;
mod turn;
pub(crate) mod unit;
pub(crate) mod verdict;
pub mod worklist;
pub(crate) mod world;
