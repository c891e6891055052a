//! The small changes to a feeding that a trial of it suggests, likeliest first.

use std::collections::{BTreeMap, BTreeSet};

use super::feeding::Feeding;
use super::guess::best_of;
use super::outcome::Outcome;
use crate::analysis::Thing;
use crate::analysis::connect::{Door, Openings};

/// A lack or a blockage below this share of the time is not worth a trial.
const SLIGHT: f64 = 0.005;
/// No search tries more of them.
const MOST_MOVES: usize = 2_000;

struct Moves<'a> {
    openings: &'a Openings,
    from: &'a Feeding,
    outcome: &'a Outcome,
    /// For each thing, the number of its products.
    makers: BTreeMap<Thing, usize>,
    found: Vec<(f64, Feeding)>,
}

pub(super) fn moves(openings: &Openings, from: &Feeding, outcome: &Outcome) -> Vec<Feeding> {
    let mut makers = BTreeMap::new();
    openings.products.iter().for_each(|product| *makers.entry(product.thing).or_default() += 1);
    let mut moves = Moves { openings, from, outcome, makers, found: Vec::new() };
    moves.add_one_of_everything();
    moves.take_away();
    moves.swap_inlets();
    moves.add_or_move_exits();
    moves.add_or_move_inlets();
    moves.found.sort_by(|a, b| b.0.total_cmp(&a.0));
    moves.found.into_iter().map(|(_, feeding)| feeding).collect()
}

impl Moves<'_> {
    fn offer(&mut self, promise: f64, feeding: impl FnOnce() -> Option<Feeding>) {
        if promise > SLIGHT && self.found.len() < MOST_MOVES {
            self.found.extend(feeding().map(|feeding| (promise, feeding)));
        }
    }

    fn shortfall(&self) -> f64 {
        1.0 - self.outcome.working
    }

    /// How much of the machines' lack an inlet could reach, from 0 to 1.
    fn promise_of_inlet(&self, index: usize) -> f64 {
        let inlet = &self.openings.inlets[index];
        let lack: f64 = inlet.needs.iter().map(|&need| self.outcome.lack[need]).sum();
        let users = self.openings.needs.iter().filter(|need| need.things.contains(&inlet.thing));
        lack / users.count() as f64 * inlet.standing.weight().sqrt()
    }

    fn promise_of_exit(&self, index: usize) -> f64 {
        let (exit, products) = (&self.openings.exits[index], &self.openings.products);
        let share = |&product: &usize| {
            let makers = self.makers[&products[product].thing];
            let weight = if products[product].wants_exit { 1.0 } else { 0.3 * self.shortfall() };
            weight * self.outcome.blocked[product] / makers as f64
        };
        exit.products.iter().map(share).sum::<f64>().min(1.0) * exit.standing.weight().sqrt()
    }

    /// A machine that lacks two things gains nothing from one of them.
    fn add_one_of_everything(&mut self) {
        let openings = self.openings;
        let things: BTreeSet<Thing> = openings.inlets.iter().map(|inlet| inlet.thing).collect();
        let mut feeding = self.from.clone();
        for thing in things {
            let is_fit = |&index: &usize| {
                let inlet = &openings.inlets[index];
                let is_unmixed = matches!(inlet.door, Door::Stock(_))
                    || feeding.inlets(openings).all(|other| other.entrance != inlet.entrance);
                inlet.thing == thing && is_unmixed && feeding.admits_inlet(openings, index)
            };
            let fitting = (0..openings.inlets.len()).filter(is_fit);
            let best = best_of(fitting, |index| self.promise_of_inlet(index) - SLIGHT);
            feeding.inlets.extend(best);
        }
        if feeding.inlets.len() > self.from.inlets.len() + 1 {
            self.offer(1.0, || Some(feeding));
        }
    }

    fn add_or_move_inlets(&mut self) {
        let (openings, from) = (self.openings, self.from);
        for (index, inlet) in
            openings.inlets.iter().enumerate().filter(|(index, it)| it.twin == *index)
        {
            let promise = self.promise_of_inlet(index);
            self.offer(promise, || from.with_inlet(openings, index));
            for &old in &from.inlets {
                let other = &openings.inlets[old];
                let promise = match (other.entrance == inlet.entrance, other.thing == inlet.thing) {
                    (true, false) => 0.8 * promise,
                    // A thing in the wrong place may be what starves the machines of another.
                    (false, true) => {
                        (0.7 * promise).max(0.25 * self.shortfall() * inlet.standing.weight())
                    }
                    _ => continue,
                };
                self.offer(promise, || from.without_inlet(old).with_inlet(openings, index));
            }
        }
    }

    fn swap_inlets(&mut self) {
        let (openings, from) = (self.openings, self.from);
        let find = |door, thing| {
            openings.inlets.iter().position(|it| (it.door, it.thing) == (door, thing))
        };
        for &first in &from.inlets {
            for &second in from.inlets.range(first + 1..) {
                let [one, other] = [first, second].map(|index| &openings.inlets[index]);
                if one.thing == other.thing || one.door == other.door {
                    continue;
                }
                if let Some((a, b)) = find(one.door, other.thing).zip(find(other.door, one.thing)) {
                    self.offer(
                        0.9 * self.promise_of_inlet(a).max(self.promise_of_inlet(b)),
                        || {
                            let rest = from.without_inlet(first).without_inlet(second);
                            rest.with_inlet(openings, a)?.with_inlet(openings, b)
                        },
                    );
                }
            }
        }
    }

    fn add_or_move_exits(&mut self) {
        let (openings, from) = (self.openings, self.from);
        for index in 0..openings.exits.len() {
            let promise = self.promise_of_exit(index);
            self.offer(promise, || from.with_exit(openings, index));
            for &old in &from.exits {
                let factor =
                    if self.outcome.spills { 0.5 * self.shortfall() } else { 0.3 * promise };
                self.offer(factor, || {
                    from.without_exit(old).with_exit(openings, index).filter(|_| old != index)
                });
            }
            // The opening may have been taken for a way in.
            for &old in from.inlets.iter().filter(|_| !from.admits_exit(openings, index)) {
                self.offer(0.6 * promise, || from.without_inlet(old).with_exit(openings, index));
            }
        }
    }

    /// A wrong item jams a line, and a wrong outlet drains one.
    fn take_away(&mut self) {
        let (openings, from) = (self.openings, self.from);
        for &index in &from.inlets {
            let rest = from.without_inlet(index);
            let is_served = |need: &usize| {
                openings.needs[*need].is_boost
                    || rest.inlets(openings).any(|it| it.needs.contains(need))
            };
            let factor =
                if openings.inlets[index].needs.iter().all(is_served) { 0.6 } else { 0.05 };
            self.offer(factor * self.shortfall(), || Some(rest));
        }
        for &index in &from.exits {
            let factor = if self.outcome.spills { 0.8 } else { 0.1 };
            self.offer(factor * self.shortfall(), || Some(from.without_exit(index)));
        }
    }
}
