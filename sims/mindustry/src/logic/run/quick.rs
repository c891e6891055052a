//! The tight loop. It runs the common instructions with the counter in a register, and hands every
//! other one, and every unusual case, to the plain step.

use super::control::Controller;
use super::host::Host;
use super::known::{Part, Register};
use super::processor::{Access, Cpu};
use super::slot::{Object, Slot, holds};
use crate::logic::{ContentKind, Instruction, OperandId, Operator, Property, Test, math};

/// The operands of an `op`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sum {
    to: OperandId,
    a: OperandId,
    b: OperandId,
}

/// The operands of a `jump` whose target is in the program or just past it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    target: u16,
    a: OperandId,
    b: OperandId,
}

/// An instruction that does not name `@counter`, and stores only into an open variable. The
/// commonest operators and tests have a variant each, which saves a second dispatch.
#[derive(Clone, Copy, Debug)]
pub(super) enum Quick {
    /// Any instruction that is left to the plain step.
    Plain,
    Nothing,
    Set {
        to: OperandId,
        from: OperandId,
    },
    Add(Sum),
    Sub(Sum),
    Mul(Sum),
    Div(Sum),
    And(Sum),
    Or(Sum),
    Xor(Sum),
    Compare(Test, Sum),
    Operate(Operator, Sum),
    Jump(u16),
    JumpIfEqual(Branch),
    JumpIfNotEqual(Branch),
    JumpIfStrictlyEqual(Branch),
    JumpIfLess(Branch),
    JumpIfAtMost(Branch),
    Read {
        to: OperandId,
        from: OperandId,
        index: OperandId,
    },
    Write {
        value: OperandId,
        into: OperandId,
        index: OperandId,
    },
    GetLink {
        to: OperandId,
        index: OperandId,
    },
    Sensor {
        to: OperandId,
        of: OperandId,
        what: OperandId,
    },
    Enable {
        of: OperandId,
        value: OperandId,
    },
    Configure {
        of: OperandId,
        value: OperandId,
    },
}

pub(super) fn translate(instructions: &[Instruction], access: &[Access]) -> Box<[Quick]> {
    let length = instructions.len() as u16;
    let translated = instructions.iter().map(|instruction| {
        let open = instruction.results().iter().all(|to| access[to.index()] == Access::Open);
        let (quick, inputs) = quick_form(*instruction, length);
        if open && !inputs.contains(&Some(OperandId::COUNTER)) { quick } else { Quick::Plain }
    });
    translated.collect()
}

/// An instruction's quick form, and the operands that this reads.
fn quick_form(instruction: Instruction, length: u16) -> (Quick, [Option<OperandId>; 3]) {
    let two = |a, b| [Some(a), Some(b), None];
    match instruction {
        Instruction::Set { to, from } => (Quick::Set { to, from }, two(from, from)),
        Instruction::Op { operator, to, a, b } => {
            (operation(operator, Sum { to, a, b }), two(a, b))
        }
        Instruction::Jump { target, test, a, b } if (0..=length.into()).contains(&target) => {
            (jump(test, Branch { target: target as u16, a, b }), two(a, b))
        }
        Instruction::End => (Quick::Jump(length), [None; 3]),
        Instruction::Read { to, from, index } => {
            (Quick::Read { to, from, index }, two(from, index))
        }
        Instruction::Write { value, into, index } => {
            (Quick::Write { value, into, index }, [value, into, index].map(Some))
        }
        Instruction::GetLink { to, index } => (Quick::GetLink { to, index }, two(index, index)),
        Instruction::Sensor { to, of, what } => (Quick::Sensor { to, of, what }, two(of, what)),
        Instruction::Control { property: Property::Enabled, of, value } => {
            (Quick::Enable { of, value }, two(of, value))
        }
        Instruction::Control { property: Property::Config, of, value } => {
            (Quick::Configure { of, value }, two(of, value))
        }
        Instruction::Noop | Instruction::UnitBind { .. } | Instruction::UnitControl { .. } => {
            (Quick::Nothing, [None; 3])
        }
        _ => (Quick::Plain, [None; 3]),
    }
}

fn operation(operator: Operator, sum: Sum) -> Quick {
    match operator {
        Operator::Add => Quick::Add(sum),
        Operator::Sub => Quick::Sub(sum),
        Operator::Mul => Quick::Mul(sum),
        Operator::Div => Quick::Div(sum),
        Operator::And => Quick::And(sum),
        Operator::Or => Quick::Or(sum),
        Operator::Xor => Quick::Xor(sum),
        Operator::Rand => Quick::Plain,
        _ => match Test::from_word(operator.word()) {
            Some(test) => Quick::Compare(test, sum),
            None => Quick::Operate(operator, sum),
        },
    }
}

fn jump(test: Test, branch: Branch) -> Quick {
    let swapped = Branch { a: branch.b, b: branch.a, ..branch };
    match test {
        Test::Always => Quick::Jump(branch.target),
        Test::Equal => Quick::JumpIfEqual(branch),
        Test::NotEqual => Quick::JumpIfNotEqual(branch),
        Test::StrictEqual => Quick::JumpIfStrictlyEqual(branch),
        Test::LessThan => Quick::JumpIfLess(branch),
        Test::LessThanEq => Quick::JumpIfAtMost(branch),
        Test::GreaterThan => Quick::JumpIfLess(swapped),
        Test::GreaterThanEq => Quick::JumpIfAtMost(swapped),
    }
}

