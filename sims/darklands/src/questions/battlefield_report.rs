//! A battlefield as text, as a page and as level files.

use anyhow::{Result, ensure};
use maud::{Markup, html};
use sametick_kit::Answer;
use sametick_kit::render::{Cell, Page, Table, Text, Tone, warning_notes};

use super::drawing::{self, Drawing, mark_of};
use crate::analysis::Survey;

fn title(survey: &Survey) -> String {
    let Survey { selector, family, seed, .. } = survey;
    let data = if survey.invented { ", on invented data" } else { "" };
    format!("Selector {selector} (family {family}), seed {seed}{data}")
}

fn level_title(survey: &Survey, level: usize) -> String {
    let begins = level == usize::from(survey.start_level);
    format!("Level {level}{}", if begins { ", where the battle begins" } else { "" })
}

/// Who is on a level, if anyone is.
fn people(survey: &Survey, level: usize) -> Option<Table> {
    const FACINGS: [&str; 8] = ["N", "NE", "E", "SE", "S", "SW", "W", "NW"];
    let mut rows = Vec::new();
    for fighter in survey.fighters.iter().filter(|_| level == usize::from(survey.start_level)) {
        let facing = FACINGS[fighter.facing as usize % 8];
        rows.push((mark_of(fighter.slot), fighter.name.clone(), fighter.at, facing));
    }
    for group in &survey.levels[level].waiting {
        let entries = group.enemies.iter().map(|(name, count)| format!("{count} × {name}"));
        let who = format!("not yet found: {}", entries.collect::<Vec<_>>().join(", "));
        rows.push((drawing::WAITING, who, group.spot, ""));
    }
    let mut table = Table::new(["", "who", "x", "y", "facing"]);
    for (mark, who, at, facing) in &rows {
        let x = Cell::number(at.x);
        let y = Cell::number(at.y);
        table.row([Cell::text(mark), Cell::text(who), x, y, Cell::text(facing)]);
    }
    (!rows.is_empty()).then_some(table)
}

fn stages(survey: &Survey) -> Table {
    let mut table = Table::new(["stage", "draws", "grade", "assumes"]);
    for stage in &survey.stages {
        table.row([
            Cell::text(stage.stage),
            Cell::number(stage.draws),
            Cell::text(stage.grade),
            Cell::text(stage.assumed.join(", ")),
        ]);
    }
    table
}

fn decisions(survey: &Survey) -> Table {
    let mut table = Table::new(["stage", "draws", "deciding"]);
    for stage in &survey.stages {
        for decision in &stage.decisions {
            let draws = Cell::number(decision.draws);
            table.row([Cell::text(stage.stage), draws, Cell::text(decision.decides)]);
        }
    }
    table
}

fn verdict(survey: &Survey) -> String {
    let grade = survey.weakest_grade;
    format!("The weakest grade that this rests on is {grade}: {}.", grade.meaning())
}

fn page(survey: &Survey) -> Markup {
    html! {
        style { (drawing::STYLE) }
        p { (survey.about) }
        p.note { (verdict(survey)) }
        (warning_notes(&survey.warnings))
        @for level in 0..survey.levels.len() {
            h2 { (level_title(survey, level)) }
            (Drawing::new(survey, level).svg())
            @if let Some(table) = people(survey, level) { (table) }
        }
        h2 { "Stages" }
        (stages(survey))
        h2 { "Draws" }
        (decisions(survey))
    }
}

impl Answer for Survey {
    fn text(&self, text: &mut Text) {
        text.heading(title(self));
        if !self.about.is_empty() {
            text.line(&self.about);
        }
        for level in 0..self.levels.len() {
            text.heading(level_title(self, level)).push(Drawing::new(self, level).characters());
            if let Some(table) = people(self, level) {
                text.gap().table(&table);
            }
        }
        text.gap().toned(Tone::Faint, drawing::LEGEND).line("");
        text.gap().table(&stages(self)).gap().line(verdict(self));
        text.warnings(&self.warnings);
    }

    fn page(&self) -> Option<Page> {
        Some(Page::new(title(self), page(self)))
    }

    fn files(&self, output: &str) -> Result<Vec<(String, Vec<u8>)>> {
        ensure!(output == "levels", "a battlefield has no {output}");
        Ok(self.level_files()?)
    }
}
