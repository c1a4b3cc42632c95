//! Players' reports.
//!
//! A whole hall reports at once, and an event has one writer. So the reports that arrive while it is
//! busy are saved together, in one transaction. Each is judged on its own, in the order in which they
//! came, and none is answered before the commit.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::sync::{Mutex, PoisonError};

use adjutant_domain::reporting::{Claim, Confirmation};
use adjutant_domain::rulesets::{Pack, Report};
use adjutant_domain::scoring::Seat;
use tokio::sync::oneshot;

use super::access::{Participant, Visit};
use super::change::Change;
use super::results::{Seen, own_seat, record};
use crate::error::{Error, Result};
use crate::model::history::{Record, mention};
use crate::model::ids::GameId;
use crate::model::round::Game;
use crate::model::scenario::{self, GameSetUp};
use crate::model::snapshot::no_such_game;
use crate::model::whole_event::Digest;
use crate::store;

/// The notice that names their players must fit in PostgreSQL's 8,000 bytes.
const MOST_TOGETHER: usize = 150;
const OPPONENT: &str = "Your opponent’s sheet";

/// One event's reports that are yet to be saved, oldest first. Each group has one task that will save it.
#[derive(Default)]
pub(super) struct Waiting(Mutex<VecDeque<Vec<(Sent, Reply)>>>);

type Reply = oneshot::Sender<Result<Game>>;

struct Sent {
    player: Participant,
    game: GameId,
    said: Said,
    seen: Seen,
}

enum Said {
    Report(Report),
    Agreement,
}

/// All that some reports are judged by.
struct Judging {
    confirmation: Confirmation,
    /// With the reports that have been taken so far.
    games: HashMap<GameId, Game>,
    /// Loaded only if there is a score sheet among them.
    for_sheets: Option<(Pack, HashMap<GameId, GameSetUp>)>,
    /// Of the forms among them that have been saved before.
    repeats: Vec<Vec<u8>>,
    receipts: Vec<Digest>,
    changed: BTreeSet<GameId>,
    records: Vec<(String, Record)>,
}

/// A sheet gets the sealed choices written in, and must agree with the game's set-up.
pub async fn report(player: &Participant, game: GameId, report: Report, seen: Seen) -> Result<Game> {
    send(Sent { player: player.clone(), game, said: Said::Report(report), seen }).await
}

/// Reports whatever the opponent did.
pub async fn agree(player: &Participant, game: GameId, version: Option<i64>) -> Result<Game> {
    send(Sent { player: player.clone(), game, said: Said::Agreement, seen: Seen::Exactly(version) }).await
}

async fn send(sent: Sent) -> Result<Game> {
    let (visit, (reply, answer)) = (Visit::clone(&sent.player), oneshot::channel());
    if visit.open.reports.add(sent, reply) {
        // A task of its own, so that a phone which hangs up takes nobody's report with it.
        tokio::spawn(save_next_group(visit));
    }
    answer.await.map_err(Error::internal)?
}

async fn save_next_group(visit: Visit) {
    let change = Change::for_several(&visit).await;
    let (group, replies): (Vec<Sent>, Vec<Reply>) = visit.open.reports.next_group().into_iter().unzip();
    let saved = async { save(change?, &group).await }.await;
    let answers = saved.unwrap_or_else(|error| vec![Err(error); group.len()]);
    for (reply, answer) in replies.into_iter().zip(answers) {
        drop(reply.send(answer));
    }
}

/// Fails as a whole only if the database does.
async fn save(mut change: Change, group: &[Sent]) -> Result<Vec<Result<Game>>> {
    let mut judging = Judging::load(&mut change, group).await?;
    let answers: Vec<Result<Game>> = group.iter().map(|sent| judging.take(sent)).collect();
    let changed: Vec<&Game> = judging.changed.iter().filter_map(|id| judging.games.get(id)).collect();
    if !changed.is_empty() {
        let (conn, event) = change.store();
        store::games::save_progress(conn, event, &changed).await?;
        if !judging.receipts.is_empty() {
            store::receipts::add(conn, &judging.receipts).await?;
        }
        change.tell_only(changed.iter().flat_map(|game| [game.a, game.b]));
        let revision = change.commit_each(judging.records).await?;
        group.iter().for_each(|sent| sent.player.seen.note(revision));
    }
    Ok(answers)
}

