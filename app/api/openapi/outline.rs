//! The document in a form that a page can show: sections, routes, and the fields of what they send.

use serde_json::Value;

use super::{ABOUT, DOCUMENT, REFUSALS, operation_id};
use crate::api::route::Route;
use crate::api::routes;

/// Its sentences are Markdown.
pub struct Outline {
    pub about: &'static str,
    pub refusals: &'static str,
    pub problem: Field,
    pub sections: Vec<(&'static str, Vec<Operation>)>,
    /// The objects that answers have in common.
    pub shapes: Vec<Field>,
}

pub struct Operation {
    pub id: String,
    pub method: &'static str,
    pub path: &'static str,
    pub summary: &'static str,
    pub access: &'static str,
    pub parameters: Vec<Field>,
    pub body: Option<Field>,
    pub status: u16,
    pub answer: Option<Field>,
}

#[derive(Default)]
pub struct Field {
    /// Empty for one of several alternatives, and for a whole body.
    pub name: String,
    pub is_required: bool,
    /// Such as "string", or "list of" before a `shape`.
    pub kind: String,
    /// The name of one of the outline's shapes.
    pub shape: Option<&'static str>,
    pub is_nullable: bool,
    pub about: &'static str,
    /// Its fields, or the things that it may be.
    pub parts: Vec<Field>,
}

impl Outline {
    pub fn new() -> Self {
        let components = &DOCUMENT["components"];
        let shapes = entries(&components["schemas"]).filter(|(_, schema)| is_shape(schema));
        let sections = routes::sections().into_iter();
        Self {
            about: ABOUT,
            refusals: REFUSALS,
            problem: content(&components["responses"]["Problem"]).unwrap_or_default(),
            sections: sections
                .map(|section| (section.title, section.routes.iter().map(operation).collect()))
                .collect(),
            shapes: shapes.map(|(name, schema)| Field { name: name.clone(), ..field(schema) }).collect(),
        }
    }
}

fn operation(route: &Route) -> Operation {
    let described = &DOCUMENT["paths"][route.path][route.method.to_lowercase()];
    let parameter = |parameter: &'static Value| Field {
        name: text(&parameter["name"]).to_owned(),
        is_required: parameter["required"] == true,
        about: text(&parameter["description"]),
        ..field(&parameter["schema"])
    };
    Operation {
        id: operation_id(route),
        method: route.method,
        path: route.path,
        summary: route.summary,
        access: route.access.describe(),
        parameters: items(&described["parameters"])
            .iter()
            .filter(|one| one["in"] == "query")
            .map(parameter)
            .collect(),
        body: content(&described["requestBody"]),
        status: route.reply.status,
        answer: content(&described["responses"][route.reply.status.to_string()]),
    }
}

fn content(message: &'static Value) -> Option<Field> {
    let (kind, media) = entries(&message["content"]).next()?;
    let schema = &media["schema"];
    Some(if schema["format"] == "binary" {
        Field { kind: format!("A file: `{kind}`"), ..Field::default() }
    } else {
        field(referent(schema).map_or(schema, |(_, named)| named))
    })
}

fn field(schema: &'static Value) -> Field {
    let is_null = |option: &&Value| option["type"] == "null";
    let (nulls, options): (Vec<&Value>, Vec<&Value>) = alternatives(schema).partition(is_null);
    let mut found = match (referent(schema), options.as_slice()) {
        (Some((name, named)), _) if is_shape(named) => Field { shape: Some(name), ..Field::default() },
        (Some((_, named)), _) => field(named),
        (None, []) => plain(schema),
        (None, [only]) => field(only),
        (None, _) => one_of(options.into_iter().map(field).collect()),
    };
    if schema.get("properties").is_some() {
        let choice =
            (!found.parts.is_empty()).then(|| Field { kind: format!("and {}", found.kind), ..found });
        let parts = properties(schema).into_iter().chain(choice).collect();
        found = Field { kind: "object".to_owned(), parts, ..Field::default() };
    }
    found.is_nullable |= !nulls.is_empty() || items(&schema["type"]).iter().any(|kind| kind == "null");
    Field { about: schema["description"].as_str().unwrap_or(found.about), ..found }
}

/// Alternatives that need no explaining go on one line.
fn one_of(options: Vec<Field>) -> Field {
    if options
        .iter()
        .all(|option| option.parts.is_empty() && option.about.is_empty() && option.shape.is_none())
    {
        let kinds: Vec<String> = options.into_iter().map(|option| option.kind).collect();
        return Field { kind: kinds.join(" or "), ..Field::default() };
    }
    Field { kind: "one of these".to_owned(), parts: options, ..Field::default() }
}

/// A schema with no reference and no alternatives.
fn plain(schema: &'static Value) -> Field {
    let values = items(&schema["enum"]).iter().chain(schema.get("const")).filter(|value| !value.is_null());
    let values: Vec<String> = values.map(|value| format!("`{value}`")).collect();
    let holding = |container: &str, inner: &'static Value| {
        let inner = field(inner);
        Field { kind: format!("{container} {}", inner.kind), is_nullable: false, ..inner }
    };
    let map_values = schema.get("additionalProperties").filter(|values| values.is_object());
    let map_values = map_values.or(entries(&schema["patternProperties"]).next().map(|(_, values)| values));
    let kind = match (text(items(&schema["type"]).first().unwrap_or(&schema["type"])), map_values) {
        _ if !values.is_empty() => return Field { kind: values.join(", "), ..Field::default() },
        ("array", _) if schema.get("prefixItems").is_some() => {
            let parts = items(&schema["prefixItems"]).iter().map(field).collect();
            return Field { kind: "tuple".to_owned(), parts, ..Field::default() };
        }
        ("array", _) => return holding("list of", &schema["items"]),
        ("object", Some(values)) => return holding("map to", values),
        ("string", _) => schema["format"].as_str().unwrap_or("string"),
        ("", _) => "any JSON",
        (kind, _) => kind,
    };
    Field { kind: kind.to_owned(), ..Field::default() }
}

/// Those that must be there come first.
fn properties(schema: &'static Value) -> Vec<Field> {
    let mut fields: Vec<Field> = entries(&schema["properties"])
        .map(|(name, property)| Field {
            name: name.clone(),
            is_required: items(&schema["required"]).iter().any(|required| required == name),
            ..field(property)
        })
        .collect();
    fields
        .sort_by_key(|field| (schema["properties"][&field.name].get("const").is_none(), !field.is_required));
    fields
}

/// Ids and choices of words are short enough to spell out wherever they appear.
fn is_shape(schema: &'static Value) -> bool {
    schema.get("properties").is_some() || alternatives(schema).any(is_shape)
}

fn referent(schema: &'static Value) -> Option<(&'static str, &'static Value)> {
    let pointer = schema["$ref"].as_str()?.strip_prefix('#')?;
    Some((pointer.rsplit('/').next()?, DOCUMENT.pointer(pointer)?))
}

fn alternatives(schema: &'static Value) -> impl Iterator<Item = &'static Value> {
    let all = items(&schema["oneOf"]).iter().chain(items(&schema["anyOf"]));
    all.filter(|option| entries(option).next().is_some())
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(array: &Value) -> &[Value] {
    array.as_array().map_or(&[], Vec::as_slice)
}

fn text(string: &Value) -> &str {
    string.as_str().unwrap_or_default()
}
