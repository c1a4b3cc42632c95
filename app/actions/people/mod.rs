//! An account's people: listing, merging and splitting them.

mod career;
pub mod returning;

use std::collections::HashMap;

use adjutant_domain::text;
pub use career::{Career, Outing, Record, career};

use super::App;
use super::access::Organiser;
use crate::error::{Error, Result};
use crate::ids::{OrganiserId, PersonId};
pub use crate::store::people::{Appearance, Person};
use crate::store::{self, Conn, Transaction};

/// In the order of their names.
pub async fn all(app: &App, keeper: &Organiser) -> Result<Vec<Person>> {
    Ok(by_name(store::people::all(&mut *app.pool.get().await?, keeper.id()).await?))
}

/// Each of `people` who may be another of them, with that other.
pub fn doubts(people: &[Person]) -> Vec<(&Person, &Person)> {
    let by_id: HashMap<PersonId, &Person> = people.iter().map(|person| (person.id, person)).collect();
    let pairs = people.iter().filter_map(|person| Some((person, *by_id.get(&person.likely?)?)));
    pairs.filter(|(person, other)| person.beside(other).is_none()).collect()
}

/// Whether each word that was `typed` is in their name, club or email.
pub fn is_found(person: &Person, typed: &str) -> bool {
    text::has_words(
        &[person.name(), person.club().unwrap_or_default(), person.email().unwrap_or_default()],
        typed,
    )
}

/// Makes two people one, who keeps the id `into`.
pub async fn merge(app: &App, keeper: &Organiser, from: PersonId, into: PersonId) -> Result<()> {
    let mut transaction: Transaction = begin(app).await?;
    merge_in(transaction.conn(), keeper.id(), from, into).await?;
    app.commit(transaction).await
}

/// Says that they are not whoever they were thought to be.
pub async fn keep_apart(app: &App, keeper: &Organiser, id: PersonId) -> Result<()> {
    let mut transaction: Transaction = begin(app).await?;
    find(transaction.conn(), keeper.id(), id).await?;
    store::people::end_doubt(transaction.conn(), id).await?;
    app.commit(transaction).await
}

/// Gives the appearance for which `is_wrong` holds to a new person, and returns them.
pub async fn split(
    app: &App,
    keeper: &Organiser,
    id: PersonId,
    is_wrong: impl Fn(&Appearance) -> bool,
) -> Result<PersonId> {
    let mut transaction: Transaction = begin(app).await?;
    let conn: &mut Conn = transaction.conn();
    let person: Person = find(conn, keeper.id(), id).await?;
    let Some(wrong) = person.appearances.iter().find(|appearance| is_wrong(appearance)) else {
        return Err(Error::conflict("That is not one of this person’s events. Look at their page again."));
    };
    if person.appearances.len() == 1 {
        return Err(Error::conflict("That is their only event, so there is nobody to split them from."));
    }
    let new: PersonId = store::people::add(conn, keeper.id(), &[None]).await?.pop().unwrap_or(id);
    store::people::give(conn, wrong.source, new).await?;
    app.commit(transaction).await?;
    Ok(new)
}

/// Someone else's person does not exist.
pub(super) async fn find(conn: &mut Conn, keeper: OrganiserId, id: PersonId) -> Result<Person> {
    let found: Option<Person> = store::people::some(conn, keeper, &[id]).await?.pop();
    found.ok_or_else(|| {
        Error::not_found("You have no such person. They may have been merged with another, or erased.")
    })
}

/// For a change to people or seasons outside any event.
pub(super) async fn begin(app: &App) -> Result<Transaction> {
    let mut transaction: Transaction = app.transaction().await?;
    store::people::lock(transaction.conn()).await?;
    Ok(transaction)
}

async fn merge_in(conn: &mut Conn, keeper: OrganiserId, from: PersonId, into: PersonId) -> Result<()> {
    if from == into {
        return Err(Error::invalid("That is the same person twice. Choose another.").at("person"));
    }
    let (from, into): (Person, Person) = (find(conn, keeper, from).await?, find(conn, keeper, into).await?);
    if let Some(both) = from.beside(&into) {
        return Err(Error::conflict(format!(
            "{} and {} are both in {}, so they cannot be one person. If one entry there is a mistake, remove it first.",
            from.name(),
            into.name(),
            both.title
        )));
    }
    store::people::merge(conn, &from, &into).await
}

fn by_name(mut people: Vec<Person>) -> Vec<Person> {
    people.sort_by_cached_key(|person| text::plain(person.name()));
    people
}