impl Sent {
    fn receipt(&self) -> Option<Digest> {
        self.player.app.intent.receipt()
    }
}

impl Waiting {
    /// Returns whether it starts a group, for which the caller must then start a task.
    fn add(&self, sent: Sent, reply: Reply) -> bool {
        let mut groups = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(newest) = groups.back_mut()
            && newest.len() < MOST_TOGETHER
        {
            newest.push((sent, reply));
            return false;
        }
        groups.push_back(vec![(sent, reply)]);
        true
    }

    fn next_group(&self) -> Vec<(Sent, Reply)> {
        let mut groups = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        groups.pop_front().unwrap_or_default()
    }
}

impl Judging {
    async fn load(change: &mut Change, group: &[Sent]) -> Result<Self> {
        let ids: Vec<GameId> = group.iter().map(|sent| sent.game).collect();
        let has_sheet = group.iter().any(|sent| matches!(&sent.said, Said::Report(one) if one.is_itemised()));
        let confirmation = change.event.settings.confirmation;
        let (conn, event) = change.store();
        let found = store::games::several(conn, event, &ids).await?;
        let receipts: Vec<Digest> = group.iter().filter_map(Sent::receipt).collect();
        let repeats =
            if receipts.is_empty() { Vec::new() } else { store::receipts::known(conn, &receipts).await? };
        let mut for_sheets = None;
        if has_sheet {
            let pack = store::events::pack(conn, event).await?;
            for_sheets = Some((pack, store::scenarios::set_ups_of(conn, event, &ids).await?));
        }
        // To a player, a draft's games do not exist.
        let games = found.into_iter().filter_map(|(game, published)| published.then_some((game.id, game)));
        let (receipts, changed, records) = Default::default();
        Ok(Self { confirmation, games: games.collect(), for_sheets, repeats, receipts, changed, records })
    }

    fn take(&mut self, sent: &Sent) -> Result<Game> {
        let before = self.games.get(&sent.game).ok_or_else(no_such_game)?;
        let seat = own_seat(before, &sent.player)?;
        let mut game = before.clone();
        // A copy that arrives late must not undo what has been reported since.
        if sent.receipt().is_some_and(|receipt| self.repeats.iter().any(|known| *known == receipt)) {
            return Ok(game);
        }
        let claim = self.claim(&sent.said, before, seat)?;
        game.reports.report(seat, claim, self.confirmation).map_err(Error::conflict)?;
        if sent.seen.admits(before, &game)? {
            game.version += 1;
            self.records.push((mention(sent.player.id()), record("Reported", before, &game)));
            self.receipts.extend(sent.receipt());
            self.changed.insert(game.id);
            self.games.insert(game.id, game.clone());
        }
        Ok(game)
    }

    fn claim(&self, said: &Said, game: &Game, seat: Seat) -> Result<Claim> {
        match (said, &self.for_sheets) {
            (Said::Agreement, _) => game.reports.claim(seat.other()).cloned().ok_or_else(|| {
                Error::conflict("Your opponent has no report to agree with. Report the result yourself.")
            }),
            (Said::Report(sheet), Some((pack, set_ups))) if sheet.is_itemised() => {
                let sheet = match set_ups.get(&game.id) {
                    Some(set_up) => set_up.steps.fill(pack, sheet.clone(), &set_up.sealed)?,
                    None => sheet.clone(),
                };
                scenario::judge(pack, &sheet, seat.pick(["Your sheet", OPPONENT], [OPPONENT, "Your sheet"]))
            }
            (Said::Report(scores), _) => scenario::judge_bare(scores),
        }
    }
}
