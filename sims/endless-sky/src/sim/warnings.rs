//! Saying what the rules leave out, once, when a run first meets it.

use std::collections::BTreeSet;

use sametick_core::Context;

use crate::analysis::{assumed_warning, by_kind, undefined};
use crate::name::Name;
use crate::{Basis, Game, Gaps, Mission, NoticeKind, Thing};

/// What a run has been told.
#[derive(Clone, Debug, Default)]
pub(super) struct Told {
    kinds: BTreeSet<NoticeKind>,
    notices: usize,
    guesses: BTreeSet<Name>,
}

impl Told {
    /// Tells what the files use.
    pub(super) fn at_start(game: &Game, gaps: Gaps, context: &mut Context<'_>) -> Self {
        let mut assumed = undefined(game);
        assumed.retain(|thing| thing.kind != Thing::Event || gaps == Gaps::Assume);
        assumed_warning(&assumed).into_iter().for_each(|warning| context.warn(warning));
        let made = game.active().iter().chain(game.jobs()).chain(game.waiting());
        let missions = game.data().missions().chain(made.map(|made| made.definition()));
        let mut told = Self::default();
        for entry in by_kind(game.notices().chain(missions.flat_map(Mission::notices))) {
            context.warn(&entry);
            told.kinds.insert(entry.kind);
        }
        told
    }

    /// Tells what a step's events and guesses have added.
    pub(super) fn after_step(&mut self, game: &Game, context: &mut Context<'_>) {
        if std::mem::replace(&mut self.notices, game.notices().len()) != self.notices {
            for notice in game.notices().filter(|notice| self.kinds.insert(notice.kind)) {
                context.warn(notice);
            }
        }
        if self.guesses.len() == game.guesses.len() {
            return;
        }
        for (name, guess) in game.guesses.iter().filter(|(name, _)| !self.guesses.contains(name)) {
            let how =
                if guess.basis == Basis::Inferred { "inferred from the pilot" } else { "taken" };
            context.warn(format!(
                "\"{name}\" is computed outside these rules, and is {how} as {}",
                guess.value
            ));
        }
        self.guesses = game.guesses.keys().cloned().collect();
    }
}
