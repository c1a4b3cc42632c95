//! Drawing, editing, publishing and deleting rounds.

use std::sync::Arc;

use adjutant_domain::scoring::Seat;
use serde::Deserialize;

use super::access::{Staff, Visit};
use super::change::Change;
use super::duties::Attend;
use super::{lists, off_thread, scenarios};
use crate::error::{Error, Result, check_fresh};
use crate::model::draw::Pair;
use crate::model::edit::Edit;
use crate::model::edit_effects;
use crate::model::history::{Record, mention, opponents};
use crate::model::ids::PlayerId;
use crate::model::outcome::describe_outcome;
use crate::model::player::PlayerStatus;
use crate::model::review::Review;
use crate::model::round::{Benched, Game, Round};
use crate::model::snapshot::Snapshot;
use crate::store;

const DRAW_ATTEMPTS: usize = 3;

/// A round, and the version of it that the caller saw.
#[derive(Clone, Copy)]
pub struct Target {
    pub number: u32,
    pub version: Option<i64>,
}

impl Target {
    fn find(self, snapshot: &Snapshot) -> Result<&Round> {
        let round = snapshot.round(self.number)?;
        check_fresh(&format!("Round {}", self.number), self.version, round.version)?;
        Ok(round)
    }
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
    let blank = |snapshot: &Snapshot| {
        snapshot.check_can_make_round(number)?;
        Ok(Round::draft(number, new.opposite_sides.unwrap_or(snapshot.event.settings.pairing.opposite_sides)))
    };
    if new.games.is_none() && new.byes.is_none() {
        let (mut change, round) = draw(staff, blank).await?;
        save(&mut change, None, round).await?;
        return change.commit(Record::new(format!("Drew round {number}"))).await;
    }
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let (draft, games, byes) =
        (blank(&snapshot)?, new.games.unwrap_or_default(), new.byes.unwrap_or_default());
    let mut round = off_thread(move || snapshot.made_by_hand(draft, &games, &byes)).await?;
    if let Some(own) = staff.plays_as() {
        round.mark_edits_by(own, None);
    }
    save(&mut change, None, round).await?;
    change.commit(Record::new(format!("Made round {number} by hand"))).await
}

/// Draws a draft again, around its pinned games. Returns whether anyone's place has changed.
pub async fn redraw(staff: &Staff, target: Target, opposite_sides: Option<bool>) -> Result<bool> {
    let draft = |snapshot: &Snapshot| {
        let before = target.find(snapshot)?;
        if before.published {
            return Err(Error::conflict(
                "A published round is not drawn again. Repair its games, or unpublish it first.",
            ));
        }
        Ok(Round { opposite_sides: opposite_sides.unwrap_or(before.opposite_sides), ..before.clone() })
    };
    let (mut change, round) = draw(staff, draft).await?;
    let snapshot = change.snapshot().await?;
    let before = snapshot.round(target.number)?;
    let has_changed = !round.has_same_places(before);
    if round != *before {
        confirm_losses(&mut change, &before.games_undone_by(&round)).await?;
        save(&mut change, Some(before), round).await?;
        change.commit(Record::new(format!("Drew round {} again", target.number))).await?;
    }
    Ok(has_changed)
}

/// A draw can take longer than the event should be locked for. So it is worked out first, and stands if nothing
/// that it was made from has changed by the time that the lock is held.
async fn draw(staff: &Staff, draft: impl Fn(&Snapshot) -> Result<Round>) -> Result<(Change, Round)> {
    let mut snapshot = staff.snapshot().await?;
    for _ in 0..DRAW_ATTEMPTS {
        snapshot.event.check_open()?;
        let (start, drawn_from) = (draft(&snapshot)?, Arc::clone(&snapshot));
        let (plan, draw) = off_thread(move || {
            let plan = drawn_from.plan_draw(start);
            plan.draw().map(|draw| (plan, draw))
        })
        .await?;
        let mut change = Change::by_staff(staff).await?;
        let locked = change.snapshot().await?;
        if Arc::ptr_eq(&locked, &snapshot) || locked.plan_draw(draft(&locked)?) == plan {
            return Ok((change, locked.drawn(plan, &draw)?));
        }
        snapshot = locked;
    }
    Err(Error::conflict("Players or results kept changing while the round was drawn. Draw it again."))
}

