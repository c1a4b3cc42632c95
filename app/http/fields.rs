//! The fields of a form or a query string.

use std::collections::HashMap;
use std::convert::Infallible;
use std::str::FromStr;

use actix_web::HttpRequest;
use actix_web::dev::Payload;
use actix_web::http::header::CONTENT_TYPE;
use actix_web::web::Bytes;
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::standings::{Figures, Scope};
use adjutant_domain::{Hundredths, text};
use chrono::NaiveDate;
use futures_util::{Stream, StreamExt, stream};

use crate::error::{Error, Kind, Result};
use serde::de::DeserializeOwned;

/// Three for each player of the largest event, and some to spare.
const MOST_FIELDS: usize = 16_000;
const SLICE: usize = 64 * 1024;

/// Of two fields with one name, the later counts. An unticked checkbox relies on that.
#[derive(Clone, Debug, Default)]
pub struct Fields {
    texts: HashMap<String, String>,
    files: HashMap<String, Upload>,
}

#[derive(Clone, Debug)]
pub struct Upload {
    /// As the browser gave it, so not to be trusted.
    pub name: String,
    pub content: Bytes,
}

impl Fields {
    pub fn decode(encoded: &[u8]) -> Self {
        Self { texts: form_urlencoded::parse(encoded).into_owned().collect(), files: HashMap::new() }
    }

    /// Reads a form in either of the encodings that browsers use.
    pub async fn read(request: &HttpRequest, payload: Payload) -> Result<Self> {
        let body = super::read_body(request, payload).await?;
        let too_many =
            || Error::new(Kind::TooLarge, "The form has more than the limit of 16,000 fields. Send less.");
        let Some(boundary) = boundary(request) else {
            let count = body.iter().filter(|byte| **byte == b'&').count();
            return if count < MOST_FIELDS { Ok(Self::decode(&body)) } else { Err(too_many()) };
        };
        let slices = (0..body.len()).step_by(SLICE).map(move |at| body.slice(at..body.len().min(at + SLICE)));
        let mut parts = multer::Multipart::new(paced(slices.map(Ok::<Bytes, Infallible>)), boundary);
        let damaged = |_: multer::Error| Error::invalid("The form arrived damaged. Send it again.");
        let mut fields = Self::default();
        while let Some(part) = parts.next_field().await.map_err(damaged)? {
            if part.index() >= MOST_FIELDS {
                return Err(too_many());
            }
            let (field, file_name) =
                (part.name().unwrap_or_default().to_owned(), part.file_name().map(str::to_owned));
            let content = part.bytes().await.map_err(damaged)?;
            match file_name {
                None => fields.set(&field, String::from_utf8_lossy(&content)),
                Some(name) if name.is_empty() && content.is_empty() => {}
                Some(name) => {
                    fields.files.insert(field, Upload { name, content });
                }
            }
        }
        Ok(fields)
    }

    /// `None` if no file was chosen.
    pub fn file(&self, name: &str) -> Option<&Upload> {
        self.files.get(name)
    }

    pub fn files(&self) -> impl Iterator<Item = (&String, &Upload)> {
        self.files.iter()
    }

