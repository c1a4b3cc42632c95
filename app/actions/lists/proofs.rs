//! Who may write a list, and who may judge one.

use std::ops::Deref;

use adjutant_domain::ids::{ArmyId, EntryId};
use adjutant_domain::lists::Editor;

use crate::actions::access::{Participant, Staff, Visit};
use crate::actions::duties::{CheckLists, Duty};
use crate::actions::lock::Lock;
use crate::error::{Error, Result};
use crate::store;

/// Proof that the caller may read and judge every list.
pub struct Checker(Staff<CheckLists>);

/// Proof that the caller may write one army's list: it is theirs, or they are a [`Checker`].
pub struct Author {
    army: ArmyId,
    capacity: Capacity,
}

enum Capacity {
    Owner(Participant),
    Checker(Checker),
}

/// Staff see every list, unless they also play. Those who do see them only if they are needed to
/// check them, because everyone who could is playing too.
pub(super) async fn sees_all(visit: &Visit) -> Result<bool> {
    if visit.plays_as().is_none() {
        return Ok(visit.is_staff());
    }
    let conn = &mut *visit.app.pool.get().await?;
    Ok(visit.has_duty::<CheckLists>()
        && !store::staff::any_impartial(conn, visit.event().id, CheckLists::ROLES).await?)
}

pub(super) async fn require_sight_of_all(visit: &Visit) -> Result<()> {
    if sees_all(visit).await? {
        return Ok(());
    }
    Err(Error::forbidden("You play in this event, so its lists are left to the rest of the staff."))
}

pub(super) fn owns(visit: &Visit, player: EntryId) -> bool {
    [visit.player(), visit.plays_as()].contains(&Some(player))
}

impl Checker {
    pub async fn new(staff: Staff<CheckLists>) -> Result<Self> {
        require_sight_of_all(&staff).await?;
        Ok(Self(staff))
    }
}

impl Author {
    pub async fn new(visit: &Visit, army: ArmyId) -> Result<Self> {
        let owner = visit.tournament().await?.army(army)?.0.id;
        let capacity = if visit.has_duty::<CheckLists>() && sees_all(visit).await? {
            Capacity::Checker(Checker(visit.staff()?))
        } else if visit.player() == Some(owner) || visit.caller().is_anonymous() {
            Capacity::Owner(visit.participant()?)
        } else {
            return Err(Error::forbidden("Only its player and the event’s list checkers can change a list."));
        };
        Ok(Self { army, capacity })
    }

    pub fn army(&self) -> ArmyId {
        self.army
    }

    pub fn editor(&self) -> Editor {
        match self.capacity {
            Capacity::Owner(_) => Editor::Player,
            Capacity::Checker(_) => Editor::Staff,
        }
    }

    pub(super) async fn lock(&self) -> Result<Lock> {
        match &self.capacity {
            Capacity::Owner(player) => Lock::by_player(player).await,
            Capacity::Checker(checker) => Lock::by_staff(&checker.0).await,
        }
    }
}

impl Deref for Checker {
    type Target = Staff<CheckLists>;

    fn deref(&self) -> &Staff<CheckLists> {
        &self.0
    }
}

impl Deref for Author {
    type Target = Visit;

    fn deref(&self) -> &Visit {
        match &self.capacity {
            Capacity::Owner(player) => player,
            Capacity::Checker(checker) => checker,
        }
    }
}
