//! The rules of a team event: how large a team is, who plays whom within a match, and what a match is worth.
//!
//! Nothing here knows a player. A team's players are told apart by their position in its squad.

mod exchange;
mod preset;
mod tally;
mod wording;

use std::ops::RangeInclusive;

pub use exchange::{Choice, Exchange, FEWEST_TO_EXCHANGE, Progress, Step};
pub use preset::TeamPreset;
use serde::{Deserialize, Serialize};
pub use tally::{Need, Tally};

use crate::refusal::{Result, require};
use crate::scoring::{
    ByeAward, ByePoints, MOST_TIEBREAKS, PointsScheme, RankBy, SCORE_LIMIT, Scorer, Scoring, SetResult,
    SetScore, Tiebreak, Total, TotalKind, Verdict,
};
use crate::text;

pub const TEAM_SIZES: RangeInclusive<u32> = 2..=12;
const USUAL_SIZE: u32 = 4;

/// Makes an event one of teams.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TeamRules {
    /// How many of a team’s players play in a match, from 2 to 12.
    pub size: u32,
    pub compare: Compare,
    /// How far ahead a team must be to win. Any less is a draw.
    pub lead: i32,
    pub match_ups: MatchUps,
    pub earns: Earns,
    /// In the order in which they apply. A player’s figure is added over the team’s players.
    pub tiebreaks: Vec<Tiebreak>,
    /// Whether no two players of a team may bring the same faction.
    pub distinct_factions: bool,
}

/// What decides a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Compare {
    GamesWon,
    /// The sum of the points that its players take from their games.
    Points,
}

/// How it is settled who plays whom within a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum MatchUps {
    Captains,
    /// Each team’s first player meets the other’s first, and so on.
    Seats,
    /// Each team’s best in the players’ standings meets the other’s best, and so on.
    Standings,
    Random,
}

/// What a team takes from a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "scheme", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Earns {
    WinDrawLoss {
        win: i32,
        draw: i32,
        loss: i32,
    },
    /// The sum of its players’ points, held within the bounds that are set.
    Total {
        min: Option<i32>,
        max: Option<i32>,
    },
}

impl Default for TeamRules {
    fn default() -> Self {
        TeamPreset::Squads.rules(USUAL_SIZE)
    }
}

impl Earns {
    /// `total` is the sum of the points of the team's players.
    pub fn points(self, verdict: Verdict, total: i64) -> i32 {
        match (self, verdict) {
            (Self::WinDrawLoss { win, .. }, Verdict::Win) => win,
            (Self::WinDrawLoss { draw, .. }, Verdict::Draw) => draw,
            (Self::WinDrawLoss { loss, .. }, Verdict::Loss) => loss,
            (Self::Total { min, max }, _) => {
                total.max(min.unwrap_or(-SCORE_LIMIT).into()).min(max.unwrap_or(SCORE_LIMIT).into()) as i32
            }
        }
    }

    fn check(self) -> Result<()> {
        let figures: Vec<i32> = match self {
            Self::WinDrawLoss { win, draw, loss } => vec![loss, draw, win],
            Self::Total { min, max } => min.into_iter().chain(max).collect(),
        };
        for figure in &figures {
            text::check_range("teams.earns", *figure, -SCORE_LIMIT..=SCORE_LIMIT)?;
        }
        let fault: &str = match self {
            Self::WinDrawLoss { .. } => {
                "A team would earn more for a worse result. Check the order of the points for a match."
            }
            Self::Total { .. } => "The fewest points for a match are above the most. Swap them.",
        };
        require(figures.is_sorted(), "teams.earns", fault)
    }
}

impl TeamRules {
    /// How many players a team can have, with its reserves.
    pub fn most_players(&self) -> usize {
        2 * self.size as usize
    }

    /// `games` are the event's rules for one game.
    pub(crate) fn check(&self, games: &Scoring) -> Result<()> {
        text::check_range("teams.size", self.size, TEAM_SIZES)?;
        let largest_lead: i32 =
            if self.compare == Compare::GamesWon { self.size as i32 } else { SCORE_LIMIT };
        text::check_range("teams.lead", self.lead, 1..=largest_lead)?;
        self.earns.check()?;
        self.check_tiebreaks(games)
    }

    fn check_tiebreaks(&self, games: &Scoring) -> Result<()> {
        require(
            self.tiebreaks.len() <= MOST_TIEBREAKS,
            "teams.tiebreaks",
            format_args!("Teams can have {MOST_TIEBREAKS} tiebreaks. Remove some."),
        )?;
        for (index, tiebreak) in self.tiebreaks.iter().enumerate() {
            let title: String = tiebreak.title_for_teams(games);
            require(
                !self.tiebreaks[..index].contains(tiebreak),
                "teams.tiebreaks",
                format_args!("The teams’ tiebreak “{title}” is listed twice. Remove one."),
            )?;
            require(
                tiebreak.figure().is_none_or(|id| games.has_figure(id)),
                "teams.tiebreaks",
                format_args!(
                    "The teams’ tiebreak “{title}” adds up a figure that the games do not have. Remove it from the \
                     teams’ tiebreaks."
                ),
            )?;
            require(
                !matches!(tiebreak, Tiebreak::Total(Total { kind: TotalKind::Opponents, .. })),
                "teams.tiebreaks",
                format_args!("The teams’ tiebreak “{title}” is only for players. Use the opponents’ points."),
            )?;
        }
        Ok(())
    }

    /// The rules by which teams are ranked. They say nothing of a match's own points, which come with its result.
    pub(crate) fn scoring(&self, games: Scorer<'_>) -> Scoring {
        // Until a team has played, a bye that is worth its average is worth this.
        let first_bye: i32 =
            self.earns.points(Verdict::Win, games.bye_points().saturating_mul(self.size.into()));
        Scoring {
            score: games.scoring.score.clone(),
            counters: games.scoring.counters.clone(),
            bye: ByeAward {
                points: self.unplayed_points(Verdict::Win, games.scoring.bye.points),
                ..ByeAward::default()
            },
            forfeit: games.scoring.forfeit.as_ref().map(|_| SetResult {
                winner: self.forfeit(games, Verdict::Win),
                loser: self.forfeit(games, Verdict::Loss),
            }),
            rank_by: RankBy::Points,
            tiebreaks: self.tiebreaks.clone(),
            ..Scoring::under(PointsScheme::WinDrawLoss { win: first_bye, draw: 0, loss: 0 })
        }
    }

    /// What a team takes from a match that is not played, if `each` is what one player would take.
    fn unplayed_points(&self, verdict: Verdict, each: ByePoints) -> ByePoints {
        match (self.earns, each) {
            (Earns::Total { .. }, ByePoints::Average) => ByePoints::Average,
            (_, ByePoints::Average) => ByePoints::Fixed(self.earns.points(verdict, 0)),
            (_, ByePoints::Fixed(each)) => {
                ByePoints::Fixed(self.earns.points(verdict, i64::from(each) * i64::from(self.size)))
            }
        }
    }

    fn forfeit(&self, games: Scorer<'_>, verdict: Verdict) -> SetScore {
        match games.forfeit(verdict).map(|award| self.unplayed_points(verdict, award.points)) {
            Some(ByePoints::Fixed(points)) => SetScore { points: Some(points), ..SetScore::default() },
            Some(ByePoints::Average) | None => SetScore::default(),
        }
    }
}
