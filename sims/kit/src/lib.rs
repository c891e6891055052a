#![doc = include_str!("../README.md")]

#[cfg(feature = "cli")]
pub mod cli;
mod error;
mod game;
mod input;
mod progress;
mod question;
pub mod render;
#[cfg(feature = "testing")]
pub mod testing;
pub mod words;

pub use error::{Error, ErrorKind};
pub use game::{Game, Reader, Recordings};
pub use input::{Dir, File, Input};
pub use progress::Progress;
pub use question::{
    Answer, Answered, Field, FieldKind, Output, Question, QuestionInfo, QuestionKind, from_flags,
};

/// What [`spelled_as_text`] expands to.
#[doc(hidden)]
pub mod __private {
    pub use {schemars, serde};
}
