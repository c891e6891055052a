//! What decides the hero's speed, held constant.

use super::COST;
use super::die::Die;
use crate::{Burden, Flag, Form, Hero, Monster, Swiftness};

/// How the hero gets about. Nothing in it runs out during a question.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gait {
    /// Her shape.
    pub form: Form,
    /// Whether she is fast or very fast.
    pub swiftness: Swiftness,
    /// How much she carries.
    pub burden: Burden,
    /// A steed that she keeps moving on, so that its speed stands in for her form and swiftness.
    pub steed: Option<Monster>,
    /// The steed has been kicked, and she runs or travels.
    pub galloping: bool,
}

impl Gait {
    /// On foot, unburdened and of normal speed.
    pub const fn new(form: Form) -> Self {
        let (swiftness, burden) = (Swiftness::Normal, Burden::Unencumbered);
        Self { form, swiftness, burden, steed: None, galloping: false }
    }

    /// A hero who keeps this gait in a [`Scheduler`](crate::Scheduler), once she has mounted the
    /// steed if there is one.
    pub fn hero(&self) -> Hero {
        let mut hero = Hero::new(self.form);
        hero.burden = self.burden;
        hero.boots = self.swiftness == Swiftness::VeryFast;
        hero.fast.set_flags((self.swiftness == Swiftness::Fast).then_some(Flag::Outside));
        hero.moved = true;
        hero.running = self.galloping;
        hero.gallop = if self.galloping { u64::MAX } else { 0 };
        hero
    }
}

/// The hero's points from turn to turn.
pub(super) struct Rhythm {
    pub(super) allowance: Die,
    /// The points that she can carry into a turn. They walk at random round a subgroup of the
    /// residues modulo 12, so in the long run each is as common as any other.
    pub(super) leftovers: Vec<usize>,
    /// Her actions in a turn, in the long run.
    pub(super) actions: Die,
}

impl Rhythm {
    pub(super) fn of(gait: &Gait) -> Self {
        let amounts = gait.hero().possible_allowances(gait.steed.as_ref());
        let amounts = || amounts.iter().map(|&amount| amount as usize);
        let divides_all = |step: &usize| amounts().chain([COST]).all(|n| n.is_multiple_of(*step));
        let step = (1..=COST).rfind(divides_all).unwrap_or(1);
        let leftovers: Vec<usize> = (0..COST).step_by(step).collect();
        let actions = leftovers.iter().flat_map(|left| amounts().map(move |n| (left + n) / COST));
        Self { allowance: Die::new(amounts()), actions: Die::new(actions), leftovers }
    }
}
