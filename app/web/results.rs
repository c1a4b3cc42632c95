//! The standings, how each player's came about, and the event in figures.

use actix_web::HttpResponse;
use adjutant_domain::ids::PlayerId;
use adjutant_domain::standings::{Line, Row, Term};
use adjutant_domain::tournament::player::Player;
use adjutant_domain::tournament::prizes::{Adjustment, Award};
use adjutant_domain::tournament::round::{Benched, Round};
use adjutant_domain::tournament::standings::{Standings, figure_label, line_label, place_label};
use adjutant_domain::tournament::statistics::Statistics;
use askama::Template;

use super::chart::Chart;
use super::page::{EventPage, Page};
use crate::actions::access::Visit;
use crate::actions::{documents, prizes};
use crate::error::{Error, Result};
use crate::http::{Id, Query};

#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage<'a> {
    page: &'a EventPage,
    standings: &'a Standings<'a>,
    rows: Vec<RowView<'a>>,
    awards: Vec<Award>,
    unprintable: Vec<&'a str>,
}

#[derive(Template)]
#[template(path = "held_back.html")]
struct HeldBack<'a> {
    page: &'a EventPage,
}

#[derive(Template)]
#[template(path = "explanation.html")]
struct Explanation<'a> {
    page: &'a EventPage,
    /// Of the standings that it explains.
    title: String,
    row: RowView<'a>,
    /// Each round's opponent or bye.
    opponents: Vec<String>,
    adjustments: Vec<&'a Adjustment>,
    tiebreaks: Vec<Working>,
}

#[derive(Template)]
#[template(path = "statistics.html")]
struct StatisticsPage<'a> {
    page: &'a EventPage,
    chart: Chart,
    statistics: Statistics,
}

struct RowView<'a> {
    player: &'a Player,
    place: String,
    /// Points, mark and running total.
    rounds: Vec<(String, &'static str, i64)>,
    points: i64,
    /// Bonus and penalty points with their sign; empty if there are none.
    adjusted: String,
    figures: Vec<String>,
}

/// How one tiebreak was reached.
struct Working {
    title: &'static str,
    meaning: &'static str,
    /// Where each figure came from, and the figure.
    terms: Vec<(String, String)>,
    /// "Sum" or "Mean".
    operation: &'static str,
    figure: String,
}

pub async fn standings(visit: Visit, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    if !visit.sees_standings() {
        return page.show(&HeldBack { page: &page });
    }
    let standings = page.tournament.standings_after(query.number("after")?)?;
    let row = |(player, row)| RowView::new(&standings, player, row);
    page.show(&StandingsPage {
        page: &page,
        standings: &standings,
        rows: standings.rows().map(row).collect(),
        awards: if page.event().closed { prizes::awards(&visit).await? } else { Vec::new() },
        unprintable: if visit.is_staff() {
            documents::unprintable_names(&page.tournament)
        } else {
            Vec::new()
        },
    })
}

pub async fn explanation(visit: Visit, Id(id): Id, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let (tournament, page) = (visit.with_standings().await?, page.within(&visit).await?);
    let (standings, player) =
        (tournament.standings_after(query.number("after")?)?, tournament.roster.find(PlayerId(id))?);
    let row = standings
        .row(player)
        .ok_or_else(|| Error::not_found("This player takes no place in the standings."))?;
    let opponent = |(line, round): (&Line, &Round)| match line {
        Line::Game { opponent, .. } => {
            tournament.roster.entered_as(*opponent).map_or("", Player::name).to_owned()
        }
        Line::Bye { .. } if round.bench.contains(&(player.id, Benched::ForfeitWin)) => {
            "Won by forfeit".to_owned()
        }
        Line::Bye { .. } => "Bye".to_owned(),
        Line::Credit { .. } => "Missed, and given points".to_owned(),
        _ => "No result".to_owned(),
    };
    let opponents: Vec<String> = row.lines.iter().zip(tournament.published()).map(opponent).collect();
    let workings = standings.tiebreaks().iter().zip(standings.explain(row)).zip(standings.figures(row));
    let tiebreaks = workings.map(|((tiebreak, terms), figure)| {
        let term = |term: Term| {
            let source =
                format!("Round {}: {}", term.round, opponents.get(term.round - 1).map_or("", String::as_str));
            let sum = term.working.map(|working| format!("{working} = ")).unwrap_or_default();
            (source, format!("{sum}{}", figure_label(*tiebreak, term.value)))
        };
        let operation = if tiebreak.is_fractional() { "Mean" } else { "Sum" };
        Working {
            title: tiebreak.title(),
            meaning: tiebreak.meaning(),
            terms: terms.into_iter().map(term).collect(),
            operation,
            figure,
        }
    });
    page.show(&Explanation {
        page: &page,
        row: RowView::new(&standings, player, row),
        tiebreaks: tiebreaks.collect(),
        adjustments: standings.adjustments().into_iter().filter(|one| one.player == player.id).collect(),
        title: standings.title(),
        opponents,
    })
}

pub async fn statistics(visit: Visit, page: Page) -> Result<HttpResponse> {
    let (statistics, page) = (prizes::statistics(&visit).await?, page.within(&visit).await?);
    page.show(&StatisticsPage {
        page: &page,
        chart: Chart::new(&page.tournament.standings(), visit.player()),
        statistics,
    })
}

impl<'a> RowView<'a> {
    fn new(standings: &Standings<'_>, player: &'a Player, row: &Row) -> Self {
        let round = |(line, running): (&Line, i64)| {
            let (points, mark) = line_label(line);
            (points, mark, running)
        };
        let adjusted: i64 = row.adjusted;
        Self {
            player,
            place: place_label(row),
            rounds: row.lines.iter().zip(row.running()).map(round).collect(),
            points: row.points,
            adjusted: if adjusted == 0 { String::new() } else { format!("{adjusted:+}") },
            figures: standings.figures(row),
        }
    }
}