    pub fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.texts.insert(name.to_owned(), value.to_string());
    }

    /// Forgets every field whose name starts so.
    pub fn remove_all(&mut self, start: &str) {
        self.texts.retain(|name, _| !name.starts_with(start));
    }

    /// Sets a field unless it was sent, so that what a person typed outlasts a refusal.
    pub fn suggest(&mut self, name: &str, value: impl ToString) {
        self.texts.entry(name.to_owned()).or_insert_with(|| value.to_string());
    }

    pub fn suggest_if_any(&mut self, name: &str, value: Option<impl ToString>) {
        self.suggest(name, value.map(|value| value.to_string()).unwrap_or_default());
    }

    /// Forgets each field that still says what it does in `shown`.
    pub fn keep_only_changes(&mut self, shown: &Self) {
        // Browsers send an unticked box as "false", and line ends as CRLF.
        let plain = |text: &str| if text == "false" { String::new() } else { text.replace("\r\n", "\n") };
        self.texts.retain(|name, typed| plain(typed) != plain(shown.text(name)));
    }

    pub fn encode(&self) -> String {
        form_urlencoded::Serializer::new(String::new()).extend_pairs(&self.texts).finish()
    }

    pub fn pairs(&self) -> impl Iterator<Item = (&String, &String)> {
        self.texts.iter()
    }

    pub fn has(&self, name: &str) -> bool {
        self.texts.contains_key(name)
    }

    /// Exactly as it was sent; empty if it was not.
    pub fn text(&self, name: &str) -> &str {
        self.texts.get(name).map_or("", String::as_str)
    }

    /// Trimmed; `None` if blank.
    pub fn filled(&self, name: &str) -> Option<&str> {
        Some(self.text(name).trim()).filter(|text| !text.is_empty())
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.text(name) == value
    }

    pub fn is_on(&self, name: &str) -> bool {
        matches!(self.text(name), "true" | "1")
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let Some(typed) = self.filled(name) else { return Ok(None) };
        let Ok(number) = typed.replace(['−', '–'], "-").parse() else {
            let label = text::label(name);
            let refusal = format!("“{typed}” will not do for the {label}. Type a whole number in range.");
            return Err(Error::invalid(refusal).at(name));
        };
        Ok(Some(number))
    }

    pub fn decimal<T: FromStr>(&self, name: &str) -> Result<Option<T>> {
        let refusal = || format!("“{}” is not a number. Type one such as 8 or 7.5.", self.text(name));
        self.number(name).map_err(|_| Error::invalid(refusal()).at(name))
    }

    /// A sum of money, or a weight.
    pub fn hundredths(&self, name: &str) -> Result<Option<Hundredths>> {
        let parsed = self.filled(name).map(str::parse).transpose();
        parsed.map_err(|cause: String| Error::invalid(format!("{cause}. Type it again.")).at(name))
    }

    /// The ids in the names of the boxes that are ticked, such as `pick-17`, in their order.
    pub fn ticked(&self, start: &str) -> Vec<i64> {
        let names = self.texts.keys().filter(|name| self.is_on(name));
        let mut ids: Vec<i64> = names.filter_map(|name| name.strip_prefix(start)?.parse().ok()).collect();
        ids.sort_unstable();
        ids
    }

    /// Which page of a long list, from 0. An address counts them from 1.
    pub fn page(&self, name: &str) -> Result<u32> {
        Ok(self.number::<u32>(name)?.unwrap_or(1).saturating_sub(1))
    }

    /// Which standings a query asks for.
    pub fn scope(&self) -> Result<Scope> {
        Ok(Scope { after: self.number("after")?, stage: self.number("stage")?, of_players: true })
    }

    /// The same for those of teams or pairs.
    pub fn team_scope(&self, event: &Event) -> Result<Scope> {
        if event.settings.is_singles() {
            return Err(Error::not_found("This is a singles event, so it has no team standings."));
        }
        Ok(Scope { of_players: false, ..self.scope()? })
    }

    pub fn figures(&self) -> Figures {
        if self.is_on("raw") { Figures::RawScores } else { Figures::Points }
    }

    pub fn date(&self, name: &str) -> Result<Option<NaiveDate>> {
        let refusal =
            |typed: &str| Error::invalid(format!("“{typed}” is not a date such as 2027-03-06.")).at(name);
        self.filled(name).map(|typed| typed.parse().map_err(|_| refusal(typed))).transpose()
    }

    /// One of some choices, by the name that it has in JSON.
    pub fn choice<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        let chosen = self.filled(name).map(|text| serde_json::from_value(text.into()));
        chosen
            .transpose()
            .map_err(|_| Error::invalid("That is not one of the choices. Choose from the list.").at(name))
    }

    pub fn required<T: FromStr>(&self, name: &str) -> Result<T> {
        self.number(name)?.ok_or_else(|| text::missing(name).into())
    }
}

/// The text between the parts of a multipart form.
pub fn boundary(request: &HttpRequest) -> Option<String> {
    multer::parse_boundary(request.headers().get(CONTENT_TYPE)?.to_str().ok()?).ok()
}

/// The multipart parser copies all that it can get without waiting, so it is made to wait for each chunk. Not for
/// the first: it takes a form that it has had to wait for, and then gets whole, for one that was cut short.
pub fn paced<T>(chunks: impl Iterator<Item = T>) -> impl Stream<Item = T> {
    stream::iter(chunks.enumerate()).then(async |(index, chunk)| {
        if index > 0 {
            tokio::task::yield_now().await;
        }
        chunk
    })
}
