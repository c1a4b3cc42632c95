//! The hall's tables, and arrangements for later draws.

use actix_web::HttpResponse;
use adjutant_domain::ids::{ArrangementId, EntryId};
use adjutant_domain::tournament::arrangement::Arrangement;
use askama::Template;
use serde_json::json;

use crate::actions::access::Staff;
use crate::actions::planning;
use crate::error::{Error, Result};
use crate::http::{Fields, Id, Query};
use crate::patch::Patch;
use crate::web::forms::Choice;
use crate::web::page::{EventPage, Page, url};

#[derive(Template)]
#[template(path = "desk/planning.html")]
struct Planning<'a> {
    page: &'a EventPage,
    /// Those that can still affect a draw.
    arrangements: Vec<(ArrangementId, String)>,
    players: Vec<Choice>,
    rounds: Vec<Choice>,
}

/// `?table=3` fills the table form with what is known of that table.
pub async fn show(staff: Staff, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    if let Some(number) = query.number("table")? {
        let table = tournament.table(number);
        page.fill(|form| {
            form.suggest("number", number);
            form.suggest_if_any("name", table.name);
            form.suggest_if_any("terrain", table.terrain);
            form.suggest("closed", table.closed);
        });
    }
    let pending = tournament.pending_arrangements();
    page.show(&Planning {
        page: &page,
        arrangements: pending.map(|(id, one)| (*id, one.in_words(&tournament.roster))).collect(),
        players: tournament
            .roster
            .entrants_by_name()
            .into_iter()
            .filter(|p| p.is_active())
            .map(|p| Choice::player(&tournament.roster, p, ""))
            .collect(),
        rounds: (tournament.coming_round()..=tournament.planned_rounds())
            .filter(|round| tournament.stage_of(*round).format.is_swiss())
            .map(|round| Choice::new(round, format!("Round {round}")))
            .collect(),
    })
}

pub async fn update_table(staff: Staff, query: Query, page: Page) -> Result<HttpResponse> {
    let form = &page.form;
    match async { planning::update_table(&staff, form.required("number")?, table_changes(form)?).await }.await
    {
        Ok(_) => {
            Ok(page.done(&url(&staff, "/desk/planning"), format!("Table {} is saved.", form.text("number"))))
        }
        Err(error) => show(staff, query, page.refusing(error)?).await,
    }
}

pub async fn arrange(staff: Staff, query: Query, page: Page) -> Result<HttpResponse> {
    match async { planning::arrange(&staff, arrangement(&page.form)?).await }.await {
        Ok(_) if staff.tournament().await?.draft().is_some() => Ok(page.warn(
            &url(&staff, "/desk/planning"),
            "It is arranged. The present draft changes only if you draw it again.",
        )),
        Ok(_) => Ok(page.done(&url(&staff, "/desk/planning"), "It is arranged.")),
        Err(error) => show(staff, query, page.refusing(error)?).await,
    }
}

pub async fn cancel(staff: Staff, Id(id): Id, page: Page) -> Result<HttpResponse> {
    page.after(
        planning::cancel(&staff, ArrangementId(id)).await,
        &url(&staff, "/desk/planning"),
        "It is cancelled.",
    )
}

/// Only what was typed: the form is blank, unless it was opened for this very table.
fn table_changes(form: &Fields) -> Result<Patch> {
    let shown = Fields::decode(form.text("shown").as_bytes());
    let is_of_this_table = shown.filled("number") == form.filled("number");
    let mut typed = form.clone();
    typed.keep_only_changes(&if is_of_this_table { shown } else { Fields::default() });
    let mut changes = json!({});
    for text in ["name", "terrain"].into_iter().filter(|text| typed.has(text)) {
        changes[text] = json!(typed.filled(text));
    }
    if typed.has("closed") {
        changes["closed"] = json!(typed.is_on("closed"));
    }
    Patch::new(changes)
}

/// Each kind has a form of its own, whose fields start with its name.
fn arrangement(form: &Fields) -> Result<Arrangement> {
    let player = |field: &str| form.required(field).map(EntryId);
    Ok(match form.text("kind") {
        "bye" => Arrangement::Bye { round: form.required("miss.round")?, player: player("miss.player")? },
        "sit-out" => {
            Arrangement::SitOut { round: form.required("miss.round")?, player: player("miss.player")? }
        }
        "game" => Arrangement::Game {
            round: form.required("game.round")?,
            a: player("game.player")?,
            b: player("game.opponent")?,
            table: form.number("game.table")?,
        },
        "apart" => Arrangement::Apart { a: player("apart.player")?, b: player("apart.other_player")? },
        _ => return Err(Error::invalid("Choose what to arrange.")),
    })
}
