use actix_web::HttpResponse;
use adjutant_domain::rulesets::Pack;
use serde_json::{Value, json};

use super::body::Body;
use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::{links, players};
use crate::error::Result;
use crate::http::{Address, Id};
use crate::model::ids::PlayerId;
use crate::model::player::{Army, Player};

pub async fn list(visit: Visit) -> Result<HttpResponse> {
    let snapshot = visit.snapshot().await?;
    let all = snapshot.roster.all().iter().map(|player| view(player, &snapshot.pack, visit.is_organiser()));
    Ok(HttpResponse::Ok().json(json!({"players": all.collect::<Vec<Value>>()})))
}

pub async fn add(visit: Visit, Address(from): Address, body: Body) -> Result<HttpResponse> {
    let entered = if visit.caller().is_anonymous() {
        players::sign_up(&visit, from, body.patch()?).await?
    } else {
        players::add(&visit.staff()?, body.patch()?).await?
    };
    let mut answer = view(&entered.player, &entered.pack, visit.is_organiser());
    answer["token"] = json!(entered.token);
    Ok(HttpResponse::Created().json(answer))
}

pub async fn show(visit: Visit, Id(id): Id) -> Result<HttpResponse> {
    let snapshot = visit.snapshot().await?;
    let player = snapshot.roster.find(PlayerId(id))?;
    let mut answer = view(player, &snapshot.pack, visit.is_organiser());
    if visit.player() == Some(player.id) {
        answer["checked_in"] = json!(player.details.checked_in);
    }
    if let Ok(staff) = visit.staff() {
        answer["token"] = json!(links::token(&staff, player));
        answer["code"] = json!(links::code(&staff, player));
    }
    Ok(HttpResponse::Ok().json(answer))
}

pub async fn me(player: Participant) -> Result<HttpResponse> {
    show((*player).clone(), Id(player.id().0)).await
}

pub async fn update(staff: Staff, Id(id): Id, body: Body) -> Result<HttpResponse> {
    players::update(&staff, PlayerId(id), body.patch()?).await?;
    show((*staff).clone(), Id(id)).await
}

pub async fn renew_link(staff: Staff, Id(id): Id) -> Result<HttpResponse> {
    links::renew(&staff, PlayerId(id)).await?;
    show((*staff).clone(), Id(id)).await
}

pub async fn erase(staff: Staff, Id(id): Id) -> Result<HttpResponse> {
    players::erase(&staff, PlayerId(id)).await?;
    show((*staff).clone(), Id(id)).await
}

pub async fn remove(staff: Staff, Id(id): Id) -> Result<HttpResponse> {
    players::remove(&staff, PlayerId(id)).await?;
    Ok(HttpResponse::NoContent().finish())
}

fn view(player: &Player, pack: &Pack, is_organiser: bool) -> Value {
    let details = &player.details;
    let mut view = if is_organiser {
        json!(details)
    } else {
        json!({"name": details.name, "club": details.club, "status": details.status, "spare": details.spare})
    };
    let army = |army: &Army| json!(Army { side: army.side(pack), ..army.clone() });
    view["armies"] = details.armies.iter().map(army).collect();
    view["id"] = json!(player.id);
    view["entry"] = json!(player.entry);
    view["version"] = json!(player.version);
    view
}
