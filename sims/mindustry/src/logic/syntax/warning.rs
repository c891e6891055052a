//! What the game would pass over in silence.

use std::fmt;

use sametick_core::nearest;

use super::Span;
use super::operand::built_in_names;
use crate::logic::Value;
use crate::logic::catalogue::CATALOGUE;
use crate::logic::{Operator, Test};

/// The first word of each instruction that an ordinary processor has.
const INSTRUCTIONS: &str = "set op select jump wait end stop noop read write getlink lookup sensor \
    control print format printchar printflush draw drawflush packcolor unpackcolor radar uradar \
    ubind ucontrol ulocate";

/// A longer word is cut short in a message.
const MOST_SHOWN: usize = 40;

/// A word that is probably not what its author meant. It displays as a sentence without its place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// What is wrong.
    pub kind: WarningKind,
    /// The word.
    pub word: String,
    /// Where it stands.
    pub span: Span,
}

/// The cause of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum WarningKind {
    /// No ordinary processor has this instruction, so it is a `noop`.
    UnknownInstruction,
    /// It is no keyword of this sort, such as `operator`, so its instruction is a `noop`.
    UnknownKeyword(&'static str),
    /// It begins with `@` but is no built-in name, so it is a variable.
    UnknownBuiltIn,
    /// It looks like a number or colour, but is a variable.
    NotANumber,
    /// The game reads it as this other number.
    MisreadNumber(f64),
    /// A result is stored into it, but it is a constant.
    StoresIntoConstant,
    /// `control` cannot set this property.
    NotControllable,
    /// This jump target is not the number of an instruction.
    JumpOutside,
    /// It and the words after it are more arguments than the instruction takes.
    ExtraArguments,
    /// It ends in a carriage return, which changes its meaning.
    CarriageReturn,
    /// It begins the text after the 1,000th instruction, which is not looked at.
    PastTheLimit,
    /// How the game reads it is not established. It is taken for a variable.
    NotEstablished,
    /// Its quote is not closed on its line. This and all the kinds below refuse the program.
    OpenQuote,
    /// Its closing quote is directly followed by this character.
    AfterQuote(char),
    /// Something follows it, and it is the 16th word of its statement.
    TooManyWords,
    /// It is a string of more than 65,535 bytes.
    StringTooLong,
    /// It is a label that was defined before.
    RepeatedLabel,
    /// It is the 501st label.
    TooManyLabels,
    /// It is a jump's label that is never defined.
    UndefinedLabel,
}

impl Warning {
    /// The valid word that was probably meant.
    pub fn suggestion(&self) -> Option<String> {
        let word = self.word.as_str();
        let near = match self.kind {
            WarningKind::UnknownInstruction => nearest(word, INSTRUCTIONS.split(' ')),
            WarningKind::UnknownKeyword("operator") => nearest(word, Operator::WORDS.to_vec()),
            WarningKind::UnknownKeyword("test") => nearest(word, Test::WORDS.to_vec()),
            WarningKind::UnknownKeyword(sort) => {
                nearest(word, CATALOGUE.words.get(sort)?.iter().map(String::as_str))
            }
            WarningKind::UnknownBuiltIn => {
                let near = nearest(word.strip_prefix('@')?, built_in_names())?;
                return Some(format!("@{near}"));
            }
            _ => None,
        };
        near.map(str::to_owned)
    }

    /// The word, short and without characters that cannot be seen.
    fn shown_word(&self) -> String {
        let mut shown = String::new();
        for character in self.word.chars().take(MOST_SHOWN) {
            if character.is_control() || character == '\u{feff}' {
                shown.extend(character.escape_default());
            } else {
                shown.push(character);
            }
        }
        if self.word.chars().nth(MOST_SHOWN).is_some() {
            shown.push('…');
        }
        shown
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}` {}", self.shown_word(), self.kind)?;
        match self.suggestion() {
            Some(near) => write!(f, "; did you mean `{near}`?"),
            None => Ok(()),
        }
    }
}

/// The rest of a sentence that begins with the word.
impl fmt::Display for WarningKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::UnknownInstruction => {
                "is no instruction of an ordinary processor, so the line does nothing"
            }
            Self::UnknownKeyword(sort) => {
                return write!(f, "is no {sort} keyword, so the line does nothing");
            }
            Self::UnknownBuiltIn => "is no built-in name, so it is a variable",
            Self::NotANumber => "is no number to the game, so it is a variable",
            Self::MisreadNumber(number) => {
                return write!(f, "is read as {}", Value::Number(number));
            }
            Self::StoresIntoConstant => "is a constant, so nothing is stored",
            Self::NotControllable => "cannot be controlled, so the line does nothing",
            Self::JumpOutside => "is outside the program, so the jump leads to its start",
            Self::ExtraArguments => "and what follows it is more than the instruction takes",
            Self::CarriageReturn => {
                "is broken by its carriage return; end the lines with a line feed alone"
            }
            Self::PastTheLimit => "and all that follows is past the limit of 1,000 instructions",
            Self::NotEstablished => {
                "is taken for a variable; how the game reads it is not established"
            }
            Self::OpenQuote => "has no closing quote on its line",
            Self::AfterQuote('\r') => {
                "is followed by a carriage return; end the lines with a line feed alone"
            }
            Self::AfterQuote(_) => "needs a space after its closing quote",
            Self::TooManyWords => "is the 16th word of a statement, which nothing may follow",
            Self::StringTooLong => "is longer than 65,535 bytes",
            Self::RepeatedLabel => "is defined twice",
            Self::TooManyLabels => "is past the limit of 500 labels",
            Self::UndefinedLabel => "is a label that is never defined",
        })
    }
}
