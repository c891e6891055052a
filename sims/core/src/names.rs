//! Help with misspelt names.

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
        if name.len() >= 3 && lower.contains(&name) {
            likeness = 0.5 + likeness / 2.0;
        }
        if likeness >= 0.5 && best.is_none_or(|(most, _)| likeness > most) {
            best = Some((likeness, candidate));
        }
    }
    best.map(|(_, candidate)| candidate)
}

/// A name that is not among the valid ones. Its message offers the nearest, or else lists a
/// short set.
///
/// ```
/// let error = sametick_core::UnknownName::new("block", "ruoter", ["router", "conveyor"]);
/// assert_eq!(error.to_string(), "unknown block `ruoter`; did you mean `router`?");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown {what} `{}`{advice}", crate::value::shortened(name, LONGEST_NAME))]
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
        let advice = match nearest(name, valid.iter().copied()) {
            Some(near) => format!("; did you mean `{near}`?"),
            None if (1..=MOST_LISTED).contains(&valid.len()) => {
                format!("; expected one of: {}", valid.join(", "))
            }
            None => String::new(),
        };
        Self { what, name: name.to_owned(), advice }
    }

    /// The name as it was given.
    pub fn name(&self) -> &str {
        &self.name
    }
}
