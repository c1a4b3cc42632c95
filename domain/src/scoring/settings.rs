//! The rules of scoring, as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Amount, Bonus, ByeAward, ByePoints, Counter, PointsScheme, RawScore, SECONDARY, SetResult, Tiebreak, VP,
};
use crate::defaults::is_default;

/// Everything that decides an event's standings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(!from, default, deny_unknown_fields))]
#[serde(from = "Stated")]
pub struct Scoring {
    #[serde(skip_serializing_if = "is_default")]
    pub score: RawScore,
    #[serde(skip_serializing_if = "is_default")]
    pub counters: Vec<Counter>,
    #[serde(skip_serializing_if = "is_default")]
    pub winner: WinnerBy,
    /// The largest gap between the raw scores that is still a draw.
    #[serde(skip_serializing_if = "is_default")]
    pub draw_within: i32,
    /// Whether a game that nobody wins is a loss for both.
    #[serde(skip_serializing_if = "is_default")]
    pub no_draws: bool,
    pub points: PointsScheme,
    #[serde(skip_serializing_if = "is_default")]
    pub bonuses: Vec<Bonus>,
    /// The fewest points for a game, after its bonuses.
    #[serde(skip_serializing_if = "is_default")]
    pub floor: Option<i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub ceiling: Option<i32>,
    pub bye: ByeAward,
    /// Without it, the player who came has a bye, and the other has nothing.
    #[serde(skip_serializing_if = "is_default")]
    pub forfeit: Option<SetResult>,
    /// Without it, a game that is given up is scored as it stood.
    #[serde(skip_serializing_if = "is_default")]
    pub concession: Option<SetResult>,
    /// Added to each game's margin, for systems that count margin of victory from 100 or 200.
    pub margin_base: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub rank_by: RankBy,
    /// In the order in which they apply.
    pub tiebreaks: Vec<Tiebreak>,
    /// Whether the best player of each faction has an award.
    #[serde(skip_serializing_if = "is_default")]
    pub faction_awards: bool,
}

/// What decides a game, unless its report names a winner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum WinnerBy {
    #[default]
    Score,
    Points,
    /// Every report must name one.
    Declared,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum RankBy {
    #[default]
    Points,
    Wins,
}

impl Default for Scoring {
    fn default() -> Self {
        Stated::default().into()
    }
}

/// [`Scoring`] as it is written, where a bye that is left out follows the scheme.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "the rules of scoring")]
struct Stated {
    score: RawScore,
    counters: Vec<Counter>,
    winner: WinnerBy,
    draw_within: i32,
    no_draws: bool,
    points: PointsScheme,
    bonuses: Vec<Bonus>,
    floor: Option<i32>,
    ceiling: Option<i32>,
    bye: StatedBye,
    forfeit: Option<SetResult>,
    concession: Option<SetResult>,
    margin_base: i32,
    rank_by: RankBy,
    tiebreaks: Option<Vec<Tiebreak>>,
    faction_awards: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "what a bye is worth")]
struct StatedBye {
    points: Option<ByePoints>,
    vp: Option<i32>,
    margin: i32,
    counters: BTreeMap<String, Amount>,
}

impl From<Stated> for Scoring {
    fn from(stated: Stated) -> Self {
        Self {
            bye: ByeAward {
                points: stated.bye.points.unwrap_or(ByePoints::Fixed(stated.points.usual_bye())),
                vp: stated.bye.vp.unwrap_or(ByeAward::default().vp),
                margin: stated.bye.margin,
                counters: stated.bye.counters,
            },
            score: stated.score,
            counters: stated.counters,
            winner: stated.winner,
            draw_within: stated.draw_within,
            no_draws: stated.no_draws,
            points: stated.points,
            bonuses: stated.bonuses,
            floor: stated.floor,
            ceiling: stated.ceiling,
            forfeit: stated.forfeit,
            concession: stated.concession,
            margin_base: stated.margin_base,
            rank_by: stated.rank_by,
            tiebreaks: stated
                .tiebreaks
                .unwrap_or_else(|| vec![Tiebreak::Wins, Tiebreak::SosAverage, Tiebreak::Margin]),
            faction_awards: stated.faction_awards,
        }
    }
}

