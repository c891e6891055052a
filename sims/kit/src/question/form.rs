//! Checking what was given against a question's fields, whichever way it came.

use sametick_core::UnknownName;
use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value as Json};

use super::field::{Field, FieldKind};
use super::schema::fields;
use crate::input::attached;
use crate::{Error, Input};

fn find<'a>(fields: &'a [Field], name: &str) -> Result<&'a Field, Error> {
    let key = name.replace('-', "_");
    let found = fields.iter().find(|it| it.name == key || it.alias.as_deref() == Some(name));
    let names = fields.iter().map(|field| field.name.as_str());
    found.ok_or_else(|| Error::malformed(UnknownName::new("field", name, names)))
}

/// A `Q` from the fields that were given, and the files and folders that they refer to.
pub(super) fn read<Q: Default + Serialize + DeserializeOwned + JsonSchema>(
    given: Map<String, Json>,
    inputs: &mut Vec<Input>,
) -> Result<Q, Error> {
    let fields = fields::<Q>();
    let mut values = Map::new();
    for (name, value) in given {
        let field = find(&fields, &name)?;
        if value.is_null() {
            continue;
        }
        let value = field.normalise(value).map_err(|cause| refusal(field, cause))?;
        // Serde's error does not say which field it is about, so each is tried alone.
        let alone = Json::Object(Map::from_iter([(field.name.clone(), value.clone())]));
        attached::with(inputs, || Q::deserialize(alone)).map_err(|cause| refusal(field, cause))?;
        values.insert(field.name.clone(), value);
    }
    let is_set = |value: &Json| *value != Json::Bool(false) && *value != Json::Array(Vec::new());
    let is_given = |field: &Field| values.get(&field.name).is_some_and(is_set);
    if let Some(missing) = fields.iter().find(|field| field.is_required && !is_given(field)) {
        return Err(Error::malformed(format!("{} is required", missing.label())));
    }
    let question = attached::with(inputs, || Q::deserialize(Json::Object(values)));
    question.map_err(Error::malformed)
}

fn refusal(field: &Field, cause: impl ToString) -> Error {
    Error::malformed(format!("{}: {:.500}", field.label(), cause.to_string()))
}

/// Checks ranges, sizes, and the fields that go together. One at its default counts as left out.
pub(super) fn check_typed<Q: Default + Serialize + JsonSchema>(question: &Q) -> Result<(), Error> {
    let fields = fields::<Q>();
    let mut inputs = Vec::new();
    let values = attached::with(&mut inputs, || serde_json::to_value(question));
    let values = values.map_err(Error::malformed)?;
    let is_given = |field: &Field| values[&field.name] != field.default;
    for field in fields.iter().filter(|field| is_given(field)) {
        let value = &values[&field.name];
        if !value.is_null() {
            field.normalise(value.clone()).map_err(|cause| refusal(field, cause))?;
        }
        for one in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
            let input = one["attached"].as_u64().and_then(|index| inputs.get(index as usize));
            check_size(field, input)?;
        }
        for other in &field.requires {
            let other = find(&fields, other)?;
            if !is_given(other) {
                return Err(Error::malformed(format!("{} needs {}", field.label(), other.label())));
            }
        }
        for other in &field.conflicts {
            let other = find(&fields, other)?;
            if is_given(other) {
                let (one, other) = (field.label(), other.label());
                return Err(Error::malformed(format!("{one} cannot be used with {other}")));
            }
        }
    }
    Ok(())
}

fn check_size(field: &Field, input: Option<&Input>) -> Result<(), Error> {
    match input {
        Some(Input::File(file)) if file.bytes().len() as u64 > field.most_mib << 20 => {
            let (name, limit) = (file.name(), field.most_mib);
            Err(anyhow::anyhow!("{name}: larger than the limit of {limit} MiB").into())
        }
        _ => Ok(()),
    }
}

/// Reads flags that come as one text, such as `--size 3 --building Granary`, into a struct that is
/// shaped like a question. It is for a field that describes a variation, and reads no file.
pub fn from_flags<T>(flags: &str) -> Result<T, Error>
where
    T: Default + Serialize + DeserializeOwned + JsonSchema,
{
    let fields = fields::<T>();
    let words = shlex::split(flags).ok_or_else(|| Error::malformed("a quote is not closed"))?;
    let mut words = words.into_iter();
    let mut given = Map::new();
    while let Some(word) = words.next() {
        let Some(flag) = word.strip_prefix("--") else {
            return Err(Error::malformed(format!("expected a flag, found `{word:.100}`")));
        };
        let (name, value) = flag.split_once('=').map_or((flag, None), |(a, b)| (a, Some(b)));
        let negated = name.strip_prefix("no-").and_then(|name| find(&fields, name).ok());
        if let Some(field) = negated.filter(|field| field.is_negatable()) {
            given.insert(field.name.clone(), false.into());
            continue;
        }
        let field = find(&fields, name)?;
        if field.kind == FieldKind::Switch {
            if value.is_some() {
                return Err(refusal(field, "takes no value"));
            }
            given.insert(field.name.clone(), true.into());
            continue;
        }
        let value = value.map(str::to_owned).or_else(|| words.next());
        let value = value.ok_or_else(|| refusal(field, "needs a value"))?;
        match given.entry(&field.name).or_insert_with(|| Json::Array(Vec::new())) {
            Json::Array(list) if field.is_split => list.extend(value.split(',').map(Json::from)),
            Json::Array(list) if field.is_list => list.push(value.into()),
            unset @ Json::Array(_) => *unset = value.into(),
            _ => return Err(refusal(field, "is given twice")),
        }
    }
    let read = read(given, &mut Vec::new())?;
    check_typed(&read)?;
    Ok(read)
}
