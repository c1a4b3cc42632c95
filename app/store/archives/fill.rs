//! Saving a whole event into an empty one. The ids that it comes with only tie its parts together.

use std::collections::HashMap;
use std::hash::Hash;

use diesel::prelude::*;
use diesel::upsert::excluded;
use diesel_async::RunQueryDsl;

use crate::error::{Error, Result};
use crate::model::event::Event;
use crate::model::history::{Entry, mention};
use crate::model::ids::{ArmyId, EventId, GameId, PlayerId};
use crate::model::roster::Roster;
use crate::model::round::Game;
use crate::model::scenario::Plan;
use crate::model::snapshot::Snapshot;
use crate::model::whole_event::WholeEvent;
use crate::store::columns::{Json, Word};
use crate::store::players::{DetailsRow, army_rows};
use crate::store::schema::{
    adjustments, armies, army_lists, arrangements, awards, bench, carried_links, events, games, hall_tables,
    history, players, rounds, set_ups,
};
use crate::store::{self, Conn};

/// Keeps one statement within the number of parameters that it may have.
const ROWS_AT_ONCE: usize = 1000;
/// No player's link is of this generation, so one that is carried under it never works.
const NO_GENERATION: i32 = 0;

/// Runs `$query` for each batch of `$rows`.
macro_rules! in_batches {
    ($rows:expr, |$batch:ident| $query:expr) => {{
        let mut rows = $rows.into_iter().peekable();
        while rows.peek().is_some() {
            let $batch: Vec<_> = rows.by_ref().take(ROWS_AT_ONCE).collect();
            $query;
        }
    }};
}

macro_rules! insert {
    ($conn:ident, $table:ident, $rows:expr) => {
        in_batches!($rows, |batch| diesel::insert_into($table::table).values(batch).execute($conn).await?)
    };
}

/// The ids that the database gave, by those that the records came with.
pub struct Saved<Id>(HashMap<Id, Id>);

impl<Id: Copy + Eq + Hash> Saved<Id> {
    pub fn id(&self, unsaved: Id) -> Result<Id> {
        self.0
            .get(&unsaved)
            .copied()
            .ok_or_else(|| Error::internal(anyhow::anyhow!("a record was not saved")))
    }
}

/// Saves `event` itself, and the rest from `whole`. A player who is already there under the same entry
/// number keeps their id. Every version becomes the event's revision, which makes any open form stale.
/// Returns the armies' ids, for their attached files.
pub async fn fill(conn: &mut Conn, event: &Event, whole: WholeEvent) -> Result<Saved<ArmyId>> {
    let WholeEvent { snapshot, set_ups, list_settings, lists, links, erased_links, history } = whole;
    let (id, version) = (event.id, event.revision);
    save_event(conn, event, &snapshot).await?;
    store::lists::save_settings(conn, id, &list_settings, version).await?;
    let players = save_players(conn, event, &snapshot.roster).await?;
    let armies = save_armies(conn, id, &snapshot.roster, &players).await?;
    save_rounds(conn, event, &snapshot, &players).await?;
    let games = save_games(conn, id, &snapshot, &players, &armies).await?;
    save_planning(conn, event, &snapshot, &players).await?;
    save_prizes(conn, id, &snapshot, &players).await?;
    save_history(conn, id, history, &players).await?;

    let mut rows = Vec::new();
    for (game, set_up) in set_ups {
        let steps = (set_ups::set_up.eq(Json(set_up.steps)), set_ups::sealed.eq(Json(set_up.sealed)));
        rows.push((set_ups::event_id.eq(id), set_ups::game_id.eq(games.id(game)?), steps));
    }
    insert!(conn, set_ups, rows);

    let mut rows = Vec::new();
    for (army, list) in lists {
        rows.push((
            army_lists::event_id.eq(id),
            army_lists::army_id.eq(armies.id(army)?),
            army_lists::status.eq(Word(list.approval.status())),
            army_lists::approval.eq(Json(list.approval)),
            army_lists::version.eq(version),
        ));
    }
    insert!(conn, army_lists, rows);

    let mut rows = Vec::new();
    for player in snapshot.roster.all() {
        use carried_links::{digest, event_id, generation, player_id};
        for (links, works_in) in [(&links, player.link_generation), (&erased_links, NO_GENERATION)] {
            let holder = (event_id.eq(id), player_id.eq(players.id(player.id)?), generation.eq(works_in));
            for link in links.get(&player.id).into_iter().flatten() {
                rows.push((holder, digest.eq(link.to_vec())));
            }
        }
    }
    // A link that the event already knows stays as it is, revoked or not.
    in_batches!(rows, |batch| {
        diesel::insert_into(carried_links::table).values(batch).on_conflict_do_nothing().execute(conn).await?
    });
    Ok(armies)
}

