//! Every sametick sim behind one registry, and the tools that work on any of them.
//!
//! To embed one game, depend on its own crate instead: it is smaller, and typed.

// The command uses the library by its public names, as any other program would.
#[cfg(feature = "cli")]
extern crate self as sametick;

pub mod against;
pub mod batch;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod divergence;
mod observe;
pub mod protocol;
mod registry;
pub mod scenario;
pub mod schema;
pub mod sweep;

pub use registry::{games, sims};
pub use sametick_kit::Game;

/// Compiles and runs the guide's example.
#[cfg(doctest)]
#[doc = include_str!("../docs/adding-a-game.md")]
struct AddingAGame;
