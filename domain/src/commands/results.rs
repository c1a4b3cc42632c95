//! Players' reports and the staff's rulings. Each needs only its own game.
//!
//! They give the game as it is afterwards, and a record if that differs from how it was.

use crate::history::{Deed, GameDeed, Personal, Record, Subject, Value};
use crate::ids::{EntryId, GameId};
use crate::refusal::{Refusal, Result, check_fresh};
use crate::reporting::{Claim, Reports, SetPoints};
use crate::rulesets::{Pack, Report};
use crate::scoring::{Scorer, Seat};
use crate::text;
use crate::tournament::event::Event;
use crate::tournament::game::{Game, GameKind};
use crate::tournament::round::Round;
use crate::tournament::scenario::{self, GameSetUp};
use crate::tournament::{Tournament, no_such_game};

const OWN_SHEET: &str = "Your sheet";
const OWN_SCORE: &str = "Your score";
const OTHER_SCORE: &str = "Your opponent’s score";
const OTHER_SHEET: &str = "Your opponent’s sheet";

/// A game that has been loaded without its tournament.
#[derive(Clone, Debug)]
pub struct LoneGame {
    pub game: Game,
    pub is_published: bool,
    /// Whether it is a knockout game from which a later round has been drawn. Staff must then rule on it through
    /// [`Change::rule`](super::Change::rule).
    pub leads_on: bool,
    /// Whether it is of a league that has ended, since a later stage has been drawn.
    is_written_off: bool,
}

/// What has been drawn after a game's round. It matters only in a knockout or a league.
#[derive(Clone, Copy, Debug)]
pub struct Followed {
    pub by_round: bool,
    pub by_stage: bool,
}

impl Tournament {
    pub fn lone_game(&self, id: GameId) -> Result<LoneGame> {
        let game: Game = self.game(id)?.clone();
        let round: &Round = self.round(game.round)?;
        let (by_round, by_stage) = (round.number + 1 < self.next_round(), round.stage < self.latest_stage());
        Ok(LoneGame::new(game, round.published, Followed { by_round, by_stage }))
    }
}

/// The version of a game that the caller saw.
#[derive(Clone, Copy, Debug)]
pub enum Seen {
    /// Any change since then makes the request stale.
    Exactly(Option<i64>),
    /// Only a change by staff does. Forms are open for hours, while players report.
    ButForReports(Option<i64>),
}

/// What a player says of their game.
pub enum Said<'a> {
    Scores(&'a Report),
    /// It gets the sealed choices written in, and must agree with the game's set-up.
    Sheet {
        sheet: &'a Report,
        pack: &'a Pack,
        set_up: Option<&'a GameSetUp>,
    },
    /// Whatever the opponent has said.
    Agreement,
}

/// What staff decide, which stands over whatever the players have said.
#[derive(Clone, Debug)]
pub enum Ruling {
    Enter(Box<Claim>),
    /// Confirms the report from one seat, or the only one.
    Accept(Option<Seat>),
    /// Overrides the points that the result gives, or with `None` goes back to the rules.
    SetPoints(Option<SetPoints>),
    /// Forgets the result and both reports, as if the game had just been published.
    Clear,
    /// A postponed game does not hold up the next draw.
    Postpone,
    Resume,
}

impl LoneGame {
    pub fn new(game: Game, is_published: bool, followed: Followed) -> Self {
        let is_written_off: bool = game.details.kind == GameKind::League && followed.by_stage;
        Self {
            leads_on: game.details.kind.is_in_knockout() && followed.by_round,
            is_written_off,
            is_published,
            game,
        }
    }

    /// A player's seat at their own game. To them a draft's games do not exist.
    pub fn seat_of(&self, player: EntryId) -> Result<Seat> {
        if !self.is_published {
            return Err(no_such_game());
        }
        self.game.seat_of(player).ok_or_else(|| Refusal::forbidden("You can do that only for your own game."))
    }

    pub(super) fn check_published(&self) -> Result<()> {
        if self.is_published {
            return Ok(());
        }
        Err(Refusal::conflict(format!("Round {} is still a draft. Publish it first.", self.game.round)))
    }

    pub fn report(
        &self,
        event: &Event,
        player: EntryId,
        said: Said<'_>,
        seen: Seen,
    ) -> Result<(Game, Option<Record>)> {
        event.check_open()?;
        let seat: Seat = self.seat_of(player)?;
        let mut game: Game = self.game.clone();
        let claim: Claim = said.claim(event.settings.scorer(), &self.game, seat)?;
        game.details.kind.check_outcome(&claim.outcome)?;
        game.reports.report(seat, claim, event.settings.confirmation).map_err(Refusal::conflict)?;
        // Between teams, any score may have decided the match.
        let is_changed: bool = if game.needs_winner() {
            game.winner() != self.game.winner()
        } else {
            game.reports.outcome() != self.game.reports.outcome()
        };
        if self.leads_on && is_changed {
            return Err(Refusal::conflict(
                "The next round has been drawn from this game. Ask the organiser to correct it.",
            ));
        }
        if self.is_written_off && game.reports != self.game.reports {
            return Err(Refusal::conflict(
                "The league has ended, and the next stage is drawn. Ask the organiser if this game should still count.",
            ));
        }
        game.version += 1;
        self.become_if_fresh(game, seen, GameDeed::Reported)
    }

