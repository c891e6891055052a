//! One choice among a layout's openings, and what a player would not combine.

use std::collections::BTreeSet;

use crate::Tile;
use crate::analysis::connect::{Door, Exit, Inlet, Openings, Standing, Way};

/// More unmarked entrances than this, for one item or liquid, are no longer a few.
const MOST_UNMARKED: usize = 4;
/// Where machines hand a thing on among themselves, one in so many may be fed by hand.
const MACHINES_FOR_A_DIRECT_INLET: usize = 4;
/// A pair of machines that no carrier reaches may each have an entrance.
const MOST_LONE_MACHINES: usize = 2;

/// Indices into [`Openings::inlets`] and [`Openings::exits`].
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Feeding {
    pub inlets: BTreeSet<usize>,
    pub exits: BTreeSet<usize>,
}

impl Feeding {
    pub(super) fn inlets<'a>(&self, openings: &'a Openings) -> impl Iterator<Item = &'a Inlet> {
        self.inlets.iter().map(|&index| &openings.inlets[index])
    }

    pub(super) fn exits<'a>(&self, openings: &'a Openings) -> impl Iterator<Item = &'a Exit> {
        self.exits.iter().map(|&index| &openings.exits[index])
    }

    /// What it has in common with those that only use other tiles beside the same buildings.
    pub(super) fn essence(&self, openings: &Openings) -> Self {
        Self {
            inlets: self.inlets(openings).map(|inlet| inlet.twin).collect(),
            exits: self.exits(openings).map(|exit| exit.twin).collect(),
        }
    }

    pub(super) fn admits_inlet(&self, openings: &Openings, index: usize) -> bool {
        let inlet = &openings.inlets[index];
        self.inlets(openings).all(|other| go_together(inlet, other))
            && self.exits(openings).all(|exit| !is_in_the_way(inlet, exit))
            && self.is_still_few(openings, inlet)
    }

    fn is_still_few(&self, openings: &Openings, inlet: &Inlet) -> bool {
        let namesakes = || self.inlets(openings).filter(|other| other.thing == inlet.thing);
        let count = |least: Standing| namesakes().filter(|other| other.standing >= least).count();
        match inlet.standing {
            Standing::Firm => true,
            Standing::Loose => count(Standing::Loose) < MOST_UNMARKED,
            Standing::Direct => {
                let users = openings.needs.iter().filter(|need| need.things.contains(&inlet.thing));
                let shares_users =
                    |other: &Inlet| other.needs.iter().any(|it| inlet.needs.contains(it));
                let least = if namesakes().any(shares_users) { 1 } else { MOST_LONE_MACHINES };
                count(Standing::Loose) < MOST_UNMARKED
                    && count(Standing::Direct)
                        < (users.count() / MACHINES_FOR_A_DIRECT_INLET).max(least)
            }
        }
    }

    pub(super) fn admits_exit(&self, openings: &Openings, index: usize) -> bool {
        let exit = &openings.exits[index];
        let shares_tile = |other: &Exit| matches!((exit.way, other.way), (Way::Void(a, _), Way::Void(b, _)) if a == b);
        self.exits(openings).all(|other| other.twin != exit.twin && !shares_tile(other))
            && self.inlets(openings).all(|inlet| !is_in_the_way(inlet, exit))
    }

    /// With this inlet, or with a twin of it if its tile is taken.
    pub(super) fn with_inlet(&self, openings: &Openings, index: usize) -> Option<Self> {
        let twin = openings.inlets[index].twin;
        let mut twins =
            (twin..openings.inlets.len()).take_while(|&it| openings.inlets[it].twin == twin);
        let index = twins.find(|&index| self.admits_inlet(openings, index))?;
        let mut changed = self.clone();
        changed.inlets.insert(index);
        Some(changed)
    }

    pub(super) fn with_exit(&self, openings: &Openings, index: usize) -> Option<Self> {
        let mut changed = self.admits_exit(openings, index).then(|| self.clone())?;
        changed.exits.insert(index);
        Some(changed)
    }

    pub(super) fn without_inlet(&self, index: usize) -> Self {
        let mut changed = self.clone();
        changed.inlets.remove(&index);
        changed
    }

    pub(super) fn without_exit(&self, index: usize) -> Self {
        let mut changed = self.clone();
        changed.exits.remove(&index);
        changed
    }

    /// What its openings count against it, so that one more must earn its place.
    pub(super) fn cost(&self, openings: &Openings) -> f64 {
        let inlets = self.inlets(openings).map(|inlet| inlet.standing);
        let cost = |standing| match standing {
            Standing::Firm => 0.0005,
            Standing::Loose => 0.005,
            Standing::Direct => 0.008,
        };
        inlets.chain(self.exits(openings).map(|exit| exit.standing)).map(cost).sum()
    }
}

fn go_together(one: &Inlet, other: &Inlet) -> bool {
    let overlaps = match (one.fitting, other.fitting) {
        (Some(a), Some(b)) if a == b => {
            one.door == other.door && matches!(one.door, Door::Source(_))
        }
        _ => one.tiles().any(|tile| other.tiles().any(|it| it == tile)),
    };
    // A second supply further down the same way would hide that the way carries too little.
    let tops_up = |upper: &Inlet, lower: &Inlet| {
        lower.standing != Standing::Firm
            && upper.covers(lower)
            && (upper.standing == Standing::Firm || !lower.covers(upper))
    };
    one.twin != other.twin && !overlaps && !tops_up(one, other) && !tops_up(other, one)
}

fn is_in_the_way(inlet: &Inlet, exit: &Exit) -> bool {
    match exit.way {
        Way::Void(at, _) => {
            inlet.tiles().any(|tile| tile == at)
                || (are_beside(inlet, exit)
                    && (inlet.lead_in.is_none() || exit.standing != Standing::Firm))
        }
        // A driver that shoots does not unload.
        Way::Driver(at) => inlet.door == Door::Stock(at),
        Way::Drain(at, item) => inlet.door == Door::Stock(at) && inlet.thing == item.into(),
    }
}

/// Whether a void would take straight from a source.
pub(super) fn are_beside(inlet: &Inlet, exit: &Exit) -> bool {
    let distance = |a: Tile, b: Tile| a.x.abs_diff(b.x) + a.y.abs_diff(b.y);
    matches!((inlet.door, exit.way), (Door::Source(source), Way::Void(void, phase))
        if phase == inlet.thing.phase() && distance(source, void) == 1)
}
