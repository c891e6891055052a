//! The frame of every `--html` page.

use std::fmt::Display;
use std::path::Path;

use anyhow::Result;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::write_file;

/// A note on a page for each warning.
pub(crate) fn warning_notes(all: impl IntoIterator<Item = impl Display>) -> Markup {
    html! { @for warning in all { p.note { strong { "Warning: " } (warning.to_string()) } } }
}

/// Writes one page that needs no other file and runs no script. `page.css` lists the classes and
/// colours that `body` may use; a page may add a `style` element of its own.
pub(crate) fn write_page(path: &Path, title: &str, body: Markup) -> Result<()> {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy"
                    content="default-src 'none'; style-src 'unsafe-inline'";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                h1 { (title) }
                (body)
                footer { "Made by sametick" }
            }
        }
    };
    write_file(path, page.into_string().as_bytes())
}
