use std::collections::BTreeMap;

use actix_web::HttpResponse;
use actix_web::web::Payload;
use adjutant_domain::lists::{Content, Sight, Version};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::duties::CheckLists;
use crate::actions::lists::{self, Author, Checker, Wanted};
use crate::api::body::Body;
use crate::error::{Error, Result};
use crate::http::{self, Id, Query};
use crate::model::ids::ArmyId;
use crate::model::patch;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Draft {
    content: Content,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Approval {
    submission: u32,
    /// By a finding's id, why it may pass.
    #[serde(default)]
    waivers: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Objection {
    submission: u32,
    comment: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Reopening {
    open: Option<bool>,
}

pub async fn index(visit: Visit) -> Result<HttpResponse> {
    let (states, lists) = lists::index(&visit).await?;
    Ok(HttpResponse::Ok().json(json!({"in_use": states.in_use, "revealed": states.revealed, "lists": lists})))
}

pub async fn own(player: Participant) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(json!({"lists": lists::own(&player).await?})))
}

pub async fn add_army(player: Participant, body: Body) -> Result<HttpResponse> {
    let army = lists::add_army(&player, body.read()?).await?;
    Ok(HttpResponse::Created().json(view(&player, army, Wanted::Usual).await?))
}

pub async fn show(visit: Visit, Id(id): Id, Query(query): Query) -> Result<HttpResponse> {
    answer(&visit, id, query.text("show").parse()?).await
}

pub async fn save(visit: Visit, Id(id): Id, body: Body) -> Result<HttpResponse> {
    let author = Author::new(&visit, ArmyId(id)).await?;
    let (Draft { content }, version) = body.versioned()?;
    lists::save(&author, content, version).await?;
    answer(&visit, id, Wanted::WorkingCopy).await
}

pub async fn discard(visit: Visit, Id(id): Id, body: Body) -> Result<HttpResponse> {
    lists::discard(&Author::new(&visit, ArmyId(id)).await?, body.version()?).await?;
    answer(&visit, id, Wanted::WorkingCopy).await
}

pub async fn attach(visit: Visit, Id(id): Id, Query(query): Query, file: Payload) -> Result<HttpResponse> {
    let bytes = http::read_body(file.into_inner()).await?;
    let author = Author::new(&visit, ArmyId(id)).await?;
    lists::attach(&author, query.text("name"), &bytes, query.number("version")?).await?;
    answer(&visit, id, Wanted::WorkingCopy).await
}

pub async fn import(visit: Visit, Id(id): Id, Query(query): Query, file: Payload) -> Result<HttpResponse> {
    let bytes = http::read_body(file.into_inner()).await?;
    let author = Author::new(&visit, ArmyId(id)).await?;
    let notes = lists::import(&author, bytes.into(), query.number("version")?).await?;
    let mut answer = view(&visit, ArmyId(id), Wanted::WorkingCopy).await?;
    answer["notes"] = json!(notes);
    Ok(HttpResponse::Ok().json(answer))
}

pub async fn submit(visit: Visit, Id(id): Id, body: Body) -> Result<HttpResponse> {
    lists::submit(&Author::new(&visit, ArmyId(id)).await?, body.version()?).await?;
    answer(&visit, id, Wanted::Usual).await
}

pub async fn approve(staff: Staff<CheckLists>, Id(id): Id, body: Body) -> Result<HttpResponse> {
    let checker = Checker::new(staff).await?;
    let Approval { submission, waivers } = body.read()?;
    lists::approve(&checker, ArmyId(id), submission, waivers.into_iter().collect()).await?;
    answer(&checker, id, Wanted::Submission(submission)).await
}

pub async fn send_back(staff: Staff<CheckLists>, Id(id): Id, body: Body) -> Result<HttpResponse> {
    let checker = Checker::new(staff).await?;
    let Objection { submission, comment } = body.read()?;
    lists::send_back(&checker, ArmyId(id), submission, comment).await?;
    answer(&checker, id, Wanted::Submission(submission)).await
}

pub async fn reopen(staff: Staff<CheckLists>, Id(id): Id, body: Body) -> Result<HttpResponse> {
    let checker = Checker::new(staff).await?;
    lists::reopen(&checker, ArmyId(id), body.read::<Reopening>()?.open.unwrap_or(true)).await?;
    answer(&checker, id, Wanted::Usual).await
}

/// Searches the catalogue of the working copy's nation, at the event's prices.
pub async fn units(visit: Visit, Id(id): Id, Query(query): Query) -> Result<HttpResponse> {
    let opened = lists::open(&visit, ArmyId(id)).await?;
    let Content::Spearhead(army) = opened.require(Wanted::WorkingCopy).await?.content else {
        return Err(Error::conflict(
            "Only a built Spearhead list has a catalogue. Save one with a nation first.",
        ));
    };
    Ok(HttpResponse::Ok()
        .json(json!({"units": opened.terms.rules.catalogue(&army)?.search(query.text("q"))})))
}

pub async fn reinforcements(visit: Visit, Id(id): Id, Query(query): Query) -> Result<HttpResponse> {
    let base = patch::read(query.text("base").into()).map_err(|error| error.at("base"))?;
    let options = lists::reinforcements(&visit, ArmyId(id), base).await?;
    let quality = lists::quality(&visit, ArmyId(id)).await?;
    Ok(HttpResponse::Ok().json(json!({"quality": quality, "reinforcements": options})))
}

async fn answer(visit: &Visit, army: i64, wanted: Wanted) -> Result<HttpResponse> {
    Ok(HttpResponse::Ok().json(view(visit, ArmyId(army), wanted).await?))
}

async fn view(visit: &Visit, army: ArmyId, wanted: Wanted) -> Result<Value> {
    let opened = lists::open(visit, army).await?;
    let mut view = json!({"army": army, "player": opened.player.id});
    if let Sight::Outline { nation, divisions } = opened.sight() {
        view["outline"] = json!({"nation": nation, "divisions": divisions});
        return Ok(view);
    }
    if let Some(shown) = opened.show(wanted).await? {
        view["status"] = json!(shown.status);
        view["submission"] = json!(shown.submission.map(|version| version.number));
        view["content"] = json!(shown.content);
        view["priced"] = json!(shown.priced);
        view["fault"] = json!(shown.fault);
        view["changes"] =
            json!(shown.changes.map(|(since, changes)| json!({"since": since, "sentences": changes})));
    }
    if let Some(approval) = opened.approval() {
        view["status"] = json!(approval.status());
        view["version"] = json!(opened.version());
        view["has_draft"] = json!(approval.has_unsubmitted_changes());
        view["reopened"] = json!(approval.is_reopened());
        view["submissions"] =
            approval.versions().iter().map(|version| submission(version, visit.is_staff())).collect();
    }
    Ok(view)
}

/// A checker's email address is for the staff alone.
fn submission(version: &Version, is_staff: bool) -> Value {
    let reviews = version.reviews.iter().map(|review| {
        json!({"at": review.at, "verdict": review.verdict, "checker": review.checker.as_ref().filter(|_| is_staff)})
    });
    json!({
        "number": version.number,
        "status": version.status(),
        "at": version.submitted_at,
        "by": version.submitted_by,
        "reviews": reviews.collect::<Vec<Value>>(),
    })
}
