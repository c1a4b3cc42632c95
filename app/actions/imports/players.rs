//! Importing a roster.

use std::collections::HashSet;
use std::sync::Arc;

use super::merging::merged;
use super::{Effect, File, Imported, Saving, in_row};
use crate::actions::access::Staff;
use crate::actions::change::Change;
use crate::actions::players::{PERSONAL_FIELDS, enter};
use crate::actions::{attendance, off_thread};
use crate::error::Result;
use crate::files::roster::{self, Role, Roster};
use crate::files::table::abridged;
use crate::model::history::{Difference, Record, mention};
use crate::model::ids::PlayerId;
use crate::model::player::{Details, MOST_PLAYERS, Player, PlayerStatus};
use crate::model::round::Round;
use crate::model::snapshot::Snapshot;
use crate::store;

/// One player as the file leaves them.
pub struct PlayerChange {
    pub row: usize,
    pub details: Details,
    /// Empty for a new player.
    pub differences: Vec<Difference>,
    before: Option<Player>,
}

/// `roles` says what each column holds, in place of the reader's guesses.
pub async fn import_players(
    staff: &Staff,
    file: &File,
    roles: Option<Vec<Role>>,
    saving: Saving,
) -> Result<Imported<PlayerChange>> {
    let table = Arc::clone(&file.table);
    let roster = off_thread(move || Ok(roster::read(&table, roles.as_deref())?)).await?;
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let for_plan = Arc::clone(&snapshot);
    let imported = off_thread(move || plan(&for_plan, roster)).await?;
    if !imported.is_to_be_saved(saving) {
        return Ok(imported);
    }

    let with =
        |wanted: Effect| imported.rows.iter().filter(move |(effect, _)| *effect == wanted).map(|(_, it)| it);
    let updated: Vec<(PlayerId, &Details)> =
        with(Effect::Updated).filter_map(|it| Some((it.before.as_ref()?.id, &it.details))).collect();
    let (conn, event) = change.store();
    store::imports::update_players(conn, event, &updated).await?;
    let new = with(Effect::Added).map(|it| it.details.clone()).collect();
    let added = enter(&mut change, &snapshot.pack, new).await?;

    let record = with(Effect::Updated).fold(imported.record("players", &added), note_update);
    // A file that puts anyone on the waiting list has had the last word on who is on it.
    if !updated.is_empty() && !imported.rows.iter().any(|(_, it)| it.starts_waiting()) {
        attendance::commit_moving_up(staff, change, record, None).await?;
    } else {
        change.commit(record).await?;
    }
    Ok(imported)
}

/// One record covers many players, so it holds no personal details that might later need erasing.
fn note_update(record: Record, player: &PlayerChange) -> Record {
    let Some(before) = &player.before else { return record };
    player.differences.iter().cloned().fold(record, |record, Difference { what, from, to }| {
        let is_personal = PERSONAL_FIELDS.contains(&what.as_str());
        let (from, to) = if is_personal { (None, Some("changed".to_owned())) } else { (from, to) };
        record.with(format!("{}, {what}", mention(before.id)), from, to)
    })
}

impl PlayerChange {
    fn starts_waiting(&self) -> bool {
        let waits = |details: &Details| details.status == PlayerStatus::Waiting;
        waits(&self.details) && !self.before.as_ref().is_some_and(|before| waits(&before.details))
    }
}

fn plan(snapshot: &Snapshot, roster: Roster) -> Result<Imported<PlayerChange>> {
    let existing = snapshot.roster.all();
    let known: Vec<(&str, Option<&str>)> =
        existing.iter().map(|player| (player.name(), player.details.email.as_deref())).collect();
    let matching = roster::match_players(&known, &roster.players)?;
    let have_played: HashSet<PlayerId> = snapshot.published().iter().flat_map(Round::placed).collect();
    let (mut rows, mut kept_on, mut headcount) = (Vec::new(), Vec::new(), existing.len());
    let nobody = Details::default();

    for (line, index) in roster.players.iter().zip(matching.updates) {
        let (row, before) = (line.row, index.and_then(|index| existing.get(index)));
        let old = before.map_or(&nobody, |player| &player.details);
        let mut details =
            merged(old, line, roster.is_export, &snapshot.pack).map_err(|error| in_row(row, error))?;
        if matches!(details.status, PlayerStatus::Waiting | PlayerStatus::Withdrawn)
            && before.is_some_and(|player| have_played.contains(&player.id))
        {
            let has_left = details.status == PlayerStatus::Withdrawn;
            details.status = if has_left { PlayerStatus::Dropped } else { old.status };
            let fate = if has_left { "is dropped, not withdrawn" } else { "cannot wait for a place" };
            kept_on.push(format!("Row {row}: {} has been in a round, and so {fate}.", details.name));
        }
        let (effect, differences) = match before {
            None => (Effect::Added, Vec::new()),
            Some(_) if details == *old => (Effect::Unchanged, Vec::new()),
            Some(_) => (Effect::Updated, Record::new("").comparing(old, &details).differences),
        };
        headcount += usize::from(effect == Effect::Added);
        if headcount > MOST_PLAYERS {
            return Err(roster::RosterError::TooManyPlayers { row }.into());
        }
        rows.push((effect, PlayerChange { row, details, differences, before: before.cloned() }));
    }
    check_one_spare(existing, &rows)?;
    Ok(Imported { rows, warnings: [roster.warnings, matching.warnings, abridged(kept_on)].concat() })
}

fn check_one_spare(existing: &[Player], rows: &[(Effect, PlayerChange)]) -> Result<()> {
    let in_file: HashSet<PlayerId> = rows.iter().filter_map(|(_, it)| Some(it.before.as_ref()?.id)).collect();
    let mut spare = existing
        .iter()
        .find(|player| player.details.is_active_spare() && !in_file.contains(&player.id))
        .map(Player::name);
    for (_, player) in rows.iter().filter(|(_, it)| it.details.is_active_spare()) {
        if let Some(other) = spare.replace(&player.details.name) {
            return Err(in_row(
                player.row,
                format!("An event has one spare player, and {other} is it. Unmark one of them."),
            ));
        }
    }
    Ok(())
}
