//! The flags that say what a measurement assumes, and where its buildings come from.

use std::path::{Path, PathBuf};

use anyhow::Result;
use sametick_widelands::analysis::{Assumptions, Needed};
use sametick_widelands::files::Catalog;

use crate::cli::kit::{parse_count, parse_positive, source_error};

const DAY_SECONDS: f64 = 86_400.0;

#[derive(Debug, clap::Args)]
pub(super) struct DataFlag {
    /// The game's data folder, for an add-on that includes its scripts
    #[arg(long, value_name = "DIR", display_order = 700)]
    game_data: Option<PathBuf>,
}

impl DataFlag {
    pub(super) fn load(&self, path: &Path) -> Result<Catalog> {
        let loaded = match &self.game_data {
            Some(game) => Catalog::load_with(path, game),
            None => Catalog::load(path),
        };
        loaded.map_err(|error| match &error.place {
            Some(at) => {
                source_error(error.path.display(), &at.source, at.span.clone(), &error.cause)
            }
            None => error.into(),
        })
    }
}

#[derive(Clone, Debug)]
enum FieldTime {
    Recorded,
    All(u32),
    Named(String, u32),
}

fn parse_field(text: &str) -> Result<FieldTime, String> {
    let ms = |seconds: &str| {
        let seconds = seconds.strip_suffix('s').unwrap_or(seconds).parse::<f64>().ok();
        (seconds.filter(|s| (0.0..=DAY_SECONDS).contains(s)).map(|s| (s * 1000.0).round() as u32))
            .ok_or("expected `recorded`, or up to 86400 seconds such as `44` or `harvest=24.5`")
    };
    Ok(match text.split_once('=') {
        Some((name, seconds)) => FieldTime::Named(name.to_owned(), ms(seconds)?),
        None if text.eq_ignore_ascii_case("recorded") => FieldTime::Recorded,
        None => FieldTime::All(ms(text)?),
    })
}

/// Where a building stands.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Assumptions")]
pub(super) struct TerrainFlags {
    /// The flag's height minus the building's
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    slope: i8,
    /// A mine's ground: one amount for every node, or one per node, in rows from the north-west
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "10")]
    ground: Vec<u8>,
    /// Seconds per trip into the field, for all trips or for one job or site (`harvest=44`);
    /// `recorded` takes the means seen on one map. May be repeated
    #[arg(long, value_name = "[NAME=]SECONDS", value_parser = parse_field)]
    field: Vec<FieldTime>,
    /// The seed of the game's generator, which only mines depend on
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_count::<u32>)]
    seed: u32,
}

impl TerrainFlags {
    pub(super) fn assumptions(&self) -> Assumptions {
        let mut assumptions = Assumptions::default();
        (assumptions.slope, assumptions.seed) = (self.slope, self.seed);
        assumptions.ground.clone_from(&self.ground);
        let field = &mut assumptions.field;
        for time in &self.field {
            match time {
                FieldTime::Recorded => field.recorded = true,
                FieldTime::All(ms) => field.all_ms = Some(*ms),
                FieldTime::Named(name, ms) => _ = field.named_ms.insert(name.to_lowercase(), *ms),
            }
        }
        assumptions
    }
}

fn parse_supply(text: &str) -> Result<(String, u32), String> {
    let supply = || {
        let (ware, rate) = text.split_once('=')?;
        let rate: f64 = rate.parse().ok()?;
        let every_ms = if rate == 0.0 { 0.0 } else { (60_000.0 / rate).round() };
        (rate == 0.0 || (0.001..=600.0).contains(&rate))
            .then(|| (ware.to_lowercase(), every_ms as u32))
    };
    supply().ok_or_else(|| "expected 0, or 0.001 to 600 a minute, such as `wheat=1.5`".to_owned())
}

/// Where a building stands, and in what economy.
#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Assumptions")]
pub(super) struct SettingFlags {
    /// The only wares that the economy needs, or `none` [default: all]
    #[arg(long, value_name = "WARE,...", value_delimiter = ',', conflicts_with = "not_needed")]
    needs: Vec<String>,
    /// The wares that the economy does not need
    #[arg(long, value_name = "WARE,...", value_delimiter = ',')]
    not_needed: Vec<String>,
    /// How many of an input arrive per minute; other queues stay full. May be repeated
    #[arg(long, value_name = "WARE=RATE", value_parser = parse_supply)]
    supply: Vec<(String, u32)>,
    #[command(flatten)]
    terrain: TerrainFlags,
    /// The number of seeds over which a mine's yield is averaged
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = parse_positive::<u32>)]
    seeds: u32,
}

impl SettingFlags {
    pub(super) fn assumptions(&self) -> Assumptions {
        let mut assumptions = self.terrain.assumptions();
        assumptions.needed = match (&self.needs[..], &self.not_needed[..]) {
            ([], []) => Needed::All,
            ([], others) => Needed::AllBut(others.to_vec()),
            ([only], _) if only.eq_ignore_ascii_case("none") => Needed::Only(Vec::new()),
            (only, _) => Needed::Only(only.to_vec()),
        };
        assumptions.supply_every_ms = self.supply.iter().cloned().collect();
        assumptions.seeds = self.seeds;
        assumptions
    }
}
