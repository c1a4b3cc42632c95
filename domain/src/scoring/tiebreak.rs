//! The ways to order players who are level.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{SCORE_LIMIT, SECONDARY, Scoring, VP};
use crate::text::{self, in_sentence};
use crate::words::{quoted, series};

/// In JSON it is its [`Display`](fmt::Display).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Tiebreak {
    Points,
    Wins,
    Vp,
    Secondary,
    Margin,
    SosSum,
    SosAverage,
    SosExtended,
    OpponentsWins,
    HeadToHead,
    /// Only for teams, as is the next.
    GamesWon,
    GamePoints,
    Total(Total),
}

/// One figure, added up over a player's games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Total {
    pub kind: TotalKind,
    /// `vp`, `secondary` or a counter's id.
    pub of: String,
    /// The most that one game adds or takes off.
    pub cap: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TotalKind {
    For,
    /// The only tiebreak in which less is better.
    Against,
    Difference,
    /// Each opponent's own total.
    Opponents,
}

impl TotalKind {
    pub const ALL: [Self; 4] = [Self::For, Self::Against, Self::Difference, Self::Opponents];

    pub fn id(self) -> &'static str {
        match self {
            Self::For => "for",
            Self::Against => "against",
            Self::Difference => "difference",
            Self::Opponents => "opponents",
        }
    }
}

impl Total {
    pub fn capped(&self, value: i64) -> i64 {
        super::capped(value, self.cap)
    }

    fn title(&self, scoring: &Scoring) -> String {
        let name: String = scoring.name_of(&self.of);
        let title: String = match self.kind {
            TotalKind::For => name,
            TotalKind::Against => format!("{name} against"),
            TotalKind::Difference => format!("Difference in {}", in_sentence(&name)),
            TotalKind::Opponents => format!("Opponents’ {}", in_sentence(&name)),
        };
        match self.cap {
            Some(cap) => format!("{title}, up to {cap} a game"),
            None => title,
        }
    }

    fn heading(&self, scoring: &Scoring) -> String {
        let name: String = scoring.heading_of(&self.of);
        let mark: &str = if self.cap.is_some() { "*" } else { "" };
        match self.kind {
            TotalKind::For => format!("{name}{mark}"),
            TotalKind::Against => format!("{name} against{mark}"),
            TotalKind::Difference => format!("{name} diff.{mark}"),
            TotalKind::Opponents => format!("Opp. {name}{mark}"),
        }
    }

    fn meaning(&self, scoring: &Scoring) -> String {
        let name: String = in_sentence(&scoring.name_of(&self.of));
        let formula: String = match self.kind {
            TotalKind::For => format!("the total of {name}; a bye adds its own set figure"),
            TotalKind::Against => format!("the opponent’s {name} in each game, added up; less is better"),
            TotalKind::Difference => format!("own {name} less the opponent’s, over all games"),
            TotalKind::Opponents => format!("each opponent’s total of {name}, added up"),
        };
        let cap = self.cap.map(|cap| format!("; one game counts for no more than {cap}"));
        format!("{formula}{}", cap.unwrap_or_default())
    }
}

