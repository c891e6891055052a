//! Launch pads (power spec section 6).

use super::prelude::*;
use crate::rules::state::ItemTotals;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LaunchPad {
    pub launch_counter: f32,
    pub launched: ItemTotals,
}

impl Rule for LaunchPad {
    const TRAITS: &[Trait] = &[
        Settles,
        Delivers,
        TakesDrops,
        KeepsRoomWhenDisabled,
        ShowsLiquids,
        GivesNoItems,
        RefusesUntilChanged,
    ];

    fn space_for(&self, header: &Header, stats: &BlockStats, item: Item) -> i32 {
        let suits =
            stats.accept_multiple_items || header.items.kinds().next().is_none_or(|it| it == item);
        let accepts = suits && header.items.total() < stats.item_capacity;
        if accepts { stats.item_capacity - header.items.held(item) } else { 0 }
    }

    fn has_room(&self, _: &Header, stats: &BlockStats, _: &Table) -> bool {
        self.launch_counter < stats.launch_time
    }

    fn body<D: Driver>(f: &mut Factory<'_, D>, me: Me, dt: f32) {
        let stats = f.stats(me.id());
        let (own, header) = f.parts::<Self>(me);
        own.launch_counter += header.efficiency * dt;
        if own.launch_counter >= stats.launch_time && header.items.total() >= stats.item_capacity {
            for (item, count) in std::mem::take(&mut header.items).stacks() {
                own.launched.add(item, count as u64);
            }
            own.launch_counter = 0.0;
            f.rng().unit("a launch");
        }
    }

    fn sense<D: Driver>(f: &Factory<'_, D>, id: Id, property: Property) -> Option<Reading> {
        let share = f.peek_own::<Self>(id).launch_counter / f.stats(id).launch_time;
        (property == Property::Progress).then(|| Reading::share(share))
    }

    fn report(&self, _: &Header, _: &BlockStats, _: Rules, out: &mut Readings) {
        out.launch_counter = Some(self.launch_counter);
    }

    fn delivered_items(&self) -> Option<&ItemTotals> {
        Some(&self.launched)
    }

    fn is_possible(&self, _: &Header, _: &BlockStats) -> bool {
        is_within(self.launch_counter, f32::MAX)
    }
}
