//! The statements of a section file: sections, entries and tables (spec section 8.1).

use super::error::excerpt;
use super::lines::{Lines, has_ended, is_comment, is_space};
use super::source::MOST_BYTES;
use super::values::{Token, unescaped};
use super::{DataSource, Entry, FileError, FileErrorKind, Place, SectionFile, Value};

/// Every value of a list repeats its name, so this and the number of values bound the memory.
const LONGEST_NAME: usize = 200;

/// How much of a file may be read, and what is stored.
#[derive(Clone, Copy)]
pub(super) struct Reading {
    pub(super) most_bytes: usize,
    /// The most sections, columns and stored values.
    pub(super) most_items: usize,
    /// Whether to store an entry, given its section and its name. A table's first row and a list's
    /// first value answer for the rest.
    pub(super) keeps: fn(&str, &str) -> bool,
}

impl Reading {
    pub(super) const WHOLE: Self =
        Self { most_bytes: MOST_BYTES, most_items: 500_000, keeps: |_, _| true };
}

/// What was read up to the end, or up to the error.
pub(super) fn parse_partly(
    source: &dyn DataSource,
    path: &str,
    reading: Reading,
) -> (SectionFile, Result<(), FileError>) {
    let lines = Lines::new(source, path, reading.most_bytes);
    let mut parser = Parser { lines, reading, file: SectionFile::empty(), section: None, items: 0 };
    let outcome = parser.statements(path);
    parser.file.warnings = parser.lines.warnings.0;
    (parser.file, outcome)
}

struct Parser<'a> {
    lines: Lines<'a>,
    reading: Reading,
    file: SectionFile,
    /// The position of the current section, unless its entries are dropped.
    section: Option<usize>,
    items: usize,
}

