//! The table of players, acting on many of them, and adding to it.

use actix_web::HttpResponse;
use adjutant_domain::commands::many_players::Treatment;
use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::event::Registration;
use adjutant_domain::tournament::next_step::NextStep;
use askama::Template;
use chrono::Utc;
use serde_json::json;

use super::files;
use super::players_table::{self, PlayersTable};
use crate::actions::access::Staff;
use crate::actions::people::returning::{self, Doubt};
use crate::actions::{events, imports, lists, players};
use crate::error::{Error, Result};
use crate::http::Fields;
use crate::patch::Patch;
use crate::web::forms::player::{self as player_form, ArmyChoices};
use crate::web::lists::looks;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/players.html")]
struct Players<'a> {
    page: &'a EventPage,
    armies: ArmyChoices,
    sign_up: SignUp,
    table: PlayersTable<'a>,
    doubts: Vec<Doubt>,
    has_returning: bool,
}

pub(super) struct SignUp {
    pub is_open: bool,
    pub link: String,
    pub is_reachable: bool,
}

impl SignUp {
    pub(super) fn new(page: &EventPage) -> Result<Self> {
        let (link, is_reachable) = page.shared_link(&page.url(""))?;
        Ok(Self { is_open: page.event().takes_sign_ups(Utc::now()), link, is_reachable })
    }
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let view: Fields = players_table::view_of(&Fields::decode(page.request.query_string().as_bytes()));
    view.pairs().for_each(|(name, value)| page.form.set(name, value));
    page.show(&Players {
        table: PlayersTable::new(&page.tournament, lists::states(&staff).await?, view),
        doubts: returning::in_doubt(&staff).await?,
        has_returning: !page.event().closed && returning::are_any_absent(&staff).await?,
        page: &page,
        armies: ArmyChoices::new(&page.tournament.pack),
        sign_up: SignUp::new(&page)?,
    })
}

pub async fn add(staff: Staff, page: Page) -> Result<HttpResponse> {
    match async { players::add(&staff, player_form::read(&page.form)?).await }.await {
        Ok(entered) => {
            Ok(page.done(&url(&staff, "/desk/players"), format!("{} is added.", entered.player.name())))
        }
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

/// Returns to the table as it was shown.
pub async fn treat(staff: Staff, page: Page) -> Result<HttpResponse> {
    let ticked: Vec<EntryId> = page.form.ticked("pick-").into_iter().map(EntryId).collect();
    let treatment: Treatment = page.form.choice("do")?.ok_or_else(|| Error::invalid("Choose what to do."))?;
    let changed: Result<usize> = players::treat(&staff, &ticked, treatment).await;
    let done: String = match changed {
        Ok(0) | Err(_) => "They were so already. Nothing has changed.".to_owned(),
        Ok(1) => "1 entry has changed.".to_owned(),
        Ok(count) => format!("{count} entries have changed."),
    };
    let view: Fields = players_table::view_of(&Fields::decode(page.form.text("view").as_bytes()));
    page.after(changed, &url(&staff, &format!("/desk/players?{}", view.encode())), done)
}

pub async fn paste(staff: Staff, page: Page) -> Result<HttpResponse> {
    match imports::open(&staff, page.form.text("names").into()).await {
        Ok(file) => files::add_pasted(staff, page, file).await,
        Err(error) => show(staff, page.refusing(error.at("names"))?).await,
    }
}

pub async fn set_sign_up(staff: Staff, page: Page) -> Result<HttpResponse> {
    let open: bool = page.form.is_on("open");
    let Registration { opens_at, closes_at, .. } = staff.event().registration_switched(open, Utc::now());
    let registration = json!({"open": open, "opens_at": opens_at, "closes_at": closes_at});
    let patch: Patch = Patch::new(json!({"version": page.version()?, "registration": registration}))?;
    let done = if open { "Sign-up is open." } else { "Sign-up is closed." };
    let back: &str = if staff.event().settings.is_singles() { "/desk/players" } else { "/desk/teams" };
    page.after(events::update(&staff, patch).await, &url(&staff, back), done)
}
