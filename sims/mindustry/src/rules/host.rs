//! A world as processors see it: sensing and control of what all buildings have (logic spec,
//! sections 8 and 9). Each kind adds its own through its [`Rule`].

use super::state::{Derived, Id, State};
use super::{BlockStats, Config, Driver, Factory, Item, Kind, Me, Table, Tile};
use crate::blocks::conduit::Conduit;
use crate::blocks::processor::Processor;
use crate::blocks::{ConfigForm, Rule, by_kind};
use crate::logic::run::{
    Circuits, Command, Effect, Hardware, Host, Moment, ProcessorId, Reading, Setting, Site,
};
use crate::logic::{Content, ContentKind, GapKind, Property};
use crate::{Cores, Rng};

impl<D: Driver> Factory<'_, D> {
    /// The state of the logic blocks, in a world that has logic. While they run, it is theirs.
    pub(crate) fn circuits(&self) -> Option<&Circuits> {
        self.state.logic.as_deref()
    }

    /// Lets the circuits work on the rest of the world, and pays for their work.
    #[inline(always)]
    pub(crate) fn with_circuits(&mut self, work: impl FnOnce(&mut Circuits, &mut Self)) {
        let Some(mut circuits) = self.state.logic.take() else { return };
        work(&mut circuits, self);
        self.afford(circuits.take_work());
        self.state.logic = Some(circuits);
    }

    /// A processor's update. `work` is its efficiency times its `dt`.
    #[inline(never)]
    pub(crate) fn run_processor(&mut self, processor: ProcessorId, work: f32, enabled: bool) {
        let now = Moment { clock: self.state.clock, delta: self.state.delta, work, enabled };
        if self.paid().is_ok() {
            self.with_circuits(|circuits, f| circuits.update(processor, now, f));
        }
    }

    /// Tells the circuits of a new building.
    pub(super) fn announce(&mut self, id: Id) {
        self.with_circuits(|circuits, f| {
            // Naming a block loads the language's table, which a world without programs can spare.
            if !f.hardware(id).has_state() {
                circuits.count_edit();
            } else if let Some(processor) = circuits.placed(f.logic_site(id)) {
                f.own::<Processor>(Me(id)).id = Derived(processor);
            }
        });
    }

    fn hardware(&self, id: Id) -> Hardware {
        by_kind!(id.kind(), K => K::hardware(&self.table[self.site(id).block]))
    }

    pub(super) fn logic_site(&self, id: Id) -> Site {
        let site = self.site(id);
        let stats = &self.table[site.block];
        Site {
            key: id.key(),
            block: site.block.into(),
            origin: site.origin(),
            size: stats.size,
            hardware: self.hardware(id),
        }
    }

    /// Enables or disables any building, and returns whether that changed it. A belt in lanes
    /// never gets here: see [`State::may_reach_a_belt`].
    #[inline]
    pub(super) fn set_enabled(&mut self, id: Id, enabled: bool, wakes: bool) -> bool {
        let changes = self.site(id).enabled != enabled;
        if changes {
            D::before_write(self, id);
            self.state.site_mut(id).enabled = enabled;
        }
        if wakes && id.is(Kind::Belt) {
            self.state.conveyors[id.index()].belt.idle = 0.0;
            self.rouse(id);
        } else if wakes && id.is(Kind::Conduit) {
            Conduit::wake(self, id);
        }
        changes
    }

    /// `control config` on a building that is set to an item or a liquid.
    #[inline]
    pub(crate) fn set_thing(&mut self, id: Id, form: ConfigForm, setting: Setting) -> Effect {
        let content = match setting {
            _ if !matches!(form, ConfigForm::Item | ConfigForm::Liquid) => {
                return Effect::Unchanged;
            }
            Setting::Null => None,
            Setting::Content(content) | Setting::Building { config: Some(content), .. } => {
                Some(content)
            }
            _ => return Effect::Unchanged,
        };
        let config = match (form, content) {
            (_, None) => Config::None,
            (ConfigForm::Item, Some(content)) => match content.item() {
                Some(item) => Config::Item(item),
                None => return Effect::Unchanged,
            },
            (_, Some(content)) if content.kind() != ContentKind::Liquid => {
                return Effect::Unchanged;
            }
            (_, Some(content)) => match content.liquid() {
                Some(liquid) if liquid.id() < self.table.liquids().len() => Config::Liquid(liquid),
                _ => return Effect::NotEstablished(GapKind::Config),
            },
        };
        self.reconfigure(id, config)
    }

    /// Gives a machine a configuration, unless it has that one.
    #[inline]
    pub(crate) fn reconfigure(&mut self, id: Id, config: Config) -> Effect {
        let changes = self.peek(id).config != config;
        if changes {
            self.configure(id, config);
        }
        Effect::changed_if(changes)
    }

    fn sense_belt(&self, id: Id, property: Property) -> Reading {
        let conveyor = &self.state.conveyors[id.index()];
        let first = || D::belt(self, id).entries().last().copied();
        match property {
            Property::Timescale => D::belt_boost(self, id).scale.into(),
            Property::Efficiency => (conveyor.ticked && !conveyor.halted).into(),
            Property::TotalItems => Reading::Number(D::belt(self, id).entries().len() as f64),
            Property::FirstItem => first().map(|entry| entry.item).into(),
            Property::Progress => first().map_or(0.0, |entry| entry.y).into(),
            _ => self.sense_site(id, property),
        }
    }

    fn sense_machine(&self, id: Id, property: Property) -> Reading {
        let (header, stats) = (self.peek(id), self.stats(id));
        match property {
            Property::Timescale => header.site.boost.scale.into(),
            Property::Efficiency => header.efficiency.into(),
            Property::TotalItems => Reading::Number(self.state.inventory(id).total().into()),
            Property::FirstItem => self.state.inventory(id).kinds().next().into(),
            Property::ItemCapacity if self.shares_cores(id) => {
                let cores = self.state.shared.cores.as_deref();
                Reading::Number(cores.map_or(0, Cores::capacity).into())
            }
            Property::TotalLiquids => header.liquids.amount(header.liquids.current).into(),
            Property::TotalPower if stats.power_use.is_some() => header.power.into(),
            Property::TotalPower if self.table.is_given_power(stats) => {
                (header.power * Content::from(stats.block).power_capacity()).into()
            }
            Property::TotalPower
            | Property::PowerNetIn
            | Property::PowerNetOut
            | Property::PowerNetStored
            | Property::PowerNetCapacity => {
                self.sense_network(id, property).unwrap_or(Reading::Null)
            }
            Property::Config => match header.config {
                Config::Item(item) => Some(item).into(),
                Config::Liquid(liquid) => Some(liquid).into(),
                _ => Reading::Null,
            },
            _ => self.sense_site(id, property),
        }
    }

    /// What a wired building reads of its charge and its network (logic spec section 11).
    fn sense_network(&self, id: Id, property: Property) -> Option<Reading> {
        let wiring = self.state.networks.wiring(id)?;
        let readings = self.state.networks.network(wiring.network?).readings;
        let number = match property {
            Property::PowerNetIn => readings.made_per_second,
            Property::PowerNetOut => readings.needed_per_second,
            Property::PowerNetStored => readings.stored,
            Property::PowerNetCapacity => readings.capacity,
            _ => wiring.charge * self.stats(id).power_capacity,
        };
        Some(number.into())
    }

    fn sense_site(&self, id: Id, property: Property) -> Reading {
        let site = self.site(id);
        let stats = &self.table[site.block];
        match property {
            Property::Enabled => site.enabled.into(),
            Property::Rotation => Reading::Number(site.rot.rot().into()),
            Property::ItemCapacity if stats.has_items => {
                Reading::Number(stats.item_capacity.into())
            }
            Property::LiquidCapacity if stats.has_liquids => stats.liquid_capacity.into(),
            _ => Reading::Null,
        }
    }

    #[inline]
    fn count(&self, id: Id, item: Item) -> Reading {
        match self.table[self.site(id).block].has_items {
            true => Reading::Number(self.held(id, item).into()),
            false => Reading::Null,
        }
    }

    fn volume(&self, id: Id, liquid: Content) -> Reading {
        if id.is(Kind::Belt) || !self.stats(id).has_liquids {
            return Reading::Null;
        }
        liquid.liquid().map_or(0.0, |liquid| self.peek(id).liquids.amount(liquid)).into()
    }
}

