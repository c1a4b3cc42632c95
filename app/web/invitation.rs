//! The link by which players join a team or a pair.

use actix_web::HttpResponse;
use adjutant_domain::tournament::entry::Entry;
use askama::Template;
use chrono::Utc;

use super::forms::player::{self as player_form, ArmyChoices};
use super::page::{EventPage, Page, url};
use super::public::welcome;
use super::views::qr_code;
use crate::actions::access::Visit;
use crate::actions::{links, teams};
use crate::error::{Kind, Result};
use crate::http::{Address, Token};

pub struct Invitation {
    pub link: String,
    pub qr_code: String,
    pub is_reachable: bool,
}

#[derive(Template)]
#[template(path = "invitation.html")]
struct InvitationPage<'a> {
    page: &'a EventPage,
    team: &'a Entry,
    /// The player who is signed in already.
    visitor: Option<&'a Entry>,
    /// Why nobody can join just now.
    obstacle: Option<String>,
    armies: ArmyChoices,
}

impl Invitation {
    /// `None` unless the visitor may hand it out, and it would work.
    pub fn to(page: &EventPage, team: &Entry) -> Result<Option<Self>> {
        let token: Option<String> = links::team_token(&page.visit, &page.tournament, team);
        let Some(token) = token.filter(|_| page.tournament.check_can_join(team, Utc::now()).is_ok()) else {
            return Ok(None);
        };
        let (link, is_reachable) = page.shared_link(&page.url_of("/sign-up", token))?;
        Ok(Some(Self { qr_code: qr_code(&link)?, link, is_reachable }))
    }
}

pub async fn show(visit: Visit, Token(token): Token, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&visit).await?;
    let team: &Entry = links::invited_to(&visit, &page.tournament, &token)?;
    page.show(&InvitationPage {
        page: &page,
        team,
        visitor: visit.player().and_then(|own| page.tournament.roster.get(own)),
        obstacle: page.tournament.check_can_join(team, Utc::now()).err().map(|refusal| refusal.detail),
        armies: ArmyChoices::new(&page.tournament.pack),
    })
}

pub async fn accept(
    visit: Visit,
    Address(from): Address,
    Token(token): Token,
    page: Page,
) -> Result<HttpResponse> {
    let joined = async {
        if let (false, Ok(player)) = (page.form.has("name"), visit.participant()) {
            teams::join(&player, &token).await?;
            return Ok(page.done(&url(&visit, "/me"), "You have joined."));
        }
        Ok(welcome(
            &page,
            &visit,
            &teams::sign_up_for(&visit, from, &token, player_form::read(&page.form)?).await?,
        ))
    };
    let joined: Result<HttpResponse> = joined.await;
    match joined {
        Err(error) if error.kind == Kind::Forbidden => {
            show(visit, Token(token), Page { problem: Some(error), ..page }).await
        }
        Err(error) => show(visit, Token(token), page.refusing(error)?).await,
        done => done,
    }
}
