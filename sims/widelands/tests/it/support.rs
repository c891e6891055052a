//! Small sites, driven by name.

use std::sync::Arc;

use proptest::test_runner::{Config, RngSeed};
use sametick_core::Budget;
use sametick_widelands::files::Catalog;
use sametick_widelands::{
    Ending, EventKind, GroundNode, ItemId, Site, SiteDefinition, SiteSetup, SiteType,
};

pub(crate) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(131), failure_persistence: None, ..Config::default() }
}

/// One worker, queues of 4 water and 6 fish, and these lines as `main`.
pub(crate) fn hut(main: &[&str]) -> SiteDefinition {
    (SiteDefinition::new("test_hut").with_input("water", 4).with_input("fish", 6))
        .with_position("hand")
        .with_program("main", main.iter().copied())
}

pub(crate) fn shipped(name: &str) -> SiteDefinition {
    Catalog::shipped().find(name).unwrap().kind.definition().clone()
}

pub(crate) fn coal(amounts: &[u8]) -> Vec<GroundNode> {
    amounts.iter().map(|&amount| GroundNode::fresh("resource_coal", amount)).collect()
}

pub(crate) fn build(definition: SiteDefinition) -> Site {
    build_with(definition, |_| {})
}

pub(crate) fn build_with(definition: SiteDefinition, change: impl FnOnce(&mut SiteSetup)) -> Site {
    let kind = Arc::new(SiteType::new(definition).unwrap());
    let mut setup = SiteSetup::staffed(&kind);
    change(&mut setup);
    let mut site = Site::new(kind, setup).unwrap();
    site.record_events(true);
    site
}

pub(crate) trait ByName {
    fn id(&self, item: &str) -> ItemId;
    fn fill(&mut self, item: &str, count: u32);
    fn made(&self, item: &str) -> u64;
    fn holds(&self, item: &str) -> u8;
    /// Advances, and returns what happened.
    fn wait(&mut self, ms: u32) -> Vec<(u32, EventKind)>;
    /// Advances, and returns each end of this program.
    fn ends(&mut self, ms: u32, program: &str) -> Vec<(u32, Option<Ending>)>;
    /// Routes one more of an input into the site over its flag.
    fn send_in(&mut self, item: &str);
}

impl ByName for Site {
    fn id(&self, item: &str) -> ItemId {
        self.kind().item_id(item).unwrap()
    }

    fn fill(&mut self, item: &str, count: u32) {
        self.set_input(self.id(item), count).unwrap();
    }

    fn made(&self, item: &str) -> u64 {
        self.produced(self.id(item))
    }

    fn holds(&self, item: &str) -> u8 {
        self.input(self.id(item))
    }

    fn wait(&mut self, ms: u32) -> Vec<(u32, EventKind)> {
        self.advance(ms, &mut Budget::default()).unwrap();
        self.drain_events().map(|event| (event.time_ms, event.kind)).collect()
    }

    fn ends(&mut self, ms: u32, program: &str) -> Vec<(u32, Option<Ending>)> {
        let wanted = self.kind().program_id(program).unwrap();
        let end = |(time, event)| match event {
            EventKind::End(program, ending) if program == wanted => Some((time, ending)),
            _ => None,
        };
        self.wait(ms).into_iter().filter_map(end).collect()
    }

    fn send_in(&mut self, item: &str) {
        self.put_on_flag(self.id(item)).unwrap();
        let last = self.flag().len() - 1;
        self.fetch(last).unwrap();
    }
}

#[track_caller]
pub(crate) fn assert_says(error: impl ToString, words: &[&str]) {
    let text = error.to_string();
    assert!(words.iter().all(|word| text.contains(word)), "{words:?} are not all in: {text}");
}
