//! What an answer assumed, guessed or left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::probe::Probe;
use crate::{Basis, Game, Guess, Mission, Notice, NoticeKind, Origin, Thing};

const MOST_LISTED: usize = 4;

/// The small print of an answer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Caveats {
    /// All of the below, in a few sentences.
    pub warnings: Vec<String>,
    /// What the data or the pilot's ships name that is not defined, and is taken to exist.
    pub assumed: Vec<Assumed>,
    /// The computed conditions that were read, and are outside the rules.
    pub guesses: Vec<Guess>,
    /// What the files use that the rules leave out.
    pub left_out: Vec<LeftOut>,
}

/// A thing that is taken to exist.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Assumed {
    /// What it is.
    pub kind: Thing,
    /// Its name.
    pub name: String,
}

/// The lines of one kind that the rules leave out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LeftOut {
    /// Their kind.
    pub kind: NoticeKind,
    /// How many there are.
    pub count: usize,
    /// The first of them.
    #[serde(flatten)]
    pub origin: Origin,
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.count {
            ..=1 => write!(f, "{}: {}", self.origin, self.kind),
            count => write!(f, "{} and {} more: {}", self.origin, count - 1, self.kind),
        }
    }
}

impl Probe {
    /// The caveats of the work so far, which concerned these missions.
    pub(super) fn caveats<'a>(&self, missions: impl IntoIterator<Item = &'a Mission>) -> Caveats {
        let mut notices: Vec<&Notice> = self.game.notices().collect();
        missions.into_iter().for_each(|mission| notices.extend(mission.notices()));
        self.caveats_with(notices)
    }

    pub(super) fn caveats_with<'a>(
        &self,
        notices: impl IntoIterator<Item = &'a Notice>,
    ) -> Caveats {
        let game = &self.game;
        let mut caveats = Caveats {
            warnings: Vec::new(),
            assumed: undefined(game),
            guesses: game.guesses().cloned().collect(),
            left_out: by_kind(notices),
        };
        caveats.warnings.extend(assumed_warning(&caveats.assumed));
        caveats.warnings.extend(guess_warnings(&caveats.guesses));
        caveats.warnings.extend(left_out_warnings(&caveats.left_out));
        caveats
    }
}

/// What the data and the pilot's ships name that nothing defines.
pub(crate) fn undefined(game: &Game) -> Vec<Assumed> {
    let undefined = game.data.undefined.keys().map(|(kind, name)| (*kind, name));
    let installed = game.ships().iter().flat_map(|ship| ship.outfits.keys());
    let missing = installed
        .filter(|name| !game.data.outfits.contains(name))
        .map(|name| (Thing::Outfit, name));
    let assumed: BTreeSet<_> = undefined
        .chain(missing)
        .map(|(kind, name)| Assumed { kind, name: name.to_string() })
        .collect();
    assumed.into_iter().collect()
}

pub(crate) fn by_kind<'a>(notices: impl IntoIterator<Item = &'a Notice>) -> Vec<LeftOut> {
    let mut kinds = BTreeMap::new();
    for Notice { kind, origin } in notices {
        kinds
            .entry(*kind)
            .or_insert_with(|| LeftOut { kind: *kind, count: 0, origin: origin.clone() })
            .count += 1;
    }
    kinds.into_values().collect()
}

/// The first few items, and how many more there are.
pub(crate) fn listed(items: impl IntoIterator<Item = impl ToString>, most: usize) -> String {
    let mut items = items.into_iter();
    let first: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    match items.count() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

pub(crate) fn assumed_warning(assumed: &[Assumed]) -> Option<String> {
    let of_kind = |all: &[Assumed]| match all {
        [only] => format!("the {} \"{}\"", only.kind, only.name),
        _ => format!("{} {}s", all.len(), all[0].kind),
    };
    let kinds: Vec<String> =
        assumed.chunk_by(|one, other| one.kind == other.kind).map(of_kind).collect();
    (!kinds.is_empty()).then(|| {
        format!("named but not defined in these files, and assumed to exist: {}", kinds.join(", "))
    })
}

fn guess_warnings(guesses: &[Guess]) -> Vec<String> {
    let sayings = [
        (Basis::Inferred, "outside the rules, and inferred from the pilot by name"),
        (Basis::Unknown, "computed by the game from things not read here, and taken as 0"),
    ];
    let mut warnings = Vec::new();
    for (basis, saying) in sayings {
        let of_basis = guesses.iter().filter(|guess| guess.basis == basis);
        let values = listed(
            of_basis.map(|guess| format!("\"{}\" = {}", guess.name, guess.value)),
            MOST_LISTED,
        );
        if !values.is_empty() {
            warnings.push(format!("{saying}: {values}"));
        }
    }
    warnings
}

/// A short name for a kind that changes no odds, destination or payment.
fn harmless(kind: NoticeKind) -> Option<&'static str> {
    match kind {
        NoticeKind::Phrase => Some("phrases"),
        NoticeKind::Blocked => Some("`blocked` messages"),
        NoticeKind::Enforcement => Some("`enforces`"),
        NoticeKind::Landscape => Some("landscapes"),
        NoticeKind::Finances => Some("mortgages and other daily sums"),
        NoticeKind::NamelessEvent => Some("nameless scheduled events"),
        NoticeKind::Timer => Some("timers"),
        _ => None,
    }
}

fn left_out_warnings(left_out: &[LeftOut]) -> Vec<String> {
    let weighty = left_out.iter().filter(|entry| harmless(entry.kind).is_none());
    let mut warnings: Vec<String> = weighty.map(LeftOut::to_string).collect();
    let rest: Vec<&str> = left_out.iter().filter_map(|entry| harmless(entry.kind)).collect();
    if !rest.is_empty() {
        warnings.push(format!("left out, with no effect on these figures: {}", rest.join(", ")));
    }
    warnings
}
