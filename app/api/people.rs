use adjutant_domain::ids::EntryId;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Created, Json, NoContent};
use super::body::Whole;
use crate::actions::access::{Organiser, Staff};
use crate::actions::people::returning::{self, Doubt, Returning};
use crate::actions::people::{self, Appearance, Career, Outing, Person, Record};
use crate::actions::{App, erasure};
use crate::error::Result;
use crate::http::{Id, Query};
use crate::ids::{PersonId, PlacingId};

#[derive(Serialize, JsonSchema)]
pub struct People {
    people: Vec<PersonView>,
}

/// The details are those of their latest entry.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Person")]
struct PersonView {
    id: PersonId,
    name: String,
    club: Option<String>,
    email: Option<String>,
    /// Another person who may be the same.
    may_be: Option<PersonId>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Career")]
pub struct CareerView {
    #[serde(flatten)]
    person: PersonView,
    record: Record,
    /// Newest first.
    events: Vec<Outing>,
    factions: Vec<FactionRecord>,
    opponents: Vec<OpponentRecord>,
}

#[derive(Serialize, JsonSchema)]
struct FactionRecord {
    name: String,
    record: Record,
}

#[derive(Serialize, JsonSchema)]
struct OpponentRecord {
    person: PersonId,
    name: String,
    record: Record,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OtherPerson {
    person: PersonId,
}

/// One of the two, as the person’s `events` give it.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Split {
    player: Option<EntryId>,
    placing: Option<PlacingId>,
}

#[derive(Serialize, JsonSchema)]
pub struct ReturningPeople {
    /// Those who are not in the event.
    people: Vec<Returning>,
    doubts: Vec<Doubt>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChosenPeople {
    people: Vec<PersonId>,
}

#[derive(Serialize, JsonSchema)]
pub struct AddedPlayers {
    players: Vec<EntryId>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recognition {
    /// Whom they may be.
    person: PersonId,
    is_same: bool,
}

impl From<&Person> for PersonView {
    fn from(person: &Person) -> Self {
        let [club, email] = [person.club(), person.email()].map(|text| text.map(str::to_owned));
        Self { id: person.id, name: person.name().to_owned(), club, email, may_be: person.likely }
    }
}

pub async fn list(app: App, keeper: Organiser, Query(query): Query) -> Result<Json<People>> {
    let all: Vec<Person> = people::all(&app, &keeper).await?;
    let found = all.iter().filter(|person| people::is_found(person, query.text("q")));
    Ok(Json(People { people: found.map(PersonView::from).collect() }))
}

pub async fn show(app: App, keeper: Organiser, Id(id): Id) -> Result<Json<CareerView>> {
    let Career { person, events, record, factions, opponents } =
        people::career(&app, &keeper, PersonId(id)).await?;
    Ok(Json(CareerView {
        person: (&person).into(),
        record,
        events,
        factions: factions.into_iter().map(|(name, record)| FactionRecord { name, record }).collect(),
        opponents: opponents
            .into_iter()
            .map(|(person, name, record)| OpponentRecord { person, name, record })
            .collect(),
    }))
}

pub async fn merge(
    app: App,
    keeper: Organiser,
    Id(id): Id,
    body: Whole<OtherPerson>,
) -> Result<Json<CareerView>> {
    people::merge(&app, &keeper, body.read()?.person, PersonId(id)).await?;
    show(app, keeper, Id(id)).await
}

pub async fn keep_apart(app: App, keeper: Organiser, Id(id): Id) -> Result<Json<CareerView>> {
    people::keep_apart(&app, &keeper, PersonId(id)).await?;
    show(app, keeper, Id(id)).await
}

pub async fn split(
    app: App,
    keeper: Organiser,
    Id(id): Id,
    body: Whole<Split>,
) -> Result<Created<CareerView>> {
    let Split { player, placing } = body.read()?;
    let is_named = |appearance: &Appearance| (appearance.player(), appearance.placing()) == (player, placing);
    let new: PersonId = people::split(&app, &keeper, PersonId(id), is_named).await?;
    Ok(Created(show(app, keeper, Id(new.0)).await?.0))
}

pub async fn erase(app: App, keeper: Organiser, Id(id): Id) -> Result<NoContent> {
    erasure::erase_person(&app, &keeper, PersonId(id)).await.map(|()| NoContent)
}

pub async fn returning(staff: Staff, Query(query): Query) -> Result<Json<ReturningPeople>> {
    let people: Vec<Returning> = returning::absent(&staff, query.text("q")).await?;
    Ok(Json(ReturningPeople { people, doubts: returning::in_doubt(&staff).await? }))
}

pub async fn add_returning(staff: Staff, body: Whole<ChosenPeople>) -> Result<Created<AddedPlayers>> {
    let added = returning::add(&staff, &body.read()?.people).await?.into_iter();
    Ok(Created(AddedPlayers { players: added.map(|player| player.id).collect() }))
}

pub async fn settle(staff: Staff, Id(id): Id, body: Whole<Recognition>) -> Result<NoContent> {
    let Recognition { person, is_same } = body.read()?;
    returning::settle(&staff, EntryId(id), person, is_same).await.map(|()| NoContent)
}
