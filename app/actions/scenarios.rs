//! Planning a round's scenario, and handing it out to the games.

use std::collections::HashMap;

use adjutant_domain::rulesets::{Assignment, RoundPlan};
use chrono::NaiveTime;

use super::access::{Staff, Visit};
use super::change::Change;
use super::lists;
use crate::error::{Error, Result, check_fresh};
use crate::model::history::Record;
use crate::model::round::{Game, Round};
use crate::model::scenario::{Background, GameSetUp, Plan};
use crate::model::snapshot::Snapshot;
use crate::model::{text, time};
use crate::store::{self, Conn};

/// A published round's scenario can change until its first report. Its set-ups then start again.
pub async fn plan(
    staff: &Staff,
    number: u32,
    mut scenario: RoundPlan,
    finishes_at: Option<NaiveTime>,
    version: Option<i64>,
) -> Result<()> {
    let mut change = Change::by_staff(staff).await?;
    let snapshot = change.snapshot().await?;
    text::check_range("round", number, 1..=change.event.settings.rounds)?;
    scenario.title = text::line("title", Some(&scenario.title), usize::MAX)?.unwrap_or_default();
    scenario.text = text::paragraphs("text", Some(&scenario.text), usize::MAX)?.unwrap_or_default();
    snapshot.pack.check_plan(&scenario).map_err(Error::invalid)?;
    let before = snapshot.plan(number);
    check_fresh("The round’s scenario", version, before.version)?;
    let record = Record::new(format!("Planned round {number}")).comparing(&before.scenario, &scenario).with(
        "finishing time",
        before.finishes_at.map(time::describe_time),
        finishes_at.map(time::describe_time),
    );
    if record.differences.is_empty() {
        return Ok(());
    }
    if let Some(round) =
        snapshot.round(number).ok().filter(|round| round.published && scenario != before.scenario)
    {
        if round.has_results() {
            return Err(Error::conflict(format!(
                "Round {number} has results, so its scenario can no longer change."
            )));
        }
        hand_out(&mut change, &snapshot, &scenario, &round.games.iter().collect::<Vec<&Game>>()).await?;
    }
    let (conn, event) = change.store();
    store::scenarios::save_plan(
        conn,
        event,
        number,
        Plan { scenario, finishes_at, version: before.version + 1 },
    )
    .await?;
    change.commit(record).await
}

/// Gives a set-up to each game of a published round that `before` did not have as it now is. They are
/// stored, so that no later correction can make a printed card untrue.
pub(super) async fn follow(change: &mut Change, snapshot: &Snapshot, before: &Round) -> Result<()> {
    let (conn, event) = change.store();
    let games = store::games::of_round(conn, event, before.number).await?;
    let mut changed: Vec<&Game> = Vec::new();
    for game in &games {
        let is_new = match before.games.iter().find(|old| before.published && old.id == game.id) {
            Some(old) if (old.a, old.b) != (game.a, game.b) => game.reports.confirmed.is_none(),
            // A table can have an environment of its own, but a game under way keeps the one that it began with.
            Some(old) if old.table != game.table && !game.has_reports() => {
                !store::scenarios::set_up(conn, event, game.id)
                    .await?
                    .is_some_and(|set_up| set_up.steps.is_started())
            }
            Some(_) => false,
            None => true,
        };
        changed.extend(is_new.then_some(game));
    }
    hand_out(change, snapshot, &snapshot.plan(before.number).scenario, &changed).await
}

/// What each game of a round is to play: as it was handed out, or for a draft as it would be.
pub(super) async fn assignments(
    visit: &Visit,
    snapshot: &Snapshot,
    round: &Round,
) -> Result<Vec<Assignment>> {
    let background = background(&mut *visit.app.pool.get().await?, snapshot).await?;
    let games: Vec<&Game> = round.games.iter().collect();
    let afresh = snapshot.assignments(&snapshot.plan(round.number).scenario, &games, &background)?;
    let kept = |game: &Game| background.set_ups.get(&game.id).filter(|_| round.published);
    Ok(games
        .iter()
        .zip(afresh)
        .map(|(game, new)| kept(game).map_or(new, |kept| kept.steps.assignment().clone()))
        .collect())
}

async fn hand_out(change: &mut Change, snapshot: &Snapshot, plan: &RoundPlan, games: &[&Game]) -> Result<()> {
    if games.is_empty() {
        return Ok(());
    }
    let (conn, event) = change.store();
    let assignments = snapshot.assignments(plan, games, &background(conn, snapshot).await?)?;
    let set_ups = games.iter().map(|game| game.id).zip(assignments.into_iter().map(GameSetUp::new));
    store::scenarios::save_set_ups(conn, event, set_ups.collect()).await
}

async fn background(conn: &mut Conn, snapshot: &Snapshot) -> Result<Background> {
    let (event, has_classes) = (snapshot.event.id, snapshot.pack.has_intensity());
    let classes = if has_classes { lists::classes(conn, event).await? } else { HashMap::new() };
    Ok(Background { set_ups: store::scenarios::set_ups(conn, event).await?, classes })
}
