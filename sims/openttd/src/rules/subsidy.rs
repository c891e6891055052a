//! Subsidies (spec 8.2).

use serde::{Deserialize, Serialize};

use crate::{Label, Money, Owner, Source, StationSpec};

/// A reward for carrying one cargo between two places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Subsidy {
    /// The cargo.
    pub cargo: Label,
    /// The producer.
    pub from: Source,
    /// The industry or town that the receiving station must reach.
    pub to: Source,
    /// The company that has won it, or `None` while it is on offer.
    pub company: Option<Owner>,
}

impl Subsidy {
    /// A subsidy on offer.
    pub fn new(cargo: Label, from: Source, to: Source) -> Self {
        Self { cargo, from, to, company: None }
    }

    pub(super) fn applies(
        &self,
        cargo: Label,
        source: Option<Source>,
        station: &StationSpec,
        carrier: Owner,
    ) -> bool {
        self.cargo == cargo
            && Some(self.from) == source
            && self.company.is_none_or(|company| company == carrier)
            && match self.to {
                Source::Industry(id) => station.industries.contains(&id),
                Source::Town(id) => station.towns.contains(&id),
                Source::Headquarters(_) => false,
            }
    }
}

pub(super) fn raised(proceeds: Money, multiplier: u8) -> Money {
    match multiplier {
        0 => proceeds + Money(proceeds.0.div_euclid(2)),
        _ => proceeds * (i64::from(multiplier) + 1),
    }
}
