//! What an event gives to its players before the day, and to other sites after it.

use actix_web::HttpResponse;
use adjutant_domain::tournament::handouts::Handout;

use super::{SharedDocuments, file, pdf};
use crate::actions::access::Visit;
use crate::actions::{handouts, publishing};
use crate::error::{Error, Result};
use crate::site::Origin;

pub async fn logo(visit: Visit) -> Result<HttpResponse> {
    let content: Option<Vec<u8>> = handouts::content(&visit, Handout::Logo).await?;
    let disposition: String = format!("inline; filename=\"{}-logo.jpg\"", visit.event().slug);
    Ok(file("image/jpeg", disposition, content.ok_or_else(|| Error::not_found("This event has no logo."))?))
}

pub async fn players_pack(visit: Visit, shared: SharedDocuments) -> Result<HttpResponse> {
    let read = async |visit: &Visit| {
        let content: Option<Vec<u8>> = handouts::content(visit, Handout::PlayersPack).await?;
        content.ok_or_else(|| Error::not_found("This event has no players’ pack."))
    };
    Ok(pdf(&visit, "players-pack", shared.get(&visit, "players-pack".to_owned(), read).await?))
}

pub async fn calendar(visit: Visit, origin: Origin) -> Result<HttpResponse> {
    let disposition: String = format!("attachment; filename=\"{}.ics\"", visit.event().slug);
    Ok(file("text/calendar; charset=utf-8", disposition, publishing::calendar(&visit, &origin).await?))
}

pub async fn picture(visit: Visit, shared: SharedDocuments) -> Result<HttpResponse> {
    let make = async |visit: &Visit| publishing::event_picture(visit).await;
    Ok(png(&visit.event().slug, shared.get(&visit, "results.png".to_owned(), make).await?))
}

pub async fn standings_text(visit: Visit, origin: Origin) -> Result<HttpResponse> {
    let link: String = origin.link(&format!("/e/{}", visit.event().slug));
    Ok(text(
        &visit.event().slug,
        publishing::as_text(&publishing::of_event(&*visit.tournament().await?), &link),
    ))
}

pub(super) fn png(slug: &str, content: impl Into<actix_web::web::Bytes>) -> HttpResponse {
    file("image/png", format!("inline; filename=\"{slug}-results.png\""), content)
}

pub(super) fn text(slug: &str, content: String) -> HttpResponse {
    file("text/plain; charset=utf-8", format!("inline; filename=\"{slug}-standings.txt\""), content)
}
