//! An event's printed documents.

use std::collections::HashMap;

use adjutant_domain::scoring::Seat;
use adjutant_domain::standings::Line;
use chrono::Utc;

use super::access::Visit;
use super::off_thread;
use crate::error::{Error, Result};
use crate::model::ids::{ArmyId, PlayerId};
use crate::model::round::Round;
use crate::model::snapshot::Snapshot;
use crate::model::standings::{Standings, line_label, place_label};
use crate::print::{self, Letterhead, PrintError, pairings, standings};

pub async fn standings(visit: &Visit, after: Option<u32>) -> Result<Vec<u8>> {
    let snapshot = visit.snapshot().await?;
    render(visit, move || {
        let sheet = standings_sheet(&snapshot.standings_after(after)?);
        Ok(standings::render(&letterhead(&snapshot), &sheet)?)
    })
    .await
}

pub async fn pairings(visit: &Visit, number: u32) -> Result<Vec<u8>> {
    let (snapshot, is_staff) = (visit.snapshot().await?, visit.is_staff());
    render(visit, move || {
        let sheet = pairings_sheet(&snapshot, snapshot.visible_round(number, is_staff)?)?;
        Ok(pairings::render(&letterhead(&snapshot), &sheet)?)
    })
    .await
}

/// The names in an event that would not print as they are spelt.
pub fn unprintable_names(snapshot: &Snapshot) -> Vec<&str> {
    let players = snapshot.roster.all().iter().flat_map(|player| [player.name(), player.club()]);
    let mut names: Vec<&str> = players
        .chain([snapshot.event.settings.name.as_str()])
        .filter(|name| print::unprintable(name))
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Anyone can ask for a document, so only a few are made at a time.
async fn render(visit: &Visit, work: impl FnOnce() -> Result<Vec<u8>> + Send + 'static) -> Result<Vec<u8>> {
    let turn = visit.app.limits.printers.clone().acquire_owned().await.map_err(Error::internal)?;
    off_thread(move || work().inspect(|_| drop(turn))).await
}

impl From<PrintError> for Error {
    fn from(cause: PrintError) -> Self {
        Self::internal(cause)
    }
}

fn letterhead(snapshot: &Snapshot) -> Letterhead {
    let settings = &snapshot.event.settings;
    Letterhead {
        event: settings.name.clone(),
        details: snapshot.description(),
        printed: Utc::now().with_timezone(&settings.time_zone),
        paper: settings.paper,
    }
}

fn standings_sheet(table: &Standings<'_>) -> standings::Sheet {
    let cell = |line: &Line| {
        let (score, mark) = line_label(line);
        standings::RoundCell { score, mark: mark.to_owned() }
    };
    let rows = table.rows().map(|(player, row)| standings::Row {
        place: place_label(row),
        name: player.name().to_owned(),
        club: player.club().to_owned(),
        army: player.army_names(&table.snapshot.pack),
        dropped: !player.is_active(),
        rounds: row.lines.iter().map(cell).collect(),
        total: row.points.to_string(),
        tiebreaks: table.figures(row),
    });
    let meanings: Vec<String> = table
        .tiebreaks()
        .iter()
        .map(|tiebreak| format!("{} ({})", tiebreak.heading(), tiebreak.meaning()))
        .collect();
    let order = (!meanings.is_empty()).then(|| format!("Ties are broken by {}.", meanings.join(", then ")));
    standings::Sheet {
        title: table.title(),
        rounds: table.after as usize,
        tiebreaks: table.tiebreaks().iter().map(|tiebreak| tiebreak.heading().to_owned()).collect(),
        rows: rows.collect(),
        notes: ["W won, D drawn, L lost.".to_owned()].into_iter().chain(order).collect(),
    }
}

fn pairings_sheet(snapshot: &Snapshot, round: &Round) -> Result<pairings::Sheet> {
    let totals: HashMap<PlayerId, i64> = snapshot.totals_before(round);
    let player = |id: PlayerId, army: Option<ArmyId>| -> Result<pairings::Player> {
        let player = snapshot.roster.find(id)?;
        Ok(pairings::Player {
            name: player.name().to_owned(),
            club: player.club().to_owned(),
            army: player.army_name(&snapshot.pack, army),
            points: totals.get(&id).map(i64::to_string).unwrap_or_default(),
        })
    };
    let games = round.games.iter().map(|game| {
        let [a, b] = Seat::BOTH.map(|seat| player(game.player(seat), game.army(seat)));
        let table_name = snapshot.table(game.table).name.unwrap_or_default();
        Ok(pairings::Game { table: game.table.to_string(), table_name, a: a?, b: b? })
    });
    let without_game = snapshot.without_game(round).into_iter().map(|(id, why)| Ok((player(id, None)?, why)));
    Ok(pairings::Sheet {
        round: round.number,
        draft: !round.published,
        games: games.collect::<Result<_>>()?,
        without_game: without_game.collect::<Result<_>>()?,
    })
}
