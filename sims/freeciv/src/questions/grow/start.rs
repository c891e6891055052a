//! Where a forecast starts: a ruleset and a city that is typed in, or a city of a saved game.

use anyhow::{Context, Result, bail, ensure};
use sametick_core::Budget;
use sametick_kit::{File, Input};

use super::Grow;
use super::flags::{CityFlags, Variation};
use super::words::in_words;
use crate::analysis::{Doubts, Plan};
use crate::files::SaveFile;
use crate::questions::data::{Found, Opened};
use crate::{RuleError, Ruleset};

const TYPED_NOTE: &str =
    "The surplus is your input, not computed from tiles; --surplus 4,3,3,2 varies it by size.";
const ESTIMATE_NOTE: &str = "The game places workers anew after each change of size. From then on \
    the surplus is an estimate, with new citizens on the open tiles that have the most food.";

pub(super) struct Start<'a> {
    question: &'a Grow,
    source: Source<'a>,
}

enum Source<'a> {
    Typed(Typed),
    Saved { file: SaveFile, city: &'a str, opened: Box<Opened> },
}

struct Typed {
    found: Found,
    ruleset: Ruleset,
    warnings: Vec<String>,
}

/// A plan with its ruleset, and what is said of both.
pub(super) struct Prepared {
    pub(super) ruleset: Ruleset,
    pub(super) plan: Plan,
    pub(super) ruleset_name: String,
    pub(super) title: String,
    pub(super) given: String,
    pub(super) note: String,
    pub(super) warnings: Vec<String>,
}

impl Typed {
    fn of(given: &Input, question: &Grow) -> Result<Self> {
        let found = Found::of(given, &question.game_data)?;
        let (ruleset, warnings) = found.growth()?;
        Ok(Self { found, ruleset, warnings })
    }
}

/// Whether a file is a ruleset's, which someone gave in place of its folder.
fn is_of_a_ruleset(file: &File) -> bool {
    file.name().ends_with(".ruleset") || file.name().ends_with(".serv")
}

impl<'a> Start<'a> {
    pub(super) fn of(question: &'a Grow) -> Result<Self> {
        let source = match (&question.ruleset, &question.city) {
            (Input::File(file), city) if !is_of_a_ruleset(file) => {
                let file = SaveFile::read(file.name(), file.bytes())?;
                let city = city.as_deref().context("--city is required with a saved game")?;
                let opened = Box::new(Opened::of(&file, None, &question.game_data)?);
                Source::Saved { file, city, opened }
            }
            (other, Some(_)) => bail!("--city needs a saved game, and {} is none", other.name()),
            (ruleset, None) => {
                ensure!(
                    question.plan.surplus.is_some(),
                    "--surplus is required, unless the city is from a saved game"
                );
                Source::Typed(Typed::of(ruleset, question)?)
            }
        };
        Ok(Self { question, source })
    }

    /// The first plan, or a variation of it. `None` if it has added to the doubts instead.
    pub(super) fn prepare(
        &self,
        variation: Option<&Variation>,
        doubts: &mut Doubts,
        budget: &mut Budget,
    ) -> Result<Option<Prepared>> {
        let question = self.question;
        let other = variation.and_then(|it| it.ruleset.as_deref()).map(|name| {
            let folder = question.other_rulesets.iter().find(|it| it.name() == name);
            folder.cloned().unwrap_or_else(|| name.into())
        });
        match (&self.source, other) {
            (Source::Typed(typed), None) => self.typed(typed, variation).map(Some),
            (Source::Typed(_), Some(other)) => {
                self.typed(&Typed::of(&other, question)?, variation).map(Some)
            }
            (Source::Saved { city, opened, .. }, None) => {
                self.saved(opened, city, variation, doubts, budget)
            }
            (Source::Saved { file, city, .. }, Some(other)) => {
                let opened = Opened::of(file, Some(&other), &question.game_data)?;
                self.saved(&opened, city, variation, doubts, budget)
            }
        }
    }