async fn save_event(conn: &mut Conn, event: &Event, snapshot: &Snapshot) -> Result<()> {
    diesel::update(events::table.find(event.id))
        .set((
            events::settings.eq(Json(&event.settings)),
            events::pack.eq(snapshot.pack.source()),
            events::closed.eq(event.closed),
            events::hall.eq(Json(&event.hall)),
            events::version.eq(event.version),
            events::revision.eq(event.revision),
        ))
        .execute(conn)
        .await?;
    Ok(())
}

async fn save_players(conn: &mut Conn, event: &Event, roster: &Roster) -> Result<Saved<PlayerId>> {
    macro_rules! new_values {
        ($($column:ident)*) => { ($(players::$column.eq(excluded(players::$column)),)*) };
    }
    let rows = roster.all().iter().map(|player| {
        (
            players::event_id.eq(event.id),
            players::entry.eq(player.entry.0.cast_signed()),
            players::queue_number.eq(player.queue_number.map(u32::cast_signed)),
            players::link_generation.eq(player.link_generation),
            players::version.eq(event.revision),
            DetailsRow::from(&player.details),
        )
    });
    let mut saved: Vec<(i32, PlayerId)> = Vec::new();
    in_batches!(rows, |batch| {
        let upsert = diesel::insert_into(players::table)
            .values(batch)
            .on_conflict((players::event_id, players::entry))
            .do_update()
            .set(new_values!(
                name club email email_key status spare bye_volunteer seeding fixed_table paid checked_in
                painting sportsmanship queue_number link_generation version
            ));
        saved.extend(upsert.returning((players::entry, players::id)).load::<(i32, PlayerId)>(conn).await?)
    });
    saved.sort_unstable();
    Ok(Saved(roster.all().iter().zip(saved).map(|(player, (_, id))| (player.id, id)).collect()))
}

async fn save_armies(
    conn: &mut Conn,
    event: EventId,
    roster: &Roster,
    players: &Saved<PlayerId>,
) -> Result<Saved<ArmyId>> {
    let (mut unsaved, mut rows) = (Vec::new(), Vec::new());
    for player in roster.all() {
        for (army, row) in army_rows(event, players.id(player.id)?, &player.details) {
            unsaved.extend(army);
            rows.push(row);
        }
    }
    insert!(conn, armies, rows);
    let own = armies::table.inner_join(players::table.on(players::id.eq(armies::player_id)));
    let in_order = own.filter(armies::event_id.eq(event)).order((players::entry, armies::position));
    Ok(Saved(unsaved.into_iter().zip(in_order.select(armies::id).load::<ArmyId>(conn).await?).collect()))
}

async fn save_rounds(
    conn: &mut Conn,
    event: &Event,
    snapshot: &Snapshot,
    players: &Saved<PlayerId>,
) -> Result<()> {
    let (mut rows, mut benched) = (Vec::new(), Vec::new());
    for round in &snapshot.rounds {
        let number = round.number.cast_signed();
        rows.push((
            rounds::event_id.eq(event.id),
            rounds::number.eq(number),
            rounds::published.eq(round.published),
            rounds::opposite_sides.eq(round.opposite_sides),
            rounds::basis.eq(round.basis.clone()),
            rounds::look_ahead_cut_short.eq(round.look_ahead_cut_short),
            rounds::version.eq(event.revision),
        ));
        for &(player, why) in &round.bench {
            let place = (bench::player_id.eq(players.id(player)?), bench::reason.eq(Json(why)));
            benched.push((bench::event_id.eq(event.id), bench::round.eq(number), place));
        }
    }
    insert!(conn, rounds, rows);
    insert!(conn, bench, benched);
    Ok(())
}

