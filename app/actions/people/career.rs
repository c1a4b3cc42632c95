//! One person's events and games.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::scoring::Verdict;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::placings::{Meeting, Placings};
use chrono::NaiveDate;
use serde::Serialize;

use super::find;
use crate::actions::App;
use crate::actions::access::Organiser;
use crate::error::Result;
use crate::ids::{PersonId, PlacingId};
use crate::store;
use crate::store::people::{Appearance, Linked, Person, Source};

pub struct Career {
    pub person: Person,
    /// Newest first.
    pub events: Vec<Outing>,
    pub record: Record,
    /// The most played first, as are `opponents`.
    pub factions: Vec<(String, Record)>,
    pub opponents: Vec<(PersonId, String, Record)>,
}

/// One of a person’s events.
#[derive(Serialize, schemars::JsonSchema)]
pub struct Outing {
    pub name: String,
    pub date: NaiveDate,
    /// With `player`, for an event that was run here.
    pub slug: Option<String>,
    pub player: Option<EntryId>,
    /// For one that was run elsewhere.
    pub placing: Option<PlacingId>,
    pub entered_as: String,
    pub army: String,
    /// Once the event is closed, and if they played.
    pub place: Option<u32>,
    pub record: Record,
}

/// Of games that were played. Byes and walkovers are left out.
#[derive(Clone, Copy, Default, Serialize, schemars::JsonSchema)]
#[schemars(rename = "GameRecord")]
pub struct Record {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
}

impl Record {
    pub fn games(self) -> u32 {
        self.wins + self.draws + self.losses
    }

    fn count(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Win => self.wins += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Loss => self.losses += 1,
        }
    }
}

/// What is added up while going through the events.
#[derive(Default)]
struct Tallies {
    record: Record,
    /// By their names in lower case.
    factions: BTreeMap<String, (String, Record)>,
    opponents: BTreeMap<PersonId, (String, Record)>,
}

pub async fn career(app: &App, keeper: &Organiser, id: PersonId) -> Result<Career> {
    let mut conn = app.pool.get().await?;
    let person: Person = find(&mut conn, keeper.id(), id).await?;
    let mut here: Vec<EventId> = Vec::new();
    for appearance in &person.appearances {
        if let Source::Entry { event, .. } = appearance.source {
            here.push(event);
        }
    }
    let people: HashMap<EntryId, Linked> = store::people::in_events(&mut conn, &here).await?;
    // Loading a tournament takes a connection of its own.
    drop(conn);
    let (mut events, mut tallies): (Vec<Outing>, Tallies) = Default::default();
    for appearance in &person.appearances {
        let mut outing: Outing = Outing::new(appearance);
        match appearance.source {
            Source::Placing { place, .. } => outing.place = Some(place),
            Source::Entry { event, player } => {
                let tournament: Arc<Tournament> = app.open_events.latest(&app.pool, event).await?;
                for meeting in tournament.meetings_of(player) {
                    outing.record.count(meeting.verdict);
                    tallies.count(&meeting, &people);
                }
                outing.describe(&tournament, player);
            }
        }
        events.push(outing);
    }
    let mut factions: Vec<(String, Record)> = tallies.factions.into_values().collect();
    factions.sort_by_key(|(_, record)| std::cmp::Reverse(record.games()));
    let mut opponents: Vec<(PersonId, String, Record)> =
        tallies.opponents.into_iter().map(|(id, (name, record))| (id, name, record)).collect();
    opponents.sort_by_cached_key(|(_, name, record)| (std::cmp::Reverse(record.games()), text::plain(name)));
    Ok(Career { person, events, record: tallies.record, factions, opponents })
}

impl Outing {
    fn new(appearance: &Appearance) -> Self {
        Self {
            name: appearance.title.clone(),
            date: appearance.day,
            slug: None,
            player: appearance.player(),
            placing: appearance.placing(),
            entered_as: appearance.name.clone(),
            army: String::new(),
            place: None,
            record: Record::default(),
        }
    }

    fn describe(&mut self, tournament: &Tournament, player: EntryId) {
        self.slug = Some(tournament.event.slug.clone());
        self.army = tournament.roster.get(player).map(|own| tournament.army_names(own)).unwrap_or_default();
        if tournament.event.closed {
            let Placings { players, .. } = tournament.placings();
            self.place = players.into_iter().find(|(own, _)| *own == player).map(|(_, place)| place);
        }
    }
}

impl Tallies {
    /// An opponent who has been erased is nobody's, and is left out.
    fn count(
        &mut self,
        Meeting { opponents, verdict, faction }: &Meeting<'_>,
        people: &HashMap<EntryId, Linked>,
    ) {
        self.record.count(*verdict);
        if let Some(name) = faction {
            let own = self.factions.entry(text::fold_case(name));
            own.or_insert_with(|| ((*name).to_owned(), Record::default())).1.count(*verdict);
        }
        for opponent in opponents {
            let Some(linked) = people.get(&opponent.id) else { continue };
            let own = self.opponents.entry(linked.person);
            own.or_insert_with(|| (opponent.name().to_owned(), Record::default())).1.count(*verdict);
        }
    }
}
