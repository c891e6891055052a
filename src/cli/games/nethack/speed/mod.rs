//! `sametick nethack speed`.

mod page;
mod report;

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use sametick_core::UnknownName;
use sametick_nethack::analysis::{Chase, Gait, SpeedOdds, timeline};
use sametick_nethack::files::SpeciesTable;
use sametick_nethack::{Burden, Form, Monster, Pace, Swiftness};

use self::report::{HeroReport, MonsterReport, Named, SpeedReport, Timeline};
use super::{read, word};
use crate::cli::kit::{Output, WorkFlag, check_paths, choose, parse_count};

const AFTER_HELP: &str = "\
The chase is over open ground and starts as a turn begins. Every action is one step, and the gap
is closed when the monster stands next to you. For the chance that it also attacks, add 1 to --gap.

Example:
  sametick nethack speed 'soldier ant' dwarf:fast --speed fast --burden burdened --gap 2 --turns 10";

const PACES: [Pace; 3] = [Pace::Slow, Pace::Normal, Pace::Fast];
const SWIFTNESSES: [Swiftness; 3] = [Swiftness::Normal, Swiftness::Fast, Swiftness::VeryFast];

/// Exact odds against monsters: actions per turn, double moves, and being caught
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A species or a base speed; add `:fast` or `:slow` if it is hasted or slowed
    #[arg(required = true, value_name = "MONSTER")]
    monsters: Vec<String>,
    /// Your form, as a species or a base speed [default: your own, of speed 12]
    #[arg(long, value_name = "SPECIES")]
    form: Option<String>,
    /// Your speed: normal, fast (the intrinsic) or very-fast (boots, a potion or a spell)
    #[arg(long, value_name = "NAME", default_value = "normal")]
    speed: String,
    /// Your burden: unencumbered, burdened, stressed, strained, overtaxed or overloaded
    #[arg(long, value_name = "NAME", default_value = "unencumbered")]
    burden: String,
    /// A steed that you keep moving on, written like a monster
    #[arg(long, value_name = "MONSTER")]
    steed: Option<String>,
    /// The steed has been kicked, and you run or travel
    #[arg(long, requires = "steed")]
    gallop: bool,
    /// The empty squares between you and the monster as the chase starts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = parse_count::<u32>)]
    gap: u32,
    /// How many turns the chase lasts
    #[arg(long, value_name = "T", default_value_t = 20, value_parser = parse_count::<u32>)]
    turns: u32,
    /// Stand still in the chase instead of fleeing
    #[arg(long, conflicts_with = "steed")]
    stand: bool,
    /// Also play the chase once, and show every action
    #[arg(long)]
    timeline: bool,
    /// The seed of that timeline, which it implies [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    seed: Option<u64>,
    /// A variant's species in place of the game's: {"monsters": [{"species": NAME, "speed": N}]}
    #[arg(long, value_name = "FILE")]
    species: Option<PathBuf>,
    /// Write a page that plots the odds
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a row of odds for each monster
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    work: WorkFlag,
}

impl Args {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        check_paths(&self.species, &[&self.html, &self.csv])?;
        let variant = self.species.as_ref().map(|path| read(path, SpeciesTable::parse));
        let variant = variant.transpose()?;
        let report = self.answer(variant.as_ref().unwrap_or_else(|| SpeciesTable::stock()))?;
        if let Some(path) = &self.html {
            page::write(path, &report)?;
        }
        if let Some(path) = &self.csv {
            report.spreadsheet().write_csv(path)?;
        }
        output.print(&report)
    }

    fn answer(&self, table: &SpeciesTable) -> Result<SpeedReport> {
        let form = self.form.as_ref().map(|text| species(text, table).context("--form"));
        let steed = self.steed.as_ref().map(|text| monster(text, table).context("--steed"));
        let (form, steed) = (form.transpose()?, steed.transpose()?);
        let mut gait = Gait::new(form.as_ref().map_or(Form::HUMAN, |form| form.monster.form));
        gait.swiftness = choice("speed", &self.speed, SWIFTNESSES)?;
        gait.burden = choice("burden", &self.burden, Burden::ALL)?;
        (gait.steed, gait.galloping) = (steed.as_ref().map(|steed| steed.monster), self.gallop);

        let named: Vec<Named> =
            self.monsters.iter().map(|text| monster(text, table)).collect::<Result<_>>()?;
        let monsters: Vec<Monster> = named.iter().map(|named| named.monster).collect();
        let chase = Chase::new(self.gap, self.turns)?;
        let chase = if self.stand { chase.standing() } else { chase };
        let budget = &mut self.work.budget();
        let timeline = (self.seed.or(self.timeline.then_some(1)))
            .map(|seed| {
                timeline(&gait, &monsters, chase, seed, budget)
                    .map(|turns| Timeline { seed, turns })
            })
            .transpose()?;
        let odds = SpeedOdds::new(&gait, &monsters, chase, budget)?;
        Ok(SpeedReport {
            warnings: warnings(&gait, odds.hero.actions_per_turn),
            hero: HeroReport::new(form, &gait, steed, odds.hero),
            chase,
            monsters: named.into_iter().zip(odds.monsters).map(MonsterReport::new).collect(),
            timeline,
        })
    }
}

fn warnings(gait: &Gait, actions_per_turn: f64) -> Vec<&'static str> {
    let own_speed_matters = gait.swiftness != Swiftness::Normal || gait.form != Form::HUMAN;
    let warnings = [
        (actions_per_turn == 0.0, "you never get to act, so no move falls between two of yours"),
        (
            gait.steed.is_some() && own_speed_matters,
            "your own form and speed play no part while you move on a steed",
        ),
        (
            gait.burden == Burden::Overloaded,
            "overloaded costs no movement points; whether you can take a step is not modelled",
        ),
    ];
    warnings.into_iter().filter_map(|(applies, warning)| applies.then_some(warning)).collect()
}

/// A species' name, or a base speed.
fn species(text: &str, table: &SpeciesTable) -> Result<Named> {
    match (table.find(text), text.trim().parse()) {
        (Ok(found), _) => Ok(Named::new(found.name.clone(), found.symbol, found.form)),
        (_, Ok(speed)) => Ok(Named::new(format!("speed {speed}"), None, Form::with_speed(speed)?)),
        _ if text.trim().parse::<f64>().is_ok() => {
            bail!("a base speed is a whole number from 0 to {}, not {text}", Form::MAX_SPEED)
        }
        (Err(unknown), _) => Err(unknown.into()),
    }
}

/// A species, with or without `:pace`. A variant's name may itself have a colon.
fn monster(text: &str, table: &SpeciesTable) -> Result<Named> {
    match text.rsplit_once(':').filter(|_| table.find(text).is_err()) {
        Some((name, pace)) => Ok(species(name, table)?.with_pace(choice("pace", pace, PACES)?)),
        None => species(text, table),
    }
}

/// One of `all`, by the name that JSON has for it.
fn choice<T: Copy + serde::Serialize, const N: usize>(
    what: &'static str,
    text: &str,
    all: [T; N],
) -> Result<T, UnknownName> {
    choose(what, text, &all.map(|variant| (word(variant).replace(' ', "-"), variant)))
}
