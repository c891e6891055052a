//! Single values of a section file (spec section 8.1).

use super::error::excerpt;
use super::lines::{Lines, has_ended, is_comment, is_space};
use super::{FileError, FileErrorKind, Value};

/// A value as it is written.
pub(super) enum Token {
    /// Between double quotes, with its escapes yet to be processed.
    Quoted(String),
    Plain(Value),
    /// Something that the game accepts and does not store.
    Dropped(String),
}

impl Lines<'_> {
    /// Moves over space, comments and line ends to where a value must start.
    pub(super) fn seek_value(&mut self) -> Result<(), FileError> {
        if has_ended(self.rest()) && !self.next_filled()? {
            return Err(self.syntax_error("the file ends where a value is expected"));
        }
        self.skip_space();
        Ok(())
    }

    pub(super) fn token(&mut self) -> Result<Token, FileError> {
        if self.rest().starts_with(|first: char| first.is_ascii_digit() || "+-".contains(first)) {
            return self.number();
        }
        let is_translated = self.take("_(");
        self.skip_space();
        let token = if self.take("\"") {
            Token::Quoted(self.delimited('"')?)
        } else if self.take("$") {
            Token::Plain(Value::String(self.delimited('$')?.replace("\\\n", "")))
        } else if self.take("'") {
            Token::Dropped(format!("'{}'", self.delimited('\'')?))
        } else if self.take("*") {
            return self.file_text();
        } else {
            return self.word();
        };
        if is_translated {
            self.take(")");
        }
        Ok(token)
    }

    fn number(&mut self) -> Result<Token, FileError> {
        let is_digit = |character: char| character.is_ascii_digit();
        let after_digits = self.rest()[1..].trim_start_matches(is_digit);
        let after_point = after_digits.strip_prefix('.');
        let after = after_point.map_or(after_digits, |rest| rest.trim_start_matches(is_digit));
        let has_point = after_point.is_some();
        let text = self.bare(self.rest().len() - after.len())?;
        if !text.trim_start_matches(['+', '-']).starts_with(is_digit) {
            return Ok(Token::Dropped(text));
        }
        let value = if has_point {
            text.parse().ok().filter(|number: &f32| number.is_finite()).map(Value::Float)
        } else {
            text.parse().ok().map(Value::Integer)
        };
        value.map(Token::Plain).ok_or_else(|| {
            let cause = format!("the number {} does not fit 32 bits", excerpt(&text));
            self.place.error(FileErrorKind::Limit, cause)
        })
    }

    fn word(&mut self) -> Result<Token, FileError> {
        let after = self.rest().trim_start_matches(|it: char| it.is_ascii_alphanumeric());
        let word = self.bare(self.rest().len() - after.len())?;
        // QUIRK: only the start of a boolean is looked at (section 8.1, `secfile-syntax`).
        let begins =
            |with: &str| word.get(..with.len()).is_some_and(|it| it.eq_ignore_ascii_case(with));
        Ok(match (begins("true"), begins("false")) {
            (false, false) => Token::Dropped(word),
            (is_true, _) => Token::Plain(Value::Bool(is_true)),
        })
    }

    fn file_text(&mut self) -> Result<Token, FileError> {
        let Some(length) = self.rest().find('*') else {
            return Err(self.syntax_error("a `*` starts a file's name, and none ends it"));
        };
        let starred = self.bare(length + 1)?;
        let rest = self.rest().trim_start_matches(is_space);
        if !has_ended(rest.strip_prefix(',').unwrap_or(rest)) {
            return Err(self.syntax_error("a `*path*` must be the last value on its line"));
        }
        let (_, text) = self.fetch(&starred[..length])?;
        Ok(Token::Plain(Value::String(text.replace("\\\n", ""))))
    }

    /// Takes a value that has no quotes, and so needs a separator after it.
    fn bare(&mut self, length: usize) -> Result<String, FileError> {
        let (text, after) = self.rest().split_at(length);
        if after.starts_with(|next| !(is_space(next) || is_comment(next) || next == ',')) {
            let found = excerpt(self.rest());
            return Err(self.syntax_error(format!(
                "expected a number, TRUE, FALSE or text in double quotes, found `{found}`"
            )));
        }
        let text = text.to_owned();
        self.skip(length);
        Ok(text)
    }

    /// The raw text up to the closing `quote`, over any number of lines of one file.
    fn delimited(&mut self, quote: char) -> Result<String, FileError> {
        let start = self.place.clone();
        let mut text = String::new();
        loop {
            let mut characters = self.rest().char_indices();
            while let Some((at, character)) = characters.next() {
                if character == '\\' {
                    characters.next();
                } else if character == quote {
                    text += &self.rest()[..at];
                    self.skip(at + 1);
                    return Ok(text);
                }
            }
            text += self.rest();
            text.push('\n');
            if !self.next_in_file() {
                let cause = format!("the string that starts here has no closing {quote}");
                return Err(start.error(FileErrorKind::Syntax, cause));
            }
        }
    }
}

// QUIRK: a backslash vanishes alone, so two make nothing (section 8.1, `secfile-syntax`).
pub(super) fn unescaped(raw: &str) -> String {
    let mut pieces = raw.split('\\');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some(rest) = piece.strip_prefix('n') {
            text.push('\n');
            text += rest;
        } else {
            text += piece.strip_prefix('\n').unwrap_or(piece);
        }
    }
    text
}
