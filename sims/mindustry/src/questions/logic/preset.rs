//! What memory and switches hold before a run.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use sametick_core::UnknownName;

use crate::logic::Workbench;
use crate::{Kind, Tile, World};

const FORMS: &str = "expected `cell1=3,4`, `bank1[100]=7` or `switch1=off`";

/// Numbers for a linked cell or bank, or the state of a linked switch. It is written `cell1=3,4`,
/// `bank1[100]=7` or `switch1=off`.
#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    link: String,
    contents: Contents,
}

#[derive(Clone, Debug, PartialEq)]
enum Contents {
    Numbers { first: usize, numbers: Vec<f64> },
    Enabled(bool),
}

sametick_kit::spelled_as_text!(Preset);

impl FromStr for Preset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (place, values) = text.split_once('=').context(FORMS)?;
        let (link, first) = match place.trim().strip_suffix(']').and_then(|it| it.split_once('[')) {
            Some((link, first)) => (link, first.trim().parse().ok().context(FORMS)?),
            None => (place, 0),
        };
        let contents = match values.trim().to_lowercase().as_str() {
            "on" => Contents::Enabled(true),
            "off" => Contents::Enabled(false),
            _ => {
                let numbers = values.split(',').map(number).collect::<Result<_>>()?;
                Contents::Numbers { first, numbers }
            }
        };
        Ok(Self { link: link.trim().to_owned(), contents })
    }
}

fn number(text: &str) -> Result<f64> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.with_context(|| format!("`{text:.40}` is no finite number"))
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.contents {
            Contents::Enabled(on) => write!(f, "{}={}", self.link, if *on { "on" } else { "off" }),
            Contents::Numbers { first, numbers } => {
                let numbers: Vec<String> = numbers.iter().map(f64::to_string).collect();
                write!(f, "{}[{first}]={}", self.link, numbers.join(","))
            }
        }
    }
}

impl Preset {
    pub(super) fn apply_to_bench(&self, bench: &mut Workbench) -> Result<()> {
        match &self.contents {
            Contents::Numbers { first, numbers } => bench.write(&self.link, *first, numbers)?,
            Contents::Enabled(enabled) => bench.set_switch(&self.link, *enabled)?,
        }
        Ok(())
    }

    pub(super) fn apply_to_world(&self, world: &mut World, processor: Tile) -> Result<()> {
        let links = || world.processor(processor).into_iter().flat_map(|it| it.links());
        let link = links().filter(|link| link.name == self.link).last();
        let unknown = || UnknownName::new("link", &self.link, links().map(|link| link.name));
        let tile = link.ok_or_else(unknown)?.tile;
        match &self.contents {
            Contents::Numbers { first, numbers } => world.write_memory(tile, *first, numbers)?,
            Contents::Enabled(enabled) => {
                let is_switch = world.building(tile).is_some_and(|it| it.kind() == Kind::Switch);
                ensure!(is_switch, "`{}` leads to no switch", self.link);
                world.set_enabled(tile, *enabled)?;
            }
        }
        Ok(())
    }
}
