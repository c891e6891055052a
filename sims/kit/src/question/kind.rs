//! Questions and answers whose types are known only at run time.

use std::fmt;

use anyhow::anyhow;
use sametick_core::{Context, UnknownName};
use serde_json::{Map, Value as Json};

use super::{Answer, Field, Output, Question, QuestionInfo, form, schema};
use crate::input::attached;
use crate::render::{Text, visible_json};
use crate::{Error, File, Input};

type Ask = fn(Map<String, Json>, Vec<Input>, &mut Context<'_>) -> Result<Answered, Error>;

/// A type of [`Question`], as a [`Game`](crate::Game) lists it.
#[derive(Clone, Copy)]
pub struct QuestionKind {
    info: QuestionInfo,
    fields: fn() -> Vec<Field>,
    question_schema: fn() -> Json,
    answer_schema: fn() -> Json,
    example: fn() -> Json,
    example_inputs: fn() -> Vec<Input>,
    ask: Ask,
}

impl QuestionKind {
    /// The entry for `Q`.
    pub const fn of<Q: Question>() -> Self {
        Self {
            info: Q::INFO,
            fields: schema::fields::<Q>,
            question_schema: schema::of_question::<Q>,
            answer_schema: schema::of_answer::<Q::Answer>,
            example: example::<Q>,
            example_inputs: example_inputs::<Q>,
            ask: |given, mut inputs, context| {
                let answer = form::read::<Q>(given, &mut inputs)?.ask_with(context)?;
                Ok(Answered { outputs: Q::INFO.outputs, answer: Box::new(answer) })
            },
        }
    }

    /// Its name, help and outputs.
    pub fn info(&self) -> &QuestionInfo {
        &self.info
    }

    /// Its fields, in the order of the help.
    pub fn fields(&self) -> Vec<Field> {
        (self.fields)()
    }

    /// The JSON Schema of the question, in draft 2020-12.
    pub fn question_schema(&self) -> Json {
        (self.question_schema)()
    }

    /// The JSON Schema of its answer.
    pub fn answer_schema(&self) -> Json {
        (self.answer_schema)()
    }

    /// Its [example](Question::example) as JSON, without the fields that are at their defaults.
    pub fn example(&self) -> Json {
        (self.example)()
    }

    /// The example's files and folders, in the order of their fields.
    pub fn example_inputs(&self) -> Vec<Input> {
        (self.example_inputs)()
    }

    /// Answers a question that is spelt in JSON.
    pub fn ask(&self, question: Json, context: &mut Context<'_>) -> Result<Answered, Error> {
        self.ask_with_inputs(question, [], context)
    }

    /// Like [`ask`](Self::ask), with files and folders that are not spelt out. Each comes with
    /// the name of its field, and a list takes several in their order.
    pub fn ask_with_inputs(
        &self,
        question: Json,
        inputs: impl IntoIterator<Item = (String, Input)>,
        context: &mut Context<'_>,
    ) -> Result<Answered, Error> {
        let Json::Object(mut given) = question else {
            return Err(Error::malformed("a question is an object of fields"));
        };
        let mut attached = Vec::new();
        for (name, input) in inputs {
            let spelling = attached::push(&mut attached, input);
            match given.entry(name).or_insert(Json::Null) {
                unset @ Json::Null => *unset = spelling,
                Json::Array(list) => list.push(spelling),
                first => *first = Json::Array(vec![first.take(), spelling]),
            }
        }
        (self.ask)(given, attached, context)
    }
}

impl fmt::Debug for QuestionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("QuestionKind").field(&self.info.name).finish()
    }
}

fn example<Q: Question>() -> Json {
    let mut example = serde_json::to_value(Q::example()).expect("an example's files are in memory");
    for field in schema::fields::<Q>() {
        if let Some(given) = example.as_object_mut()
            && given[&field.name] == field.default
            && !field.is_required
        {
            given.remove(&field.name);
        }
    }
    example
}

fn example_inputs<Q: Question>() -> Vec<Input> {
    let mut inputs = Vec::new();
    let spelt = attached::with(&mut inputs, || serde_json::to_string(&Q::example()));
    spelt.expect("a question serialises");
    inputs
}

/// The part of [`Answer`] that a trait object can have.
trait AnyAnswer: Send {
    fn json(&self) -> serde_json::Result<String>;
    fn text(&self, text: &mut Text);
    fn is_negative(&self) -> bool;
    fn asides(&self) -> Vec<String>;
    fn files(&self, output: &str) -> anyhow::Result<Vec<(String, Vec<u8>)>>;
}

impl<A: Answer> AnyAnswer for A {
    fn json(&self) -> serde_json::Result<String> {
        serde_json::to_string(self)
    }

    fn text(&self, text: &mut Text) {
        Answer::text(self, text);
    }

    fn is_negative(&self) -> bool {
        Answer::is_negative(self)
    }

    fn asides(&self) -> Vec<String> {
        Answer::asides(self)
    }

    fn files(&self, output: &str) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
        let content = match output {
            "html" => self.to_html(),
            "csv" => self.to_csv(),
            _ => return Answer::files(self, output),
        };
        let content = content.ok_or_else(|| anyhow!("this answer has nothing for --{output}"))?;
        Ok(vec![(format!("answer.{output}"), content.into_bytes())])
    }
}

/// The answer to a question of any type.
pub struct Answered {
    outputs: &'static [Output],
    answer: Box<dyn AnyAnswer>,
}

impl Answered {
    /// One line of JSON, as `--json` prints it.
    pub fn json(&self) -> Result<String, Error> {
        let json = self.answer.json().map_err(anyhow::Error::from)?;
        Ok(visible_json(&json).into_owned())
    }

    /// The report for people.
    pub fn text(&self) -> Text {
        let mut text = Text::default();
        self.answer.text(&mut text);
        text
    }

    /// See [`Answer::is_negative`].
    pub fn is_negative(&self) -> bool {
        self.answer.is_negative()
    }

    /// See [`Answer::asides`].
    pub fn asides(&self) -> Vec<String> {
        self.answer.asides()
    }

    /// The files of one of the question's [outputs](QuestionInfo::outputs), such as `html`.
    pub fn files(&self, output: &str) -> Result<Vec<File>, Error> {
        let names = self.outputs.iter().map(|output| output.name);
        if !names.clone().any(|name| name == output) {
            return Err(Error::malformed(UnknownName::new("output", output, names)));
        }
        let files = self.answer.files(output)?;
        Ok(files.into_iter().map(|(name, bytes)| File::new(name, bytes)).collect())
    }
}

impl fmt::Debug for Answered {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Answered").finish_non_exhaustive()
    }
}