impl<D: Driver> Host for Factory<'_, D> {
    fn map_size(&self) -> (i32, i32) {
        (self.state.width, self.state.height)
    }

    fn site_at(&self, tile: Tile) -> Option<Site> {
        self.at(tile).map(|id| self.logic_site(id))
    }

    fn sense(&mut self, key: u32, property: Property) -> Reading {
        let id = Id::from_key(key);
        if id.is(Kind::Belt) {
            return self.sense_belt(id, property);
        }
        self.read(id);
        let own = by_kind!(id.kind(), K => K::sense(self, id, property));
        own.unwrap_or_else(|| self.sense_machine(id, property))
    }

    /// No nap changes what a building holds.
    #[inline]
    fn amount(&mut self, key: u32, content: Content) -> Reading {
        let id = Id::from_key(key);
        match content.item() {
            Some(item) => self.count(id, item),
            None if content.kind() == ContentKind::Liquid => self.volume(id, content),
            None => by_kind!(id.kind(), K => K::count_of(self, id, content)),
        }
    }

    #[inline(always)]
    fn control(&mut self, key: u32, command: Command) -> Effect {
        let id = Id::from_key(key);
        match command {
            Command::Enabled { .. } if id.is(Kind::Inert) && self.site(id).block.is_door() => {
                Effect::NotEstablished(GapKind::Door)
            }
            Command::Enabled { enabled, wakes } => {
                Effect::changed_if(self.set_enabled(id, enabled, wakes))
            }
            Command::Config(_) | Command::Shoot if id.is(Kind::Belt) => Effect::Unchanged,
            Command::Config(setting) => by_kind!(id.kind(), K => K::control(self, id, setting)),
            Command::Shoot if matches!(id.kind(), Kind::Turret | Kind::Standby) => {
                Effect::NotEstablished(GapKind::Shooting)
            }
            Command::Shoot => Effect::Unchanged,
        }
    }

    fn rng(&mut self) -> &mut Rng {
        &mut self.state.rng
    }
}

impl Table {
    /// Whether a block keeps the satisfaction that it is given. Only a sensor can tell a battery's.
    pub(super) fn is_given_power(&self, stats: &BlockStats) -> bool {
        let is_battery = || Content::from(stats.block).power_capacity() > 0.0;
        stats.power_use.is_some()
            || (self.scope().logic
                && matches!(stats.kind, Kind::Inert | Kind::BeamNode)
                && is_battery())
    }
}

impl State {
    /// Whether a program could read or switch a belt before the next edit.
    pub(crate) fn may_reach_a_belt(&self) -> bool {
        let Some(circuits) = self.logic.as_deref() else { return false };
        let mut known = circuits.processor_ids().flat_map(|id| circuits.known_to(id));
        known.any(|tile| self.at(tile).is_some_and(|id| id.is(Kind::Belt)))
    }
}
