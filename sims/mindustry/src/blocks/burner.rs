//! The generators that burn items (power spec section 4).

use super::prelude::*;

pub(crate) const EFFECT: &str = "a generator's effect";
pub(crate) const DAMAGE: &str = "damage from a generator's fuel";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Burner {
    pub output: f32,
    /// What is left of the lit item, from 1 down. It has no floor.
    pub burn: f32,
    pub strength: f32,
    pub duration: f32,
}

impl Default for Burner {
    fn default() -> Self {
        Self { output: 0.0, burn: 0.0, strength: 1.0, duration: 1.0 }
    }
}

/// The first fuel that it holds, with its strength and duration.
pub(crate) fn next_fuel(header: &Header, stats: &BlockStats) -> Option<(Item, f32, f32)> {
    stats.fuels.iter().copied().find(|&(item, ..)| header.items.held(item) > 0)
}

/// The chance in one update that what it holds damages it.
pub(crate) fn chance_of_damage(header: &Header, stats: &BlockStats, dt: f32) -> Option<f64> {
    let &(_, p, q, _) = stats.hazards.iter().find(|hazard| header.items.held(hazard.0) > 0)?;
    Some(((dt * p) * q).into())
}

impl Rule for Burner {
    const TRAITS: &[Trait] =
        &[Settles, TakesDrops, ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    fn space_for(&self, header: &Header, stats: &BlockStats, item: Item) -> i32 {
        let is_fuel = stats.fuels.iter().any(|&(fuel, ..)| fuel == item);
        if is_fuel { (stats.item_capacity - header.items.held(item)).max(0) } else { 0 }
    }

    fn output(&self) -> f32 {
        self.output
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        header.assess_items(&[], true, 1);
        if !header.site.enabled {
            return;
        }
        let fuel = next_fuel(header, stats);
        if own.burn <= 0.0 && fuel.is_none() {
            header.limit_by(0.0);
            header.meter.lacking_items[0] = header.meter.lacking_items[0].wrapping_add(1);
        }
        header.assess_liquids(stats, true, dt);
        header.drink(stats, dt);

        // QUIRK: its strength and duration follow the next fuel, not the item that burns (power
        // spec section 11, `power-burners-mixed`).
        if let Some((_, strength, _)) = fuel {
            own.strength = strength;
        }
        let chance = chance_of_damage(header, stats, dt);
        if let Some(chance) = chance.filter(|_| header.efficiency > 0.0) {
            f.draw_likely_effect(chance, DAMAGE);
        }
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        own.output = header.efficiency * own.strength;
        if header.efficiency > 0.0 {
            f.puff(stats.effect_chance, EFFECT);
            let (own, header) = f.parts::<Self>(me);
            let fuel = next_fuel(header, stats);
            if let Some((.., duration)) = fuel {
                own.duration = duration;
            }
            if own.burn <= 0.0 {
                if let Some((item, ..)) = fuel {
                    header.items.remove(item, 1);
                }
                own.burn = 1.0;
                f.draw_effect_place();
            }
        }
        let own = f.own::<Self>(me);
        own.burn -= dt / (stats.item_duration * own.duration);
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.output = Some(self.output);
        out.burn = Some(self.burn);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.output, 2.0)
            && (f32::MIN..=1.0).contains(&self.burn)
            && is_within(self.strength, 2.0)
            && (1.0..=100.0).contains(&self.duration)
    }
}