impl Parser<'_> {
    fn statements(&mut self, path: &str) -> Result<(), FileError> {
        self.lines.include(path)?;
        while self.lines.next_filled()? {
            self.statement().map_err(|error| self.lines.with_likely_cause(error))?;
        }
        Ok(())
    }

    fn keeps(&self, name: &str) -> bool {
        let section = self.section.map_or("", |position| &self.file.sections()[position].name);
        (self.reading.keeps)(section, name)
    }

    fn statement(&mut self) -> Result<(), FileError> {
        if let Some(name) = section_name(self.lines.rest()) {
            return self.open_section(name.to_owned());
        }
        self.lines.skip_space();
        if self.lines.take("}") {
            return Err(self.lines.syntax_error("this `}` closes no table"));
        }
        let name = self.entry_name()?;
        self.lines.seek_value()?;
        if self.lines.take("{") {
            return self.table(&name);
        }
        let is_kept = self.keeps(&name);
        self.list(|parser, position, token, place| {
            if is_kept { parser.store(numbered(&name, position), token, place) } else { Ok(()) }
        })
    }

    fn open_section(&mut self, name: String) -> Result<(), FileError> {
        self.lines.skip(name.len() + "[]".len());
        self.end_line("the section's name")?;
        self.count_item()?;
        self.check_length(&name)?;
        self.section = is_storable(&name).then(|| self.file.open(&name, &self.lines.place));
        if self.section.is_none() {
            self.lines.warn(format_args!("the game drops the section `{name}` for its name"));
        }
        Ok(())
    }

    /// Reads up to and including the `=`.
    fn entry_name(&mut self) -> Result<String, FileError> {
        let line = self.lines.rest();
        let stop = line.find(|it| it == '=' || is_comment(it));
        let Some(equals) = stop.filter(|&at| line[at..].starts_with('=')) else {
            let expected = match line.chars().next() {
                Some('[') => "`[section]` in the first column",
                Some('*') => "`*include \"path\"` in the first column, alone on its line",
                _ => "`name = value`",
            };
            let cause = format!("expected {expected}, found `{}`", excerpt(line));
            return Err(self.lines.syntax_error(cause));
        };
        let name = line[..equals].split(is_space).next().unwrap_or_default().to_owned();
        self.lines.skip(equals + 1);
        self.check_length(&name)?;
        Ok(name)
    }

    fn table(&mut self, name: &str) -> Result<(), FileError> {
        let start = self.lines.place.clone();
        let unclosed = |before: &str| {
            let cause = format!("the table `{name}` has no closing `}}` before {before}");
            start.error(FileErrorKind::Syntax, cause)
        };
        let mut columns = Vec::new();
        self.list(|parser, _, token, place| {
            let Token::Quoted(column) = token else {
                return Err(
                    place.error(FileErrorKind::Syntax, "a column's name needs double quotes")
                );
            };
            parser.count_item()?;
            parser.check_length(&column)?;
            let is_kept = parser.keeps(&format!("{name}0.{column}"));
            columns.push(is_kept.then_some(column));
            Ok(())
        })?;
        let mut row = 0;
        while self.lines.next_filled()? {
            if section_name(self.lines.rest()).is_some() {
                return Err(unclosed("the next section"));
            }
            self.lines.skip_space();
            if self.lines.take("}") {
                return self.end_line("the `}`");
            }
            self.list(|parser, position, token, place| {
                let column = position.min(columns.len() - 1);
                let Some(heading) = &columns[column] else { return Ok(()) };
                let cell = format!("{name}{row}.{heading}");
                parser.store(numbered(&cell, position - column), token, place)
            })?;
            row += 1;
        }
        Err(unclosed("the end of the file"))
    }

    /// Reads one or more values to the end of a line, and hands over each with its position.
    fn list(
        &mut self,
        mut receive: impl FnMut(&mut Self, usize, Token, Place) -> Result<(), FileError>,
    ) -> Result<(), FileError> {
        for position in 0.. {
            self.lines.seek_value()?;
            let place = self.lines.place.clone();
            let token = self.lines.token()?;
            receive(self, position, token, place)?;
            self.lines.skip_space();
            if !self.lines.take(",") {
                break;
            }
        }
        self.end_line("a value, unless a comma comes first")
    }

    fn store(&mut self, name: String, token: Token, place: Place) -> Result<(), FileError> {
        self.count_item()?;
        let warnings = &mut self.lines.warnings;
        let value = match token {
            Token::Quoted(raw) => Value::String(unescaped(&raw)),
            Token::Plain(value) => value,
            Token::Dropped(text) => {
                let message = format!("the game drops `{}`, the value of `{name}`", excerpt(&text));
                warnings.add(&place, message + "; text needs double quotes");
                return Ok(());
            }
        };
        match self.section {
            Some(section) if is_storable(&name) => {
                return self.file.insert(section, Entry { name, value, place });
            }
            Some(_) => warnings.add(&place, format_args!("the game drops `{name}` for its name")),
            None => {
                warnings.add(&place, format_args!("the game drops `{name}`: it has no section"))
            }
        }
        Ok(())
    }

    fn end_line(&self, after: &str) -> Result<(), FileError> {
        if has_ended(self.lines.rest()) {
            return Ok(());
        }
        let found = excerpt(self.lines.rest().trim_start_matches(is_space));
        Err(self.lines.syntax_error(format!("the line must end after {after}; found `{found}`")))
    }

    fn count_item(&mut self) -> Result<(), FileError> {
        self.items += 1;
        let most = self.reading.most_items;
        if self.items > most {
            let cause = format!("more than the limit of {most} sections and values");
            return Err(self.lines.place.error(FileErrorKind::Limit, cause));
        }
        Ok(())
    }

    fn check_length(&self, name: &str) -> Result<(), FileError> {
        if name.len() > LONGEST_NAME {
            let cause = format!("a name is longer than the limit of {LONGEST_NAME} bytes");
            return Err(self.lines.place.error(FileErrorKind::Limit, cause));
        }
        Ok(())
    }
}

fn section_name(line: &str) -> Option<&str> {
    Some(line.strip_prefix('[')?.split_once(']')?.0)
}

/// The name under which a list keeps the value at `position`.
pub(super) fn numbered(name: &str, position: usize) -> String {
    if position == 0 { name.to_owned() } else { format!("{name},{position}") }
}

fn is_storable(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_.,-[]".contains(&it))
}
