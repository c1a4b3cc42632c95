//! Ready ways to score a match.

use serde::{Deserialize, Serialize};

use super::{Compare, Earns, MatchUps, TeamRules};
use crate::scoring::{Preset, Tiebreak};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TeamPreset {
    /// It is meant for games that are scored 20–0.
    GamesWorkshop,
    BestOfGames,
    Squads,
    Totals,
}

impl TeamPreset {
    pub const ALL: [Self; 4] = [Self::Squads, Self::BestOfGames, Self::GamesWorkshop, Self::Totals];

    pub fn id(self) -> &'static str {
        match self {
            Self::GamesWorkshop => "games-workshop",
            Self::BestOfGames => "best-of-games",
            Self::Squads => "squads",
            Self::Totals => "totals",
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::GamesWorkshop => "Games Workshop",
            Self::BestOfGames => "Best of the games",
            Self::Squads => "Squads",
            Self::Totals => "Totals",
        }
    }

    pub fn rules(self, size: u32) -> TeamRules {
        use Tiebreak::{GamePoints, GamesWon, Margin, SosAverage, SosSum, Vp};
        let fixed = |win: i32, draw: i32, loss: i32| Earns::WinDrawLoss { win, draw, loss };
        let (compare, lead, earns, tiebreaks): (Compare, i32, Earns, Vec<Tiebreak>) = match self {
            Self::GamesWorkshop => {
                (Compare::Points, workshop_lead(size), fixed(3, 2, 1), vec![GamesWon, GamePoints])
            }
            Self::BestOfGames => (Compare::GamesWon, 1, fixed(1, 0, 0), vec![SosSum, GamesWon, Vp]),
            Self::Squads => (Compare::GamesWon, 1, fixed(2, 1, 0), vec![SosAverage, GamePoints]),
            Self::Totals => {
                (Compare::Points, 1, Earns::Total { min: None, max: None }, vec![GamePoints, Margin])
            }
        };
        TeamRules {
            size,
            compare,
            lead,
            match_ups: MatchUps::Captains,
            earns,
            tiebreaks,
            distinct_factions: false,
        }
    }

    /// The points for one game that it needs, if any. The game's `own` version of them comes before the common one.
    pub fn points_needed(self, own: &[Preset]) -> Option<&Preset> {
        if self != Self::GamesWorkshop {
            return None;
        }
        own.iter().chain(Preset::common()).find(|points| points.id == Preset::TWENTY_NIL)
    }

    /// It leaves the size, the match-ups and the rule on factions as they are.
    pub fn applied_to(self, rules: &TeamRules) -> TeamRules {
        TeamRules {
            match_ups: rules.match_ups,
            distinct_factions: rules.distinct_factions,
            ..self.rules(rules.size)
        }
    }

    pub fn of(rules: &TeamRules) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.applied_to(rules) == *rules)
    }
}

/// Games Workshop gives it for teams of 3 to 8. Other sizes carry the series on.
fn workshop_lead(size: u32) -> i32 {
    match size {
        ..=3 => 4,
        4 => 6,
        _ => 2 * size.min(*super::TEAM_SIZES.end()) as i32 - 4,
    }
}
