//! Location filters (spec 7).

use super::galaxy::Travel;
use super::origin::{Quote, Written};
use crate::name::{Name, NameSet};

/// The lines of a `source`, `destination` or the like. [`files::filter`](crate::files::filter)
/// reads one, and [`Game::match_planet`](crate::Game::match_planet) tests it.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// The line that the filter stands under.
    pub(crate) heading: Quote,
    pub(crate) planets: Option<Written<NameSet>>,
    pub(crate) systems: Option<Written<NameSet>>,
    pub(crate) governments: Option<Written<NameSet>>,
    pub(crate) attributes: Vec<Written<Vec<Name>>>,
    pub(crate) outfits: Vec<Written<Vec<Name>>>,
    pub(crate) near: Option<(Name, Written<Reach>)>,
    /// It demands nothing while its maximum is negative.
    pub(crate) distance: Option<Written<Reach>>,
    pub(crate) visited: Option<Quote>,
    pub(crate) visited_planet: Option<Quote>,
    pub(crate) category: Option<Quote>,
    pub(crate) not: Vec<Filter>,
    pub(crate) neighbors: Vec<Filter>,
    /// Its tokens, without those of sub-filters, which measure the work of one test.
    pub(crate) size: u64,
}

/// A range of jumps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    pub(crate) least: i32,
    pub(crate) most: i32,
    pub(crate) travel: Travel,
}

impl Filter {
    /// Whether it demands nothing.
    pub fn is_empty(&self) -> bool {
        let lists = [&self.planets, &self.systems, &self.governments];
        lists.iter().all(|list| list.is_none())
            && self.attributes.is_empty()
            && self.outfits.is_empty()
            && self.near.is_none()
            && self.distance().is_none()
            && self.visited.is_none()
            && self.category.is_none()
            && self.not.is_empty()
            && self.neighbors.is_empty()
    }

    pub(crate) fn distance(&self) -> Option<&Written<Reach>> {
        self.distance.as_ref().filter(|reach| reach.value.most >= 0)
    }

    pub(crate) fn names_planet(&self, planet: &Name) -> bool {
        self.planets.as_ref().is_some_and(|list| list.value.contains(planet))
    }

    /// The filter and its sub-filters at any depth.
    pub(crate) fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut next = 0;
        while let Some(&part) = parts.get(next) {
            parts.extend(part.not.iter().chain(&part.neighbors));
            next += 1;
        }
        parts
    }
}
