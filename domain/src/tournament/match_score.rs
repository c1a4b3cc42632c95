//! What a match has come to: its running score, its winner, and what its players have done.

use super::Tournament;
use super::game::GameKind;
use super::matches::Match;
use super::outcome::scoreline;
use super::round::Round;
use super::team_match::{Board, TeamMatch};
use crate::refusal::{Refusal, Result};
use crate::scoring::{Outcome, Score, Scorer, Seat, Verdict, Winner};
use crate::teams::{Need, Tally, TeamRules};

/// How a team match stands.
pub struct MatchScore<'a> {
    rules: &'a TeamRules,
    pub tally: Tally,
    /// `None` until the match counts.
    pub winner: Option<Winner>,
    /// Whether it is a knockout match whose games have ended level, so that staff must say who goes on.
    pub is_level_knockout: bool,
    /// How many points the players of a game have between them, if that is always the same.
    shared: Option<i64>,
    /// The most that a team can gain on the other in the games that are left, if that is known.
    swing: Option<i64>,
}

impl MatchScore<'_> {
    pub fn of(&self, seat: Seat) -> i64 {
        self.rules.score(&self.tally, seat)
    }

    /// What the team takes into the standings.
    pub fn earned(&self, seat: Seat) -> Option<i32> {
        Some(self.rules.earns.points(self.winner?.verdict(seat), self.tally.points(seat)))
    }

    pub fn need(&self, seat: Seat) -> Need {
        match (self.rules.need(&self.tally, seat, self.shared), self.swing) {
            (Need::Gain(gain), Some(swing)) if gain > swing => Need::OutOfReach,
            (Need::Gain(gain), Some(swing)) if gain <= -swing => Need::Nothing,
            (need, _) => need,
        }
    }
}

