use serde::{Deserialize, Serialize};

/// A way to order players who are level on points. More is always better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Tiebreak {
    Wins,
    Vp,
    Secondary,
    Margin,
    SosSum,
    SosAverage,
    SosExtended,
    HeadToHead,
}

impl Tiebreak {
    pub const ALL: [Self; 8] = [
        Self::Wins,
        Self::Vp,
        Self::Secondary,
        Self::Margin,
        Self::SosSum,
        Self::SosAverage,
        Self::SosExtended,
        Self::HeadToHead,
    ];

    /// The name used in JSON.
    pub fn id(self) -> &'static str {
        match self {
            Self::Wins => "wins",
            Self::Vp => "vp",
            Self::Secondary => "secondary",
            Self::Margin => "margin",
            Self::SosSum => "sos-sum",
            Self::SosAverage => "sos-average",
            Self::SosExtended => "sos-extended",
            Self::HeadToHead => "head-to-head",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Wins => "Wins",
            Self::Vp => "Raw score",
            Self::Secondary => "Secondary score",
            Self::Margin => "Margin",
            Self::SosSum => "Opponents’ points",
            Self::SosAverage => "Strength of schedule",
            Self::SosExtended => "Extended strength of schedule",
            Self::HeadToHead => "Head to head",
        }
    }

    /// Short enough to head a column.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Wins => "Wins",
            Self::Vp => "VP",
            Self::Secondary => "Sec.",
            Self::Margin => "Margin",
            Self::SosSum => "Opp.",
            Self::SosAverage => "SoS",
            Self::SosExtended => "Ext. SoS",
            Self::HeadToHead => "H2H",
        }
    }

    /// The formula in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Wins => "games won, byes included",
            Self::Vp => "victory points scored on the table, before any cap; a bye adds its own set score",
            Self::Secondary => "the total of the secondary scores",
            Self::Margin => {
                "own raw score less the opponent’s, over all games; a bye adds its own set margin"
            }
            Self::SosSum => "the sum of the opponents’ points; a bye adds nothing",
            Self::SosAverage => {
                "the mean of the opponents’ points per round played, their byes included; a bye is no opponent"
            }
            Self::SosExtended => "the mean of the opponents’ strength of schedule",
            Self::HeadToHead => "points from games among the players still level, if they have all met",
        }
    }

    /// Whether its values can be fractions.
    pub fn is_fractional(self) -> bool {
        matches!(self, Self::SosAverage | Self::SosExtended)
    }
}
