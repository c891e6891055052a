//! Darklands' module.

use sametick_web::Module;

sametick_web::export!(Module {
    game: sametick_darklands::GAME,
    trace: ("duel.jsonl", include_bytes!("../../../../traces/darklands/duel.jsonl")),
    names: |_, _| Ok(Vec::new()),
    own: None,
});
