//! Asking any game's question.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use sametick::Game;
use sametick_core::{Context, Engine, MemoryFolder, UnknownName, Wanted};
use sametick_kit::cli::Console;
use sametick_kit::words::choose;
use sametick_kit::{Dir, Field, FieldKind, File, Input};

use crate::errors::{invalid, malformed, of_question};
use crate::patience::wait_for;

/// The games' names.
#[pyfunction]
pub(crate) fn game_names() -> Vec<&'static str> {
    sametick::games().iter().map(|game| game.name).collect()
}

/// A game's sims, questions and fields, as JSON.
#[pyfunction]
pub(crate) fn describe(game: &str) -> PyResult<String> {
    let found = sametick::games().iter().find(|known| known.name == game);
    let found = found.ok_or_else(|| malformed(UnknownName::new("game", game, game_names())))?;
    Ok(found.describe().to_string())
}

/// What Python gives for a file or folder.
#[derive(FromPyObject)]
pub(crate) enum Source {
    Bytes(PyBackedBytes),
    /// A folder's name, and its files.
    Files(String, BTreeMap<String, PyBackedBytes>),
    Word((String,)),
    Path(PathBuf),
}

impl Source {
    fn read(self, field: &Field) -> PyResult<Input> {
        let console = Console::default();
        Ok(match self {
            Self::Word((word,)) => Input::Word(word),
            Self::Bytes(bytes) => File::new(&field.name, bytes.to_vec()).into(),
            Self::Files(name, files) => {
                let mut folder = MemoryFolder::new(name);
                for (path, content) in files {
                    let added = folder.insert(&path, content.to_vec());
                    added.map_err(|cause| invalid(format_args!("{path}: {cause}")))?;
                }
                Dir::new(folder).into()
            }
            Self::Path(path) if field.kind == FieldKind::Dir || path.is_dir() => {
                console.open_folder(&path).map_err(of_question)?.into()
            }
            Self::Path(path) => console.read(&path, field.most_mib).map_err(of_question)?.into(),
        })
    }
}

pub(crate) fn engine_named(name: &str) -> PyResult<Engine> {
    choose("engine", name, &[("tuned", Engine::Tuned), ("plain", Engine::Plain)]).map_err(malformed)
}

/// Answers `GAME.QUESTION`, from its plain fields as JSON and its files by field.
#[pyfunction]
pub(crate) fn ask(
    py: Python<'_>,
    name: &str,
    values: &str,
    sources: Vec<(String, Source)>,
    max_work: u64,
    engine: &str,
) -> PyResult<Answered> {
    let question = Game::find_question(sametick::games(), name).map_err(malformed)?;
    let values = serde_json::from_str(values).map_err(malformed)?;
    let engine = engine_named(engine)?;
    wait_for(py, max_work, move |mut budget| {
        let fields = question.fields();
        let mut inputs = Vec::new();
        for (name, source) in sources {
            let field = fields.iter().find(|field| field.name == name);
            let field =
                field.ok_or_else(|| malformed(format_args!("no field is called {name}")))?;
            inputs.push((name, source.read(field)?));
        }
        let context = &mut Context::new(&mut budget, engine, Wanted::All);
        let answer = question.ask_with_inputs(values, inputs, context).map_err(of_question)?;
        Ok(Answered(Mutex::new(answer)))
    })?
}

/// An answer, which renders itself when asked.
#[pyclass(frozen, module = "sametick._native")]
pub(crate) struct Answered(Mutex<sametick_kit::Answered>);

impl Answered {
    fn with<T>(&self, render: impl FnOnce(&sametick_kit::Answered) -> T) -> T {
        render(&self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

#[pymethods]
impl Answered {
    fn json(&self) -> PyResult<String> {
        self.with(|answer| answer.json()).map_err(of_question)
    }

    fn text(&self) -> String {
        self.with(|answer| answer.text().to_string())
    }

    fn asides(&self) -> Vec<String> {
        self.with(|answer| answer.asides())
    }

    fn is_negative(&self) -> bool {
        self.with(|answer| answer.is_negative())
    }

    fn files(&self, output: &str) -> PyResult<Vec<(String, Vec<u8>)>> {
        let files = self.with(|answer| answer.files(output)).map_err(of_question)?;
        Ok(files.iter().map(|file| (file.name().to_owned(), file.bytes().to_vec())).collect())
    }
}
