//! The buildings that a program can hold as a value: the logic blocks, and all that were linked.

use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

use super::circuits::ProcessorId;
use super::host::{Hardware, Host, Reading, Site};
use super::text::Text;
use crate::Tile;
use crate::logic::{Content, ContentKind, Property};

/// It outlasts its building, and is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct KnownId(pub(super) u32);

#[derive(Clone, Debug)]
pub(super) struct Known {
    pub(super) site: Site,
    pub(super) part: Part,
    /// The processor that last disabled it.
    pub(super) disabler: Option<KnownId>,
    /// Present once it has been removed.
    pub(super) remains: Option<Box<Remains>>,
}

/// The state that goes with a building's [`Hardware`].
#[derive(Clone, Debug)]
pub(super) enum Part {
    None,
    Processor(ProcessorId),
    Memory(Box<[f64]>),
    Message(Text),
    Display { flushes: u64 },
    Router { has_seat: bool },
}

impl Part {
    /// A processor's part is given to it afterwards, with its id.
    pub(super) fn new(hardware: Hardware) -> Self {
        match hardware {
            Hardware::None | Hardware::Processor { .. } => Self::None,
            Hardware::Memory { capacity } => Self::Memory(vec![0.0; capacity.into()].into()),
            Hardware::Message => Self::Message(Text::default()),
            Hardware::Display { .. } => Self::Display { flushes: 0 },
            Hardware::Router => Self::Router { has_seat: false },
        }
    }
}

/// What a building read when it was removed, without the nulls.
#[derive(Clone, Debug, Default)]
pub(super) struct Remains {
    pub(super) properties: BTreeMap<Property, Reading>,
    pub(super) amounts: BTreeMap<Content, Reading>,
}

impl Remains {
    pub(super) fn of(key: u32, host: &mut impl Host) -> Self {
        let held = [ContentKind::Item, ContentKind::Liquid, ContentKind::Unit];
        let held = held.into_iter().flat_map(Content::all);
        let mut remains = Self {
            properties: Property::ALL
                .iter()
                .map(|&asked| (asked, host.sense(key, asked)))
                .collect(),
            amounts: held.map(|asked| (asked, host.amount(key, asked))).collect(),
        };
        remains.properties.retain(|_, reading| *reading != Reading::Null);
        remains.amounts.retain(|_, reading| *reading != Reading::Null);
        remains
    }
}

impl Known {
    #[inline(always)]
    pub(super) fn stands(&self) -> bool {
        self.remains.is_none()
    }

    /// Its part, for an instruction that works on standing buildings only.
    #[inline(always)]
    pub(super) fn standing_part(&mut self) -> Option<&mut Part> {
        self.stands().then_some(&mut self.part)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Register {
    pub(super) all: Vec<Known>,
    /// By origin.
    pub(super) standing: BTreeMap<Tile, KnownId>,
}

impl Register {
    /// The id of a standing building, which is entered if it is new.
    pub(super) fn id(&mut self, site: Site) -> KnownId {
        *self.standing.entry(site.origin).or_insert_with(|| {
            let part = Part::new(site.hardware);
            self.all.push(Known { site, part, disabler: None, remains: None });
            KnownId(self.all.len() as u32 - 1)
        })
    }

    /// The building that covers a tile.
    pub(super) fn id_at(&mut self, tile: Tile, host: &impl Host) -> Option<KnownId> {
        host.site_at(tile).map(|site| self.id(site))
    }

    /// The part of the standing building with this origin.
    pub(super) fn part_at(&self, origin: Tile) -> Option<&Part> {
        self.standing.get(&origin).map(|&id| &self[id].part)
    }

    pub(super) fn part_at_mut(&mut self, origin: Tile) -> Option<&mut Part> {
        let id = *self.standing.get(&origin)?;
        Some(&mut self[id].part)
    }
}

impl Index<KnownId> for Register {
    type Output = Known;

    #[inline(always)]
    fn index(&self, id: KnownId) -> &Known {
        &self.all[id.0 as usize]
    }
}

impl IndexMut<KnownId> for Register {
    #[inline(always)]
    fn index_mut(&mut self, id: KnownId) -> &mut Known {
        &mut self.all[id.0 as usize]
    }
}
