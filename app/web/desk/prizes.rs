//! Prize-giving: soft scores, awards, and keeping the standings secret until then.

use actix_web::HttpResponse;
use adjutant_domain::commands::prizes::SoftScores;
use adjutant_domain::ids::{AwardId, EntryId};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::awards::Award;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::prizes::OwnAward;
use askama::Template;
use serde_json::json;

use crate::actions::access::Staff;
use crate::actions::seasons::{self, Season};
use crate::actions::{events, prizes};
use crate::error::Result;
use crate::http::Id;
use crate::patch::Patch;
use crate::web::forms::Choice;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/prizes.html")]
struct Prizes<'a> {
    page: &'a EventPage,
    awards: Vec<Award>,
    judged: Vec<&'a Entry>,
    players: Vec<Choice>,
    seasons: Vec<Season>,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    let judged: Vec<&Entry> = taking_part(&tournament);
    page.fill(|form| {
        for player in &judged {
            form.suggest_if_any(&format!("{}.painting", player.id), player.details.painting);
            form.suggest_if_any(&format!("{}.sportsmanship", player.id), player.details.sportsmanship);
        }
    });
    page.show(&Prizes {
        page: &page,
        awards: prizes::awards(&staff).await?,
        judged,
        players: recipients(&tournament),
        seasons: seasons::counting(&staff).await?,
    })
}

pub async fn hold_standings(staff: Staff, page: Page) -> Result<HttpResponse> {
    let held = page.form.is_on("held");
    let saved =
        events::update(&staff, Patch::new(json!({"version": page.version()?, "standings_held": held}))?)
            .await;
    page.after(
        saved,
        &own_url(&staff),
        if held { "Only staff can see the standings." } else { "The standings are public." },
    )
}

pub async fn set_one_each(staff: Staff, page: Page) -> Result<HttpResponse> {
    let is_on: bool = page.form.is_on("one_prize_each");
    let patch: Patch = Patch::new(json!({"version": page.version()?, "one_prize_each": is_on}))?;
    let done: &str = if is_on {
        "Awards now pass down, wherever someone else can take them."
    } else {
        "A player can win several prizes."
    };
    page.after(events::update(&staff, patch).await, &own_url(&staff), done)
}

pub async fn leave_season(staff: Staff, page: Page) -> Result<HttpResponse> {
    let left: Result<()> = seasons::leave(&staff, page.form.text("season")).await;
    page.after(left, &own_url(&staff), "The event no longer counts in that season.")
}

pub async fn set_soft_scores(staff: Staff, page: Page) -> Result<HttpResponse> {
    let tournament = staff.tournament().await?;
    let read = |player: &Entry| {
        Ok(SoftScores {
            player: player.id,
            version: page.form.number(&format!("{}.version", player.id))?,
            painting: page.form.decimal(&format!("{}.painting", player.id))?,
            sportsmanship: page.form.decimal(&format!("{}.sportsmanship", player.id))?,
        })
    };
    let sent =
        tournament.roster.all().iter().filter(|player| page.form.has(&format!("{}.version", player.id)));
    let outcome =
        async { prizes::set_soft_scores(&staff, sent.map(read).collect::<Result<_>>()?).await }.await;
    finish(staff, page, outcome, "The scores are saved.").await
}

pub async fn give_award(staff: Staff, page: Page) -> Result<HttpResponse> {
    let award = page
        .form
        .required("winner")
        .map(|id| OwnAward { title: page.form.text("title").to_owned(), player: EntryId(id) });
    let outcome = async { prizes::give_award(&staff, award?).await }.await;
    finish(staff, page, outcome, "The award is added.").await
}

pub async fn remove_award(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(prizes::remove_award(&staff, AwardId(id)).await, &own_url(&staff), "The award is removed.")
}

/// The teams or pairs, and then the players, who can be given points or an award.
pub fn recipients(tournament: &Tournament) -> Vec<Choice> {
    let mut teams: Vec<&Entry> = tournament.roster.entrants_by_name();
    teams.retain(|entrant| entrant.is_team() && entrant.takes_part());
    let teams = teams.into_iter().map(|team| (team, tournament.entrants().one()));
    let named = teams.chain(taking_part(tournament).into_iter().map(|player| (player, "")));
    named.map(|(entry, remark)| Choice::player(&tournament.roster, entry, remark)).collect()
}

fn taking_part(tournament: &Tournament) -> Vec<&Entry> {
    let mut players: Vec<&Entry> = tournament.roster.players_by_name();
    players.retain(|player| player.takes_part() && player.plays());
    players
}

async fn finish(staff: Staff, page: Page, outcome: Result<()>, done: &str) -> Result<HttpResponse> {
    match outcome {
        Ok(()) => Ok(page.done(&own_url(&staff), done)),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

fn own_url(staff: &Staff) -> String {
    url(staff, "/desk/prizes")
}
