//! A mission's pictures, and publishing it ahead of its round.

use std::sync::Arc;

use adjutant_domain::commands::Change;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::mission::{Label, Picture, no_such_picture};

use super::access::{Staff, Visit};
use super::lock::{Command, Lock};
use super::off_thread;
use super::turns::Turns;
use crate::error::Result;
use crate::files::pictures::{self, Prepared};
use crate::store;

/// Pictures are decoded one at a time, since a small file can take hundreds of megabytes to unpack.
static DECODING: Turns = Turns::new("Many pictures are being read. Wait a moment and send it again.");

pub struct Jpeg {
    pub content: Vec<u8>,
    pub is_public: bool,
}

pub async fn publish(staff: &Staff, round: u32, version: Option<i64>) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.publish_mission(round, version)).await
}

pub async fn withdraw(staff: &Staff, round: u32) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.withdraw_mission(round)).await
}

pub async fn add_picture(staff: &Staff, round: u32, label: Label, upload: Vec<u8>) -> Result<Picture> {
    staff.event().check_open()?;
    let Prepared { jpeg, sha256, width, height } =
        prepare(upload).await.map_err(|error| error.at("picture"))?;
    let picture: Picture = Picture { sha256, width, height, label };
    let add = |change: &mut Change<'_>| change.add_picture(round, picture.clone());
    run_with_file(staff, add, &picture.sha256, &jpeg).await?;
    Ok(picture)
}

/// Carries out a command that names a file, and keeps the file in the same transaction.
pub(super) async fn run_with_file(
    staff: &Staff,
    command: impl Command<()>,
    sha256: &str,
    content: &[u8],
) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let ((), changes) = lock.decide(command).await?;
    lock.save(changes).await?;
    let (conn, event) = lock.store();
    store::pictures::add(conn, event, sha256, content).await?;
    lock.commit().await.map(drop)
}

pub async fn label_picture(
    staff: &Staff,
    round: u32,
    sha256: &str,
    label: Label,
    version: Option<i64>,
) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.label_picture(round, sha256, label, version)).await
}

pub async fn remove_picture(staff: &Staff, round: u32, sha256: &str) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.remove_picture(round, sha256)).await
}

pub async fn picture(visit: &Visit, round: u32, sha256: &str) -> Result<Jpeg> {
    let tournament: Arc<Tournament> = visit.tournament().await?;
    tournament.visible_plan(round, visit.is_staff())?.picture(sha256)?;
    let content: Option<Vec<u8>> =
        store::pictures::get(&mut *visit.app.pool.get().await?, tournament.event.id, sha256).await?;
    Ok(Jpeg { content: content.ok_or_else(no_such_picture)?, is_public: tournament.is_mission_public(round) })
}

pub(super) async fn prepare(upload: Vec<u8>) -> Result<Prepared> {
    let upload: Vec<u8> = off_thread(move || pictures::check_header(&upload).map(|()| upload)).await?;
    DECODING.run(move || pictures::prepare(&upload)).await
}
