//! Keeping each entry linked to its person, as events change.

use std::collections::{HashMap, HashSet};

use adjutant_domain::history::erased_players;
use adjutant_domain::ids::{EntryId, EventId};
use adjutant_domain::people::{self, Identity, Known, Match};
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::roster::Roster;

use super::App;
use crate::error::Result;
use crate::ids::{OrganiserId, PersonId};
use crate::store::people::{Linked, Occasion, Person};
use crate::store::{self, Conn, Transaction};

/// What becomes of a match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Trust {
    Accept,
    /// Anyone can type a name or an address, so staff must confirm it.
    Suggest,
}

/// What a change to a roster means for its people.
#[derive(Default)]
pub(super) struct Relinking<'a> {
    /// They are no longer whoever they were.
    unlinked: Vec<EntryId>,
    newcomers: Vec<&'a Entry>,
    /// They have a new name or a new email, but not both.
    edited: Vec<&'a Entry>,
    /// Newcomers whose entry was someone's under another name. That may be a correction, or a substitute.
    renamed: Vec<EntryId>,
}

impl<'a> Relinking<'a> {
    /// Those for whom `is_erased` holds become nobody's. It must come before `after` is saved.
    pub async fn begin(
        conn: &mut Conn,
        before: &Roster,
        after: &'a Roster,
        is_erased: impl Fn(&Entry) -> bool,
    ) -> Result<Self> {
        let mut plan: Self = Self::default();
        plan.unlinked.extend(before.players().map(|player| player.id).filter(|id| after.get(*id).is_none()));
        for player in after.players() {
            match before.get(player.id) {
                _ if is_erased(player) => plan.unlinked.push(player.id),
                None => plan.newcomers.push(player),
                Some(old) if (old.name(), &old.details.email) == (player.name(), &player.details.email) => {}
                Some(old) if identity(old).is_continued_by(&identity(player)) => plan.edited.push(player),
                Some(_) => {
                    plan.unlinked.push(player.id);
                    plan.newcomers.push(player);
                    plan.renamed.push(player.id);
                }
            }
        }
        if !plan.is_empty() {
            store::people::lock(conn).await?;
        }
        Ok(plan)
    }

    /// Once the roster has been saved.
    pub async fn finish(mut self, conn: &mut Conn, event: EventId, trust: Trust) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let keeper: OrganiserId = store::events::keeper(conn, event).await?;
        let strangers: Vec<&Entry> = keep_regulars(conn, event, keeper, self.edited).await?;
        self.unlinked.extend(strangers.iter().map(|player| player.id));
        let mut earlier: HashMap<EntryId, Linked> = HashMap::new();
        if !self.unlinked.is_empty() {
            earlier = store::people::in_events(conn, &[event]).await?;
            store::people::unlink(conn, &self.unlinked).await?;
        }
        link(conn, event, keeper, &self.newcomers, trust).await?;
        for player in &self.renamed {
            if let Some(was) = earlier.get(player) {
                store::people::doubt(conn, *player, was.person).await?;
            }
        }
        link(conn, event, keeper, &strangers, Trust::Suggest).await
    }

    fn is_empty(&self) -> bool {
        self.unlinked.is_empty() && self.newcomers.is_empty() && self.edited.is_empty()
    }
}

/// A person for each of one event's `newcomers`: someone who is known, or else someone new.
pub(super) async fn recognise(
    conn: &mut Conn,
    keeper: OrganiserId,
    occasion: Occasion,
    newcomers: &[Identity],
    trust: Trust,
) -> Result<Vec<PersonId>> {
    let mut known: Vec<Person> = store::people::resembling(conn, keeper, newcomers).await?;
    known.retain(|person| person.at(occasion).is_none());
    let matches: Vec<Match> =
        people::recognise(newcomers, &known.iter().map(Person::known).collect::<Vec<Known>>());
    let mut recognised: Vec<Option<PersonId>> = Vec::with_capacity(matches.len());
    // For each who is not recognised, whom they may be.
    let mut strangers: Vec<Option<PersonId>> = Vec::new();
    for matched in matches {
        match matched {
            Match::Is(index) if trust == Trust::Accept => recognised.push(Some(known[index].id)),
            Match::Is(index) | Match::MayBe(index) => {
                recognised.push(None);
                strangers.push(Some(known[index].id));
            }
            Match::Nobody => {
                recognised.push(None);
                strangers.push(None);
            }
        }
    }
    let mut new = store::people::add(conn, keeper, &strangers).await?.into_iter();
    Ok(recognised.into_iter().filter_map(|person| person.or_else(|| new.next())).collect())
}

