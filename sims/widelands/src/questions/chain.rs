//! `sametick widelands chain`.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context as _, Result};
use maud::html;
use sametick_core::{Budget, Context};
use sametick_kit::render::{Page, Text, Tone, warning_notes};
use sametick_kit::{Answer, Input, Output, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sources::{Sources, beside};
use super::{Terrain, chain_report, show};
use crate::analysis::{Chain, Goal, chain};
use crate::files::Catalog;

/// A ware, perhaps with a rate of its own: `beer` or `beer=1.5`.
#[derive(Clone, Debug, PartialEq)]
pub struct Wanted {
    ware: String,
    per_minute: Option<f64>,
}

impl FromStr for Wanted {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (ware, rate) =
            text.split_once('=').map_or((text, None), |(ware, rate)| (ware, Some(rate)));
        let rate = rate
            .map(|rate| rate.parse().map_err(|_| "expected a rate after `=`, such as `beer=1.5`"));
        Ok(Self { ware: ware.to_owned(), per_minute: rate.transpose()? })
    }
}

impl fmt::Display for Wanted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.ware)?;
        self.per_minute.map_or(Ok(()), |rate| write!(f, "={rate}"))
    }
}

/// The one site that is to make a ware: `coal=empire_coalmine`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Maker {
    ware: String,
    site: String,
}

impl Maker {
    pub(super) fn site(&self) -> &str {
        &self.site
    }
}

impl FromStr for Maker {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (ware, site) = text.split_once('=').ok_or("expected a ware, `=` and a site")?;
        Ok(Self { ware: ware.to_lowercase(), site: site.to_owned() })
    }
}

impl fmt::Display for Maker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.ware, self.site)
    }
}

sametick_kit::spelled_as_text!(Wanted, Maker);

/// Which sites and wares a chain may use.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Options {
    /// The one site that is to make a ware. May be repeated.
    #[schemars(extend("x-flag" = {"value": "WARE=SITE"}))]
    pub maker: Vec<Maker>,
    /// Sites that are not to be built, and wares that are not to be used.
    #[schemars(extend("x-flag" = {"split": true, "value": "NAME,..."}))]
    pub without: Vec<String>,
    /// A data folder whose sites add to, or replace, the game's own; or one more add-on.
    #[schemars(extend("x-flag" = {"value": "DIR"}))]
    pub data: Option<Input>,
}

impl Options {
    pub(super) fn goal(&self, ware: &str, per_minute: f64) -> Goal {
        let makers = self.maker.iter().map(|it| (it.ware.clone(), it.site.clone())).collect();
        Goal { without: self.without.clone(), makers, ..Goal::new(ware, per_minute) }
    }
}

/// How many of each building feed given rates of some wares, and what they cost to build.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct ChainQuestion {
    /// The wares or workers to make, each perhaps with its own rate (`beer=1.5`).
    #[schemars(extend("x-flag" = {"argument": true, "required": true, "split": true, "value": "WARE[=RATE]"}))]
    pub ware: Vec<Wanted>,
    /// The tribe whose buildings are used.
    #[schemars(extend("x-flag" = {"required": true, "value": "TRIBE"}))]
    pub tribe: String,
    /// How many are wanted per minute, of each ware that has no rate of its own.
    #[schemars(extend("x-flag" = {"value": "N"}))]
    pub per_minute: Option<f64>,
    /// Show how the chain changes with this add-on or data folder.
    #[schemars(extend("x-flag" = {"value": "EDITED"}))]
    pub compare: Option<Input>,
    /// What it may use.
    #[serde(flatten)]
    pub options: Options,
    /// The add-ons.
    #[serde(flatten)]
    pub sources: Sources,
    /// Where the buildings stand.
    #[serde(flatten)]
    pub terrain: Terrain,
}

/// What a [`ChainQuestion`] gets.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ChainAnswer {
    /// The tribe.
    pub tribe: String,
    /// The chain; in a comparison, without the edit.
    #[serde(flatten)]
    pub chain: Chain,
    /// In a comparison, the chain with the edit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub edited: Option<Chain>,
    /// What was assumed, in words.
    pub assumptions: Vec<String>,
    /// What the reader should know.
    pub warnings: Vec<String>,
}

