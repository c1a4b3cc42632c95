use super::{Band, PointsScheme, Scoring};

/// A common way to score, with a bye to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Preset {
    Clamped,
    Uncapped,
    ThreeOneNil,
    TwentyNil,
}

impl Preset {
    pub const ALL: [Self; 4] = [Self::Clamped, Self::Uncapped, Self::ThreeOneNil, Self::TwentyNil];

    /// The preset that turns games into points as `scheme` does.
    pub fn matching(scheme: &PointsScheme) -> Option<Self> {
        Self::ALL.into_iter().find(|preset| preset.scoring().points == *scheme)
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Clamped => "clamped",
            Self::Uncapped => "uncapped",
            Self::ThreeOneNil => "3-1-0",
            Self::TwentyNil => "20-0",
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Clamped => "0–10 victory points",
            Self::Uncapped => "Uncapped victory points",
            Self::ThreeOneNil => "3–1–0",
            Self::TwentyNil => "20–0",
        }
    }

    pub fn explanation(self) -> &'static str {
        match self {
            Self::Clamped => {
                "Players keep what they scored, but never less than 0 or more than 10. \
                 13–11 is a win, and gives each player 10."
            }
            Self::Uncapped => "Players keep exactly what they scored, however high or low.",
            Self::ThreeOneNil => "3 points for a win, 1 for a draw and none for a loss, whatever the scores.",
            Self::TwentyNil => {
                "The two players share 20 points. A gap of up to 5 is 10–10, 6 to 10 is 11–9, \
                 and so on in fives, to 20–0 for a gap of 51 or more."
            }
        }
    }

    pub fn scoring(self) -> Scoring {
        Scoring::under(match self {
            Self::Clamped => PointsScheme::default(),
            Self::Uncapped => PointsScheme::VictoryPoints { min: None, max: None },
            Self::ThreeOneNil => PointsScheme::WinDrawLoss { win: 3, draw: 1, loss: 0 },
            Self::TwentyNil => PointsScheme::GapTable { bands: (0..=10).map(twenty_nil_band).collect() },
        })
    }
}

fn twenty_nil_band(step: i32) -> Band {
    Band { from: if step == 0 { 0 } else { step * 5 + 1 }, winner: 10 + step, loser: 10 - step }
}
