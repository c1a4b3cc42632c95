//! Planning a round's scenario, and handing it out to the games.

use std::collections::HashMap;

use adjutant_domain::rulesets::{Assignment, RoundPlan};
use chrono::NaiveTime;

use super::access::{Staff, Visit};
use super::change::Change;
use super::lists;
use crate::error::{Error, Result, check_fresh};
use crate::model::history::Record;
use crate::model::ids::GameId;
use crate::model::round::{Game, Round};
use crate::model::scenario::{Background, GameSetUp, Plan};
use crate::model::snapshot::Snapshot;
use crate::model::{text, time};
use crate::store::{self, Conn};

/// The title, briefing and finishing time can always change. What is played can until the round's first report.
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
    if let Ok(round) = snapshot.round(number) {
        replan(&mut change, &snapshot, round, &scenario).await?;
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

/// Only the games that are now to play something else start their set-up again.
pub(super) async fn replan(
    change: &mut Change,
    snapshot: &Snapshot,
    round: &Round,
    plan: &RoundPlan,
) -> Result<()> {
    let before = snapshot.plan(round.number).scenario;
    let changed: Vec<&Game> = round.games.iter().filter(|game| !plan.plays_as(&before, game.table)).collect();
    if !changed.is_empty() && round.has_results() {
        return Err(Error::conflict(format!(
            "Round {} has results, so its scenario can no longer change. Its title and briefing still can.",
            round.number
        )));
    }
    if let Some(loss) = set_ups_lost(change, &changed).await? {
        change.visit.confirm_loss(&loss)?;
    }
    let (conn, event) = change.store();
    let ids: Vec<GameId> = round.games.iter().map(|game| game.id).collect();
    let mut set_ups = store::scenarios::set_ups_of(conn, event, &ids).await?;
    if set_ups.is_empty() {
        return Ok(());
    }
    for set_up in set_ups.values_mut() {
        set_up.steps.reword(plan);
    }
    store::scenarios::save_set_ups(conn, event, set_ups.into_iter().collect()).await?;
    hand_out(change, snapshot, plan, &changed).await
}

/// What would be lost with these games' set-ups, if any has begun.
pub(super) async fn set_ups_lost(change: &mut Change, games: &[&Game]) -> Result<Option<String>> {
    if games.is_empty() {
        return Ok(None);
    }
    let (conn, event) = change.store();
    let ids: Vec<GameId> = games.iter().map(|game| game.id).collect();
    let set_ups = store::scenarios::set_ups_of(conn, event, &ids).await?;
    let begun =
        games.iter().filter(|game| set_ups.get(&game.id).is_some_and(|set_up| set_up.steps.is_started()));
    let tables: Vec<u32> = begun.map(|game| game.table).collect();
    let noun = if tables.len() == 1 { "table" } else { "tables" };
    Ok((!tables.is_empty()).then(|| {
        format!(
            "Setting up has begun at {noun} {}. The dice and sealed choices there will be lost.",
            text::list(tables)
        )
    }))
}

/// Gives each game its set-up. They are stored, so that no later correction can make a printed card untrue.
/// One that its players had begun, before the round was unpublished, goes on.
pub(super) async fn publish(change: &mut Change, snapshot: &Snapshot, round: &Round) -> Result<()> {
    let (conn, event) = change.store();
    let background = background(conn, snapshot).await?;
    let games: Vec<&Game> = round.games.iter().collect();
    let afresh = snapshot.assignments(&snapshot.plan(round.number).scenario, &games, &background)?;
    let mut new: Vec<(GameId, GameSetUp)> = Vec::new();
    for (game, assignment) in games.iter().zip(afresh) {
        if !background.set_ups.get(&game.id).is_some_and(|set_up| set_up.goes_on_as(&assignment)) {
            new.push((game.id, GameSetUp::new(assignment)));
        }
    }
    store::scenarios::save_set_ups(conn, event, new).await
}

/// After an edit: gives a new set-up to each game that `before` did not have as it now is.
pub(super) async fn follow(change: &mut Change, snapshot: &Snapshot, before: &Round) -> Result<()> {
    let (conn, event) = change.store();
    let games = store::games::of_round(conn, event, before.number).await?;
    let earlier: HashMap<GameId, &Game> = before.games.iter().map(|game| (game.id, game)).collect();
    let mut changed: Vec<&Game> = Vec::new();
    for game in &games {
        let is_new = match earlier.get(&game.id) {
            Some(old) if (old.a, old.b) != (game.a, game.b) => game.reports.confirmed.is_none(),
            // A table can have an environment of its own, but a game under way keeps the one that it began with.
            Some(old) if old.table != game.table && !game.has_reports() => {
                let set_up = store::scenarios::set_up(conn, event, game.id).await?;
                !set_up.is_some_and(|set_up| set_up.steps.is_started())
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
    let mut assignments: Vec<Assignment> = Vec::new();
    for (game, new) in games.iter().zip(afresh) {
        let kept =
            background.set_ups.get(&game.id).filter(|set_up| round.published || set_up.goes_on_as(&new));
        assignments.push(kept.map_or(new, |kept| kept.steps.assignment().clone()));
    }
    Ok(assignments)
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
