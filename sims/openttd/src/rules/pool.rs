//! The limit on the number of packets (spec 5.1).

use sametick_core::{Budget, OverBudget};
use serde::{Deserialize, Serialize};

use crate::{Packet, RuleError, Units};

/// The most packets that the game can hold.
pub const PACKET_LIMIT: u32 = 16_773_120;

/// Counts the packets in existence, and the work of handling them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pool {
    pub(crate) limit: u32,
    /// Counted again when a state is restored.
    #[serde(skip)]
    pub(crate) existing: usize,
    /// Work that no budget has paid for yet.
    #[serde(skip)]
    work: u64,
}

impl Pool {
    pub(crate) fn is_full(&self) -> bool {
        self.existing >= self.limit as usize
    }

    /// Makes room for a packet from outside.
    pub(crate) fn admit(&mut self) -> Result<(), RuleError> {
        if self.is_full() {
            return Err(RuleError::PacketLimit);
        }
        self.existing += 1;
        Ok(())
    }

    pub(crate) fn release(&mut self, packets: usize) {
        self.existing -= packets;
    }

    /// Splits a packet, or fails and changes nothing.
    pub(crate) fn split(&mut self, packet: &mut Packet, units: Units) -> Result<Packet, RuleError> {
        let mut rest = packet.clone();
        let taken = rest.split(units)?;
        self.admit()?;
        *packet = rest;
        Ok(taken)
    }

    #[inline]
    pub(crate) fn charge(&mut self, work: usize) {
        self.work = self.work.saturating_add(work as u64);
    }

    pub(crate) fn pay(&mut self, budget: &mut Budget) -> Result<(), OverBudget> {
        budget.spend(std::mem::take(&mut self.work))
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self { limit: PACKET_LIMIT, existing: 0, work: 0 }
    }
}

/// Unpaid work is no part of the game's state.
impl PartialEq for Pool {
    fn eq(&self, other: &Self) -> bool {
        (self.limit, self.existing) == (other.limit, other.existing)
    }
}

impl Eq for Pool {}
