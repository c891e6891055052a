//! `sametick nethack corridors`.

mod page;
mod report;

use std::path::PathBuf;

use anyhow::{Context, Result};
use sametick_core::Generator;
use sametick_nethack::analysis::{Digging, LayoutStatistics, crowded_rooms, sample_rooms};
use sametick_nethack::files::{rooms_from_drawing, rooms_from_list};
use sametick_nethack::{Level, Rng, Room};

use self::report::{CorridorsReport, Detail, Origin};
use super::read;
use crate::cli::kit::{Output, WorkFlag, check_paths, parse_count};

const AFTER_HELP: &str = "\
Placing rooms is out of scope: with neither --rooms nor --map, a built-in layout is used.

Example:
  sametick nethack corridors --rooms '3,3,7,5 14,8,18,10 24,2,27,4' --seed 7 --joins";

/// Dig a layout's corridors as the game would, with doors, secret passages and boulders
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// Each room's floor as left,top,right,bottom, within x 1 to 78 and y 1 to 19
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    rooms: Option<String>,
    /// A text map in which each room is a rectangle of `.`, with or without walls; `-` is stdin
    #[arg(long, value_name = "FILE", conflicts_with = "rooms")]
    map: Option<PathBuf>,
    /// Number the rooms as given, instead of from left to right as the game does
    #[arg(long)]
    keep_order: bool,
    /// The generator's seed
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_count::<u64>)]
    seed: u64,
    /// The random numbers that the game used between seeding and digging
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = parse_count::<u64>)]
    skip: u64,
    /// The level's difficulty, normally its depth: traps start at 4 and mimics at 9
    #[arg(long, value_name = "N", default_value_t = 1, visible_alias = "depth")]
    #[arg(allow_negative_numbers = true)]
    difficulty: i32,
    /// All three species of mimic are extinct or genocided
    #[arg(long)]
    no_mimics: bool,
    /// Show the level after each join, with the draws that the join used
    #[arg(long)]
    joins: bool,
    /// Like --joins, and say what each draw decides
    #[arg(long)]
    draws: bool,
    /// Add statistics over this many seeds: --seed, and others derived from it
    #[arg(long, value_name = "N", value_parser = parse_count::<u64>)]
    seeds: Option<u64>,
    /// Write a page with the level, and with any joins and statistics
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    work: WorkFlag,
}

impl Args {
    pub(crate) fn run(self, output: Output) -> Result<()> {
        check_paths(&self.map, &[&self.html])?;
        let (origin, rooms) = self.layout()?;
        let level = Level::new(&rooms, self.difficulty)?.with_mimics(!self.no_mimics);
        let budget = &mut self.work.budget();
        budget.spend(self.skip).context("--skip")?;
        let statistics = (self.seeds)
            .map(|seeds| LayoutStatistics::new(&level, self.seed, seeds, self.skip, budget))
            .transpose()
            .context("--seeds")?;
        let mut rng = Rng::new(self.seed);
        rng.skip(self.skip);
        let digging = Digging::new(level, rng);
        let detail = match (self.draws, self.joins) {
            (true, _) => Detail::Draws,
            (false, true) => Detail::Joins,
            (false, false) => Detail::Level,
        };
        let warnings = warnings(&digging.level);
        let mut report = CorridorsReport::new(origin, self.seed, self.skip, digging, detail);
        (report.statistics, report.warnings) = (statistics, warnings);
        if let Some(path) = &self.html {
            page::write(path, &report)?;
        }
        output.print(&report)
    }

    fn layout(&self) -> Result<(Origin, Vec<Room>)> {
        let (origin, mut rooms) = match (&self.rooms, &self.map) {
            (Some(list), _) => (Origin::List, rooms_from_list(list).context("--rooms")?),
            (_, Some(path)) => (Origin::Map, read(path, rooms_from_drawing)?),
            (None, None) => (Origin::BuiltIn, sample_rooms()),
        };
        if !self.keep_order {
            Room::sort(&mut rooms);
        }
        Ok((origin, rooms))
    }
}

fn warnings(level: &Level) -> Vec<String> {
    let crowded = crowded_rooms(level.rooms()).map(|(a, b)| {
        format!("rooms {a} and {b} have no rock between them, so joins there may fail")
    });
    let mimic = level.mimics().first().map(|at| {
        format!(
            "the game spends draws on creating the mimic at {},{}, and this does not: what is dug \
             after it follows the rules, but is not what the game would dig from this seed",
            at.x, at.y
        )
    });
    crowded.into_iter().chain(mimic).collect()
}
