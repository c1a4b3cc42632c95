//! What a handler returns. Its type tells the OpenAPI document the status and the schema.

use actix_web::body::BoxBody;
pub use actix_web::web::Json;
use actix_web::{CustomizeResponder, HttpRequest, HttpResponse, Responder};
use schemars::{JsonSchema, SchemaGenerator};
use serde::Serialize;

use super::route::{Content, Reply};
use crate::error::Result;

pub struct Created<T>(pub T);

pub struct NoContent;

pub trait Answer: Responder + 'static {
    const REPLY: Reply;
}

impl<T: Serialize + JsonSchema + 'static> Answer for Json<T> {
    const REPLY: Reply = Reply { status: 200, content: Content::Json(SchemaGenerator::subschema_for::<T>) };
}

impl<T: Serialize + JsonSchema + 'static> Answer for Created<T> {
    const REPLY: Reply = Reply { status: 201, ..Json::<T>::REPLY };
}

impl Answer for NoContent {
    const REPLY: Reply = Reply { status: 204, content: Content::None };
}

/// A download. Its route says which kind of file.
impl Answer for HttpResponse {
    const REPLY: Reply = Reply { status: 200, content: Content::None };
}

/// An answer with headers of its own.
impl<T: Answer> Answer for CustomizeResponder<T> {
    const REPLY: Reply = T::REPLY;
}

impl<T: Answer> Answer for Result<T> {
    const REPLY: Reply = T::REPLY;
}

impl<T: Serialize> Responder for Created<T> {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        HttpResponse::Created().json(self.0)
    }
}

impl Responder for NoContent {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        HttpResponse::NoContent().finish()
    }
}
