//! How one player's place came about.

use actix_web::HttpResponse;
use adjutant_domain::ids::EntryId;
use adjutant_domain::scoring::{RankBy, Tiebreak, Verdict};
use adjutant_domain::standings::{Line, PlacedBy, Row, Term};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::labels::{figure_label, place_label};
use adjutant_domain::tournament::prizes::Adjustment;
use adjutant_domain::tournament::round::{Place, Round};
use adjutant_domain::tournament::standings::{Scope, Standings};
use askama::Template;

use super::page::{EventPage, Page};
use crate::actions::access::Visit;
use crate::error::{Error, Result};
use crate::http::{Id, Query};

#[derive(Template)]
#[template(path = "explanation.html")]
struct Explanation<'a> {
    page: &'a EventPage,
    player: &'a Entry,
    /// Of the standings that it explains.
    title: String,
    place: String,
    /// How places come about across several stages.
    rule: Option<&'static str>,
    /// Those that they were in, the last first.
    stages: Vec<InStage<'a>>,
}

struct InStage<'a> {
    /// Empty if it is the only one.
    name: String,
    /// Why they have their place in it, where the points do not say it all.
    remarks: Vec<String>,
    points: i64,
    rounds: Vec<RoundPoints>,
    adjustments: Vec<&'a Adjustment>,
    /// The tiebreaks, and then the other counters.
    figures: Vec<FigureWorking>,
}

struct RoundPoints {
    /// What happened.
    source: String,
    points: String,
    /// The parts of those points.
    lines: Vec<(String, i64)>,
}

/// How one figure was reached.
struct FigureWorking {
    title: String,
    meaning: String,
    /// Where each figure came from, and the figure.
    terms: Vec<(String, String)>,
    /// "Sum" or "Mean".
    operation: &'static str,
    figure: String,
}

pub async fn show(visit: Visit, Id(id): Id, Query(query): Query, page: Page) -> Result<HttpResponse> {
    let (tournament, page) = (visit.with_standings().await?, page.within(&visit).await?);
    let player: &Entry = tournament.roster.find(tournament.roster.seated_as(EntryId(id)))?;
    let standings: Standings<'_> =
        tournament.standings_for(Scope { of_players: !player.is_entrant(), ..query.scope()? })?;
    let row: &Row = standings.row(player).ok_or_else(|| {
        Error::not_found(format!("This {} takes no place in the standings.", standings.entrants().one()))
    })?;
    let mut stages: Vec<InStage<'_>> = Vec::new();
    for stage in standings.stages().iter().rev() {
        stages.extend(stage.row(player).map(|row| in_stage(stage, player, row)));
    }
    page.show(&Explanation {
        page: &page,
        player,
        title: standings.title(),
        place: place_label(row),
        rule: standings.rule().filter(|_| standings.stage.is_none()),
        stages,
    })
}

fn in_stage<'a>(standings: &Standings<'a>, player: &Entry, row: &Row) -> InStage<'a> {
    let tournament: &Tournament = standings.tournament;
    let mut sources: Vec<String> = Vec::new();
    let mut rounds: Vec<RoundPoints> = Vec::new();
    for (line, round) in row.lines.iter().zip(standings.rounds) {
        let source: String = format!(
            "{}: {}",
            tournament.round_title(round.number),
            opponent(tournament, round, player, line)
        );
        let mark: String =
            line.opponent().and(line.verdict()).map(|own| format!(" ({})", own.letter())).unwrap_or_default();
        let lines: Vec<(String, i64)> = match round.place_of(player.id) {
            Place::Table(game, seat) => game.reports.explain(tournament.event.settings.scorer(), seat),
            _ => Vec::new(),
        };
        if *line != Line::Blank {
            rounds.push(RoundPoints {
                source: format!("{source}{mark}"),
                points: line.points().to_string(),
                lines,
            });
        } else if tournament.format_of(round).is_swiss() {
            rounds.push(RoundPoints { source: source.clone(), points: "–".to_owned(), lines });
        }
        sources.push(source);
    }
    InStage {
        name: if tournament.current_stage() > 1 && !standings.are_of_members() {
            tournament.event.settings.stage_name(row.stage)
        } else {
            String::new()
        },
        remarks: remarks(standings, player, row),
        points: row.points,
        rounds,
        adjustments: standings.adjustments().into_iter().filter(|one| one.player == player.id).collect(),
        figures: workings(standings, row, &sources),
    }
}

