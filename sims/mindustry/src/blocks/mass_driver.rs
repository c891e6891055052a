//! The mass driver (power spec section 5).

use schemars::JsonSchema;

use super::angles::{bearing, gap, turn};
use super::bolts::{self, DriverName};
use super::prelude::*;

/// What a mass driver is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum DriverMode {
    /// Neither of the others.
    #[default]
    Idle,
    /// It turns toward the first driver that waits for it.
    Accepting,
    /// It keeps its items for its partner.
    Shooting,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct MassDriver {
    /// Tells it from earlier and later drivers on its tile.
    pub serial: u32,
    pub mode: DriverMode,
    pub aim: f32,
    pub cooldown: f32,
    /// Its time toward unloading an item.
    pub accumulator: f32,
    pub waiting: Vec<DriverName>,
}

impl Default for MassDriver {
    fn default() -> Self {
        let (mode, waiting) = (DriverMode::Idle, Vec::new());
        Self { serial: 0, mode, aim: 90.0, cooldown: 0.0, accumulator: 0.0, waiting }
    }
}

impl Header {
    /// The tile that a mass driver points at.
    pub(crate) fn pointed_tile(&self) -> Option<Tile> {
        let Config::Link(dx, dy) = self.config else { return None };
        Some(self.site.origin().offset(dx, dy))
    }
}

impl MassDriver {
    /// Whether a driver with this centre can shoot at one with that.
    pub(crate) fn is_in_range(stats: &BlockStats, from: [f32; 2], to: [f32; 2]) -> bool {
        let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
        dx * dx + dy * dy < stats.range * stats.range
    }

    pub(crate) fn partner<D: Driver>(f: &Factory<'_, D>, id: Id) -> Option<Id> {
        let other = f.at(f.peek(id).pointed_tile()?).filter(|it| it.is(Kind::MassDriver))?;
        let [from, to] = [id, other].map(|id| f.footprint(id).centre());
        Self::is_in_range(f.stats(id), from, to).then_some(other)
    }

    fn has_space<D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
        let stats = f.stats(id);
        f.peek(id).items.total() <= stats.item_capacity - stats.min_distribute
    }

    /// The driver that it is to catch from, if it is called.
    fn caller<D: Driver>(f: &Factory<'_, D>, id: Id) -> Option<DriverName> {
        f.peek_own::<Self>(id).waiting.first().copied().filter(|_| Self::has_space(f, id))
    }

    /// Drops the first that waits, unless that still means to shoot here.
    fn drop_stale_caller<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let Some(&first) = f.own::<Self>(me).waiting.first() else { return };
        let origin = f[me].site.origin();
        let means_it = first.find(f).is_some_and(|shooter| {
            let shooter = &f.read(shooter).header;
            shooter.efficiency > 0.0 && shooter.pointed_tile() == Some(origin)
        });
        if !means_it {
            f.own::<Self>(me).waiting.remove(0);
        }
    }

    fn unload<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        if !f.afford_rounds(dt) {
            return;
        }
        let mut accumulator = f.own::<Self>(me).accumulator + dt;
        while accumulator >= 1.0 {
            f.dump_any(me);
            accumulator -= 1.0;
        }
        f.own::<Self>(me).accumulator = accumulator;
    }

    /// Waits in line at its partner, turns toward it, and fires when both are ready.
    fn shoot<D: Driver>(f: &mut Factory<'_, D>, me: Me, partner: Id, turn_step: f32) {
        let id = me.id();
        if f[me].items.total() < f.stats(id).min_distribute || !Self::has_space(f, partner) {
            return;
        }
        let name = DriverName::of(f, id);
        let catcher = f.write(partner);
        let theirs = f.own::<Self>(catcher);
        if !theirs.waiting.contains(&name) {
            theirs.waiting.push(name);
        }
        let is_called_up = theirs.waiting[0] == name && theirs.mode == DriverMode::Accepting;
        let (their_aim, line) = (theirs.aim, theirs.waiting.len());
        f.afford(line as u64 / 16);

        if f.own::<Self>(me).cooldown > 0.0001 {
            return;
        }
        let goal = bearing(f.footprint(id).centre(), f.footprint(partner).centre());
        let own = f.own::<Self>(me);
        own.aim = turn(own.aim, goal, turn_step);
        if is_called_up && gap(own.aim, goal) < 2.0 && gap(their_aim, goal + 180.0) < 2.0 {
            own.cooldown = 1.0;
            own.mode = DriverMode::Idle;
            bolts::fire(f, me, partner, goal);
        }
    }
}

