//! The round clock, announcements, and whether phones can reach the hall's server.

use std::sync::PoisonError;

use adjutant_domain::tournament::hall::ClockMove;
use chrono::{DateTime, TimeDelta, Utc};

use super::App;
use super::access::{Staff, Visit};
use super::duties::Referee;
use super::lock::Lock;
use crate::error::{Error, Result};
use crate::site::{AddressChoice, Origin, Site};
use crate::store;

pub async fn move_clock(staff: &Staff<Referee>, step: ClockMove) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.move_clock(step)).await
}

pub async fn announce(staff: &Staff<Referee>, typed: &str) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.announce(typed)).await
}

pub async fn take_down(staff: &Staff<Referee>, id: i64) -> Result<()> {
    Lock::by_staff(staff).await?.run(|change| change.take_down(id)).await
}

pub(super) async fn note_printed(staff: &Staff, origin: &Origin) -> Result<()> {
    if !origin.is_reachable || staff.event().hall.printed_origin.as_ref() == Some(&origin.url) {
        return Ok(());
    }

    Lock::by_staff(staff).await?.run(|change| change.note_printed(origin.url.clone())).await
}

/// Whether they may name an address that is not this computer's. Every event's private links would lead
/// there, so that is only for whoever set the installation up.
pub async fn may_name_any_address(visit: &Visit) -> Result<bool> {
    let first = store::accounts::first(&mut *visit.app.pool.get().await?).await?;
    Ok(visit.caller().organiser.as_ref().is_some_and(|organiser| Some(organiser.id()) == first))
}

/// Sets the address that links and QR codes use, for every event on this computer. With `None`,
/// Adjutant chooses.
pub async fn choose_address(staff: &Staff, site: &Site, choice: Option<AddressChoice>) -> Result<()> {
    if let Some(url) = &site.public_origin {
        return Err(Error::conflict(format!("Links use {url}, which is this server’s public address.")));
    }
    match &choice {
        Some(AddressChoice::Own(ip)) if site.own_addresses().iter().all(|own| own.ip != *ip) => {
            return Err(Error::conflict(format!("This computer is not at {ip} now. Choose again.")));
        }
        Some(AddressChoice::Other(origin)) if !origin.is_reachable => {
            let detail =
                format!("{} works only on this computer. Type its address on the network.", origin.url);
            return Err(Error::invalid(detail).at("other"));
        }
        Some(AddressChoice::Other(_)) if choice != site.choice() && !may_name_any_address(staff).await? => {
            return Err(Error::forbidden("Only the first account on this server can type in an address."));
        }
        _ => {}
    }
    site.choose(choice.as_ref()).await.map_err(|cause| {
        Error::conflict(format!("The choice could not be saved in Adjutant’s data folder: {cause}."))
    })?;
    staff.app.hub.tell_desks(staff.event().id);
    Ok(())
}

/// Notes that a device other than this computer has got through, for the page that is waiting for one.
pub fn note_arrival(visit: &Visit) {
    *visit.open.last_arrival.lock().unwrap_or_else(PoisonError::into_inner) = Some(Utc::now());
    visit.app.hub.tell_desks(visit.event().id);
}

pub fn last_arrival(visit: &Visit) -> Option<DateTime<Utc>> {
    *visit.open.last_arrival.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether any event is in the middle of a round. One that has not changed for hours has been left so.
pub async fn is_round_on(app: &App) -> Result<bool> {
    const LONGEST_GAME: TimeDelta = TimeDelta::hours(6);
    store::activity::has_game_in_play(&mut *app.pool.get().await?, Utc::now() - LONGEST_GAME).await
}
