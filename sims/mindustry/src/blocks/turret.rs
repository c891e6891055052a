//! Turrets, which load once and then rest (power spec section 7).

use super::heat;
use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Turret {
    pub loaded: f32,
    /// Its rounds of each item. The last entry is the one in use.
    pub ammo: Vec<(Item, i32)>,
    /// What it last gathered, if it has a `heat_need`.
    pub heat: f32,
}

/// The rounds that an item gives, and its speed of loading.
fn ammo_of(stats: &BlockStats, item: Item) -> Option<(i32, f32)> {
    stats.ammo.iter().find(|ammo| ammo.0 == item).map(|&(_, rounds, speed)| (rounds, speed))
}

/// The current liquid if it holds some, or else the first that it holds; with the amount.
fn chosen_liquid(header: &Header) -> Option<(Liquid, f32)> {
    let liquids = [header.liquids.current].into_iter().chain(Liquid::all());
    liquids.map(|liquid| (liquid, header.liquids.amount(liquid))).find(|&(_, amount)| amount > 0.0)
}

/// Whether a defence wants a liquid. It changes its ammunition only when that runs out.
pub(super) fn takes_liquid(header: &Header, stats: &BlockStats, liquid: Liquid) -> bool {
    let tank = &header.liquids;
    let portion = stats.ammo_liquids.iter().find(|ammo| ammo.0 == tank.current).map(|it| it.1);
    let is_open = tank.current == liquid
        || portion.is_none_or(|portion| tank.amount(tank.current) <= portion + 0.001);
    is_open && stats.uses_liquid(liquid)
}

impl Turret {
    /// Erekir's turrets do not wait for an entry that is too small for a shot.
    fn bring_a_shot_forward(&mut self, stats: &BlockStats) {
        let is_enough = |entry: &(Item, i32)| entry.1 >= stats.ammo_per_shot;
        if let Some(first) = self.ammo.iter().position(is_enough)
            && !self.ammo.last().is_some_and(is_enough)
        {
            let last = self.ammo.len() - 1;
            self.ammo.swap(first, last);
        }
    }

    pub(crate) fn rounds(&self) -> i32 {
        self.ammo.iter().map(|&(_, rounds)| rounds).sum()
    }

    fn ammunition_term(&self, header: &Header, stats: &BlockStats, dt: f32) -> f32 {
        if !stats.ammo.is_empty() {
            let can_shoot = self.ammo.last().is_some_and(|entry| entry.1 >= stats.ammo_per_shot);
            if can_shoot { 1.0 } else { 0.0 }
        } else if !stats.ammo_liquids.is_empty() {
            chosen_liquid(header).map_or(0.0, |(_, amount)| amount / dt)
        } else {
            1.0
        }
    }

    /// Speeds up its loading with coolant, and returns how much that counted as.
    fn cool(
        &mut self,
        header: &mut Header,
        stats: &BlockStats,
        work: f32,
        speed: f32,
    ) -> Option<f32> {
        let (liquid, amount) = match stats.coolant {
            Some((only, _)) => (only, header.liquids.amount(only)),
            None => chosen_liquid(header)?,
        };
        let &(_, heat_capacity) = stats.coolants.iter().find(|coolant| coolant.0 == liquid)?;
        let rate = stats.coolant_rate;
        let used = rate * min(amount / (rate * work), 1.0);
        if used <= 0.0 {
            return None;
        }
        header.liquids.drain(liquid, rate * work);
        self.loaded += (((used * work) * heat_capacity) * stats.coolant_multiplier) * speed;
        Some(used)
    }
}

impl Rule for Turret {
    const TRAITS: &[Trait] = &[
        Settles,
        KeepsRoomWhenDisabled,
        HidesItems,
        ShowsLiquids,
        GivesNoItems,
        RefusesUntilChanged,
    ];

    fn accepts<D: Driver>(f: &Factory<'_, D>, id: Id, _: Link, item: Item) -> bool {
        let (own, stats) = (f.peek_own::<Self>(id), f.stats(id));
        ammo_of(stats, item).is_some_and(|(rounds, _)| own.rounds() + rounds <= stats.max_ammo)
    }

