//! The steps around a divergence.

use std::collections::VecDeque;

use super::divergence::{EXCERPT_CHARACTERS, KEPT_VALUE_BYTES};
use super::{Divergence, StepSummary};
use crate::Value;
use crate::trace::{Reader, Step};
use crate::value::shortened;

const NEIGHBOUR_STEPS: usize = 3;

/// The steps that have matched: their totals, and the last few.
#[derive(Default)]
pub(super) struct Trail {
    pub(super) steps: u64,
    pub(super) draws: u64,
    recent: VecDeque<(StepSummary, Value)>,
}

impl Trail {
    fn entry(number: u64, line: u64, step: Step) -> (StepSummary, Value) {
        let Step { skip, mut op, draws, .. } = step;
        if op.memory_bytes() > KEPT_VALUE_BYTES {
            op = op.start(KEPT_VALUE_BYTES);
        }
        // The text of `input` is made only if there is a divergence to show.
        (StepSummary { step: number, line, skip, input: String::new(), draws: draws.len() }, op)
    }

    pub(super) fn matched(&mut self, step: Step, line: u64) {
        self.steps += 1;
        self.draws += step.draws.len() as u64;
        if self.recent.len() == NEIGHBOUR_STEPS {
            self.recent.pop_front();
        }
        self.recent.push_back(Self::entry(self.steps, line, step));
    }

    /// Places a divergence at the step just read, and reads on a little for its neighbours.
    pub(super) fn place(
        &mut self,
        divergence: Divergence,
        step: Option<Step>,
        reader: &mut Reader<'_>,
    ) -> Box<Divergence> {
        let number = self.steps + 1;
        let line = reader.line();
        let op = step.as_ref().and_then(|step| step.op.get("op")?.as_str());
        let op = op.map(|name| shortened(name, EXCERPT_CHARACTERS));
        let mut next = step;
        for number in (number..).take(1 + NEIGHBOUR_STEPS) {
            let Some(step) = next else { break };
            self.recent.push_back(Self::entry(number, reader.line(), step));
            next = reader.next_step().ok().flatten();
        }
        let steps = (self.recent.drain(..))
            .map(|(summary, op)| StepSummary { input: op.excerpt(EXCERPT_CHARACTERS), ..summary })
            .collect();
        Box::new(Divergence { step: number, line, op, steps, ..divergence })
    }
}
