//! Making a season, sharing it, and saying which events it counts.

pub mod documents;
mod importing;
mod steward;
mod table;

use adjutant_domain::refusal::check_fresh;
use adjutant_domain::seasons::{self, MOST_EVENTS, Settings};
use adjutant_domain::{Hundredths, text};
pub use importing::{Import, Imported, import};
pub use steward::{SeasonOwner, Steward, find};
pub use table::{SeasonTable, counted, table};

use super::access::{Organiser, Staff, Visit};
use super::events::Slug;
use super::{App, people};
use crate::error::{Error, Result};
use crate::ids::{CountedId, OrganiserId};
use crate::patch::Patch;
pub use crate::store::seasons::Season;
pub use crate::store::seasons::counted::CountedEvent;
use crate::store::{self, Conn, Transaction};

const READ_ONLY: [&str; 2] = ["slug", "events"];
const MOST_SHARES: usize = 100;

pub async fn create(app: &App, owner: &Organiser, slug: Slug, patch: Patch) -> Result<Season> {
    let settings: Settings = patch.apply(&Settings::default())?.checked()?;
    let mut transaction: Transaction = app.transaction().await?;
    for slug in slug.candidates(&settings.name)? {
        if let Some(season) = store::seasons::insert(transaction.conn(), owner.id(), &slug, &settings).await?
        {
            app.commit(transaction).await?;
            return Ok(season);
        }
    }
    Err(Error::conflict("Another season already has that address (its slug). Choose a different one.")
        .at("slug"))
}

pub async fn run_by(app: &App, organiser: &Organiser) -> Result<Vec<Season>> {
    store::seasons::run_by(&mut *app.pool.get().await?, organiser.id()).await
}

/// One page of every season, from 0, and whether there is another.
pub async fn listed(app: &App, page: u32, size: u32) -> Result<(Vec<Season>, bool)> {
    let skipped: i64 = i64::from(page) * i64::from(size);
    let mut found: Vec<Season> =
        store::seasons::newest(&mut *app.pool.get().await?, skipped, i64::from(size) + 1).await?;
    let has_more: bool = found.len() > size as usize;
    found.truncate(size as usize);
    Ok((found, has_more))
}

pub async fn counting(visit: &Visit) -> Result<Vec<Season>> {
    store::seasons::counting(&mut *visit.app.pool.get().await?, visit.event().id).await
}

pub async fn update(owner: &SeasonOwner, patch: Patch) -> Result<()> {
    if patch.get("slug").is_some_and(|slug| *slug != owner.season().slug) {
        return Err(Error::invalid(
            "A season’s address (its slug) cannot change, since links to it are in use.",
        )
        .at("slug"));
    }
    let (mut transaction, season) = owner.begin().await?;
    let seen: Option<i64> = patch.version;
    let settings: Settings = patch.ignoring(&READ_ONLY).apply(&season.settings)?.checked()?;
    if settings != season.settings {
        check_fresh(seen, season.version, "The season has changed since you loaded it.")?;
        store::seasons::save_settings(transaction.conn(), season.id, &settings).await?;
    }
    owner.app.commit(transaction).await
}

/// Its events stay. Placings that were imported into it go.
pub async fn delete(owner: &SeasonOwner) -> Result<()> {
    let (mut transaction, season) = owner.begin().await?;
    let conn: &mut Conn = transaction.conn();
    let all: Vec<CountedEvent> = store::seasons::counted::all(conn, season.id).await?;
    if !all.is_empty() {
        let imported: String =
            text::list(all.iter().filter(|one| one.event().is_none()).map(CountedEvent::name));
        let loss: String = match imported.as_str() {
            "" => format!("This deletes {}. Its events stay.", season.settings.name),
            _ => format!(
                "This deletes {}, with the placings that were imported for {imported}.",
                season.settings.name
            ),
        };
        owner.app.intent.confirm_loss(&loss)?;
    }
    store::seasons::delete(conn, season.id).await?;
    store::people::forget_unseen(conn).await?;
    owner.app.commit(transaction).await
}

/// With their email addresses.
pub async fn shared_with(owner: &SeasonOwner) -> Result<Vec<(OrganiserId, String)>> {
    store::seasons::shared_with(&mut *owner.app.pool.get().await?, owner.season().id).await
}

