//! The frame of every `--html` page.

use std::fmt::Display;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::escape::visible_markup;

/// A note on a page for each warning.
pub fn warning_notes(all: impl IntoIterator<Item = impl Display>) -> Markup {
    html! { @for warning in all { p.note { strong { "Warning: " } (warning.to_string()) } } }
}

/// One page that needs no other file and runs no script.
#[derive(Clone, Debug)]
pub struct Page {
    title: String,
    body: Markup,
}

impl Page {
    /// `page.css` lists the classes and colours that `body` may use. It may add a `style` element.
    pub fn new(title: impl Display, body: Markup) -> Self {
        Self { title: title.to_string(), body }
    }

    /// The whole document.
    pub fn to_html(&self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    meta http-equiv="Content-Security-Policy"
                        content="default-src 'none'; style-src 'unsafe-inline'";
                    title { (self.title) }
                    style { (PreEscaped(include_str!("page.css"))) }
                }
                body {
                    h1 { (self.title) }
                    (self.body)
                    footer { "Made by sametick" }
                }
            }
        };
        visible_markup(&page.into_string()).into_owned()
    }
}
