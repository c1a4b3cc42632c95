//! The table of a player's games, bonuses and penalties. Its total is the sum of its rows.

use adjutant_domain::scoring::Verdict;
use adjutant_domain::standings::Line;

use crate::model::outcome::scoreline;
use crate::model::player::Player;
use crate::model::prizes::Adjustment;
use crate::model::round::{Place, Round};
use crate::model::snapshot::Snapshot;

pub struct RecordRow {
    /// Absent for points that were given for a round which has not been played.
    pub round: Option<u32>,
    pub what: String,
    pub detail: String,
    /// Absent while there is no result, and for a player who is not in the standings.
    pub points: Option<i32>,
    pub total: i64,
}

pub fn rows(snapshot: &Snapshot, player: &Player) -> Vec<RecordRow> {
    let lines = snapshot.standings().row(player).map(|row| &row.lines);
    let mut rows: Vec<RecordRow> = Vec::new();
    for (index, round) in snapshot.published().iter().enumerate() {
        rows.push(round_row(snapshot, player, round, lines.and_then(|lines| lines.get(index))));
    }
    for adjustment in snapshot.adjustments.iter().filter(|one| one.player == player.id) {
        rows.push(adjustment_row(snapshot, adjustment));
    }
    rows.sort_by_key(|row| row.round.unwrap_or(u32::MAX));
    let mut total = 0;
    for row in &mut rows {
        total += i64::from(row.points.unwrap_or(0));
        row.total = total;
    }
    rows
}

fn round_row(snapshot: &Snapshot, player: &Player, round: &Round, line: Option<&Line>) -> RecordRow {
    let mut row = RecordRow {
        round: Some(round.number),
        what: "No game".to_owned(),
        detail: String::new(),
        points: line.map(Line::points),
        total: 0,
    };
    match round.place_of(player.id) {
        Place::Table(game, seat) => {
            row.what = snapshot.roster.name(game.player(seat.other())).to_owned();
            let Some(outcome) = game.reports.outcome() else {
                return RecordRow { detail: "No result yet".to_owned(), points: None, ..row };
            };
            let verdict = match outcome.verdict(seat) {
                Verdict::Win => "Won",
                Verdict::Draw => "Drew",
                Verdict::Loss => "Lost",
            };
            let scores = scoreline(outcome.score(seat).vp, outcome.score(seat.other()).vp);
            row.detail = format!("{verdict} {scores}");
        }
        Place::Bench(why) => row.what = why.label(),
        Place::Unpaired => {}
    }
    row
}

fn adjustment_row(snapshot: &Snapshot, adjustment: &Adjustment) -> RecordRow {
    RecordRow {
        round: snapshot.visible_round(adjustment.round, false).ok().map(|round| round.number),
        what: if adjustment.points < 0 { "Penalty" } else { "Bonus" }.to_owned(),
        detail: adjustment.reason.clone(),
        points: Some(adjustment.points),
        total: 0,
    }
}
