//! One step of a processor, stated plainly (spec sections 6 and 7).

use std::fmt::Write;

use super::circuits::{Circuits, ProcessorId};
use super::control::Controller;
use super::host::Host;
use super::known::Part;
use super::processor::Cpu;
use super::sensors::{Sensed, sense};
use super::slot::{Object, Slot, holds};
use crate::logic::catalogue::CATALOGUE;
use crate::logic::spelling::{LEAST_UNCERTAIN, spell_number};
use crate::logic::{ContentKind, GapKind, Instruction, OperandId, Operator, Test, math};

/// The units of work that an instruction costs beyond the usual one, if it handles a whole text.
const TEXT_WORK: u64 = 20;

/// Whether a processor may go on in this tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flow {
    Continues,
    Yields,
}

/// A step under way.
struct Step<'a, H> {
    circuits: &'a mut Circuits,
    host: &'a mut H,
    processor: ProcessorId,
    /// The number of the instruction.
    number: usize,
}

impl Circuits {
    /// Runs the next instruction of a processor that has any.
    #[inline(never)]
    pub(super) fn step(
        &mut self,
        processor: ProcessorId,
        delta: f32,
        host: &mut impl Host,
    ) -> Flow {
        let cpu = &mut self[processor];
        if cpu.is_past_an_end() {
            cpu.counter = 0.0;
        }
        let number = cpu.counter as usize;
        cpu.counter += 1.0;
        cpu.counter_object = None;
        let instruction = cpu.instructions()[number];
        Step { circuits: self, host, processor, number }.run(instruction, delta)
    }
}

