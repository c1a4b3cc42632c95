//! One list, held under the event's lock.

use std::sync::Arc;

use adjutant_domain::history::ListDeed;
use adjutant_domain::ids::ArmyId;
use adjutant_domain::lists::{Approval, ApprovalError};
use adjutant_domain::refusal::check_fresh;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::lists::{ArmyList, Terms};

use crate::actions::lock::Lock;
use crate::actions::off_thread;
use crate::error::Result;
use crate::store;

pub(super) struct Edit {
    pub lock: Lock,
    pub tournament: Arc<Tournament>,
    pub army: ArmyId,
    pub list: ArmyList,
    pub terms: Terms,
}

impl Edit {
    /// `seen` is the version of the working copy that the caller acts on, if that matters.
    pub async fn begin(mut lock: Lock, army: ArmyId, seen: Option<i64>) -> Result<Self> {
        lock.event.check_open()?;
        let tournament: Arc<Tournament> = lock.tournament().await?;
        let (_, entered) = tournament.army(army)?;
        let (conn, event) = lock.store();
        let terms: Terms =
            Terms::new(&tournament, &store::lists::settings(conn, event).await?.0)?.for_army(entered);
        let list: ArmyList = store::lists::get(conn, event, army).await?;
        check_fresh(seen, list.version, "This list has changed since you loaded it.")?;
        Ok(Self { lock, tournament, army, list, terms })
    }

    /// Takes a step, which may price the whole army, and saves the list. Returns whether it changed.
    pub async fn apply(
        &mut self,
        step: impl FnOnce(&mut Approval, &Terms) -> Result<(), ApprovalError> + Send + 'static,
    ) -> Result<bool> {
        let (mut after, terms) = (self.list.approval.clone(), self.terms.clone());
        let after: Approval = off_thread(move || Ok(step(&mut after, &terms).map(|()| after)?)).await?;
        if after == self.list.approval {
            return Ok(false);
        }
        if after.working_copy() != self.list.approval.working_copy() {
            self.list.version = self.lock.event.revision;
        }
        self.list.approval = after;
        let (conn, event) = self.lock.store();
        store::lists::save(conn, event, self.army, &self.list).await?;
        Ok(true)
    }

    pub async fn commit(self, did: ListDeed) -> Result<()> {
        self.lock.run(|change| change.note_list(self.army, did)).await
    }
}
