//! What the page builds its forms from.

use sametick_kit::QuestionKind;
use serde_json::{Value as Json, json};

use crate::Module;

/// The game's own description, with each question's example.
pub(crate) fn game(module: &Module) -> Json {
    let mut game = module.game.describe();
    game["questions"] = module.questions().map(question).collect();
    game
}

fn question(question: &QuestionKind) -> Json {
    let (schema, example) = (question.question_schema(), question.example());
    let mut described = json!(question.info());
    let fields = question.fields().into_iter().map(|field| {
        let mut described = json!(field);
        described["is_split"] = json!(schema["properties"][&field.name]["x-flag"]["split"] == true);
        described["default"] = as_words(&field.default).into();
        described["example"] = as_words(&example[&field.name]).into();
        described
    });
    described["fields"] = fields.collect();
    described
}

/// A value as a list of what one would type. Files and folders stay objects.
fn as_words(value: &Json) -> Vec<Json> {
    match value {
        Json::Null => Vec::new(),
        Json::Array(values) => values.iter().flat_map(as_words).collect(),
        Json::Bool(_) | Json::Number(_) => vec![value.to_string().trim_end_matches(".0").into()],
        Json::String(_) | Json::Object(_) => vec![value.clone()],
    }
}
