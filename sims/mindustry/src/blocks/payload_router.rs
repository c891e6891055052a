//! Payload routers (power spec section 8).

use super::carrier::{Carrier, count_payload, has_place_for, sense_payload, side_toward};
use super::payload_conveyor::{PayloadConveyor, successor};
use super::prelude::*;
use crate::logic::{ContentKind, GapKind};
use crate::rules::Unit;
use crate::rules::state::Site;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PayloadRouter {
    pub conveyor: PayloadConveyor,
    /// From 0 to 4, which counts as east.
    pub facing: u8,
    /// The direction in which its unit came, and whether that matched its configuration.
    pub way: Direction,
    pub matches: bool,
}

impl AsMut<PayloadConveyor> for PayloadRouter {
    fn as_mut(&mut self) -> &mut PayloadConveyor {
        &mut self.conveyor
    }
}

impl PayloadRouter {
    fn direction(&self) -> Direction {
        Direction::from_rot(self.facing.into())
    }

    /// No factory makes a unit that the table lacks, so that matches none.
    fn config_for(unit: Content) -> Config {
        unit.unit().map_or(Config::NoUnit, Config::Unit)
    }

    fn points_back<D: Driver>(f: &Factory<'_, D>, next: Id, facing: u8) -> bool {
        let rot = match next.kind() {
            Kind::PayloadVoid => return false,
            Kind::PayloadRouter => f.peek_own::<Self>(next).direction(),
            _ => f.site(next).rot,
        };
        rot.opposite().rot() == facing
    }

    /// Chooses where its unit, if it has one, goes next.
    #[inline(never)]
    fn choose<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let is_configured = f[me].config != Config::None;
        let own = f.own::<Self>(me);
        let Some(unit) = own.conveyor.payload else { return };
        if own.matches {
            own.facing = own.way.rot();
            return;
        }
        for _ in 0..4 {
            let own = f.own::<Self>(me);
            own.facing = (own.facing + 1) % 4;
            if is_configured && own.facing == own.way.rot() {
                own.facing += 1;
            }
            let (facing, direction) = (own.facing, own.direction());
            let Some(next) = successor(f, me.id(), direction) else { continue };
            if next.is(Kind::PayloadConveyor) {
                let conveyor = f.write(next);
                PayloadConveyor::body(f, conveyor, 0.0);
            }
            let stands =
                has_place_for(f, next, unit) == Some(true) && !Self::points_back(f, next, facing);
            if stands || f.is_stopped() {
                return;
            }
        }
    }
}

impl Carrier for PayloadRouter {
    fn has_place_for(&self, stats: &BlockStats, table: &Table, unit: Unit) -> bool {
        self.conveyor.has_place_for(stats, table, unit)
    }

    fn is_open_to<D: Driver>(f: &Factory<'_, D>, id: Id, _: Id) -> bool {
        f.peek_own::<Self>(id).conveyor.is_open(f.peek(id))
    }

    fn receive_unit<D: Driver>(f: &mut Factory<'_, D>, me: Me, giver: Id, unit: Unit) {
        PayloadConveyor::load::<D, Self>(f, me, unit);
        let way = side_toward(f, giver, me.id());
        let (own, header) = f.parts::<Self>(me);
        own.way = way;
        own.matches = header.config == Config::Unit(unit);
        Self::choose(f, me);
    }
}

impl Rule for PayloadRouter {
    const TRAITS: &[Trait] = &[Halts, HoldsUnit, Nests, GivesNoItems, RefusesUntilChanged];

    fn new(site: &Site, _: Rules) -> Self {
        Self { facing: site.rot.rot(), ..Self::default() }
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let facing = f.own::<Self>(me).direction();
        if PayloadConveyor::keep_beat::<D, Self>(f, me, facing) && !f.is_stopped() {
            Self::choose(f, me);
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Unit
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let own = f.peek_own::<Self>(id);
        match (property, f.peek(id).config) {
            (Property::Rotation, _) => Some(f32::from(own.facing).into()),
            (Property::Config, Config::Unit(unit)) => Some(Some(unit).into()),
            _ => sense_payload(own.conveyor.payload, property),
        }
    }

    fn count_of<D: Driver>(f: &Factory<'_, D>, id: Id, content: Content) -> Reading {
        count_payload(f.peek_own::<Self>(id).conveyor.payload, content)
    }

    fn control<D: Driver>(f: &mut Factory<'_, D>, id: Id, setting: Setting) -> Effect {
        let config = match setting {
            Setting::Null => Config::None,
            Setting::Content(content) if content.kind() == ContentKind::Unit => {
                Self::config_for(content)
            }
            Setting::Building { block, config: Some(unit) } if block == f.site(id).block.into() => {
                Self::config_for(unit)
            }
            Setting::Number => return Effect::NotEstablished(GapKind::Config),
            Setting::Content(content) if content.kind() == ContentKind::Block => {
                return Effect::NotEstablished(GapKind::Config);
            }
            _ => return Effect::Unchanged,
        };
        f.reconfigure(id, config)
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.payload = Some(self.conveyor.payload.map_or("", Unit::name));
        out.facing = Some(self.facing);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        self.facing <= 4
    }
}