impl Tournament {
    /// `None` only if this is no team event.
    pub fn match_score(&self, teams: &TeamMatch) -> Option<MatchScore<'_>> {
        let (rules, scorer) = (self.event.settings.teams.as_ref()?, self.event.settings.scorer());
        let mut tally: Tally = Tally::of(teams.size());
        for board in &teams.state.boards {
            if let Some((winner, points)) = self.board_result(teams, *board) {
                tally.add(winner, points);
            }
        }
        let by_games: Option<Winner> = rules.winner(&tally);
        let is_level_knockout: bool =
            teams.state.details.kind == GameKind::Knockout && by_games == Some(Winner::Draw);
        let named: Option<Winner> = teams.state.winner.map(|seat| seat.pick(Winner::A, Winner::B));
        let winner: Option<Winner> = if is_level_knockout { named } else { by_games };
        let swing: Option<i64> = scorer.scoring.widest_gap().map(|gap| gap * tally.left as i64);
        Some(MatchScore {
            rules,
            tally,
            winner,
            is_level_knockout,
            shared: scorer.scoring.points_shared(),
            swing,
        })
    }

    /// Who has won at a board, by its game or by forfeit, and the points of seats A and B.
    pub fn board_result(&self, teams: &TeamMatch, board: Board) -> Option<(Winner, [i64; 2])> {
        let scorer: Scorer<'_> = self.event.settings.scorer();
        if let Some(game) = teams.game_at(board) {
            let [a, b] = Seat::BOTH.map(|seat| game.reports.points(scorer, seat));
            return Some((game.reports.outcome()?.winner, [a?.into(), b?.into()]));
        }
        let winner: Winner = match teams.spots_at(board).map(|spot| spot.present().is_some()) {
            [true, _] => Winner::A,
            [_, true] => Winner::B,
            _ => Winner::Neither,
        };
        Some((winner, Seat::BOTH.map(|seat| scorer.forfeit_points(winner.verdict(seat)))))
    }

    /// In sentences: who has won, or what each team still needs.
    pub fn describe_match(&self, teams: &TeamMatch) -> Vec<String> {
        let Some(score) = self.match_score(teams) else { return Vec::new() };
        let name = |seat: Seat| self.roster.name(teams.team(seat));
        match score.winner.map(Winner::seat) {
            Some(Some(seat)) if score.is_level_knockout => {
                vec![format!(
                    "The match ended level, and the organiser has named {} as its winner.",
                    name(seat)
                )]
            }
            Some(Some(seat)) => vec![format!("{} won the match.", name(seat))],
            Some(None) => vec!["The match is a draw.".to_owned()],
            None if score.is_level_knockout => {
                vec![
                    "The match ended level, and a knockout needs a winner. The organiser will name one."
                        .to_owned(),
                ]
            }
            None => Seat::BOTH.map(|seat| score.need(seat).describe(name(seat))).to_vec(),
        }
    }

    /// `None` until the match counts.
    pub fn winner_of(&self, met: &Match) -> Option<Winner> {
        match met {
            Match::OneGame(game) => Some(game.reports.outcome()?.winner),
            Match::Teams(teams) => self.match_score(teams)?.winner,
        }
    }

    pub fn verdict_in(&self, met: &Match, seat: Seat) -> Option<Verdict> {
        Some(self.winner_of(met)?.verdict(seat))
    }

    /// What a list of matches shows for a seat.
    pub fn score_in(&self, met: &Match, seat: Seat) -> Option<i64> {
        match met {
            Match::OneGame(game) => self.shown_score(game, seat).map(i64::from),
            Match::Teams(teams) => self.running_score(teams, seat),
        }
    }

    /// Two teams have one from their first result on.
    pub fn running_score(&self, teams: &TeamMatch, seat: Seat) -> Option<i64> {
        self.match_score(teams).filter(|score| score.tally.left < teams.size()).map(|score| score.of(seat))
    }

    /// What a match that counts gives a seat in the standings.
    pub fn points_in(&self, met: &Match, seat: Seat) -> Option<i32> {
        match met {
            Match::OneGame(game) => game.reports.points(self.event.settings.scorer(), seat),
            Match::Teams(teams) => self.match_score(teams)?.earned(seat),
        }
    }

    /// Those of both seats, with this one's first.
    pub fn scoreline_in(&self, met: &Match, seat: Seat) -> Option<String> {
        Some(scoreline(self.score_in(met, seat)?, self.score_in(met, seat.other())?))
    }

    /// A match that counts, as the standings take it, with any points that do not follow from its scores.
    pub(super) fn counted_result(&self, met: &Match) -> Option<(Outcome, Option<[i32; 2]>)> {
        let teams: &TeamMatch = match met {
            Match::Teams(teams) => teams,
            Match::OneGame(game) => {
                let set: Option<[i32; 2]> = game.reports.set_points().map(|set| [set.a, set.b]);
                return Some((game.reports.outcome()?.clone(), set));
            }
        };
        let score: MatchScore<'_> = self.match_score(teams)?;

        let [a, b] = Seat::BOTH.map(|seat| Score::bare(score.of(seat) as i32));
        let earned: [i32; 2] = [score.earned(Seat::A)?, score.earned(Seat::B)?];
        Some((Outcome { a, b, winner: score.winner?, conceded: false }, Some(earned)))
    }

    /// The knockout matches that have ended level, and have no winner yet.
    pub fn level_matches(&self) -> impl Iterator<Item = &TeamMatch> {
        let matches = self.published_of(self.current_stage()).iter().flat_map(Round::team_matches);
        matches.filter(|teams| {
            teams.state.details.kind == GameKind::Knockout
                && self
                    .match_score(teams)
                    .is_some_and(|score| score.is_level_knockout && score.winner.is_none())
        })
    }

    /// Refuses whatever needs every knockout match to have a winner.
    pub(crate) fn check_none_level(&self) -> Result<()> {
        match self.level_matches().next() {
            Some(level) => Err(Refusal::conflict(self.lacks_winner(level))),
            None => Ok(()),
        }
    }

    pub(super) fn lacks_winner(&self, level: &TeamMatch) -> String {
        let names: String = self.roster.names(&[level.a, level.b]);
        format!("{names} are level, and a knockout match needs a winner. Name one on the match’s page.")
    }
}