impl Rule for MassDriver {
    const TRAITS: &[Trait] = &[Settles, TakesStocks, ShowsCursor, RefusesUntilChanged];

    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, _: Link, _: Item) -> bool {
        f.peek(id).items.total() < f.stats(id).item_capacity && Self::partner(f, id).is_some()
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (id, stats) = (me.id(), f.stats(me.id()));
        let (efficiency, partner) = (f[me].efficiency, Self::partner(f, id));
        if let Some(partner) = partner {
            let [here, there] = [id, partner].map(|id| f.site(id).origin());
            f[me].config = Config::Link(there.x - here.x, there.y - here.y);
        }
        let own = f.own::<Self>(me);
        if own.cooldown > 0.0 {
            own.cooldown = clamp(own.cooldown - (efficiency * dt) / stats.reload, 0.0, 1.0);
        }
        Self::drop_stale_caller(f, me);

        let mode = match f.peek_own::<Self>(id).mode {
            DriverMode::Idle if Self::caller(f, id).is_some() => DriverMode::Accepting,
            DriverMode::Idle if partner.is_some() => DriverMode::Shooting,
            unchanged => unchanged,
        };
        f.own::<Self>(me).mode = mode;
        if mode != DriverMode::Shooting {
            Self::unload(f, me, dt);
        }
        if efficiency == 0.0 {
            return;
        }

        // QUIRK: it turns no faster under a boost or in a longer frame (power spec section 11).
        let turn_step = stats.rotate_speed * efficiency;
        match (mode, Self::caller(f, id), partner) {
            (DriverMode::Accepting, Some(caller), _) => {
                let goal = bearing(f.footprint(id).centre(), caller.centre(stats));
                let own = f.own::<Self>(me);
                own.aim = turn(own.aim, goal, turn_step);
            }
            (DriverMode::Shooting, None, Some(partner)) => Self::shoot(f, me, partner, turn_step),
            _ => f.own::<Self>(me).mode = DriverMode::Idle,
        }
    }

    fn config_form(_: &BlockStats) -> ConfigForm {
        ConfigForm::Offset
    }

    fn placed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        f.own::<Self>(me).serial = f.shared_mut().flights.next_serial();
    }

    fn removed<D: Driver>(f: &mut Factory<'_, D>, me: Me) {
        let (name, held) = (DriverName::of(f, me.id()), f[me].items.total());
        f.shared_mut().flights.remember_removed(name, held);
    }

    fn remote_links<D: Driver>(f: &Factory<'_, D>, id: Id, linked: &mut Vec<Id>) {
        linked.extend(Self::partner(f, id));
        linked.extend(f.peek_own::<Self>(id).waiting.iter().filter_map(|name| name.find(f)));
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        (property == Property::Progress)
            .then(|| Reading::share(1.0 - f.peek_own::<Self>(id).cooldown))
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.mode = Some(self.mode);
        out.aim = Some(self.aim);
        out.cooldown = Some(self.cooldown);
        out.waiting = Some(self.waiting.iter().map(|name| name.at).collect());
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        self.aim.abs() <= 720.0
            && is_within(self.cooldown, 1.0)
            && is_within(self.accumulator, 1.0)
            && self.waiting.iter().all(DriverName::is_possible)
    }
}
