//! A season's table, with only what anyone may see: names and placings.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use adjutant_domain::ids::EventId;
use adjutant_domain::people::{self, Identity, Known, Match};
use adjutant_domain::seasons::{Counted, Row, Table};
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::placings::Placings;

use super::find;
use crate::actions::{App, off_thread};
use crate::error::Result;
use crate::ids::{CountedId, OrganiserId, PersonId};
use crate::store::seasons::Season;
use crate::store::seasons::counted::{CountedEvent, Held};
use crate::store::seasons::placings::{Imported, Seen};
use crate::store::{self, Conn};

pub struct SeasonTable {
    pub season: Season,
    /// Those that have their final places. A score names one by its position.
    pub events: Vec<CountedEvent>,
    /// Those that are not closed yet.
    pub to_come: Vec<CountedEvent>,
    pub rows: Vec<Row>,
    names: Vec<String>,
}

/// One person's place in the event at this position.
struct Placed {
    event: usize,
    place: u32,
    seen: Seen,
}

impl SeasonTable {
    pub fn name(&self, row: &Row) -> &str {
        &self.names[row.person]
    }

    /// "Season table after 3 events".
    pub fn title(&self) -> String {
        format!("Season table after {}", text::count(self.events.len(), "event"))
    }
}

/// In the order of their dates. A closed event comes with its final places.
pub async fn counted(app: &App, season: &Season) -> Result<Vec<CountedEvent>> {
    let mut all: Vec<CountedEvent> =
        store::seasons::counted::all(&mut *app.pool.get().await?, season.id).await?;
    for counted in &mut all {
        let Held::Here(event, placings @ None) = &mut counted.held else { continue };
        if !event.closed {
            continue;
        }
        let tournament: Arc<Tournament> = app.open_events.latest(&app.pool, event.id).await?;
        if tournament.event.closed {
            let places: &Placings = placings.insert(tournament.placings());
            let conn: &mut Conn = &mut *app.pool.get().await?;
            // It is only a copy, and a database that is read-only must still show the table.
            store::seasons::counted::keep_places(conn, counted.id, tournament.event.revision, places)
                .await
                .ok();
        }
    }
    Ok(all)
}

pub async fn table(app: &App, slug: &str) -> Result<SeasonTable> {
    let season: Season = find(app, slug).await?;
    let (events, to_come): (Vec<CountedEvent>, Vec<CountedEvent>) =
        counted(app, &season).await?.into_iter().partition(|counted| counted.field().is_some());
    let placed: Vec<Placed> = load_places(&mut *app.pool.get().await?, &events).await?;
    off_thread(move || {
        let (positions, names) = identify(&placed);
        let empty = |one: &CountedEvent| Counted {
            weight: one.weight,
            field: one.field().unwrap_or(0),
            places: Vec::new(),
        };
        let mut counted: Vec<Counted> = events.iter().map(empty).collect();
        for Placed { event, place, seen } in placed {
            counted[event].places.push((positions[&seen.person], place));
        }
        let Table { rows } = Table::new(&season.settings, &counted, names.len());
        Ok(SeasonTable { season, events, to_come, rows, names })
    })
    .await
}

/// Those from elsewhere, and then those from here, each oldest first. So a person's last has the name to show.
async fn load_places(conn: &mut Conn, events: &[CountedEvent]) -> Result<Vec<Placed>> {
    let positions: HashMap<CountedId, usize> = events.iter().map(|counted| counted.id).zip(0..).collect();
    let ids: Vec<CountedId> = positions.keys().copied().collect();
    let imported = store::seasons::placings::imported_into(conn, &ids).await?.into_iter();
    let mut placed: Vec<Placed> = imported
        .map(|Imported { counted, place, seen, .. }| Placed { event: positions[&counted], place, seen })
        .collect();
    placed.sort_by_key(|one| one.event);

    let here: Vec<EventId> = events.iter().filter_map(|counted| Some(counted.event()?.id)).collect();
    let mut entered: HashMap<i64, Seen> =
        store::seasons::placings::entered_in(conn, &here).await?.into_iter().collect();
    for (event, counted) in events.iter().enumerate() {
        let Held::Here(_, Some(placings)) = &counted.held else { continue };
        // A player who has been erased is nobody's.
        let own =
            placings.players.iter().filter_map(|(player, place)| Some((entered.remove(&player.0)?, *place)));
        placed.extend(own.map(|(seen, place)| Placed { event, place, seen }));
    }
    Ok(placed)
}

/// Gives each person a position, in the order of the names that are returned.
fn identify(placed: &[Placed]) -> (HashMap<PersonId, usize>, Vec<String>) {
    let same: HashMap<PersonId, PersonId> = across_keepers(placed);
    let one_of = |person: PersonId| same.get(&person).copied().unwrap_or(person);
    let latest: HashMap<PersonId, &str> =
        placed.iter().map(|one| (one_of(one.seen.person), one.seen.name.as_str())).collect();
    let mut named: Vec<(PersonId, &str)> = latest.into_iter().collect();
    named.sort_by_cached_key(|(person, name)| (text::plain(name), *person));
    let mut positions: HashMap<PersonId, usize> = named.iter().map(|(person, _)| *person).zip(0..).collect();
    for (person, first) in &same {
        positions.insert(*person, positions[first]);
    }
    (positions, named.into_iter().map(|(_, name)| name.to_owned()).collect())
}

/// Each account has its own people, so a shared season matches them by the usual rule. Their names must agree too, or
/// the table would tell one account whose address another has. Returns, for each who is also another's, that other.
fn across_keepers(placed: &[Placed]) -> HashMap<PersonId, PersonId> {
    let mut same: HashMap<PersonId, PersonId> = HashMap::new();
    if placed.iter().all(|one| one.seen.keeper == placed[0].seen.keeper) {
        return same;
    }
    let mut books: BTreeMap<OrganiserId, BTreeMap<PersonId, Identity>> = BTreeMap::new();
    for Seen { person, keeper, name, email } in placed.iter().map(|one| &one.seen) {
        books.entry(*keeper).or_default().entry(*person).or_default().add(name, email.as_deref(), None);
    }
    let (mut ids, mut known): (Vec<PersonId>, Vec<Known>) = Default::default();
    for book in books.into_values() {
        let (own, identities): (Vec<PersonId>, Vec<Identity>) = book.into_iter().unzip();
        let matches: Vec<Match> = people::recognise(&identities, &known);
        for ((person, identity), matched) in own.into_iter().zip(identities).zip(matches) {
            if let Match::Is(index) = matched
                && !known[index].identity.names.is_disjoint(&identity.names)
            {
                same.insert(person, ids[index]);
                known[index].identity.emails.extend(identity.emails);
            } else {
                ids.push(person);
                known.push(Known { identity, is_in_doubt: false });
            }
        }
    }
    same
}
