//! Files and folders in JSON.

use std::borrow::Cow;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use sametick_core::MemoryFolder;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json::{Map, Value as Json, json};

use super::{Dir, File, Input, attached};

/// What a folder may hold when it is written out as JSON.
const MOST_ENTRIES: usize = 100_000;
const MOST_BYTES: u64 = 256 << 20;

const EXPECTED_FILE: &str = "expected a file: its text, or an object with `text` or `base64`";
const EXPECTED_FOLDER: &str = "expected a folder: an object with `files`";

fn write_content(bytes: &[u8]) -> Json {
    match str::from_utf8(bytes) {
        Ok(text) => json!({"text": text}),
        Err(_) => json!({"base64": BASE64_STANDARD.encode(bytes)}),
    }
}

fn read_content(spelling: &Json) -> Result<Vec<u8>, String> {
    match (spelling.as_str().or(spelling["text"].as_str()), spelling["base64"].as_str()) {
        (Some(text), None) => Ok(text.into()),
        (None, Some(encoded)) => {
            BASE64_STANDARD.decode(encoded).map_err(|cause| format!("not base64: {cause}"))
        }
        _ => Err(EXPECTED_FILE.to_owned()),
    }
}

fn read_file(spelling: &Json) -> Result<File, String> {
    Ok(File::new(spelling["name"].as_str().unwrap_or("the file"), read_content(spelling)?))
}

fn read_folder(spelling: &Json) -> Result<Dir, String> {
    let mut folder = MemoryFolder::new(spelling["name"].as_str().unwrap_or("folder"));
    for (path, content) in spelling["files"].as_object().ok_or(EXPECTED_FOLDER)? {
        let content = read_content(content).map_err(|cause| format!("{path:.200}: {cause}"))?;
        folder.insert(path, content).map_err(|cause| format!("{path:.200}: {cause}"))?;
    }
    Ok(Dir::new(folder))
}

fn write_folder(folder: &Dir) -> io::Result<Json> {
    let mut files = Map::new();
    let mut room = MOST_BYTES;
    for path in folder.walk("", MOST_ENTRIES)? {
        let bytes = folder.read(&path, room)?;
        room -= bytes.len() as u64;
        files.insert(path, write_content(&bytes));
    }
    Ok(json!({"name": folder.name(), "files": files}))
}

impl Serialize for File {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spelling = attached::attach(|| self.clone().into()).unwrap_or_else(|| {
            let mut spelling = write_content(self.bytes());
            spelling["name"] = self.name().into();
            spelling
        });
        spelling.serialize(serializer)
    }
}

impl Serialize for Dir {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spelling =
            attached::attach(|| self.clone().into()).map_or_else(|| write_folder(self), Ok);
        spelling.map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Word(word) => word.serialize(serializer),
            Self::File(file) => file.serialize(serializer),
            Self::Dir(dir) => dir.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spelling = Json::deserialize(deserializer)?;
        if let Some(input) = attached::find(&spelling) {
            return Ok(input);
        }
        let input = match spelling {
            Json::String(word) => Ok(Self::Word(word)),
            _ if spelling.get("files").is_some() => read_folder(&spelling).map(Self::Dir),
            _ => read_file(&spelling).map(Self::File),
        };
        input.map_err(de::Error::custom)
    }
}

impl<'de> Deserialize<'de> for File {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Input::deserialize(deserializer)? {
            Input::Word(text) => Ok(Self::new("the text", text)),
            Input::File(file) => Ok(file),
            Input::Dir(_) => Err(de::Error::custom(EXPECTED_FILE)),
        }
    }
}

impl<'de> Deserialize<'de> for Dir {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spelling = Json::deserialize(deserializer)?;
        match attached::find(&spelling) {
            Some(Input::Dir(dir)) => Ok(dir),
            _ => read_folder(&spelling).map_err(de::Error::custom),
        }
    }
}

fn file_schema() -> Schema {
    json_schema!({
        "x-input": "file",
        "type": ["string", "object"],
        "properties": {
            "name": {"type": "string"},
            "text": {"type": "string"},
            "base64": {"type": "string", "contentEncoding": "base64"},
        },
    })
}

fn folder_schema() -> Schema {
    json_schema!({
        "x-input": "folder",
        "type": "object",
        "required": ["files"],
        "properties": {
            "name": {"type": "string"},
            "files": {"type": "object", "additionalProperties": file_schema()},
        },
    })
}

fn input_schema() -> Schema {
    json_schema!({"x-input": "any", "anyOf": [file_schema(), folder_schema()]})
}

macro_rules! described_by {
    ($type:ident, $schema:ident) => {
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                stringify!($type).into()
            }

            fn schema_id() -> Cow<'static, str> {
                concat!("sametick_kit::", stringify!($type)).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                $schema()
            }
        }
    };
}

described_by!(File, file_schema);
described_by!(Dir, folder_schema);
described_by!(Input, input_schema);
