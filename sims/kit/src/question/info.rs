//! What a question says of itself.

use serde::Serialize;

/// A question's name, help and outputs.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct QuestionInfo {
    /// Its word after the game's, as in `sametick nethack speed`.
    pub name: &'static str,
    /// What it answers, in one line.
    pub about: &'static str,
    /// What `--help` adds below the flags, which ends with `Example:` and a command.
    pub help: &'static str,
    /// What its answer can be written as, besides text and JSON.
    pub outputs: &'static [Output],
    /// Whether it pays from the budget, and so takes `--max-work`.
    pub is_metered: bool,
    /// Whether it takes `--engine`.
    pub has_engines: bool,
    /// Whether it reads a clock, so that two answers differ.
    pub is_timed: bool,
}

impl QuestionInfo {
    /// A question that pays from the budget and has no outputs yet.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        Self {
            name,
            about,
            help: "",
            outputs: &[],
            is_metered: true,
            has_engines: false,
            is_timed: false,
        }
    }

    /// Gives the text below the flags.
    #[must_use]
    pub const fn help(self, help: &'static str) -> Self {
        Self { help, ..self }
    }

    /// Lists its outputs.
    #[must_use]
    pub const fn outputs(self, outputs: &'static [Output]) -> Self {
        Self { outputs, ..self }
    }

    /// Says that fixed limits bound its work, so that it needs no budget.
    #[must_use]
    pub const fn unmetered(self) -> Self {
        Self { is_metered: false, ..self }
    }

    /// Says that it runs a sim with two engines.
    #[must_use]
    pub const fn with_engines(self) -> Self {
        Self { has_engines: true, ..self }
    }

    /// Says that it reads a clock.
    #[must_use]
    pub const fn timed(self) -> Self {
        Self { is_timed: true, ..self }
    }
}

/// A way to write an answer, and the flag that asks for it.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Output {
    /// The flag, without its dashes.
    pub name: &'static str,
    /// The flag's help.
    pub help: &'static str,
    /// Whether it is several files in a folder.
    pub is_folder: bool,
}

impl Output {
    /// `--html FILE`, from [`Answer::page`](crate::Answer::page).
    pub const fn html(help: &'static str) -> Self {
        Self::file("html", help)
    }

    /// `--csv FILE`, from [`Answer::spreadsheet`](crate::Answer::spreadsheet).
    pub const fn csv(help: &'static str) -> Self {
        Self::file("csv", help)
    }

    /// `--NAME FILE`, from [`Answer::files`](crate::Answer::files).
    pub const fn file(name: &'static str, help: &'static str) -> Self {
        Self { name, help, is_folder: false }
    }

    /// `--NAME DIR`, from [`Answer::files`](crate::Answer::files).
    pub const fn folder(name: &'static str, help: &'static str) -> Self {
        Self { name, help, is_folder: true }
    }
}
