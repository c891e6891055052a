//! Words that remember their place in the line, and the number formats.

use std::fmt::Display;

use sametick_core::UnknownName;

use crate::rules::{Percent, SyntaxError};

pub(super) type Parsed<T> = Result<T, SyntaxError>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    start: usize,
}

impl<'a> Word<'a> {
    pub(super) fn line(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    pub(super) fn error(self, cause: impl Display) -> SyntaxError {
        SyntaxError { span: self.start..self.start + self.text.len(), cause: cause.to_string() }
    }

    pub(super) fn expected(self, what: &str) -> SyntaxError {
        match self.text {
            "" => self.error(format!("expected {what}")),
            found => self.error(format!("expected {what}, found `{found}`")),
        }
    }

    /// The empty word just after this one.
    pub(super) fn end(self) -> Self {
        Self { text: "", start: self.start + self.text.len() }
    }

    /// The parts before and after the first `separator`, which is ASCII.
    pub(super) fn cut(self, separator: char) -> (Self, Option<Self>) {
        let Some((left, right)) = self.text.split_once(separator) else { return (self, None) };
        let right = Self { text: right, start: self.start + left.len() + 1 };
        (Self { text: left, ..self }, Some(right))
    }

    /// The parts between ASCII `separators` that are not empty.
    pub(super) fn split(self, separators: &'static [char]) -> impl Iterator<Item = Self> {
        let parts = self.text.split(separators).scan(self.start, |start, text| {
            let word = Self { text, start: *start };
            *start += text.len() + 1;
            Some(word)
        });
        parts.filter(|word| !word.text.is_empty())
    }

    pub(super) fn one_of<T: Copy>(self, what: &'static str, choices: &[(&str, T)]) -> Parsed<T> {
        let names = || choices.iter().map(|choice| choice.0);
        match choices.iter().find(|choice| choice.0 == self.text) {
            Some(choice) => Ok(choice.1),
            None if self.text.is_empty() || choices.len() == 1 => {
                Err(self.expected(&format!("`{}`", names().collect::<Vec<_>>().join("` or `"))))
            }
            None => Err(self.error(UnknownName::new(what, self.text, names()))),
        }
    }

    pub(super) fn keyword(self, keyword: &str) -> Parsed<()> {
        self.one_of("word", &[(keyword, ())])
    }

    pub(super) fn name(self, what: &str) -> Parsed<&'a str> {
        if self.text.is_empty() { Err(self.expected(what)) } else { Ok(self.text) }
    }

    /// The value of a `key:value` word.
    pub(super) fn value_of(self, key: &str) -> Parsed<Self> {
        match self.cut(':') {
            (found, Some(value)) if found.text == key => Ok(value),
            _ => Err(self.expected(&format!("`{key}:` and a value"))),
        }
    }

    /// A number in C's notation.
    pub(super) fn whole_number(self) -> Option<u32> {
        let text = self.text.strip_prefix('+').unwrap_or(self.text);
        match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
            Some(hexadecimal) => digits(hexadecimal, 16),
            None => decimal_or_octal(text),
        }
    }

    pub(super) fn count(self) -> Parsed<u32> {
        (self.whole_number().filter(|number| (1..=i32::MAX as u32).contains(number)))
            .ok_or_else(|| self.expected("a count from 1 to 2147483647 (a leading 0 means octal)"))
    }

    pub(super) fn duration_ms(self) -> Parsed<u32> {
        let shape = || self.expected("a duration such as `30s`, `1m30s` or `2s500ms`");
        let mut units = [("m", 60_000u32), ("s", 1000), ("ms", 1)].into_iter();
        let mut rest = self.text;
        let mut total = 0u32;
        loop {
            let (number, tail) = split_while(rest, |c| c.is_ascii_digit());
            let (unit, tail) = split_while(tail, |c| !c.is_ascii_digit());
            let (_, factor) = units.find(|known| known.0 == unit).ok_or_else(shape)?;
            let number =
                decimal_or_octal(number).filter(|&number| number > 0).ok_or_else(|| {
                    self.error(format!(
                    "in the duration `{}`, `{number}{unit}` needs a number from 1 to 4294967295 \
                     (a leading 0 means octal)",
                    self.text
                ))
                })?;
            total = total.wrapping_add(number.wrapping_mul(factor));
            if tail.is_empty() {
                return Ok(total);
            }
            rest = tail;
        }
    }

    pub(super) fn percent(self) -> Parsed<Percent> {
        let hundredths = || {
            let number = self.text.strip_suffix('%')?;
            let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
            let scale = [10, 1].get(fraction.len().checked_sub(1)?)?;
            digits(whole, 10)?.checked_mul(100)?.checked_add(digits(fraction, 10)? * scale)
        };
        match hundredths() {
            Some(share @ ..=10_000) => Ok(Percent(share as u16)),
            _ => Err(self.expected("a percentage up to `100%` with at most two decimals")),
        }
    }
}

fn split_while(text: &str, keep: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !keep(c)).unwrap_or(text.len()))
}

fn digits(text: &str, radix: u32) -> Option<u32> {
    u32::from_str_radix(text, radix).ok().filter(|_| !text.starts_with('+'))
}

/// QUIRK: section 2, `number-syntax`. A leading 0 makes a number octal, so `010s` is 8 seconds.
fn decimal_or_octal(text: &str) -> Option<u32> {
    digits(text, if text.starts_with('0') { 8 } else { 10 })
}

/// The words of a line or of a condition, read from the left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Words<'w, 'a> {
    pub(super) rest: &'w [Word<'a>],
    /// Where a missing word is reported.
    pub(super) end: Word<'a>,
}

impl<'a> Words<'_, 'a> {
    /// The next word, which is empty if there is none.
    pub(super) fn word(&mut self) -> Word<'a> {
        self.next().unwrap_or(self.end)
    }

    /// Refuses more than `most` further words.
    pub(super) fn at_most(self, most: usize) -> Parsed<()> {
        match self.rest.get(most) {
            Some(extra) => Err(extra.expected("the end of the line")),
            None => Ok(()),
        }
    }
}

impl<'a> Iterator for Words<'_, 'a> {
    type Item = Word<'a>;

    fn next(&mut self) -> Option<Word<'a>> {
        self.rest.split_off_first().copied()
    }
}
