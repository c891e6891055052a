//! From parsed flags to a printed answer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::ArgMatches;
use sametick_core::{Budget, Context, Engine, Wanted};
use serde_json::{Map, Value as Json};

use super::flags::negation_id;
use super::{Console, Exit};
use crate::render::Text;
use crate::{Answered, Field, FieldKind, Game, Input, Output, QuestionKind};

/// Asks the question that `matches`, from the game's [command](super::game_command), names. It
/// reads the files, writes the outputs and prints the answer.
pub fn ask(game: &Game, matches: &ArgMatches, console: &Console) -> Result<Exit> {
    let (name, flags) = matches.subcommand().context("no question was named")?;
    let question = game.questions.iter().find(|question| question.info().name == name);
    let question = question.context("the command is not this game's")?;
    let info = question.info();

    let given = Given::read(question, flags, console)?;
    let named = |output: &'static Output| Some((output, flags.get_one::<PathBuf>(output.name)?));
    let outputs: Vec<_> = info.outputs.iter().filter_map(named).collect();
    console.check_outputs(outputs.iter().map(|(_, path)| path.as_path()))?;

    let max_work = flags.try_get_one::<u64>("max_work").ok().flatten();
    let mut budget = max_work.map_or_else(Budget::default, |&limit| Budget::new(limit));
    let engine = flags.try_get_one::<Engine>("engine").ok().flatten().copied().unwrap_or_default();
    let wanted: Vec<&str> = outputs.iter().map(|(output, _)| output.name).collect();
    let context = &mut Context::new(&mut budget, engine, Wanted::Keys(&wanted));
    let answer = question.ask_with_inputs(given.values.into(), given.inputs, context)?;

    write_outputs(&answer, &outputs, console)?;
    if flags.get_flag("json") {
        console.complain(Text::default().warnings(answer.asides()));
        console.print(&(answer.json()? + "\n"))?;
    } else {
        console.print(answer.text().as_ansi())?;
    }
    Ok(if answer.is_negative() { Exit::Negative } else { Exit::Success })
}

/// The fields that were on the command line.
#[derive(Default)]
struct Given {
    values: Map<String, Json>,
    inputs: Vec<(String, Input)>,
}

impl Given {
    fn read(question: &QuestionKind, flags: &ArgMatches, console: &Console) -> Result<Self> {
        let fields = question.fields();
        let piped = fields.iter().flat_map(|field| paths(field, flags)).filter(|path| *path == "-");
        ensure!(piped.count() <= 1, "only one file can come from standard input");
        let mut given = Self::default();
        for field in &fields {
            let nested = nested_paths(field, flags);
            for path in paths(field, flags).chain(nested.iter().map(PathBuf::as_path)) {
                let input = match field.kind {
                    FieldKind::File => console.read(path, field.most_mib)?.into(),
                    FieldKind::Dir => console.open_folder(path).context(field.label())?.into(),
                    _ => console.read_any(path, field.most_mib)?,
                };
                given.inputs.push((field.name.clone(), input));
            }
            given.values.extend(value(field, flags).map(|value| (field.name.clone(), value)));
        }
        Ok(given)
    }
}

fn paths<'a>(field: &Field, flags: &'a ArgMatches) -> impl Iterator<Item = &'a Path> + use<'a> {
    let paths = flags.try_get_many::<PathBuf>(&field.name).ok().flatten();
    paths.into_iter().flatten().map(PathBuf::as_path)
}

/// The paths for a field that stand within another field's texts of flags.
fn nested_paths(field: &Field, flags: &ArgMatches) -> Vec<PathBuf> {
    let Some([holder, flag]) = &field.named_in else { return Vec::new() };
    let texts = flags.try_get_many::<Json>(holder).ok().flatten().into_iter().flatten();
    let mut paths = Vec::new();
    for words in texts.filter_map(Json::as_str).filter_map(shlex::split) {
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            let path = match word.strip_prefix("--").and_then(|it| it.strip_prefix(flag.as_str())) {
                Some("") => words.next(),
                rest => rest.and_then(|rest| rest.strip_prefix('=')),
            };
            paths.extend(path.map(PathBuf::from));
        }
    }
    paths
}

fn value(field: &Field, flags: &ArgMatches) -> Option<Json> {
    if field.kind == FieldKind::Switch {
        let is_negated = field.is_negatable() && flags.get_flag(&negation_id(field));
        return (is_negated || flags.get_flag(&field.name)).then_some(Json::Bool(!is_negated));
    }
    let mut values = flags.try_get_many::<Json>(&field.name).ok()??.cloned();
    if field.is_list { Some(values.collect()) } else { values.next() }
}

/// Renders and checks every file before it writes any, since answering reads more of a folder.
fn write_outputs(
    answer: &Answered,
    outputs: &[(&Output, &PathBuf)],
    console: &Console,
) -> Result<()> {
    let mut files = Vec::new();
    for &(output, path) in outputs {
        for file in answer.files(output.name)? {
            files
                .push((if output.is_folder { path.join(file.name()) } else { path.clone() }, file));
        }
    }
    console.check_outputs(files.iter().map(|(path, _)| path.as_path()))?;
    for (_, folder) in outputs.iter().filter(|(output, _)| output.is_folder) {
        let failure = || format!("cannot write {}", folder.display());
        fs::create_dir_all(console.locate(folder)).with_context(failure)?;
    }
    files.iter().try_for_each(|(path, file)| console.write(path, file.bytes()))
}
