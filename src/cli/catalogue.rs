//! `sametick list`, `schema` and `example`: what there is to run.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use sametick::schema::{Part, schema};
use sametick_core::{Evidence, SimInfo, SimKind};
use sametick_kit::{Input, QuestionKind};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::kit::{Cell, Output, Report, Table, Text, write_file};
use super::subject::{Subject, SubjectArgs};

/// List the sims with their originals and evidence grades, and the questions
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sametick list")]
pub(super) struct List {}

#[derive(Serialize)]
struct Sims {
    sims: Vec<SimInfo>,
    questions: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    name: String,
    about: &'static str,
}

impl Report for Sims {
    fn text(&self, text: &mut Text) {
        let mut table = Table::new(["sim", "original", "evidence", "simulates"]);
        for sim in &self.sims {
            let grades: Vec<String> = sim.evidence.iter().map(Evidence::to_string).collect();
            let original = format!("{} {}", sim.game, sim.version);
            table.row([sim.name, &original, &grades.join(", "), sim.about].map(Cell::text));
        }
        let mut grades = Table::new(["", ""]);
        for grade in [
            ["played", "the game's own loop ran on ordinary input, and was only watched"],
            ["staged", "the game's own loop ran, from state that was set to reach a case"],
            ["called", "the game's own routine was called with chosen arguments"],
            ["documented", "worked out from published research; the game did not run"],
        ] {
            grades.row(grade.map(Cell::text));
        }
        let mut questions = Table::new(["question", "answers"]);
        for Listed { name, about } in &self.questions {
            questions.row([Cell::text(name.replacen('.', " ", 1)), Cell::text(about)]);
        }
        text.table(&table).gap().table(&grades).gap().table(&questions);
    }
}

impl List {
    pub(super) fn run(self, output: Output) -> Result<()> {
        let sims = sametick::sims().iter().map(|sim| *sim.info()).collect();
        let mut questions = Vec::new();
        for game in sametick::games() {
            for info in game.questions.iter().map(QuestionKind::info) {
                let name = format!("{}.{}", game.name, info.name);
                questions.push(Listed { name, about: info.about });
            }
        }
        output.print(&Sims { sims, questions })
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum PartName {
    Setup,
    Op,
    Observation,
    Scenario,
    Question,
    Answer,
}

/// Print the JSON Schemas of a sim's setup, operations and observations, or of a question and its answer
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sametick schema freeciv.city
  sametick schema nethack speed
  sametick schema freeciv.city --part scenario > city.schema.json")]
pub(super) struct Schema {
    #[command(flatten)]
    subject: SubjectArgs,
    /// Print this schema alone; `scenario` describes a whole scenario file, for an editor
    #[arg(long, value_enum)]
    part: Option<PartName>,
}

#[derive(Serialize)]
struct Indented(Json);

impl Report for Indented {
    fn text(&self, text: &mut Text) {
        text.line(format_args!("{:#}", self.0));
    }
}

impl Schema {
    pub(super) fn run(self, output: Output) -> Result<()> {
        output.print(&Indented(match self.subject.find()? {
            Subject::Sim(sim) => self.of_sim(&sim)?,
            Subject::Question(name, question) => self.of_question(&name, question)?,
        }))
    }

    fn of_sim(&self, sim: &SimKind) -> Result<Json> {
        let of = |part| schema(sim, part);
        Ok(match self.part {
            Some(PartName::Setup) => of(Part::Setup),
            Some(PartName::Op) => of(Part::Op),
            Some(PartName::Observation) => of(Part::Observation),
            Some(PartName::Scenario) => of(Part::Scenario),
            Some(_) => bail!("a sim's parts are setup, op, observation and scenario"),
            None => json!({
                "sim": sim.info().name,
                "setup": of(Part::Setup),
                "op": of(Part::Op),
                "observation": of(Part::Observation),
            }),
        })
    }

    fn of_question(&self, name: &str, question: &QuestionKind) -> Result<Json> {
        Ok(match self.part {
            Some(PartName::Question) => question.question_schema(),
            Some(PartName::Answer) => question.answer_schema(),
            Some(_) => bail!("a question's parts are question and answer"),
            None => json!({
                "ask": name,
                "question": question.question_schema(),
                "answer": question.answer_schema(),
                "outputs": question.info().outputs.iter().map(|it| it.name).collect::<Json>(),
            }),
        })
    }
}

/// Print a short, commented scenario for a sim, or a file for a question, that runs as it is
///
/// With --json, a question's example is a line for `sametick serve`.
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sametick example mindustry.factory | sametick run -
  sametick example darklands duel | sametick darklands duel -")]
pub(super) struct Example {
    #[command(flatten)]
    subject: SubjectArgs,
}

#[derive(Serialize)]
struct Starter {
    sim: &'static str,
    toml: &'static str,
}

impl Report for Starter {
    fn text(&self, text: &mut Text) {
        text.push(self.toml);
    }
}

impl Example {
    pub(super) fn run(self, output: Output) -> Result<()> {
        match self.subject.find()? {
            Subject::Sim(sim) => {
                output.print(&Starter { sim: sim.info().name, toml: sim.info().example })
            }
            Subject::Question(name, question) if output.json => {
                output.print(&Indented(json!({"ask": name, "question": question.example()})))
            }
            Subject::Question(name, question) => print_file(&name, question),
        }
    }
}

fn print_file(name: &str, question: &QuestionKind) -> Result<()> {
    let mut inputs = question.example_inputs().into_iter();
    let Some(Input::File(file)) = inputs.find(|input| matches!(input, Input::File(_))) else {
        let words = name.replacen('.', " ", 1);
        bail!(
            "this example has no single file; `sametick {words} --help` shows a command, and --json gives a line for `serve`"
        );
    };
    let is_for_terminal = std::io::IsTerminal::is_terminal(&std::io::stdout());
    ensure!(
        !is_for_terminal || str::from_utf8(file.bytes()).is_ok(),
        "this example is not text; save it with `> {}`",
        file.name()
    );
    write_file(Path::new("-"), file.bytes())
}