impl Scoring {
    /// The usual bye and tiebreaks, with this scheme.
    pub fn under(points: PointsScheme) -> Self {
        Stated { points, ..Stated::default() }.into()
    }

    /// Whether a bye is worth just what its scheme gives, and so should change when the scheme does.
    pub fn has_usual_bye(&self) -> bool {
        self.bye.points == ByePoints::Fixed(self.points.usual_bye())
    }

    pub fn counter(&self, id: &str) -> Option<&Counter> {
        self.counters.iter().find(|counter| counter.id == id)
    }

    /// Whether a game has a figure with this id.
    pub fn has_figure(&self, id: &str) -> bool {
        (id == VP && self.score.used) || id == SECONDARY || self.counter(id).is_some()
    }

    /// A counter that is not among these, as in an old entry of the history, is named by its id.
    pub fn name_of(&self, id: &str) -> String {
        match (id, self.counter(id)) {
            (_, Some(counter)) => counter.name.clone(),
            (VP, _) => self.score.name().to_owned(),
            (SECONDARY, _) => "Secondary score".to_owned(),
            _ => id.replace(['_', '-'], " "),
        }
    }

    /// Short enough to head a column.
    pub(super) fn heading_of(&self, id: &str) -> String {
        match (id, self.counter(id)) {
            (_, Some(counter)) => counter.heading().to_owned(),
            (VP, _) => self.score.short.as_deref().or(self.score.name.as_deref()).unwrap_or("VP").to_owned(),
            (SECONDARY, _) => "Sec.".to_owned(),
            _ => self.name_of(id),
        }
    }

    /// Whether a result is two scores of victory points, and no more.
    pub fn is_plain(&self) -> bool {
        self.score.used
            && self.score.name.is_none()
            && self.counters.is_empty()
            && self.winner != WinnerBy::Declared
    }

    /// How many points the two players of a game have between them, if that is always the same.
    pub(crate) fn points_shared(&self) -> Option<i64> {
        let PointsScheme::GapTable { bands } = &self.points else { return None };
        let mut sums = bands.iter().map(|band| i64::from(band.winner) + i64::from(band.loser));
        let first: i64 = sums.next()?;
        let is_plain: bool = self.goes_by_scheme_alone() && bands.iter().all(|band| band.loser >= 0);
        (is_plain && sums.all(|sum| sum == first)).then_some(first)
    }

    /// The most by which one player's points can pass the other's in a game, if the scheme says.
    pub fn widest_gap(&self) -> Option<i64> {
        let PointsScheme::WinDrawLoss { win, loss, .. } = self.points else { return None };
        let is_plain: bool = self.goes_by_scheme_alone() && self.forfeit.is_none();
        is_plain.then_some(i64::from(win) - i64::from(loss))
    }

    fn goes_by_scheme_alone(&self) -> bool {
        self.bonuses.is_empty() && self.floor.or(self.ceiling).is_none()
    }

    pub fn is_tick(&self, id: &str) -> bool {
        self.counter(id).is_some_and(|counter| counter.tick)
    }

    pub fn has_ticks(&self) -> bool {
        self.counters.iter().any(|counter| counter.tick)
    }

    /// Whether the secondary score counts for anything.
    pub fn uses_secondary(&self) -> bool {
        self.tiebreaks.iter().any(|tiebreak| tiebreak.figure() == Some(SECONDARY))
            || self.bonuses.iter().any(|bonus| bonus.of == SECONDARY)
    }

    /// Those that split players who are level on what they are ranked by. Under wins, points come first unless the
    /// organiser has put them later.
    pub fn tiebreaks_in_force(&self) -> Vec<Tiebreak> {
        let mut tiebreaks: Vec<Tiebreak> = self.tiebreaks.clone();
        if self.rank_by == RankBy::Wins && !tiebreaks.contains(&Tiebreak::Points) {
            tiebreaks.insert(0, Tiebreak::Points);
        }
        tiebreaks
    }
}
