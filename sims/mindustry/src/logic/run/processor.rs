//! The state of one processor (spec sections 4 to 6).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::control::Switched;
use super::host::Site;
use super::known::{Known, KnownId};
use super::links::Links;
use super::profile::Profile;
use super::quick::{self, Quick};
use super::slot::{Object, Slot};
use super::text::{Strings, Text};
use crate::logic::{Instruction, Operand, OperandId, Program, Reserved, Value};

/// Where a processor stands, and how far it reaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seat {
    pub(super) id: KnownId,
    pub(super) centre: (f32, f32),
    pub(super) range: f32,
}

impl Seat {
    #[inline(always)]
    pub(super) fn reaches(&self, building: &Known) -> bool {
        let (x, y) = building.site.centre();
        let (dx, dy) = (x - self.centre.0, y - self.centre.1);
        let reach = self.range + 4.0 * f32::from(building.site.size);
        building.stands() && dx * dx + dy * dy < reach * reach
    }
}

/// Who may change a slot. Snapshots hold it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Access {
    /// An ordinary variable.
    Open,
    /// A variable that a link has put a building into.
    Locked,
    /// A constant, a reserved name or a tied link, which is no variable.
    Fixed,
}

#[derive(Clone, Debug)]
pub(crate) struct Cpu {
    pub(super) seat: Seat,
    pub(super) instructions_per_tick: u8,
    pub(super) budget: f32,
    pub(super) counter: f64,
    /// An object that was stored into `@counter` in the last step.
    pub(super) counter_object: Option<Slot>,
    /// The program's instructions, as the tight loop takes them.
    pub(super) quick: Box<[Quick]>,
    /// By operand. That of `@counter` is not used.
    pub(super) slots: Box<[Slot]>,
    pub(super) access: Box<[Access]>,
    /// The operands that follow the clock.
    pub(super) clocks: Vec<(OperandId, Reserved)>,
    /// Absent until it is first configured.
    pub(super) program: Option<Arc<Program>>,
    /// By instruction, the seconds that a `wait` has waited.
    pub(super) waited: Box<[f32]>,
    pub(super) text: Text,
    pub(super) links: Links,
    pub(super) switched: Switched,
    pub(super) profile: Option<Box<Profile>>,
}

impl Cpu {
    pub(super) fn new(id: KnownId, site: &Site, instructions_per_tick: u8, range: f32) -> Self {
        Self {
            seat: Seat { id, centre: site.centre(), range },
            instructions_per_tick,
            budget: 0.0,
            counter: 0.0,
            counter_object: None,
            quick: Box::default(),
            slots: Box::default(),
            access: Box::default(),
            clocks: Vec::new(),
            program: None,
            waited: Box::default(),
            text: Text::default(),
            links: Links::default(),
            switched: Switched::default(),
            profile: None,
        }
    }

    /// Starts a program afresh. Its links are yet to be tied, and then it is to be translated.
    pub(super) fn load(&mut self, program: Program, strings: &mut Strings, map: (i32, i32)) {
        let operands = program.operands();
        self.slots =
            operands.iter().map(|operand| self.first_value(operand, strings, map)).collect();
        let access = |operand: &Operand| match operand {
            Operand::Variable(_) => Access::Open,
            _ => Access::Fixed,
        };
        self.access = operands.iter().map(access).collect();
        self.clocks =
            reserved(&program).filter(|(_, name)| by_clock(*name, 0.0).is_some()).collect();
        self.waited = vec![0.0; program.instructions().len()].into();
        self.counter = 0.0;
        self.counter_object = None;
        let prints = |instruction: &Instruction| {
            matches!(instruction, Instruction::Print { .. } | Instruction::PrintChar { .. })
        };
        if program.instructions().iter().any(prints) {
            self.text.reserve();
        }
        if let Some(profile) = &mut self.profile {
            profile.restart(program.instructions().len());
        }
        self.program = Some(Arc::new(program));
    }

