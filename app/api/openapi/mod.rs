//! The OpenAPI document, made from the list of routes.

pub mod outline;
pub mod schemas;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use actix_web::http::StatusCode;
use schemars::SchemaGenerator;
use serde_json::{Value, json};

use super::answer::Json;
use super::route::{Content, Parameter, Route};
use super::{ROOT, routes};

const ABOUT: &str = "Send `Authorization: Bearer TOKEN` with an organiser’s token or a player’s. What is \
     published needs none, and staff may see more of it. Every `PATCH` is a JSON merge patch. Scores and \
     points are whole numbers, and costs and money are decimal strings.";
const REFUSALS: &str = "Refused: 401 not signed in, 403 not allowed, 404 absent or not visible, 409 wrong \
     state or stale edit, 413 too large, 422 invalid, 429 too fast, 503 the database is not answering \
     or its disk is full.";

const SLUG: Parameter = Parameter::of::<String>("slug", "The event’s address.").required();
const SEASON: Parameter = Parameter::of::<String>("slug", "The season’s address.").required();
const EVENT: Parameter = Parameter::of::<String>("event", "The event’s address.").required();
const RULESET: Parameter = Parameter::of::<String>("id", "Such as `spearhead`.").required();
const ARMY: Parameter = Parameter::of::<i64>("id", "The army’s id.").required();
const ID: Parameter = Parameter::of::<i64>("id", "").required();
const NUMBER: Parameter = Parameter::of::<u32>("number", "From 1.").required();
const PICTURE: Parameter = Parameter::of::<String>("sha256", "The picture’s `sha256`.").required();

const TEAM_LINK: Parameter = Parameter::of::<String>("token", "The team’s `link`.").required();

static DOCUMENT: LazyLock<Value> = LazyLock::new(document);

struct Generators {
    requests: SchemaGenerator,
    answers: SchemaGenerator,
}

pub async fn serve() -> Json<&'static Value> {
    Json(&DOCUMENT)
}

fn document() -> Value {
    let mut generators = Generators { requests: schemas::for_requests(), answers: schemas::for_answers() };
    let mut paths: BTreeMap<&str, BTreeMap<String, Value>> = BTreeMap::new();
    let sections = routes::sections();
    for section in &sections {
        for route in &section.routes {
            let operation = operation(route, section.title, &mut generators);
            paths.entry(route.path).or_default().insert(route.method.to_lowercase(), operation);
        }
    }
    json!({
        "openapi": "3.1.0",
        "info": {"title": "Adjutant", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT},
        "servers": [{"url": ROOT}],
        "tags": sections.iter().map(|section| json!({"name": section.title})).collect::<Value>(),
        "paths": paths,
        "components": {
            "schemas": generators.answers.take_definitions(true),
            "responses": {"Problem": problem()},
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    })
}

fn operation(route: &Route, section: &str, generators: &mut Generators) -> Value {
    let in_path = path_parameters(route.path).map(|parameter| (parameter, "path"));
    let in_query = route.query.iter().map(|parameter| (parameter, "query"));
    let parameters = in_path.chain(in_query).map(|(parameter, place)| {
        json!({
            "name": parameter.name,
            "in": place,
            "required": parameter.is_required,
            "description": parameter.about,
            "schema": (parameter.schema)(&mut generators.requests),
        })
    });
    let status = StatusCode::from_u16(route.reply.status).unwrap_or_default();
    let mut operation = json!({
        "operationId": operation_id(route),
        "tags": [section],
        "summary": route.summary,
        "description": format!("Who may call it: {}.", route.access.describe().to_lowercase()),
        "x-access": route.access.describe(),
        "security": if route.access.needs_token() { json!([{"token": []}]) } else { json!([{}, {"token": []}]) },
        "parameters": parameters.collect::<Value>(),
        "responses": {
            status.as_str(): {"description": status.canonical_reason()},
            "default": {"$ref": "#/components/responses/Problem"},
        },
    });
    if let Some((kind, schema)) = media(route.reply.content, &mut generators.answers) {
        operation["responses"][status.as_str()]["content"] = json!({kind: {"schema": schema}});
    }
    if let Some((kind, schema)) = media(route.body, &mut generators.requests) {
        // No body at all is read as `{}`.
        let is_required = schema.get("required").is_some() || schema.get("type") != Some(&json!("object"));
        operation["requestBody"] = json!({"required": is_required, "content": {kind: {"schema": schema}}});
    }
    operation
}

fn media(content: Content, generator: &mut SchemaGenerator) -> Option<(&'static str, Value)> {
    match content {
        Content::None => None,
        Content::Json(describe) => Some(("application/json", describe(generator).into())),
        Content::File(kind @ "application/json") => Some((kind, json!({"type": "object"}))),
        Content::File(kind) => Some((kind, json!({"type": "string", "format": "binary"}))),
    }
}

fn path_parameters(path: &str) -> impl Iterator<Item = &'static Parameter> {
    path.split('/').zip(path.split('/').skip(1)).filter_map(|segments| match segments {
        ("seasons", "{slug}") => Some(&SEASON),
        (_, "{event}") => Some(&EVENT),
        (_, "{slug}") => Some(&SLUG),
        (_, "{number}") => Some(&NUMBER),
        (_, "{sha256}") => Some(&PICTURE),
        (_, "{token}") => Some(&TEAM_LINK),
        ("rulesets", "{id}") => Some(&RULESET),
        ("lists", "{id}") => Some(&ARMY),
        (_, "{id}") => Some(&ID),
        _ => None,
    })
}

/// Such as `post-events-slug-close`.
fn operation_id(route: &Route) -> String {
    route.method.to_lowercase() + &route.path.replace(['{', '}'], "").replace(['/', '.'], "-")
}

fn problem() -> Value {
    json!({
        "description": REFUSALS,
        "content": {"application/problem+json": {"schema": {
            "type": "object",
            "required": ["title", "status", "detail"],
            "properties": {
                "title": {"type": "string"},
                "status": {"type": "integer"},
                "detail": {"type": "string", "description": "The cause and the fix, for a person to read."},
                "field": {"type": "string", "description": "The input at fault, if it is one in particular."},
            },
        }}},
    })
}
