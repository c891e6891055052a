//! `sametick widelands soldier`.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use maud::html;
use sametick_core::{Budget, Context};
use sametick_kit::render::{Cell, Page, Table, Text, Tone, warning_notes};
use sametick_kit::words::choose;
use sametick_kit::{Answer, Output, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::show::{self, amounts, facts, number, seconds};
use super::sources::{Sources, beside};
use super::{Options, Terrain, chain_report};
use crate::analysis::{Career, Chain, career, soldier_chain};
use crate::files::{Catalog, Strength};
use crate::{Levels, Skill};

const METHOD: [&str; 3] = [
    "levels are health/attack/defense/evade",
    "the training time is for one soldier alone in each site, without walking between them",
    "sites lack nothing; of a choice such as `fish,meat`, they take the ware whose queue is first",
];

/// Levels as a user writes them: `3/5/0/2`, `3,5,0,2` or `attack=3,evade=2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ChosenLevels(pub Levels);

impl FromStr for ChosenLevels {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let shape =
            || "expected health/attack/defense/evade, such as `3/5/0/2`, or `attack=3,evade=2`";
        let parts: Vec<&str> = text.split([',', '/']).map(str::trim).collect();
        let mut levels = Levels::default();
        for (place, part) in parts.iter().enumerate() {
            let (skill, level) = match part.split_once('=') {
                Some((name, level)) => {
                    let skills = Skill::ALL.map(|skill| (skill.name(), skill));
                    (choose("skill", name, &skills).map_err(|error| error.to_string())?, level)
                }
                None if parts.len() == Skill::ALL.len() => (Skill::ALL[place], *part),
                None => return Err(shape().to_owned()),
            };
            levels[skill] = level.trim().parse().map_err(|_| shape())?;
        }
        Ok(Self(levels))
    }
}

impl fmt::Display for ChosenLevels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

sametick_kit::spelled_as_text!(ChosenLevels);

/// The time and wares to train a soldier, and the buildings behind a stream of them.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct SoldierQuestion {
    /// His tribe. Several are compared, and with none, all are.
    #[schemars(extend("x-flag" = {"split": true, "value": "TRIBE,..."}))]
    pub tribe: Vec<String>,
    /// His levels of health/attack/defense/evade, such as `1/3/0/2` or `attack=3,evade=2`.
    /// Otherwise the highest.
    #[schemars(extend("x-flag" = {"value": "LEVELS"}))]
    pub levels: Option<ChosenLevels>,
    /// Add the chain of buildings that delivers one such soldier every so many minutes.
    #[schemars(extend("x-flag" = {"value": "MINUTES"}))]
    pub every: Option<f64>,
    /// What may be used.
    #[serde(flatten)]
    pub options: Options,
    /// The add-ons.
    #[serde(flatten)]
    pub sources: Sources,
    /// Where the buildings stand.
    #[serde(flatten)]
    pub terrain: Terrain,
}

/// What a [`SoldierQuestion`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SoldierAnswer {
    /// Each tribe's soldier.
    pub tribes: Vec<TribeSoldier>,
    /// The minutes between two soldiers of each chain.
    pub every: Option<f64>,
    /// What was assumed, in words.
    pub assumptions: Vec<String>,
    /// What the reader should know, about any of the tribes.
    pub warnings: Vec<String>,
}

/// One tribe's soldier.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct TribeSoldier {
    /// His training.
    #[serde(flatten)]
    pub career: Career,
    /// The buildings behind a stream of such soldiers, if that was asked for.
    pub chain: Option<Chain>,
}

impl SoldierQuestion {
    /// Among several tribes, each gets as much of the question as means something to it.
    fn for_one_of_several(&self, game: &Catalog, tribe: &str) -> Result<Self> {
        let own = game.of_tribe(tribe)?;
        let mut question = self.clone();
        if let Some(ChosenLevels(levels)) = &mut question.levels {
            let most = own.soldier(tribe)?.max_levels;
            Skill::ALL.into_iter().for_each(|skill| levels[skill] = levels[skill].min(most[skill]));
        }
        let applies = |name: &str| own.mentions(name) || !game.mentions(name);
        question.options.without.retain(|name| applies(name));
        question.options.maker.retain(|maker| applies(maker.site()));
        Ok(question)
    }

