//! Drawing, editing, publishing and deleting rounds.

use std::sync::Arc;

use serde::Deserialize;

use super::access::{Staff, Visit};
use super::change::Change;
use super::duties::Attend;
use super::{lists, off_thread, scenarios};
use crate::error::{Error, Result, check_fresh};
use crate::model::draw::Pair;
use crate::model::edit::{self, Edit};
use crate::model::history::{Record, mention, opponents};
use crate::model::ids::PlayerId;
use crate::model::outcome::describe_outcome;
use crate::model::player::PlayerStatus;
use crate::model::review::Review;
use crate::model::round::{Game, Round};
use crate::model::snapshot::Snapshot;
use crate::store;

/// A round, and the version of it that the caller saw.
#[derive(Clone, Copy)]
pub struct Target {
    pub number: u32,
    pub version: Option<i64>,
}

/// Naming any games or byes, even none, makes the round by hand.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRound {
    pub games: Option<Vec<Pair>>,
    pub byes: Option<Vec<PlayerId>>,
    /// Overrides the event's setting for this round.
    pub opposite_sides: Option<bool>,
}

pub async fn create(staff: &Staff, number: u32, new: NewRound) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    snapshot.check_can_make_round(number)?;
    let draft =
        Round::draft(number, new.opposite_sides.unwrap_or(change.event.settings.pairing.opposite_sides));
    let (round, summary) = match (new.games, new.byes) {
        (None, None) => (off_thread(move || snapshot.drawn(draft)).await?, format!("Drew round {number}")),
        (games, byes) => (
            off_thread(move || {
                snapshot.made_by_hand(draft, &games.unwrap_or_default(), &byes.unwrap_or_default())
            })
            .await?,
            format!("Made round {number} by hand"),
        ),
    };
    save(&mut change, None, round).await?;
    change.commit(Record::new(summary)).await
}

/// Draws a draft again, around its pinned games.
pub async fn redraw(staff: &Staff, target: Target, opposite_sides: Option<bool>) -> Result<()> {
    let (mut change, snapshot) = begin(staff, target).await?;
    let before = snapshot.round(target.number)?;
    if before.published {
        return Err(Error::conflict(
            "A published round is not drawn again. Repair its games, or unpublish it first.",
        ));
    }
    let draft = Round { opposite_sides: opposite_sides.unwrap_or(before.opposite_sides), ..before.clone() };
    let for_draw = Arc::clone(&snapshot);
    let round = off_thread(move || for_draw.drawn(draft)).await?;
    save(&mut change, Some(before), round).await?;
    change.commit(Record::new(format!("Drew round {} again", target.number))).await
}

pub async fn edit(staff: &Staff, target: Target, edit: Edit) -> Result<()> {
    let (mut change, snapshot) = begin(staff, target).await?;
    let before = snapshot.round(target.number)?;
    let mut round = edit.apply(&snapshot, before)?;
    if let Some(own) = staff.plays_as() {
        let edited = |game: &&mut Game| game.seat_of(own).is_some() && !before.games.contains(game);
        round.games.iter_mut().filter(edited).for_each(|game| game.edited_by_own_player = true);
    }
    let verb = if before.published { "Repaired" } else { "Edited the draft of" };
    let mut record = edit::record(format!("{verb} round {}", target.number), before, &round);
    if let Some(mut absentee) =
        edit.drops().and_then(|id| snapshot.roster.get(id)).filter(|p| p.is_active()).cloned()
    {
        absentee.details.status = PlayerStatus::Dropped;
        let (conn, event) = change.store();
        store::players::update(conn, event, &absentee).await?;
        record = record.with(mention(absentee.id), Some("active".to_owned()), Some("dropped".to_owned()));
    }
    if record.differences.is_empty() {
        return Ok(());
    }
    save(&mut change, Some(before), round).await?;
    if before.published {
        scenarios::follow(&mut change, &snapshot, before).await?;
    }
    change.commit(record).await
}

