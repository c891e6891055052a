//! Every registered question, with one file of its example replaced.

use sametick_core::{Budget, Context, Engine, MemoryFolder, Wanted};
use sametick_kit::{Dir, FieldKind, File, Input, QuestionKind};
use serde_json::Value as Json;

use crate::options;

const MOST_FILES: usize = 256;

/// A question's example, with its files apart from its other fields.
pub struct Example {
    question: &'static QuestionKind,
    values: Json,
    inputs: Vec<(String, Input)>,
    /// Each file as the index of its input, and its path if that is a folder.
    files: Vec<(usize, String)>,
}

impl Example {
    pub fn of(question: &'static QuestionKind) -> Self {
        let mut example =
            Self { question, values: question.example(), inputs: Vec::new(), files: Vec::new() };
        for field in question.fields() {
            if !matches!(field.kind, FieldKind::File | FieldKind::Dir | FieldKind::Input) {
                continue;
            }
            let spellings = match example.values[&field.name].take() {
                Json::Null => Vec::new(),
                Json::Array(several) => several,
                one => vec![one],
            };
            for spelling in spellings {
                example.add(&field.name, serde_json::from_value(spelling).unwrap());
            }
        }
        example
    }

    fn add(&mut self, field: &str, input: Input) {
        let paths = match &input {
            Input::Word(_) => Vec::new(),
            Input::File(_) => vec![String::new()],
            Input::Dir(folder) => folder.walk("", MOST_FILES).unwrap(),
        };
        self.files.extend(paths.into_iter().map(|path| (self.inputs.len(), path)));
        self.inputs.push((field.to_owned(), input));
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Each file as it is, behind the byte that chooses it.
    pub fn seeds(&self) -> impl Iterator<Item = Vec<u8>> {
        (0..).zip(&self.files).map(|(choice, (index, path))| {
            let content = match &self.inputs[*index].1 {
                Input::Dir(folder) => folder.read(path, u64::MAX).unwrap(),
                Input::File(file) => file.bytes().to_vec(),
                Input::Word(_) => unreachable!("a word has no file"),
            };
            [vec![choice], content].concat()
        })
    }

    /// The first byte chooses a file, and the rest is its content. An answer is rendered every way.
    pub fn ask(&self, data: &[u8]) {
        let Some((&choice, content)) = data.split_first() else { return };
        let (index, path) = &self.files[usize::from(choice) % self.files.len()];
        let mut inputs = self.inputs.clone();
        inputs[*index].1 = replaced(&inputs[*index].1, path, content);

        let mut budget = Budget::new(options().max_work);
        let context = &mut Context::new(&mut budget, Engine::Tuned, Wanted::All);
        if let Ok(answer) = self.question.ask_with_inputs(self.values.clone(), inputs, context) {
            answer.text();
            answer.json().unwrap();
            self.question.info().outputs.iter().for_each(|output| _ = answer.files(output.name));
        }
    }
}

fn replaced(input: &Input, path: &str, content: &[u8]) -> Input {
    let Input::Dir(old) = input else { return File::new(input.name(), content).into() };
    let mut folder = MemoryFolder::new(old.name());
    for other in old.walk("", MOST_FILES).unwrap() {
        folder.insert(&other, old.read(&other, u64::MAX).unwrap()).unwrap();
    }
    folder.insert(path, content).unwrap();
    Dir::new(folder).into()
}
