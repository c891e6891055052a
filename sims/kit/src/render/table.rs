//! One table, as text, HTML or CSV.

use std::fmt::Display;
use std::io;

use maud::{Markup, Render, html};
use unicode_width::UnicodeWidthStr;

use super::{Text, Tone, visible};

/// Text is aligned left and guarded in a spreadsheet; a number is aligned right.
#[derive(Clone, Debug)]
pub struct Cell {
    content: String,
    is_number: bool,
}

impl Cell {
    /// Any text, a user's too.
    pub fn text(content: impl Display) -> Self {
        Self { content: visible(&content.to_string()).into_owned(), is_number: false }
    }

    /// A number that we formatted. Never pass a user's text.
    pub fn number(content: impl Display) -> Self {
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
pub struct Table {
    headings: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    /// If every heading is empty, the table shows no heading row.
    pub fn new(headings: impl IntoIterator<Item = impl Display>) -> Self {
        Self { headings: headings.into_iter().map(Cell::text).collect(), rows: Vec::new() }
    }

    /// Adds a row, padded or cut to the number of headings.
    pub fn row(&mut self, cells: impl IntoIterator<Item = Cell>) -> &mut Self {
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

    /// The headings and rows as CSV.
    pub fn to_csv(&self) -> String {
        let mut csv = CsvWriter::new(Vec::new());
        let mut rows = std::iter::once(&self.headings).chain(&self.rows);
        let bytes = rows.try_for_each(|row| csv.row(row)).and_then(|()| csv.finish());
        let bytes = bytes.expect("rows are of one length, and memory takes any write");
        String::from_utf8_lossy(&bytes).into_owned()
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
#[derive(Debug)]
pub struct CsvWriter<W: io::Write>(csv::Writer<W>);

impl<W: io::Write> CsvWriter<W> {
    /// A writer with no row yet.
    pub fn new(output: W) -> Self {
        Self(csv::Writer::from_writer(output))
    }

    /// Adds a row, which must be as long as the first.
    pub fn row(&mut self, cells: &[Cell]) -> io::Result<()> {
        // The caller must see the I/O error itself to tell a closed pipe from a failure.
        self.0.write_record(cells.iter().map(Cell::for_spreadsheet)).map_err(|error| {
            match error.kind() {
                csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), cause.to_string()),
                _ => error.into(),
            }
        })
    }

    /// Flushes the rows, and gives the output back.
    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(|error| error.into_error())
    }
}
