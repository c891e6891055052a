//! One field of a question, as a flag, a keyword or a box on a form.

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::words::{choose, parse_count};

/// What a [`Field`] takes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum FieldKind {
    /// A `bool`: a flag without a value. An `Option<bool>` also has `--no-NAME`.
    Switch,
    /// An integer within its type's range, or the one that `#[schemars(range(…))]` gives.
    Integer {
        /// The least value.
        least: i64,
        /// The greatest value.
        most: u64,
    },
    /// A finite floating-point number.
    Number,
    /// A string, or a type that is [spelled as text](crate::spelled_as_text).
    Text,
    /// An enum without data. Any letter case will do, and any of ` -_` between words.
    Choice {
        /// Its variants as JSON spells them.
        names: Vec<String>,
    },
    /// A [`File`](crate::File).
    File,
    /// A [`Dir`](crate::Dir).
    Dir,
    /// An [`Input`](crate::Input).
    Input,
}

/// A field of a question, read from its schema.
///
/// The type gives the [kind](FieldKind), and a `Vec` may be repeated. The rest is optional, and
/// comes from an attribute such as `#[schemars(extend("x-flag" = {"value": "TURN"}))]`:
///
/// | key | meaning |
/// | --- | --- |
/// | `"argument": true` | it is given by position, not by a flag |
/// | `"required": true` | it has no default |
/// | `"value": "NAME"` | what the help calls its value |
/// | `"alias": "name"` | a second flag for it |
/// | `"split": true` | a list that may also be written with commas |
/// | `"heading": "Title"` | the help's section for it and the fields after it |
/// | `"requires": ["field"]`, `"conflicts": ["field"]` | fields that must, or must not, come with it |
/// | `"named_in": ["field", "flag"]` | a list of inputs, to which the command line adds the path after each `--flag` within the texts of `field` |
/// | `"mib": 8` | the limit on a file's size, which is otherwise 32 MiB |
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Field {
    /// Its key in JSON. The flag has `-` for `_`.
    pub name: String,
    /// Its doc comment.
    pub help: String,
    /// What it takes.
    #[serde(flatten)]
    pub kind: FieldKind,
    /// Whether it takes any number of those.
    pub is_list: bool,
    /// Its value when it is left out.
    pub default: Json,
    /// Whether it is given by position.
    pub is_argument: bool,
    /// Whether it must be given.
    pub is_required: bool,
    /// What the help calls its value.
    pub value_name: String,
    /// The help's section for it.
    pub heading: Option<String>,
    /// The limit on a file's size, in MiB.
    pub most_mib: u64,
    #[serde(skip)]
    pub(crate) alias: Option<String>,
    #[serde(skip)]
    pub(crate) is_split: bool,
    #[serde(skip)]
    pub(crate) requires: Vec<String>,
    #[serde(skip)]
    pub(crate) conflicts: Vec<String>,
    #[serde(skip)]
    pub(crate) named_in: Option<[String; 2]>,
}

/// The `x-flag` attribute.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Attribute {
    pub(super) argument: bool,
    pub(super) required: bool,
    pub(super) value: Option<String>,
    pub(super) alias: Option<String>,
    pub(super) split: bool,
    pub(super) heading: Option<String>,
    pub(super) requires: Vec<String>,
    pub(super) conflicts: Vec<String>,
    pub(super) named_in: Option<[String; 2]>,
    pub(super) mib: Option<u64>,
}

impl Field {
    /// The flag without its dashes.
    pub fn flag(&self) -> String {
        self.name.replace('_', "-")
    }

    /// What messages call it.
    pub(crate) fn label(&self) -> String {
        if self.is_argument { self.value_name.clone() } else { format!("--{}", self.flag()) }
    }

    /// Whether it is a switch with a `--no-` form.
    pub(crate) fn is_negatable(&self) -> bool {
        self.kind == FieldKind::Switch && self.default != Json::Bool(false)
    }

    /// The value that one word on a command line stands for. A path stays a word.
    pub(crate) fn parse(&self, word: &str) -> Result<Json, String> {
        match &self.kind {
            &FieldKind::Integer { least, most } => parse_integer(word, least, most),
            FieldKind::Number => match word.trim().parse::<f64>() {
                Ok(number) if number.is_finite() => Ok(number.into()),
                _ => Err("expected a number".to_owned()),
            },
            FieldKind::Choice { names } => {
                let choices: Vec<_> = names.iter().map(|it| (it.replace('_', "-"), it)).collect();
                let name = choose("choice", word, &choices).map_err(|error| error.to_string())?;
                Ok(name.as_str().into())
            }
            _ => Ok(word.into()),
        }
    }

    /// Reads a value from JSON as leniently as a word: names in any letter case, `1e6` for an
    /// integer, a number for text, and one value for a list of one.
    pub(super) fn normalise(&self, value: Json) -> Result<Json, String> {
        let one = |value: Json| match (&self.kind, &value) {
            (FieldKind::Integer { .. }, Json::Number(number)) if number.is_f64() => {
                self.parse(&number.as_f64().unwrap_or_default().to_string())
            }
            (FieldKind::Integer { .. } | FieldKind::Text, Json::Number(number)) => {
                self.parse(&number.to_string())
            }
            (
                FieldKind::Integer { .. } | FieldKind::Number | FieldKind::Choice { .. },
                Json::String(word),
            ) => self.parse(word),
            _ => Ok(value),
        };
        match value {
            Json::Array(values) if self.is_list => values.into_iter().map(one).collect(),
            value if self.is_list => Ok(Json::Array(vec![one(value)?])),
            value => one(value),
        }
    }
}

fn parse_integer(word: &str, least: i64, most: u64) -> Result<Json, String> {
    let word = word.trim();
    let number = match word.strip_prefix('-') {
        Some(size) => parse_count::<u64>(size).map(|size| -i128::from(size)),
        None => parse_count::<u64>(word).map(i128::from),
    };
    let has_no_stated_end = most == u64::from(u32::MAX) || most == u64::MAX;
    match number {
        Ok(number) if (least.into()..=most.into()).contains(&number) => {
            Ok(u64::try_from(number).map_or_else(|_| Json::from(number as i64), Json::from))
        }
        Ok(number) if least > 0 && number < least.into() => {
            Err(format!("expected at least {least}"))
        }
        _ if least >= 0 && has_no_stated_end => Err(format!(
            "expected a whole number below 2^{}, such as 5000 or 5e3",
            most.count_ones()
        )),
        _ => Err(format!("expected a whole number from {least} to {most}")),
    }
}
