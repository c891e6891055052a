//! What is true of every program (spec section 12).

use proptest::prelude::*;
use sametick_mindustry::logic::{Program, Setup, Workbench};

use super::programs::{LINKS, programs};
use crate::support::seeded;

fn bench(text: &str, seed: i64) -> Workbench {
    let mut setup = Setup::default();
    setup.seed = seed;
    setup.links = LINKS[..3].iter().map(|&name| name.into()).collect();
    Workbench::with(text, &setup).unwrap()
}

/// All that can be seen of it. In this form 0 differs from -0.
fn state(bench: &Workbench) -> String {
    let processor = bench.processor();
    let variables: Vec<_> = processor.variables().collect();
    let waits: Vec<_> = processor.waits().collect();
    let gaps: Vec<_> = bench.gaps().collect();
    let own = (processor.counter(), processor.budget(), processor.text(), variables, waits);
    let linked = (bench.memory("cell1"), bench.message("message1"));
    format!("{own:?} {linked:?} {gaps:?} {}", bench.instructions())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn numbers_stay_finite_and_a_tick_is_bounded(text in programs()) {
        let mut bench = bench(&text, 1);
        bench.watch(0);
        let mut steps_before = 0;
        for _ in 0..30 {
            bench.run(1).unwrap();
            let processor = bench.processor();
            prop_assert!(processor.variables().all(|(_, value)| value.number().is_finite()));
            prop_assert!(bench.memory("cell1").unwrap().iter().all(|number| number.is_finite()));
            let tallies = processor.profile().unwrap().tallies().iter();
            let steps: u64 = tallies.map(|tally| tally.runs + tally.yields).sum();
            prop_assert!(steps - steps_before <= 5 * 8);
            steps_before = steps;
        }
    }

    /// A watched processor takes plain steps only.
    #[test]
    fn the_tight_loop_does_what_plain_steps_do(text in programs(), first in 0..30u64) {
        let (mut quick, mut plain) = (bench(&text, 1), bench(&text, 1));
        plain.watch(0);
        for ticks in [first, 30 - first] {
            quick.run(ticks).unwrap();
        }
        plain.run(30).unwrap();
        prop_assert_eq!(state(&quick), state(&plain));
    }

    #[test]
    fn the_seed_matters_only_to_rand(text in programs()) {
        let text = text.replace("op rand", "op abs");
        let [one, other] = [1, 2].map(|seed| {
            let mut bench = bench(&text, seed);
            bench.run(20).unwrap();
            state(&bench)
        });
        prop_assert_eq!(one, other);
    }

    #[test]
    fn every_text_is_a_program(
        text in programs(),
        damage in prop::collection::vec((any::<prop::sample::Index>(), "[\"#;:%\r\n\t .e0x煤🙂-]"), 0..8),
    ) {
        let mut characters: Vec<String> = text.chars().map(String::from).collect();
        for (place, inserted) in damage {
            characters.insert(place.index(characters.len()), inserted);
        }
        let text = characters.concat();
        let program = Program::parse(&text);
        for warning in program.warnings().iter().chain(program.refusal()) {
            let line = text.split('\n').nth(warning.span.line as usize - 1).unwrap();
            let from_column: String = line.chars().skip(warning.span.column as usize - 1).collect();
            prop_assert!(from_column.starts_with(&warning.word));
            prop_assert_eq!(&text[warning.span.bytes.clone()], &warning.word);
        }
        prop_assert!(bench(&text, 1).run(10).is_ok());
    }
}
