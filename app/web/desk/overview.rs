//! The desk: the next thing to do, and the tables without a result.

use actix_web::HttpResponse;
use adjutant_domain::formats::{MOST_STAGES, Suggestion};
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::desk::{Concern, Warning};
use adjutant_domain::tournament::intake::{Candidate, Intake};
use adjutant_domain::tournament::labels::{group_place_label, place_label};
use adjutant_domain::tournament::league::Progress;
use adjutant_domain::tournament::lineup::group_name;
use adjutant_domain::tournament::next_step::NextStep;
use adjutant_domain::tournament::round::Place;
use askama::Template;
use chrono::Utc;

use crate::actions::access::Staff;
use crate::actions::duties::{Attend, CheckLists};
use crate::actions::{documents, events, lists, outbox};
use crate::error::Result;
use crate::site::Origin;
use crate::web::forms::score::ScoreForm;
use crate::web::matches::view::MatchView;
use crate::web::page::{EventPage, Page, url};
use crate::web::views::GameView;

const USUAL_ROUND_MINUTES: u32 = 150;

#[derive(Template)]
#[template(path = "desk/overview.html")]
struct Desk<'a> {
    page: &'a EventPage,
    step: NextStep<'a>,
    /// If the next draw begins a later stage.
    intake: Option<Intake<'a>>,
    league: Progress,
    /// Disputes first, then lone reports, then games in play.
    outstanding: Vec<GameView<'a>>,
    /// Team matches that lack some of their games.
    unsettled: Vec<MatchView<'a>>,
    /// Each with the page on which to fix it.
    warnings: Vec<(String, String)>,
    takes_sign_ups: bool,
    /// In the latest round, for staff who also play.
    own_game: Option<GameView<'a>>,
}

pub async fn show(staff: Staff<Attend>, origin: Origin, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = &page.tournament.clone();
    page.form.suggest("minutes", tournament.pack.minutes().unwrap_or(USUAL_ROUND_MINUTES));

    let mut warnings = if staff.is_organiser() { warnings(tournament, &origin) } else { Vec::new() };
    if staff.has_duty::<CheckLists>() {
        let reminders = lists::states(&staff).await?.reminders(tournament);
        warnings.extend(reminders.into_iter().map(|reminder| (reminder, "/desk/lists".to_owned())));
    }
    if staff.is_organiser() {
        warnings.extend(outbox::warning(&staff).await?.map(|warning| (warning, "/desk/mail".to_owned())));
    }
    let step: NextStep<'_> = tournament.next_step();
    let unsettled = tournament.without_match_ups().into_iter().map(|teams| MatchView::new(tournament, teams));
    let outstanding =
        tournament.outstanding(Utc::now()).into_iter().map(|game| GameView::new(tournament, game));
    page.show(&Desk {
        page: &page,
        step,
        intake: intake(tournament, step),
        league: tournament.league_progress(tournament.league()),
        unsettled: unsettled.collect(),
        outstanding: outstanding.collect(),
        warnings: if tournament.event.closed { Vec::new() } else { warnings },
        own_game: own_game(&staff, tournament),
        takes_sign_ups: tournament.event.takes_sign_ups(Utc::now()),
    })
}

pub async fn close(staff: Staff, page: Page) -> Result<HttpResponse> {
    if let Some(loss) = staff.tournament().await?.loss_by_closing() {
        staff.confirm_loss(&loss)?;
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

fn intake<'a>(tournament: &'a Tournament, step: NextStep<'_>) -> Option<Intake<'a>> {
    let NextStep::Draw(round) = step else { return None };
    let stage: u32 = tournament.stage_of(round).number;
    (stage > tournament.latest_stage()).then(|| tournament.intake(stage))
}

fn own_game<'a>(staff: &Staff<Attend>, tournament: &'a Tournament) -> Option<GameView<'a>> {
    match tournament.current_round()?.place_of(staff.staff_seated_as()?) {
        Place::Table(game, _) => Some(GameView::new(tournament, game)),
        _ => None,
    }
}

fn warnings(tournament: &Tournament, origin: &Origin) -> Vec<(String, String)> {
    let mut warnings: Vec<(String, String)> = Vec::new();
    if let Some(printed) =
        tournament.event.hall.printed_origin.as_ref().filter(|printed| **printed != origin.url)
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
    for Warning { text, concerns } in tournament.warnings() {
        let page: String = match concerns {
            Concern::Round(number) => format!("/desk/rounds/{number}"),
            Concern::Settings => "/desk/settings".to_owned(),
            Concern::Draw => "/desk/settings/draw".to_owned(),
            Concern::Factions => "/desk/settings/factions".to_owned(),
            Concern::Players => "/desk/players".to_owned(),
            Concern::Teams => "/desk/teams".to_owned(),
            Concern::Match(id) => format!("/desk/matches/{id}"),
        };
        warnings.push((text, page));
    }
    let unprintable = documents::unprintable_names(tournament);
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
        self.page.visit.is_organiser() || (self.page.is_referee() && self.is_playing())
    }

    fn is_playing(&self) -> bool {
        matches!(self.step, NextStep::CollectResults(_) | NextStep::NameWinner(_) | NextStep::RunLeague)
    }

    /// A hint for round 1, if the Swiss rounds are too few to find one winner and no cut follows.
    fn usual_rounds(&self) -> Option<u32> {
        let tournament: &Tournament = &self.page.tournament;
        let usual: u32 = Suggestion::for_field(tournament.roster.field().count()).swiss_rounds;
        let is_plain: bool = tournament.rounds.is_empty() && tournament.event.settings.is_all_swiss();
        (is_plain && usual > tournament.event.settings.rounds).then_some(usual)
    }

    fn can_add_cut(&self) -> bool {
        let formats = self.page.event().settings.formats();
        formats.len() < MOST_STAGES && formats.iter().all(|format| format.knockout().is_none())
    }

    /// What a candidate for the next stage has done in this one.
    fn merit(&self, candidate: &Candidate<'_>) -> String {
        let Some(row) = candidate.row else { return String::new() };
        let group =
            row.group().map(|own| format!("{}, place {}", group_name(own.group), group_place_label(row)));
        let place: String = group.unwrap_or_else(|| format!("Place {}", place_label(row)));
        format!("{place} · {} {}", row.points, if row.points == 1 { "point" } else { "points" })
    }
}
