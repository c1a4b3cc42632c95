//! Who may change a season.

use std::ops::Deref;

use adjutant_domain::tournament::slug;

use crate::actions::access::Organiser;
use crate::actions::{App, people};
use crate::error::{Error, Result};
use crate::ids::{CountedId, OrganiserId};
use crate::store::seasons::Season;
use crate::store::seasons::counted::CountedEvent;
use crate::store::{self, Conn, Transaction};

/// Proof that the caller owns a season, or has been shared it.
#[derive(Clone)]
pub struct Steward {
    pub(super) app: App,
    pub(super) organiser: Organiser,
    season: Season,
}

/// Proof that the caller owns a season.
pub struct SeasonOwner(Steward);

impl Deref for SeasonOwner {
    type Target = Steward;

    fn deref(&self) -> &Steward {
        &self.0
    }
}

/// Anyone may see a season.
pub async fn find(app: &App, slug: &str) -> Result<Season> {
    find_on(&mut *app.pool.get().await?, slug).await
}

impl Steward {
    pub async fn of(app: &App, organiser: Organiser, slug: &str) -> Result<Self> {
        let season: Season = checked(&mut *app.pool.get().await?, organiser.id(), slug).await?;
        Ok(Self { app: app.clone(), organiser, season })
    }

    /// As it was when the request began.
    pub fn season(&self) -> &Season {
        &self.season
    }

    pub fn organiser(&self) -> &Organiser {
        &self.organiser
    }

    pub fn is_owner(&self) -> bool {
        self.season.owner == self.organiser.id()
    }

    pub fn may_change(&self, counted: &CountedEvent) -> bool {
        self.is_owner() || counted.added_by == self.organiser.id()
    }

    pub fn into_owner(self) -> Result<SeasonOwner> {
        if self.is_owner() {
            Ok(SeasonOwner(self))
        } else {
            Err(Error::forbidden("Only this season’s owner can do that."))
        }
    }

    pub(super) fn check_may_change(&self, counted: &CountedEvent) -> Result<CountedId> {
        if self.may_change(counted) {
            return Ok(counted.id);
        }
        let name: &str = counted.name();
        Err(Error::forbidden(format!(
            "Another organiser has added {name}. Only they and the season’s owner can change it."
        )))
    }

    /// With the season as it is once nobody else can change it.
    pub(super) async fn begin(&self) -> Result<(Transaction, Season)> {
        let mut transaction: Transaction = people::begin(&self.app).await?;
        let season: Season = checked(transaction.conn(), self.organiser.id(), &self.season.slug).await?;
        Ok((transaction, season))
    }

    /// The same, for a change to one of its events.
    pub(super) async fn begin_on(&self, id: CountedId) -> Result<(Transaction, CountedEvent)> {
        let (mut transaction, season) = self.begin().await?;
        let all: Vec<CountedEvent> = store::seasons::counted::all(transaction.conn(), season.id).await?;
        let found: Option<CountedEvent> = all.into_iter().find(|counted| counted.id == id);
        let counted: CountedEvent =
            found.ok_or_else(|| Error::not_found("This season does not count that event."))?;
        self.check_may_change(&counted)?;
        Ok((transaction, counted))
    }
}

async fn find_on(conn: &mut Conn, slug: &str) -> Result<Season> {
    let absent = || Error::not_found("There is no season at this address. Check its spelling.");
    slug::check_slug(slug).map_err(|_| absent())?;
    store::seasons::by_slug(conn, slug).await?.ok_or_else(absent)
}

async fn checked(conn: &mut Conn, organiser: OrganiserId, slug: &str) -> Result<Season> {
    let season: Season = find_on(conn, slug).await?;
    if season.owner == organiser
        || store::seasons::shared_with(conn, season.id).await?.iter().any(|(id, _)| *id == organiser)
    {
        return Ok(season);
    }
    Err(Error::forbidden("Only this season’s organisers can do that. Its owner can share it with you."))
}
