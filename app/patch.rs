//! JSON merge patches: the one way in which forms and the API edit a record.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Result};

#[derive(Clone, Debug, Default)]
pub struct Patch {
    fields: Map<String, Value>,
    /// The version that the sender saw, if they said.
    pub version: Option<i64>,
}

impl Patch {
    pub fn new(value: Value) -> Result<Self> {
        let Value::Object(fields) = value else {
            return Err(Error::invalid("The body must be a JSON object, such as {\"name\": \"Ada\"}."));
        };
        let mut patch = Self { fields, version: None };
        patch.version = patch.take("version")?;
        Ok(patch)
    }

    /// Removes a field that is no part of the record.
    pub fn take<T: DeserializeOwned>(&mut self, field: &str) -> Result<Option<T>> {
        let value = self.fields.remove(field).unwrap_or_default();
        serde_json::from_value(value)
            .map_err(|error| Error::invalid(format!("`{field}`: {error}.")).at(field))
    }

    pub fn get(&self, field: &str) -> Option<&Value> {
        self.fields.get(field)
    }

    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.fields.keys().map(String::as_str)
    }

    /// Lets a client send back the whole record that it read.
    #[must_use]
    pub fn ignoring(mut self, read_only: &[&str]) -> Self {
        self.fields.retain(|field, _| !read_only.contains(&field.as_str()));
        self
    }

    /// The fields as a whole `T`, with no record beneath them.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        read(Value::Object(self.fields.clone()))
    }

    pub fn apply<T: Serialize + DeserializeOwned>(&self, record: &T) -> Result<T> {
        let mut merged = serde_json::to_value(record).map_err(Error::internal)?;
        let patch = Value::Object(self.fields.clone());
        clear_other_schemes(&mut merged, &patch);
        json_patch::merge(&mut merged, &patch);
        read(merged)
    }
}

/// One points scheme's fields mean nothing to another, so naming a new scheme starts afresh.
fn clear_other_schemes(record: &mut Value, patch: &Value) {
    if patch.get("scheme").is_some_and(|scheme| record.get("scheme") != Some(scheme)) {
        *record = Value::Null;
    } else if let Value::Object(fields) = record {
        for (name, field) in fields {
            if let Some(inner) = patch.get(name) {
                clear_other_schemes(field, inner);
            }
        }
    }
}

/// Reads a request's JSON as `T`, naming the field that does not fit.
pub fn read<T: DeserializeOwned>(value: Value) -> Result<T> {
    serde_path_to_error::deserialize(value).map_err(|error| misfit(&error))
}

pub fn misfit(error: &serde_path_to_error::Error<serde_json::Error>) -> Error {
    match error.path().to_string().as_str() {
        "." => Error::invalid(format!("The request does not fit: {}.", error.inner())),
        path => Error::invalid(format!("`{path}` does not fit: {}.", error.inner())).at(path),
    }
}
