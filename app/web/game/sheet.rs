//! The score sheet: players say what happened, and it adds itself up.

use actix_web::HttpResponse;
use adjutant_domain::ids::GameId;
use adjutant_domain::rulesets::FieldKind;
use adjutant_domain::scoring::Seat;
use askama::Template;

use super::Tally;
use super::filler::{Filler, Half, field_name};
use crate::actions::access::Participant;
use crate::actions::reports;
use crate::error::{Error, Result};
use crate::http::{Fields, Id, Query};
use crate::web::forms::{Choice, score};
use crate::web::page::{EventPage, Page};
use crate::web::player::{self, Sender};
use crate::web::views::GameView;

#[derive(Template)]
#[template(path = "game/sheet.html")]
struct SheetPage<'a> {
    page: &'a EventPage,
    view: &'a GameView<'a>,
    /// The scenarios and roles that the game can have had.
    situations: Vec<Choice>,
    objectives: Vec<Choice>,
    /// Absent until the situation is known.
    sheet: Option<(Vec<Half>, Tally)>,
    /// The heading that the lines on the page belong to.
    lines_for: String,
    /// What was typed for another scenario, kept in case that one is chosen again.
    carried: Vec<(&'a String, &'a String)>,
    basis: String,
    is_open: bool,
}

/// `?situation=` and `?objectives=` choose the heading, where the set-up has not.
pub async fn show(player: Participant, Id(id): Id, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&player).await?;
    let tournament = page.tournament.clone();
    let filler = Filler::new(&player, &tournament, GameId(id)).await?;
    let view = GameView::new(&tournament, filler.game);
    query.pairs().for_each(|(name, value)| page.form.suggest(name, value));
    filler.suggest(&mut page.form);

    let read = filler.read(&page.form)?;
    let lines_for = read.as_ref().map(|(report, _)| filler.lines_for(report)).unwrap_or_default();
    let carried = carried(&page.form, read.as_ref().map_or(&[], |(_, halves)| halves));
    let sheet: Option<(Vec<Half>, Tally)> =
        read.map(|(report, halves)| (halves, filler.tally(&tournament, report)));
    page.show(&SheetPage {
        page: &page,
        view: &view,
        situations: filler.situations(view.names()),
        objectives: filler.objectives(),
        sheet,
        lines_for,
        carried,
        basis: player::basis(filler.game, player.seat_holder()),
        is_open: filler.game.reports.is_open_to(filler.seat) && !tournament.event.closed,
    })
}

/// Reports the sheet, or with `add_up` only shows its total.
pub async fn send(sender: Sender, Id(id): Id, query: Query, page: Page) -> Result<HttpResponse> {
    let player = sender.player.clone();
    if page.form.is_on("add_up") {
        return show(player, Id(id), query, page).await;
    }
    let tournament = player.tournament().await?;
    let report = async {
        let filler = Filler::new(&player, &tournament, GameId(id)).await?;
        let (report, _) =
            filler.read(&page.form)?.ok_or_else(|| Error::invalid("Choose the scenario first."))?;
        if page.form.has("lines_for") && !page.form.is("lines_for", &filler.lines_for(&report)) {
            return Err(Error::conflict(
                "The scenario or its objectives changed, and so did the sheet. Check it, and report it again.",
            ));
        }
        reports::report(&player, GameId(id), report, sender.seen(GameId(id), page.version()?).await?).await
    };
    match report.await {
        Ok(game) => Ok(player::reported(&page, &player, &game)),
        Err(error) => show(player, Id(id), query, page.refusing(score::at_own_field(error, id))?).await,
    }
}

/// The lines that the form was sent with, and has no field for now.
fn carried<'a>(form: &'a Fields, halves: &[Half]) -> Vec<(&'a String, &'a String)> {
    let mut lines: Vec<(&String, &String)> = Vec::new();
    for (name, typed) in form.pairs().filter(|_| form.has("version")) {
        let is_line = Seat::BOTH.iter().any(|seat| name.starts_with(&field_name(*seat, "")));
        let is_shown = halves.iter().flat_map(|half| &half.fields).any(|(shown, _)| shown == name);
        if is_line && !is_shown && !typed.is_empty() {
            lines.push((name, typed));
        }
    }
    lines
}
