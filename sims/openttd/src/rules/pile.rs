//! Cargo that waits at a station (spec 5.2 and 5.3).

use std::collections::VecDeque;

use sametick_core::{Budget, OverBudget};
use serde::{Deserialize, Serialize};

use super::packet_list::PacketList;
use super::pool::Pool;
use crate::{Money, Packet, Rng, RuleError, Units};

/// The packets of one cargo at one station, oldest first.
///
/// ```
/// use sametick_openttd::{Budget, Money, Packet, Pile, Rng, Units};
/// let mut pile = Pile::default();
/// pile.store(Packet::new(Units(4))?.with_share(Money(58)));
/// pile.store(Packet::new(Units(3))?.with_share(Money(42)));
/// assert_eq!((pile.packets().len(), pile.units()), (1, 7));
///
/// let lost = pile.truncate(Units(4), &mut Rng::new(1), &mut Budget::default())?;
/// assert_eq!((lost.units, lost.share), (Units(4), Money(57)));
/// # Ok::<(), sametick_openttd::RuleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Pile(pub(super) PacketList);

/// What a truncation threw away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Discarded {
    /// The cargo.
    pub units: Units,
    /// The credit that had been granted on it, which no delivery will now pay back.
    pub share: Money,
}

impl Pile {
    /// The packets, front first.
    pub fn packets(&self) -> impl DoubleEndedIterator<Item = Packet> + ExactSizeIterator {
        self.0.iter()
    }

    /// The units in all its packets.
    pub fn units(&self) -> u64 {
        self.0.units()
    }

    /// Merges `packet` into the mergeable packet nearest the back, or else puts it on the back.
    pub fn store(&mut self, packet: Packet) {
        let mut pool = Pool::default();
        pool.existing = 1;
        self.store_counted(packet, &mut pool);
    }

    pub(crate) fn store_counted(&mut self, packet: Packet, pool: &mut Pool) {
        self.0.join(packet, u64::MAX, pool);
    }

    /// Discards `amount` units, or all if there are fewer, from packets chosen at random.
    ///
    /// Taking 1 unit from 1000 costs about 1000 draws, which `budget` pays for. After an error the
    /// pile and the generator are as they were.
    pub fn truncate(
        &mut self,
        amount: Units,
        rng: &mut Rng,
        budget: &mut Budget,
    ) -> Result<Discarded, RuleError> {
        let total = u32::try_from(self.units())
            .map_err(|_| RuleError::OutOfScope("truncating a pile of 2^32 units or more"))?;
        let units = Units(amount.0.min(total));
        if units.0 == 0 {
            return Ok(Discarded::default());
        }
        budget.spend(self.0.len() as u64)?;
        let (mut packets, mut drawing): (VecDeque<_>, _) = (self.packets().collect(), rng.clone());
        let share = if units.0 == total {
            packets.drain(..).map(|packet| packet.share).sum()
        } else {
            sweep(&mut packets, total, units.0, &mut drawing, budget)?
        };
        self.0.rearrange(|old| *old = packets);
        *rng = drawing;
        Ok(Discarded { units, share })
    }

    pub(crate) fn truncate_counted(
        &mut self,
        amount: Units,
        rng: &mut Rng,
        pool: &mut Pool,
        budget: &mut Budget,
    ) -> Result<Discarded, RuleError> {
        let before = self.0.len();
        let discarded = self.truncate(amount, rng, budget)?;
        pool.release(before - self.0.len());
        Ok(discarded)
    }
}

/// Removes `wanted` of the `total` units, and returns the share that goes with them.
fn sweep(
    packets: &mut VecDeque<Packet>,
    total: u32,
    wanted: u32,
    rng: &mut Rng,
    budget: &mut Budget,
) -> Result<Money, OverBudget> {
    let mut left = wanted;
    let mut lost = Money::ZERO;
    let mut is_first = true;
    while left > 0 {
        budget.spend(packets.len() as u64)?;
        // The draws go on after `left` reaches 0: to the sweep's end, or a later sweep's next hit.
        let mut has_ended = false;
        packets.retain_mut(|packet| {
            if has_ended || !is_hit(rng, total, wanted) {
                return true;
            }
            if packet.count().0 <= left {
                left -= packet.count().0;
                lost += packet.share;
                return false;
            }
            // Reducing by 0 is refused, and leaves the packet untouched.
            lost += packet.reduce(Units(std::mem::take(&mut left))).unwrap_or_default();
            has_ended = !is_first;
            true
        });
        is_first = false;
    }
    Ok(lost)
}

fn is_hit(rng: &mut Rng, total: u32, wanted: u32) -> bool {
    let draw = rng.raw("whether truncation hits a packet");
    (u64::from(draw) * u64::from(total)) >> 32 >= u64::from(total - wanted)
}
