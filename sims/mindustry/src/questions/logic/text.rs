//! A run of a program, for people.

use sametick_kit::Answer;
use sametick_kit::render::{Cell, Table, Text, Tone, counted, grouped};

use super::{LogicReport, Memory, Remark, Step};
use crate::logic::Value;

/// A memory is shown in rows of this many numbers.
const ROW: usize = 8;
/// No more of a schematic's processors are named.
const MOST_NAMED: usize = 12;

impl Answer for LogicReport {
    fn text(&self, text: &mut Text) {
        if let Some(fault) = &self.refusal {
            text.toned(Tone::Bad, "the game refuses this program, and runs none of it").line("");
            text.line(self.placed(fault));
        } else {
            text.toned(Tone::Strong, self.headline()).line("");
        }
        if self.processors.len() > 1 {
            text.line(self.other_processors());
        }
        for message in self.messages.iter().filter(|message| !message.text.is_empty()) {
            text.heading(&message.name).line(message.text.trim_end());
        }
        if !self.text.is_empty() {
            text.heading("Printed, and not flushed").line(self.text.trim_end());
        }
        if !self.variables.is_empty() {
            let mut table = Table::new(["", ""]);
            for variable in &self.variables {
                table.row([Cell::text(&variable.name), Cell::text(&variable.value)]);
            }
            text.heading("Variables").table(&table);
        }
        for memory in self.memory.iter().filter(|memory| !memory.numbers.is_empty()) {
            text.heading(&memory.name).table(&memory_table(memory));
        }
        if !self.switching.is_empty() {
            text.heading("Switched");
            for switching in &self.switching {
                text.line(switching);
            }
        }
        if !self.listing.is_empty() {
            text.heading("Steps").table(&self.listing_table());
        }
        if !self.lines.is_empty() {
            text.heading("Time by line").table(&self.profile_table());
        }
        if !self.remarks.is_empty() || !self.warnings.is_empty() {
            text.gap().warnings(self.remarks.iter().map(|remark| self.placed(remark)));
            text.warnings(&self.warnings);
        }
    }

    fn spreadsheet(&self) -> Option<Table> {
        let mut table = Table::new(["instruction", "line", "runs", "yields", "ticks", "source"]);
        for (number, line) in self.lines.iter().enumerate() {
            let counts =
                [number as u64, line.line.into(), line.runs, line.yields].map(Cell::number);
            table.row(
                counts.into_iter().chain([Cell::number(line.ticks), Cell::text(&line.source)]),
            );
        }
        Some(table)
    }

    fn is_negative(&self) -> bool {
        self.refusal.is_some()
    }
}

impl LogicReport {
    fn headline(&self) -> String {
        let mut processor = self.processor.name().to_owned();
        if let Some(at) = self.at {
            processor += &format!(" at {at}");
        }
        if self.lines.is_empty() {
            return format!("{}: the {processor} has no instructions", self.name);
        }
        format!(
            "{}: the {processor} ran {} in {} ({:.2} s), and {}",
            self.name,
            counted(self.instructions, "instruction"),
            counted(self.ticks, "tick"),
            self.ticks as f64 / 60.0,
            if self.stopped { "stopped" } else { "is still running" },
        )
    }

    fn other_processors(&self) -> String {
        let named = self.processors.iter().take(MOST_NAMED).zip(1..);
        let mut named: Vec<_> = named.map(|(at, number)| format!("{number} at {at}")).collect();
        if self.processors.len() > MOST_NAMED {
            named.push(format!("and so on to {}", self.processors.len()));
        }
        format!("All the processors ran. --number chooses the one to watch: {}", named.join(", "))
    }

    /// In the form that editors follow, if the lines are the file's.
    fn placed(&self, Remark { line, column, message }: &Remark) -> String {
        match self.at {
            None => format!("{}:{line}:{column}: {message}", self.name),
            Some(_) => format!("line {line}, column {column}: {message}"),
        }
    }

    fn listing_table(&self) -> Table {
        let mut table = Table::new(["tick", "line", "instruction", "effect"]);
        for step in &self.listing {
            let line = &self.lines[step.instruction];
            let (source, effect) = (Cell::text(&line.source), Cell::text(effect(step)));
            table.row([Cell::number(step.tick), Cell::number(line.line), source, effect]);
        }
        table
    }

    fn profile_table(&self) -> Table {
        let total: f64 = self.lines.iter().map(|line| line.ticks).sum();
        let mut table = Table::new(["line", "runs", "ticks", "share", "instruction"]);
        for line in &self.lines {
            let figures = match line.ticks > 0.0 {
                true => [
                    grouped(line.runs),
                    format!("{:.1}", line.ticks),
                    format!("{:.1}%", 100.0 * line.ticks / total),
                ],
                false => ["-", "", ""].map(String::from),
            };
            let figures = [Cell::number(line.line)].into_iter().chain(figures.map(Cell::number));
            table.row(figures.chain([Cell::text(&line.source)]));
        }
        table
    }
}

fn effect(step: &Step) -> String {
    let stores = step.stores.iter().map(|it| format!("{} = {}", it.name, it.value));
    match step.yields {
        0 => stores.collect::<Vec<_>>().join(", "),
        1 => "ends the tick".to_owned(),
        ticks => format!("waits {}", counted(ticks, "tick")),
    }
}

/// Rows of zeros are left out.
fn memory_table(memory: &Memory) -> Table {
    let mut table = Table::new([""; ROW + 1]);
    for (row, numbers) in memory.numbers.chunks(ROW).enumerate() {
        if numbers.iter().any(|&number| number != 0.0) {
            let numbers = numbers.iter().map(|&number| Cell::number(Value::Number(number)));
            table.row([Cell::number(format!("{}:", row * ROW))].into_iter().chain(numbers));
        }
    }
    table
}
