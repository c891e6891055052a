//! Planets and their ports (spec 4.2).

use std::sync::{Arc, LazyLock};

use super::{ListEdit, SystemId};
use crate::ConditionSet;
use crate::name::{Name, NameMap, NameSet};

const DEFAULT_SECURITY: f64 = 0.25;

pub(super) static UNINHABITED: LazyLock<Name> = LazyLock::new(|| "uninhabited".into());

/// A planet, station or wormhole.
#[derive(Clone, Debug)]
pub struct Planet {
    pub(crate) name: Name,
    pub(super) defined: bool,
    pub(super) systems: Vec<SystemId>,
    pub(super) own_government: Option<Name>,
    pub(crate) attributes: NameSet,
    pub(super) outfitters: NameSet,
    shipyards: NameSet,
    pub(crate) required_reputation: f64,
    pub(crate) security: f64,
    pub(crate) has_own_security: bool,
    defended: bool,
    pub(crate) to_land: Arc<ConditionSet>,
    pub(super) passage: Option<Passage>,
    pub(crate) port: Port,
    inhabited: bool,
    pub(super) restricted: bool,
    // These three follow from the rest of the map, after each batch of changes.
    pub(crate) valid: bool,
    pub(crate) government: Option<Name>,
    pub(crate) system: Name,
}

/// Where a wormhole leads.
#[derive(Clone, Debug)]
pub(crate) enum Passage {
    Named(Name),
    /// The exits that a survey gave to a planet in several systems.
    Surveyed(NameMap<SystemId>),
}

/// A set of the flags below.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Port(pub(crate) u16);

impl Port {
    pub(crate) const NAMED: u16 = 1;
    pub(crate) const CUSTOM: u16 = 1 << 1;
    pub(crate) const NEWS: u16 = 1 << 2;
    pub(crate) const JOB_BOARD: u16 = 1 << 4;
    pub(crate) const OFFERS_MISSIONS: u16 = 1 << 7;
    pub(crate) const SERVICES: u16 = 0b1_1111 << 3;
    pub(crate) const RECHARGES: u16 = 0b1111 << 8;
    pub(crate) const SPACEPORT: u16 = Self::NAMED | Self::NEWS | Self::SERVICES | Self::RECHARGES;

    /// Each service and recharge: its flag, its word in a `port`, and the attribute that it gives.
    pub(crate) const FEATURES: [(u16, &str, &str); 9] = [
        (1 << 3, "trading", "service: trading"),
        (Self::JOB_BOARD, "job board", "service: jobs"),
        (1 << 5, "bank", "service: bank"),
        (1 << 6, "hire crew", "service: crew"),
        (Self::OFFERS_MISSIONS, "offers missions", "service: missions"),
        (1 << 8, "shields", "recharges: shields"),
        (1 << 9, "hull", "recharges: hull"),
        (1 << 10, "energy", "recharges: energy"),
        (1 << 11, "fuel", "recharges: fuel"),
    ];

    pub(crate) fn has_any(self, flags: u16) -> bool {
        self.0 & flags != 0
    }
}

/// One line of a planet's definition.
#[derive(Clone, Debug)]
pub(crate) enum PlanetEdit {
    Government(Option<Name>),
    Attributes(ListEdit),
    Outfitters(ListEdit),
    Shipyards(ListEdit),
    RequiredReputation(f64),
    Security(Option<f64>),
    Defended(bool),
    ToLand(Option<ConditionSet>),
    Wormhole(Option<Name>),
    BlankPort,
    AddToPort(u16),
}

