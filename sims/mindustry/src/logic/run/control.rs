//! `control` (spec section 9), and the account of what it changed.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

use super::host::{Command, Effect, Host, Reading, Setting};
use super::known::{KnownId, Register};
use super::processor::Seat;
use super::slot::{Object, Slot};
use crate::Tile;
use crate::logic::{Content, GapKind, Property};

/// What one processor has changed about one building. It displays as a line of a report.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Switching {
    /// The building's block.
    pub block: Content,
    /// Its origin.
    pub at: Tile,
    /// How often it was switched on or off.
    pub toggles: u64,
    /// How often its configuration was changed.
    pub changes: u64,
    /// What it was configured with, each once and in order of first use. `None` cleared it.
    pub configs: Vec<Option<Content>>,
}

impl fmt::Display for Switching {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let times = |count| if count == 1 { "once".to_owned() } else { format!("{count} times") };
        write!(f, "{} at {}: ", self.block.name(), self.at)?;
        if self.toggles > 0 {
            write!(f, "on or off {}", times(self.toggles))?;
        }
        if self.changes > 0 {
            let names = self.configs.iter().map(|config| config.map_or("nothing", Content::name));
            let names = names.collect::<Vec<_>>().join(", ");
            let joint = if self.toggles > 0 { "; " } else { "" };
            write!(f, "{joint}set {} ({names})", times(self.changes))?;
        }
        Ok(())
    }
}

pub(super) type Switched = BTreeMap<KnownId, Switching>;

/// The processor that gives a `control`.
pub(super) struct Controller<'a> {
    pub(super) seat: &'a Seat,
    pub(super) switched: &'a mut Switched,
    pub(super) register: &'a mut Register,
}

impl Controller<'_> {
    /// A gap changes nothing, so the instruction can be run again.
    #[inline(always)]
    pub(super) fn control(
        &mut self,
        property: Property,
        of: &Slot,
        value: &Slot,
        host: &mut impl Host,
    ) -> Result<(), GapKind> {
        let Object::Building(id) = of.object else { return Ok(()) };
        if !self.seat.reaches(&self.register[id]) {
            return Ok(());
        }
        let command = match property {
            Property::Enabled => {
                let wakes = value.number.abs() >= 0.00001;
                if !wakes {
                    self.register[id].disabler = Some(self.seat.id);
                }
                Command::Enabled { enabled: (value.number as f32).abs() > 0.000001, wakes }
            }
            Property::Config => Command::Config(match value.object {
                Object::Null => Setting::Null,
                Object::None => Setting::Number,
                Object::Content(content) => Setting::Content(content),
                Object::Building(model) => {
                    let block = self.register[model].site.block;
                    Setting::Building { block, config: self.config_of(model, host) }
                }
                Object::Text(_) | Object::Property(_) => return Ok(()),
            }),
            Property::Shoot | Property::Shootp => Command::Shoot,
            _ => return Ok(()),
        };
        match host.control(self.register[id].site.key, command) {
            Effect::Unchanged => {}
            Effect::Changed => self.note(id, property, host),
            Effect::NotEstablished(gap) => return Err(gap),
        }
        Ok(())
    }

    fn config_of(&mut self, id: KnownId, host: &mut impl Host) -> Option<Content> {
        match self.register[id].sense(Property::Config, host) {
            Reading::Content(content) => Some(content),
            _ => None,
        }
    }

    #[inline(never)]
    fn note(&mut self, id: KnownId, property: Property, host: &mut impl Host) {
        let config = (property == Property::Config).then(|| self.config_of(id, host));
        let site = &self.register[id].site;
        let switching = self.switched.entry(id).or_insert_with(|| Switching {
            block: site.block,
            at: site.origin,
            toggles: 0,
            changes: 0,
            configs: Vec::new(),
        });
        let Some(config) = config else {
            switching.toggles += 1;
            return;
        };
        switching.changes += 1;
        if !switching.configs.contains(&config) {
            switching.configs.push(config);
        }
    }
}