impl ChainQuestion {
    fn goal(&self) -> Result<Goal> {
        let rated = self.ware.iter().map(|Wanted { ware, per_minute }| {
            let lacking =
                || format!("`{ware}` needs a rate: give --per-minute N, or write `{ware}=N`");
            Ok((ware.clone(), per_minute.or(self.per_minute).with_context(lacking)?))
        });
        let rated = rated.collect::<Result<Vec<_>>>()?;
        let ((ware, per_minute), also) = rated.split_first().context("name a ware")?;
        Ok(Goal { also: also.to_vec(), ..self.options.goal(ware, *per_minute) })
    }

    /// The chain, and the tribe's sites that it was made from.
    fn plan(&self, game: &Catalog, goal: &Goal, budget: &mut Budget) -> Result<(Chain, Catalog)> {
        beside(game.warnings(), || {
            let tribe = game.of_tribe(&self.tribe)?;
            Ok((chain(&tribe, goal, &self.terrain.assumptions(), budget)?, tribe))
        })
    }
}

impl Question for ChainQuestion {
    const INFO: QuestionInfo =
        QuestionInfo::new("chain", "How many of each building feed some wares, and what they cost")
            .help(
                "Example:
  sametick widelands chain barbarians_bread --tribe barbarians --per-minute 6 --field recorded
  sametick widelands chain iron=2 gold=0.5 --tribe empire --maker coal=empire_coalmine --html metal.html
  sametick widelands chain ration --tribe barbarians --per-minute 4 --compare my_addon.wad",
            )
            .outputs(&[Output::html("Draw the chain as a graph on a web page")]);

    type Answer = ChainAnswer;

    fn example() -> Self {
        let ware = vec![Wanted { ware: "barbarians_bread".to_owned(), per_minute: Some(6.0) }];
        Self { ware, tribe: "barbarians".to_owned(), ..Self::default() }
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<ChainAnswer> {
        let goal = self.goal()?;
        let data = &self.options.data;
        let game = self.sources.without(self.compare.as_ref()).load(data)?.game;
        let first = self.plan(&game, &goal, context.budget());
        let first = match &self.compare {
            Some(_) => first.context("without the edit")?,
            None => first?,
        };
        let mut plans = vec![first];
        if let Some(edit) = &self.compare {
            let game = self.sources.load(data.iter().chain([edit]))?.game;
            plans.push(self.plan(&game, &goal, context.budget()).context("with the edit")?);
        }
        let all: Vec<_> = plans.iter().map(|(chain, tribe)| (chain, tribe)).collect();
        let assumed = self.terrain.assumptions();
        let assumptions = chain_report::assumptions(&all, &assumed);
        let of_files = plans.iter().flat_map(|(_, tribe)| tribe.warnings()).cloned();
        let warnings = show::each_once(of_files.chain(chain_report::warnings(&all, &assumed)));
        let tribe = plans[0].1.tribes().first().map_or(self.tribe.clone(), |&name| name.to_owned());
        let mut chains = plans.into_iter().map(|(chain, _)| chain);
        let chain = chains.next().unwrap_or_default();
        Ok(ChainAnswer { tribe, chain, edited: chains.next(), assumptions, warnings })
    }
}

impl ChainAnswer {
    fn title(&self) -> String {
        let goals = self.chain.goals.iter().map(|(ware, rate)| format!("{rate} {ware}"));
        format!("{} per minute, {}", goals.collect::<Vec<_>>().join(", "), self.tribe)
    }
}

impl Answer for ChainAnswer {
    fn text(&self, text: &mut Text) {
        text.toned(Tone::Strong, self.title()).line("");
        match &self.edited {
            Some(edited) => {
                for table in chain_report::differences(&self.chain, edited) {
                    text.table(&table).gap();
                }
                chain_report::text(text.heading("With the edit"), edited);
            }
            None => chain_report::text(text, &self.chain),
        }
        show::closing(text, &self.assumptions, &self.warnings);
    }

    fn page(&self) -> Option<Page> {
        let body = html! {
            (warning_notes(&self.warnings))
            @if let Some(edited) = &self.edited {
                @for table in chain_report::differences(&self.chain, edited) { (table) }
                h2 { "With the edit" }
                (chain_report::section(edited))
                h2 { "Without it" }
            }
            (chain_report::section(&self.chain))
            (show::assumed(&self.assumptions))
        };
        Some(Page::new(self.title(), body))
    }
}
