//! One list, held under the event's lock.

use std::sync::Arc;

use adjutant_domain::lists::{Approval, ApprovalError};

use crate::actions::change::Change;
use crate::actions::off_thread;
use crate::error::{Result, check_fresh};
use crate::model::history::{Record, mention};
use crate::model::ids::ArmyId;
use crate::model::lists::{ArmyList, Terms};
use crate::model::snapshot::Snapshot;
use crate::store;

pub(super) struct Edit {
    pub change: Change,
    pub snapshot: Arc<Snapshot>,
    pub army: ArmyId,
    pub list: ArmyList,
    /// What the history calls it: "the German list of Ada".
    pub name: String,
    terms: Terms,
}

impl Edit {
    /// `seen` is the version of the working copy that the caller acts on, if that matters.
    pub async fn begin(mut change: Change, army: ArmyId, seen: Option<i64>) -> Result<Self> {
        let snapshot = change.snapshot().await?;
        let (player, entered) = snapshot.army(army)?;
        let name = match entered.name(&snapshot.pack).as_str() {
            "" => format!("the list of {}", mention(player.id)),
            nation => format!("the {nation} list of {}", mention(player.id)),
        };
        let (conn, event) = change.store();
        let terms = Terms::new(&snapshot, &store::lists::settings(conn, event).await?.0)?;
        let list = store::lists::get(conn, event, army).await?;
        check_fresh("This list", seen, list.version)?;
        Ok(Self { change, snapshot, army, list, name, terms })
    }

    /// Of the players' phones, only the owner's hears of it.
    pub async fn commit(mut self, record: Record) -> Result<()> {
        self.change.tell_only([self.snapshot.army(self.army)?.0.id]);
        self.change.commit(record).await
    }

    /// Takes a step, which may price the whole army, and saves the list. Returns whether it changed.
    pub async fn apply(
        &mut self,
        step: impl FnOnce(&mut Approval, &Terms) -> Result<(), ApprovalError> + Send + 'static,
    ) -> Result<bool> {
        let (mut after, terms) = (self.list.approval.clone(), self.terms.clone());
        let after = off_thread(move || Ok(step(&mut after, &terms).map(|()| after)?)).await?;
        if after == self.list.approval {
            return Ok(false);
        }
        if after.working_copy() != self.list.approval.working_copy() {
            self.list.version = self.change.event.revision;
        }
        self.list.approval = after;
        let (conn, event) = self.change.store();
        store::lists::save(conn, event, self.army, &self.list).await?;
        Ok(true)
    }
}
