//! Mindustry's module, which keeps its last run for the page to play.

mod stage;

use std::cell::RefCell;

use anyhow::{Context as _, Result};
use sametick_core::{Budget, Context};
use sametick_kit::{Question, QuestionInfo, QuestionKind};
use sametick_mindustry::GAME;
use sametick_mindustry::analysis::Playback;
use sametick_mindustry::questions::{Throughput, ThroughputAnswer};
use sametick_web::Module;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use stage::Stage;

sametick_web::export!(Module {
    game: GAME.questions(&QUESTIONS),
    trace: ("tiny.jsonl", include_bytes!("../../../../../traces/mindustry/tiny.jsonl")),
    names: |_, _| Ok(Vec::new()),
    own: Some(reply),
});

/// The game's own questions, with [`Played`] in place of the first.
const QUESTIONS: [QuestionKind; GAME.questions.len()] = {
    let mut questions = *GAME.questions.first_chunk().unwrap();
    questions[0] = QuestionKind::of::<Played>();
    questions
};

thread_local! {
    static LAST_RUN: RefCell<Option<(Stage, Playback)>> = const { RefCell::new(None) };
}

/// `throughput`, which also keeps its run.
#[derive(Default, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
struct Played(Throughput);

impl Question for Played {
    const INFO: QuestionInfo = Throughput::INFO;
    type Answer = ThroughputAnswer;

    fn example() -> Self {
        Self(Throughput::example())
    }

    fn answer(&self, context: &mut Context<'_>) -> Result<ThroughputAnswer> {
        let answer = self.0.answer(context)?;
        LAST_RUN.set(Some((Stage::of(&answer), Playback::new(&answer.rig))));
        Ok(answer)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Stage,
    Frame(u64),
}

fn reply(request: serde_json::Value) -> Result<String> {
    LAST_RUN.with_borrow_mut(|run| {
        let (stage, playback) = run.as_mut().context("no schematic has been run")?;
        Ok(match Request::deserialize(request)? {
            Request::Stage => serde_json::to_string(stage)?,
            // The whole run has been paid for once.
            Request::Frame(tick) => {
                serde_json::to_string(&playback.frame(tick, &mut Budget::new(u64::MAX))?)?
            }
        })
    })
}
