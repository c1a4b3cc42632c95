//! Reporting, confirming, correcting and postponing games.
//!
//! A whole hall reports at once, so each of these loads only its own game.

use adjutant_domain::reporting::{Claim, Reports};
use adjutant_domain::rulesets::Report;
use adjutant_domain::scoring::Seat;

use super::access::{Participant, Staff};
use super::change::Change;
use super::duties::Referee;
use crate::error::{Error, Result, check_fresh};
use crate::model::history::{Record, mention, opponents};
use crate::model::ids::GameId;
use crate::model::outcome::describe_outcome;
use crate::model::round::Game;
use crate::model::scenario;
use crate::model::snapshot::no_such_game;
use crate::store;

const OPPONENT: &str = "Your opponent’s sheet";

/// The version of a game that the caller saw.
#[derive(Clone, Copy)]
pub enum Seen {
    /// Any change since then makes the request stale.
    Exactly(Option<i64>),
    /// Only a change by staff does. Forms are open for hours, while players report.
    ButForReports(Option<i64>),
}

/// A sheet gets the sealed choices written in, and must agree with the game's set-up.
pub async fn report(player: &Participant, id: GameId, mut report: Report, seen: Seen) -> Result<Game> {
    let mut change = Change::by_player(player).await?;
    let (game, seat) = own_game(&mut change, player, id).await?;
    let claim = if report.is_itemised() {
        let pack = change.pack().await?;
        let (conn, event) = change.store();
        if let Some(set_up) = store::scenarios::set_up(conn, event, id).await? {
            report = set_up.steps.fill(&pack, report, &set_up.sealed)?;
        }
        scenario::judge(&pack, &report, seat.pick(["Your sheet", OPPONENT], [OPPONENT, "Your sheet"]))?
    } else {
        scenario::judge_bare(&report)?
    };
    take_report(change, game, seat, claim, seen).await
}

/// Reports whatever the opponent did.
pub async fn agree(player: &Participant, id: GameId, version: Option<i64>) -> Result<Game> {
    let mut change = Change::by_player(player).await?;
    let (game, seat) = own_game(&mut change, player, id).await?;
    let theirs = game.reports.claim(seat.other()).cloned();
    let claim = theirs.ok_or_else(|| {
        Error::conflict("Your opponent has no report to agree with. Report the result yourself.")
    })?;
    take_report(change, game, seat, claim, Seen::Exactly(version)).await
}

/// Enters or corrects a result, which stands over whatever the players have said.
pub async fn enter(staff: &Staff<Referee>, id: GameId, claim: Claim, seen: Seen) -> Result<Game> {
    rule(staff, id, seen, |reports| {
        let earlier = reports.confirmed.take().map(|confirmed| confirmed.claim);
        let verb = if earlier.is_some() { "Corrected the result of" } else { "Entered the result of" };
        // The same bare scores, as from a paper slip, do not wipe out the sheet behind them.
        reports.rule(
            earlier
                .filter(|earlier| earlier.outcome == claim.outcome && claim.sheet.is_none())
                .unwrap_or(claim),
        );
        Ok(verb)
    })
    .await
}

/// Confirms the report from `seat`, or the only one.
pub async fn accept(
    staff: &Staff<Referee>,
    id: GameId,
    seat: Option<Seat>,
    version: Option<i64>,
) -> Result<Game> {
    rule(staff, id, Seen::Exactly(version), |reports| {
        let mut chosen = Seat::BOTH.into_iter().filter(|one| seat.is_none_or(|seat| seat == *one));
        let mut claims = chosen.by_ref().filter_map(|seat| reports.claim(seat).cloned());
        let claim = claims
            .next()
            .ok_or_else(|| Error::conflict("There is no such report to accept. Enter the result."))?;
        if claims.any(|other| other.outcome != claim.outcome) {
            return Err(Error::conflict(
                "The two reports differ. Say whose to accept: `from` is `a` or `b`.",
            ));
        }
        if reports.outcome() != Some(&claim.outcome) {
            reports.rule(claim);
        }
        Ok("Accepted a report of")
    })
    .await
}

