//! `sametick verify`, as one more question of each game.

use std::collections::BTreeMap;
use std::io::{self, Read};

use anyhow::{Result, bail};
use sametick::batch::{BatchReport, Verification};
use sametick_core::verify::verify;
use sametick_core::{Context, Options};
use sametick_kit::render::{Page, Text};
use sametick_kit::{Answer, File, Output, Progress, Question, QuestionInfo};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Module;

#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Verify {
    /// Recordings of the game, plain or gzipped.
    #[schemars(extend("x-flag" = {"argument": true, "required": true, "value": "TRACE", "mib": 512}))]
    traces: Vec<File>,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Verified(#[schemars(with = "serde_json::Value")] Verification);

impl Question for Verify {
    const INFO: QuestionInfo =
        QuestionInfo::new("verify", "Replay traces, and show the first divergence of each")
            .outputs(&[Output::html("Write a page with the steps around each divergence")]);
    type Answer = Verified;

    fn example() -> Self {
        let (name, bytes) = Module::current().trace;
        Self { traces: vec![File::new(name, bytes)] }
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<Verified> {
        let game = Module::current().game;
        let mut options = Options::default();
        options.max_work = context.budget().left();
        let size = self.traces.iter().map(|trace| trace.bytes().len() as u64).sum();
        let progress = Progress::start("verifying", size);
        let (mut verdicts, mut left_out) = (Vec::new(), BTreeMap::new());
        for trace in &self.traces {
            let verdict = verify(game.sims, Counted(trace.bytes(), &progress), options);
            match &verdict.trace {
                // A module holds one game's sims.
                Some(info) if info.game() != game.name => {
                    *left_out.entry(format!("{:.200}", info.sim)).or_default() += 1;
                }
                _ => verdicts.push((trace.name(), verdict)),
            }
        }
        if let ([], Some(sim)) = (&verdicts[..], left_out.keys().next()) {
            bail!("this is a trace of `{sim}`, and not of {}", game.name);
        }
        let mut report = BatchReport::of(verdicts);
        report.left_out = left_out;
        Ok(Verified(Verification::new(report, "sametick")))
    }
}

impl Answer for Verified {
    fn text(&self, text: &mut Text) {
        *text = self.0.complaints();
        self.0.write(text);
    }

    fn page(&self) -> Option<Page> {
        Some(Page::new("Verification", self.0.page()))
    }
}

/// Reports the bytes that are read as progress.
struct Counted<'a>(&'a [u8], &'a Progress);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.add(length as u64);
        Ok(length)
    }
}
