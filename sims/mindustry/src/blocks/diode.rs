//! The battery diode (power spec section 2).

use super::prelude::*;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Diode;

impl Rule for Diode {
    const TRAITS: &[Trait] = &[Halts, ShowsRot, GivesNoItems, RefusesUntilChanged];

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, _: f32) {
        let site = &f[me].site;
        let network = |side: Direction| f.network_of(site.side(side)?);
        let (Some(behind), Some(ahead)) = (network(site.rot.opposite()), network(site.rot)) else {
            return;
        };
        if behind == ahead {
            return;
        }
        f.afford_batteries([behind, ahead]);
        let (back, front) = (f.batteries(behind), f.batteries(ahead));
        if back.stored / back.capacity <= front.stored / front.capacity {
            return;
        }
        let capacity = front.capacity + back.capacity;
        if capacity == 0.0 {
            // Nothing moves, but the game's amount is no number (logic spec section 11).
            return f.carry_over(behind, ahead, f32::NAN);
        }
        let even = ((front.stored + back.stored) / capacity) * front.capacity;
        let amount = clamp((even - front.stored) / 2.0, 0.0, front.capacity - front.stored);
        // QUIRK: what is stored ahead need not have been drawn behind (power spec section 11,
        // `power-diodes`).
        f.draw_from_batteries(behind, back, amount);
        f.store_in_batteries(ahead, front, amount);
        f.carry_over(behind, ahead, amount);
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        true
    }
}