/// An owner who takes that role from the event's keeper becomes its keeper. Nobody can be made one by someone else.
pub(super) async fn take_over(
    conn: &mut Conn,
    event: EventId,
    from: OrganiserId,
    by: OrganiserId,
) -> Result<bool> {
    if store::events::keeper(conn, event).await? != from {
        return Ok(false);
    }
    store::people::lock(conn).await?;
    store::events::set_keeper(conn, event, by).await?;
    link_afresh(conn, event).await?;
    Ok(true)
}

/// Links the players who were stored before there were people.
pub async fn catch_up(app: &App) -> Result<()> {
    let waiting: Vec<EventId> = store::people::events_to_link(&mut *app.pool.get().await?).await?;
    for event in waiting {
        let mut transaction: Transaction = Transaction::begin(&app.pool).await?;
        store::people::lock(transaction.conn()).await?;
        if store::people::take_event_to_link(transaction.conn(), event).await? {
            link_afresh(transaction.conn(), event).await?;
        }
        transaction.commit().await?;
    }
    Ok(())
}

async fn link_afresh(conn: &mut Conn, event: EventId) -> Result<()> {
    let roster: Roster = Roster::new(store::players::all(conn, event).await?);
    store::people::unlink(conn, &roster.players().map(|player| player.id).collect::<Vec<EntryId>>()).await?;
    let erased: HashSet<EntryId> = erased_players(&store::history::all(conn, event).await?);
    let plan: Relinking<'_> =
        Relinking::begin(conn, &Roster::default(), &roster, |player| player.is_still_erased(&erased)).await?;
    plan.finish(conn, event, Trust::Accept).await
}

async fn link(
    conn: &mut Conn,
    event: EventId,
    keeper: OrganiserId,
    players: &[&Entry],
    trust: Trust,
) -> Result<()> {
    if players.is_empty() {
        return Ok(());
    }
    let identities: Vec<Identity> = players.iter().map(|player| identity(player)).collect();
    let people: Vec<PersonId> = recognise(conn, keeper, Occasion::Here(event), &identities, trust).await?;
    let links: Vec<(&Entry, PersonId)> = players.iter().copied().zip(people).collect();
    store::people::link(conn, event, &links).await
}

/// Those of the `edited` who have been in another event stay who they are. The rest may now be recognised, and
/// are returned.
async fn keep_regulars<'a>(
    conn: &mut Conn,
    event: EventId,
    keeper: OrganiserId,
    edited: Vec<&'a Entry>,
) -> Result<Vec<&'a Entry>> {
    if edited.is_empty() {
        return Ok(edited);
    }
    let linked: HashMap<EntryId, Linked> = store::people::in_events(conn, &[event]).await?;
    let ids: Vec<PersonId> =
        edited.iter().filter_map(|player| Some(linked.get(&player.id)?.person)).collect();
    let known: Vec<Person> = store::people::some(conn, keeper, &ids).await?;
    let (mut regulars, mut strangers): (Vec<(&Entry, PersonId)>, Vec<&Entry>) = Default::default();
    for player in edited {
        let id: Option<PersonId> = linked.get(&player.id).map(|own| own.person);
        let own: Option<&Person> = known.iter().find(|person| Some(person.id) == id);
        match own.filter(|person| person.appearances.len() > 1) {
            Some(person) => regulars.push((player, person.id)),
            None => strangers.push(player),
        }
    }
    store::people::link(conn, event, &regulars).await?;
    Ok(strangers)
}

fn identity(Entry { details, .. }: &Entry) -> Identity {
    Identity::new(&details.name, details.email.as_deref(), details.club.as_deref())
}
