//! `sametick darklands battlefield`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use maud::{Markup, html};
use sametick_darklands::analysis::{Battlefield, Survey};

use super::drawing::{self, Drawing, mark_of};
use super::inputs::{GameFlag, read_toml};
use crate::cli::kit::{
    Cell, Output, Report, Table, Text, Tone, check_paths, input_name, warning_notes, write_file,
    write_page,
};

const AFTER_HELP: &str = r#"A battlefield file is TOML:

  invented = true  # made-up enemies and maps, in place of --game-data
  selector = 21    # open ground
  seed = 7
  enemies = [{ key = 0, variant = 1, quantity = 3 }]
  party = [{ name = "Knight", half_size = [5, 2] }]
  assume = { clip_point = [0, 0] }

Example:
  sametick darklands battlefield ambush.toml --seed 12 --html field.html"#;

/// Generate a request's levels, place both sides and draw the result
#[derive(Debug, clap::Args)]
#[command(after_help = AFTER_HELP)]
pub(crate) struct Args {
    /// A TOML file with a request and a party, as in docs/darklands.md; - for standard input
    file: PathBuf,
    #[command(flatten)]
    game: GameFlag,
    /// The request's seed, in place of the file's
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i16>,
    /// Draw the levels to scale on a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write each level's .flr and .atv file into this folder
    #[arg(long, value_name = "DIR")]
    levels: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self, output: Output) -> Result<()> {
        check_paths([&self.file], &[&self.html])?;
        let mut battlefield: Battlefield = read_toml(&self.file)?;
        battlefield.seed = self.seed.unwrap_or(battlefield.seed);
        let game = self.game.tables()?;
        let survey = battlefield.survey(game).with_context(|| input_name(&self.file))?;
        if let Some(folder) = &self.levels {
            let files = survey.level_files()?;
            fs::create_dir_all(folder).with_context(|| folder.display().to_string())?;
            for (name, bytes) in files {
                write_file(&folder.join(name), &bytes)?;
            }
        }
        if let Some(path) = &self.html {
            write_page(path, &title(&survey), page(&survey))?;
        }
        output.print(&survey)
    }
}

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
        let (x, y) = (Cell::number(at.x), Cell::number(at.y));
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

impl Report for Survey {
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
}
