//! Where the walk of the update list stops, as sets of positions.

use crate::blocks::Nap;

/// The ticks for which alarms can be set ahead.
const ALARMS: usize = Nap::LONGEST_ALARM as usize + 2;

/// Sixty-four positions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Word {
    /// It gets its full update at its next turn.
    pub due: u64,
    /// Unless it is due, it follows its routine.
    pub steady: u64,
}

/// A needless call does no harm: the building is updated, as the plain engine would.
#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    pub words: Vec<Word>,
    /// For each tick modulo [`ALARMS`], the positions that become due.
    alarms: Vec<u64>,
}

#[inline(always)]
fn bit(position: u32) -> u64 {
    1 << (position % 64)
}

impl Schedule {
    /// For a list of up to `most` buildings, of which the first `listed` are due.
    pub(super) fn new(most: usize, listed: usize) -> Self {
        let count = most / 64 + 1;
        let mut schedule =
            Self { words: vec![Word::default(); count], alarms: vec![0; ALARMS * count] };
        (0..listed as u32).for_each(|position| schedule.wake(position));
        schedule
    }

    /// Has a building updated at its next turn. One that is not listed is passed over.
    #[inline(always)]
    pub(super) fn wake(&mut self, position: u32) {
        if let Some(word) = self.words.get_mut(position as usize / 64) {
            word.due |= bit(position);
        }
    }

    /// Leaves a building alone until it is woken.
    #[inline(always)]
    pub(super) fn leave(&mut self, position: u32) {
        let word = &mut self.words[position as usize / 64];
        word.due &= !bit(position);
        word.steady &= !bit(position);
    }

    /// Leaves a building to its routine until it is woken.
    #[inline(always)]
    pub(super) fn leave_to_routine(&mut self, position: u32) {
        let word = &mut self.words[position as usize / 64];
        word.due &= !bit(position);
        word.steady |= bit(position);
    }

    #[inline(always)]
    pub(super) fn set_alarm(&mut self, position: u32, tick: u64) {
        let row = tick as usize % ALARMS * self.words.len();
        self.alarms[row + position as usize / 64] |= bit(position);
    }

    #[inline(always)]
    pub(super) fn ring_alarms(&mut self, tick: u64) {
        let row = tick as usize % ALARMS * self.words.len();
        for (word, ringing) in self.words.iter_mut().zip(&mut self.alarms[row..]) {
            word.due |= std::mem::take(ringing);
        }
    }
}
