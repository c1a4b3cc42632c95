//! A league's rounds, and the dates by which they are to be played.

use std::collections::BTreeMap;

use actix_web::HttpResponse;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::stages::Stage;
use askama::Template;
use chrono::{Days, NaiveDate};

use crate::actions::access::Staff;
use crate::actions::planning;
use crate::error::Result;
use crate::http::Fields;
use crate::web::page::{EventPage, Page, url};

const USUAL_DAYS: u32 = 7;

#[derive(Template)]
#[template(path = "desk/league.html")]
struct LeaguePage<'a> {
    page: &'a EventPage,
    rounds: Vec<u32>,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    let rounds: Vec<u32> = rounds(&tournament);
    page.form.suggest("days", USUAL_DAYS);
    page.fill(|form| {
        for round in &rounds {
            form.suggest_if_any(&date_field(round), tournament.plan(*round).play_by);
        }
    });
    page.show(&LeaguePage { page: &page, rounds })
}

pub async fn set_dates(staff: Staff, page: Page) -> Result<HttpResponse> {
    let set = async {
        let rounds: Vec<u32> = rounds(&*staff.tournament().await?);
        let dates =
            if page.form.has("days") { series(&page.form, &rounds)? } else { typed(&page.form, &rounds)? };
        planning::set_play_by(&staff, &dates).await
    };
    match set.await {
        Ok(()) => Ok(page.done(&url(&staff, "/desk/league"), "The dates are saved.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

/// Those of the league that is being played or comes next, or else of the last one.
fn rounds(tournament: &Tournament) -> Vec<u32> {
    let leagues: Vec<Stage> =
        tournament.stages().into_iter().filter(|stage| stage.format.is_league()).collect();
    let league = leagues.iter().find(|stage| stage.number >= tournament.current_stage()).or(leagues.last());
    league.into_iter().flat_map(|stage| stage.first_round..=stage.last_round).collect()
}

fn date_field(round: &u32) -> String {
    format!("play-by-{round}")
}

/// Only the dates that were changed, so that a page left open undoes nobody else's.
fn typed(form: &Fields, rounds: &[u32]) -> Result<BTreeMap<u32, Option<NaiveDate>>> {
    let mut changed: Fields = form.clone();
    changed.keep_only_changes(&Fields::decode(form.text("shown").as_bytes()));
    let rounds = rounds.iter().filter(|round| changed.has(&date_field(round)));
    rounds.map(|round| Ok((*round, changed.date(&date_field(round))?))).collect()
}

fn series(form: &Fields, rounds: &[u32]) -> Result<BTreeMap<u32, Option<NaiveDate>>> {
    let first: NaiveDate = form.date("first_date")?.ok_or_else(|| text::missing("first_date"))?;
    let days: u64 = form.required("days")?;
    text::check_range("days", days, 1..=365)?;
    Ok(rounds
        .iter()
        .zip(0..)
        .map(|(round, step)| (*round, first.checked_add_days(Days::new(step * days))))
        .collect())
}
