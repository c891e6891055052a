//! What a run of a program finds.

use schemars::JsonSchema;
use serde::Serialize;

use crate::logic::{
    Content, Executed, Gap, Processor, Program, Switching, Value, Warning, Workbench,
};
use crate::{Tile, World};

/// A longer statement is cut short.
const MOST_SOURCE_CHARACTERS: usize = 120;
/// More remarks than this would bury the report, and each may cost a search for a suggestion.
const MOST_REMARKS: usize = 200;

/// A processor after a run.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LogicReport {
    /// The file.
    pub name: String,
    /// The processor's block.
    pub processor: Content,
    /// In a schematic, its origin, as `throughput` counts tiles.
    pub at: Option<Tile>,
    /// In a schematic, the origins of all its processors, in the order of `--number`.
    pub processors: Vec<Tile>,
    /// The ticks that ran.
    pub ticks: u64,
    /// The instructions that this processor ran, without those that ended a tick.
    pub instructions: u64,
    /// Whether it came to a `stop`, or has no instructions.
    pub stopped: bool,
    /// The fault for which the game refuses the whole program.
    pub refusal: Option<Remark>,
    /// Words that the game passes over in silence, or reads in a surprising way; at most 200.
    pub remarks: Vec<Remark>,
    /// Its linked messages.
    pub messages: Vec<Message>,
    /// What it has printed and not flushed.
    pub text: String,
    /// Its variables that are not null, by name.
    pub variables: Vec<Variable>,
    /// Its linked cells and banks.
    pub memory: Vec<Memory>,
    /// The buildings that it changed.
    pub switching: Vec<Switching>,
    /// Each instruction, in order.
    pub lines: Vec<Line>,
    /// The first steps, as many as were asked for.
    pub listing: Vec<Step>,
    /// What may make the run differ from the game.
    pub warnings: Vec<String>,
}

/// Something about one word of the program.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Remark {
    /// Its line, counted from 1.
    pub line: u32,
    /// Its first character in that line, counted from 1.
    pub column: u32,
    /// What is wrong, beginning with the word.
    pub message: String,
}

/// A linked message.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Message {
    /// The link's name.
    pub name: String,
    /// What it shows.
    pub text: String,
}

/// A variable and its value.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Variable {
    /// Its name.
    pub name: String,
    /// A number, null, or any other value as a program would write it.
    #[schemars(with = "serde_json::Value")]
    #[serde(serialize_with = "as_json")]
    pub value: Value,
}

/// A linked cell or bank.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Memory {
    /// The link's name.
    pub name: String,
    /// Its numbers from address 0, up to the last that is not 0.
    pub numbers: Vec<f64>,
}

/// One instruction, and the time that it took.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Line {
    /// Its line in the text, counted from 1.
    pub line: u32,
    /// Its statement, cut short at 120 characters.
    pub source: String,
    /// How often it ran and was paid for.
    pub runs: u64,
    /// How often it ended a tick, as `wait` and `stop` do.
    pub yields: u64,
    /// Its share of the time: each tick is divided evenly among the steps that were made in it.
    pub ticks: f64,
}

/// One step of the run.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// The tick, counted from 1.
    pub tick: u64,
    /// The instruction's number, and its place among the `lines`.
    pub instruction: usize,
    /// The variables that it stored into.
    pub stores: Vec<Variable>,
    /// For how many ticks in a row it ended the tick.
    pub yields: u64,
}

fn as_json<S: serde::Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        Value::Number(number) => serializer.serialize_f64(*number),
        Value::Null => serializer.serialize_none(),
        other => serializer.collect_str(other),
    }
}

