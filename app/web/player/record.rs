//! The table of a player's games, bonuses and penalties. Its total is the sum of its rows.

use adjutant_domain::scoring::Verdict;
use adjutant_domain::standings::Line;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::prizes::Adjustment;
use adjutant_domain::tournament::round::{Benched, Place, Round};

pub struct RecordRow {
    /// Absent for points that were given for a round which has not been played.
    pub round: Option<u32>,
    pub what: String,
    pub detail: String,
    /// Absent while there is no result, and for a player who is not in the standings.
    pub points: Option<i32>,
    pub total: i64,
}

pub fn rows(tournament: &Tournament, player: &Entry) -> Vec<RecordRow> {
    let lines = tournament.standings_with(player).row(player).map(|row| &row.lines);
    let mut rows: Vec<RecordRow> = Vec::new();
    for (index, round) in tournament.published().iter().enumerate() {
        let line: Option<&Line> = lines.and_then(|lines| lines.get(index));
        // Only in a stage that is for everyone does a round without a result need a row.
        let is_for_everyone: bool = tournament.lineup(round.stage).is_none() && player.is_entrant();
        let has_table: bool =
            matches!(round.place_of(player.id), Place::Table(game, _) if game.at_table().is_some());
        if is_for_everyone || has_table || line.is_some_and(|line| *line != Line::Blank) {
            rows.push(round_row(tournament, player, round, line));
        }
    }
    for (_, adjustment) in tournament.adjustments.iter().filter(|(_, one)| one.player == player.id) {
        rows.push(adjustment_row(tournament, adjustment));
    }
    rows.sort_by_key(|row| row.round.unwrap_or(u32::MAX));
    let mut total = 0;
    for row in &mut rows {
        total += i64::from(row.points.unwrap_or(0));
        row.total = total;
    }
    rows
}

fn round_row(tournament: &Tournament, player: &Entry, round: &Round, line: Option<&Line>) -> RecordRow {
    let mut row = RecordRow {
        round: Some(round.number),
        what: "No game".to_owned(),
        detail: String::new(),
        points: line.map(Line::points),
        total: 0,
    };
    match round.place_of(player.id) {
        Place::Table(game, seat) => {
            row.what = tournament.roster.name(game.player(seat.other())).to_owned();
            let Some(outcome) = game.reports.outcome() else {
                return RecordRow { detail: "No result yet".to_owned(), points: None, ..row };
            };
            let verdict = match outcome.verdict(seat) {
                Verdict::Win => "Won",
                Verdict::Draw => "Drew",
                Verdict::Loss => "Lost",
            };
            row.detail = format!("{verdict} {}", tournament.scoreline(game, seat).unwrap_or_default());
        }
        Place::Bench(why) => {
            match line.and_then(Line::opponent).and_then(|entry| tournament.roster.entered_as(entry)) {
                Some(opponent) if why.is_bye() => {
                    (row.what, row.detail) = (opponent.name().to_owned(), "Won by walkover".to_owned())
                }
                Some(opponent) => {
                    (row.what, row.detail) = (opponent.name().to_owned(), "Lost by walkover".to_owned())
                }
                None => row.what = why.label(),
            }
        }
        Place::Match(..) | Place::Unpaired => {
            row.what = match line {
                Some(Line::Bye { .. })
                    if player
                        .team()
                        .and_then(|team| round.benched(team))
                        .is_some_and(Benched::is_true_bye) =>
                {
                    "Your team’s bye"
                }
                Some(Line::Bye { .. } | Line::Walkover { verdict: Verdict::Win, .. }) => "Won by forfeit",
                Some(Line::Forfeit { .. } | Line::Walkover { .. }) => "Lost by forfeit",
                _ => "No game",
            }
            .to_owned();
        }
    }
    row
}

fn adjustment_row(tournament: &Tournament, adjustment: &Adjustment) -> RecordRow {
    RecordRow {
        round: tournament.visible_round(adjustment.round, false).ok().map(|round| round.number),
        what: if adjustment.points < 0 { "Penalty" } else { "Bonus" }.to_owned(),
        detail: adjustment.reason.clone(),
        points: Some(adjustment.points),
        total: 0,
    }
}
