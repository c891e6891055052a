//! Text for a terminal.

use std::fmt::{Display, Write as _};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};

use super::Table;

/// What a piece of text means to its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tone {
    Strong,
    Faint,
    Good,
    Warning,
    Bad,
}

impl Tone {
    fn style(self) -> Style {
        match self {
            Self::Strong => Style::new().bold(),
            Self::Faint => Style::new().dimmed(),
            Self::Good => AnsiColor::Green.on_default().bold(),
            Self::Warning => AnsiColor::Yellow.on_default().bold(),
            Self::Bad => AnsiColor::Red.on_default().bold(),
        }
    }
}

/// A report's text. Control characters are escaped as they are added, so a name from a user's file
/// cannot drive the terminal.
#[derive(Debug, Default)]
pub(crate) struct Text(String);

impl Text {
    /// Adds to the current line.
    pub(crate) fn push(&mut self, content: impl Display) -> &mut Self {
        for character in content.to_string().chars() {
            if character.is_control() && character != '\n' {
                self.0.extend(character.escape_default());
            } else {
                self.0.push(character);
            }
        }
        self
    }

    /// Adds to the current line, in colour where the terminal has it.
    pub(crate) fn toned(&mut self, tone: Tone, content: impl Display) -> &mut Self {
        let style = tone.style();
        let _ = write!(self.0, "{style}");
        self.push(content);
        let _ = write!(self.0, "{style:#}");
        self
    }

    /// Adds to the current line and ends it.
    pub(crate) fn line(&mut self, content: impl Display) -> &mut Self {
        self.push(content).push('\n')
    }

    /// Leaves one blank line, unless this is the start or there is one already.
    pub(crate) fn gap(&mut self) -> &mut Self {
        if !self.0.is_empty() && !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
        self
    }

    /// Starts a section.
    pub(crate) fn heading(&mut self, title: impl Display) -> &mut Self {
        self.gap().toned(Tone::Strong, title).line("")
    }

    /// A line for each, which starts with `warning:`.
    pub(crate) fn warnings(&mut self, all: impl IntoIterator<Item = impl Display>) -> &mut Self {
        for warning in all {
            self.toned(Tone::Warning, "warning:").push(' ').line(warning);
        }
        self
    }

    /// A table with aligned columns.
    pub(crate) fn table(&mut self, table: &Table) -> &mut Self {
        table.write_text(self);
        self
    }

    /// The text with its colours, which `anstream` strips where they are not wanted.
    pub(super) fn as_ansi(&self) -> &str {
        &self.0
    }
}

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Into<i128>) -> String {
    let number: i128 = number.into();
    let digits = number.unsigned_abs().to_string();
    let mut text = String::from(if number < 0 { "-" } else { "" });
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// `1 step` or `2,000 steps`, for a noun whose plural adds an s.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A chance as a percentage, rounded so that it shows 0% or 100% only if it is that.
pub(crate) fn percent(chance: f64) -> String {
    match chance {
        0.0 => "0%".to_owned(),
        1.0 => "100%".to_owned(),
        ..0.0001 => "<0.01%".to_owned(),
        0.9999..1.0 => ">99.99%".to_owned(),
        _ => format!("{:.2}%", 100.0 * chance),
    }
}

/// A game's count of thousandths as a percentage.
pub(crate) fn per_mille(thousandths: impl Into<f64>) -> String {
    format!("{:.1}%", thousandths.into() / 10.0)
}

/// An error as `file:line:column: cause`, above the line with the bytes of `span` underlined.
pub(crate) fn source_error(
    file: impl Display,
    source: &str,
    span: Range<usize>,
    cause: impl Display,
) -> anyhow::Error {
    let start = source.floor_char_boundary(span.start);
    let line_start = source[..start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = source[line_start..].lines().next().unwrap_or_default();
    let number = source[..line_start].matches('\n').count() + 1;
    let column = source[line_start..start].chars().count() + 1;
    let headline = format!("{file}:{number}:{column}: {cause}");
    // The renderer's time grows faster than the line, and a minified file is all one line.
    if line.len() > 1000 {
        return anyhow::Error::msg(headline);
    }
    let within = |offset: usize| line.floor_char_boundary(offset.max(start) - line_start);
    let underline = AnnotationKind::Primary.span(within(start)..within(span.end));
    let snippet = Snippet::source(line).line_start(number).annotation(underline);
    let report = [Level::ERROR.no_name().primary_title(headline).element(snippet)];
    anyhow::Error::msg(Renderer::plain().render(&report))
}
