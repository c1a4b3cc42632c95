//! A request's JSON.

use actix_web::dev::Payload;
use actix_web::web::Bytes;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Result};
use crate::http;
use crate::model::patch::{self, Patch};

/// Parsed only when the handler asks, so that a caller who is not allowed hears that first.
pub struct Body(Bytes);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Nothing {}

impl Body {
    /// For a route whose body is a file.
    pub fn bytes(&self) -> Vec<u8> {
        self.0.to_vec()
    }

    pub fn patch(&self) -> Result<Patch> {
        Patch::new(self.value()?)
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        patch::read(self.value()?)
    }

    /// The body, and apart from it the `version` that the caller saw.
    pub fn versioned<T: DeserializeOwned>(&self) -> Result<(T, Option<i64>)> {
        let patch = self.patch()?;
        Ok((patch.read()?, patch.version))
    }

    /// For an action that takes nothing else.
    pub fn version(&self) -> Result<Option<i64>> {
        self.versioned().map(|(Nothing {}, version)| version)
    }

    fn value(&self) -> Result<Value> {
        let text = self.0.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.0);
        if text.trim_ascii().is_empty() {
            return Ok(Value::Object(Map::new()));
        }
        serde_json::from_slice(text)
            .map_err(|error| Error::invalid(format!("The body is not valid JSON: {error}.")))
    }
}

impl FromRequest for Body {
    type Error = Error;
    type Future = LocalBoxFuture<'static, Result<Self>>;

    fn from_request(_: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let payload = payload.take();
        Box::pin(async move { http::read_body(payload).await.map(Self) })
    }
}
