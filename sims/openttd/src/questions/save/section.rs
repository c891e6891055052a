//! One part of a save's report, which reads the same in a terminal and on a page.

use maud::{Markup, Render, html};
use sametick_kit::render::{Table, Text, grouped};

pub(super) struct Section {
    title: String,
    blocks: Vec<Block>,
}

enum Block {
    Sentence(String),
    Table(Table),
}

impl Section {
    pub(super) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub(super) fn say(&mut self, sentence: impl Into<String>) {
        self.blocks.push(Block::Sentence(sentence.into()));
    }

    pub(super) fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    /// A table that has only the first `top` of `all` entries.
    pub(super) fn top_of(&mut self, table: Table, top: usize, all: usize) {
        self.table(table);
        if all > top {
            self.say(format!("… and {} more; --top 0 lists all.", grouped((all - top) as u64)));
        }
    }

    pub(super) fn write(&self, text: &mut Text) {
        text.heading(&self.title);
        for (index, block) in self.blocks.iter().enumerate() {
            match block {
                Block::Sentence(sentence) => text.line(sentence),
                Block::Table(table) if index > 0 => text.gap().table(table),
                Block::Table(table) => text.table(table),
            };
        }
    }
}

impl Render for Section {
    fn render(&self) -> Markup {
        html! {
            h2 { (self.title) }
            @for block in &self.blocks {
                @match block {
                    Block::Sentence(sentence) => { p { (sentence) } }
                    Block::Table(table) => { (table) }
                }
            }
        }
    }
}
