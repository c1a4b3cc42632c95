//! One round, from its draw to its deletion.

use std::collections::HashMap;

use actix_web::HttpResponse;
use adjutant_domain::commands::rounds::Target;
use adjutant_domain::ids::PlayerId;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::player::Player;
use adjutant_domain::tournament::review::Review;
use adjutant_domain::tournament::round::{Benched, Round};
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::duties::Attend;
use crate::actions::rounds::{self, NewRound};
use crate::error::Result;
use crate::http::Number;
use crate::web::forms::Choice;
use crate::web::page::{EventPage, Page, redirect, url};
use crate::web::views::GameView;

#[derive(Template)]
#[template(path = "desk/round.html")]
struct RoundPage<'a> {
    page: &'a EventPage,
    round: &'a Round,
    review: &'a Review,
    games: Vec<GameView<'a>>,
    /// Each with why they are not at a table, and whether the round says so or just leaves them out.
    without_game: Vec<(&'a Player, String, bool)>,
    players: PlayerChoices,
    is_latest: bool,
}

/// The players whom an edit of a round can name, each with where they are now.
pub struct PlayerChoices {
    pub everyone: Vec<Choice>,
    pub free: Vec<Choice>,
}

impl PlayerChoices {
    pub fn new(tournament: &Tournament, round: &Round) -> Self {
        let seated = round.games().flat_map(|game| [(game.a, game.table), (game.b, game.table)]);
        let tables: HashMap<PlayerId, u32> = seated.collect();
        let bench: HashMap<PlayerId, Benched> = round.bench.iter().copied().collect();
        let mut choices = Self { everyone: Vec::new(), free: Vec::new() };
        for player in tournament.roster.by_name() {
            let place = match (tables.get(&player.id), bench.get(&player.id)) {
                (Some(table), _) => format!("table {table}"),
                (_, Some(why)) => why.label().to_lowercase(),
                _ => player.badge().unwrap_or("unpaired").to_owned(),
            };
            choices.everyone.push(Choice::player(&tournament.roster, player, &place));
            if player.is_active() && !tables.contains_key(&player.id) {
                choices.free.push(Choice::player(&tournament.roster, player, &place));
            }
        }
        choices
    }
}

pub async fn show(staff: Staff<Attend>, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&staff).await?;
    let tournament = &page.tournament.clone();
    let round = tournament.round(number)?;
    page.form.suggest("opposite_sides", round.opposite_sides);
    let review = rounds::review(&staff, tournament, round).await?;
    let benched = round.bench.iter().filter_map(|(id, why)| {
        let reason = if let Benched::Bye { why } = why { format!("Bye: {why}") } else { why.label() };
        Some((tournament.roster.get(*id)?, reason, true))
    });
    let unpaired = tournament
        .unpaired(round)
        .into_iter()
        .map(|player| (player, "Unpaired: scores nothing".to_owned(), false));
    page.show(&RoundPage {
        page: &page,
        round,
        review: &review,
        games: GameView::all(tournament, round, &review),
        without_game: benched.chain(unpaired).collect(),
        players: PlayerChoices::new(tournament, round),
        is_latest: number + 1 == tournament.next_round(),
    })
}

pub async fn create(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let new = NewRound { games: page.form.is_on("by_hand").then(Vec::new), ..NewRound::default() };
    match rounds::create(&staff, number, new).await {
        Ok(()) => Ok(redirect(&own_url(&staff, number))),
        refused => page.after(refused, &url(&staff, "/desk"), ""),
    }
}

pub async fn redraw(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let opposite_sides = page.form.has("opposite_sides").then(|| page.form.is_on("opposite_sides"));
    let drawn = rounds::redraw(&staff, target(&page, number)?, opposite_sides).await;
    let done = match drawn {
        Ok(false) => {
            "Nothing has changed: the same players, results and seed always give the same draw.".to_owned()
        }
        _ => format!("Round {number} is drawn again."),
    };
    page.after(drawn, &own_url(&staff, number), done)
}

pub async fn publish(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let published = rounds::publish(&staff, target(&page, number)?).await;
    let next = if published.is_ok() { url(&staff, "/desk") } else { own_url(&staff, number) };
    page.after(published, &next, format!("Round {number} is published. Players can see their tables."))
}

pub async fn unpublish(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let unpublished = rounds::unpublish(&staff, target(&page, number)?).await;
    page.after(unpublished, &own_url(&staff, number), format!("Round {number} is a draft again."))
}

pub async fn delete(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let deleted = rounds::delete(&staff, target(&page, number)?, page.form.is_on("with_results")).await;
    let next = if deleted.is_ok() { url(&staff, "/desk") } else { own_url(&staff, number) };
    page.after(deleted, &next, format!("Round {number} is deleted."))
}

pub fn target(page: &Page, number: u32) -> Result<Target> {
    Ok(Target { number, version: page.version()? })
}

pub fn own_url(staff: &Staff, number: u32) -> String {
    url(staff, &format!("/desk/rounds/{number}"))
}
