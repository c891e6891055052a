//! Defences that use nothing until there is an enemy (power spec section 7).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Standby;

impl Rule for Standby {
    const TRAITS: &[Trait] = &[ShowsLiquids, GivesNoItems, RefusesUntilChanged];

    fn wants<D: Driver>(f: &mut Factory<'_, D>, id: Id, _: Link, _: bool, liquid: Liquid) -> bool {
        super::turret::takes_liquid(f.peek(id), f.stats(id), liquid)
    }

    fn has_room(&self, _: &Header, _: &BlockStats, _: &Table) -> bool {
        false
    }

    fn settle<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        f[me].settle(stats, false, dt);
    }

    fn sense<D: Driver>(_: &Factory<'_, D>, _: Id, property: Property) -> Option<Reading> {
        use Property::*;
        matches!(
            property,
            Range
                | Rotation
                | Progress
                | Ammo
                | AmmoCapacity
                | CurrentAmmoType
                | Shooting
                | ShootX
                | ShootY
        )
        .then_some(Reading::NotEstablished)
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
