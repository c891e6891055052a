#![doc = include_str!("../README.md")]

pub mod analysis;
pub mod files;
#[cfg(test)]
mod planted_fault;
#[cfg(feature = "questions")]
pub mod questions;
mod rng;
mod rules;
pub mod save;
pub mod sim;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use fixed::types::{U8F8, U12F4, U16F16};
use sametick_core::SimKind;
pub use sametick_core::{Budget, Draw, Generator, Ledger, OverBudget, UnknownName};

#[cfg(feature = "questions")]
pub use questions::GAME;
pub use rng::Rng;
pub use rules::cargo::{Cargo, Climate, UnknownCargo};
pub use rules::date::Date;
pub use rules::error::RuleError;
pub use rules::game_settings::GameSettings;
pub use rules::ids::{IndustryId, Label, Owner, Source, StationId, SubsidyId, TownId, VehicleId};
pub use rules::income::{
    Stage, Tariff, TimeFactor, callback_argument, callback_income, income, transfer_credit,
    unwrapped_income,
};
pub use rules::industry::Industry;
pub use rules::inflation::Inflation;
pub use rules::network::books::Books;
pub use rules::network::{Event, Network, NetworkSpec};
pub use rules::orders::{Arrival, Fate, Load, Unload};
pub use rules::packet::Packet;
pub use rules::part::{Part, PartSpec, Sections};
pub use rules::pile::{Discarded, Pile};
pub use rules::pool::PACKET_LIMIT;
pub use rules::quantities::{Age, Money, TICKS_PER_DAY, Ticks, Tile, Tiles, Units};
pub use rules::settings::Settings;
pub use rules::speed::{Speed, SpeedUnit};
pub use rules::station::{Station, StationSpec};
pub use rules::subsidy::Subsidy;
pub use rules::travel::{Pace, Travel};
pub use rules::vehicle::{Bill, Vehicle, VehicleKind, VehicleSpec};

/// This game's sims, for a registry.
pub const SIMS: &[SimKind] = &[
    SimKind::of::<sim::IncomeSim>(),
    SimKind::of::<sim::PacketsSim>(),
    SimKind::of::<sim::NetworkSim>(),
];