pub async fn share(owner: &SeasonOwner, email: &str) -> Result<()> {
    let key: String = text::email_key(email)?;
    let (mut transaction, season) = owner.begin().await?;
    let conn: &mut Conn = transaction.conn();
    let account = store::accounts::by_email(conn, &key).await?.into_iter().find(|account| account.is_proved);
    if account.as_ref().is_some_and(|account| account.id == season.owner) {
        return Err(Error::invalid("That is your own address. Give another organiser’s.").at("email"));
    }
    let Some(account) = account else {
        let refusal: String = format!(
            "No other organiser here is known to have the address {key}. If they have an account from an invitation, they \
             can prove their address with “Forgotten your password?”. Whoever runs the server can also add them."
        );
        return Err(Error::invalid(refusal).at("email"));
    };
    if store::seasons::shared_with(conn, season.id).await?.len() >= MOST_SHARES {
        return Err(Error::invalid(format!("A season can be shared with {MOST_SHARES} organisers at most.")));
    }
    store::seasons::share(conn, season.id, account.id).await?;
    owner.app.commit(transaction).await
}

/// The events that they have added stay.
pub async fn stop_sharing(owner: &SeasonOwner, with: OrganiserId) -> Result<()> {
    let (mut transaction, season) = owner.begin().await?;
    store::seasons::stop_sharing(transaction.conn(), season.id, with).await?;
    owner.app.commit(transaction).await
}

/// Counts one of the caller's events. If it is counted already, only a `weight` changes anything.
pub async fn count_event(steward: &Steward, slug: &str, weight: Option<Hundredths>) -> Result<()> {
    weight.map(seasons::check_weight).transpose()?;
    let staff: Staff = steward.organiser.staff_of(&steward.app, slug).await?;
    let (mut transaction, season) = steward.begin().await?;
    let conn: &mut Conn = transaction.conn();
    let all: Vec<CountedEvent> = store::seasons::counted::all(conn, season.id).await?;
    let id: CountedId = match all.iter().find(|one| one.is(staff.event())) {
        Some(_) if weight.is_none() => return Ok(()),
        Some(earlier) => steward.check_may_change(earlier)?,
        None => {
            check_room(&all)?;
            store::seasons::counted::add(
                conn,
                season.id,
                steward.organiser.id(),
                Some(staff.event().id),
                None,
            )
            .await?
        }
    };
    if let Some(weight) = weight {
        store::seasons::counted::set_weight(conn, id, weight).await?;
    }
    steward.app.commit(transaction).await
}

pub async fn set_weight(steward: &Steward, id: CountedId, weight: Hundredths) -> Result<()> {
    seasons::check_weight(weight)?;
    let (mut transaction, _) = steward.begin_on(id).await?;
    store::seasons::counted::set_weight(transaction.conn(), id, weight).await?;
    steward.app.commit(transaction).await
}

pub async fn stop_counting(steward: &Steward, id: CountedId) -> Result<()> {
    let (mut transaction, counted) = steward.begin_on(id).await?;
    if counted.event().is_none() {
        steward
            .app
            .intent
            .confirm_loss(&format!("This deletes the placings that were imported for {}.", counted.name()))?;
    }
    store::seasons::counted::remove(transaction.conn(), id).await?;
    store::people::forget_unseen(transaction.conn()).await?;
    steward.app.commit(transaction).await
}

/// An event's organisers can take it out of a season, whoever has put it there.
pub async fn leave(staff: &Staff, slug: &str) -> Result<()> {
    let season: Season = find(&staff.app, slug).await?;
    let mut transaction: Transaction = people::begin(&staff.app).await?;
    let all: Vec<CountedEvent> = store::seasons::counted::all(transaction.conn(), season.id).await?;
    if let Some(own) = all.iter().find(|one| one.is(staff.event())) {
        store::seasons::counted::remove(transaction.conn(), own.id).await?;
    }
    staff.app.commit(transaction).await
}

fn check_room(counted: &[CountedEvent]) -> Result<()> {
    if counted.len() >= MOST_EVENTS {
        return Err(Error::invalid(format!(
            "A season can count {MOST_EVENTS} events at most. Begin another season."
        )));
    }
    Ok(())
}
