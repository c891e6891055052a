//! Core through its public interface, with a toy sim.

mod compare;
mod names;
mod session;
mod snapshot;
mod toy;
mod trace;
mod value;
mod verify;

fn parse(json: &str) -> sametick_core::Value {
    json.parse().unwrap()
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}