impl Planet {
    pub(super) fn new(name: Name) -> Self {
        Self {
            system: name.clone(),
            name,
            defined: false,
            systems: Vec::new(),
            own_government: None,
            attributes: NameSet::default(),
            outfitters: NameSet::default(),
            shipyards: NameSet::default(),
            required_reputation: 0.0,
            security: DEFAULT_SECURITY,
            has_own_security: false,
            defended: false,
            to_land: Arc::default(),
            passage: None,
            port: Port::default(),
            inhabited: false,
            restricted: false,
            valid: false,
            government: None,
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The first system that holds it.
    pub fn system(&self) -> &str {
        &self.system
    }

    /// Its own government, or else its system's.
    pub fn government(&self) -> Option<&str> {
        self.government.as_deref()
    }

    /// Its attributes in name order, with those that its port and shops give it.
    pub fn attributes(&self) -> impl Iterator<Item = &str> {
        self.attributes.names()
    }

    /// Whether it is inhabited, so that landing can take a reputation.
    pub fn is_inhabited(&self) -> bool {
        self.inhabited
    }

    /// Whether it is a wormhole.
    pub fn is_wormhole(&self) -> bool {
        self.passage.is_some()
    }

    /// Whether jobs are offered there.
    pub fn has_job_board(&self) -> bool {
        self.port.has_any(Port::JOB_BOARD)
    }

    pub(crate) fn is_in(&self, system: SystemId) -> bool {
        self.systems.contains(&system)
    }

    pub(super) fn define(&mut self, edits: &[PlanetEdit]) {
        self.defined = true;
        edits.iter().for_each(|edit| self.edit(edit));
        let uninhabited = self.attributes.contains(&UNINHABITED);
        if self.port.has_any(Port::NAMED) && !self.port.has_any(Port::CUSTOM) {
            self.port.0 = Port::SPACEPORT;
            if uninhabited {
                self.port.0 = Port::SPACEPORT & !Port::SERVICES | Port::OFFERS_MISSIONS;
            }
        }
        self.derive_attributes();
        let has_people =
            self.port.has_any(Port::SERVICES) || self.required_reputation != 0.0 || self.defended;
        self.inhabited = has_people && !uninhabited;
        self.restricted = self.attributes.any_name(|name| name.starts_with("requires: "));
    }

    fn edit(&mut self, edit: &PlanetEdit) {
        match edit {
            PlanetEdit::Government(government) => self.own_government.clone_from(government),
            PlanetEdit::Attributes(edit) => edit.apply(&mut self.attributes),
            PlanetEdit::Outfitters(edit) => edit.apply(&mut self.outfitters),
            PlanetEdit::Shipyards(edit) => edit.apply(&mut self.shipyards),
            PlanetEdit::RequiredReputation(reputation) => self.required_reputation = *reputation,
            PlanetEdit::Security(security) => {
                self.security = security.unwrap_or(0.0);
                self.has_own_security |= security.is_some();
            }
            PlanetEdit::Defended(defended) => self.defended = *defended,
            PlanetEdit::ToLand(Some(set)) => Arc::make_mut(&mut self.to_land).append(set.clone()),
            PlanetEdit::ToLand(None) => self.to_land = Arc::default(),
            PlanetEdit::Wormhole(name) => self.passage = name.clone().map(Passage::Named),
            PlanetEdit::BlankPort => self.port = Port::default(),
            PlanetEdit::AddToPort(flags) => self.port.0 |= flags,
        }
    }

    /// QUIRK: these are removed if they are not true, even where the author wrote them (4.2).
    fn derive_attributes(&mut self) {
        let port = self.port;
        let parts = [Port::NAMED, Port::NEWS, Port::SERVICES, Port::RECHARGES];
        let general = [
            ("port", port.has_any(Port::NAMED)),
            ("spaceport", parts.into_iter().all(|part| port.has_any(part))),
            ("spaceport news", port.has_any(Port::NEWS)),
            ("shipyard", !self.shipyards.is_empty()),
            ("outfitter", !self.outfitters.is_empty()),
        ];
        let features = Port::FEATURES.map(|(flag, _, attribute)| (attribute, port.has_any(flag)));
        for (attribute, present) in general.into_iter().chain(features) {
            self.attributes.set(&attribute.into(), present);
        }
    }
}
