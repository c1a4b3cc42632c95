//! One round, from its draw to its deletion.

use actix_web::HttpResponse;
use adjutant_domain::commands::rounds::Target;
use adjutant_domain::formats::Format;
use adjutant_domain::pairing::ByeReason;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::lineup::{Lineup, group_name};
use adjutant_domain::tournament::review::Review;
use adjutant_domain::tournament::round::{Benched, Round};
use adjutant_domain::tournament::tree::Part;
use askama::Template;

use super::PlayerChoices;
use crate::actions::access::Staff;
use crate::actions::duties::Attend;
use crate::actions::rounds::{self, NewRound};
use crate::error::Result;
use crate::http::Number;
use crate::web::forms::Choice;
use crate::web::matches::view::MatchView;
use crate::web::page::{EventPage, Page, redirect, url};
use crate::web::views::GameView;

#[derive(Template)]
#[template(path = "desk/round.html")]
struct RoundPage<'a> {
    page: &'a EventPage,
    round: &'a Round,
    review: &'a Review,
    games: Vec<GameView<'a>>,
    matches: Vec<MatchView<'a>>,
    /// Each with why they are not at a table, and whether the round says so or just leaves them out.
    without_game: Vec<(&'a Entry, String, bool)>,
    players: PlayerChoices,
    format: Format,
    /// Whether it can be unpublished or deleted. For a league, that takes all its rounds.
    can_be_taken_back: bool,
    has_results: bool,
    /// For the draft that begins a round robin: each group's name and players.
    groups: Vec<(Choice, Vec<String>)>,
    /// For the draft of a knockout's round.
    bracket: Vec<Part>,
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
    let format: Format = tournament.format_of(round);
    page.show(&RoundPage {
        page: &page,
        round,
        review: &review,
        games: GameView::all(tournament, round, &review),
        matches: MatchView::all(tournament, round, &review),
        without_game: benched.chain(unpaired).collect(),
        players: PlayerChoices::new(tournament, round),
        format,
        can_be_taken_back: tournament.can_take_back(round),
        has_results: tournament.rounds.iter().any(|later| later.number >= number && later.has_results()),
        groups: groups(tournament, round),
        bracket: if round.published {
            Vec::new()
        } else {
            tournament.tree_of(tournament.rounds_of(round.stage))
        },
    })
}

fn groups(tournament: &Tournament, round: &Round) -> Vec<(Choice, Vec<String>)> {
    let lineup = round.lineup.as_ref().filter(|lineup| lineup.has_groups() && !round.published);
    let mut groups: Vec<(Choice, Vec<String>)> = Vec::new();
    for (players, number) in lineup.map(Lineup::groups).unwrap_or_default().into_iter().zip(1..) {
        let players = players.into_iter().filter_map(|id| tournament.roster.get(id));
        let names: Vec<String> =
            players.map(|player| Choice::player(&tournament.roster, player, "").label).collect();
        groups.push((Choice::new(number, group_name(number)), names));
    }
    groups
}

impl RoundPage<'_> {
    fn group_choices(&self) -> Vec<Choice> {
        self.groups.iter().map(|(group, _)| Choice::new(&group.value, &group.label)).collect()
    }

    fn can_pair(&self) -> bool {
        self.page.tournament.can_pair_in(self.round)
    }

    fn can_take_back(&self, player: &Entry) -> bool {
        self.round.benched(player.id) != Some(Benched::Bye { why: ByeReason::Bracket })
    }

    /// What publishing, unpublishing and deleting act on.
    fn subject(&self) -> String {
        if self.format.is_league() {
            "the league".to_owned()
        } else {
            self.page.tournament.round_phrase(self.round.number)
        }
    }
}

pub async fn create(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let new = NewRound { games: page.form.is_on("by_hand").then(Vec::new), ..NewRound::default() };
    match rounds::create(&staff, number, new).await {
        Ok(()) => Ok(redirect(&own_url(&staff, number))),
        Err(error) => page.turn_back(&url(&staff, "/desk"), error),
    }
}

pub async fn redraw(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let opposite_sides = page.form.has("opposite_sides").then(|| page.form.is_on("opposite_sides"));
    let drawn = rounds::redraw(&staff, target(&page, number)?, opposite_sides).await;
    let done = match drawn {
        Ok(false) => {
            "Nothing has changed: the same players, results and seed always give the same draw.".to_owned()
        }
        _ => "The draft is drawn again.".to_owned(),
    };
    page.after(drawn, &own_url(&staff, number), done)
}

pub async fn publish(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let published = rounds::publish(&staff, target(&page, number)?).await;
    let next = if published.is_ok() { url(&staff, "/desk") } else { own_url(&staff, number) };
    let done: String = if is_league(&staff, number).await? {
        "The league is published. Players can see all their games.".to_owned()
    } else {
        format!("{} is published. Players can see their tables.", subject(&staff, number).await?)
    };
    page.after(published, &next, done)
}

pub async fn unpublish(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let subject: String = subject(&staff, number).await?;
    let unpublished = rounds::unpublish(&staff, target(&page, number)?).await;
    page.after(unpublished, &own_url(&staff, number), format!("{subject} is a draft again."))
}

pub async fn delete(staff: Staff, Number(number): Number, page: Page) -> Result<HttpResponse> {
    let subject: String = subject(&staff, number).await?;
    let deleted = rounds::delete(&staff, target(&page, number)?, page.form.is_on("with_results")).await;
    let next = if deleted.is_ok() { url(&staff, "/desk") } else { own_url(&staff, number) };
    page.after(deleted, &next, format!("{subject} is deleted."))
}

async fn is_league(staff: &Staff, number: u32) -> Result<bool> {
    Ok(staff.tournament().await?.stage_of(number).format.is_league())
}

/// "Round 3", "The league" or "The draw for the semi-finals", which all take "is".
pub async fn subject(staff: &Staff, number: u32) -> Result<String> {
    let tournament = staff.tournament().await?;
    let phrase: String = tournament.round_phrase(number);
    Ok(match tournament.stage_of(number).format {
        Format::League(_) => "The league".to_owned(),
        Format::Knockout(_) => format!("The draw for {phrase}"),
        _ => format!("Round {number}"),
    })
}

pub fn target(page: &Page, number: u32) -> Result<Target> {
    Ok(Target { number, version: page.version()? })
}

pub fn own_url(staff: &Staff, number: u32) -> String {
    url(staff, &format!("/desk/rounds/{number}"))
}
