//! One game: its result, and what to do when it does not go to plan.

use actix_web::HttpResponse;
use adjutant_domain::commands::results::{Ruling, Seen};
use adjutant_domain::ids::GameId;
use adjutant_domain::reporting::SetPoints;
use adjutant_domain::scoring::{Outcome, Seat};
use adjutant_domain::tournament::correction::Consequences;
use adjutant_domain::tournament::game::{Game, GameKind};
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::outcome::describe_outcome;
use adjutant_domain::tournament::round::Round;
use askama::Template;

use super::PlayerChoices;
use crate::actions::access::Staff;
use crate::actions::duties::Referee;
use crate::actions::{results, set_up};
use crate::error::Result;
use crate::http::{Fields, Id};
use crate::web::forms::Choice;
use crate::web::matches::view::MatchView;
use crate::web::page::{EventPage, Page, url};
use crate::web::views::{GameView, remarks_for_staff};

#[derive(Template)]
#[template(path = "desk/game.html")]
struct GamePage<'a> {
    page: &'a EventPage,
    round: &'a Round,
    view: GameView<'a>,
    /// The team match that it is one game of.
    in_match: Option<MatchView<'a>>,
    own_players: Vec<Choice>,
    everyone: Vec<Choice>,
    remedies: Vec<Choice>,
}

#[derive(Template)]
#[template(path = "desk/correction.html")]
struct Correction<'a> {
    page: &'a EventPage,
    view: GameView<'a>,
    corrected: String,
    consequences: Consequences,
    /// The corrected scores, to send again.
    fields: Fields,
}

pub async fn show(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    let game = tournament.game(GameId(id))?;
    let round = tournament.round(game.round)?;
    let mut view = GameView::new(&tournament, game);
    if let Some(outcome) = game.reports.outcome() {
        view.form().fill(&mut page.form, outcome);
    }
    for seat in Seat::BOTH {
        let points: Option<i32> = game.reports.points(tournament.event.settings.scorer(), seat);
        page.form.suggest_if_any(seat.pick("points-a", "points-b"), points);
    }
    page.form.suggest_if_any("reason", game.reports.set_points().map(|set| &set.reason));
    view.remarks = remarks_for_staff(&tournament, round, game.id);
    if let Some(dropped) =
        view.seats().iter().find(|seat| tournament.roster.get(seat.id).is_some_and(|p| !p.is_active()))
    {
        page.form.suggest("absent_player", dropped.id);
    }
    let choices: PlayerChoices = PlayerChoices::new(&tournament, round);
    let (remedies, everyone): (Vec<Choice>, Vec<Choice>) =
        (choices.remedies(&tournament, round), choices.everyone);
    let in_match: Option<MatchView<'_>> =
        round.match_with(game.id).and_then(Match::teams).map(|teams| MatchView::new(&tournament, teams));
    let own_players = view.seats().map(|seat| Choice::new(seat.id, seat.name)).into();
    page.show(&GamePage { page: &page, round, view, in_match, own_players, everyone, remedies })
}

/// A change to a confirmed result is shown first, with who would move, and saved only when sent again.
pub async fn enter(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let tournament = staff.tournament().await?;
    let game = tournament.game(GameId(id))?;
    let outcome = match GameView::new(&tournament, game).form().read(&page.form) {
        Ok(outcome) => outcome,
        Err(error) => return show(staff, Id(id), page.refusing(error)?).await,
    };
    let is_correction = game.reports.outcome().is_some_and(|confirmed| *confirmed != outcome);
    if is_correction && !page.form.is_on("previewed") {
        return match tournament.consequences_if(game, outcome.clone()) {
            Ok(consequences) => preview(&page.within(&staff).await?, game, outcome, consequences),
            Err(refusal) => show(staff, Id(id), page.refusing(refusal.into())?).await,
        };
    }
    let label: String = GameView::new(&tournament, game).label();
    match results::rule(
        &staff,
        game.id,
        Ruling::Enter(Box::new(outcome.into())),
        Seen::ButForReports(page.version()?),
    )
    .await
    {
        Ok(_) if is_correction => Ok(page.done(&url(&staff, "/desk"), format!("{label} is corrected."))),
        Ok(_) => Ok(page.done(&url(&staff, "/desk"), format!("{label} is confirmed."))),
        Err(error) => show(staff, Id(id), page.refusing(error)?).await,
    }
}

pub async fn accept(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let seat = if page.form.text("from") == "b" { Seat::B } else { Seat::A };
    let accepted =
        results::rule(&staff, GameId(id), Ruling::Accept(Some(seat)), Seen::Exactly(page.version()?)).await;
    let tournament = staff.tournament().await?;
    let label = accepted.as_ref().map(|game| GameView::new(&tournament, game).label());
    let done: String = format!("{} is confirmed.", label.unwrap_or_default());
    page.after(accepted, &url(&staff, "/desk"), done)
}

pub async fn clear(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let cleared = results::rule(&staff, GameId(id), Ruling::Clear, Seen::Exactly(page.version()?)).await;
    page.after(cleared, &url(&staff, &format!("/desk/games/{id}")), "The result and reports are cleared.")
}

/// With `by_rules`, takes the set points away.
pub async fn set_points(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let form: &Fields = &page.form;
    let saved = async {
        let mut points: Option<SetPoints> = None;
        if !form.is_on("by_rules") {
            let (a, b) = (form.required("points-a")?, form.required("points-b")?);
            points = Some(SetPoints { a, b, reason: form.text("reason").to_owned() });
        }
        results::rule(&staff, GameId(id), Ruling::SetPoints(points), Seen::Exactly(page.version()?)).await
    };
    match saved.await {
        Ok(_) => Ok(page.done(&url(&staff, &format!("/desk/games/{id}")), "The game’s points are saved.")),
        Err(error) => show(staff, Id(id), page.refusing(error)?).await,
    }
}

pub async fn postpone(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let postponed = page.form.is_on("postponed");
    let ruling: Ruling = if postponed { Ruling::Postpone } else { Ruling::Resume };
    let saved = results::rule(&staff, GameId(id), ruling, Seen::ButForReports(page.version()?)).await;
    let done = if postponed {
        match saved.as_ref().map(|game| game.details.kind) {
            Ok(GameKind::League) => "The game is postponed, and has no date to be played by.",
            Ok(GameKind::Knockout | GameKind::InKnockoutMatch) => {
                "The game is postponed. The next round must wait for its winner."
            }
            _ => "The game is postponed, and does not hold up the next draw.",
        }
    } else {
        "The game is on again."
    };
    page.after(saved, &url(&staff, "/desk"), done)
}

pub async fn take_back(staff: Staff<Referee>, Id(id): Id, page: Page) -> Result<HttpResponse> {
    let undone = set_up::take_back(&staff, GameId(id), page.form.number("steps_done")?).await;
    page.after(undone, &url(&staff, &format!("/games/{id}")), "The last step is taken back.")
}

fn preview(
    page: &EventPage,
    game: &Game,
    outcome: Outcome,
    consequences: Consequences,
) -> Result<HttpResponse> {
    let view = GameView::new(&page.tournament, game);
    let mut fields = Fields::default();
    view.form().fill(&mut fields, &outcome);
    let corrected = describe_outcome(&outcome, &page.event().settings.scoring, view.a.name, view.b.name);
    page.show(&Correction { page, view, corrected, consequences, fields })
}
