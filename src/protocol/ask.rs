//! A question on one line, and its answer on another.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use sametick_core::{Budget, Context, Options, Wanted};
use sametick_kit::{Answered, Error, File, Game};
use serde::Deserialize;
use serde_json::{Map, Value as Json, json};

/// It is read apart from other requests, whose fractions are binary32.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ask {
    ask: String,
    #[serde(default)]
    question: Map<String, Json>,
    /// `text`, and any of the question's outputs.
    #[serde(default)]
    with: Vec<String>,
}

impl Ask {
    /// The reply as one line of JSON, or the message of a refusal.
    pub(super) fn reply(mut self, games: &[Game], options: Options) -> Result<String, String> {
        let question = Game::find_question(games, &self.ask).map_err(|error| error.to_string())?;
        self.with.sort();
        self.with.dedup();
        let wanted: Vec<&str> = self.with.iter().map(String::as_str).collect();
        let mut budget = Budget::new(options.max_work);
        let context = &mut Context::new(&mut budget, options.engine, Wanted::Keys(&wanted));
        let answer = question.ask(self.question.into(), context);
        answer.and_then(|answer| spelt(&answer, &wanted)).map_err(|error| error.to_string())
    }
}

fn spelt(answer: &Answered, wanted: &[&str]) -> Result<String, Error> {
    // The answer is spliced in as text, so that its keys keep the order that `--json` gives them.
    let mut reply = format!(r#"{{"answer":{}"#, answer.json()?);
    if let asides @ [_, ..] = &answer.asides()[..] {
        reply += &format!(r#","warnings":{}"#, Json::from(asides));
    }
    for &name in wanted {
        let rendering = match name {
            "text" => answer.text().to_string().into(),
            "html" | "csv" => answer.files(name)?.iter().map(as_text).collect::<String>().into(),
            _ => answer.files(name)?.iter().map(as_bytes).collect::<Json>(),
        };
        reply += &format!(",{}:{rendering}", Json::from(name));
    }
    Ok(reply + "}")
}

fn as_text(file: &File) -> String {
    String::from_utf8_lossy(file.bytes()).into_owned()
}

fn as_bytes(file: &File) -> Json {
    json!({"name": file.name(), "base64": BASE64_STANDARD.encode(file.bytes())})
}
