//! The fee and the questions, and what has come of them.

use actix_web::HttpResponse;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::fees::{self, Accounts};
use adjutant_domain::tournament::questions::{QuestionKind, Replies};
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::events;
use crate::error::Result;
use crate::web::forms::{Choice, entry_terms};
use crate::web::page::{EventPage, Page, url};

const OWN: &str = "/desk/settings/entry";

#[derive(Template)]
#[template(path = "desk/entry_terms.html")]
struct Terms<'a> {
    page: &'a EventPage,
    kinds: Vec<Choice>,
}

#[derive(Template)]
#[template(path = "desk/money.html")]
struct Money<'a> {
    page: &'a EventPage,
    accounts: Accounts<'a>,
}

#[derive(Template)]
#[template(path = "desk/answers.html")]
struct Answers<'a> {
    page: &'a EventPage,
    all: Vec<Replies<'a>>,
}

impl Answers<'_> {
    fn everyone(&self, players: &[&Entry]) -> String {
        let names = players.iter().map(|player| self.page.tournament.roster.distinct_name(player.id));
        names.collect::<Vec<String>>().join(", ")
    }
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let event = page.event().clone();
    if !page.form.has("version") {
        entry_terms::fill(&mut page.form, &event.settings);
    }
    page.renew_version(event.version);
    page.show(&Terms { page: &page, kinds: entry_terms::kinds() })
}

pub async fn update(staff: Staff, page: Page) -> Result<HttpResponse> {
    match async { events::update(&staff, entry_terms::read(&page.form)?).await }.await {
        Ok(()) => Ok(page.done(&url(&staff, OWN), "The fee and the questions are saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn money(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&staff).await?;
    page.show(&Money { page: &page, accounts: page.tournament.accounts() })
}

pub async fn answers(staff: Staff, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&staff).await?;
    page.show(&Answers { page: &page, all: page.tournament.replies() })
}
