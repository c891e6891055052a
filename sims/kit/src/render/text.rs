//! Text for a terminal.

use std::fmt::{self, Display};

use anstyle::{AnsiColor, Style};

use super::{Table, visible};

/// What a piece of text means to its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tone {
    /// A heading, or the figure that matters.
    Strong,
    /// A key or an aside.
    Faint,
    /// All is well.
    Good,
    /// Something was guessed or left out.
    Warning,
    /// Something fails.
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

/// A report's text, which displays without colour. Control and direction characters are escaped as
/// they are added, so a name from a user's file cannot drive the terminal.
#[derive(Clone, Debug, Default)]
pub struct Text {
    plain: String,
    coloured: String,
}

impl Text {
    /// Adds to the current line.
    pub fn push(&mut self, content: impl Display) -> &mut Self {
        let content = content.to_string();
        let content = visible(&content);
        self.plain += &content;
        self.coloured += &content;
        self
    }

    /// Adds to the current line, in colour where the terminal has it.
    pub fn toned(&mut self, tone: Tone, content: impl Display) -> &mut Self {
        let style = tone.style();
        self.coloured += &format!("{style}");
        self.push(content);
        self.coloured += &format!("{style:#}");
        self
    }

    /// Adds to the current line and ends it.
    pub fn line(&mut self, content: impl Display) -> &mut Self {
        self.push(content).push('\n')
    }

    /// Leaves one blank line, unless this is the start or there is one already.
    pub fn gap(&mut self) -> &mut Self {
        if !self.plain.is_empty() && !self.plain.ends_with("\n\n") {
            self.push('\n');
        }
        self
    }

    /// Starts a section.
    pub fn heading(&mut self, title: impl Display) -> &mut Self {
        self.gap().toned(Tone::Strong, title).line("")
    }

    /// A line for each, which starts with `warning:`.
    pub fn warnings(&mut self, all: impl IntoIterator<Item = impl Display>) -> &mut Self {
        for warning in all {
            self.toned(Tone::Warning, "warning:").push(' ').line(warning);
        }
        self
    }

    /// A table with aligned columns.
    pub fn table(&mut self, table: &Table) -> &mut Self {
        table.write_text(self);
        self
    }

    /// The text with its colours as ANSI codes.
    pub fn as_ansi(&self) -> &str {
        &self.coloured
    }
}

impl Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.plain)
    }
}
