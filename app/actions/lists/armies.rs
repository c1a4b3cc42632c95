//! What lists change in a player's entry.

use adjutant_domain::lists::{ApprovalError, Content, Editor};
use adjutant_domain::rulesets::Pack;
use chrono::Utc;

use super::edit::Edit;
use crate::actions::access::Participant;
use crate::actions::change::Change;
use crate::error::{Error, Result};
use crate::model::history::Record;
use crate::model::ids::ArmyId;
use crate::model::player::{Army, Player};
use crate::store;

/// Enters another army for the player, on a side for which they have none.
pub async fn add_army(participant: &Participant, army: Army) -> Result<ArmyId> {
    let mut change = Change::by_player(participant).await?;
    let settings = &change.event.settings;
    if settings.lists_due_at.is_some_and(|due| due.has_passed(settings.time_zone, Utc::now())) {
        return Err(ApprovalError::Closed.into());
    }
    let pack = change.pack().await?;
    let (conn, event) = change.store();
    let mut player = store::players::get(conn, event, participant.id()).await?;
    let before = player.army_names(&pack);
    player.details.armies.push(Army { id: None, ..army });
    player.details = player.details.checked(&pack)?;

    let mut sides: Vec<Option<String>> = player.details.armies.iter().map(|army| army.side(&pack)).collect();
    let side = sides.pop().flatten().ok_or_else(|| {
        Error::invalid("A second army is for the other side. Say which side it fights on.").at("side")
    })?;
    if sides.iter().flatten().any(|own| *own == side) {
        let name = pack.side_name(&side);
        return Err(
            Error::conflict(format!("You have an army for that side ({name}). Choose the other.")).at("side")
        );
    }
    store::players::update(conn, event, &player).await?;
    let saved = store::players::get(conn, event, player.id).await?;
    let added = saved.armies().last().ok_or_else(|| Error::internal(anyhow::anyhow!("no army was saved")))?.0;
    change
        .commit(Record::new("Added an army").with("armies", Some(before), Some(saved.army_names(&pack))))
        .await?;
    Ok(added)
}

/// Gives the army the nation of the list just submitted, so that the draw knows its side.
pub(super) async fn follow_list(edit: &mut Edit, editor: Editor, record: Record) -> Result<Record> {
    let (player, entered) = edit.snapshot.army(edit.army)?;
    let nation = edit.list.approval.working_copy().and_then(Content::nation);
    if nation.is_none() || nation == entered.nation.as_deref() {
        return Ok(record);
    }
    let pack = &edit.snapshot.pack;
    let (conn, event) = edit.change.store();
    if editor == Editor::Player && entered.nation.is_some() && !edit.snapshot.published().is_empty() {
        return Err(Error::conflict(format!(
            "This army is entered as {}, and play has begun. Ask the organiser to change its nation.",
            entered.name(pack)
        )));
    }
    let mut after = player.clone();
    for army in after.details.armies.iter_mut().filter(|army| army.id == Some(edit.army)) {
        army.nation = nation.map(str::to_owned);
    }
    after.details = after.details.checked(pack)?;
    check_sides(pack, player, &after, edit.army)?;
    store::players::update(conn, event, &after).await?;
    Ok(record.comparing(&player.details, &after.details))
}

/// Refuses to move an army to a side for which its player has another.
fn check_sides(pack: &Pack, before: &Player, after: &Player, moved: ArmyId) -> Result<()> {
    let side_in = |player: &Player| player.armies().find(|(id, _)| *id == moved)?.1.side(pack);
    let Some(side) = side_in(after).filter(|side| side_in(before).as_ref() != Some(side)) else {
        return Ok(());
    };
    for (id, other) in after.armies() {
        if id != moved && other.side(pack).as_ref() == Some(&side) {
            return Err(Error::conflict(format!(
                "This list would put both armies on one side ({}), since the other army is {}. \
                 Choose a nation from the other side, or ask the organiser to change the armies.",
                pack.side_name(&side),
                other.name(pack)
            )));
        }
    }
    Ok(())
}