fn opponent(tournament: &Tournament, round: &Round, player: &Entry, line: &Line) -> String {
    let name: &str =
        line.opponent().and_then(|entry| tournament.roster.entered_as(entry)).map_or("", Entry::name);
    match line {
        Line::Game { .. } => match round.match_of(player.id).filter(|(met, _)| met.teams().is_some()) {
            Some((met, seat)) => {
                format!("{name}, {}", tournament.scoreline_in(met, seat).unwrap_or_default())
            }
            None => name.to_owned(),
        },
        Line::Walkover { verdict: Verdict::Win, .. } => format!("Walkover from {name}"),
        Line::Walkover { .. } => format!("Walkover to {name}"),
        Line::Bye { .. }
            if round
                .benched(tournament.roster.entrant_of(player).id)
                .is_none_or(|why| !why.is_true_bye()) =>
        {
            "Won by forfeit".to_owned()
        }
        Line::Bye { .. } => "Bye".to_owned(),
        Line::Forfeit { .. } => "Lost by forfeit".to_owned(),
        Line::Credit { .. } => "Missed, and given points".to_owned(),
        _ => "No result".to_owned(),
    }
}

fn remarks(standings: &Standings<'_>, player: &Entry, row: &Row) -> Vec<String> {
    let tournament: &Tournament = standings.tournament;
    let mut remarks: Vec<String> = Vec::new();
    if standings.are_of_members() {
        return remarks;
    }
    match row.placed_by {
        PlacedBy::Points if tournament.current_stage() == 1 => {}
        PlacedBy::Points => remarks.push(format!("Place {} in this stage.", place_label(row))),
        PlacedBy::Knockout(_) => remarks.push(format!("{}.", standings.result(row))),
        PlacedBy::Group(_) => remarks.push(format!(
            "{}, with {:.2} {} per game.",
            standings.result(row),
            row.lead_per_game().rounded(2),
            if standings.scoring().rank_by == RankBy::Wins { "wins" } else { "points" }
        )),
    }
    remarks.extend(standings.rule().map(str::to_owned));
    let next: Option<&Round> = tournament.published_of(row.stage + 1).first();
    remarks.extend(next.and_then(|first| tournament.passage(first, player)));
    remarks
}

/// `sources` name each of the stage's rounds.
fn workings(standings: &Standings<'_>, row: &Row, sources: &[String]) -> Vec<FigureWorking> {
    let working = |title: String, tiebreak: &Tiebreak, terms: Vec<Term>, figure: String| {
        let mut lines: Vec<(String, String)> = Vec::new();
        for term in terms {
            let sum: String = term.working.map(|working| format!("{working} = ")).unwrap_or_default();
            let source: String = sources.get(term.round - 1).cloned().unwrap_or_default();
            lines.push((source, format!("{sum}{}", figure_label(tiebreak, term.value))));
        }
        if *tiebreak == Tiebreak::Points && row.adjusted != 0 {
            lines.push(("Bonus and penalty points".to_owned(), format!("{:+}", row.adjusted)));
        }
        let operation: &str = if tiebreak.is_fractional() { "Mean" } else { "Sum" };
        FigureWorking { title, meaning: standings.meaning_of(tiebreak), terms: lines, operation, figure }
    };
    let mut workings: Vec<FigureWorking> = Vec::new();
    for ((tiebreak, terms), figure) in
        standings.tiebreaks().iter().zip(standings.explain(row)).zip(standings.figures(row))
    {
        let title: String = format!("Tiebreak {}: {}", workings.len() + 1, standings.title_of(tiebreak));
        workings.push(working(title, tiebreak, terms, figure));
    }
    for ((index, counter), terms) in
        standings.other_counters().into_iter().zip(standings.explain_counters(row))
    {
        workings.push(working(
            counter.name.clone(),
            &counter.total(),
            terms,
            row.counters[index].to_string(),
        ));
    }
    workings
}
