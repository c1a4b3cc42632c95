use adjutant_domain::ids::EntryId;
use adjutant_domain::tournament::staff::Role;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::answer::{Json, NoContent};
use super::body::Whole;
use crate::actions::access::Staff;
use crate::actions::duties::{Attend, Own};
use crate::actions::staff::{self, Member};
use crate::error::Result;
use crate::http::Id;
use crate::ids::OrganiserId;
use crate::site::Origin;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Appointment {
    email: String,
    role: Role,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OwnEntry {
    player: Option<EntryId>,
}

#[derive(Serialize, JsonSchema)]
pub struct Members {
    staff: Vec<MemberView>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Member")]
struct MemberView {
    id: OrganiserId,
    email: String,
    role: Role,
    /// Their own entry, if they also play.
    player: Option<EntryId>,
    /// For the owner to pass on: the link at which someone who is invited accepts.
    invitation: Option<String>,
}

pub async fn list(caller: Staff<Attend>, origin: Origin) -> Result<Json<Members>> {
    let view = |Member { id, email, post, invitation }: Member| {
        let invitation = invitation.map(|path| origin.link(&path));
        MemberView { id, email, role: post.role, player: post.plays_as, invitation }
    };
    Ok(Json(Members { staff: staff::members(&caller).await?.into_iter().map(view).collect() }))
}

pub async fn appoint(owner: Staff<Own>, origin: Origin, body: Whole<Appointment>) -> Result<Json<Members>> {
    let Appointment { email, role } = body.read()?;
    staff::appoint(&owner, &email, role).await?;
    list(owner.staff()?, origin).await
}

pub async fn remove(owner: Staff<Own>, Id(id): Id) -> Result<NoContent> {
    staff::remove(&owner, OrganiserId(id)).await?;
    Ok(NoContent)
}

pub async fn play_as(caller: Staff<Attend>, origin: Origin, body: Whole<OwnEntry>) -> Result<Json<Members>> {
    staff::play_as(&caller, body.read()?.player).await?;
    list(caller, origin).await
}
