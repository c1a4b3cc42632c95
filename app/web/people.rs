//! An organiser's people, and each one's page.

use actix_web::HttpResponse;
use actix_web::web::{ServiceConfig, get, post};
use adjutant_domain::ids::EntryId;
use adjutant_domain::{text, time};
use askama::Template;

use super::page::Page;
use crate::actions::access::Organiser;
use crate::actions::people::{self, Appearance, Career, Person};
use crate::actions::{App, erasure};
use crate::error::Result;
use crate::http::{Id, Query};
use crate::ids::{PersonId, PlacingId};

const ON_A_PAGE: usize = 100;
const MOST_TO_MERGE_WITH: usize = 20;

#[derive(Template)]
#[template(path = "people/index.html")]
struct Index<'a> {
    page: &'a Page,
    count: usize,
    doubts: Vec<(&'a Person, &'a Person)>,
    shown: Vec<&'a Person>,
    number: u32,
    has_more: bool,
}

#[derive(Template)]
#[template(path = "people/person.html")]
struct PersonPage<'a> {
    page: &'a Page,
    career: Career,
    /// Those whom a search has found to merge them with.
    found: Option<Vec<Person>>,
}

pub fn routes(config: &mut ServiceConfig) {
    config
        .route("/people", get().to(index))
        .route("/people/{id}", get().to(show))
        .route("/people/{id}/merge", post().to(merge))
        .route("/people/{id}/keep-apart", post().to(keep_apart))
        .route("/people/{id}/split", post().to(split))
        .route("/people/{id}/erase", post().to(erase));
}

async fn index(app: App, keeper: Organiser, Query(query): Query, mut page: Page) -> Result<HttpResponse> {
    let (all, number): (Vec<Person>, u32) = (people::all(&app, &keeper).await?, query.page("page")?);
    page.form.set("q", query.text("q"));
    let mut found = all
        .iter()
        .filter(|person| people::is_found(person, query.text("q")))
        .skip(number as usize * ON_A_PAGE);
    let shown: Vec<&Person> = found.by_ref().take(ON_A_PAGE).collect();
    let (doubts, has_more) = (people::doubts(&all), found.next().is_some());
    page.show(&Index {
        page: &page,
        count: all.len(),
        doubts,
        shown,
        number: number.saturating_add(1),
        has_more,
    })
}

async fn show(
    app: App,
    keeper: Organiser,
    Id(id): Id,
    Query(query): Query,
    mut page: Page,
) -> Result<HttpResponse> {
    let career: Career = people::career(&app, &keeper, PersonId(id)).await?;
    page.form.set("q", query.text("q"));
    let mut found: Option<Vec<Person>> = None;
    if let Some(typed) = query.filled("q") {
        let others =
            people::all(&app, &keeper).await?.into_iter().filter(|other| other.id != career.person.id);
        found =
            Some(others.filter(|other| people::is_found(other, typed)).take(MOST_TO_MERGE_WITH).collect());
    }
    page.show(&PersonPage { page: &page, career, found })
}

async fn merge(app: App, keeper: Organiser, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let merged: Result<()> =
        people::merge(&app, &keeper, PersonId(page.form.required("person")?), PersonId(id)).await;
    let back: String =
        if page.form.is_on("from_list") { "/people".to_owned() } else { format!("/people/{id}") };
    page.after(merged, &back, "They count as one person.")
}

async fn keep_apart(app: App, keeper: Organiser, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(people::keep_apart(&app, &keeper, PersonId(id)).await, "/people", "They count as two people.")
}

async fn split(app: App, keeper: Organiser, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let wanted = (page.form.number("player")?.map(EntryId), page.form.number("placing")?.map(PlacingId));
    let is_named = |appearance: &Appearance| (appearance.player(), appearance.placing()) == wanted;
    let split: Result<PersonId> = people::split(&app, &keeper, PersonId(id), is_named).await;
    page.after(split, &format!("/people/{id}"), "That event is now another person’s.")
}

async fn erase(app: App, keeper: Organiser, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let erased: Result<()> = erasure::erase_person(&app, &keeper, PersonId(id)).await;
    page.after(erased, "/people", "They are erased from all your events and imported placings. In a shared season, ask its other organisers to erase theirs.")
}
