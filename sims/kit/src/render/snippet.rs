//! An error with its line underlined.

use std::fmt::Display;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// An error as `file:line:column: cause`, above the line with the bytes of `span` underlined.
pub fn source_error(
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
