use std::collections::BTreeMap;

use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::Content;
use adjutant_domain::tournament::entry::Army;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::views::{Imported, ListView, view};
use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::duties::CheckLists;
use crate::actions::lists::{self, Author, Checker, ListedArmy, Wanted};
use crate::api::answer::{Created, Json};
use crate::api::body::{Body, Nothing, Versioned, Whole};
use crate::error::Result;
use crate::http::{Id, Query};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Draft {
    content: Content,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Approval {
    submission: u32,
    /// By a finding's id, why it may pass.
    #[serde(default)]
    waivers: BTreeMap<String, String>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Objection {
    submission: u32,
    comment: String,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Reopening {
    open: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Lists")]
pub struct Index {
    in_use: bool,
    revealed: bool,
    lists: Vec<ListedArmy>,
}

#[derive(Serialize, JsonSchema)]
pub struct OwnLists {
    lists: Vec<ListedArmy>,
}

#[derive(Serialize, JsonSchema)]
pub struct CleanLists {
    approved: usize,
}

pub async fn index(visit: Visit) -> Result<Json<Index>> {
    let (states, lists) = lists::index(&visit).await?;
    Ok(Json(Index { in_use: states.in_use, revealed: states.revealed, lists }))
}

pub async fn own(player: Participant) -> Result<Json<OwnLists>> {
    let own = lists::own(&player).await?;
    Ok(Json(OwnLists { lists: own.into_iter().map(|list| list.listed).collect() }))
}

pub async fn add_army(player: Participant, body: Whole<Army>) -> Result<Created<ListView>> {
    let army = lists::add_army(&player, body.read()?).await?;
    Ok(Created(view(&player, army, Wanted::Usual).await?))
}

pub async fn show(visit: Visit, Id(id): Id, Query(query): Query) -> Result<Json<ListView>> {
    answer(&visit, id, query.text("show").parse()?).await
}

pub async fn save(visit: Visit, Id(id): Id, body: Versioned<Draft>) -> Result<Json<ListView>> {
    let author = Author::new(&visit, ArmyId(id)).await?;
    let (Draft { content }, version) = body.read()?;
    lists::save(&author, content, version).await?;
    answer(&visit, id, Wanted::WorkingCopy).await
}

pub async fn discard(visit: Visit, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<ListView>> {
    lists::discard(&Author::new(&visit, ArmyId(id)).await?, body.version()?).await?;
    answer(&visit, id, Wanted::WorkingCopy).await
}

pub async fn attach(visit: Visit, Id(id): Id, Query(query): Query, file: Body) -> Result<Json<ListView>> {
    let author = Author::new(&visit, ArmyId(id)).await?;
    let number: u32 = query.number("list")?.unwrap_or(1);
    lists::attach(&author, number, query.text("name"), &file.bytes(), query.number("version")?).await?;
    answer(&visit, id, Wanted::WorkingCopy).await
}

pub async fn import(
    visit: Visit,
    Id(id): Id,
    Query(query): Query,
    file: Body,
) -> Result<Json<Imported<ListView>>> {
    let author = Author::new(&visit, ArmyId(id)).await?;
    let notes = lists::import(&author, file.bytes(), query.number("version")?).await?;
    Ok(Json(Imported { result: view(&visit, ArmyId(id), Wanted::WorkingCopy).await?, notes }))
}

pub async fn submit(visit: Visit, Id(id): Id, body: Versioned<Nothing>) -> Result<Json<ListView>> {
    lists::submit(&Author::new(&visit, ArmyId(id)).await?, body.version()?).await?;
    answer(&visit, id, Wanted::Usual).await
}

pub async fn approve(staff: Staff<CheckLists>, Id(id): Id, body: Whole<Approval>) -> Result<Json<ListView>> {
    let checker = Checker::new(staff).await?;
    let Approval { submission, waivers } = body.read()?;
    lists::approve(&checker, ArmyId(id), submission, waivers.into_iter().collect()).await?;
    answer(&checker, id, Wanted::Submission(submission)).await
}

pub async fn approve_clean(staff: Staff<CheckLists>) -> Result<Json<CleanLists>> {
    Ok(Json(CleanLists { approved: lists::approve_clean(&Checker::new(staff).await?).await? }))
}

pub async fn send_back(
    staff: Staff<CheckLists>,
    Id(id): Id,
    body: Whole<Objection>,
) -> Result<Json<ListView>> {
    let checker = Checker::new(staff).await?;
    let Objection { submission, comment } = body.read()?;
    lists::send_back(&checker, ArmyId(id), submission, comment).await?;
    answer(&checker, id, Wanted::Submission(submission)).await
}

pub async fn reopen(staff: Staff<CheckLists>, Id(id): Id, body: Whole<Reopening>) -> Result<Json<ListView>> {
    let checker = Checker::new(staff).await?;
    lists::reopen(&checker, ArmyId(id), body.read()?.open.unwrap_or(true)).await?;
    answer(&checker, id, Wanted::Usual).await
}

async fn answer(visit: &Visit, army: i64, wanted: Wanted) -> Result<Json<ListView>> {
    Ok(Json(view(visit, ArmyId(army), wanted).await?))
}