    fn receive<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: Link, item: Item) {
        let Some((rounds, _)) = ammo_of(f.stats(me.id()), item) else { return };
        let ammo = &mut f.own::<Self>(me).ammo;
        match ammo.iter().position(|entry| entry.0 == item) {
            Some(index) => {
                ammo[index].1 += rounds;
                let last = ammo.len() - 1;
                ammo.swap(index, last);
            }
            None => ammo.push((item, rounds)),
        }
    }

    fn wants<D: Driver>(f: &mut Factory<'_, D>, id: Id, _: Link, _: bool, liquid: Liquid) -> bool {
        takes_liquid(f.peek(id), f.stats(id), liquid)
    }

    fn has_room(&self, _: &Header, stats: &BlockStats, _: &Table) -> bool {
        self.loaded < stats.reload
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let (stats, table) = (f.stats(me.id()), f.table);
        let (own, header) = f.parts::<Self>(me);
        let has_room = own.has_room(header, stats, table);
        header.assess_items(&[], has_room, 1);
        header.limit_by(own.ammunition_term(header, stats, dt));
        header.assess_liquids(stats, has_room, dt);
        if stats.heat_need > 0.0 {
            header.efficiency *= heat::share(own.heat, stats);
        }
        header.drink(stats, dt);
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        if stats.heat_need > 0.0 {
            f.own::<Self>(me).heat = heat::gather(f, me);
        }
        let (own, header) = f.parts::<Self>(me);
        if stats.block.is_erekir() {
            own.bring_a_shot_forward(stats);
        }
        let in_use = own.ammo.last().and_then(|&(item, _)| ammo_of(stats, item));
        let speed = in_use.map_or(1.0, |(_, speed)| speed);
        own.loaded = min(own.loaded + (dt * speed) * header.efficiency, stats.reload);

        let work = header.efficiency * dt;
        if own.loaded < stats.reload
            && work > 1e-8
            && let Some(used) = own.cool(header, stats, work, speed)
            && f64::from(f.rng().unit("a turret's steam")) < 0.06 * f64::from(used)
        {
            f.draw_effect_place();
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let (own, header, stats) = (f.peek_own::<Self>(id), f.peek(id), f.stats(id));
        let (takes_items, takes_liquids) = (!stats.ammo.is_empty(), !stats.ammo_liquids.is_empty());
        Some(match property {
            Property::Progress => Reading::share(own.loaded / stats.reload),
            Property::Rotation => Reading::Number(90.0),
            Property::Ammo if takes_items || takes_liquids => Reading::Number(own.rounds().into()),
            Property::Ammo => header.power.into(),
            Property::AmmoCapacity if takes_items => Reading::Number(stats.max_ammo.into()),
            Property::AmmoCapacity => Reading::Number(if takes_liquids { 30.0 } else { 1.0 }),
            Property::CurrentAmmoType if takes_liquids => Some(header.liquids.current).into(),
            Property::CurrentAmmoType => own.ammo.last().map(|&(item, _)| item).into(),
            Property::Shooting | Property::ShootX | Property::ShootY => Reading::Number(0.0),
            Property::Range => Reading::NotEstablished,
            _ => return None,
        })
    }

    fn report(&self, header: &Header, stats: &BlockStats, _: Rules, out: &mut Readings) {
        out.heat = (stats.heat_need > 0.0).then_some(self.heat);
        out.loaded = Some(self.loaded);
        out.ammo = (!stats.ammo.is_empty()).then(|| self.ammo.clone());
        out.current = (!stats.ammo_liquids.is_empty()).then_some(header.liquids.current);
    }

    fn is_possible(&self, _: &Header, stats: &BlockStats) -> bool {
        is_within(self.loaded, f32::MAX)
            && heat::is_possible(self.heat)
            && self.ammo.len() <= stats.ammo.len()
            && self.ammo.iter().all(|(_, rounds)| (0..=stats.max_ammo).contains(rounds))
    }
}
