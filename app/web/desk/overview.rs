//! The desk: the next thing to do, and the tables that are still out.

use actix_web::HttpResponse;
use adjutant_domain::reporting::Status;
use adjutant_domain::scoring::{PointsScheme, Seat};
use askama::Template;
use chrono::Utc;

use super::game;
use crate::actions::access::Staff;
use crate::actions::duties::{Attend, CheckLists, Referee};
use crate::actions::results::{self, Seen};
use crate::actions::{documents, events, lists};
use crate::error::{Error, Result, check_fresh};
use crate::http::Id;
use crate::model::next_step::NextStep;
use crate::model::round::{Game, Place, Round};
use crate::model::snapshot::Snapshot;
use crate::model::text;
use crate::site::Origin;
use crate::web::forms::score;
use crate::web::page::{EventPage, Page, url};
use crate::web::views::GameView;

const USUAL_ROUND_MINUTES: u32 = 150;

#[derive(Template)]
#[template(path = "desk/overview.html")]
struct Desk<'a> {
    page: &'a EventPage,
    step: NextStep<'a>,
    /// Disputes first, then lone reports, then games in play.
    outstanding: Vec<GameView<'a>>,
    /// Each with the page on which to mend it.
    warnings: Vec<(String, String)>,
    takes_sign_ups: bool,
    /// In the latest round, for staff who also play.
    own_game: Option<GameView<'a>>,
}

pub async fn show(staff: Staff<Attend>, origin: Origin, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let snapshot = &page.snapshot.clone();
    page.form.suggest("minutes", snapshot.pack.minutes().unwrap_or(USUAL_ROUND_MINUTES));
    let games = snapshot.published().iter().flat_map(|round| &round.games);
    let mut unconfirmed: Vec<&Game> = games.filter(|game| game.reports.confirmed.is_none()).collect();
    let urgency = [Status::Disputed, Status::Reported, Status::Open, Status::Postponed];
    unconfirmed.sort_by_key(|game| urgency.iter().position(|status| *status == game.reports.status()));
    let mut warnings = if staff.is_organiser() { warnings(snapshot, &origin) } else { Vec::new() };
    if staff.has_duty::<CheckLists>() {
        let unapproved = lists::states(&staff).await?.warning(&snapshot.roster);
        warnings.extend(unapproved.map(|warning| (warning, "/desk/lists".to_owned())));
    }
    page.show(&Desk {
        page: &page,
        step: snapshot.next_step(),
        outstanding: unconfirmed.into_iter().map(|game| GameView::new(snapshot, game)).collect(),
        warnings: if snapshot.event.closed { Vec::new() } else { warnings },
        own_game: match staff
            .plays_as()
            .zip(snapshot.published().last())
            .map(|(own, round)| round.place_of(own))
        {
            Some(Place::Table(game, _)) => Some(GameView::new(snapshot, game)),
            _ => None,
        },
        takes_sign_ups: snapshot.event.takes_sign_ups(Utc::now()),
    })
}

