//! A question as the page spells it.

use anyhow::{Context as _, Result};
use sametick_core::{Budget, Context, Engine, Wanted};
use sametick_kit::words::parse_count;
use sametick_kit::{Answered, Dir, File, Input};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

use crate::Module;
use crate::folder::{Handle, PageFolder};

/// A question's name and fields. Its files are read as they are needed.
#[derive(Debug, Deserialize)]
pub struct Asked {
    /// The question's name within its game.
    pub question: String,
    words: Map<String, Json>,
    attached: Vec<Attached>,
    max_work: Option<String>,
}

#[derive(Debug, Deserialize)]
struct Attached {
    field: String,
    name: String,
    #[serde(flatten)]
    content: Content,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Content {
    File(Handle),
    Folder(Vec<(String, Handle)>),
}

impl Asked {
    /// A field's text, or the first of a list.
    pub fn word(&self, field: &str) -> Option<&str> {
        let value = self.words.get(field)?;
        value.get(0).unwrap_or(value).as_str()
    }

    /// The file in a field.
    pub fn file(&self, field: &str) -> Result<Option<File>> {
        Ok(self.inputs(field)?.into_iter().find_map(|input| match input {
            Input::File(file) => Some(file),
            _ => None,
        }))
    }

    /// The folders in a field.
    pub fn folders(&self, field: &str) -> Result<Vec<Dir>> {
        let folder = |input| match input {
            Input::Dir(folder) => Some(folder),
            _ => None,
        };
        Ok(self.inputs(field)?.into_iter().filter_map(folder).collect())
    }

    fn inputs(&self, field: &str) -> Result<Vec<Input>> {
        self.attached.iter().filter(|it| it.field == field).map(|it| self.open(it)).collect()
    }

    fn open(&self, Attached { field, name, content }: &Attached) -> Result<Input> {
        Ok(match content {
            Content::Folder(files) => Dir::new(PageFolder::new(name, files)?).into(),
            Content::File(handle) => {
                let fields = Module::current().question(&self.question)?.fields();
                let most_mib = fields.iter().find(|it| it.name == *field).map(|it| it.most_mib);
                let bytes = handle.read(most_mib.unwrap_or_default() << 20);
                File::new(name, bytes.with_context(|| name.clone())?).into()
            }
        })
    }

    fn ask(&self, outputs: &[&str]) -> Result<Answered> {
        let question = Module::current().question(&self.question)?;
        let limit = self.max_work.as_deref().map(parse_count::<u64>).transpose();
        let limit = limit.map_err(|cause| anyhow::anyhow!("--max-work: {cause}"))?;
        let mut budget = limit.map_or_else(Budget::default, Budget::new);
        let context = &mut Context::new(&mut budget, Engine::default(), Wanted::Keys(outputs));
        let input = |attached: &Attached| Ok((attached.field.clone(), self.open(attached)?));
        let inputs: Vec<_> = self.attached.iter().map(input).collect::<Result<_>>()?;
        Ok(question.ask_with_inputs(self.words.clone().into(), inputs, context)?)
    }

    /// The answer's text, JSON and page. The JSON stays text, since JavaScript would round it.
    pub(crate) fn answer(&self) -> Result<Json> {
        let answer = self.ask(&["html"])?;
        let page = answer.files("html").unwrap_or_default();
        Ok(json!({
            "text": answer.text().as_ansi(),
            "json": answer.json()?,
            "html": page.first().map(File::text).transpose()?,
        }))
    }

    /// The files of one output.
    pub(crate) fn write(&self, output: &str) -> Result<Vec<File>> {
        Ok(self.ask(&[output])?.files(output)?)
    }
}
