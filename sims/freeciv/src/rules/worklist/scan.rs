//! The scan itself.

use super::reason::{Fate, smart_fate};
use super::{Buildable, Notice, Policy, Reason, Scan, ScanError, Target, Worklist};

/// What a scan does with one entry.
enum Decision<T> {
    Choose,
    ChooseUpgrade(Target<T>),
    AnnounceUpgrade(Target<T>),
    Blocked(Fate),
}

impl<T> Worklist<T> {
    /// The longest chain of successors that a scan follows.
    pub(crate) const MOST_SUCCESSORS: usize = 256;
}

impl<T: Clone + PartialEq> Worklist<T> {
    /// What a city does when it has finished a product: it visits the entries in order until one
    /// is chosen.
    ///
    /// `answers` is asked about entries and their successors. `first_tech_open` says whether the
    /// owner knows, or has the prerequisites for, the ruleset's first tech.
    pub fn scan<'a>(
        &mut self,
        first_tech_open: bool,
        answers: impl Fn(&Target<T>) -> Option<&'a Buildable<T>>,
    ) -> Result<Scan<T>, ScanError<T>>
    where
        T: 'a,
    {
        let mut kept = Vec::new();
        let mut notices = Vec::new();
        let mut choice = None;
        let mut entries = self.entries.iter().cloned();
        while choice.is_none()
            && let Some(target) = entries.next()
        {
            match self.decide(&target, first_tech_open, &answers)? {
                Decision::Choose => choice = Some(target),
                Decision::ChooseUpgrade(to) => {
                    choice = Some(to.clone());
                    notices.push(Notice::Upgraded { target, to });
                }
                Decision::AnnounceUpgrade(to) => {
                    kept.push(target.clone());
                    notices.push(Notice::Upgraded { target, to });
                }
                Decision::Blocked(Fate::Purge) => notices.push(Notice::Purged(target)),
                Decision::Blocked(Fate::Postpone(reason)) => {
                    kept.push(target.clone());
                    notices.push(Notice::Postponed { target, reason });
                }
            }
        }
        kept.extend(entries);
        let chosen = choice.is_some();
        if let Some(product) = choice.filter(|product| *product != self.production) {
            self.production = product.clone();
            notices.push(Notice::NowBuilding(product));
        }
        if kept.is_empty() && !self.entries.is_empty() {
            notices.push(Notice::WorklistEmpty);
        }
        self.entries = kept;
        Ok(Scan { chosen, notices })
    }

    fn decide<'a>(
        &self,
        target: &Target<T>,
        first_tech_open: bool,
        answers: &impl Fn(&Target<T>) -> Option<&'a Buildable<T>>,
    ) -> Result<Decision<T>, ScanError<T>>
    where
        T: 'a,
    {
        let ask = |it: &Target<T>| answers(it).ok_or_else(|| ScanError::Unanswered(it.clone()));
        let entry = ask(target)?;
        if entry.now {
            return Ok(Decision::Choose);
        }
        let mut upgrade = None;
        let mut successor = entry.successor.as_ref().filter(|_| entry.direct);
        for _ in 0..Self::MOST_SUCCESSORS {
            let Some(name) = successor else { break };
            let next = target.of_same_kind(name.clone());
            let answer = ask(&next)?;
            if answer.direct {
                upgrade = Some((next, answer.later));
            }
            successor = answer.successor.as_ref();
        }
        if successor.is_some() {
            return Err(ScanError::EndlessSuccessors(target.clone()));
        }
        // QUIRK: the test for a missing tech asks about the ruleset's first tech, or for the second
        // about one that is always known (section 11, `worklist-cases`).
        let seems_to_need_tech =
            entry.tech_numbers.contains(&2) || (first_tech_open && !entry.tech_numbers.is_empty());
        Ok(match (target, upgrade) {
            (Target::Building(_), Some((to, true))) => Decision::ChooseUpgrade(to),
            (Target::Building(_), _) if !entry.later => Decision::Blocked(Fate::Purge),
            // QUIRK: the unit is neither upgraded nor removed (section 11, `worklist-tiny`).
            (Target::Unit(_), Some((to, true))) => Decision::AnnounceUpgrade(to),
            (Target::Unit(_), Some((_, false))) => Decision::Blocked(Fate::Purge),
            (Target::Unit(_), None) if seems_to_need_tech => {
                Decision::Blocked(Fate::Postpone(Some(Reason::NeedTech)))
            }
            _ => Decision::Blocked(self.fate_by_policy(target, entry)?),
        })
    }

    fn fate_by_policy(
        &self,
        target: &Target<T>,
        entry: &Buildable<T>,
    ) -> Result<Fate, ScanError<T>> {
        match (self.policy, entry.unmet.first()) {
            (Policy::AlwaysPostpone, _) => Ok(Fate::Postpone(None)),
            (Policy::AlwaysPurge, _) | (Policy::Smart, None) => Ok(Fate::Purge),
            (Policy::Smart, Some(unmet)) => smart_fate(unmet)
                .ok_or_else(|| ScanError::UnknownRequirement(target.clone(), unmet.key())),
        }
    }
}