impl<H: Host> Step<'_, H> {
    fn run(&mut self, instruction: Instruction, delta: f32) -> Flow {
        match instruction {
            Instruction::Set { to, from } => self.store(to, self.get(from)),
            Instruction::Op { operator, to, a, b } => {
                let result = self.operate(operator, &self.get(a), &self.get(b));
                self.store(to, Slot::number(result));
            }
            Instruction::Select { to, test, a, b, then, otherwise } => {
                let chosen = if holds(test, &self.get(a), &self.get(b)) { then } else { otherwise };
                self.store(to, self.get(chosen));
            }
            Instruction::Jump { target, test, a, b } => {
                if target != -1 && holds(test, &self.get(a), &self.get(b)) {
                    self.cpu().counter = target.into();
                }
            }
            Instruction::End => self.cpu().counter = self.cpu().instructions().len() as f64,
            Instruction::Stop => {
                self.cpu().counter -= 1.0;
                return Flow::Yields;
            }
            Instruction::Wait { seconds } => return self.wait(self.get(seconds).number, delta),
            Instruction::GetLink { to, index } => {
                let position = self.get(index).position();
                let building = self.cpu().links.live.get(position).copied();
                self.store(to, Slot::building(building));
            }
            Instruction::Lookup { kind, to, index } => {
                let index = self.get(index).number as i32;
                let found = kind.and_then(|kind| CATALOGUE.lookup(kind, index));
                self.store(to, found.map(Object::Content).map_or(Slot::NULL, Slot::object));
            }
            Instruction::Read { to, from, index } => {
                if let Some(value) = self.read(self.get(from), self.get(index)) {
                    self.store(to, value);
                }
            }
            Instruction::Write { value, into, index } => {
                self.write(self.get(value), self.get(into), self.get(index));
            }
            Instruction::Sensor { to, of, what } => self.sensor(to, self.get(of), self.get(what)),
            Instruction::Control { property, of, value } => {
                let (of, value) = (self.get(of), self.get(value));
                let Circuits { processors, register, .. } = self.circuits;
                let Cpu { seat, switched, .. } = &mut processors[self.processor.index()];
                let mut controller = Controller { seat, switched, register };
                if let Err(gap) = controller.control(property, &of, &value, self.host) {
                    self.note(gap);
                }
            }
            Instruction::Print { value } => self.print(self.get(value)),
            Instruction::PrintChar { value } => self.print_character(self.get(value)),
            Instruction::Format { value } => self.format(self.get(value)),
            Instruction::PrintFlush { message } => self.flush(self.get(message)),
            Instruction::Draw { shape: "print" } => self.note(GapKind::DrawnText),
            Instruction::DrawFlush { display } => {
                if let Some(Part::Display { flushes }) = self.part(self.get(display)) {
                    *flushes = flushes.wrapping_add(1);
                }
            }
            Instruction::PackColor { to, rgba } => {
                let colour = math::pack_colour(rgba.map(|part| self.get(part).number));
                self.store(to, Slot::number(colour));
            }
            Instruction::UnpackColor { rgba, from } => {
                for (to, part) in rgba.into_iter().zip(math::unpack_colour(self.get(from).number)) {
                    self.store(to, Slot::number(part));
                }
            }
            Instruction::Radar { to } => self.store(to, Slot::NULL),
            Instruction::UnitLocate { found } => self.store(found, Slot::number(0.0)),
            Instruction::Noop
            | Instruction::Draw { .. }
            | Instruction::UnitBind { .. }
            | Instruction::UnitControl { .. } => {}
        }
        Flow::Continues
    }

    fn cpu(&mut self) -> &mut Cpu {
        &mut self.circuits[self.processor]
    }

    fn get(&self, id: OperandId) -> Slot {
        self.circuits[self.processor].get(id)
    }

    fn store(&mut self, id: OperandId, value: Slot) {
        self.cpu().store(id, value);
    }

    /// The part of the standing building that a value is.
    fn part(&mut self, value: Slot) -> Option<&mut Part> {
        let Object::Building(id) = value.object else { return None };
        self.circuits.register[id].standing_part()
    }

    fn note(&mut self, gap: GapKind) {
        let program = self.circuits[self.processor].program.as_ref();
        let line = program.map(|program| program.spans()[self.number].line);
        self.circuits.note(self.processor, line, gap);
    }

    fn operate(&mut self, operator: Operator, a: &Slot, b: &Slot) -> f64 {
        match operator {
            Operator::Equal => holds(Test::Equal, a, b).into(),
            Operator::NotEqual => holds(Test::NotEqual, a, b).into(),
            Operator::StrictEqual => holds(Test::StrictEqual, a, b).into(),
            Operator::Rand => {
                let fraction = self.circuits.rng.fraction(self.host.rng(), "a program's `rand`");
                math::apply(operator, a.number, fraction)
            }
            _ => math::apply(operator, a.number, b.number),
        }
    }

    // QUIRK: section 10, `logic-wait`. Sixty steps of 1 / 60 fall short of 1 in binary32.
    fn wait(&mut self, seconds: f64, delta: f32) -> Flow {
        let cpu = &mut self.circuits[self.processor];
        let waited = &mut cpu.waited[self.number];
        if seconds <= 0.0 {
            *waited = 0.0;
            Flow::Yields
        } else if f64::from(*waited) >= seconds {
            *waited = 0.0;
            Flow::Continues
        } else {
            *waited += delta / 60.0;
            cpu.counter -= 1.0;
            Flow::Yields
        }
    }

    /// Nothing if the instruction stores nothing.
    fn read(&mut self, from: Slot, index: Slot) -> Option<Slot> {
        let character = |text: &[u16]| text.get(index.position()).copied().map(f64::from);
        let number = match (from.object, self.part(from)) {
            (Object::Text(text), _) => character(self.circuits.strings.characters(text)),
            (_, Some(Part::Memory(numbers))) => numbers.get(index.position()).copied(),
            (_, Some(Part::Message(text))) => character(&text.0),
            (_, Some(&mut Part::Processor(other))) => {
                let Object::Text(name) = index.object else { return None };
                let other = &self.circuits[other];
                let variable = other.exposed(self.circuits.strings.str(name));
                return Some(variable.map_or(Slot::NULL, |id| other.get(id)));
            }
            _ => None,
        };
        Some(number.map_or(Slot::NULL, Slot::number))
    }

    fn write(&mut self, value: Slot, into: Slot, index: Slot) {
        match (self.part(into), index.object) {
            (Some(Part::Memory(numbers)), _) => {
                if let Some(number) = numbers.get_mut(index.position()) {
                    *number = value.number;
                }
            }
            (Some(&mut Part::Processor(other)), Object::Text(name)) => {
                if let Some(id) = self.circuits[other].exposed(self.circuits.strings.str(name)) {
                    self.circuits[other].store(id, value);
                }
            }
            _ => {}
        }
    }

    fn sensor(&mut self, to: OperandId, of: Slot, what: Slot) {
        let Circuits { register, strings, .. } = self.circuits;
        match sense(of.object, what.object, register, strings, self.host) {
            Sensed::Stores(value) => self.store(to, value),
            Sensed::Nothing => {}
            Sensed::NotEstablished(property) => {
                self.note(GapKind::Sensor(property));
                self.store(to, Slot::NULL);
            }
        }
    }

    fn print(&mut self, value: Slot) {
        if !self.cpu().text.is_full() {
            self.append(value);
            if !value.is_number() {
                self.cpu().text.cut();
            }
        }
    }

    fn print_character(&mut self, value: Slot) {
        match value.object {
            _ if self.cpu().text.is_full() => {}
            Object::None => self.cpu().text.0.push(value.number.floor() as i32 as u16),
            Object::Content(icon) if icon.kind() != ContentKind::Team => self.note(GapKind::Icon),
            _ => {}
        }
    }

    fn format(&mut self, value: Slot) {
        self.circuits.work += TEXT_WORK;
        let Some(placeholder) = self.cpu().text.placeholder() else { return };
        let length = self.cpu().text.0.len();
        self.append(value);
        self.cpu().text.fill(placeholder, length);
    }

    /// Appends a value's spelling to the text.
    fn append(&mut self, value: Slot) {
        self.circuits.work += TEXT_WORK;
        if value.number.abs() >= LEAST_UNCERTAIN {
            self.note(GapKind::LastDigit);
        }
        let Circuits { processors, register, strings, .. } = self.circuits;
        let text = &mut processors[self.processor.index()].text;
        let written = match value.object {
            Object::None => spell_number(value.number, text),
            Object::Null => text.write_str("null"),
            Object::Text(string) => text.write_str(strings.str(string)),
            Object::Building(id) => text.write_str(register[id].site.block.name()),
            Object::Content(content) => text.write_str(content.name()),
            Object::Property(property) => text.write_str(property.word()),
        };
        written.expect("a text takes whatever is written to it");
    }

    fn flush(&mut self, message: Slot) {
        let mut text = std::mem::take(&mut self.cpu().text);
        text.cut();
        if let Some(Part::Message(shown)) = self.part(message) {
            shown.0.clone_from(&text.0);
        }
        text.0.clear();
        self.cpu().text = text;
    }
}