async fn save_games(
    conn: &mut Conn,
    event: EventId,
    snapshot: &Snapshot,
    players: &Saved<PlayerId>,
    armies: &Saved<ArmyId>,
) -> Result<Saved<GameId>> {
    let unsaved: Vec<&Game> = snapshot.rounds.iter().flat_map(|round| &round.games).collect();
    let army = |army: Option<ArmyId>| army.map(|army| armies.id(army)).transpose();
    let mut rows = Vec::new();
    for &game in &unsaved {
        let (a, b) = (players.id(game.a)?, players.id(game.b)?);
        let game = Game { a, b, army_a: army(game.army_a)?, army_b: army(game.army_b)?, ..game.clone() };
        let place = (games::event_id.eq(event), games::round.eq(game.round.cast_signed()));
        rows.push((place, store::games::Seating::from(&game), store::games::Progress::from(&game)));
    }
    insert!(conn, games, rows);
    let in_order = games::table.filter(games::event_id.eq(event)).order((games::round, games::table_number));
    let saved: Vec<GameId> = in_order.select(games::id).load(conn).await?;
    Ok(Saved(unsaved.iter().map(|game| game.id).zip(saved).collect()))
}

async fn save_planning(
    conn: &mut Conn,
    event: &Event,
    snapshot: &Snapshot,
    players: &Saved<PlayerId>,
) -> Result<()> {
    for (round, plan) in &snapshot.plans {
        let plan = Plan { version: event.revision, ..plan.clone() };
        store::scenarios::save_plan(conn, event.id, *round, plan).await?;
    }
    let rows = snapshot.tables.iter().map(|(number, table)| {
        (
            hall_tables::event_id.eq(event.id),
            hall_tables::number.eq(number.cast_signed()),
            hall_tables::name.eq(&table.name),
            hall_tables::terrain.eq(&table.terrain),
            hall_tables::closed.eq(table.closed),
        )
    });
    insert!(conn, hall_tables, rows);

    let mut rows = Vec::new();
    for (_, arrangement) in &snapshot.arrangements {
        let mut row = store::arrangements::Row::new(*arrangement);
        (row.a, row.b) = (players.id(row.a)?, row.b.map(|b| players.id(b)).transpose()?);
        rows.push((arrangements::event_id.eq(event.id), row));
    }
    insert!(conn, arrangements, rows);
    Ok(())
}

async fn save_prizes(
    conn: &mut Conn,
    event: EventId,
    snapshot: &Snapshot,
    players: &Saved<PlayerId>,
) -> Result<()> {
    let mut rows = Vec::new();
    for adjustment in &snapshot.adjustments {
        rows.push((
            adjustments::event_id.eq(event),
            adjustments::player_id.eq(players.id(adjustment.player)?),
            adjustments::round.eq(adjustment.round.cast_signed()),
            adjustments::points.eq(adjustment.points),
            adjustments::reason.eq(&adjustment.reason),
        ));
    }
    insert!(conn, adjustments, rows);

    let mut rows = Vec::new();
    for (_, award) in &snapshot.own_awards {
        let winner = awards::player_id.eq(players.id(award.player)?);
        rows.push((awards::event_id.eq(event), winner, awards::title.eq(&award.title)));
    }
    insert!(conn, awards, rows);
    Ok(())
}

async fn save_history(
    conn: &mut Conn,
    event: EventId,
    entries: Vec<Entry>,
    players: &Saved<PlayerId>,
) -> Result<()> {
    const REMOVED: PlayerId = PlayerId(0);
    let renamed = |player: PlayerId| mention(players.0.get(&player).copied().unwrap_or(REMOVED));
    let rows = entries.into_iter().map(|entry| store::history::Row::new(event, entry.naming(renamed)));
    insert!(conn, history, rows);
    Ok(())
}
