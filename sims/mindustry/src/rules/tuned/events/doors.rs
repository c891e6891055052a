//! What each machine accepts from each side, as far as the layout decides it.
//!
//! Most offers go to a neighbour that never takes the item, or to a sorter or gate behind which
//! nobody does. A door answers those with one bit, and most others with one comparison.

use crate::blocks::Own;
use crate::blocks::sorter::Sorter;
use crate::blocks::stack_belt::Role;
use crate::blocks::{Span, Trait};
use crate::rules::plain::Plain;
use crate::rules::state::{Header, Id, ItemSet, Link, Machine};
use crate::rules::{Direction, Factory, Item, Kind};

/// What decides about an item that may pass a door.
#[derive(Clone, Copy, Debug, Default)]
enum Test {
    /// The kind's rule.
    #[default]
    Rule,
    /// Whether it holds less than so many of that item, or of all.
    Each(i32),
    Total(i32),
}

/// A machine's intake for the items that move with one heading.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Door {
    /// It refuses every other item until the next edit.
    takes: ItemSet,
    test: Test,
}

/// Whether a kind accepts just the items that its row uses, each up to its capacity.
pub(super) fn takes_only_its_inputs(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Crafter | Separator | Drill | Pump | Extractor | Overdrive | Processor)
        || matches!(kind, ItemSource | Unloader | Inert | Node | Battery | Solar | Load)
        || matches!(kind, LiquidSource | Conduit | LiquidRouter | LiquidJunction | LiquidBridge)
}

impl Door {
    fn for_all(test: Test) -> Self {
        Self { takes: ItemSet::ALL, test }
    }

    #[inline(always)]
    pub(super) fn is_shut_to(self, item: Item) -> bool {
        !self.takes.contains(item)
    }

    /// Whether the machine accepts an item, unless only its rule can tell.
    #[inline(always)]
    pub(super) fn answer(self, header: &Header, item: Item) -> Option<bool> {
        match self.test {
            _ if self.is_shut_to(item) => Some(false),
            Test::Rule => None,
            Test::Each(capacity) => Some(header.items.held(item) < capacity),
            Test::Total(capacity) => Some(header.items.total() < capacity),
        }
    }

    fn of_bridge(span: &Span, heading: Direction, capacity: i32) -> Self {
        if span.partner.0.is_some_and(|partner| heading != partner.heading().opposite()) {
            Self::for_all(Test::Total(capacity))
        } else if span.pointers.0.lies_toward(heading.opposite()) {
            Self::for_all(Test::Rule)
        } else {
            Self::default()
        }
    }
}

impl Factory<'_, Plain> {
    /// The door through which items reach any building. `instants` is the number of sorters and
    /// gates that they may still pass.
    pub(super) fn door(&self, to: Link, instants: u8, is_programmed: bool) -> Door {
        let (id, heading) = (to.id(), to.heading());
        if id.is(Kind::Belt) {
            let is_from_the_front = heading == self.site(id).rot.opposite();
            return if is_from_the_front { Door::default() } else { Door::for_all(Test::Rule) };
        }
        let (Machine { header, own }, stats) = (&self.state.machines[id.index()], self.stats(id));
        let capacity = stats.item_capacity;
        match own {
            _ if takes_only_its_inputs(id.kind()) => {
                Door { takes: stats.used_items, test: Test::Each(capacity) }
            }
            Own::Storage(storage) if storage.core.is_none() => Door::for_all(Test::Each(capacity)),
            Own::Router(_) => Door::for_all(Test::Total(1)),
            Own::BufferedBridge(bridge) => Door::of_bridge(&bridge.span, heading, capacity),
            Own::PhaseBridge(bridge) => Door::of_bridge(&bridge.span, heading, capacity),
            Own::StackBelt(belt) if belt.role != Role::Load => Door::default(),
            Own::Junction(_) if header.site.side(heading).is_none() => Door::default(),
            _ if id.kind().has(Trait::Instant) && instants == 0 => Door::default(),
            _ if id.kind().has(Trait::Instant) => {
                let takes = self.passes_on(id, heading, instants - 1, is_programmed);
                Door { takes, test: Test::Rule }
            }
            _ => Door::for_all(Test::Rule),
        }
    }

    /// The items that a sorter or gate could ever pass on.
    fn passes_on(&self, id: Id, heading: Direction, instants: u8, is_programmed: bool) -> ItemSet {
        let [straight, left, right] = [0, 1, 3].map(|turns| {
            let exit = heading.turned(turns);
            let next = self.peek(id).site.side(exit).map(|next| Link::new(next, exit));
            next.map_or(ItemSet::default(), |to| self.door(to, instants, is_programmed).takes)
        });
        let sideways = left.union(right);
        if is_programmed || !id.is(Kind::Sorter) {
            return straight.union(sideways);
        }
        let goes_straight = |&item: &Item| Sorter::passes_straight(self, id, item);
        ItemSet::of(straight.filter(goes_straight).chain(sideways.filter(|it| !goes_straight(it))))
    }
}
