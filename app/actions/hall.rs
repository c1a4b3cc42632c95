//! The round clock, announcements, and whether phones can reach the hall's server.

use std::sync::PoisonError;

use chrono::{DateTime, Utc};

use super::access::{Staff, Visit};
use super::change::Change;
use super::duties::Referee;
use super::live::{Notice, Topic};
use crate::error::{Error, Result};
use crate::model::hall::{Announcement, ClockMove};
use crate::model::history::Record;
use crate::model::text;
use crate::site::{AddressChoice, Origin, Site};
use crate::store;

pub(super) const LONGEST_ANNOUNCEMENT: usize = 300;
pub(super) const MOST_ANNOUNCEMENTS: usize = 10;

pub async fn move_clock(staff: &Staff<Referee>, step: ClockMove) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let round =
        snapshot.in_play().ok_or_else(|| Error::conflict("No round is being played. Publish one first."))?;
    let (clock, done) = step.apply(snapshot.clock(), round.number, Utc::now())?;
    change.event.hall.clock = clock;
    save(change, Record::new(done)).await
}

pub async fn announce(staff: &Staff<Referee>, typed: &str) -> Result<()> {
    let text = text::required_line("announcement", typed, LONGEST_ANNOUNCEMENT)?;
    let mut change = Change::by_staff(staff).await?;
    let (id, announcements) = (change.event.revision, &mut change.event.hall.announcements);
    if announcements.iter().any(|earlier| earlier.text == text) {
        return Ok(());
    }
    if announcements.len() >= MOST_ANNOUNCEMENTS {
        return Err(Error::invalid(format!(
            "There can be {MOST_ANNOUNCEMENTS} announcements at a time. Take one down first."
        )));
    }
    announcements.insert(0, Announcement { id, text: text.clone() });
    save(change, Record::new("Made an announcement").with("text", None, Some(text))).await
}

pub async fn take_down(staff: &Staff<Referee>, id: i64) -> Result<()> {
    let mut change = Change::even_if_closed(staff).await?;
    let announcements = &mut change.event.hall.announcements;
    let Some(index) = announcements.iter().position(|announcement| announcement.id == id) else {
        return Ok(());
    };
    let record =
        Record::new("Took down an announcement").with("text", Some(announcements.remove(index).text), None);
    save(change, record).await
}

/// Remembers the address on the hall's paper, so that the desk can notice when it stops being right.
pub(super) async fn note_printed(staff: &Staff, origin: &Origin) -> Result<()> {
    if !origin.is_reachable || staff.event().hall.printed_origin.as_ref() == Some(&origin.url) {
        return Ok(());
    }
    let mut change = Change::even_if_closed(staff).await?;
    let earlier = change.event.hall.printed_origin.replace(origin.url.clone());
    change.tell_only([]);
    save(change, Record::new("Printed links").with("address", earlier, Some(origin.url.clone()))).await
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
        return Err(Error::conflict(format!("Links use {url}, which was given as --public-url.")));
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
    tell_desks(staff);
    Ok(())
}

/// Notes that a device other than this computer has got through, for the page that is waiting for one.
pub fn note_arrival(visit: &Visit) {
    *visit.open.last_arrival.lock().unwrap_or_else(PoisonError::into_inner) = Some(Utc::now());
    tell_desks(visit);
}

pub fn last_arrival(visit: &Visit) -> Option<DateTime<Utc>> {
    *visit.open.last_arrival.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Refreshes the desk and the projector, but no player's phone.
fn tell_desks(visit: &Visit) {
    visit.app.hub.tell(Notice { event: visit.event().id, topic: Topic::Players(Vec::new()) });
}

async fn save(mut change: Change, record: Record) -> Result<()> {
    let hall = change.event.hall.clone();
    let (conn, event) = change.store();
    store::events::set_hall(conn, event, &hall).await?;
    change.commit(record).await
}
