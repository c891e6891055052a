//! What every game owes, checked from its descriptor.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;

use sametick_core::trace::Reader;
use sametick_core::verify::{Status, verify};
use sametick_core::{Budget, Context, Engine, Evidence, Options, Wanted};
use serde_json::Value as Json;

use super::{assert_has, command, files_below, root};
use crate::{Game, QuestionKind, Recordings};

/// Replays `traces/GAME`. Every trace passes, their totals are the descriptor's, and each sim
/// claims just the grades that its traces have.
pub fn check_recordings(game: &Game) {
    let mut totals = Recordings::default();
    let mut grades = BTreeMap::<String, BTreeSet<Evidence>>::new();
    for path in files_below(&root().join("traces").join(game.name), &[".jsonl", ".jsonl.gz"]) {
        let verdict = verify(game.sims, File::open(&path).unwrap(), Options::default());
        assert_eq!(verdict.status, Status::Passed, "{}", path.display());
        totals.traces += 1;
        totals.steps += verdict.steps;
        totals.draws += verdict.draws;
        let (header, _) = Reader::open(File::open(&path).unwrap()).unwrap();
        grades.entry(header.sim).or_default().insert(header.evidence);
    }
    assert_eq!(totals, game.recordings, "the totals that {} states", game.name);
    for info in game.sims.iter().map(|sim| sim.info()) {
        let claimed: BTreeSet<Evidence> = info.evidence.iter().copied().collect();
        assert_eq!(Some(&claimed), grades.get(info.name), "the grades that {} claims", info.name);
    }
}

/// Each question has help for every field, and an example that is answered from its JSON, the same
/// way twice, within its schema and with every output.
pub fn check_questions(game: &Game) {
    for question in game.questions {
        let name = question.info().name;
        assert_has(command(game, [name, "--help"]).exits(0), &["Example:\n", "--json"]);
        for field in question.fields() {
            assert!(!field.help.is_empty(), "{name}: `{}` has no doc comment", field.name);
        }
        check_example(question);
    }
    for reader in game.readers {
        (reader.read)(b"");
    }
}

fn check_example(question: &QuestionKind) {
    let info = question.info();
    let ask = || {
        let mut budget = Budget::default();
        let context = &mut Context::new(&mut budget, Engine::default(), Wanted::All);
        let answer = question.ask(question.example(), context);
        answer.unwrap_or_else(|error| panic!("the example of {}: {error}", info.name))
    };
    let answer = ask();
    let json = answer.json().unwrap();
    assert!(info.is_timed || json == ask().json().unwrap(), "{} answers alike twice", info.name);
    assert!(!answer.text().to_string().is_empty(), "{} has text", info.name);
    for output in info.outputs {
        let files = answer.files(output.name).unwrap();
        assert!(output.is_folder || files.len() == 1, "{} writes one --{}", info.name, output.name);
    }
    let json: Json = serde_json::from_str(&json).unwrap();
    let schema = question.answer_schema().to_string();
    for key in json.as_object().expect("an answer is an object").keys() {
        assert!(schema.contains(&format!("\"{key}\":")), "{}'s schema lacks `{key}`", info.name);
    }
}
