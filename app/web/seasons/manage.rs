//! The organisers' page for a season.

use actix_web::HttpResponse;
use adjutant_domain::seasons::Settings;
use adjutant_domain::text;
use adjutant_domain::tournament::event::Event;
use askama::Template;

use crate::actions::access::Organiser;
use crate::actions::events::{self, Slug};
use crate::actions::seasons::{
    self, CountedEvent, Import, Imported, Season, SeasonOwner, Steward, documents,
};
use crate::actions::{App, people};
use crate::error::{Error, Kind, Result};
use crate::http::{Fields, Id};
use crate::ids::{CountedId, OrganiserId};
use crate::web::forms::{Choice, season};
use crate::web::page::Page;

#[derive(Template)]
#[template(path = "seasons/new.html")]
struct NewSeason<'a> {
    page: &'a Page,
}

#[derive(Template)]
#[template(path = "seasons/manage.html")]
struct Manage<'a> {
    page: &'a Page,
    season: &'a Season,
    is_steward: bool,
    steward: &'a Steward,
    counted: Vec<CountedEvent>,
    /// The caller's own events that it does not count.
    offered: Vec<Choice>,
    /// How many of the caller's people may be listed twice.
    doubts: usize,
    shared_with: Vec<(OrganiserId, String)>,
}

pub async fn new(_: Organiser, mut page: Page) -> Result<HttpResponse> {
    season::fill(&mut page.form, &Settings::default());
    page.show(&NewSeason { page: &page })
}

pub async fn create(app: App, organiser: Organiser, page: Page) -> Result<HttpResponse> {
    match async { seasons::create(&app, &organiser, Slug::FromName, season::read(&page.form)?).await }.await {
        Ok(season) => {
            Ok(page.done(&own_url(&season), format!("{} is created. Add its events.", season.settings.name)))
        }
        Err(error) => new(organiser, page.refusing(error)?).await,
    }
}

pub async fn show(steward: Steward, app: App, mut page: Page) -> Result<HttpResponse> {
    let season: &Season = steward.season();
    page.fill(|form| season::fill(form, &season.settings));
    let counted: Vec<CountedEvent> = seasons::counted(&app, season).await?;
    let mut own: Vec<Event> = events::run_by(&app, steward.organiser()).await?;
    own.retain(|event| !counted.iter().any(|one| one.is(event)));
    page.show(&Manage {
        page: &page,
        season,
        is_steward: true,
        steward: &steward,
        counted,
        offered: own.iter().map(Choice::event).collect(),
        doubts: people::doubts(&people::all(&app, steward.organiser()).await?).len(),
        shared_with: match steward.clone().into_owner() {
            Ok(owner) => seasons::shared_with(&owner).await?,
            Err(_) => Vec::new(),
        },
    })
}

pub async fn update(owner: SeasonOwner, app: App, page: Page) -> Result<HttpResponse> {
    let saved: Result<()> = async { seasons::update(&owner, season::read(&page.form)?).await }.await;
    finish(&owner, app, page, saved.map(|()| "The season is saved.")).await
}

pub async fn count_event(steward: Steward, app: App, page: Page) -> Result<HttpResponse> {
    let counted: Result<()> = seasons::count_event(&steward, page.form.text("slug"), None).await;
    finish(&steward, app, page, counted.map(|()| "The event counts towards the season.")).await
}

pub async fn set_weight(steward: Steward, Id(id): Id, app: App, page: Page) -> Result<HttpResponse> {
    let field: String = format!("weight-{id}");
    let saved = async {
        let weight = page.form.hundredths(&field)?.ok_or_else(|| text::missing("weight"))?;
        seasons::set_weight(&steward, CountedId(id), weight).await
    };
    let saved: Result<()> = saved.await.map_err(|error| error.at(&field));
    finish(&steward, app, page, saved.map(|()| "The weight is saved.")).await
}

pub async fn stop_counting(steward: Steward, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(
        seasons::stop_counting(&steward, CountedId(id)).await,
        &own_url(steward.season()),
        "The event no longer counts.",
    )
}

pub async fn import(steward: Steward, app: App, page: Page) -> Result<HttpResponse> {
    let imported: Result<Imported> =
        async { seasons::import(&steward, read_import(&page.form)?).await }.await;
    let done = imported.map(|Imported { placings, players, warnings }| {
        let placings: String = text::count(placings, "placing");
        format!("The season has {placings} from that event, in a field of {players}. {}", warnings.join(" "))
    });
    // A page cannot ask about a file and then send it again, so the form has a box to tick.
    let done = done.map_err(|error| match error.kind {
        Kind::Unconfirmed => Error::conflict(format!(
            "{error} To go ahead, tick the box that says so, and send the table again."
        )),
        _ => error,
    });
    finish(&steward, app, page, done).await
}

pub async fn share(owner: SeasonOwner, app: App, page: Page) -> Result<HttpResponse> {
    let shared: Result<()> = seasons::share(&owner, page.form.text("email")).await;
    finish(&owner, app, page, shared.map(|()| "They can now add their own events, on this page.")).await
}

pub async fn stop_sharing(owner: SeasonOwner, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let stopped: Result<()> = seasons::stop_sharing(&owner, OrganiserId(id)).await;
    page.after(
        stopped,
        &own_url(owner.season()),
        "They can no longer change the season. The events that they added stay.",
    )
}

pub async fn delete(owner: SeasonOwner, page: Page) -> Result<HttpResponse> {
    seasons::delete(&owner).await?;
    Ok(page.done("/", format!("{} is deleted.", owner.season().settings.name)))
}

fn read_import(form: &Fields) -> Result<Import> {
    let file: Vec<u8> = match (form.file("file"), form.filled("table")) {
        (Some(upload), None) => upload.content.to_vec(),
        (None, Some(_)) => form.text("table").into(),
        (None, None) => return Err(Error::invalid("Paste the table, or choose a file.").at("table")),
        _ => return Err(Error::invalid("Paste the table or choose a file, but not both.").at("table")),
    };
    Ok(Import {
        event: form.text("event").to_owned(),
        date: form.date("date")?,
        weight: None,
        players: form.number("players")?,
        file,
    })
}

async fn finish(
    steward: &Steward,
    app: App,
    page: Page,
    outcome: Result<impl ToString>,
) -> Result<HttpResponse> {
    match outcome {
        Ok(done) => Ok(page.done(&own_url(steward.season()), done)),
        Err(error) => show(steward.clone(), app, page.refusing(error)?).await,
    }
}

fn own_url(season: &Season) -> String {
    format!("/s/{}/manage", season.slug)
}
