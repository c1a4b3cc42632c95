//! Bonus and penalty points, soft scores and awards.

use adjutant_domain::scoring::SCORE_LIMIT;

use super::access::{Staff, Visit};
use super::change::Change;
use crate::error::{Error, Result, check_fresh};
use crate::model::history::{Record, mention};
use crate::model::ids::{AdjustmentId, AwardId, PlayerId};
use crate::model::prizes::{Award, OwnAward};
use crate::model::soft_score::SoftScore;
use crate::model::statistics::Statistics;
use crate::model::text;
use crate::store;

pub(super) const LONGEST_REASON: usize = 200;
/// Keeps any player's total within what a draw can weigh.
pub(super) const MOST_ADJUSTMENTS_EACH: usize = 30;
pub(super) const MOST_AWARDS: usize = 100;

/// One player's painting and sportsmanship, and the version of the player that the sender saw.
pub struct SoftScores {
    pub player: PlayerId,
    pub version: Option<i64>,
    pub painting: Option<SoftScore>,
    pub sportsmanship: Option<SoftScore>,
}

/// The points count from the round being played, and so shape later draws.
pub async fn adjust(staff: &Staff, player: PlayerId, points: i32, reason: &str) -> Result<()> {
    text::check_range("points", points, -SCORE_LIMIT..=SCORE_LIMIT)?;
    let reason = text::required_line("reason", reason, LONGEST_REASON)?;
    text::check_visible("reason", &reason)?;
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let named = snapshot.roster.with_place(player)?;
    let name = named.name();
    if snapshot.standings().row(named).is_none() {
        return Err(Error::invalid(format!(
            "{name} has no place in the standings, so the points would not count."
        )));
    }
    if snapshot.adjustments.iter().filter(|earlier| earlier.player == player).count() >= MOST_ADJUSTMENTS_EACH
    {
        return Err(Error::invalid(format!(
            "{name} has {MOST_ADJUSTMENTS_EACH} adjustments, which is the limit. Merge some."
        )));
    }
    let round = snapshot.published().last().map_or(1, |round| round.number);
    let (conn, event) = change.store();
    store::prizes::insert_adjustment(conn, event, player, round, points, &reason).await?;
    change
        .commit(Record::new(format!("Gave {} {points:+} points", mention(player))).with(
            "reason",
            None,
            Some(reason),
        ))
        .await
}

pub async fn cancel_adjustment(staff: &Staff, id: AdjustmentId) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let found = snapshot.adjustments.iter().find(|adjustment| adjustment.id == id);
    let adjustment = found.ok_or_else(|| Error::not_found("Those points have already been taken back."))?;
    let (conn, event) = change.store();
    store::prizes::delete_adjustment(conn, event, id).await?;
    let summary = format!("Took back {:+} points from {}", adjustment.points, mention(adjustment.player));
    change.commit(Record::new(summary).with("reason", Some(adjustment.reason.clone()), None)).await
}

/// Saves them all, or none.
pub async fn set_soft_scores(staff: &Staff, scores: Vec<SoftScores>) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let mut record = Record::new("Entered painting and sportsmanship scores");
    let mut scored = Vec::new();
    for SoftScores { player, version, painting, sportsmanship } in scores {
        let before = snapshot.roster.named(player)?;
        let mut after = before.clone();
        (after.details.painting, after.details.sportsmanship) = (painting, sportsmanship);
        if after.details == before.details {
            continue;
        }
        check_fresh(&format!("The entry of {}", before.name()), version, before.version)?;
        after.details = after.details.checked(&snapshot.pack)?;
        scored.push(after);
        for (what, from, to) in [
            ("painting", before.details.painting, painting),
            ("sportsmanship", before.details.sportsmanship, sportsmanship),
        ] {
            let [from, to] = [from, to].map(|score| score.map(|score| score.to_string()));
            record = record.with(format!("{what} of {}", mention(player)), from, to);
        }
    }
    if scored.is_empty() {
        return Ok(());
    }
    let (conn, event) = change.store();
    store::players::update_marks(conn, event, &scored).await?;
    change.tell_only([]);
    change.commit(record).await
}

pub async fn give_award(staff: &Staff, award: OwnAward) -> Result<()> {
    let award = OwnAward { title: text::name("title", &award.title)?, ..award };
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    text::check_visible("title", &award.title)?;
    let winner = snapshot.roster.named(award.player)?;
    if !snapshot.participants().contains(&winner.id) {
        return Err(Error::invalid(format!("{} did not take part, so cannot win an award.", winner.name())));
    }
    if snapshot.own_awards.len() >= MOST_AWARDS {
        return Err(Error::invalid(format!(
            "An event can have {MOST_AWARDS} awards of your own. Remove one first."
        )));
    }
    let (conn, event) = change.store();
    store::prizes::insert_award(conn, event, &award).await?;
    change
        .commit(Record::new(format!("Gave an award to {}", mention(award.player))).with(
            "title",
            None,
            Some(award.title),
        ))
        .await
}

pub async fn remove_award(staff: &Staff, id: AwardId) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    let found = snapshot.own_awards.iter().find(|(own, _)| *own == id);
    let (_, award) = found.ok_or_else(|| Error::not_found("That award has already been removed."))?;
    let (conn, event) = change.store();
    store::prizes::delete_award(conn, event, id).await?;
    let record = Record::new(format!("Took an award from {}", mention(award.player)));
    change.commit(record.with("title", Some(award.title.clone()), None)).await
}

/// Staff see them at any time, and the public once the event is closed.
pub async fn awards(visit: &Visit) -> Result<Vec<Award>> {
    if !visit.is_staff() && !visit.event().closed {
        return Err(Error::not_found("The awards are announced when the event closes."));
    }
    Ok(visit.snapshot().await?.awards())
}

pub async fn statistics(visit: &Visit) -> Result<Statistics> {
    let snapshot = visit.with_standings().await?;
    Ok(snapshot
        .statistics(&store::scenarios::set_ups(&mut *visit.app.pool.get().await?, snapshot.event.id).await?))
}