impl Tiebreak {
    /// Those that name no figure, with their names in JSON.
    pub const PLAIN: [(Self, &'static str); 10] = [
        (Self::Points, "points"),
        (Self::Wins, "wins"),
        (Self::Vp, "vp"),
        (Self::Secondary, "secondary"),
        (Self::Margin, "margin"),
        (Self::SosSum, "sos-sum"),
        (Self::SosAverage, "sos-average"),
        (Self::SosExtended, "sos-extended"),
        (Self::OpponentsWins, "opponents-wins"),
        (Self::HeadToHead, "head-to-head"),
    ];

    /// The same for those that only teams have.
    pub const OF_TEAMS: [(Self, &'static str); 2] =
        [(Self::GamesWon, "games-won"), (Self::GamePoints, "game-points")];

    /// What a team adds up over its players for it. `None` if it goes by the team's matches.
    pub fn of_each_player(&self) -> Option<Self> {
        match self {
            Self::GamesWon => Some(Self::Wins),
            Self::GamePoints => Some(Self::Points),
            Self::Vp | Self::Secondary | Self::Margin | Self::Total(_) => Some(self.clone()),
            _ => None,
        }
    }

    pub fn title_for_teams(&self, scoring: &Scoring) -> String {
        if *self == Self::Wins { "Matches won".to_owned() } else { self.title(scoring) }
    }

    pub fn meaning_for_teams(&self, scoring: &Scoring) -> String {
        match self {
            Self::Wins => "matches won, byes included".to_owned(),
            Self::HeadToHead => {
                "points from matches among the teams still level, if they have all met".to_owned()
            }
            Self::Vp | Self::Secondary | Self::Margin | Self::Total(_) => {
                format!("over all the team’s players: {}", self.meaning(scoring))
            }
            _ => self.meaning(scoring),
        }
    }

    /// The id of the figure that it adds up, if it adds one up.
    pub fn figure(&self) -> Option<&str> {
        match self {
            Self::Vp => Some(VP),
            Self::Secondary => Some(SECONDARY),
            Self::Total(total) => Some(&total.of),
            _ => None,
        }
    }

    pub fn title(&self, scoring: &Scoring) -> String {
        match self {
            Self::Points => "Tournament points",
            Self::Wins => "Wins",
            Self::Vp => scoring.score.name(),
            Self::Secondary => "Secondary score",
            Self::Margin => "Margin",
            Self::SosSum => "Opponents’ points",
            Self::SosAverage => "Strength of schedule",
            Self::SosExtended => "Extended strength of schedule",
            Self::OpponentsWins => "Opponents’ wins",
            Self::HeadToHead => "Head to head",
            Self::GamesWon => "Games won",
            Self::GamePoints => "Game points",
            Self::Total(total) => return total.title(scoring),
        }
        .to_owned()
    }

    /// Short enough to head a column.
    pub fn heading(&self, scoring: &Scoring) -> String {
        match self {
            Self::Points => "Points",
            Self::Wins => "Wins",
            Self::Vp => return scoring.heading_of(VP),
            Self::Secondary => "Sec.",
            Self::Margin => "Margin",
            Self::SosSum => "Opp.",
            Self::SosAverage => "SoS",
            Self::SosExtended => "Ext. SoS",
            Self::OpponentsWins => "Opp. wins",
            Self::HeadToHead => "H2H",
            Self::GamesWon => "Games",
            Self::GamePoints => "Game pts",
            Self::Total(total) => return total.heading(scoring),
        }
        .to_owned()
    }

    /// The formula in plain words.
    pub fn meaning(&self, scoring: &Scoring) -> String {
        let score: String = in_sentence(scoring.score.name());
        match self {
            Self::Points => "tournament points, with any bonus or penalty",
            Self::Wins => "games won, byes included",
            Self::Vp => return format!("{score} scored on the table, before any cap; a bye adds its own set score"),
            Self::Secondary => "the total of the secondary scores",
            Self::Margin => return format!("own {score} minus the opponent’s, over all games; a bye adds its own set margin"),
            Self::SosSum => "the sum of the opponents’ points; a bye adds nothing",
            Self::SosAverage => {
                "the mean of the opponents’ points per round played, their byes included; a bye is no opponent"
            }
            Self::SosExtended => "the mean of the opponents’ strength of schedule",
            Self::OpponentsWins => "the sum of the opponents’ wins, their byes included; a bye is no opponent",
            Self::HeadToHead => "points from games among the players still level, if they have all met",
            Self::GamesWon => "games won by the team’s players; in a bye each of them wins one",
            Self::GamePoints => "the points that the team’s players took from their games; in a bye each has a bye’s points",
            Self::Total(total) => return total.meaning(scoring),
        }
        .to_owned()
    }

    /// Whether its values can be fractions.
    pub fn is_fractional(&self) -> bool {
        matches!(self, Self::SosAverage | Self::SosExtended)
    }

    pub fn is_less_better(&self) -> bool {
        matches!(self, Self::Total(Total { kind: TotalKind::Against, .. }))
    }
}

impl fmt::Display for Tiebreak {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Total(Total { kind, of, cap }) = self else {
            let mut named = Self::PLAIN.into_iter().chain(Self::OF_TEAMS);
            return formatter.write_str(named.find(|(own, _)| own == self).map_or("", |(_, id)| id));
        };
        write!(formatter, "{}:{of}", kind.id())?;
        cap.map_or(Ok(()), |cap| write!(formatter, ":{cap}"))
    }
}

impl FromStr for Tiebreak {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some((plain, _)) = Self::PLAIN.into_iter().chain(Self::OF_TEAMS).find(|(_, id)| *id == text) {
            return Ok(plain);
        }
        read_total(text).map(Self::Total).ok_or_else(|| {
            let totals = TotalKind::ALL.map(|kind| format!("{}:ID", kind.id()));
            let known: String =
                series(Self::PLAIN.map(|(_, id)| id.to_owned()).into_iter().chain(totals), "and");
            format!(
                "{} is no tiebreak. The choices are {known}, where an ID may be followed by :CAP",
                quoted(text)
            )
        })
    }
}

fn read_total(text: &str) -> Option<Total> {
    let mut parts = text.splitn(3, ':');
    let (kind, of): (&str, &str) = (parts.next()?, parts.next().filter(|of| text::is_id(of))?);
    let cap: Option<i32> = match parts.next() {
        Some(cap) => Some(cap.parse().ok().filter(|cap| (1..=SCORE_LIMIT).contains(cap))?),
        None => None,
    };
    Some(Total { kind: TotalKind::ALL.into_iter().find(|own| own.id() == kind)?, of: of.to_owned(), cap })
}

impl TryFrom<String> for Tiebreak {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Tiebreak> for String {
    fn from(tiebreak: Tiebreak) -> Self {
        tiebreak.to_string()
    }
}

#[cfg(feature = "schema")]
impl schemars::JsonSchema for Tiebreak {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Tiebreak".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        let plain: String = Self::PLAIN.map(|(_, id)| id).join(", ");
        let description: String = format!(
            "One of {plain}. Or for:ID, against:ID, difference:ID or opponents:ID, where ID is vp, secondary or a \
             counter’s id, and may be followed by :CAP for each game. Teams also have games-won and game-points."
        );
        schemars::json_schema!({"description": description, "type": "string"})
    }
}
