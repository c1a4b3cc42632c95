use actix_web::HttpResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::body::Body;
use crate::actions::access::Staff;
use crate::actions::duties::{Attend, Own};
use crate::actions::staff::{self, Member};
use crate::error::Result;
use crate::http::Id;
use crate::model::ids::{OrganiserId, PlayerId};
use crate::model::staff::Role;
use crate::site::Origin;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Appointment {
    email: String,
    role: Role,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OwnEntry {
    player: Option<PlayerId>,
}

pub async fn list(caller: Staff<Attend>, origin: Origin) -> Result<HttpResponse> {
    let view = |Member { id, email, post, invitation }: Member| {
        let invitation = invitation.map(|path| origin.link(&path));
        json!({"id": id, "email": email, "role": post.role, "player": post.plays_as, "invitation": invitation})
    };
    Ok(HttpResponse::Ok()
        .json(json!({"staff": staff::members(&caller).await?.into_iter().map(view).collect::<Value>()})))
}

pub async fn appoint(owner: Staff<Own>, origin: Origin, body: Body) -> Result<HttpResponse> {
    let Appointment { email, role } = body.read()?;
    staff::appoint(&owner, &email, role).await?;
    list(owner.staff()?, origin).await
}

pub async fn remove(owner: Staff<Own>, Id(id): Id) -> Result<HttpResponse> {
    staff::remove(&owner, OrganiserId(id)).await?;
    Ok(HttpResponse::NoContent().finish())
}

pub async fn play_as(caller: Staff<Attend>, origin: Origin, body: Body) -> Result<HttpResponse> {
    staff::play_as(&caller, body.read::<OwnEntry>()?.player).await?;
    list(caller, origin).await
}
