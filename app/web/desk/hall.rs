//! The hall: letting phones join, the clock and the day's paper.

use actix_web::HttpResponse;
use adjutant_domain::text::joined;
use adjutant_domain::tournament::hall::ClockMove;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::duties::{Attend, Referee};
use crate::actions::{documents, hall};
use crate::error::{Error, Result};
use crate::http::{self, Fields};
use crate::site::{AddressChoice, Origin, OwnAddress, Site};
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
    addresses: Option<Addresses>,
}

/// What an organiser can choose from.
struct Addresses {
    own: Vec<OwnAddress>,
    /// One that was typed in, if it is the choice now.
    other: Option<String>,
    may_type: bool,
}

impl HallPage<'_> {
    fn remark(&self, address: &OwnAddress) -> String {
        joined(&[address.interface.as_str(), if address.is_reached { "a phone got through" } else { "" }])
    }
}

pub async fn show(staff: Staff<Attend>, origin: Origin, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let addresses = addresses(&staff, &mut page).await?;
    let (link, zone) = (origin.link(&page.url("/join")), page.event().settings.time_zone);
    page.show(&HallPage {
        page: &page,
        qr_code: qr_code(&link)?,
        link,
        is_reachable: origin.is_reachable,
        last_arrival: hall::last_arrival(&staff)
            .map(|time| time.with_timezone(&zone).format("%H:%M on %A").to_string()),
        unprintable: documents::unprintable_names(&page.tournament),
        addresses,
    })
}

/// `None` if there is nothing for this caller to choose.
async fn addresses(staff: &Staff<Attend>, page: &mut Page) -> Result<Option<Addresses>> {
    let site = http::shared::<Site>(&page.request)?;
    if !staff.is_organiser() || site.public_origin.is_some() {
        return Ok(None);
    }
    let own = site.own_addresses();
    let (chosen, other) = match site.choice() {
        Some(AddressChoice::Own(ip)) if own.iter().any(|address| address.ip == ip) => (ip.to_string(), None),
        Some(AddressChoice::Other(origin)) => (origin.url.clone(), Some(origin.url)),
        _ => (String::new(), None),
    };
    page.form.suggest("address", chosen);
    // The launcher lists every address that phones can use.
    let may_type: bool = site.launcher_origin.is_none() && hall::may_name_any_address(staff).await?;
    Ok((may_type || !own.is_empty() || other.is_some()).then_some(Addresses { own, other, may_type }))
}

pub async fn choose_address(staff: Staff, origin: Origin, page: Page) -> Result<HttpResponse> {
    let site = http::shared::<Site>(&page.request)?;
    match async { hall::choose_address(&staff, site, read_choice(&page.form)?).await }.await {
        Ok(()) => {
            let now = site.shared_origin(&page.request).url;
            Ok(page.done(&url(&staff, "/desk/hall"), format!("Links and QR codes now lead to {now}.")))
        }
        Err(error) => show(staff.staff()?, origin, page.refusing(error)?).await,
    }
}

fn read_choice(form: &Fields) -> Result<Option<AddressChoice>> {
    if form.has("other") {
        let typed = form.text("other").trim();
        let whole = if typed.contains("://") { typed.to_owned() } else { format!("http://{typed}") };
        let refusal = "Type the address and its port, and nothing after them, like 192.168.1.20:8080.";
        let origin = Origin::parse(&whole).ok_or_else(|| Error::invalid(refusal).at("other"))?;
        return Ok(Some(AddressChoice::Other(origin)));
    }
    let Some(chosen) = form.filled("address") else { return Ok(None) };
    AddressChoice::parse(chosen).map(Some).ok_or_else(|| Error::invalid("Choose one of the addresses."))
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
