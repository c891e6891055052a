//! One table, as text, HTML or CSV.

use std::fmt::Display;
use std::io;
use std::path::Path;

use anyhow::Result;
use maud::{Markup, Render, html};
use unicode_width::UnicodeWidthStr;

use super::{OutputFile, Text, Tone};

/// Text is aligned left and guarded in a spreadsheet; a number is aligned right.
#[derive(Clone, Debug)]
pub(crate) struct Cell {
    content: String,
    is_number: bool,
}

impl Cell {
    pub(crate) fn text(content: impl Display) -> Self {
        Self { content: content.to_string(), is_number: false }
    }

    /// A number that we formatted. Never pass a user's text.
    pub(crate) fn number(content: impl Display) -> Self {
        Self { content: content.to_string(), is_number: true }
    }

    /// A spreadsheet runs text that starts like a formula, unless an apostrophe comes first.
    fn for_spreadsheet(&self) -> String {
        let formula = self.content.trim_start().starts_with(['=', '+', '-', '@']);
        format!("{}{}", if formula && !self.is_number { "'" } else { "" }, self.content)
    }
}

/// Headings and rows. Splice it into `html!` as it is.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    headings: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// If every heading is empty, the table shows no heading row.
    pub(crate) fn new(headings: impl IntoIterator<Item = impl Display>) -> Self {
        Self { headings: headings.into_iter().map(Cell::text).collect(), rows: Vec::new() }
    }

    /// Adds a row, padded or cut to the number of headings.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
        let padded = cells.into_iter().chain(std::iter::repeat(Cell::text("")));
        self.rows.push(padded.take(self.headings.len()).collect());
        self
    }

    fn has_headings(&self) -> bool {
        self.headings.iter().any(|heading| !heading.content.is_empty())
    }

    fn numeric_columns(&self) -> Vec<bool> {
        (0..self.headings.len()).map(|at| self.rows.iter().any(|row| row[at].is_number)).collect()
    }

    pub(super) fn write_text(&self, text: &mut Text) {
        // One very long cell must not pad every other row to its length.
        const WIDEST: usize = 100;
        let numeric = self.numeric_columns();
        let all_rows = || std::iter::once(&self.headings).chain(&self.rows);
        let widths: Vec<usize> = (0..numeric.len())
            .map(|at| all_rows().map(|row| row[at].content.width().min(WIDEST)).fold(0, usize::max))
            .collect();
        let aligned = |row: &[Cell]| {
            let cells = row.iter().enumerate().map(|(at, Cell { content, .. })| {
                let padding = " ".repeat(widths[at].saturating_sub(content.width()));
                if numeric[at] { padding + content } else { format!("{content}{padding}") }
            });
            cells.collect::<Vec<_>>().join("  ").replace('\n', " ").trim_end().to_owned()
        };
        if self.has_headings() {
            text.toned(Tone::Faint, aligned(&self.headings)).line("");
        }
        for row in &self.rows {
            text.line(aligned(row));
        }
    }

    pub(crate) fn write_csv(&self, path: &Path) -> Result<()> {
        let mut csv = CsvWriter::create(path)?;
        for row in std::iter::once(&self.headings).chain(&self.rows) {
            csv.row(row)?;
        }
        csv.commit()
    }
}

impl Render for Table {
    fn render(&self) -> Markup {
        let numeric = self.numeric_columns();
        html! {
            div.scroll { table {
                @if self.has_headings() {
                    thead { tr { @for (cell, &number) in self.headings.iter().zip(&numeric) {
                        th.number[number] { (cell.content) }
                    } } }
                }
                tbody { @for row in &self.rows {
                    tr { @for (cell, &number) in row.iter().zip(&numeric) {
                        td.number[number] { (cell.content) }
                    } }
                } }
            } }
        }
    }
}

/// Writes CSV row by row, for tables too long to hold.
pub(crate) struct CsvWriter(csv::Writer<OutputFile>);

impl CsvWriter {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Ok(Self(csv::Writer::from_writer(OutputFile::create(path)?)))
    }

    pub(crate) fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        // `main` must see the I/O error itself to tell a closed pipe from a failure.
        self.0.write_record(cells.iter().map(Cell::for_spreadsheet)).map_err(|error| {
            match error.kind() {
                csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
                _ => error.into(),
            }
        })
    }

    pub(crate) fn commit(self) -> Result<()> {
        self.0.into_inner().map_err(|error| error.into_error())?.commit()
    }
}
