//! An event's logo, and its players' pack.

use adjutant_domain::text;
use adjutant_domain::tournament::handouts::Handout;
use sha2::{Digest, Sha256};

use super::access::{Staff, Visit};
use super::lock::Lock;
use super::missions;
use crate::error::Result;
use crate::files::players_pack;
use crate::store;

/// In place of any earlier one.
pub async fn set(staff: &Staff, handout: Handout, upload: Vec<u8>) -> Result<()> {
    staff.event().check_open()?;
    let content: Vec<u8> = match handout {
        Handout::Logo => missions::prepare(upload).await?.jpeg,
        Handout::PlayersPack => players_pack::check(&upload).map(|()| upload)?,
    };
    let sha256: String = text::hex(&Sha256::digest(&content));
    missions::run_with_file(
        staff,
        |change| change.set_handout(handout, Some(sha256.clone())),
        &sha256,
        &content,
    )
    .await
}

pub async fn remove(staff: &Staff, handout: Handout) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.set_handout(handout, None)).await
}

pub async fn content(visit: &Visit, handout: Handout) -> Result<Option<Vec<u8>>> {
    let Some(sha256) = visit.event().handouts.get(handout) else { return Ok(None) };
    store::pictures::get(&mut *visit.app.pool.get().await?, visit.event().id, sha256).await
}
