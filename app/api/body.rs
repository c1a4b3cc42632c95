//! A request's body. The type that a handler takes tells the OpenAPI document its schema.

use std::marker::PhantomData;

use actix_web::dev::Payload;
use actix_web::web::{self, Bytes};
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::openapi::schemas;
use super::route::{Argument, Content};
use crate::error::{Error, Result};
use crate::http;
use crate::patch::{self, Patch};

/// Parsed only when the handler asks, so that a caller who is not allowed hears that first.
/// By itself it stands for a file; JSON is taken as one of the types that wrap it.
pub struct Body(Bytes);

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Nothing {}

macro_rules! json_bodies {
    ($($(#[$doc:meta])* $name:ident: $schema:path;)*) => {$(
        $(#[$doc])*
        pub struct $name<T>(Body, PhantomData<T>);

        impl<T> FromRequest for $name<T> {
            type Error = Error;
            type Future = LocalBoxFuture<'static, Result<Self>>;

            fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
                let body = Body::from_request(request, payload);
                Box::pin(async move { Ok(Self(body.await?, PhantomData)) })
            }
        }

        impl<T: JsonSchema> Argument for $name<T> {
            const BODY: Content = Content::Json($schema);
        }
    )*};
}

json_bodies! {
    /// A `T`, and nothing else.
    Whole: schemas::whole::<T>;
    /// A `T`, and beside its fields the `version` that the caller saw.
    Versioned: schemas::versioned::<T>;
    /// A merge patch to a `T`, with the `version` that the caller saw.
    Changes: schemas::changes::<T>;
    /// A merge patch with no version: to a `T` that has none, or to the default for a new one.
    Partial: schemas::partial::<T>;
}

impl<T: DeserializeOwned> Whole<T> {
    pub fn read(&self) -> Result<T> {
        self.0.read()
    }
}

impl<T: DeserializeOwned> Versioned<T> {
    pub fn read(&self) -> Result<(T, Option<i64>)> {
        let patch = self.0.patch()?;
        Ok((patch.read()?, patch.version))
    }
}

impl Versioned<Nothing> {
    pub fn version(&self) -> Result<Option<i64>> {
        self.read().map(|(Nothing {}, version)| version)
    }
}

impl<T> Changes<T> {
    pub fn patch(&self) -> Result<Patch> {
        self.0.patch()
    }
}

impl<T> Partial<T> {
    pub fn patch(&self) -> Result<Patch> {
        self.0.patch()
    }
}

impl Body {
    pub fn bytes(&self) -> Vec<u8> {
        self.0.to_vec()
    }

    /// For a body whose type depends on the address. Its route must say what it `reads`.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        // Straight from the text, since a tree of values takes far more memory than any `T`.
        let mut reader = serde_json::Deserializer::from_slice(self.json()?);
        let read = serde_path_to_error::deserialize(&mut reader).map_err(|error| {
            if error.inner().is_data() { patch::misfit(&error) } else { not_json(error.inner()) }
        })?;
        reader.end().map_err(|error| not_json(&error))?;
        Ok(read)
    }

    fn patch(&self) -> Result<Patch> {
        Patch::new(serde_json::from_slice(self.json()?).map_err(|error| not_json(&error))?)
    }

    /// No body stands for an empty object.
    fn json(&self) -> Result<&[u8]> {
        let text = self.0.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.0);
        http::limits::check_json(text)?;
        Ok(if text.trim_ascii().is_empty() { b"{}" } else { text })
    }
}

fn not_json(error: &serde_json::Error) -> Error {
    Error::invalid(format!("The body is not valid JSON: {error}."))
}

impl FromRequest for Body {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let (request, payload) = (request.clone(), payload.take());
        Box::pin(async move { http::read_body(&request, payload).await.map(Self) })
    }
}

impl Argument for Body {
    const BODY: Content = Content::File("application/octet-stream");
}

/// A file that the handler reads for itself, under a limit of its own.
impl Argument for web::Payload {
    const BODY: Content = Body::BODY;
}