pub async fn publish(staff: &Staff, target: Target) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let before = snapshot.round(target.number)?;
    if before.published {
        return Ok(());
    }
    check_fresh("The draft", target.version, before.version)?;
    if let Some(stranded) = snapshot.stranded(before).first() {
        return Err(Error::conflict(format!(
            "{} Mend that, or draw the round again, and then publish.",
            stranded.description
        )));
    }
    if before.placed().is_empty() {
        return Err(Error::conflict("The draft has no games yet. Pair some players first."));
    }
    save(&mut change, Some(before), Round { published: true, ..before.clone() }).await?;
    scenarios::follow(&mut change, &snapshot, before).await?;
    let record = Record::new(format!("Published round {}", target.number));
    let record = close_doors(&mut change, target.number == 1, record).await?;
    change.commit(record).await
}

pub async fn unpublish(staff: &Staff, target: Target) -> Result<()> {
    let (mut change, snapshot) = begin(staff, target).await?;
    let before = latest(&snapshot, target.number)?;
    if !before.published {
        return Ok(());
    }
    if before.has_results() {
        return Err(Error::conflict(format!(
            "Round {} has results. Clear them first, or repair its games.",
            target.number
        )));
    }
    let mut draft = Round { published: false, ..before.clone() };
    draft.games.iter_mut().for_each(|game| game.reports.postponed = false);
    save(&mut change, Some(before), draft).await?;
    change.commit(Record::new(format!("Unpublished round {}", target.number))).await
}

/// The history keeps every result that goes with the round.
pub async fn delete(staff: &Staff, target: Target, with_results: bool) -> Result<()> {
    let (mut change, snapshot) = begin(staff, target).await?;
    let round = latest(&snapshot, target.number)?;
    if round.has_results() && !with_results {
        return Err(Error::conflict(format!(
            "Round {} has results, which would be deleted with it. Confirm that you mean to (in the API, ?force=true).",
            round.number
        )));
    }
    let mut record = Record::new(format!("Deleted round {}", round.number));
    for game in &round.games {
        let result = game
            .reports
            .outcome()
            .map(|outcome| describe_outcome(outcome, &mention(game.a), &mention(game.b)));
        record = record.with(opponents(game), result, None);
    }
    let (conn, event) = change.store();
    store::rounds::delete(conn, event, round.number).await?;
    change.commit(record).await
}

/// A round's review, for whoever is asking. Round 1's draft also warns of lists that are not approved.
pub async fn review(visit: &Visit, snapshot: &Snapshot, round: &Round) -> Result<Review> {
    let mut review = snapshot.review(round, visit.is_staff());
    if let (1, false, Ok(staff)) = (round.number, round.published, visit.staff::<Attend>()) {
        review.warnings.extend(lists::states(&staff).await?.warning(&snapshot.roster));
    }
    Ok(review)
}

/// Publishing a round ends check-in. The first also closes sign-up, so that nobody joins a started event unnoticed.
pub(super) async fn close_doors(change: &mut Change, is_first: bool, mut record: Record) -> Result<Record> {
    let settings = &mut change.event.settings;
    let closed_sign_up = is_first && std::mem::take(&mut settings.registration.open);
    let closed_check_in = std::mem::take(&mut settings.check_in);
    if closed_sign_up {
        record = record.with("sign-up", Some("open".to_owned()), Some("closed".to_owned()));
    }
    if closed_sign_up || closed_check_in {
        change.save_event().await?;
    }
    Ok(record)
}

async fn begin(staff: &Staff, target: Target) -> Result<(Change, Arc<Snapshot>)> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    check_fresh(&format!("Round {}", target.number), target.version, snapshot.round(target.number)?.version)?;
    Ok((change, snapshot))
}

fn latest(snapshot: &Snapshot, number: u32) -> Result<&Round> {
    let round = snapshot.round(number)?;
    match snapshot.next_round() - 1 {
        last if last == number => Ok(round),
        last => {
            Err(Error::conflict(format!("Round {last} was drawn after round {number}. Delete it first.")))
        }
    }
}

async fn save(change: &mut Change, before: Option<&Round>, mut round: Round) -> Result<()> {
    round.version = change.event.revision;
    if !round.published && before.is_none_or(|before| !before.published) {
        change.tell_only([]);
    }
    let (conn, event) = change.store();
    store::rounds::save(conn, event, before, &round).await
}
