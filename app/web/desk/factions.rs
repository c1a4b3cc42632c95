//! The factions and sides that an event's players choose from.

use actix_web::HttpResponse;
use adjutant_domain::text;
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::events;
use crate::error::Result;
use crate::web::forms::{Choice, factions};
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/factions.html")]
struct FactionsPage<'a> {
    page: &'a EventPage,
    sides: Vec<Choice>,
    /// What can be done with a faction that a player has typed.
    answers: Vec<Choice>,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    if !page.form.has("version") {
        factions::fill(&mut page.form, &tournament.pack.factions());
        let mut typed: Vec<&str> = tournament.unlisted().into_iter().map(|(nation, _)| nation).collect();
        typed.sort_by_cached_key(|nation| text::plain(nation));
        typed.dedup_by_key(|nation| text::plain(nation));
        for (nation, number) in typed.into_iter().zip(1_usize..) {
            page.form.set(&format!("typed-{number}.id"), nation);
        }
    }
    page.renew_version(tournament.event.version);
    let mut answers: Vec<Choice> =
        Choice::list(&[("", "Keep it as typed"), (factions::AS_NEW, "Add it to the list")]);
    answers.extend(
        Choice::nations(&tournament.pack)
            .into_iter()
            .map(|one| Choice { label: format!("It means {}", one.label), ..one }),
    );
    page.show(&FactionsPage {
        page: &page,
        sides: Choice::after_blank("None", Choice::sides(&tournament.pack)),
        answers,
    })
}

/// With `try`, shows the form again and saves nothing.
pub async fn update(staff: Staff, page: Page) -> Result<HttpResponse> {
    if page.form.has("try") {
        return show(staff, page).await;
    }
    match async { events::change_factions(&staff, factions::read(&page.form), page.version()?).await }.await {
        Ok(()) => Ok(page.done(&url(&staff, "/desk/settings/factions"), "The list is saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}
