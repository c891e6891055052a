//! Everything that the tools know of a game.

use sametick_core::{SimKind, UnknownName};

use serde_json::{Value as Json, json};

use crate::QuestionKind;

/// A game's one descriptor. It drives the command, `serve`, fuzzing and the tests.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Game {
    /// Its word in commands, in its sims' names and under `traces`.
    pub name: &'static str,
    /// A line for `--help`, which starts with the original's title.
    pub about: &'static str,
    /// Its sims, each with its example scenario.
    pub sims: &'static [SimKind],
    /// Its questions, each with its example.
    pub questions: &'static [QuestionKind],
    /// Its readers of users' files.
    pub readers: &'static [Reader],
    /// What its traces add up to.
    pub recordings: Recordings,
}

impl Game {
    /// A game with nothing in it yet.
    pub const fn new(name: &'static str, about: &'static str) -> Self {
        let recordings = Recordings { traces: 0, steps: 0, draws: 0 };
        Self { name, about, sims: &[], questions: &[], readers: &[], recordings }
    }

    /// Lists its sims.
    #[must_use]
    pub const fn sims(self, sims: &'static [SimKind]) -> Self {
        Self { sims, ..self }
    }

    /// Lists its questions.
    #[must_use]
    pub const fn questions(self, questions: &'static [QuestionKind]) -> Self {
        Self { questions, ..self }
    }

    /// Lists its readers.
    #[must_use]
    pub const fn readers(self, readers: &'static [Reader]) -> Self {
        Self { readers, ..self }
    }

    /// States the totals of its traces, so that a test notices one that goes missing.
    #[must_use]
    pub const fn recordings(self, traces: u64, steps: u64, draws: u64) -> Self {
        Self { recordings: Recordings { traces, steps, draws }, ..self }
    }

    /// Its sims, and its questions with their fields, for a front end in another language.
    pub fn describe(&self) -> Json {
        let question = |question: &QuestionKind| {
            let mut described = json!(question.info());
            described["fields"] = json!(question.fields());
            described
        };
        json!({
            "name": self.name,
            "about": self.about,
            "sims": self.sims.iter().map(SimKind::info).collect::<Vec<_>>(),
            "questions": self.questions.iter().map(question).collect::<Json>(),
        })
    }

    /// The question called `GAME.QUESTION`, in any letter case.
    pub fn find_question<'a>(
        games: &'a [Self],
        name: &str,
    ) -> Result<&'a QuestionKind, UnknownName> {
        let mut names = Vec::new();
        for game in games {
            for question in game.questions {
                let full_name = format!("{}.{}", game.name, question.info().name);
                if full_name.eq_ignore_ascii_case(name) {
                    return Ok(question);
                }
                names.push(full_name);
            }
        }
        Err(UnknownName::new("question", name, names.iter().map(String::as_str)))
    }
}

/// The totals of a game's traces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recordings {
    /// The number of files.
    pub traces: u64,
    /// The steps in them.
    pub steps: u64,
    /// The draws in them.
    pub draws: u64,
}

/// A reader of one kind of file, as a fuzzer sees it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Reader {
    /// The kind of file, as one word.
    pub name: &'static str,
    /// Reads the bytes and drops the result. No bytes may make it panic or run on.
    pub read: fn(&[u8]),
}

impl Reader {
    /// A reader with this name.
    pub const fn new(name: &'static str, read: fn(&[u8])) -> Self {
        Self { name, read }
    }
}
