//! Players' reports.
//!
//! A whole hall reports at once, and an event has one writer. So the reports that arrive while it is
//! busy are saved together, in one transaction. Each is judged on its own, in the order in which they
//! came, and none is answered before the commit.

use std::collections::{BTreeMap, HashMap};

use adjutant_domain::commands::Audience;
use adjutant_domain::commands::results::{LoneGame, Said, Seen};
use adjutant_domain::history::{Actor, Record};
use adjutant_domain::ids::{EntryId, GameId};
use adjutant_domain::rulesets::{Pack, Report};
use adjutant_domain::tournament::event::Event;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::no_such_game;
use adjutant_domain::tournament::scenario::SetUps;
use adjutant_domain::tournament::whole_event::Digest;
use tokio::sync::oneshot;

use super::access::{Participant, Visit};
use super::lock::Lock;
use super::state::rush::UnsavedReport;
use super::state::waiting::{Reply, Sent};
use crate::error::{Error, Result};
use crate::store;

/// All that some reports are judged by.
struct Judging {
    /// With the reports that have been taken so far.
    games: HashMap<GameId, LoneGame>,
    /// Loaded only if there is a score sheet among them.
    for_sheets: Option<(Pack, SetUps)>,
    /// Of the forms among them that have been saved before.
    repeats: Vec<Vec<u8>>,
    receipts: Vec<Digest>,
    changed: BTreeMap<GameId, Game>,
    records: Vec<(EntryId, Record)>,
}

pub async fn report(player: &Participant, game: GameId, report: Report, seen: Seen) -> Result<Game> {
    send(player, game, Some(report), seen).await
}

/// Reports whatever the opponent did.
pub async fn agree(player: &Participant, game: GameId, version: Option<i64>) -> Result<Game> {
    send(player, game, None, Seen::Exactly(version)).await
}

async fn send(player: &Participant, game: GameId, report: Option<Report>, seen: Seen) -> Result<Game> {
    let (reply, answer) = oneshot::channel();
    let sent: Sent = Sent {
        player: player.id(),
        seat_holder: player.seat_holder(),
        game,
        report,
        seen,
        receipt: player.app.intent.receipt(),
    };
    let _unsaved: UnsavedReport<'_> = player.app.rush.add_report();
    if player.open.reports.add(sent, reply) {
        // A task of its own, so that a phone which hangs up takes nobody's report with it.
        tokio::spawn(save_next_group(Visit::clone(player)));
    }
    let (game, revision) = answer.await.map_err(Error::internal)??;
    player.seen.note(revision);
    Ok(game)
}

async fn save_next_group(visit: Visit) {
    let lock: Result<Lock> = Lock::for_several(&visit).await;
    let (group, replies): (Vec<Sent>, Vec<Reply>) = visit.open.reports.next_group().into_iter().unzip();
    let (answers, revision) = match save(lock, &group).await {
        Ok(saved) => saved,
        Err(error) => (vec![Err(error); group.len()], 0),
    };
    for (reply, answer) in replies.into_iter().zip(answers) {
        drop(reply.send(answer.map(|game| (game, revision))));
    }
}

/// Fails as a whole only if the database does. Returns each one's answer, and the event's revision.
async fn save(lock: Result<Lock>, group: &[Sent]) -> Result<(Vec<Result<Game>>, i64)> {
    let mut lock: Lock = lock?;
    let mut judging: Judging = Judging::load(&mut lock, group).await?;
    let answers: Vec<Result<Game>> = group.iter().map(|sent| judging.take(&lock.event, sent)).collect();

    let changed: Vec<&Game> = judging.changed.values().collect();
    let (conn, event) = lock.store();
    store::games::save(conn, event, &changed).await?;
    store::receipts::add(conn, &judging.receipts).await?;
    for (player, record) in judging.records {
        lock.actor = Actor::Player(player);
        lock.log(record);
    }
    lock.audience = Audience::Players(changed.iter().flat_map(|game| [game.a, game.b]).collect());
    Ok((answers, lock.commit().await?))
}

impl Judging {
    async fn load(lock: &mut Lock, group: &[Sent]) -> Result<Self> {
        let ids: Vec<GameId> = group.iter().map(|sent| sent.game).collect();
        let receipts: Vec<Digest> = group.iter().filter_map(|sent| sent.receipt).collect();
        let (conn, event) = lock.store();
        let games: Vec<LoneGame> = store::games::several(conn, event, &ids).await?;
        let mut for_sheets: Option<(Pack, SetUps)> = None;
        if group.iter().any(|sent| sent.report.as_ref().is_some_and(Report::is_itemised)) {
            let pack: Pack = store::events::pack(conn, event).await?;
            for_sheets = Some((pack, store::scenarios::set_ups_of(conn, event, &ids).await?));
        }
        Ok(Self {
            games: games.into_iter().map(|lone| (lone.game.id, lone)).collect(),
            for_sheets,
            repeats: store::receipts::known(conn, &receipts).await?,
            receipts: Vec::new(),
            changed: BTreeMap::new(),
            records: Vec::new(),
        })
    }

    fn take(&mut self, event: &Event, sent: &Sent) -> Result<Game> {
        let lone: &mut LoneGame = self.games.get_mut(&sent.game).ok_or_else(no_such_game)?;
        // A copy that arrives late must not undo what has been reported since.
        if sent.receipt.is_some_and(|receipt| self.repeats.iter().any(|known| *known == receipt)) {
            lone.seat_of(sent.seat_holder)?;
            return Ok(lone.game.clone());
        }
        let said: Said<'_> = match (&sent.report, &self.for_sheets) {
            (None, _) => Said::Agreement,
            (Some(sheet), Some((pack, set_ups))) if sheet.is_itemised() => {
                Said::Sheet { sheet, pack, set_up: set_ups.get(&sent.game) }
            }
            (Some(scores), _) => Said::Scores(scores),
        };
        let (game, record) = lone.report(event, sent.seat_holder, said, sent.seen)?;
        if let Some(record) = record {
            lone.game = game.clone();
            self.changed.insert(game.id, game.clone());
            self.records.push((sent.player, record));
            self.receipts.extend(sent.receipt);
        }
        Ok(game)
    }
}