/// Takes one paper slip: a table's number and its two scores.
pub async fn enter_slip(staff: Staff<Referee>, origin: Origin, mut page: Page) -> Result<HttpResponse> {
    let snapshot = staff.snapshot().await?;
    let slip = || -> Result<_> {
        let round = snapshot.round(page.form.required("round")?)?;
        check_fresh(&format!("Round {}", round.number), page.version()?, round.version)?;
        Ok((at_table(round, page.form.required("table")?)?, score::read(&page.form, "slip")?))
    };
    let (game, outcome) = match slip() {
        Ok(slip) => slip,
        Err(error) => return show(staff.staff()?, origin, page.refusing(error)?).await,
    };
    // A slip that contradicts anything is more likely a mistyped table than a ruling, so it gets a second look.
    let mut claims = Seat::BOTH.into_iter().filter_map(|seat| game.reports.claim(seat));
    let is_expected = match game.reports.outcome() {
        Some(confirmed) => *confirmed == outcome,
        None => !game.has_reports() || claims.any(|claim| claim.outcome == outcome),
    };
    if !is_expected {
        score::fill(&mut page.form, game.id, &outcome);
        page.form.set("version", game.version);
        if game.reports.confirmed.is_some() {
            return game::enter(staff, Id(game.id.0), page).await;
        }
        let query = Error::conflict(
            "The slip differs from what was reported for this table. If it is right, confirm it below.",
        );
        return game::show(staff, Id(game.id.0), page.refusing(query)?).await;
    }
    match results::enter(&staff, game.id, outcome.into(), Seen::ButForReports(Some(game.version))).await {
        Ok(_) => {
            let (a, b) = (snapshot.roster.name(game.a), snapshot.roster.name(game.b));
            let saved = format!("Table {}: {a} {}, {b} {}.", game.table, outcome.a.vp, outcome.b.vp);
            Ok(match snapshot.event.settings.scoring.points {
                PointsScheme::VictoryPoints { max: Some(most), .. } if outcome.a.vp.max(outcome.b.vp) > most.max(1) * 3 => {
                    page.warn(&url(&staff, "/desk"), format!("{saved} That is a very high score: if it is a slip of the finger, type the table again."))
                }
                _ => page.done(&url(&staff, "/desk"), saved),
            })
        }
        Err(error) => show(staff.staff()?, origin, page.refusing(error)?).await,
    }
}

pub async fn close(staff: Staff, page: Page) -> Result<HttpResponse> {
    let closed = events::close(&staff, page.version()?).await;
    page.after(closed, &url(&staff, "/desk"), "The event is closed, and its standings are final.")
}

pub async fn reopen(staff: Staff, page: Page) -> Result<HttpResponse> {
    page.after(
        events::reopen(&staff, page.version()?).await,
        &url(&staff, "/desk"),
        "The event is open again.",
    )
}

fn at_table(round: &Round, table: u32) -> Result<&Game> {
    round.games.iter().find(|game| game.table == table).ok_or_else(|| {
        Error::invalid(format!("Round {} has no game at table {table}. Check the slip.", round.number))
            .at("table")
    })
}

fn warnings(snapshot: &Snapshot, origin: &Origin) -> Vec<(String, String)> {
    let mut warnings: Vec<(String, String)> = Vec::new();
    if let Some(printed) =
        snapshot.event.hall.printed_origin.as_ref().filter(|printed| **printed != origin.url)
    {
        let now = if origin.is_reachable {
            format!("is now at {}", origin.url)
        } else {
            "cannot be reached by phones".to_owned()
        };
        let warning = format!(
            "The printed links lead to {printed}, but Adjutant {now}. One new wall QR code puts that right."
        );
        warnings.push((warning, "/desk/hall".to_owned()));
    }
    if let Some(round) = snapshot.rounds.last() {
        let (review, page) = (snapshot.review(round, true), format!("/desk/rounds/{}", round.number));
        warnings.extend(review.blockers(round).map(|warning| (warning, page.clone())));
        let unpaired = snapshot.unpaired(round);
        if !unpaired.is_empty() && (!round.published || round.awaited().next().is_some()) {
            let names = text::list(unpaired.iter().map(|player| player.name()));
            warnings.push((format!("Unpaired in round {}: {names}.", round.number), page));
        }
    }
    warnings.extend(snapshot.cautions().into_iter().map(|caution| (caution, "/desk/settings".to_owned())));
    if snapshot.pack.years().is_some() && snapshot.event.settings.period.is_none() {
        let warning = "Set the year and theatre: scenario modifiers and list budgets depend on them.";
        warnings.push((warning.to_owned(), "/desk/settings".to_owned()));
    }
    let unprintable = documents::unprintable_names(snapshot);
    if !unprintable.is_empty() {
        let warning = format!(
            "Some letters in {} cannot be printed, and will show as “�” on paper.",
            text::list(unprintable)
        );
        warnings.push((warning, "/desk/players".to_owned()));
    }
    warnings
}

impl Desk<'_> {
    fn may_take_step(&self) -> bool {
        self.page.visit.is_organiser()
            || (self.page.is_referee() && matches!(self.step, NextStep::CollectResults(_)))
    }
}