    /// The flags that describe a plan, the latest first.
    fn layers(
        &self,
        variation: Option<&'a Variation>,
    ) -> impl Iterator<Item = &'a CityFlags> + use<'a> {
        variation.map(|it| &it.flags).into_iter().chain([&self.question.plan])
    }

    fn apply(&self, variation: Option<&Variation>, plan: &mut Plan) -> Result<()> {
        self.question.plan.apply(plan)?;
        variation.map_or(Ok(()), |variation| variation.apply(plan))
    }

    fn typed(&self, typed: &Typed, variation: Option<&Variation>) -> Result<Prepared> {
        ensure!(
            self.layers(variation).all(|it| it.disorder.is_none()),
            "--disorder needs a saved game"
        );
        let mut plan = Plan::new(1, 0, 0);
        self.apply(variation, &mut plan)?;
        if let Some(name) = self.layers(variation).find_map(|it| it.terrain.as_deref()) {
            let (rules, _) = typed.found.output().context("--terrain")?;
            plan.terrain = Some(rules.facts().terrains[rules.terrain(name)?.0].clone());
        }
        Ok(Prepared {
            ruleset: typed.ruleset.clone(),
            ruleset_name: typed.found.name.clone(),
            title: format!("City growth in {}", typed.found.title()),
            given: in_words(&plan),
            note: TYPED_NOTE.to_owned(),
            warnings: typed.warnings.clone(),
            plan,
        })
    }

    fn saved(
        &self,
        opened: &Opened,
        city: &str,
        variation: Option<&Variation>,
        doubts: &mut Doubts,
        budget: &mut Budget,
    ) -> Result<Option<Prepared>> {
        let is_moved =
            |it: &CityFlags| it.terrain.is_some() || !it.extra.is_empty() || it.nation.is_some();
        if self.layers(variation).any(is_moved) {
            bail!("a saved game gives the terrain, extras and nation, so no flag can");
        }
        budget.spend(200 * opened.game.cities().len() as u64)?;
        let mut game = opened.game.clone();
        // Plans differ in their assumptions, which a count may need.
        let mut assumptions = self.question.plan.assumptions.clone();
        if let Some(Variation { flags, .. }) = variation {
            assumptions.assume.extend_from_slice(&flags.assumptions.assume);
            assumptions.assume_all = flags.assumptions.assume_all.or(assumptions.assume_all);
        }
        assumptions.apply(&mut game)?;
        let city = game.city_named(city)?;
        let set = self.layers(variation).find_map(|it| it.disorder);
        let disorder = set.unwrap_or(game.guess_disorder(city.id)?);
        let mut plan = match game.plan(city.id, disorder) {
            Err(RuleError::UnjudgedOutput { .. }) => {
                doubts.merge(game.doubts([(city.id, disorder)], budget)?);
                return Ok(None);
            }
            plan => plan?,
        };
        plan.assume.clear();
        self.apply(variation, &mut plan)?;

        let mood = if disorder { "in disorder" } else { "free of disorder" };
        let mut note = format!("Turn 0 is turn {} of the game. The city stays {mood}", game.turn());
        note += match set {
            Some(_) => ".\n",
            None => ", which is a guess; --disorder and --no-disorder set it.\n",
        };
        note += if plan.counts_surplus { ESTIMATE_NOTE } else { TYPED_NOTE };
        let ruleset = game.realm().rules().ruleset();
        if ruleset.facts().illness.on {
            note += "\nThe chance of plague leaves out trade, and pollution unless --pollution gives it.";
        }
        Ok(Some(Prepared {
            ruleset: ruleset.clone(),
            ruleset_name: opened.ruleset.name.clone(),
            title: format!("{} from turn {}", city.name, game.turn()),
            given: format!(
                "{}, {}{}",
                city.name,
                in_words(&plan),
                if disorder { "; in disorder" } else { "" }
            ),
            note,
            warnings: opened.warnings.clone(),
            plan,
        }))
    }
}
