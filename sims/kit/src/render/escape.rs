//! Characters that a terminal or a browser obeys instead of showing.

use std::borrow::Cow;

/// Control characters, and those that change the direction of text or break its line.
fn is_obeyed(character: char) -> bool {
    let is_directional = matches!(
        character,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}'
    );
    is_directional || (character.is_control() && character != '\n')
}

fn replace_obeyed(text: &str, replacement: fn(char) -> String) -> Cow<'_, str> {
    if !text.contains(is_obeyed) {
        return Cow::Borrowed(text);
    }
    let mut replaced = String::with_capacity(text.len());
    for character in text.chars() {
        match is_obeyed(character) {
            true => replaced += &replacement(character),
            false => replaced.push(character),
        }
    }
    Cow::Owned(replaced)
}

/// `text` with control and direction characters written out. Line feeds stay.
///
/// ```
/// assert_eq!(sametick_kit::render::visible("a\u{202e}b\x1b"), r"a\u{202e}b\u{1b}");
/// ```
pub fn visible(text: &str) -> Cow<'_, str> {
    replace_obeyed(text, |character| character.escape_default().to_string())
}

/// The same JSON value, with the control and direction characters of its strings escaped.
pub fn visible_json(json: &str) -> Cow<'_, str> {
    replace_obeyed(json, |character| format!("\\u{:04x}", u32::from(character)))
}

/// Like [`visible`], for markup, where tabs and carriage returns are only white space.
pub(super) fn visible_markup(markup: &str) -> Cow<'_, str> {
    replace_obeyed(markup, |character| match character {
        '\t' | '\r' => character.to_string(),
        _ => character.escape_default().to_string(),
    })
}