    fn measure(&self, game: &Catalog, tribe: &str, budget: &mut Budget) -> Result<TribeSoldier> {
        let assumed = self.terrain.assumptions();
        let levels = self.levels.map(|chosen| chosen.0);
        let career = career(game, tribe, levels, &self.options.without, &assumed, budget)?;
        let goal = self.every.map(|minutes| self.options.goal(&career.soldier, 1.0 / minutes));
        let chain = goal.map(|goal| soldier_chain(game, &career, &goal, &assumed, budget));
        Ok(TribeSoldier { chain: chain.transpose()?, career })
    }

    fn measure_all(&self, game: &Catalog, budget: &mut Budget) -> Result<Vec<TribeSoldier>> {
        let all = game.tribes().into_iter().filter(|tribe| game.soldier(tribe).is_ok());
        let tribes: Vec<&str> = match &self.tribe[..] {
            [] => all.collect(),
            [only] => return Ok(vec![self.measure(game, only, budget)?]),
            several => several.iter().map(String::as_str).collect(),
        };
        let mut soldiers = Vec::new();
        for tribe in tribes {
            let own = self.for_one_of_several(game, tribe)?;
            let mut soldier = own.measure(game, tribe, budget)?;
            if let Some(levels) = own.levels.filter(|_| own.levels != self.levels) {
                soldier
                    .career
                    .warnings
                    .push(format!("his type's highest levels cut the goal to {levels}"));
            }
            soldiers.push(soldier);
        }
        Ok(soldiers)
    }
}

impl Question for SoldierQuestion {
    const INFO: QuestionInfo =
        QuestionInfo::new("soldier", "The time, wares and buildings that a trained soldier takes")
            .help(
                "Example:
  sametick widelands soldier --tribe barbarians
  sametick widelands soldier --tribe empire --levels attack=2,evade=2 --every 3 --field recorded
  sametick widelands soldier --addon my_addon.wad",
            )
            .outputs(&[Output::html("Write a web page, with a graph of each chain")]);

    type Answer = SoldierAnswer;

