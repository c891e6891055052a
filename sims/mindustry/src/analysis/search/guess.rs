//! First guesses at a good feeding, from the layout alone.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::feeding::Feeding;
use crate::analysis::connect::{Door, Exit, Inlet, Openings, Standing, Way};

/// How a first guess is made.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Whether drivers and storage may be stocked.
    uses_stocks: bool,
    /// Whether the ways out are chosen before the ways in.
    starts_with_exits: bool,
    /// Whether lines that no need depends on are fed too.
    feeds_spare_lines: bool,
    /// 0 leaves chance out.
    seed: u64,
}

impl Style {
    /// The number of styles without chance.
    pub(super) const PLAIN: u64 = 8;

    pub(super) fn number(number: u64) -> Self {
        Self {
            starts_with_exits: number & 1 != 0,
            uses_stocks: number & 2 == 0,
            feeds_spare_lines: number & 4 == 0,
            seed: if number < Self::PLAIN { 0 } else { number },
        }
    }
}

struct Guesser<'a> {
    openings: &'a Openings,
    feeding: Feeding,
    style: Style,
    chance: Xoshiro256PlusPlus,
}

/// A feeding that reaches every need and product that can be reached.
pub(super) fn first_guess(openings: &Openings, style: Style) -> Feeding {
    let chance = Xoshiro256PlusPlus::seed_from_u64(style.seed);
    let mut guesser = Guesser { openings, feeding: Feeding::default(), style, chance };
    if style.starts_with_exits {
        guesser.choose_exits();
        guesser.choose_inlets();
    } else {
        guesser.choose_inlets();
        guesser.choose_exits();
    }
    guesser.feeding
}

/// How much less an inlet and an exit are worth together.
fn spoiling(inlet: &Inlet, exit: &Exit) -> f64 {
    if exit.spills(inlet) { 0.3 } else { 1.0 }
}

impl Guesser<'_> {
    /// A factor for each opening: its standing, and some chance.
    fn likings(&mut self, standings: impl Iterator<Item = Standing>) -> Vec<f64> {
        let spread = if self.style.seed == 0 { 0.0 } else { 0.85 };
        let mut unit = || (self.chance.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        standings.map(|standing| standing.weight() * (1.0 - spread * unit())).collect()
    }

    fn choose_inlets(&mut self) {
        let openings = self.openings;
        let likings = self.likings(openings.inlets.iter().map(|inlet| inlet.standing));
        let mut lines_to = vec![0_u32; openings.needs.len()];
        loop {
            let worth = |index: usize| {
                let inlet = &openings.inlets[index];
                let is_stock = matches!(inlet.door, Door::Stock(_));
                let shares_line = |other: &Inlet| {
                    other.door == inlet.door
                        || (other.fitting.is_some() && other.fitting == inlet.fitting)
                        || (other.thing.phase() == inlet.thing.phase()
                            && other.entrance == inlet.entrance)
                };
                // Two things on one line tend to block each other.
                let is_mixed = !is_stock && self.feeding.inlets(openings).any(shares_line);
                let is_spare = self.style.feeds_spare_lines
                    && inlet.standing == Standing::Firm
                    && !is_mixed
                    && (!is_stock || inlet.fitting.is_some());
                let of_need = |&need: &usize| match (lines_to[need], &openings.needs[need]) {
                    (0, need) if need.is_boost => {
                        if is_mixed {
                            0.0
                        } else {
                            0.01
                        }
                    }
                    // What is used most gets the best entrance.
                    (0, need) => 1.0 + 1e-3 * need.per_second,
                    (lines, need) if is_spare => 1e-5 * need.per_second / f64::from(lines),
                    _ => 0.0,
                };
                let spoilt = self
                    .feeding
                    .exits(openings)
                    .map(|exit| spoiling(inlet, exit))
                    .fold(1.0, f64::min);
                let mixing = if is_mixed { 0.15 } else { 1.0 };
                inlet.needs.iter().map(of_need).sum::<f64>()
                    * likings[index]
                    * spoilt.sqrt()
                    * mixing
            };
            let is_allowed = |&index: &usize| {
                let is_stock = matches!(openings.inlets[index].door, Door::Stock(_));
                (self.style.uses_stocks || !is_stock) && self.feeding.admits_inlet(openings, index)
            };
            let Some(best) = best_of((0..openings.inlets.len()).filter(is_allowed), worth) else {
                return;
            };
            openings.inlets[best].needs.iter().for_each(|&need| lines_to[need] += 1);
            self.feeding.inlets.insert(best);
        }
    }

    fn choose_exits(&mut self) {
        let openings = self.openings;
        let likings = self.likings(openings.exits.iter().map(|exit| exit.standing));
        let mut is_waiting: Vec<bool> = openings.products.iter().map(|it| it.wants_exit).collect();
        loop {
            let worth = |index: usize| {
                let exit = &openings.exits[index];
                let helped = exit.products.iter().filter(|&&product| is_waiting[product]).count();
                let spoilt = self
                    .feeding
                    .inlets(openings)
                    .map(|inlet| spoiling(inlet, exit))
                    .fold(1.0, f64::min);
                let spoilt = if exit.steals { spoilt.min(0.3) } else { spoilt };
                let is_spare = self.style.feeds_spare_lines
                    && exit.standing == Standing::Firm
                    && !matches!(exit.way, Way::Driver(_))
                    && spoilt == 1.0
                    && exit.products.iter().any(|&product| openings.products[product].wants_exit);
                (helped as f64 + if is_spare { 1e-4 } else { 0.0 }) * likings[index] * spoilt
            };
            let is_allowed = |&index: &usize| self.feeding.admits_exit(openings, index);
            let Some(best) = best_of((0..openings.exits.len()).filter(is_allowed), worth) else {
                return;
            };
            openings.exits[best].products.iter().for_each(|&product| is_waiting[product] = false);
            self.feeding.exits.insert(best);
        }
    }
}

/// The first of those that are worth most, if any is worth anything.
pub(super) fn best_of(
    indices: impl Iterator<Item = usize>,
    worth: impl Fn(usize) -> f64,
) -> Option<usize> {
    let worthy = indices.map(|index| (index, worth(index))).filter(|&(_, worth)| worth > 0.0);
    worthy.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(index, _)| index)
}
