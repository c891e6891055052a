//! What a save may cost. A small file can unpack to any size, so each cost is paid before it arises.

use crate::files::{FileError, FileErrorKind};

const MIB: u64 = 1 << 20;

/// What is left of one limit.
pub(super) struct Limit {
    left: u64,
    /// What a save does that exceeds it.
    excess: &'static str,
}

impl Limit {
    /// A map of 4096 by 4096 takes 192 MiB.
    pub(super) const MAP_BYTES: Self =
        Self { left: 256 * MIB, excess: "its map unpacks to more than 256 MiB" };
    pub(super) const TABLE_BYTES: Self =
        Self { left: 256 * MIB, excess: "its tables unpack to more than 256 MiB" };
    /// The game's pool of packets has 16,773,120 places, used or not.
    pub(super) const ITEMS: Self =
        Self { left: 20_000_000, excess: "it has more than 20,000,000 records" };
    /// The game writes some 60.
    pub(super) const CHUNKS: Self = Self { left: 1000, excess: "it has more than 1,000 chunks" };
    /// The game's longest has some 8 KiB.
    pub(super) const HEADER_BYTES: Self =
        Self { left: MIB / 4, excess: "a table's header has more than 256 KiB" };
    /// Enough for a station with two million packets.
    pub(super) const RECORD_BYTES: Self =
        Self { left: 8 * MIB, excess: "a record has more than 8 MiB" };
    pub(super) const MEMORY: Self = Self {
        left: 512 * MIB,
        excess: "its packets, vehicles and stations would take more than 512 MiB",
    };

    pub(super) fn spend(&mut self, amount: u64) -> Result<(), FileError> {
        self.left = self.left.checked_sub(amount).ok_or_else(|| self.exceeded())?;
        Ok(())
    }

    /// Pays for keeping so many values.
    pub(super) fn hold<T>(&mut self, count: usize) -> Result<(), FileError> {
        self.spend((count as u64).saturating_mul(size_of::<T>() as u64))
    }

    /// Checks one thing against a limit that holds for each.
    pub(super) fn admit(mut self, amount: u64) -> Result<(), FileError> {
        self.spend(amount)
    }

    fn exceeded(&self) -> FileError {
        FileError::new(FileErrorKind::TooLarge, format!("the save is too large: {}", self.excess))
    }
}