impl Sum {
    #[inline(always)]
    fn run(self, operator: Operator, slots: &mut [Slot]) {
        let result =
            math::apply(operator, slots[self.a.index()].number, slots[self.b.index()].number);
        slots[self.to.index()] = Slot::number(result);
    }

    /// Kept out of the loop, whose registers the rarer operators would crowd.
    #[inline(never)]
    fn run_any(self, operator: Operator, slots: &mut [Slot]) {
        self.run(operator, slots);
    }
}

impl Branch {
    #[inline(always)]
    fn run(self, test: Test, slots: &[Slot], next: &mut usize) {
        if holds(test, &slots[self.a.index()], &slots[self.b.index()]) {
            *next = self.target.into();
        }
    }
}

#[inline(always)]
fn memory<'a>(register: &'a mut Register, of: &Slot) -> Option<&'a mut [f64]> {
    let Object::Building(id) = of.object else { return None };
    match register[id].standing_part()? {
        Part::Memory(numbers) => Some(numbers),
        _ => None,
    }
}

#[inline(always)]
fn sensed(register: &mut Register, of: &Slot, what: &Slot, host: &mut impl Host) -> Option<Slot> {
    let Object::Building(id) = of.object else { return None };
    Slot::reading(match what.object {
        Object::Content(what) if what.kind() != ContentKind::Team => {
            register[id].amount(what, host)
        }
        Object::Property(what) => register[id].sense(what, host),
        _ => return None,
    })
}

impl Cpu {
    /// Runs up to `most` instructions of a processor that has any, and returns how many it ran.
    /// It stops before one that needs the plain step.
    #[inline(always)]
    pub(super) fn run_quickly(
        &mut self,
        most: u32,
        register: &mut Register,
        host: &mut impl Host,
    ) -> u32 {
        let mut at = self.counter as u32 as usize;
        if f64::from(at as u32) != self.counter {
            return 0;
        }
        let Self { quick, slots, seat, switched, links, .. } = self;
        let (quick, slots): (&[Quick], &mut [Slot]) = (quick, slots);
        let mut left = most;
        while left > 0 {
            let here = if at < quick.len() { at } else { 0 };
            let mut next = here + 1;
            match quick[here] {
                Quick::Plain => break,
                Quick::Nothing => {}
                Quick::Set { to, from } => slots[to.index()] = slots[from.index()],
                Quick::Add(sum) => sum.run(Operator::Add, slots),
                Quick::Sub(sum) => sum.run(Operator::Sub, slots),
                Quick::Mul(sum) => sum.run(Operator::Mul, slots),
                Quick::Div(sum) => sum.run(Operator::Div, slots),
                Quick::And(sum) => sum.run(Operator::And, slots),
                Quick::Or(sum) => sum.run(Operator::Or, slots),
                Quick::Xor(sum) => sum.run(Operator::Xor, slots),
                Quick::Operate(operator, sum) => sum.run_any(operator, slots),
                Quick::Compare(test, Sum { to, a, b }) => {
                    let holds = holds(test, &slots[a.index()], &slots[b.index()]);
                    slots[to.index()] = Slot::number(holds.into());
                }
                Quick::Jump(target) => next = target.into(),
                Quick::JumpIfEqual(branch) => branch.run(Test::Equal, slots, &mut next),
                Quick::JumpIfNotEqual(branch) => branch.run(Test::NotEqual, slots, &mut next),
                Quick::JumpIfStrictlyEqual(branch) => {
                    branch.run(Test::StrictEqual, slots, &mut next)
                }
                Quick::JumpIfLess(branch) => branch.run(Test::LessThan, slots, &mut next),
                Quick::JumpIfAtMost(branch) => branch.run(Test::LessThanEq, slots, &mut next),
                Quick::Read { to, from, index } => {
                    let Some(numbers) = memory(register, &slots[from.index()]) else { break };
                    let Some(&number) = numbers.get(slots[index.index()].position()) else { break };
                    slots[to.index()] = Slot { number, object: Object::None };
                }
                Quick::Write { value, into, index } => {
                    let Some(numbers) = memory(register, &slots[into.index()]) else { break };
                    let Some(number) = numbers.get_mut(slots[index.index()].position()) else {
                        break;
                    };
                    *number = slots[value.index()].number;
                }
                Quick::GetLink { to, index } => {
                    let building = links.live.get(slots[index.index()].position());
                    slots[to.index()] = Slot::building(building.copied());
                }
                Quick::Sensor { to, of, what } => {
                    let value = sensed(register, &slots[of.index()], &slots[what.index()], host);
                    let Some(value) = value else { break };
                    slots[to.index()] = value;
                }
                Quick::Enable { of, value } => {
                    let (of, value) = (&slots[of.index()], &slots[value.index()]);
                    let mut controller = Controller { seat, switched, register };
                    let Ok(()) = controller.control(Property::Enabled, of, value, host) else {
                        break;
                    };
                }
                Quick::Configure { of, value } => {
                    let (of, value) = (&slots[of.index()], &slots[value.index()]);
                    let mut controller = Controller { seat, switched, register };
                    let Ok(()) = controller.control(Property::Config, of, value, host) else {
                        break;
                    };
                }
            }
            at = next;
            left -= 1;
        }
        if left < most {
            self.counter = f64::from(at as u32);
            self.counter_object = None;
        }
        most - left
    }
}
