//! Drawing, editing, publishing and deleting rounds.

use std::sync::Arc;

use adjutant_domain::commands::drawing::{Drawn, NamedMatch, Order, Taken, Wanted};
use adjutant_domain::commands::rounds::Target;
use adjutant_domain::ids::{EntryId, GameId};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::draw::Pair;
use adjutant_domain::tournament::edit::Edit;
use adjutant_domain::tournament::review::Review;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::scenario::{Background, SetUps};
use serde::Deserialize;

use super::access::{Staff, Visit};
use super::duties::Attend;
use super::lock::Lock;
use super::{lists, off_thread};
use crate::error::{Error, Result};
use crate::store;

const DRAW_ATTEMPTS: usize = 3;

/// Naming any games, matches or byes, even none, makes the round by hand.
#[derive(Default, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct NewRound {
    pub games: Option<Vec<Pair>>,
    pub byes: Option<Vec<EntryId>>,
    /// Between teams or pairs.
    pub matches: Option<Vec<NamedMatch>>,
    pub team_byes: Option<Vec<EntryId>>,
    /// Overrides the event's setting for this round.
    pub opposite_sides: Option<bool>,
}

pub async fn create(staff: &Staff, number: u32, new: NewRound) -> Result<()> {
    let NewRound { games, byes, matches, team_byes, opposite_sides } = new;
    if games.is_none() && byes.is_none() && matches.is_none() && team_byes.is_none() {
        return draw(staff, Order { round: Wanted::New(number), opposite_sides }).await.map(drop);
    }
    let matches: Vec<NamedMatch> =
        games.into_iter().flatten().map(NamedMatch::from).chain(matches.into_iter().flatten()).collect();
    let byes: Vec<EntryId> = byes.into_iter().chain(team_byes).flatten().collect();
    let lock: Lock = Lock::by_staff(staff).await?;
    lock.run_off_thread(move |change| change.make_round(number, opposite_sides, &matches, &byes)).await
}

/// Draws a draft again, around its pinned games. Returns whether anyone's place has changed.
pub async fn redraw(staff: &Staff, target: Target, opposite_sides: Option<bool>) -> Result<bool> {
    Ok(draw(staff, Order { round: Wanted::Again(target), opposite_sides }).await? == Taken::NewPlaces)
}

/// The event is not locked while the draw is worked out.
async fn draw(staff: &Staff, order: Order) -> Result<Taken> {
    let mut tournament: Arc<Tournament> = staff.tournament().await?;
    for _ in 0..DRAW_ATTEMPTS {
        let drawn: Drawn = off_thread(move || Ok(order.work_out(&tournament)?)).await?;
        let mut lock: Lock = Lock::by_staff(staff).await?;
        tournament = lock.tournament().await?;
        let set_ups: SetUps = set_ups_from(&mut lock, tournament.coming_round()).await?;
        match lock.run(|change| change.take_draw(drawn, &set_ups)).await? {
            Taken::Overtaken => {}
            taken => return Ok(taken),
        }
    }
    Err(Error::conflict("Players or results kept changing while the round was drawn. Draw it again."))
}

pub async fn edit(staff: &Staff, target: Target, edit: Edit) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let background: Arc<Background> = lock.background().await?;
    lock.run(|change| change.edit_round(target, edit, &background)).await
}

pub async fn publish(staff: &Staff, target: Target) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let background: Arc<Background> = lock.background().await?;
    lock.run(|change| change.publish(target, &background)).await
}

pub async fn unpublish(staff: &Staff, target: Target) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let set_ups: SetUps = set_ups_from(&mut lock, target.number).await?;
    lock.run(|change| change.unpublish(target, &set_ups)).await
}

pub async fn delete(staff: &Staff, target: Target, with_results: bool) -> Result<()> {
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let set_ups: SetUps = set_ups_from(&mut lock, target.number).await?;
    lock.run(|change| change.delete_round(target, with_results, &set_ups)).await
}

/// A round's review, for whoever is asking. Round 1's draft also warns of lists that are not approved.
pub async fn review(visit: &Visit, tournament: &Tournament, round: &Round) -> Result<Review> {
    let mut review: Review = tournament.review(round, visit.is_staff());
    if let (1, false, Ok(staff)) = (round.number, round.published, visit.staff::<Attend>()) {
        review.warnings.extend(lists::states(&staff).await?.warning(&tournament.roster));
    }
    Ok(review)
}

/// Those of a round and of any after it.
async fn set_ups_from(lock: &mut Lock, first: u32) -> Result<SetUps> {
    let tournament: Arc<Tournament> = lock.tournament().await?;
    let rounds = tournament.rounds.iter().filter(|round| round.number >= first);
    let games: Vec<GameId> = rounds.flat_map(Round::games).map(|game| game.id).collect();
    if games.is_empty() {
        return Ok(SetUps::new());
    }
    let (conn, event) = lock.store();
    store::scenarios::set_ups_of(conn, event, &games).await
}
