//! `sametick list`, `schema` and `example`: what there is to run.

use std::ffi::OsStr;

use anyhow::Result;
use clap::builder::{PossibleValue, TypedValueParser};
use sametick::schema::{Part, schema};
use sametick_core::{Evidence, SimInfo, SimKind};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::kit::{Cell, Output, Report, Table, Text};

/// A sim's name in any letter case. It offers the names to `--help` and to shell completions.
#[derive(Clone)]
struct SimName;

impl TypedValueParser for SimName {
    type Value = SimKind;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<SimKind, clap::Error> {
        let find = |name: &str| SimKind::find(sametick::sims(), &name.to_lowercase());
        find.parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(sametick::sims().iter().map(|sim| PossibleValue::new(sim.info().name))))
    }
}

/// List the sims, with their originals and evidence grades
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sametick list")]
pub(super) struct List {}

#[derive(Serialize)]
struct Sims {
    sims: Vec<SimInfo>,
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
        text.table(&table).gap().table(&grades);
    }
}

impl List {
    pub(super) fn run(self, output: Output) -> Result<()> {
        output.print(&Sims { sims: sametick::sims().iter().map(|sim| *sim.info()).collect() })
    }
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum PartName {
    Setup,
    Op,
    Observation,
    Scenario,
}

/// Print the JSON Schemas of a sim's setup, operations and observations
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  sametick schema freeciv.city
  sametick schema freeciv.city --part scenario > city.schema.json")]
pub(super) struct Schema {
    /// The sim
    #[arg(value_parser = SimName)]
    sim: SimKind,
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
        let of = |part| schema(&self.sim, part);
        output.print(&Indented(match self.part {
            Some(PartName::Setup) => of(Part::Setup),
            Some(PartName::Op) => of(Part::Op),
            Some(PartName::Observation) => of(Part::Observation),
            Some(PartName::Scenario) => of(Part::Scenario),
            None => json!({
                "sim": self.sim.info().name,
                "setup": of(Part::Setup),
                "op": of(Part::Op),
                "observation": of(Part::Observation),
            }),
        }))
    }
}

/// Print a short, commented scenario that runs as it is
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  sametick example mindustry.factory | sametick run -")]
pub(super) struct Example {
    /// The sim
    #[arg(value_parser = SimName)]
    sim: SimKind,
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
        output.print(&Starter { sim: self.sim.info().name, toml: self.sim.info().example })
    }
}
