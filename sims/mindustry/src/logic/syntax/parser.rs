//! Turns statements into instructions, and resolves their labels.

use std::collections::BTreeMap;

use super::statements::{Statements, Word};
use super::{Instruction, Operand, OperandId, Program, Reserved, Span, Warning, WarningKind};
use crate::logic::catalogue::CATALOGUE;
use crate::logic::{ContentKind, Operator, Property, Test};

const MOST_LABELS: usize = 500;

pub(super) struct Parser<'a> {
    program: Program,
    /// What each word that has been an operand stands for.
    meanings: BTreeMap<&'a str, (OperandId, Option<WarningKind>)>,
    labels: BTreeMap<&'a str, usize>,
    /// The number of each jump that has a target, and that word.
    jumps: Vec<(usize, Word<'a>)>,
    /// The arguments of the present statement that have not been read.
    arguments: std::vec::IntoIter<Word<'a>>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(program: Program) -> Self {
        Self {
            program,
            meanings: BTreeMap::new(),
            labels: BTreeMap::new(),
            jumps: Vec::new(),
            arguments: Vec::new().into_iter(),
        }
    }

    /// The program, or the fault that refuses it.
    pub(super) fn read(mut self, text: &'a str) -> Result<Program, Warning> {
        let mut statements = Statements::new(text);
        while self.program.instructions.len() < Program::MOST_INSTRUCTIONS {
            let Some(words) = statements.next().transpose()? else { break };
            match words[0].text.strip_suffix(':') {
                Some(label) if words.len() == 1 => self.define(label, &words[0])?,
                _ => self.add_instruction(words),
            }
        }
        if let Some(unread) = statements.next() {
            let kind = WarningKind::PastTheLimit;
            let warning = unread.map_or_else(|fault| fault, |words| words[0].warning(kind));
            self.program.warnings.push(Warning { kind, ..warning });
        }
        self.resolve_jumps()?;
        let warnings = &mut self.program.warnings;
        if let Some(fault) = warnings.iter().find(|w| w.kind == WarningKind::StringTooLong) {
            return Err(fault.clone());
        }
        warnings.sort_by_key(|warning| warning.span.bytes.start);
        Ok(self.program)
    }

    fn define(&mut self, label: &'a str, word: &Word<'a>) -> Result<(), Warning> {
        if self.labels.insert(label, self.program.instructions.len()).is_some() {
            return Err(word.warning(WarningKind::RepeatedLabel));
        }
        if self.labels.len() > MOST_LABELS {
            return Err(word.warning(WarningKind::TooManyLabels));
        }
        Ok(())
    }

    fn resolve_jumps(&mut self) -> Result<(), Warning> {
        let length = self.program.instructions.len() as i32;
        for (jump, word) in std::mem::take(&mut self.jumps) {
            let number = word.text.parse::<i32>().ok().filter(|&number| number != i32::MIN);
            let labelled = || self.labels.get(word.text).map(|&number| number as i32);
            let number = number.or_else(labelled).ok_or_else(|| {
                let broken = word.text.ends_with('\r');
                word.warning(match broken {
                    true => WarningKind::CarriageReturn,
                    false => WarningKind::UndefinedLabel,
                })
            })?;
            if !(-1..=length).contains(&number) {
                self.warn(&word, WarningKind::JumpOutside);
            }
            if let Instruction::Jump { target, .. } = &mut self.program.instructions[jump] {
                *target = number;
            }
        }
        Ok(())
    }

    fn add_instruction(&mut self, words: Vec<Word<'a>>) {
        let end = words[words.len() - 1].span.bytes.end;
        let first = words[0].clone();
        self.arguments = words.into_iter();
        self.arguments.next();

        let operands = self.program.operands.len();
        let instruction = self.instruction(&first);
        if instruction.is_none() {
            self.forget_operands_from(operands);
        } else if let Some(extra) = self.arguments.next().filter(|word| word.text != "\r") {
            self.warn(&extra, WarningKind::ExtraArguments);
        }
        self.program.instructions.push(instruction.unwrap_or(Instruction::Noop));
        self.program.spans.push(Span { bytes: first.span.bytes.start..end, ..first.span });
    }

    /// A statement that turns out to be a `noop` names no variables.
    fn forget_operands_from(&mut self, first: usize) {
        if self.program.operands.len() > first {
            self.program.operands.truncate(first);
            self.program.variables.retain(|_, id| id.index() < first);
            self.meanings.retain(|_, (id, _)| id.index() < first);
        }
    }

    /// The spec's table of arguments and defaults. Fields are evaluated as they are written.
    fn instruction(&mut self, first: &Word<'a>) -> Option<Instruction> {
        Some(match first.text {
            "set" => Instruction::Set { to: self.result("result"), from: self.operand("0") },
            "op" => Instruction::Op {
                operator: self.keyword("operator", "add", operator)?,
                to: self.result("result"),
                a: self.operand("a"),
                b: self.operand("b"),
            },
            "select" => Instruction::Select {
                to: self.result("result"),
                test: self.keyword("test", "notEqual", Test::from_word)?,
                a: self.operand("x"),
                b: self.operand("false"),
                then: self.operand("a"),
                otherwise: self.operand("b"),
            },
            "jump" => {
                let target = self.arguments.next();
                let test = self.keyword("test", "notEqual", Test::from_word)?;
                self.jumps.extend(target.map(|word| (self.program.instructions.len(), word)));
                Instruction::Jump {
                    target: 0,
                    test,
                    a: self.operand("x"),
                    b: self.operand("false"),
                }
            }
            "wait" => Instruction::Wait { seconds: self.operand("0.5") },
            "end" => Instruction::End,
            "stop" => Instruction::Stop,
            "noop" => Instruction::Noop,
            "read" => Instruction::Read {
                to: self.result("result"),
                from: self.operand("cell1"),
                index: self.operand("0"),
            },
            "write" => Instruction::Write {
                value: self.operand("result"),
                into: self.operand("cell1"),
                index: self.operand("0"),
            },
            "getlink" => {
                Instruction::GetLink { to: self.result("result"), index: self.operand("0") }
            }
            "lookup" => Instruction::Lookup {
                kind: ContentKind::from_word(self.listed("lookup", "item")?),
                to: self.result("result"),
                index: self.operand("0"),
            },
            "sensor" => Instruction::Sensor {
                to: self.result("result"),
                of: self.operand("block1"),
                what: self.operand("@copper"),
            },
            "control" => self.control()?,
            "print" => Instruction::Print { value: self.operand("\"frog\"") },
            "format" => Instruction::Format { value: self.operand("\"frog\"") },
            "printchar" => Instruction::PrintChar { value: self.operand("65") },
            "printflush" => Instruction::PrintFlush { message: self.operand("message1") },
            "drawflush" => Instruction::DrawFlush { display: self.operand("display1") },
            "draw" => {
                let shape = self.listed("draw", "clear")?;
                self.unused(&["0"; 6]);
                Instruction::Draw { shape }
            }
            "packcolor" => Instruction::PackColor {
                to: self.result("result"),
                rgba: ["1", "0", "0", "1"].map(|default| self.operand(default)),
            },
            "unpackcolor" => Instruction::UnpackColor {
                rgba: ["r", "g", "b", "a"].map(|default| self.operand(default)),
                from: self.operand("color"),
            },
            "radar" | "uradar" => {
                for default in ["enemy", "any", "any"] {
                    self.listed("target", default)?;
                }
                self.listed("sort", "distance")?;
                self.unused(&["turret1", "1"]);
                Instruction::Radar { to: self.result("result") }
            }
            "ubind" => Instruction::UnitBind { unit: self.operand("@poly") },
            "ucontrol" => {
                let order = self.listed("order", "move")?;
                self.unused(&["0"; 5]);
                Instruction::UnitControl { order }
            }
            "ulocate" => {
                self.listed("find", "building")?;
                self.listed("group", "core")?;
                self.unused(&["true", "@copper", "outx", "outy"]);
                let found = self.operand("found");
                self.unused(&["building"]);
                Instruction::UnitLocate { found }
            }
            _ => {
                self.warn(first, WarningKind::UnknownInstruction);
                return None;
            }
        })
    }

    fn control(&mut self) -> Option<Instruction> {
        use Property::{Color, Config, Enabled, Shoot, Shootp};
        let word = self.arguments.as_slice().first().cloned();
        let property = self.keyword("property", "enabled", Property::from_word)?;
        if let Some(word) = word
            && !matches!(property, Enabled | Config | Shoot | Shootp | Color)
        {
            self.warn(&word, WarningKind::NotControllable);
        }
        let (of, value) = (self.operand("block1"), self.operand("0"));
        self.unused(&["0"; 3]);
        Some(Instruction::Control { property, of, value })
    }

    /// The next argument's word, if it has one, and its text.
    fn argument(&mut self, default: &'a str) -> (Option<Word<'a>>, &'a str) {
        let word = self.arguments.next();
        let text = match word.as_ref().map_or(default, |word| word.text) {
            "configure" => "config",
            "@configure" => "@config",
            text => text,
        };
        (word, text)
    }

    fn keyword<T>(
        &mut self,
        sort: &'static str,
        default: &'a str,
        meaning: impl Fn(&str) -> Option<T>,
    ) -> Option<T> {
        let (word, text) = self.argument(default);
        let meaning = meaning(text);
        if let (Some(word), None) = (word, &meaning) {
            self.warn(&word, WarningKind::UnknownKeyword(sort));
        }
        meaning
    }

    /// A keyword from one of the table's lists.
    fn listed(&mut self, sort: &'static str, default: &'a str) -> Option<&'static str> {
        let words = &CATALOGUE.words[sort];
        self.keyword(sort, default, |text| words.iter().map(String::as_str).find(|&w| w == text))
    }

    fn operand(&mut self, default: &'a str) -> OperandId {
        let (word, text) = self.argument(default);
        let (id, doubt) = *self.meanings.entry(text).or_insert_with(|| {
            let (operand, doubt) = Operand::read(text);
            (id_of(operand, &mut self.program), doubt)
        });
        let broken = matches!(text, "true\r" | "false\r" | "null\r");
        let doubt = doubt.or(broken.then_some(WarningKind::CarriageReturn));
        if let (Some(word), Some(kind)) = (word, doubt) {
            self.warn(&word, kind);
        }
        id
    }

    /// An operand into which the instruction stores.
    fn result(&mut self, default: &'a str) -> OperandId {
        let word = self.arguments.as_slice().first().cloned();
        let id = self.operand(default);
        if let Some(word) = word.filter(|_| self.program[id].name().is_none()) {
            self.warn(&word, WarningKind::StoresIntoConstant);
        }
        id
    }

    /// Operands that only units or pictures need. They still name variables.
    fn unused(&mut self, defaults: &[&'a str]) {
        for default in defaults {
            self.operand(default);
        }
    }

    fn warn(&mut self, word: &Word<'a>, kind: WarningKind) {
        use WarningKind::{UnknownBuiltIn, UnknownInstruction, UnknownKeyword};
        let unknown = matches!(kind, UnknownInstruction | UnknownKeyword(_) | UnknownBuiltIn);
        let broken = unknown && word.text.ends_with('\r');
        let kind = if broken { WarningKind::CarriageReturn } else { kind };
        self.program.warnings.push(word.warning(kind));
    }
}

/// Adds an operand to the program, unless it is a variable that is there under another spelling.
fn id_of(operand: Operand, program: &mut Program) -> OperandId {
    let new = OperandId(program.operands.len() as u16);
    let id = match &operand {
        Operand::Reserved(Reserved::Counter) => OperandId::COUNTER,
        Operand::Variable(name) => *program.variables.entry(name.clone()).or_insert(new),
        _ => new,
    };
    if id == new {
        program.operands.push(operand);
    }
    id
}

fn operator(word: &str) -> Option<Operator> {
    match word {
        "atan2" => Some(Operator::Angle),
        "dst" => Some(Operator::Len),
        _ => Operator::from_word(word),
    }
}
