//! Where a processor's time goes.

use super::circuits::{Circuits, ProcessorId};
use super::host::{Host, Moment};
use super::step::Flow;
use super::text::MOST_CHARACTERS;
use crate::logic::{OperandId, Value};

/// The units of work that watching one step costs.
const WATCH_WORK: u64 = 2;

/// What a watched processor has run since it was watched or configured.
#[derive(Clone, Debug, PartialEq)]
pub struct Profile {
    tallies: Vec<Tally>,
    listing: Vec<Executed>,
    most_listed: usize,
    /// The instructions of the present tick.
    this_tick: Vec<usize>,
}

/// How much one instruction has run.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Tally {
    /// How often it ran and was paid for.
    pub runs: u64,
    /// How often it ended a tick, as `wait` and `stop` do.
    pub yields: u64,
    /// Its share of the time: each tick is divided evenly among the steps that were made in it.
    pub ticks: f64,
}

/// One step of a watched processor.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Executed {
    /// `@tick` at the time.
    pub tick: f64,
    /// The number of the instruction.
    pub instruction: usize,
    /// What the operands into which it stores held afterwards. A string is cut as `print` cuts it.
    pub results: Vec<(OperandId, Value)>,
    /// For how many ticks in a row it ended the tick, and nothing else ran.
    pub yields: u64,
}

impl Profile {
    pub(super) fn new(instructions: usize, most_listed: usize) -> Self {
        let tallies = vec![Tally::default(); instructions];
        Self { tallies, listing: Vec::new(), most_listed, this_tick: Vec::new() }
    }

    pub(super) fn restart(&mut self, instructions: usize) {
        *self = Self::new(instructions, self.most_listed);
    }

    /// By instruction.
    pub fn tallies(&self) -> &[Tally] {
        &self.tallies
    }

    /// The first steps, as many as were asked for.
    pub fn listing(&self) -> &[Executed] {
        &self.listing
    }

    /// Whether this yield continues the last listed step, which then counts it.
    fn prolongs(&mut self, instruction: usize, now: Moment) -> bool {
        let Some(last) = self.listing.last_mut() else { return false };
        let ticks_since = (now.clock - last.tick) / f64::from(now.delta);
        let unbroken = ticks_since.round() == last.yields as f64 && self.this_tick.is_empty();
        let prolongs = last.instruction == instruction && last.yields > 0 && unbroken;
        last.yields += u64::from(prolongs);
        prolongs
    }
}

impl Circuits {
    /// Does what `run` does, by plain steps alone.
    #[inline(never)]
    pub(super) fn run_watched(
        &mut self,
        processor: ProcessorId,
        allowed: u32,
        now: Moment,
        host: &mut impl Host,
    ) -> u32 {
        let Some(mut profile) = self[processor].profile.take() else { return 0 };
        let mut ran = 0;
        while ran < allowed {
            let instruction = self[processor].next();
            let yields = self.step(processor, now.delta, host) == Flow::Yields;
            let prolongs = yields && profile.prolongs(instruction, now);
            if !prolongs && profile.listing.len() < profile.most_listed {
                let cpu = &self[processor];
                let results = cpu.instructions()[instruction].results().iter();
                let results = results.map(|&id| (id, brief(self.value(cpu.get(id))))).collect();
                let yields = yields.into();
                profile.listing.push(Executed { tick: now.clock, instruction, results, yields });
            }
            profile.this_tick.push(instruction);
            if yields {
                profile.tallies[instruction].yields += 1;
                break;
            }
            profile.tallies[instruction].runs += 1;
            ran += 1;
        }
        let share = 1.0 / profile.this_tick.len() as f64;
        for instruction in profile.this_tick.drain(..) {
            profile.tallies[instruction].ticks += share;
        }
        self.work += WATCH_WORK * u64::from(ran);
        self[processor].profile = Some(profile);
        ran
    }
}

fn brief(value: Value) -> Value {
    match value {
        Value::Text(text) => Value::Text(text.chars().take(MOST_CHARACTERS).collect()),
        other => other,
    }
}