    /// `own_entry` is that of the member of staff, if they also play.
    pub fn rule(
        &self,
        event: &Event,
        ruling: Ruling,
        seen: Seen,
        own_entry: Option<EntryId>,
    ) -> Result<(Game, Option<Record>)> {
        event.check_open()?;
        self.check_published()?;
        let mut game: Game = self.game.clone();
        let did: GameDeed = ruling.apply(&mut game.reports)?;
        if let Some(outcome) = game.reports.outcome() {
            game.details.kind.check_outcome(outcome)?;
            // It was judged before the event was locked, and a counter may have gone since.
            event.settings.scorer().check_stored(outcome).map_err(Refusal::conflict)?;
        }
        game.changed_by_staff();
        game.mark_edit_by(own_entry);
        self.become_if_fresh(game, seen, did)
    }

    /// A request that changes nothing is never stale, so that one sent twice over bad wifi counts once.
    fn become_if_fresh(&self, after: Game, seen: Seen, did: GameDeed) -> Result<(Game, Option<Record>)> {
        let before: &Game = &self.game;
        if after.reports == before.reports {
            return Ok((before.clone(), None));
        }
        let version: Option<i64> = match seen {
            Seen::Exactly(version) => version,
            Seen::ButForReports(version) => version.filter(|version| *version < before.staff_version),
        };
        check_fresh(version, before.version, "This game has changed since you loaded it.")?;

        let mut record: Record = Record::new(Deed::to_game(&after, did));
        for seat in Seat::BOTH {
            let [from, to] =
                [before, &after].map(|game| Some(Value::outcome(game, &game.reports.claim(seat)?.outcome)));
            record.note(Subject::ReportFrom(after.player(seat)), from, to);
        }
        let [from, to] = [before, &after].map(|game| Some(Value::outcome(game, game.reports.outcome()?)));
        record.note(Subject::Result, from, to);
        record.note(Subject::Points, Value::set_points(before), Value::set_points(&after));
        let [from, to] = [before, &after].map(|game| Some(Value::text(&game.reports.set_points()?.reason)));
        record.note(Subject::Personal(Personal::Reason), from, to);
        Ok((after, Some(record)))
    }
}

impl Said<'_> {
    fn claim(self, scorer: Scorer<'_>, game: &Game, seat: Seat) -> Result<Claim> {
        match self {
            Self::Scores(scores) => {
                let names: [&str; 2] = seat.pick([OWN_SCORE, OTHER_SCORE], [OTHER_SCORE, OWN_SCORE]);
                Ok(scenario::judge_given(scorer, &scores.given(), names)?.into())
            }
            Self::Sheet { sheet, pack, set_up } => {
                let filled: Report = match set_up {
                    Some(set_up) => set_up.steps.fill(pack, sheet.clone(), &set_up.sealed)?,
                    None => sheet.clone(),
                };
                scenario::judge(
                    pack,
                    scorer,
                    &filled,
                    seat.pick([OWN_SHEET, OTHER_SHEET], [OTHER_SHEET, OWN_SHEET]),
                )
            }
            Self::Agreement => game.reports.claim(seat.other()).cloned().ok_or_else(|| {
                Refusal::conflict("Your opponent has no report to agree with. Report the result yourself.")
            }),
        }
    }
}

impl Ruling {
    fn apply(self, reports: &mut Reports) -> Result<GameDeed> {
        match self {
            Self::Enter(claim) => Ok(enter(reports, *claim)),
            Self::Accept(seat) => accept(reports, seat),
            Self::SetPoints(Some(_)) if reports.confirmed.is_none() => {
                Err(Refusal::conflict("This game has no result yet. Enter it, and then set its points."))
            }
            Self::SetPoints(points) => {
                let points: Option<SetPoints> = points.map(SetPoints::checked).transpose()?;
                points.iter().try_for_each(|set| text::check_visible("reason", &set.reason))?;
                reports.override_points(points);
                Ok(GameDeed::SetPoints)
            }
            Self::Clear => {
                *reports = Reports::default();
                Ok(GameDeed::Cleared)
            }
            Self::Postpone if reports.confirmed.is_some() => Err(Refusal::conflict(
                "This game has a confirmed result. Clear it first to postpone the game.",
            )),
            Self::Postpone => {
                reports.postponed = true;
                Ok(GameDeed::Postponed)
            }
            Self::Resume => {
                reports.postponed = false;
                Ok(GameDeed::Resumed)
            }
        }
    }
}

fn enter(reports: &mut Reports, claim: Claim) -> GameDeed {
    let Some(earlier) = reports.confirmed.clone() else {
        reports.rule(claim);
        return GameDeed::Entered;
    };
    // The same bare scores, as from a paper slip, do not wipe out the sheet behind them.
    let keeps_sheet: bool = earlier.claim.outcome == claim.outcome && claim.sheet.is_none();
    reports.rule(if keeps_sheet { earlier.claim } else { claim });
    GameDeed::Corrected
}

fn accept(reports: &mut Reports, from: Option<Seat>) -> Result<GameDeed> {
    let claim: Option<&Claim> = match (from, &reports.from_a, &reports.from_b) {
        (Some(seat), _, _) => reports.claim(seat),
        (None, Some(a), Some(b)) if a.outcome != b.outcome => {
            return Err(Refusal::conflict(
                "The two reports differ. Say whose to accept: `from` is `a` or `b`.",
            ));
        }
        (None, a, b) => a.as_ref().or(b.as_ref()),
    };
    let Some(claim) = claim.cloned() else {
        return Err(Refusal::conflict("There is no such report to accept. Enter the result."));
    };
    if reports.outcome() != Some(&claim.outcome) {
        reports.rule(claim);
    }
    Ok(GameDeed::Accepted)
}
