//! A person, whose details are those of their latest entry.

use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::people::{Identity, Known};
use chrono::NaiveDate;

use crate::ids::{CountedId, PersonId, PlacingId};

#[derive(Clone)]
pub struct Person {
    pub id: PersonId,
    /// Someone else whom they may be, until staff have said.
    pub likely: Option<PersonId>,
    /// Newest first. There is at least one.
    pub appearances: Vec<Appearance>,
}

#[derive(Clone)]
pub struct Appearance {
    pub source: Source,
    /// The event's name.
    pub title: String,
    /// The event's first day, or else the day when it was made or imported.
    pub day: NaiveDate,
    pub name: String,
    pub club: Option<String>,
    pub email: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Entry {
        event: EventId,
        player: EntryId,
    },
    /// In an event that was run elsewhere.
    Placing {
        counted: CountedId,
        id: PlacingId,
        place: u32,
    },
}

/// An event, wherever it was run. Nobody appears twice in one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Here(EventId),
    Elsewhere(CountedId),
}

impl Appearance {
    pub fn occasion(&self) -> Occasion {
        match self.source {
            Source::Entry { event, .. } => Occasion::Here(event),
            Source::Placing { counted, .. } => Occasion::Elsewhere(counted),
        }
    }

    pub fn player(&self) -> Option<EntryId> {
        match self.source {
            Source::Entry { player, .. } => Some(player),
            Source::Placing { .. } => None,
        }
    }

    pub fn placing(&self) -> Option<PlacingId> {
        match self.source {
            Source::Entry { .. } => None,
            Source::Placing { id, .. } => Some(id),
        }
    }
}

impl Person {
    pub fn name(&self) -> &str {
        self.latest().map_or("", |latest| &latest.name)
    }

    pub fn club(&self) -> Option<&str> {
        self.appearances.iter().find_map(|appearance| appearance.club.as_deref())
    }

    pub fn email(&self) -> Option<&str> {
        self.appearances.iter().find_map(|appearance| appearance.email.as_deref())
    }

    pub fn last_event(&self) -> &str {
        self.appearances.first().map_or("", |appearance| &appearance.title)
    }

    pub fn at(&self, occasion: Occasion) -> Option<&Appearance> {
        self.appearances.iter().find(|appearance| appearance.occasion() == occasion)
    }

    /// An event that both were in, which shows that they are two people.
    pub fn beside(&self, other: &Self) -> Option<&Appearance> {
        self.appearances.iter().find(|own| other.at(own.occasion()).is_some())
    }

    pub fn known(&self) -> Known {
        let mut identity: Identity = Identity::default();
        for Appearance { name, email, club, .. } in &self.appearances {
            identity.add(name, email.as_deref(), club.as_deref());
        }
        Known { identity, is_in_doubt: self.likely.is_some() }
    }

    /// A name that was entered here comes before one from someone else's table.
    fn latest(&self) -> Option<&Appearance> {
        self.appearances.iter().find(|appearance| appearance.player().is_some()).or(self.appearances.first())
    }
}
