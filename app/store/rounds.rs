use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::text;
use adjutant_domain::tournament::lineup::Lineup;
use adjutant_domain::tournament::round::{Benched, Round};
use adjutant_domain::tournament::team_match::TeamMatch;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::{Serialize, Serializer};

use super::Conn;
use super::columns::Json;
use super::games::{self, GameRow};
use super::matches::{self, MatchRow};
use super::rows::{Diff, row};
use super::schema::{bench, rounds};
use crate::error::Result;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = rounds)]
struct RoundRow {
    number: i32,
    stage: i32,
    lineup: Option<Json<Lineup>>,
    published: bool,
    opposite_sides: bool,
    #[serde(serialize_with = "as_bytea")]
    basis: Option<Vec<u8>>,
    look_ahead_cut_short: bool,
    benched_squads: Json<Vec<(EntryId, Vec<EntryId>)>>,
    version: i64,
}

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = bench)]
struct BenchRow {
    round: i32,
    player_id: i64,
    reason: Json<Benched>,
}

row!(RoundRow in rounds by event_id, number);
row!(BenchRow in bench by player_id, round);

impl RoundRow {
    fn new(round: &Round) -> Self {
        Self {
            number: round.number.cast_signed(),
            stage: round.stage.cast_signed(),
            lineup: round.lineup.clone().map(Json),
            published: round.published,
            opposite_sides: round.opposite_sides,
            basis: round.basis.clone(),
            look_ahead_cut_short: round.look_ahead_cut_short,
            benched_squads: Json(round.benched_squads.clone()),
            version: round.version,
        }
    }

    /// With nobody in it yet.
    fn read(self) -> Round {
        Round {
            number: self.number.cast_unsigned(),
            stage: self.stage.cast_unsigned(),
            lineup: self.lineup.map(|json| json.0),
            published: self.published,
            opposite_sides: self.opposite_sides,
            basis: self.basis,
            look_ahead_cut_short: self.look_ahead_cut_short,
            version: self.version,
            matches: Vec::new(),
            bench: Vec::new(),
            benched_squads: self.benched_squads.0,
        }
    }
}

fn as_bytea<S: Serializer>(bytes: &Option<Vec<u8>>, serializer: S) -> Result<S::Ok, S::Error> {
    bytes.as_ref().map(|bytes| format!("\\x{}", text::hex(bytes))).serialize(serializer)
}

pub(super) async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Round>> {
    let own = rounds::table.filter(rounds::event_id.eq(event.0)).order(rounds::number);
    let rows: Vec<RoundRow> = own.select(RoundRow::as_select()).load(conn).await?;
    let mut rounds: Vec<Round> = rows.into_iter().map(RoundRow::read).collect();

    let mut games = games::all(conn, event).await?.into_iter().peekable();
    let mut teams: Vec<TeamMatch> = matches::all(conn, event).await?;
    for round in &mut rounds {
        let number: u32 = round.number;
        let own: Vec<TeamMatch> = teams.extract_if(.., |teams| teams.round == number).collect();
        round.assemble(own, std::iter::from_fn(|| games.next_if(|game| game.round == number)));
    }
    let own = bench::table.filter(bench::event_id.eq(event.0)).order((bench::round, bench::player_id));
    for row in own.select(BenchRow::as_select()).load::<BenchRow>(conn).await? {
        if let Some(round) = rounds.iter_mut().find(|round| round.number.cast_signed() == row.round) {
            round.bench.push((EntryId(row.player_id), row.reason.0));
        }
    }
    Ok(rounds)
}

pub(super) async fn save(conn: &mut Conn, event: EventId, before: &[Round], after: &[Round]) -> Result<()> {
    let was: Vec<&Round> = before.iter().filter(|round| !after.contains(round)).collect();
    let is: Vec<&Round> = after.iter().filter(|round| !before.contains(round)).collect();
    Diff::between(round_rows(&was), round_rows(&is)).apply(conn, event).await?;
    Diff::between(bench_rows(&was), bench_rows(&is)).apply(conn, event).await?;
    Diff::between(match_rows(&was), match_rows(&is)).apply(conn, event).await?;
    Diff::between(game_rows(&was), game_rows(&is)).apply(conn, event).await
}

fn round_rows(rounds: &[&Round]) -> Vec<RoundRow> {
    rounds.iter().map(|round| RoundRow::new(round)).collect()
}

fn game_rows(rounds: &[&Round]) -> Vec<GameRow> {
    rounds.iter().flat_map(|round| round.games()).map(GameRow::new).collect()
}

fn match_rows(rounds: &[&Round]) -> Vec<MatchRow> {
    rounds.iter().flat_map(|round| round.team_matches()).map(MatchRow::new).collect()
}

fn bench_rows(rounds: &[&Round]) -> Vec<BenchRow> {
    let mut rows: Vec<BenchRow> = Vec::new();
    for round in rounds {
        for (player, why) in &round.bench {
            rows.push(BenchRow {
                round: round.number.cast_signed(),
                player_id: player.0,
                reason: Json(*why),
            });
        }
    }
    rows
}
