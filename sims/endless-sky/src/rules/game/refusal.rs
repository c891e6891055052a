//! The outcome of a check that fails.
//!
//! A landing makes thousands, and reads none. So a refusal only points at what failed, and becomes
//! a [`Reason`] when somebody asks.

use std::sync::Arc;

use super::Game;
use super::matching::{Mismatch, Viewpoint};
use crate::name::Name;
use crate::rules::conditions::{Condition, Reader};
use crate::rules::origin::{Quote, Written};
use crate::{ConditionSet, Filter, Reason, RuleError, Test, Values};

#[derive(Debug)]
pub(crate) enum Refusal<'a> {
    /// With the values that it read, so that explaining it draws nothing.
    Set(Test, &'a ConditionSet, Vec<i64>),
    /// The pilot's planet is not the one named.
    NotThere(Test, &'a Written<Name>),
    /// The pilot's planet or system does not match.
    Planet(Test, &'a Filter, Viewpoint<'a>, Mismatch),
    System(Test, &'a Filter, Viewpoint<'a>, Mismatch),
    Fact(Test, &'a Quote, &'static str),
    Other(Box<Reason>),
}

/// The first test that fails, if one does.
pub(crate) type Check<'a> = Result<Option<Refusal<'a>>, RuleError>;

impl Refusal<'_> {
    pub(super) fn amount(test: Test, quote: &Quote, of: &str, wanted: i64, found: i64) -> Self {
        let values = Values::Amount { of: of.to_owned(), wanted, found };
        Self::Other(Box::new(Reason::new(test, quote, values)))
    }

    pub(crate) fn fact(test: Test, quote: &Quote, fact: String) -> Self {
        Self::Other(Box::new(Reason::new(test, quote, Values::Fact { fact })))
    }
}

impl Game {
    /// Refuses unless the set holds or, for `to fail`, unless it does not.
    pub(crate) fn check_set<'a>(&mut self, test: Test, set: &'a ConditionSet) -> Check<'a> {
        if set.is_absent() {
            return Ok(None);
        }
        self.budget.spend(set.size)?;
        let mut readings = Vec::new();
        let value = set.value(&mut |condition: &Condition| {
            self.read(condition).inspect(|&value| readings.push(value))
        })?;
        let passes = (value != 0) != (test == Test::ToFail);
        Ok((!passes).then_some(Refusal::Set(test, set, readings)))
    }

    /// The reason for a refusal, as long as the pilot has not moved since.
    pub(crate) fn explain(
        &mut self,
        refusal: Option<Refusal<'_>>,
    ) -> Result<Option<Reason>, RuleError> {
        let Some(refusal) = refusal else { return Ok(None) };
        let galaxy = Arc::clone(&self.galaxy);
        Ok(Some(match refusal {
            Refusal::Set(test, set, readings) => {
                let mut readings = readings.into_iter();
                set.explain(test, &mut |_: &Condition| Ok(readings.next().unwrap_or(0)))?
            }
            Refusal::NotThere(test, named) => {
                let here = self.landed_on()?.to_string();
                let values = Values::Names {
                    place: here.clone(),
                    property: "name",
                    wanted: vec![named.value.to_string()],
                    found: vec![here],
                };
                Reason::new(test, &named.quote, values)
            }
            Refusal::Planet(test, filter, from, mismatch) => {
                let planet = self.here(&galaxy)?;
                self.explain_planet(test, filter, planet, from, mismatch)?
            }
            Refusal::System(test, filter, from, mismatch) => {
                let system = galaxy.system(&self.pilot.system)?;
                self.explain_system(test, filter, system, from, mismatch)?
            }
            Refusal::Fact(test, quote, fact) => Reason::new(test, quote, Values::fact(fact)),
            Refusal::Other(reason) => *reason,
        }))
    }
}
