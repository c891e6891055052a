//! Help with misspelt names.

use std::collections::BTreeSet;

use crate::value::shortened;

/// A shorter piece of a word is in too many names to mean any.
const SHORTEST_PART: usize = 3;
/// Longer text is no slip of a name, and edit distance is quadratic.
const LONGEST_NAME: usize = 128;
/// More valid names than this would bury the message.
const MOST_LISTED: usize = 40;

/// The valid name that `name` is most likely a slip for, ignoring letter case.
///
/// ```
/// use sametick_core::nearest;
/// assert_eq!(nearest("Conveyer", ["router", "conveyor"]), Some("conveyor"));
/// assert_eq!(nearest("zzz", ["router", "conveyor"]), None);
/// ```
pub fn nearest<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let name = name.to_lowercase();
    let mut best = None;
    for candidate in valid.into_iter().filter(|candidate| candidate.len() <= LONGEST_NAME) {
        let lower = candidate.to_lowercase();
        let mut likeness = strsim::normalized_damerau_levenshtein(&name, &lower);
        if name.len() >= SHORTEST_PART && lower.contains(&name) {
            likeness = 0.5 + likeness / 2.0;
        }
        if likeness >= 0.5 && best.is_none_or(|(most, _)| likeness > most) {
            best = Some((likeness, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// The valid names that `name` may stand for, the likeliest first.
fn offers<'a>(name: &str, valid: &[&'a str]) -> Vec<&'a str> {
    let part = name.to_lowercase();
    let matching = |matches: &dyn Fn(&str) -> bool| -> Vec<&'a str> {
        valid.iter().copied().filter(|candidate| matches(&candidate.to_lowercase())).collect()
    };
    let mut offers = matching(&|candidate| candidate == part);
    if offers.is_empty() {
        // Whole words come before other parts, so that `ant` means the ants and not the giants.
        offers = matching(&|candidate| has_word(candidate, &part));
    }
    if offers.is_empty() {
        offers.extend(nearest(name, valid.iter().copied()));
        if part.len() >= SHORTEST_PART {
            offers.extend(matching(&|candidate| candidate.contains(&part)));
        }
    } else if let Some(likeliest) = nearest(name, offers.iter().copied()) {
        offers.insert(0, likeliest);
    }
    let mut seen = BTreeSet::new();
    offers.retain(|offer| seen.insert(*offer));
    offers
}

fn has_word(text: &str, word: &str) -> bool {
    let stands_alone = |start: usize| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + word.len()..].starts_with(char::is_alphanumeric)
    };
    !word.is_empty() && text.match_indices(word).any(|(start, _)| stands_alone(start))
}

/// `a`, `b` or `c`.
fn alternatives(names: &[&str]) -> String {
    let quoted = |name: &&str| format!("`{}`", shortened(name, LONGEST_NAME));
    let mut listed: Vec<String> = names.iter().take(MOST_LISTED).map(quoted).collect();
    if names.len() > MOST_LISTED {
        listed.push(format!("{} more", names.len() - MOST_LISTED));
    }
    let last = listed.pop().unwrap_or_default();
    if listed.is_empty() { last } else { format!("{} or {last}", listed.join(", ")) }
}

/// A name that is not among the valid ones. Its message offers the names that have it as a word,
/// or else the nearest and those that contain it, or else lists a short set.
///
/// ```
/// let error = sametick_core::UnknownName::new("block", "ruoter", ["router", "conveyor"]);
/// assert_eq!(error.to_string(), "unknown block `ruoter`; did you mean `router`?");
/// let error = sametick_core::UnknownName::new("species", "ant", ["fire ant", "giant", "soldier ant"]);
/// assert_eq!(error.to_string(), "unknown species `ant`; did you mean `fire ant` or `soldier ant`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{}`{advice}", shortened(name, LONGEST_NAME))]
pub struct UnknownName {
    what: &'static str,
    name: String,
    advice: String,
}

impl UnknownName {
    /// `what` says what kind of name it is, such as `"block"`.
    pub fn new<'a>(
        what: &'static str,
        name: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let valid: Vec<&str> = valid.into_iter().collect();
        let offers = offers(name, &valid);
        let advice = if !offers.is_empty() {
            format!("; did you mean {}?", alternatives(&offers))
        } else if (1..=MOST_LISTED).contains(&valid.len()) {
            format!("; expected one of: {}", valid.join(", "))
        } else {
            String::new()
        };
        Self { what, name: name.to_owned(), advice }
    }

    /// The name as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }
}
