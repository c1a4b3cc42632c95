//! Adding people who have played before, and saying which new players are such people.

use actix_web::HttpResponse;
use adjutant_domain::ids::EntryId;
use adjutant_domain::text;
use adjutant_domain::tournament::entry::Entry;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::people::returning::{self, Returning};
use crate::error::Result;
use crate::http::{Id, Query};
use crate::ids::PersonId;
use crate::web::page::{EventPage, Page, url};

const MOST_SHOWN: usize = 500;

#[derive(Template)]
#[template(path = "desk/returning.html")]
struct ReturningPage<'a> {
    page: &'a EventPage,
    typed: &'a str,
    people: &'a [Returning],
    not_shown: usize,
}

pub async fn show(staff: Staff, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let (page, typed): (EventPage, &str) = (page.within(&staff).await?, query.text("q").trim());
    let found: Vec<Returning> = returning::absent(&staff, typed).await?;
    let (people, rest) = found.split_at(found.len().min(MOST_SHOWN));
    page.show(&ReturningPage { page: &page, typed, people, not_shown: rest.len() })
}

pub async fn add(staff: Staff, query: Query, page: Page) -> Result<HttpResponse> {
    let ticked: Vec<PersonId> = page.form.ticked("pick-").into_iter().map(PersonId).collect();
    let done: String = match returning::add(&staff, &ticked).await {
        Ok(added) if added.is_empty() => "They are in the event already.".to_owned(),
        Ok(added) => format!("You have added {}.", text::list(added.iter().map(Entry::name))),
        Err(error) => return show(staff, query, page.refusing(error)?).await,
    };
    Ok(page.done(&url(&staff, "/desk/players"), done))
}

pub async fn settle(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let is_same: bool = page.form.is_on("is_same");
    let settled: Result<()> =
        returning::settle(&staff, EntryId(id), PersonId(page.form.required("person")?), is_same).await;
    let done: &str = if is_same { "They count as one person." } else { "They count as two people." };
    page.after(settled, &url(&staff, "/desk/players"), done)
}
