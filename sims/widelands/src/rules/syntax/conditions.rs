//! `return` lines, and the groups that they share with `consume`.

use sametick_core::UnknownName;

use super::Parser;
use super::words::{Parsed, Word, Words};
use crate::rules::{Action, Condition, Ending, Group, ItemId, Test, Vessel};

impl Parser<'_> {
    pub(super) fn return_line(&mut self, words: &mut Words<'_, '_>) -> Parsed<Action> {
        let endings = [
            ("failed", Ending::Failed),
            ("completed", Ending::Completed),
            ("skipped", Ending::Skipped),
        ];
        let ending = words.word().one_of("result", &endings)?;
        let unless = match words.next() {
            Some(word) => word.one_of("word", &[("when", false), ("unless", true)])?,
            None => false,
        };
        let separator = if unless { "or" } else { "and" };
        let mut conditions = Vec::new();
        while let [_, others @ ..] = words.rest {
            let length = 1 + others.iter().take_while(|word| word.text != separator).count();
            let (own, later) = words.rest.split_at(length);
            conditions.push(self.condition(Words { rest: own, end: own[length - 1].end() })?);
            words.rest = later.get(1..).unwrap_or_default();
        }
        Ok(Action::Return { ending, unless, conditions })
    }

    /// QUIRK: section 2, `action-syntax`. Words after a condition are ignored, so `when A or B`
    /// means `when A`.
    fn condition(&mut self, mut words: Words<'_, '_>) -> Parsed<Condition> {
        let mut negated = false;
        let mut subject = words.word();
        while subject.text == "not" {
            negated = !negated;
            subject = words.word();
        }
        let verbs =
            [("economy", "needs"), ("site", "has"), ("workers", "need"), ("fleet", "needs")];
        words.word().keyword(subject.one_of("condition", &verbs)?)?;
        let object = words.word();
        let test = match subject.text {
            "economy" => Test::EconomyNeeds(self.item(object)?),
            "site" => {
                let group = self.group(object)?;
                words.try_for_each(|ignored| self.group(ignored).map(drop))?;
                Test::SiteHas(group)
            }
            "workers" => object.keyword("experience").map(|()| Test::WorkersNeedExperience)?,
            _ => Test::FleetNeeds(
                object.one_of("vessel", &[("ship", Vessel::Ship), ("ferry", Vessel::Ferry)])?,
            ),
        };
        Ok(Condition { negated, test })
    }

    /// QUIRK: section 2, `action-syntax`. The count and the sum of capacities wrap at 256, and the
    /// sum has to be enough after every name.
    pub(super) fn group(&mut self, word: Word<'_>) -> Parsed<Group> {
        word.name("an input of the site")?;
        let (names, count) = word.cut(':');
        let count = count.map_or(Ok(1), Word::count)? as u8;
        let mut items = Vec::new();
        let mut capacity = 0u8;
        for name in names.split(&[',']) {
            if !self.grammar.checks_groups {
                items.push(self.item(name)?);
                continue;
            }
            let item = self.items.find(name.text).map(ItemId);
            let Some((item, input)) = item.and_then(|id| Some((id, self.inputs.get(id.index())?)))
            else {
                let inputs = self.inputs.iter().map(|input| input.name.as_str());
                return Err(name.error(UnknownName::new("input", name.text, inputs)));
            };
            capacity = capacity.wrapping_add(input.amount);
            if capacity < count {
                return Err(name.error(format!(
                    "the group takes {count}, but its queues up to `{}` hold {capacity}; the game \
                     checks after every name",
                    name.text
                )));
            }
            items.push(item);
        }
        items.sort_unstable();
        items.dedup();
        Ok(Group { items, count })
    }
}
