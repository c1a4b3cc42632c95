//! The OpenAPI document, as a page to read.

use std::sync::LazyLock;

use actix_web::HttpResponse;
use askama::Template;

use super::markdown;
use super::page::Page;
use crate::api::{Field, Outline, ROOT};
use crate::error::Result;

static OUTLINE: LazyLock<Outline> = LazyLock::new(Outline::new);

#[derive(Template)]
#[template(path = "api.html")]
struct Reference<'a> {
    page: &'a Page,
    outline: &'a Outline,
    root: &'a str,
}

/// A field's parts, each with its own beneath it.
#[derive(Template)]
#[template(path = "api_fields.html")]
struct Fields<'a> {
    fields: &'a [Field],
    /// A request marks what it must have, and an answer what it may lack.
    is_request: bool,
}

pub async fn show(page: Page) -> Result<HttpResponse> {
    page.show(&Reference { page: &page, outline: &OUTLINE, root: ROOT })
}

fn sent(fields: &[Field]) -> Fields<'_> {
    Fields { fields, is_request: true }
}

fn received(fields: &[Field]) -> Fields<'_> {
    Fields { fields, is_request: false }
}

/// One paragraph of Markdown, as HTML to go within a line.
fn phrase(text: &str) -> String {
    markdown::to_html(text).trim().trim_start_matches("<p>").trim_end_matches("</p>").to_owned()
}

fn anchor(title: &str) -> String {
    title.to_lowercase().replace(' ', "-")
}

impl Fields<'_> {
    fn within<'a>(&self, field: &'a Field) -> Fields<'a> {
        Fields { fields: &field.parts, is_request: self.is_request }
    }
}