/// Where the processor ran.
#[derive(Clone, Copy)]
pub(super) enum Surroundings<'a> {
    Bench(&'a Workbench),
    World(&'a World, Tile),
}

impl LogicReport {
    pub(super) fn new(name: &str, ticks: u64, surroundings: Surroundings<'_>) -> Self {
        let (processor, world) = match surroundings {
            Surroundings::Bench(bench) => (bench.processor(), None),
            Surroundings::World(world, at) => {
                (world.processor(at).expect("nothing removes a processor"), Some(world))
            }
        };
        let program = processor.program();
        let profile = processor.profile().expect("the processor was watched");
        let lines = program.spans().iter().zip(profile.tallies()).map(|(span, tally)| Line {
            line: span.line,
            source: program.text()[span.bytes.clone()]
                .chars()
                .take(MOST_SOURCE_CHARACTERS)
                .collect(),
            runs: tally.runs,
            yields: tally.yields,
            ticks: tally.ticks,
        });
        let variables = processor.variables().filter(|(_, value)| *value != Value::Null);
        let mut report = Self {
            name: name.to_owned(),
            processor: processor.block(),
            at: world.map(|_| processor.origin()),
            processors: world
                .iter()
                .flat_map(|it| it.processors())
                .map(Processor::origin)
                .collect(),
            ticks,
            instructions: profile.tallies().iter().map(|tally| tally.runs).sum(),
            stopped: processor.is_stopped(),
            refusal: program.refusal().map(Remark::of),
            remarks: program.warnings().iter().take(MOST_REMARKS).map(Remark::of).collect(),
            messages: Vec::new(),
            text: processor.text(),
            variables: variables
                .map(|(name, value)| Variable { name: name.into(), value })
                .collect(),
            memory: Vec::new(),
            switching: processor.switching().cloned().collect(),
            lines: lines.collect(),
            listing: profile.listing().iter().map(|step| Step::of(step, program)).collect(),
            warnings: Vec::new(),
        };
        report.read_links(processor, surroundings);
        report.warn(processor, surroundings);
        report
    }

    fn read_links(&mut self, processor: Processor<'_>, surroundings: Surroundings<'_>) {
        for link in processor.links() {
            let (numbers, text) = match surroundings {
                Surroundings::Bench(bench) => {
                    (bench.memory(link.name).ok(), bench.message(link.name).ok())
                }
                Surroundings::World(world, _) => {
                    (world.memory(link.tile), world.message(link.tile))
                }
            };
            let name = link.name.to_owned();
            if let Some(numbers) = numbers {
                let used = numbers.iter().rposition(|&number| number != 0.0).map_or(0, |at| at + 1);
                self.memory.push(Memory { name, numbers: numbers[..used].to_vec() });
            } else if let Some(text) = text {
                self.messages.push(Message { name, text });
            }
        }
    }

    fn warn(&mut self, processor: Processor<'_>, surroundings: Surroundings<'_>) {
        let program = processor.program();
        let unsaid = program.warnings().len() - self.remarks.len();
        if unsaid > 0 {
            self.warnings.push(format!("there are remarks on {unsaid} more words"));
        }
        let missing: Vec<_> =
            processor.missing_links().map(|name| format!("`{name:.40}`")).collect();
        if !missing.is_empty() {
            let why = match surroundings {
                Surroundings::Bench(_) => "to sense and control a factory, run its schematic",
                Surroundings::World(..) => "the schematic has nothing there, or nothing in reach",
            };
            self.warnings.push(format!("nothing is linked as {}: {why}", missing.join(", ")));
        }
        if program.binds_units() {
            self.warnings.push("there are no units here: `ubind` finds none".to_owned());
        }
        let (gaps, supplied): (Vec<Gap>, _) = match surroundings {
            Surroundings::Bench(bench) => (bench.gaps().collect(), false),
            Surroundings::World(world, _) => (world.gaps().collect(), program.senses_power()),
        };
        if supplied {
            let note = "the program senses power, and the factory here has an outside supply";
            self.warnings.push(note.to_owned());
        }
        let describe = |gap: Gap| match gap.line.filter(|_| gap.processor == processor.origin()) {
            Some(line) => format!("line {line}: {}", gap.kind),
            None => gap.to_string(),
        };
        self.warnings.extend(gaps.into_iter().take(MOST_REMARKS).map(describe));
    }
}

impl Remark {
    fn of(warning: &Warning) -> Self {
        Self { line: warning.span.line, column: warning.span.column, message: warning.to_string() }
    }
}

impl Step {
    fn of(step: &Executed, program: &Program) -> Self {
        let stores = step.results.iter().filter_map(|(id, value)| {
            Some(Variable { name: format!("{:.40}", program[*id].name()?), value: value.clone() })
        });
        Self {
            tick: step.tick as u64,
            instruction: step.instruction,
            stores: stores.collect(),
            yields: step.yields,
        }
    }
}