/// Forgets the result and both reports, as if the game had just been published.
pub async fn clear(staff: &Staff<Referee>, id: GameId, version: Option<i64>) -> Result<Game> {
    rule(staff, id, Seen::Exactly(version), |reports| {
        *reports = Reports::default();
        Ok("Cleared the result of")
    })
    .await
}

/// A postponed game does not hold up the next draw.
pub async fn set_postponed(staff: &Staff<Referee>, id: GameId, postponed: bool, seen: Seen) -> Result<Game> {
    rule(staff, id, seen, |reports| {
        if postponed && reports.confirmed.is_some() {
            return Err(Error::conflict(
                "This game has a confirmed result. Clear it first to postpone the game.",
            ));
        }
        reports.postponed = postponed;
        Ok(if postponed { "Postponed" } else { "Resumed" })
    })
    .await
}

/// A player's own game, and their seat at it. To them a draft's games do not exist.
pub(super) async fn own_game(change: &mut Change, player: &Participant, id: GameId) -> Result<(Game, Seat)> {
    let (conn, event) = change.store();
    let found = store::games::get(conn, event, id).await?.filter(|(_, published)| *published);
    let (game, _) = found.ok_or_else(no_such_game)?;
    let seat = game
        .seat_of(player.id())
        .ok_or_else(|| Error::forbidden("You can do that only for your own game."))?;
    Ok((game, seat))
}

pub(super) async fn published_game(change: &mut Change, id: GameId) -> Result<Game> {
    let (conn, event) = change.store();
    match store::games::get(conn, event, id).await?.ok_or_else(no_such_game)? {
        (game, true) => Ok(game),
        (game, false) => {
            Err(Error::conflict(format!("Round {} is still a draft. Publish it first.", game.round)))
        }
    }
}

async fn take_report(change: Change, before: Game, seat: Seat, claim: Claim, seen: Seen) -> Result<Game> {
    let mut game = before.clone();
    game.reports.report(seat, claim, change.event.settings.confirmation).map_err(Error::conflict)?;
    game.version += 1;
    save(change, "Reported", seen, before, game).await
}

async fn rule(
    staff: &Staff<Referee>,
    id: GameId,
    seen: Seen,
    decide: impl FnOnce(&mut Reports) -> Result<&'static str>,
) -> Result<Game> {
    let mut change = Change::by_staff(staff).await?;
    let before = published_game(&mut change, id).await?;
    let mut game = before.clone();
    let verb = decide(&mut game.reports)?;
    game.changed_by_staff();
    game.edited_by_own_player |= staff.plays_as().is_some_and(|player| game.seat_of(player).is_some());
    save(change, verb, seen, before, game).await
}

/// A request that changes nothing is never stale, so that one sent twice over bad wifi counts once.
async fn save(mut change: Change, verb: &str, seen: Seen, before: Game, game: Game) -> Result<Game> {
    if game.reports == before.reports {
        return Ok(before);
    }
    let version = match seen {
        Seen::Exactly(version) => version,
        Seen::ButForReports(version) => version.filter(|version| *version < before.staff_version),
    };
    check_fresh("This game", version, before.version)?;
    let (conn, event) = change.store();
    store::games::save_progress(conn, event, &game).await?;
    change.tell_only([game.a, game.b]);
    change.commit(record(verb, &before, &game)).await?;
    Ok(game)
}

fn record(verb: &str, before: &Game, game: &Game) -> Record {
    let (a, b) = (mention(game.a), mention(game.b));
    let describe = |claim: Option<&Claim>| claim.map(|claim| describe_outcome(&claim.outcome, &a, &b));
    let result = |game: &Game| describe(game.reports.confirmed.as_ref().map(|confirmed| &confirmed.claim));
    let mut record =
        Record::new(format!("{verb} {} (round {}, table {})", opponents(game), game.round, game.table));
    for seat in Seat::BOTH {
        let what = format!("report from {}", seat.pick(&a, &b));
        record = record.with(what, describe(before.reports.claim(seat)), describe(game.reports.claim(seat)));
    }
    record.with("result", result(before), result(game))
}
