//! `sensor` (spec section 8). What depends on a building's kind is the host's to say.

use super::host::{Hardware, Host, Reading};
use super::known::{Known, Part, Register};
use super::slot::{Object, Slot};
use super::text::Strings;
use crate::logic::{Content, ContentKind, Property};

/// The number of the only team.
const SHARDED: usize = 1;

/// What a `sensor` does with its result.
pub(super) enum Sensed {
    Stores(Slot),
    Nothing,
    NotEstablished(Property),
}

pub(super) fn sense(
    of: Object,
    what: Object,
    register: &mut Register,
    strings: &mut Strings,
    host: &mut impl Host,
) -> Sensed {
    let reading = match (of, what) {
        (Object::None | Object::Null, Object::Property(Property::Dead)) => true.into(),
        (Object::Text(text), Object::Property(Property::Size | Property::BufferSize)) => {
            Reading::Number(strings.characters(text).len() as f64)
        }
        (Object::None | Object::Null | Object::Text(_) | Object::Property(_), _) => Reading::Null,
        (Object::Content(of), _) if of.kind() == ContentKind::Weather => Reading::Null,
        (_, Object::Content(what)) if what.kind() == ContentKind::Team => return Sensed::Nothing,
        (Object::Building(id), Object::Content(what)) => register[id].amount(what, host),
        (Object::Building(id), Object::Property(what)) => register[id].sense(what, host),
        (Object::Content(of), Object::Content(what)) => cost(of, what),
        (Object::Content(of), Object::Property(Property::Name)) => {
            return Sensed::Stores(Slot::object(Object::Text(strings.id(of.name()))));
        }
        (Object::Content(of), Object::Property(what)) => of_content(of, what),
        _ => return Sensed::Nothing,
    };
    match (Slot::reading(reading), what) {
        (None, Object::Property(property)) => Sensed::NotEstablished(property),
        (slot, _) => Sensed::Stores(slot.unwrap_or(Slot::NULL)),
    }
}

fn cost(of: Content, what: Content) -> Reading {
    match (of.kind(), what.kind()) {
        (ContentKind::Block, ContentKind::Item) => {
            Reading::Number(of.entry().cost.get(what.name()).copied().unwrap_or(0.0))
        }
        (ContentKind::Block, _) => Reading::Null,
        _ => Reading::Number(0.0),
    }
}

fn of_content(of: Content, property: Property) -> Reading {
    let column = if property == Property::MaxHealth { Property::Health } else { property };
    match (of.entry().numbers.get(&column), property, of.kind()) {
        (Some(&number), ..) => Reading::Number(number),
        (_, Property::Id, _) => Reading::Number(of.entry().id as f64),
        (_, Property::Color, ContentKind::Block | ContentKind::Team) => Reading::NotEstablished,
        _ => Reading::Null,
    }
}

impl Known {
    #[inline(always)]
    pub(super) fn amount(&self, content: Content, host: &mut impl Host) -> Reading {
        match &self.remains {
            None => host.amount(self.site.key, content),
            Some(remains) => remains.amounts.get(&content).copied().unwrap_or(Reading::Null),
        }
    }

    #[inline]
    pub(super) fn sense(&mut self, property: Property, host: &mut impl Host) -> Reading {
        let reading = match &self.remains {
            None => host.sense(self.site.key, property),
            Some(remains) => remains.properties.get(&property).copied().unwrap_or(Reading::Null),
        };
        if matches!(reading, Reading::Null) { self.sense_block(property, host) } else { reading }
    }

    /// What follows from its block, its place and its part.
    fn sense_block(&mut self, property: Property, host: &mut impl Host) -> Reading {
        use Property::*;
        match property {
            Type => Reading::Content(self.site.block),
            X => (self.site.centre().0 / 8.0).into(),
            Y => (self.site.centre().1 / 8.0).into(),
            Health | MaxHealth | Solid | Size | PowerCapacity => {
                of_content(self.site.block, property)
            }
            Dead => (!self.stands()).into(),
            Team => Reading::Number(SHARDED as f64),
            Color => of_content(Content::new(ContentKind::Team, SHARDED), Color),
            Controlled | CameraX | CameraY | CameraWidth | CameraHeight => {
                self.make_seat(host);
                Reading::Number(0.0)
            }
            Range => match self.site.hardware {
                Hardware::Processor { range, .. } => (range / 8.0).into(),
                _ => Reading::Number(0.0),
            },
            ItemCapacity | LiquidCapacity | TotalItems | TotalLiquids | TotalPower | PowerNetIn
            | PowerNetOut | PowerNetStored | PowerNetCapacity | PayloadCount => {
                Reading::Number(0.0)
            }
            _ => self.sense_part(property),
        }
    }

    fn sense_part(&self, property: Property) -> Reading {
        use Property::{BufferSize, DisplayHeight, DisplayWidth, MemoryCapacity, Operations};
        match (property, &self.part, self.site.hardware) {
            (MemoryCapacity, _, Hardware::Memory { capacity }) => Reading::Number(capacity.into()),
            (BufferSize, Part::Message(text), _) => Reading::Number(text.0.len() as f64),
            (BufferSize, Part::Display { .. }, _) => Reading::Number(0.0),
            (DisplayWidth | DisplayHeight | Operations, _, Hardware::Display { size: None }) => {
                Reading::NotEstablished
            }
            (DisplayWidth | DisplayHeight, _, Hardware::Display { size: Some(size) }) => {
                Reading::Number(size.into())
            }
            (Operations, Part::Display { flushes }, _) => Reading::Number(*flushes as f64),
            _ => Reading::Null,
        }
    }

    // QUIRK: section 8, `logic-sensors-blocks`. Asking a router costs three draws, once.
    fn make_seat(&mut self, host: &mut impl Host) {
        if let Part::Router { has_seat: has_seat @ false } = &mut self.part {
            *has_seat = true;
            for _ in 0..3 {
                host.rng().unit("the seat of a router's pilot");
            }
        }
    }
}
