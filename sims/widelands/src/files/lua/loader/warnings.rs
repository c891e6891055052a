//! Warnings, of which no one topic may bury the others.

use std::collections::{BTreeMap, BTreeSet};

const MOST_PER_TOPIC: usize = 12;

#[derive(Default)]
pub(super) struct Warnings {
    shown: Vec<String>,
    topics: BTreeMap<&'static str, BTreeSet<String>>,
}

impl Warnings {
    /// `topic` completes "more warnings about ...".
    pub(super) fn add(&mut self, topic: &'static str, text: String) {
        let seen = self.topics.entry(topic).or_default();
        if seen.insert(text.clone()) && seen.len() <= MOST_PER_TOPIC {
            self.shown.push(text);
        }
    }

    pub(super) fn into_list(mut self) -> Vec<String> {
        for (topic, seen) in self.topics.iter().filter(|(_, seen)| seen.len() > MOST_PER_TOPIC) {
            self.shown.push(format!("{} more warnings about {topic}", seen.len() - MOST_PER_TOPIC));
        }
        self.shown
    }
}
