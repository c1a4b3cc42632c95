//! The desk: the next thing to do, and the tables that are still out.

use actix_web::HttpResponse;
use adjutant_domain::reporting::Status;
use askama::Template;
use chrono::Utc;

use crate::actions::access::Staff;
use crate::actions::duties::{Attend, CheckLists};
use crate::actions::{documents, events, lists, outbox};
use crate::error::Result;
use crate::model::next_step::NextStep;
use crate::model::player::Player;
use crate::model::round::{Game, Place, Round};
use crate::model::snapshot::Snapshot;
use crate::model::text;
use crate::site::Origin;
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
        let reminders = lists::states(&staff).await?.reminders(snapshot);
        warnings.extend(reminders.map(|reminder| (reminder, "/desk/lists".to_owned())));
    }
    if staff.is_organiser() {
        warnings.extend(outbox::warning(&staff).await?.map(|warning| (warning, "/desk/mail".to_owned())));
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

pub async fn close(staff: Staff, page: Page) -> Result<HttpResponse> {
    let snapshot = staff.snapshot().await?;
    let unplayed = snapshot.unplayed();
    if !unplayed.is_empty() && !snapshot.event.closed && !snapshot.published().iter().any(Round::is_in_play) {
        staff.confirm_loss(&format!(
            "{} Closing makes the standings final as they are now.",
            unplayed.join(" ")
        ))?;
    }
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
        if !unpaired.is_empty() && (!round.published || round.is_in_play()) {
            let names = text::list(unpaired.iter().map(|player| player.name()));
            warnings.push((format!("Unpaired in round {}: {names}.", round.number), page));
        }
    }
    warnings.extend(snapshot.cautions().into_iter().map(|caution| (caution, "/desk/settings".to_owned())));
    warnings.extend(without_a_side(snapshot).map(|warning| (warning, "/desk/players".to_owned())));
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

/// Where sides are kept apart and others have one, a player with none has probably been overlooked.
fn without_a_side(snapshot: &Snapshot) -> Option<String> {
    let has_side = |player: &&Player| player.armies().any(|(_, army)| army.side(&snapshot.pack).is_some());
    let (with, without): (Vec<&Player>, Vec<&Player>) = snapshot.roster.field().partition(has_side);
    let is_odd = snapshot.event.settings.pairing.opposite_sides && !with.is_empty() && !without.is_empty();
    is_odd.then(|| {
        let names = text::list(without.iter().map(|player| player.name()));
        format!("With no nation or side, {names} can be drawn against anyone.")
    })
}

impl Desk<'_> {
    fn may_take_step(&self) -> bool {
        self.page.visit.is_organiser()
            || (self.page.is_referee() && matches!(self.step, NextStep::CollectResults(_)))
    }
}
