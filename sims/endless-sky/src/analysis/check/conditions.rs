//! Sets that do not parse, and conditions that nothing sets.

use std::sync::Arc;

use sametick_core::nearest;

use super::{Finding, FindingKind, Review};
use crate::analysis::influence::{COUNTERS, changes_in_play, writers};
use crate::analysis::odds::Odds;
use crate::analysis::probe::Probe;
use crate::name::{Name, NameSet};
use crate::rules::conditions::Condition;
use crate::{ConditionSet, Game, GameData, Mission, RuleError, Test};

/// Advice costs a pass over all names, so it stops after so many findings.
const MOST_ADVICE: usize = 200;

/// Reviews the missions' sets, and gives the missions that are not switched off.
pub(super) fn review<'a>(
    probe: &mut Probe,
    review: &mut Review,
    missions: &[&'a Mission],
) -> Result<Vec<&'a Mission>, RuleError> {
    let data = Arc::clone(&probe.game.data);
    let known = Known::of(&data);
    let mut live = Vec::new();
    for &mission in missions {
        let is_off = mission.to_offer.is_valid()
            && Odds::fixing(&mut probe.game, &|_| false).holds(&mission.to_offer)?.most == 0.0;
        if is_off {
            review.leave_open(
                "anything of a mission that is switched off, as by `never` or `disable`",
                mission,
            );
            continue;
        }
        live.push(mission);
        for (test, set) in mission.sets() {
            if let Some(line) = &set.malformed {
                let message = format!(
                    "`{}` does not parse, so `{test}` never holds; operators and brackets need blanks \
                     around them, and a name with blanks needs quotes",
                    line.text
                );
                review.faults.push(Finding::new(
                    FindingKind::Syntax,
                    mission,
                    &line.origin,
                    message,
                ));
            }
            known.review_set(probe, review, mission, test, set)?;
        }
    }
    Ok(live)
}

struct Known<'a> {
    data: &'a GameData,
    /// What the game's own missions read, when plugins are under review.
    read_by_game: NameSet,
    /// The conditions that some line writes, for advice.
    written: Vec<&'a str>,
}

impl<'a> Known<'a> {
    fn of(data: &'a GameData) -> Self {
        let own =
            data.missions().filter(|mission| !mission.from_plugin && !data.plugins.is_empty());
        let read = own.flat_map(Mission::sets).flat_map(|(_, set)| set.conditions());
        let read_by_game =
            read.map(|(condition, _)| (condition.innermost().name.clone(), ())).collect();
        Self { data, read_by_game, written: data.writers.names().collect() }
    }

    fn review_set(
        &self,
        probe: &mut Probe,
        review: &mut Review,
        mission: &Mission,
        test: Test,
        set: &ConditionSet,
    ) -> Result<(), RuleError> {
        let mut unset = NameSet::default();
        let mut lines = Vec::new();
        for (condition, line) in set.conditions() {
            let name = &condition.innermost().name;
            probe
                .game
                .budget
                .spend(20 + 5 * self.data.writers.get(name).map_or(0, Vec::len) as u64)?;
            if unset.contains(name) || self.is_set(&probe.game, condition.innermost()) {
                continue;
            }
            if self.read_by_game.contains(name) {
                let what = format!(
                    "whether anything sets \"{name}\": these files do not, but the game's own read it too"
                );
                review.leave_open(what, mission);
                continue;
            }
            unset.add(name.clone());
            lines.push((name, line));
        }
        if lines.is_empty() {
            return Ok(());
        }
        let is_unset = |condition: &Condition| unset.contains(&condition.name);
        let mut odds = Odds::fixing(&mut probe.game, &is_unset);
        let passes = if test == Test::ToFail { odds.spares(set)? } else { odds.holds(set)? };
        // Of a set that cannot pass, only the lines that cannot are to blame.
        let mut culprits = Vec::new();
        for line in set.lines.iter().filter(|_| passes.most == 0.0) {
            if test == Test::ToFail || odds.line(line)?.most == 0.0 {
                line.gather(&mut culprits);
            }
        }
        let blamed: NameSet =
            culprits.iter().map(|(it, _)| (it.innermost().name.clone(), ())).collect();
        for (name, line) in lines {
            let is_few = review.faults.len() + review.doubts.len() < MOST_ADVICE;
            let advice = if is_few { self.advice(name) } else { String::new() };
            let (list, outcome) = match (blamed.contains(name), test) {
                (true, Test::ToFail) => (&mut review.faults, "`to fail` always holds".to_owned()),
                (true, _) => (&mut review.faults, format!("`{test}` never holds")),
                (false, _) => (&mut review.doubts, "it is always 0".to_owned()),
            };
            let message = format!("nothing sets \"{name}\", so {outcome}{advice}");
            list.push(Finding::new(FindingKind::UnsetCondition, mission, &line.origin, message));
        }
        Ok(())
    }

    fn is_set(&self, game: &Game, condition: &Condition) -> bool {
        let name = &condition.name;
        if changes_in_play(condition) || game.pilot.conditions.contains(name) {
            return true;
        }
        let event =
            name.strip_prefix("event: ").and_then(|event| self.data.events.get(&event.into()));
        match event {
            Some(event) if event.disabled => false,
            // What schedules one of the game's own events may be in a file that is not here.
            Some(event)
                if event.date.is_some() || !(event.from_plugin || self.data.plugins.is_empty()) =>
            {
                true
            }
            Some(_) => self.data.writers.contains(name),
            None => {
                writers(self.data, name).iter().any(|writer| !writer.text.starts_with("clear "))
            }
        }
    }

    fn advice(&self, name: &Name) -> String {
        if name.contains(['<', '>', '=']) {
            return "; an operator needs blanks around it".to_owned();
        }
        let data = self.data;
        let near = if let Some(event) = name.strip_prefix("event: ") {
            if data.events.contains(&event.into()) {
                return "; the event is defined, but is disabled or never scheduled".to_owned();
            }
            nearest(event, data.events.names()).map(|event| format!("event: {event}"))
        } else if let Some((mission, ending)) =
            name.rsplit_once(": ").filter(|(it, _)| data.find_mission(it).is_some())
        {
            nearest(ending, COUNTERS.map(|(ending, _)| ending))
                .map(|ending| format!("{mission}: {ending}"))
        } else {
            let counter = name.rsplit_once(": ").and_then(|(mission, ending)| {
                nearest(mission, data.missions().map(Mission::name))
                    .map(|it| format!("{it}: {ending}"))
            });
            let others = self.written.iter().copied().chain(counter.as_deref());
            nearest(name, others.filter(|other| *other != &**name)).map(str::to_owned)
        };
        near.map(|near| format!("; did you mean \"{near}\"?")).unwrap_or_default()
    }
}