pub async fn edit(staff: &Staff, target: Target, edit: Edit) -> Result<()> {
    let (mut change, snapshot) = begin(staff, target).await?;
    let before = snapshot.round(target.number)?;
    let mut round = edit.apply(&snapshot, before)?;
    if let Some(own) = staff.plays_as() {
        round.mark_edits_by(own, Some(before));
    }
    confirm_losses(&mut change, &before.games_undone_by(&round)).await?;
    let verb = if before.published { "Repaired" } else { "Edited the draft of" };
    let mut record = edit_effects::record(format!("{verb} round {}", target.number), before, &round);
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
    for news in edit.side_effects(&snapshot.roster, before, &round) {
        change.tell(news);
    }
    save(&mut change, Some(before), round).await?;
    scenarios::follow(&mut change, &snapshot, before).await?;
    change.commit(record).await
}

/// Asks before games are ended or given to other players, if that loses what their players have entered.
async fn confirm_losses(change: &mut Change, undone: &[&Game]) -> Result<()> {
    let snapshot = change.snapshot().await?;
    let unsettled: Vec<&Game> =
        undone.iter().copied().filter(|game| game.reports.confirmed.is_none()).collect();
    let mut losses: Vec<String> = Vec::new();
    for game in &unsettled {
        for seat in Seat::BOTH.into_iter().filter(|seat| game.reports.claim(*seat).is_some()) {
            let name = snapshot.roster.name(game.player(seat));
            losses.push(format!(
                "{name} has reported a result for table {}, and that report will be discarded.",
                game.table
            ));
        }
    }
    losses.extend(scenarios::set_ups_lost(change, &unsettled).await?);
    if losses.is_empty() {
        return Ok(());
    }
    change.visit.confirm_loss(&losses.join(" "))?;
    change.tell("What the players had entered for the changed games is discarded.");
    Ok(())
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
    let mut round = Round { published: true, ..before.clone() };
    round.bench.retain(|(player, _)| snapshot.roster.with_place(*player).is_ok());
    scenarios::publish(&mut change, &snapshot, &round).await?;
    save(&mut change, Some(before), round).await?;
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
    for game in &mut draft.games {
        if std::mem::take(&mut game.reports.postponed) {
            change.tell(format!("The game at table {} is no longer postponed.", game.table));
        }
    }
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
    if !with_results {
        confirm_losses(&mut change, &round.games.iter().collect::<Vec<&Game>>()).await?;
        let is_ruling = |why: &Benched| matches!(why, Benched::ForfeitWin | Benched::Credit { .. });
        let ruled: Vec<PlayerId> =
            round.bench.iter().filter(|(_, why)| is_ruling(why)).map(|(id, _)| *id).collect();
        if round.published && !ruled.is_empty() {
            let names = snapshot.roster.names(&ruled);
            change
                .visit
                .confirm_loss(&format!("{names} will lose the points that were awarded in this round."))?;
        }
    }
    let mut record = Record::new(format!("Deleted round {}", round.number));
    for (player, why) in &round.bench {
        record = record.with(mention(*player), Some(why.label().to_lowercase()), None);
    }
    for game in &round.games {
        let result = game
            .reports
            .outcome()
            .map(|outcome| describe_outcome(outcome, &mention(game.a), &mention(game.b)));
        record = record.with(opponents(game), result, None);
    }
    let (conn, event) = change.store();
    store::rounds::delete(conn, event, round.number).await?;
    if change.event.hall.clock.take_if(|clock| clock.round == round.number).is_some() {
        change.save_hall().await?;
    }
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
        change.tell("Sign-up is closed.");
    }
    if closed_check_in {
        record = record.with("check-in", Some("open".to_owned()), Some("closed".to_owned()));
        change.tell("Check-in is closed.");
    }
    if closed_sign_up || closed_check_in {
        change.save_event().await?;
    }
    Ok(record)
}

async fn begin(staff: &Staff, target: Target) -> Result<(Change, Arc<Snapshot>)> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    target.find(&snapshot)?;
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
