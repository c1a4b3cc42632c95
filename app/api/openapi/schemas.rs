//! JSON Schemas, from the types that the handlers read and write.

use schemars::generate::SchemaSettings;
use schemars::transform::{Transform, transform_subschemas};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::{Map, Value, json};

const ALTERNATIVES: [&str; 2] = ["oneOf", "anyOf"];

/// A type has one schema as it is read and another as it is written, so only answers share theirs by name.
pub fn for_requests() -> SchemaGenerator {
    SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true).into_generator()
}

pub fn for_answers() -> SchemaGenerator {
    SchemaSettings::draft2020_12()
        .for_serialize()
        .with(|settings| settings.definitions_path = "/components/schemas".into())
        .with_transform(Tidy { is_answer: true })
        .into_generator()
}

pub fn whole<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    let mut schema = generator.subschema_for::<T>();
    Tidy { is_answer: false }.transform(&mut schema);
    schema
}

pub fn versioned<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    with_version(whole::<T>(generator))
}

pub fn changes<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    with_version(partial::<T>(generator))
}

pub fn partial<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    let mut schema = whole::<T>(generator);
    // A record may be sent back as it was read: its read-only fields are ignored.
    schema.remove("additionalProperties");
    schema.remove("description");
    require_nothing(schema.ensure_object());
    schema
}

/// Adds a field to an object, or to each of the objects that it may be.
pub fn add_field(object: &mut Map<String, Value>, name: &str, field: &Value) {
    if let Some(Value::Array(alternatives)) = object.get_mut("oneOf") {
        for alternative in alternatives.iter_mut().filter_map(Value::as_object_mut) {
            add_field(alternative, name, field);
        }
    } else if let Value::Object(fields) = object.entry("properties").or_insert_with(|| json!({})) {
        fields.insert(name.to_owned(), field.clone());
    }
}

fn with_version(mut schema: Schema) -> Schema {
    let about = "The version that you last saw. The answer is 409 if it has changed since.";
    add_field(schema.ensure_object(), "version", &json!({"type": "integer", "description": about}));
    schema
}

/// A merge patch replaces an array whole, so the items of one keep their rules.
fn require_nothing(object: &mut Map<String, Value>) {
    object.remove("required");
    object.remove("default");
    if let Some(alternatives) = object.remove("oneOf") {
        object.insert("anyOf".to_owned(), alternatives);
    }
    for (keyword, inner) in object {
        let parts: Vec<&mut Value> = match inner {
            Value::Object(fields) if keyword == "properties" => fields.values_mut().collect(),
            Value::Array(all) if ALTERNATIVES.contains(&keyword.as_str()) => all.iter_mut().collect(),
            _ => continue,
        };
        parts.into_iter().filter_map(Value::as_object_mut).for_each(require_nothing);
    }
}

#[derive(Clone)]
struct Tidy {
    is_answer: bool,
}

impl Transform for Tidy {
    fn transform(&mut self, schema: &mut Schema) {
        if let Some(Value::String(description)) = schema.get_mut("description") {
            *description = for_api_users(description);
        }
        if self.is_answer {
            schema.remove("default");
            // A later release may add fields to an answer.
            for keyword in ["additionalProperties", "unevaluatedProperties"] {
                if schema.get(keyword) == Some(&Value::Bool(false)) {
                    schema.remove(keyword);
                }
            }
        }
        transform_subschemas(self, schema);
    }
}

/// A doc comment on one line, without its links to Rust items.
fn for_api_users(comment: &str) -> String {
    let mut parts = comment.split("](");
    let start = parts.next().unwrap_or_default();
    let rest = parts.map(|part| part.split_once(')').map_or(part, |(_target, after)| after));
    let text: String = [start].into_iter().chain(rest).collect();
    text.replace(['[', ']'], "")
        .replace("`None`", "`null`")
        .split_whitespace()
        .collect::<Vec<&str>>()
        .join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn doc_comments_lose_their_rust() {
        let comment = "`None` if it [has intensities](Pack::has_intensity),\nas [`Sealed`] (or not).";
        assert_eq!(super::for_api_users(comment), "`null` if it has intensities, as `Sealed` (or not).");
    }
}
