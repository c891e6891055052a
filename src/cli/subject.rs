//! The sim or question that `schema` and `example` are about.

use std::ffi::OsStr;

use anyhow::Result;
use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use sametick::Game;
use sametick_core::{SimKind, UnknownName};
use sametick_kit::QuestionKind;

pub(super) enum Subject {
    Sim(SimKind),
    /// With its name as `GAME.QUESTION`.
    Question(String, &'static QuestionKind),
}

#[derive(Debug, clap::Args)]
pub(super) struct SubjectArgs {
    /// A sim as `list` names it, or the game of a question
    #[arg(value_name = "SIM|GAME", value_parser = AnyName, hide_possible_values = true)]
    name: String,
    /// One of that game's questions
    question: Option<String>,
}

impl SubjectArgs {
    /// `GAME.QUESTION` will do for a question too, unless a sim has that name.
    pub(super) fn find(&self) -> Result<Subject> {
        let name = match &self.question {
            Some(question) => format!("{}.{question}", self.name).to_lowercase(),
            None => self.name.to_lowercase(),
        };
        let question = Game::find_question(sametick::games(), &name);
        if self.question.is_some() {
            return Ok(Subject::Question(name, question?));
        }
        match (SimKind::find(sametick::sims(), &name), question) {
            (Ok(sim), _) => Ok(Subject::Sim(sim)),
            (_, Ok(question)) => Ok(Subject::Question(name, question)),
            _ => Err(UnknownName::new("sim", &name, names().iter().map(String::as_str)).into()),
        }
    }
}

fn names() -> Vec<String> {
    let mut names: Vec<String> = sametick::sims().iter().map(|it| it.info().name.into()).collect();
    for game in sametick::games() {
        names.extend(game.questions.iter().map(|it| format!("{}.{}", game.name, it.info().name)));
    }
    names.sort();
    names.dedup();
    names
}

/// Takes any word, and offers the known names to shell completions.
#[derive(Clone)]
struct AnyName;

impl TypedValueParser for AnyName {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(names().into_iter().map(PossibleValue::new)))
    }
}
