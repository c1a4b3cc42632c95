//! The hall: letting phones join, the clock, announcements and the day's paper.

use actix_web::HttpResponse;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::duties::{Attend, Referee};
use crate::actions::{documents, hall};
use crate::error::{Error, Result};
use crate::http::Id;
use crate::model::hall::ClockMove;
use crate::site::Origin;
use crate::web::page::{EventPage, Page, url};
use crate::web::views::qr_code;

#[derive(Template)]
#[template(path = "desk/hall.html")]
struct HallPage<'a> {
    page: &'a EventPage,
    link: String,
    qr_code: String,
    is_reachable: bool,
    /// When a phone last got through.
    last_arrival: Option<String>,
    unprintable: Vec<&'a str>,
}

pub async fn show(staff: Staff<Attend>, origin: Origin, page: Page) -> Result<HttpResponse> {
    let page = page.within(&staff).await?;
    let (link, zone) = (origin.link(&page.url("/join")), page.event().settings.time_zone);
    page.show(&HallPage {
        page: &page,
        qr_code: qr_code(&link)?,
        link,
        is_reachable: origin.is_reachable,
        last_arrival: hall::last_arrival(&staff)
            .map(|time| time.with_timezone(&zone).format("%H:%M on %A").to_string()),
        unprintable: documents::unprintable_names(&page.snapshot),
    })
}

pub async fn move_clock(staff: Staff<Referee>, page: Page) -> Result<HttpResponse> {
    let moved = async {
        let step = match page.form.text("do") {
            "start" => ClockMove::Start { minutes: page.form.required("minutes")? },
            "pause" => ClockMove::Pause,
            "resume" => ClockMove::Resume,
            "extend" => ClockMove::Extend { minutes: page.form.required("minutes")? },
            "stop" => ClockMove::Stop,
            _ => return Err(Error::invalid("Choose what to do with the clock.")),
        };
        hall::move_clock(&staff, step).await
    };
    page.after(moved.await, &url(&staff, "/desk"), "The clock is set.")
}

pub async fn announce(staff: Staff<Referee>, origin: Origin, page: Page) -> Result<HttpResponse> {
    match hall::announce(&staff, page.form.text("announcement")).await {
        Ok(()) => Ok(page.done(&url(&staff, "/desk/hall"), "It is on the projector and on every phone.")),
        Err(error) => show(staff.staff()?, origin, page.refusing(error)?).await,
    }
}

pub async fn take_down(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(hall::take_down(&staff, id).await, &url(&staff, "/desk/hall"), "It is taken down.")
}
