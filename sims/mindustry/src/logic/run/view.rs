//! What a caller can see of the logic blocks.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use super::circuits::{Circuits, ProcessorId};
use super::control::Switching;
use super::known::Part;
use super::processor::{Access, Cpu};
use super::profile::Profile;
use super::slot::{Object, Slot};
use crate::Tile;
use crate::logic::{Content, Gap, Instruction, Program, Value};

/// A look at a processor.
#[derive(Clone, Copy)]
pub struct Processor<'a> {
    circuits: &'a Circuits,
    cpu: &'a Cpu,
}

/// One of a processor's links.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link<'a> {
    /// The name by which the program knows it.
    pub name: &'a str,
    /// The tile that it leads to.
    pub tile: Tile,
    /// Whether a building stood there, and in reach, when the processor last looked.
    pub live: bool,
}

impl<'a> Processor<'a> {
    /// Its origin.
    pub fn origin(self) -> Tile {
        self.circuits.register[self.cpu.seat.id].site.origin
    }

    /// Its block.
    pub fn block(self) -> Content {
        self.circuits.register[self.cpu.seat.id].site.block
    }

    /// Its program, which is empty if it was never configured.
    pub fn program(self) -> &'a Program {
        static EMPTY: LazyLock<Program> = LazyLock::new(|| Program::parse(""));
        self.cpu.program.as_deref().unwrap_or(&EMPTY)
    }

    /// `@counter`. A program can give it a fraction, or put it outside the program.
    pub fn counter(self) -> f64 {
        self.cpu.counter
    }

    /// How many instructions it has saved up.
    pub fn budget(self) -> f32 {
        self.cpu.budget
    }

    /// Whether it has nothing more to do: its next instruction is `stop`, or it has none.
    pub fn is_stopped(self) -> bool {
        matches!(self.cpu.instructions().get(self.cpu.next()), Some(Instruction::Stop) | None)
    }

    /// What it has printed and not yet flushed.
    pub fn text(self) -> String {
        self.cpu.text.to_string_lossy()
    }

    /// The value of a variable, if the program has one of this name.
    pub fn variable(self, name: &str) -> Option<Value> {
        self.cpu.variable(name).map(|id| self.circuits.value(self.cpu.get(id)))
    }

    /// Every variable, in order of the names' code points.
    pub fn variables(self) -> impl Iterator<Item = (&'a str, Value)> {
        let names = self.program().variables();
        let variables = names.filter(move |(_, id)| self.cpu.access[id.index()] != Access::Fixed);
        variables.map(move |(name, id)| (name, self.circuits.value(self.cpu.get(id))))
    }

    /// Its links, in order.
    pub fn links(self) -> impl Iterator<Item = Link<'a>> {
        let links = self.cpu.links.all.iter();
        links.map(|link| Link { name: &link.name, tile: link.tile, live: link.live })
    }

    /// The names such as `vault1` under which its program looks for a building, and finds null
    /// because nothing is linked so.
    pub fn missing_links(self) -> impl Iterator<Item = &'a str> {
        let program = self.program();
        let mut used: BTreeSet<_> =
            program.instructions().iter().filter_map(Instruction::building).collect();
        for result in program.instructions().iter().flat_map(Instruction::results) {
            used.remove(result);
        }
        let missing = program.variables().filter(move |&(name, id)| {
            let is_numbered = name.ends_with(|c: char| c.is_ascii_digit());
            is_numbered && used.contains(&id) && self.cpu.get(id) == Slot::NULL
        });
        missing.map(|(name, _)| name)
    }

    /// The number of each `wait` that is under way, and the seconds that it has waited.
    pub fn waits(self) -> impl Iterator<Item = (usize, f32)> {
        self.cpu.waited.iter().copied().enumerate().filter(|&(_, seconds)| seconds != 0.0)
    }

    /// The buildings that its `control`s have changed. A snapshot does not keep this.
    pub fn switching(self) -> impl Iterator<Item = &'a Switching> {
        self.cpu.switched.values()
    }

    /// Where its time has gone, if it is watched. A snapshot does not keep this.
    pub fn profile(self) -> Option<&'a Profile> {
        self.cpu.profile.as_deref()
    }
}

impl fmt::Debug for Processor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.block().name(), self.origin())
    }
}

impl Circuits {
    pub(super) fn value(&self, slot: Slot) -> Value {
        match slot.object {
            Object::None => Value::Number(slot.number),
            Object::Null => Value::Null,
            Object::Text(text) => Value::Text(self.strings.str(text).to_owned()),
            Object::Building(id) => {
                let site = self.register[id].site;
                Value::Building { block: site.block, at: site.origin }
            }
            Object::Content(content) => Value::Content(content),
            Object::Property(property) => Value::Property(property),
        }
    }

    pub(crate) fn processor(&self, id: ProcessorId) -> Processor<'_> {
        Processor { circuits: self, cpu: &self[id] }
    }

    /// The processor with this origin.
    pub(crate) fn processor_at(&self, origin: Tile) -> Option<ProcessorId> {
        match self.register.part_at(origin)? {
            Part::Processor(id) => Some(*id),
            _ => None,
        }
    }

    /// The standing processors, by rising origin y and then x.
    pub(crate) fn processor_ids(&self) -> impl Iterator<Item = ProcessorId> {
        self.register.standing.keys().filter_map(|&origin| self.processor_at(origin))
    }

    /// A tile of each building that a processor links or holds. Until the next edit, no program
    /// can come by a building that is not known to some processor.
    pub(crate) fn known_to(&self, id: ProcessorId) -> impl Iterator<Item = Tile> {
        let cpu = &self[id];
        let held =
            cpu.slots.iter().chain(&cpu.counter_object).filter_map(|slot| match slot.object {
                Object::Building(id) if self.register[id].stands() => {
                    Some(self.register[id].site.origin)
                }
                _ => None,
            });
        cpu.links.all.iter().map(|link| link.tile).chain(held)
    }

    /// The numbers of the memory with this origin.
    pub(crate) fn memory(&self, origin: Tile) -> Option<&[f64]> {
        match self.register.part_at(origin)? {
            Part::Memory(numbers) => Some(numbers),
            _ => None,
        }
    }

    /// The text of the message with this origin.
    pub(crate) fn message(&self, origin: Tile) -> Option<String> {
        match self.register.part_at(origin)? {
            Part::Message(text) => Some(text.to_string_lossy()),
            _ => None,
        }
    }

    pub(crate) fn gaps(&self) -> impl Iterator<Item = Gap> {
        self.gaps.iter().copied()
    }

    pub(crate) fn executed(&self) -> u64 {
        self.executed
    }
}