    fn first_value(&self, operand: &Operand, strings: &mut Strings, map: (i32, i32)) -> Slot {
        match operand {
            Operand::Constant(Value::Number(number)) => Slot::number(*number),
            Operand::Constant(Value::Text(text)) => Slot::object(Object::Text(strings.id(text))),
            Operand::Constant(Value::Content(content)) => Slot::object(Object::Content(*content)),
            Operand::Constant(Value::Property(property)) => {
                Slot::object(Object::Property(*property))
            }
            Operand::Reserved(Reserved::This) => Slot::building(Some(self.seat.id)),
            Operand::Reserved(Reserved::ThisX) => Slot::number((self.seat.centre.0 / 8.0).into()),
            Operand::Reserved(Reserved::ThisY) => Slot::number((self.seat.centre.1 / 8.0).into()),
            Operand::Reserved(Reserved::InstructionsPerTick) => {
                Slot::number(self.instructions_per_tick.into())
            }
            Operand::Reserved(Reserved::MapWidth) => Slot::number(map.0.into()),
            Operand::Reserved(Reserved::MapHeight) => Slot::number(map.1.into()),
            _ => Slot::NULL,
        }
    }

    /// Brings `@links` and the tight loop's instructions up to date with the links.
    pub(super) fn translate(&mut self) {
        let Some(program) = &self.program else { return };
        for (id, _) in reserved(program).filter(|(_, name)| *name == Reserved::Links) {
            self.slots[id.index()] = Slot::number(self.links.live.len() as f64);
        }
        self.quick = quick::translate(program.instructions(), &self.access);
    }

    #[inline]
    pub(super) fn set_clock(&mut self, clock: f64) {
        for &(id, name) in &self.clocks {
            self.slots[id.index()] = by_clock(name, clock).map_or(Slot::NULL, Slot::number);
        }
    }

    pub(super) fn instructions(&self) -> &[Instruction] {
        self.program.as_ref().map_or(&[], |program| program.instructions())
    }

    /// The number of the instruction that the next step will run, if there are any.
    pub(super) fn next(&self) -> usize {
        if self.is_past_an_end() { 0 } else { self.counter as usize }
    }

    pub(super) fn is_past_an_end(&self) -> bool {
        self.counter < 0.0 || self.counter >= self.quick.len() as f64
    }

    #[inline]
    pub(super) fn get(&self, id: OperandId) -> Slot {
        if id == OperandId::COUNTER {
            return self.counter_object.unwrap_or(Slot::number(self.counter));
        }
        self.slots[id.index()]
    }

    #[inline]
    pub(super) fn store(&mut self, id: OperandId, value: Slot) {
        if id == OperandId::COUNTER {
            self.counter_object = Some(value).filter(|value| !value.is_number());
            if value.is_number() {
                self.counter = value.number;
            }
        } else if self.access[id.index()] == Access::Open {
            self.slots[id.index()] = value;
        }
    }

    /// The variable with this name. A tied link is none.
    pub(super) fn variable(&self, name: &str) -> Option<OperandId> {
        let id = self.program.as_ref()?.variable(name)?;
        (self.access[id.index()] != Access::Fixed).then_some(id)
    }

    /// What another processor can read and write under this name.
    pub(super) fn exposed(&self, name: &str) -> Option<OperandId> {
        if name == "@counter" {
            return self.program.is_some().then_some(OperandId::COUNTER);
        }
        self.variable(name)
    }
}

fn reserved(program: &Program) -> impl Iterator<Item = (OperandId, Reserved)> {
    program.operands().iter().zip(0..).filter_map(|(operand, id)| match operand {
        Operand::Reserved(name) => Some((OperandId(id), *name)),
        _ => None,
    })
}

#[inline]
fn by_clock(name: Reserved, clock: f64) -> Option<f64> {
    match name {
        Reserved::Tick => Some(clock),
        Reserved::Second => Some(clock / 60.0),
        Reserved::Minute => Some((clock / 60.0) / 60.0),
        Reserved::Time => Some((clock / 60.0) * 1000.0),
        _ => None,
    }
}
