//! Typing in a paper slip: a table's number and its result.

use actix_web::HttpResponse;
use adjutant_domain::commands::results::{Ruling, Seen};
use adjutant_domain::commands::rounds::Target;
use adjutant_domain::scoring::{Outcome, Scoring};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::outcome::{describe_outcome, outcome_remarks};
use adjutant_domain::tournament::round::Round;

use super::{game, overview};
use crate::actions::access::Staff;
use crate::actions::duties::Referee;
use crate::actions::results;
use crate::error::{Error, Result};
use crate::http::Id;
use crate::site::Origin;
use crate::web::forms::score::ScoreForm;
use crate::web::page::{Page, url};
use crate::web::views::GameView;

pub async fn enter(staff: Staff<Referee>, origin: Origin, page: Page) -> Result<HttpResponse> {
    let tournament = staff.tournament().await?;
    let entered = match read(&tournament, &page) {
        Ok((game, outcome)) if game.details.kind.check_outcome(&outcome).is_err() => {
            return ask_for_winner(staff, game, &outcome, page).await;
        }
        Ok((game, outcome)) if game.is_contradicted_by(&outcome) => {
            return query(staff, game, &outcome, page).await;
        }
        Ok((game, outcome)) => {
            let seen = Seen::ButForReports(Some(game.version));
            results::rule(&staff, game.id, Ruling::Enter(Box::new(outcome.clone().into())), seen)
                .await
                .map(|_| (game, outcome))
        }
        Err(error) => Err(error),
    };
    let (game, outcome) = match entered {
        Ok(entered) => entered,
        Err(error) => return overview::show(staff.staff()?, origin, refuse(page, error)?).await,
    };
    let (a, b) = (tournament.roster.name(game.a), tournament.roster.name(game.b));
    let scoring: &Scoring = &tournament.event.settings.scoring;
    let result: String = if scoring.score.used {
        format!("{a} {}, {b} {}{}", outcome.a.vp, outcome.b.vp, outcome_remarks(&outcome, scoring, a, b))
    } else {
        describe_outcome(&outcome, scoring, a, b)
    };
    let saved = format!("Table {}: {result}.", game.table);
    if scoring.points.is_very_high(&outcome) {
        let doubt = "That is a very high score: if it is a slip of the finger, type the table again.";
        return Ok(page.warn(&url(&staff, "/desk"), format!("{saved} {doubt}")));
    }
    Ok(page.done(&url(&staff, "/desk"), saved))
}

/// The next key pressed goes into the table's field, unless a score is at fault, so that must be empty.
fn refuse(mut page: Page, error: Error) -> Result<Page> {
    if !error.field.as_deref().is_some_and(|field| field.ends_with("-slip")) {
        page.form.set("table", "");
    }
    page.refusing(error)
}

fn read<'a>(tournament: &'a Tournament, page: &Page) -> Result<(&'a Game, Outcome)> {
    let round: &Round =
        Target { number: page.form.required("round")?, version: page.version()? }.find(tournament)?;
    let game: &Game = at_table(round, page.form.required("table")?)?;
    let names: [&str; 2] = [game.a, game.b].map(|player| tournament.roster.name(player));
    Ok((game, ScoreForm::new(tournament.event.settings.scorer(), "slip", names).read(&page.form)?))
}

fn at_table(round: &Round, table: u32) -> Result<&Game> {
    round.games().find(|game| game.table == table).ok_or_else(|| {
        let is_unsettled: bool =
            round.matches.iter().any(|met| met.lacks_match_ups() && met.tables().contains(&table));
        let fix: &str = if is_unsettled { "Enter the games of its match first." } else { "Check the slip." };
        Error::invalid(format!("Round {} has no game at table {table}. {fix}", round.number)).at("table")
    })
}

/// A slip that contradicts anything is more likely a mistyped table than a ruling, so it gets a second look.
async fn query(staff: Staff<Referee>, game: &Game, slip: &Outcome, mut page: Page) -> Result<HttpResponse> {
    GameView::new(&*staff.tournament().await?, game).form().fill(&mut page.form, slip);
    page.form.set("version", game.version);
    if game.reports.confirmed.is_some() {
        return game::enter(staff, Id(game.id.0), page).await;
    }
    let doubt = "The slip differs from what was reported for this table. If it is right, confirm it below.";
    game::show(staff, Id(game.id.0), page.refusing(Error::conflict(doubt))?).await
}

/// A slip has room only for the scores, so a level one in a knockout goes on to the game's own form.
async fn ask_for_winner(
    staff: Staff<Referee>,
    game: &Game,
    slip: &Outcome,
    mut page: Page,
) -> Result<HttpResponse> {
    GameView::new(&*staff.tournament().await?, game).form().fill(&mut page.form, slip);
    let question = Error::invalid("A knockout game needs a winner, and this slip gives none. Say who won.");
    game::show(staff, Id(game.id.0), page.refusing(question.at(&format!("winner-{}", game.id)))?).await
}
