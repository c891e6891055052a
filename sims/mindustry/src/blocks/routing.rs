//! What sorters and gates share: choosing an exit (spec section 8).

use super::prelude::*;

/// Where a sorter or gate sends an item.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub to: Link,
    /// The bit of `turn` that chose between two usable sides, or 0.
    pub deciding_bit: u8,
}

/// An item that has come to a sorter or gate.
pub(super) struct Exits<'f, 'a, D> {
    pub f: &'f Factory<'a, D>,
    pub id: Id,
    pub from: Link,
    pub item: Item,
}

/// Whether it routes as the inverted sorter or the underflow gate. Disabling swaps the two.
#[inline]
pub(crate) fn is_inverted<D: Driver>(f: &Factory<'_, D>, id: Id) -> bool {
    f.stats(id).invert == f.peek(id).site.enabled
}

impl<D: Driver> Exits<'_, '_, D> {
    #[inline]
    fn usable(&self, turns: i32) -> Option<Link> {
        let direction = self.from.heading().turned(turns);
        let to = Link::new(self.f.peek(self.id).site.side(direction)?, direction);
        let is_third_in_chain = self.from.id().kind().has(Instant) && to.id().kind().has(Instant);
        (!is_third_in_chain && self.f.accepts(self.id, to, self.item)).then_some(to)
    }

    pub(super) fn straight(&self) -> Option<Route> {
        self.usable(0).map(|to| Route { to, deciding_bit: 0 })
    }

    /// The only usable side. If both are, this bit of `turn` decides: clear for the side that is
    /// `if_clear` quarter turns from the item's heading.
    pub(super) fn sideways(&self, turn: u8, bit: Direction, if_clear: i32) -> Option<Route> {
        match (self.usable(if_clear), self.usable(-if_clear)) {
            (Some(clear), Some(set)) => {
                let deciding_bit = 1 << bit.rot();
                let to = if turn & deciding_bit == 0 { clear } else { set };
                Some(Route { to, deciding_bit })
            }
            (clear, set) => clear.or(set).map(|to| Route { to, deciding_bit: 0 }),
        }
    }
}
