//! The fuzzer's bytes as a series of choices.

pub struct Choices<'a>(pub &'a [u8]);

impl Choices<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn below(&mut self, bound: usize) -> usize {
        usize::from(u16::from_le_bytes([self.byte(), self.byte()])) % bound.max(1)
    }

    pub fn one_of<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// An integer at or beside a power of two, where arithmetic tends to break.
    pub fn edge(&mut self) -> i128 {
        let power =
            1i128 << self.one_of(&[0, 1, 2, 4, 7, 8, 10, 15, 16, 20, 24, 30, 31, 32, 62, 63, 64]);
        let near = power + self.below(3) as i128 - 1;
        let signed = if self.below(4) == 0 { -near } else { near };
        signed.clamp(i64::MIN.into(), u64::MAX.into())
    }
}
