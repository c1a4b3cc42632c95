//! Ready ways to turn games into points.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Band, Bonus, ByePoints, PointsScheme, Scoring};

static COMMON: LazyLock<[Preset; 4]> = LazyLock::new(|| {
    [
        Preset::new("clamped", "0–10 victory points", PointsScheme::default()),
        Preset::new(
            "uncapped",
            "Uncapped victory points",
            PointsScheme::VictoryPoints { min: None, max: None },
        ),
        Preset::new("3-1-0", "3–1–0", PointsScheme::WinDrawLoss { win: 3, draw: 1, loss: 0 }),
        Preset::new(Preset::TWENTY_NIL, "20–0", twenty_nil()),
    ]
});

/// It sets what a game and a bye are worth. The counters and the tiebreaks stay as they are.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Preset {
    pub id: String,
    pub name: String,
    pub points: PointsScheme,
    #[serde(default)]
    pub bonuses: Vec<Bonus>,
    #[serde(default)]
    pub draw_within: i32,
    pub floor: Option<i32>,
    pub ceiling: Option<i32>,
    /// A bye's points. Without them, it is worth what the scheme gives.
    pub bye: Option<ByePoints>,
}

impl Preset {
    /// The id of the 20–0 scale, of which a pack may have its own version.
    pub(crate) const TWENTY_NIL: &str = "20-0";

    /// Those that suit any game with a raw score.
    pub fn common() -> &'static [Self] {
        &*COMMON
    }

    /// The points of some scoring, as a preset.
    pub fn of(id: &str, name: &str, scoring: &Scoring) -> Self {
        let Scoring { points, bonuses, draw_within, floor, ceiling, bye, .. } = scoring.clone();
        Self { bonuses, draw_within, floor, ceiling, bye: Some(bye.points), ..Self::new(id, name, points) }
    }

    fn new(id: &str, name: &str, points: PointsScheme) -> Self {
        Self {
            id: id.to_owned(),
            name: name.to_owned(),
            points,
            bonuses: Vec::new(),
            draw_within: 0,
            floor: None,
            ceiling: None,
            bye: None,
        }
    }

    pub fn applied_to(&self, scoring: &Scoring) -> Scoring {
        let Self { points, bonuses, draw_within, floor, ceiling, bye, .. } = self.clone();
        let mut applied: Scoring =
            Scoring { points, bonuses, draw_within, floor, ceiling, ..scoring.clone() };
        applied.bye.points = bye.unwrap_or(ByePoints::Fixed(applied.points.usual_bye()));
        applied
    }

    /// Whether `scoring` turns games into points as this does.
    pub fn matches(&self, scoring: &Scoring) -> bool {
        Scoring { bye: scoring.bye.clone(), ..self.applied_to(scoring) } == *scoring
    }

    pub fn explanation(&self) -> String {
        self.applied_to(&Scoring::default()).describe_points().join(" ")
    }
}

fn twenty_nil() -> PointsScheme {
    PointsScheme::GapTable { bands: (0..=10).map(twenty_nil_band).collect() }
}

fn twenty_nil_band(step: i32) -> Band {
    Band { from: if step == 0 { 0 } else { step * 5 + 1 }, winner: 10 + step, loser: 10 - step }
}

/// Eleven bands are better said than listed.
pub(super) fn describe_twenty_nil(scheme: &PointsScheme) -> Option<&'static str> {
    (*scheme == twenty_nil()).then_some(
        "The two players share 20 points. A gap of up to 5 is 10–10, 6 to 10 is 11–9, and so on in fives, to 20–0 \
         for a gap of 51 or more.",
    )
}
