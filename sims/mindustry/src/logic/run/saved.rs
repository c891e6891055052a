//! The form in which a snapshot keeps [`Circuits`]. It must not change: snapshots outlive releases.
//!
//! Programs are kept as text and content by name, so the interpreter and its tables may change.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::circuits::{Circuits, ProcessorId};
use super::host::{Hardware, Host, Reading, Site};
use super::known::{Known, KnownId, Part, Remains};
use super::links::Link;
use super::processor::{Access, Cpu};
use super::slot::{Object, Slot};
use super::text::{LONGEST_TEXT, Text, TextId};
use crate::logic::{Code, Content, Gap, Program, Property};
use crate::{Rng, Tile};

type Checked<T> = Result<T, &'static str>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedCircuits {
    rng: Rng,
    executed: u64,
    strings: Vec<String>,
    buildings: Vec<SavedBuilding>,
    gaps: Vec<Gap>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedBuilding {
    origin: Tile,
    part: SavedPart,
    disabler: Option<u32>,
    remains: Option<SavedRemains>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum SavedPart {
    None,
    Processor(Box<SavedProcessor>),
    Memory(Vec<f64>),
    Message(Vec<u16>),
    Display { flushes: u64 },
    Router { has_seat: bool },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedRemains {
    block: Content,
    size: u8,
    hardware: Hardware,
    /// A reading that is not established has no value.
    properties: Vec<(Property, Option<SavedValue>)>,
    amounts: Vec<(Content, Option<SavedValue>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedProcessor {
    program: Option<String>,
    budget: f32,
    counter: f64,
    counter_object: Option<SavedValue>,
    /// Its variables and links, in order of their names.
    named: Vec<(Access, SavedValue)>,
    waits: Vec<(u16, f32)>,
    text: Vec<u16>,
    links: Vec<SavedLink>,
    live: Vec<u32>,
    ever_checked: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedLink {
    name: String,
    tile: Tile,
    live: bool,
    tied: bool,
    last_seen: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum SavedValue {
    Null,
    Number(f64),
    Text(u32),
    Building(u32),
    Content(Content),
    Property(Property),
}

impl From<Slot> for SavedValue {
    fn from(slot: Slot) -> Self {
        match slot.object {
            Object::None => Self::Number(slot.number),
            Object::Null => Self::Null,
            Object::Text(text) => Self::Text(text.0),
            Object::Building(id) => Self::Building(id.0),
            Object::Content(content) => Self::Content(content),
            Object::Property(property) => Self::Property(property),
        }
    }
}

impl PartialEq for Circuits {
    fn eq(&self, other: &Self) -> bool {
        self.save() == other.save()
    }
}

impl Circuits {
    pub(crate) fn save(&self) -> SavedCircuits {
        SavedCircuits {
            rng: self.rng.clone(),
            executed: self.executed,
            strings: self.strings.all().map(str::to_owned).collect(),
            buildings: self.register.all.iter().map(|known| self.save_building(known)).collect(),
            gaps: self.gaps().collect(),
        }
    }

    fn save_building(&self, known: &Known) -> SavedBuilding {
        let part = match &known.part {
            Part::None => SavedPart::None,
            Part::Processor(id) => SavedPart::Processor(Box::new(save_processor(&self[*id]))),
            Part::Memory(numbers) => SavedPart::Memory(numbers.to_vec()),
            Part::Message(text) => SavedPart::Message(text.0.clone()),
            &Part::Display { flushes } => SavedPart::Display { flushes },
            &Part::Router { has_seat } => SavedPart::Router { has_seat },
        };
        let Site { block, origin, size, hardware, .. } = known.site;
        let remains = known.remains.as_ref().map(|remains| SavedRemains {
            block,
            size,
            hardware,
            properties: save_readings(&remains.properties),
            amounts: save_readings(&remains.amounts),
        });
        SavedBuilding { origin, part, disabler: known.disabler.map(|id| id.0), remains }
    }
}

fn save_readings<K: Copy>(readings: &BTreeMap<K, Reading>) -> Vec<(K, Option<SavedValue>)> {
    let value = |reading| Slot::reading(reading).map(SavedValue::from);
    readings.iter().map(|(&asked, &reading)| (asked, value(reading))).collect()
}

fn save_processor(cpu: &Cpu) -> SavedProcessor {
    let names = cpu.program.iter().flat_map(|program| program.variables());
    let link = |link: &Link| SavedLink {
        name: link.name.clone(),
        tile: link.tile,
        live: link.live,
        tied: link.tied,
        last_seen: link.last_seen.map(|id| id.0),
    };
    SavedProcessor {
        program: cpu.program.as_ref().map(|program| program.text().to_owned()),
        budget: cpu.budget,
        counter: cpu.counter,
        counter_object: cpu.counter_object.map(SavedValue::from),
        named: names.map(|(_, id)| (cpu.access[id.index()], cpu.get(id).into())).collect(),
        waits: (0..).zip(cpu.waited.iter().copied()).filter(|wait| wait.1 != 0.0).collect(),
        text: cpu.text.0.clone(),
        links: cpu.links.all.iter().map(link).collect(),
        live: cpu.links.live.iter().map(|id| id.0).collect(),
        ever_checked: cpu.links.ever_checked,
    }
}

fn ensure(holds: bool, otherwise: &'static str) -> Checked<()> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl SavedCircuits {
    /// The circuits of a world that has been restored, and in which these buildings stand.
    pub(crate) fn restore(
        &self,
        mut standing: impl Iterator<Item = Site>,
        host: &impl Host,
    ) -> Checked<Circuits> {
        let mut circuits = Circuits::new(0);
        circuits.rng = self.rng.clone();
        circuits.executed = self.executed;
        circuits.gaps = self.gaps.iter().copied().collect();
        for (string, position) in self.strings.iter().zip(0..) {
            ensure(circuits.strings.id(string).0 == position, "a string is listed twice")?;
        }
        for (saved, position) in self.buildings.iter().zip(0..) {
            let id = KnownId(position);
            match &saved.remains {
                Some(remains) => circuits.register.all.push(self.removed(saved.origin, remains)?),
                None => {
                    let site =
                        host.site_at(saved.origin).filter(|site| site.origin == saved.origin);
                    let site = site.ok_or("a building that programs know is missing")?;
                    ensure(circuits.register.id(site) == id, "a building is listed twice")?;
                    circuits.placed(site);
                }
            }
            circuits.register[id].disabler = saved.disabler.map(|id| self.id(id)).transpose()?;
            self.restore_part(&saved.part, id, &mut circuits, host)?;
        }
        let is_listed = |site: Site| {
            !site.hardware.has_state() || circuits.register.standing.contains_key(&site.origin)
        };
        ensure(standing.all(is_listed), "a logic block has no state")?;
        Ok(circuits)
    }

    fn removed(&self, origin: Tile, saved: &SavedRemains) -> Checked<Known> {
        let on_a_map = |coordinate| (0..=i32::from(i16::MAX)).contains(&coordinate);
        ensure(on_a_map(origin.x) && on_a_map(origin.y), "a removed building was on no map")?;
        let &SavedRemains { block, size, hardware, .. } = saved;
        let remains = Remains {
            properties: restore_readings(&saved.properties)?,
            amounts: restore_readings(&saved.amounts)?,
        };
        let site = Site { key: 0, block, origin, size, hardware };
        let part = Part::new(hardware);
        Ok(Known { site, part, disabler: None, remains: Some(Box::new(remains)) })
    }

    fn restore_part(
        &self,
        saved: &SavedPart,
        id: KnownId,
        circuits: &mut Circuits,
        host: &impl Host,
    ) -> Checked<()> {
        let stands = circuits.register[id].stands();
        match (saved, &mut circuits.register[id].part) {
            (SavedPart::None, Part::None) => {}
            (SavedPart::Processor(saved), &mut Part::Processor(processor)) => {
                self.restore_processor(saved, processor, circuits, host)?;
            }
            (SavedPart::Memory(saved), Part::Memory(numbers)) => {
                ensure(!stands || saved.len() == numbers.len(), "a memory has the wrong size")?;
                ensure(saved.iter().all(|number| number.is_finite()), "a number is not finite")?;
                *numbers = saved.as_slice().into();
            }
            (SavedPart::Message(saved), Part::Message(text)) => *text = restore_text(saved)?,
            (&SavedPart::Display { flushes }, part @ Part::Display { .. }) => {
                *part = Part::Display { flushes };
            }
            (&SavedPart::Router { has_seat }, part @ Part::Router { .. }) => {
                *part = Part::Router { has_seat };
            }
            _ => return Err("a logic block has another kind's state"),
        }
        Ok(())
    }

    fn restore_processor(
        &self,
        saved: &SavedProcessor,
        processor: ProcessorId,
        circuits: &mut Circuits,
        host: &impl Host,
    ) -> Checked<()> {
        let cpu = &mut circuits.processors[processor.index()];
        if let Some(text) = &saved.program {
            ensure(text.len() <= Code::MOST_BYTES, "a program is too long")?;
            let program = Program::parse(text);
            let ids: Vec<_> = program.variables().map(|(_, id)| id.index()).collect();
            ensure(ids.len() == saved.named.len(), "the variables are not the program's")?;
            cpu.load(program, &mut circuits.strings, host.map_size());
            for (id, &(access, value)) in ids.into_iter().zip(&saved.named) {
                cpu.access[id] = access;
                cpu.slots[id] = self.slot(value)?;
            }
        }
        ensure(saved.counter.is_finite(), "a counter is not finite")?;
        ensure(saved.budget.is_finite() && saved.budget >= 0.0, "a budget is out of range")?;
        cpu.counter = saved.counter;
        cpu.counter_object = saved.counter_object.map(|value| self.slot(value)).transpose()?;
        cpu.budget = saved.budget;
        for &(instruction, seconds) in &saved.waits {
            let waited = cpu.waited.get_mut(usize::from(instruction));
            *waited.filter(|_| seconds.is_finite()).ok_or("a wait is out of range")? = seconds;
        }
        cpu.text.0.extend(restore_text(&saved.text)?.0);

        ensure(saved.links.len() <= Code::MOST_LINKS, "a processor has too many links")?;
        for SavedLink { name, tile, live, tied, last_seen } in saved.links.iter().cloned() {
            let last_seen = last_seen.map(|id| self.id(id)).transpose()?;
            cpu.links.all.push(Link { name, tile, live, tied, last_seen });
        }
        cpu.links.live = saved.live.iter().map(|&id| self.id(id)).collect::<Checked<_>>()?;
        cpu.links.ever_checked = saved.ever_checked;
        cpu.translate();
        Ok(())
    }

    fn id(&self, id: u32) -> Checked<KnownId> {
        ensure((id as usize) < self.buildings.len(), "a program holds an unknown building")?;
        Ok(KnownId(id))
    }

    fn slot(&self, value: SavedValue) -> Checked<Slot> {
        Ok(match value {
            SavedValue::Null => Slot::NULL,
            SavedValue::Number(number) => Slot::number(number),
            SavedValue::Text(id) => {
                ensure((id as usize) < self.strings.len(), "a program holds an unknown string")?;
                Slot::object(Object::Text(TextId(id)))
            }
            SavedValue::Building(id) => Slot::building(Some(self.id(id)?)),
            SavedValue::Content(content) => Slot::object(Object::Content(content)),
            SavedValue::Property(property) => Slot::object(Object::Property(property)),
        })
    }
}

fn restore_text(saved: &[u16]) -> Checked<Text> {
    ensure(saved.len() <= LONGEST_TEXT, "a text is too long")?;
    Ok(Text(saved.to_vec()))
}

fn restore_readings<K: Copy + Ord>(
    saved: &[(K, Option<SavedValue>)],
) -> Checked<BTreeMap<K, Reading>> {
    let reading = |value| match value {
        None => Ok(Reading::NotEstablished),
        // Only a number that is not finite is kept as a null.
        Some(SavedValue::Null) => Ok(Reading::Number(f64::NAN)),
        Some(SavedValue::Number(number)) => Ok(Reading::Number(number)),
        Some(SavedValue::Content(content)) => Ok(Reading::Content(content)),
        Some(_) => Err("a removed building has an impossible reading"),
    };
    saved.iter().map(|&(asked, value)| Ok((asked, reading(value)?))).collect()
}