    fn example() -> Self {
        Self { tribe: vec!["barbarians".to_owned()], ..Self::default() }
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<SoldierAnswer> {
        let is_sensible = |minutes: f64| (0.001..=100_000.0).contains(&minutes);
        ensure!(self.every.is_none_or(is_sensible), "--every takes 0.001 to 100000 minutes");
        ensure!(self.every.is_some() || self.options.maker.is_empty(), "--maker needs --every");
        let game = self.sources.load(&self.options.data)?.game;
        let tribes = beside(game.warnings(), || self.measure_all(&game, context.budget()))?;
        let plans: Vec<_> =
            tribes.iter().filter_map(|it| Some((it.chain.as_ref()?, &game))).collect();
        let mut assumptions = METHOD.map(str::to_owned).to_vec();
        let assumed = self.terrain.assumptions();
        assumptions.extend(match plans.is_empty() {
            true => show::terrain(&assumed, false, false),
            false => chain_report::assumptions(&plans, &assumed),
        });
        let mut warnings = game.warnings().to_vec();
        for Career { tribe, warnings: own, .. } in tribes.iter().map(|it| &it.career) {
            warnings.extend(own.iter().map(|warning| format!("{tribe}: {warning}")));
        }
        warnings.extend(chain_report::warnings(&plans, &assumed));
        Ok(SoldierAnswer { tribes, every: self.every, assumptions, warnings })
    }
}

fn summary(career: &Career) -> Table {
    let Strength { health, min_attack, max_attack, defense, evade } = career.strength;
    let mut rows = vec![
        ("training", format!("{} s", seconds(career.time_ms))),
        ("costs", amounts(&career.consumed, "nothing")),
    ];
    if !career.returned.is_empty() {
        rows.push(("gives back", amounts(&career.returned, "")));
    }
    rows.extend(career.recruiting.iter().map(|it| {
        let wares = amounts(&it.consumed, "nothing");
        ("recruiting", format!("{} s more in {}, for {wares}", seconds(it.time_ms), it.site))
    }));
    let figures = format!(
        "health {health}, attack {min_attack} to {max_attack}, defense {defense}, evade {evade}"
    );
    rows.push(("fights with", figures));
    facts(rows)
}

fn visits(career: &Career) -> Table {
    let mut table = Table::new([
        "site",
        "leaves as",
        "alone, s",
        "kept full: first, s",
        "then every, s",
        "per hour",
    ]);
    for visit in &career.visits {
        let steady = visit.steady.iter().flat_map(|steady| {
            let every = seconds(steady.every_ms.round() as u64);
            [seconds(steady.first_ms), every, format!("{:.2}", steady.per_hour)].map(Cell::number)
        });
        let alone = [
            Cell::text(&visit.site),
            Cell::text(visit.leaves),
            Cell::number(seconds(visit.time_ms)),
        ];
        table.row(alone.into_iter().chain(steady));
    }
    table
}

/// What the player has to do to stop at the chosen levels.
fn orders(career: &Career) -> impl Iterator<Item = String> {
    career.visits.iter().filter(|visit| visit.expelled).map(|visit| match &visit.withheld[..] {
        [] => format!("in {}, send him out at {}", visit.site, visit.leaves),
        wares => format!(
            "in {}, stock no {}, and send him out at {}",
            visit.site,
            wares.join(", "),
            visit.leaves
        ),
    })
}

impl SoldierAnswer {
    fn comparison(&self) -> Table {
        let headings = [
            "tribe",
            "levels",
            "training, s",
            "wares",
            "per hour",
            "health",
            "attack",
            "defense",
            "evade",
        ];
        let mut table = Table::new(headings.into_iter().chain(self.every.map(|_| "buildings")));
        for TribeSoldier { career, chain } in &self.tribes {
            let rates =
                career.visits.iter().map(|it| it.steady.as_ref().map_or(0.0, |it| it.per_hour));
            let Strength { health, min_attack, max_attack, defense, evade } = career.strength;
            let figures = [
                seconds(career.time_ms),
                number(career.consumed.values().fold(0.0, |sum, count| sum + count)),
                rates.reduce(f64::min).map(|slowest| format!("{slowest:.2}")).unwrap_or_default(),
                health.to_string(),
                format!("{min_attack}-{max_attack}"),
                defense.to_string(),
                evade.to_string(),
            ];
            let figures = figures
                .into_iter()
                .chain(chain.iter().map(|it| chain_report::total_built(it).to_string()));
            let names = [Cell::text(&career.tribe), Cell::text(career.levels)];
            table.row(names.into_iter().chain(figures.map(Cell::number)));
        }
        table
    }

    fn chain_title(&self) -> String {
        format!("For one every {} minutes", number(self.every.unwrap_or_default()))
    }
}

const PER_HOUR: &str = "`per hour` is for one of each training site, kept full";

impl Answer for SoldierAnswer {
    fn text(&self, text: &mut Text) {
        if self.tribes.len() > 1 {
            text.table(&self.comparison()).line(PER_HOUR);
        }
        for TribeSoldier { career, chain } in &self.tribes {
            text.gap()
                .toned(Tone::Strong, format!("{} {}", career.soldier, career.levels))
                .line("");
            text.table(&summary(career));
            if !career.visits.is_empty() {
                text.gap().table(&visits(career));
            }
            orders(career).for_each(|order| _ = text.line(order));
            if let Some(chain) = chain {
                chain_report::text(text.heading(self.chain_title()), chain);
            }
        }
        show::closing(text, &self.assumptions, &self.warnings);
    }

    fn page(&self) -> Option<Page> {
        let body = html! {
            (warning_notes(&self.warnings))
            @if self.tribes.len() > 1 { (self.comparison()) p.faint { (PER_HOUR.replace('`', "\"")) } }
            @for TribeSoldier { career, chain } in &self.tribes {
                h2 { (career.soldier) " " (career.levels) }
                (summary(career))
                (visits(career))
                @for order in orders(career) { p { (order) } }
                @if let Some(chain) = chain { h3 { (self.chain_title()) } (chain_report::section(chain)) }
            }
            (show::assumed(&self.assumptions))
        };
        Some(Page::new("What a soldier costs", body))
    }
}
