use std::collections::HashMap;

use adjutant_domain::ids::{ArmyId, EntryId, EventId};
use adjutant_domain::tournament::entry::{Army, Details, Entry, EntryStatus};
use adjutant_domain::tournament::membership::EntryKind;
use adjutant_domain::tournament::questions::Answers;
use adjutant_domain::tournament::roster::no_such_player;
use adjutant_domain::tournament::soft_score::SoftScore;
use adjutant_domain::{EntryNumber, Hundredths};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Conn;
use super::columns::{Json, Word};
use super::rows::{Diff, row};
use super::schema::{armies, events, players};
use crate::error::Result;

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = players)]
struct PlayerRow {
    id: i64,
    entry: i32,
    kind: Json<EntryKind>,
    name: String,
    club: Option<String>,
    email: Option<String>,
    email_key: Option<String>,
    contact: Option<String>,
    status: Word<EntryStatus>,
    spare: bool,
    bye_volunteer: bool,
    seeding: Option<i32>,
    fixed_table: Option<i32>,
    paid: bool,
    fee: Option<Word<Hundredths>>,
    answers: Json<Answers>,
    note: Option<String>,
    checked_in: bool,
    painting: Option<f64>,
    sportsmanship: Option<f64>,
    queue_number: Option<i32>,
    link_generation: i32,
    version: i64,
}

#[derive(PartialEq, Serialize, Queryable, Selectable)]
#[diesel(table_name = armies)]
struct ArmyRow {
    id: i64,
    player_id: i64,
    position: i32,
    nation: Option<String>,
    side: Option<String>,
    modifier: Option<i32>,
}

row!(PlayerRow in players by id);
row!(ArmyRow in armies by id);

impl PlayerRow {
    fn new(player: &Entry) -> Self {
        let Entry { id, number, kind, details, queue_number, link_generation, version } = player;
        Self {
            id: id.0,
            entry: number.0.cast_signed(),
            kind: Json(kind.clone()),
            name: details.name.clone(),
            club: details.club.clone(),
            email: details.email.clone(),
            email_key: details.email_key(),
            contact: details.contact.clone(),
            status: Word(details.status),
            spare: details.spare,
            bye_volunteer: details.bye_volunteer,
            seeding: details.seeding.map(u32::cast_signed),
            fixed_table: details.fixed_table.map(u32::cast_signed),
            paid: details.paid,
            fee: details.fee.map(Word),
            answers: Json(details.answers.clone()),
            note: details.note.clone(),
            checked_in: details.checked_in,
            painting: details.painting.map(|score| score.0),
            sportsmanship: details.sportsmanship.map(|score| score.0),
            queue_number: queue_number.map(u32::cast_signed),
            link_generation: *link_generation,
            version: *version,
        }
    }

    fn read(self, armies: Vec<Army>) -> Entry {
        Entry {
            id: EntryId(self.id),
            number: EntryNumber(self.entry.cast_unsigned()),
            kind: self.kind.0,
            details: Details {
                name: self.name,
                club: self.club,
                email: self.email,
                contact: self.contact,
                armies,
                status: self.status.0,
                spare: self.spare,
                bye_volunteer: self.bye_volunteer,
                seeding: self.seeding.map(i32::cast_unsigned),
                fixed_table: self.fixed_table.map(i32::cast_unsigned),
                paid: self.paid,
                fee: self.fee.map(|fee| fee.0),
                answers: self.answers.0,
                note: self.note,
                checked_in: self.checked_in,
                painting: self.painting.map(SoftScore),
                sportsmanship: self.sportsmanship.map(SoftScore),
            },
            queue_number: self.queue_number.map(i32::cast_unsigned),
            link_generation: self.link_generation,
            version: self.version,
        }
    }
}

fn army_rows(player: &Entry) -> impl Iterator<Item = ArmyRow> {
    player.armies().zip(0..).map(|((id, army), position)| {
        let Army { id: _, nation, side, modifier } = army.clone();
        ArmyRow { id: id.0, player_id: player.id.0, position, nation, side, modifier }
    })
}

fn assemble(rows: Vec<PlayerRow>, army_rows: Vec<ArmyRow>) -> Vec<Entry> {
    let mut armies: HashMap<i64, Vec<Army>> = HashMap::with_capacity(rows.len());
    for ArmyRow { id, player_id, position: _, nation, side, modifier } in army_rows {
        armies.entry(player_id).or_default().push(Army { id: Some(ArmyId(id)), nation, side, modifier });
    }
    let mut players: Vec<Entry> = Vec::with_capacity(rows.len());
    for row in rows {
        let own: Vec<Army> = armies.remove(&row.id).unwrap_or_default();
        players.push(row.read(own));
    }
    players
}

pub async fn all(conn: &mut Conn, event: EventId) -> Result<Vec<Entry>> {
    let rows = players::table
        .filter(players::event_id.eq(event.0))
        .select(PlayerRow::as_select())
        .load(conn)
        .await?;
    let own_armies = armies::table.filter(armies::event_id.eq(event.0)).order(armies::position);
    Ok(assemble(rows, own_armies.select(ArmyRow::as_select()).load(conn).await?))
}

pub async fn get(conn: &mut Conn, event: EventId, id: EntryId) -> Result<Entry> {
    let own = players::table.find(id.0).filter(players::event_id.eq(event.0));
    let rows: Vec<PlayerRow> = own.select(PlayerRow::as_select()).load(conn).await?;
    let own_armies = armies::table.filter(armies::player_id.eq(id.0)).order(armies::position);
    let found: Option<Entry> =
        assemble(rows, own_armies.select(ArmyRow::as_select()).load(conn).await?).pop();
    Ok(found.ok_or_else(|| no_such_player(id))?)
}

/// What a player's link is checked against.
pub struct Link {
    pub event: EventId,
    /// The event's.
    pub revision: i64,
    pub generation: i32,
}

/// A private link names only its player, so this one query has no event to look within.
pub async fn link_of(conn: &mut Conn, id: EntryId) -> Result<Option<Link>> {
    let own = players::table.inner_join(events::table.on(events::id.eq(players::event_id)));
    let own =
        own.filter(players::id.eq(id.0)).select((events::id, events::revision, players::link_generation));
    // With no LIMIT to bind, PostgreSQL keeps one plan for it.
    let found: Option<(i64, i64, i32)> = own.get_result(conn).await.optional()?;
    Ok(found.map(|(event, revision, generation)| Link { event: EventId(event), revision, generation }))
}

/// A player or army that is gone takes with it whatever is theirs alone, such as a list.
pub async fn save(conn: &mut Conn, event: EventId, before: &[Entry], after: &[Entry]) -> Result<()> {
    Diff::between(before.iter().map(PlayerRow::new), after.iter().map(PlayerRow::new))
        .apply(conn, event)
        .await?;
    Diff::between(before.iter().flat_map(army_rows), after.iter().flat_map(army_rows))
        .apply(conn, event)
        .await
}
