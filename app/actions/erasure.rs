//! Removing a player, or their personal details.

use super::access::Staff;
use super::attendance;
use super::change::Change;
use super::players::PERSONAL_FIELDS;
use crate::error::{Error, Result};
use crate::model::history::{Difference, Record, mention};
use crate::model::ids::PlayerId;
use crate::model::player::Details;
use crate::store;

/// For an entry made by mistake. Anyone who has been in a round is dropped instead.
pub async fn remove(staff: &Staff, id: PlayerId) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let name = snapshot.roster.find(id)?.name();
    if let Some(round) = snapshot.rounds.iter().find(|round| round.placed().contains(&id)) {
        return Err(Error::conflict(format!(
            "{name} is in round {}, so cannot be removed. Drop them instead.",
            round.number
        )));
    }
    let (conn, event) = change.store();
    store::players::delete(conn, event, id).await?;
    forget_in_history(&mut change, id).await?;
    attendance::commit_moving_up(staff, change, Record::new("Removed a player"), None).await
}

/// Replaces a player's name with their entry number and forgets their club and email, here and in the
/// history. Their results stay, and their link stops working.
pub async fn erase(staff: &Staff, id: PlayerId) -> Result<()> {
    let mut change = Change::even_if_closed(staff).await?;
    let (conn, event) = change.store();
    let mut player = store::players::get(conn, event, id).await?;
    player.details =
        Details { name: format!("Player {}", player.entry.0), club: None, email: None, ..player.details };
    player.link_generation += 1;
    store::players::update(conn, event, &player).await?;
    forget_in_history(&mut change, id).await?;
    change.commit(Record::new(format!("Removed the personal details of {}", mention(id)))).await
}

async fn forget_in_history(change: &mut Change, id: PlayerId) -> Result<()> {
    let forget = |differences: &mut Vec<Difference>| {
        differences.retain(|one| !PERSONAL_FIELDS.contains(&one.what.as_str()))
    };
    let (conn, event) = change.store();
    store::history::rewrite(conn, event, &mention(id), forget).await
}
