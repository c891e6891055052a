//! A question's fields as flags.

use std::path::PathBuf;

use clap::builder::{Resettable, Str};
use clap::{Arg, ArgAction, Command, value_parser};
use sametick_core::{Budget, Engine};
use serde_json::Value as Json;

use crate::words::{choose, parse_count};
use crate::{Field, FieldKind, Game, QuestionKind};

/// `--json`, which every command below the one that has it takes.
pub fn json_flag() -> Arg {
    Arg::new("json")
        .long("json")
        .help("Print one JSON object instead of text")
        .action(ArgAction::SetTrue)
        .global(true)
        .display_order(900)
}

/// `--max-work`, whose value is the `u64` called `max_work`.
pub fn work_flag() -> Arg {
    Arg::new("max_work")
        .long("max-work")
        .value_name("N")
        .help("The limit on work, in units of about one building for one tick; 1e12 is accepted")
        .default_value(Budget::DEFAULT_LIMIT.to_string())
        .value_parser(parse_count::<u64>)
        .display_order(800)
}

/// `--engine`, whose value is the [`Engine`] called `engine`.
pub fn engine_flag() -> Arg {
    let engines = [("tuned", Engine::Tuned), ("plain", Engine::Plain)];
    Arg::new("engine")
        .long("engine")
        .value_name("ENGINE")
        .help("`tuned`, or the readable reference, `plain`, where a sim has both; results are the same")
        .default_value("tuned")
        .value_parser(move |text: &str| choose("engine", text, &engines))
        .display_order(801)
}

/// The command for a game, with one below it for each question.
///
/// Reading schemas takes a few milliseconds a game, so a question has its flags only if
/// `is_needed` says so of its name.
pub fn game_command(game: &Game, is_needed: impl Fn(&str) -> bool) -> Command {
    let mut command = Command::new(game.name)
        .about(game.about)
        .subcommand_required(true)
        .arg_required_else_help(true);
    let mut examples = String::from("Example:");
    for question in game.questions {
        let info = question.info();
        let bare = Command::new(info.name).about(info.about).after_help(info.help);
        command = command.subcommand(if is_needed(info.name) {
            with_flags(bare, question)
        } else {
            bare
        });
        let example = info.help.rsplit_once("Example:\n").map_or("", |(_, commands)| commands);
        if let Some(first) = example.lines().next().filter(|line| !line.ends_with('\\')) {
            examples += &format!("\n{first}");
        }
    }
    command.after_help(examples)
}

fn with_flags(mut command: Command, question: &QuestionKind) -> Command {
    for field in question.fields() {
        command = command.arg(flag(&field));
        if field.is_negatable() {
            let negation = Arg::new(negation_id(&field))
                .long(format!("no-{}", field.flag()))
                .help(format!("The opposite of --{}", field.flag()))
                .help_heading(heading(&field))
                .action(ArgAction::SetTrue)
                .overrides_with(field.name.clone());
            command = command.arg(negation);
        }
    }
    let info = question.info();
    for output in info.outputs {
        let flag = Arg::new(output.name).long(output.name).help(output.help);
        let flag = flag.value_name(if output.is_folder { "DIR" } else { "FILE" });
        command = command.arg(flag.value_parser(value_parser!(PathBuf)));
    }
    command.args(info.is_metered.then(work_flag)).args(info.has_engines.then(engine_flag))
}

pub(super) fn negation_id(field: &Field) -> String {
    format!("not {}", field.name)
}

fn flag(field: &Field) -> Arg {
    let mut flag = Arg::new(field.name.clone()).help(help(field)).required(field.is_required);
    if !field.is_argument {
        flag = flag.long(field.flag()).visible_aliases(field.alias.clone());
    }
    flag = flag.help_heading(heading(field));
    if field.kind == FieldKind::Switch {
        return flag.action(ArgAction::SetTrue);
    }
    flag = flag
        .value_name(field.value_name.clone())
        .action(if field.is_list { ArgAction::Append } else { ArgAction::Set })
        .value_delimiter(field.is_split.then_some(','))
        .allow_negative_numbers(true)
        .allow_hyphen_values(
            !field.is_argument && (field.kind == FieldKind::Text || field.is_split),
        );
    if matches!(field.kind, FieldKind::File | FieldKind::Dir | FieldKind::Input) {
        return flag.value_parser(value_parser!(PathBuf));
    }
    let field = field.clone();
    flag.value_parser(move |word: &str| field.parse(word))
}

fn heading(field: &Field) -> Resettable<Str> {
    field.heading.clone().map(Str::from).into()
}

fn help(field: &Field) -> String {
    let mut help = field.help.trim_end_matches('.').to_owned();
    if let FieldKind::Choice { names } = &field.kind
        && !names.iter().all(|name| help.contains(&name.replace('_', "-")))
    {
        help += &format!(" [one of: {}]", names.join(", ").replace('_', "-"));
    }
    let default = spelt(&field.default);
    if !field.is_required && field.kind != FieldKind::Switch && !default.is_empty() {
        help += &format!(" [default: {default}]");
    }
    help
}

fn spelt(value: &Json) -> String {
    match value {
        Json::String(text) => text.clone(),
        Json::Number(number) => number.to_string().trim_end_matches(".0").to_owned(),
        Json::Array(values) => values.iter().map(spelt).collect::<Vec<_>>().join(","),
        _ => String::new(),
    }
}
