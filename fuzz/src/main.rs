//! Every fuzz target in one binary, chosen by `TARGET`, since each would link all the games.
#![no_main]

mod choices;
mod formats;
mod questions;
mod recordings;
mod sims;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use sametick_core::Options;

use questions::Example;

type Target = Box<dyn Fn(&[u8]) + Send + Sync>;

fn targets() -> Vec<(String, Target)> {
    let mut targets: Vec<(String, Target)> = vec![
        ("trace".into(), Box::new(formats::trace)),
        ("scenario".into(), Box::new(formats::scenario)),
        ("protocol".into(), Box::new(formats::protocol)),
        ("snapshot".into(), Box::new(sims::damaged_snapshot)),
        ("sim".into(), Box::new(sims::edited_recording)),
    ];
    for game in sametick::games() {
        for reader in game.readers {
            targets.push((format!("{}.read.{}", game.name, reader.name), Box::new(reader.read)));
        }
    }
    for (name, example) in examples() {
        targets.push((name, Box::new(move |data| example.ask(data))));
    }
    targets
}

fn examples() -> Vec<(String, Example)> {
    let mut examples = Vec::new();
    for game in sametick::games() {
        for question in game.questions.iter().filter(|question| !question.info().is_timed) {
            let name = format!("{}.ask.{}", game.name, question.info().name);
            examples.push((name, Example::of(question)));
        }
    }
    examples.retain(|(_, example)| example.has_files());
    examples
}

/// Puts each example's files into its question's corpus, and its game's readers' too.
fn write_seeds(corpus: &Path) {
    let names: Vec<String> = targets().into_iter().map(|(name, _)| name).collect();
    for (name, example) in examples() {
        let readers = format!("{}.read.", name.split('.').next().unwrap());
        for (index, seed) in example.seeds().enumerate() {
            let write = |target: &str, content: &[u8]| {
                fs::create_dir_all(corpus.join(target)).unwrap();
                fs::write(corpus.join(target).join(format!("{name}-{index}")), content).unwrap();
            };
            write(&name, &seed);
            names.iter().filter(|it| it.starts_with(&readers)).for_each(|it| write(it, &seed[1..]));
        }
    }
}

/// `TARGET=list` prints the names, and `TARGET=seed` fills `corpus`.
static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = env::var("TARGET").unwrap_or_default();
    match wanted.as_str() {
        "list" => targets().iter().for_each(|(name, _)| println!("{name}")),
        "seed" => write_seeds(Path::new("corpus")),
        _ => {
            let found = targets().into_iter().find(|(name, _)| *name == wanted);
            return found.expect("TARGET is one of those that `fuzz/run` lists").1;
        }
    }
    std::process::exit(0)
});

/// A budget of a few milliseconds, so that a slow input is work that nobody paid for.
fn options() -> Options {
    let mut options = Options::default();
    options.max_work = 300_000;
    options
}

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&TARGET); }, |data: &[u8]| TARGET(data));
