//! The rules of a team event in words.

use super::{Compare, Earns, MatchUps, Need, TeamRules};
use crate::words::counted;

impl TeamRules {
    /// In sentences: who wins a match, and what that is worth.
    pub fn describe_matches(&self) -> String {
        let winner: String = match (self.compare, self.lead) {
            (Compare::GamesWon, 1) => "The team that wins more games wins the match.".to_owned(),
            (Compare::GamesWon, lead) => {
                format!("A team wins the match if it wins at least {lead} games more than the other.")
            }
            (Compare::Points, 1) => "The team whose players take more points wins the match.".to_owned(),
            (Compare::Points, lead) => {
                format!(
                    "A team wins the match if its players take at least {lead} points more than the other’s."
                )
            }
        };
        let worth: String = match self.earns {
            Earns::WinDrawLoss { win, draw, loss } => {
                format!("A win gives the team {}, a draw {draw} and a loss {loss}.", counted(win, "point"))
            }
            Earns::Total { min, max } => match (min, max) {
                (None, None) => "A team keeps its players’ points.".to_owned(),
                (Some(min), None) => format!("A team keeps its players’ points, but never less than {min}."),
                (None, Some(max)) => format!("A team keeps its players’ points, but never more than {max}."),
                (Some(min), Some(max)) => {
                    format!("A team keeps its players’ points, but never less than {min} or more than {max}.")
                }
            },
        };
        format!("{winner} {worth}")
    }
}

impl Compare {
    /// For the heading of a match's score.
    pub fn name(self) -> &'static str {
        match self {
            Self::GamesWon => "Games won",
            Self::Points => "Game points",
        }
    }
}

impl MatchUps {
    pub const ALL: [Self; 4] = [Self::Captains, Self::Seats, Self::Standings, Self::Random];

    pub fn id(self) -> &'static str {
        match self {
            Self::Captains => "captains",
            Self::Seats => "seats",
            Self::Standings => "standings",
            Self::Random => "random",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Captains => "The captains decide",
            Self::Seats => "By seat: first against first",
            Self::Standings => "By the players’ standings",
            Self::Random => "At random",
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::Captains => "The captains settle who plays whom.",
            Self::Seats => "Players meet in the order of their teams: first against first, and so on.",
            Self::Standings => "Players meet by their own standings: best against best, and so on.",
            Self::Random => "Players meet at random.",
        }
    }
}

impl Need {
    /// A sentence about a match that is still being played.
    pub fn describe(self, team: &str) -> String {
        match self {
            Self::Nothing => format!("{team} can no longer be caught."),
            Self::Wins(1) => format!("One more win gives {team} the match."),
            Self::Wins(wins) => format!("{wins} more wins give {team} the match."),
            Self::Points(1) => format!("One more point gives {team} the match."),
            Self::Points(points) => format!("{points} more points give {team} the match."),
            Self::Gain(gain @ 1..) => {
                format!("To win, {team} must gain {} on the other team.", counted(gain, "point"))
            }
            Self::Gain(0) => format!("To win, {team} must keep the whole lead."),
            Self::Gain(gain) => {
                format!("{team} will win, unless the lead shrinks by more than {}.", counted(-gain, "point"))
            }
            Self::OutOfReach => format!("{team} can no longer win."),
        }
    }
}
