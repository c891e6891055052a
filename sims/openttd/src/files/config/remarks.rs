//! Where the game ignores or changes what a player wrote in `openttd.cfg`.

use super::lines::Entry;
use super::value::{self, Reading};
use crate::rules::game_settings::{SETTINGS, Setting};

/// A value or name is quoted up to this many characters.
const LONGEST_QUOTE: usize = 40;
/// A key this many slips from a setting's, in its section, was meant to be it.
const MOST_SLIPS: usize = 2;

fn quoted(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into_owned(),
    }
}

/// What to say about the line that the game reads a setting from, and ends up with `kept`.
pub(super) fn on_value(setting: &Setting, entry: &Entry<'_>, kept: i32) -> Option<String> {
    let least = i64::from(*setting.range.start());
    let most = i64::from(*setting.range.end());
    let cause = match value::read(setting, entry.value) {
        None => format!("is not {}", value::expected(setting)),
        Some(Reading { number, .. }) if !(least..=most).contains(&number) => {
            format!("is outside {least} to {most}")
        }
        // Only the length of the year depends on another setting.
        Some(Reading { number, .. }) if number != i64::from(kept) => {
            "needs wallclock mode".to_owned()
        }
        Some(Reading { has_rest: true, .. }) => "is read only to the end of its digits".to_owned(),
        Some(_) => return None,
    };
    let key = quoted(entry.key);
    let value = quoted(entry.value);
    Some(format!("`{key} = {value}` {cause}, so the game uses {}", setting.spelt(kept)))
}

/// The row of the setting that a line seems to be meant for.
pub(super) fn meant_for(entry: &Entry<'_>) -> Option<usize> {
    let written = str::from_utf8(entry.key).ok().filter(|key| key.len() <= 64)?;
    // `Economy.Inflation:` is still an attempt at `inflation`.
    let bare = written.split(':').next()?.rsplit('.').next()?.to_ascii_lowercase();
    let names = || SETTINGS.iter().map(|(_, setting)| setting.section_and_key());
    let is_slip = |(section, key): (&str, &str)| {
        entry.is_in(section)
            && key.len().abs_diff(bare.len()) <= MOST_SLIPS
            && strsim::osa_distance(key, &bare) <= MOST_SLIPS
    };
    names().position(|(_, key)| key == bare).or_else(|| names().position(is_slip))
}

/// Why the game passes over a line. `used` is the line that it reads instead.
pub(super) fn on_ignored(
    setting: &Setting,
    entry: &Entry<'_>,
    used: Option<&Entry<'_>>,
    has_bom: bool,
) -> String {
    let (section, key) = setting.section_and_key();
    let cause = match (entry.section, used) {
        _ if entry.key != key.as_bytes() => format!("it knows only `{key}`, spelt exactly so"),
        (None, _) if has_bom => {
            "the file starts with a byte order mark, which hides a section on the first line"
                .to_owned()
        }
        (_, Some(used)) => format!("it takes the value on line {}", used.line),
        (None, _) => format!("it must come after a line `[{section}]`"),
        (Some(name), _) if name == section.as_bytes() => {
            format!("it reads only the first `[{section}]`")
        }
        (Some(name), _) => format!("it belongs in `[{section}]`, not `[{}]`", quoted(name)),
    };
    format!("the game ignores `{}`: {cause}", quoted(entry.key))
}

/// What to say about a file in which the game finds none of the settings.
pub(super) fn on_nothing_found(bytes: &[u8]) -> &'static str {
    if bytes.starts_with(&[0xFF, 0xFE]) || bytes.starts_with(&[0xFE, 0xFF]) {
        "it is in UTF-16, which the game cannot read, so the defaults apply"
    } else if bytes.contains(&b'\r') && !bytes.contains(&b'\n') {
        "its lines end in carriage returns alone, which the game cannot read, so the defaults apply"
    } else {
        "the game finds none of the settings that matter here in it, so the defaults apply"
    }
}

/// What makes a game started on this file differ from the one that is modelled.
pub(super) fn on_modifications(entries: &[Entry<'_>]) -> Vec<String> {
    let mut remarks = Vec::new();
    if entries.iter().any(|entry| entry.is_in("newgrf")) {
        remarks
            .push("it lists NewGRFs, which may change cargoes and their rates; they are not read");
    }
    let is_from_jgrpp = |entry: &Entry<'_>| {
        entry.is("economy", "day_length_factor")
            || entry.is("version", "version_string") && entry.value.starts_with(b"jgrpp")
    };
    if entries.iter().any(is_from_jgrpp) {
        remarks.push(
            "it is from JGRPP, whose day length changes what a day means, and which has its own \
             settings for payment and inflation; this answer is for plain OpenTTD",
        );
    }
    remarks.into_iter().map(str::to_owned).collect()
}
