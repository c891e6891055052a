//! A set of positions in the update list.

#[derive(Clone, Debug, Default)]
pub(super) struct Positions(Vec<u64>);

impl Positions {
    pub(super) fn new(most: usize) -> Self {
        Self(vec![0; most / 64 + 1])
    }

    #[inline]
    pub(super) fn insert(&mut self, position: u32) {
        self.0[position as usize / 64] |= 1 << (position % 64);
    }

    /// Returns whether it was in the set.
    #[inline]
    pub(super) fn remove(&mut self, position: u32) -> bool {
        let (word, bit) = (&mut self.0[position as usize / 64], 1 << (position % 64));
        let was_in = *word & bit != 0;
        *word &= !bit;
        was_in
    }

    /// The first position from `start` on.
    #[inline]
    pub(super) fn first_from(&self, start: u32) -> Option<u32> {
        let mut index = start as usize / 64;
        let mut word = self.0[index] & u64::MAX << (start % 64);
        while word == 0 {
            index += 1;
            word = *self.0.get(index)?;
        }
        Some(index as u32 * 64 + word.trailing_zeros())
    }
}
