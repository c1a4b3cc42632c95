//! What rules of scoring must hold to.

use std::collections::{BTreeMap, HashSet};

use super::{
    Amount, ByePoints, Counter, PointsScheme, SCORE_LIMIT, SECONDARY, Scoring, ScoringError, SetResult,
    Tiebreak, VP, WinnerBy, require, within_limit,
};
use crate::refusal::Refusal;
use crate::text;
use crate::words::{quoted, series};

/// As many as fit on a slip.
pub const MOST_COUNTERS: usize = 8;
pub const MOST_BONUSES: usize = 20;
pub const MOST_TIEBREAKS: usize = 12;
const LARGEST_ARMY: u32 = 10_000_000;
const LONGEST_NAME: usize = 40;
const LONGEST_HEADING: usize = 12;
/// A results file has these for each player, beside the counters.
const COLUMNS: [&str; 18] = [
    "a",
    "b",
    "conceded by",
    "email",
    "group",
    "namesake",
    "player",
    "points given",
    "points set",
    "reason for the points",
    "result",
    "round",
    "secondary",
    "seed",
    "stage",
    "status",
    "table",
    "winner",
];

type Checked = Result<(), ScoringError>;

pub fn check_army_size(size: Option<u32>) -> Result<(), Refusal> {
    text::check_range("army_size", size.unwrap_or(1), 1..=LARGEST_ARMY)
}

impl Scoring {
    pub fn validate(&self, army_size: Option<u32>) -> Checked {
        self.points.validate()?;
        self.check_score()?;
        self.check_counters()?;
        self.check_bonuses()?;
        self.check_unplayed()?;
        self.check_tiebreaks()?;
        let is_share = |amount: &Amount| matches!(amount, Amount::Percent(_));
        let needs_size: bool = self.bonuses.iter().any(|bonus| bonus.percent)
            || self.set_counters().flat_map(BTreeMap::values).any(is_share);
        require(
            army_size.is_some() || !needs_size,
            "The scoring uses a percentage of the army size. Set the army size.",
        )
    }

    fn check_score(&self) -> Checked {
        check_names(self.score.name.as_deref(), self.score.short.as_deref())?;
        for bound in [self.score.min, self.score.max].into_iter().flatten() {
            within_limit("A limit of the score", bound)?;
        }
        let is_in_order: bool = self.score.min.zip(self.score.max).is_none_or(|(min, max)| min <= max);
        require(is_in_order, "The lowest score is above the highest. Swap them.")?;
        require(
            (0..=SCORE_LIMIT).contains(&self.draw_within),
            "The gap that is still a draw must be from 0 to 1,000,000. Correct it.",
        )?;
        require(
            self.score.used || self.winner != WinnerBy::Score,
            "A game with no main score cannot be won by one. Let the players say who won.",
        )?;
        require(
            self.score.used || matches!(self.points, PointsScheme::WinDrawLoss { .. }),
            "A game with no main score cannot take its points from one. Give points for a win, a draw and a loss.",
        )
    }

    fn check_counters(&self) -> Checked {
        require(
            self.counters.len() <= MOST_COUNTERS,
            format_args!("A game can have {MOST_COUNTERS} counters. Remove some."),
        )?;
        let mut ids: HashSet<&str> = HashSet::from([VP, SECONDARY]);
        let mut names: HashSet<String> = COLUMNS.map(str::to_owned).into();
        let score: &str = self.score.name();
        require(
            !self.score.used || names.insert(text::plain(score)),
            format_args!("The name {} is taken. Give the score another.", quoted(score)),
        )?;
        names.insert("score".to_owned());
        for Counter { id, name, short, max, .. } in &self.counters {
            check_names(Some(name), short.as_deref())?;
            require(text::is_id(id), format_args!("{} cannot be an id. {}", quoted(id), text::ID_RULE))?;
            require(
                ids.insert(id),
                format_args!("The id {} is taken. Give each counter its own.", quoted(id)),
            )?;
            require(
                names.insert(text::plain(name)),
                format_args!("The name {} is taken. Give the counter another.", quoted(name)),
            )?;
            require(
                max.is_none_or(|max| (1..=SCORE_LIMIT).contains(&max)),
                format_args!("The most for {} must be from 1 to 1,000,000. Correct it.", quoted(name)),
            )?;
        }
        Ok(())
    }

    fn check_bonuses(&self) -> Checked {
        require(
            self.bonuses.len() <= MOST_BONUSES,
            format_args!("A game can have {MOST_BONUSES} bonuses. Remove some."),
        )?;
        for (bonus, number) in self.bonuses.iter().zip(1_usize..) {
            let checked: Checked = check_names(bonus.name.as_deref(), None)
                .and_then(|()| self.check_figure(&bonus.of))
                .and_then(|()| bonus.validate());
            checked.map_err(|fault| ScoringError::Unsound(format!("Bonus {number}: {fault}")))?;
        }
        for bound in [self.floor, self.ceiling].into_iter().flatten() {
            within_limit("A bound on points", bound)?;
        }
        match self.floor.zip(self.ceiling) {
            Some((min, max)) if min > max => Err(ScoringError::MinAboveMax { min, max }),
            _ => Ok(()),
        }
    }

    fn check_unplayed(&self) -> Checked {
        if let ByePoints::Fixed(points) = self.bye.points {
            within_limit("A bye's points", points)?;
        }
        within_limit("A bye's score", self.bye.vp)?;
        within_limit("A bye's margin", self.bye.margin)?;
        for set in self.set_results().flat_map(|result| [&result.winner, &result.loser]) {
            for figure in [set.points, set.vp, set.margin].into_iter().flatten() {
                within_limit("A figure for a forfeit or a concession", figure)?;
            }
        }
        for (id, amount) in self.set_counters().flatten() {
            let Some(counter) = self.counter(id) else { return self.refuse_figure(id) };
            let (value, most): (i32, i32) = match *amount {
                Amount::Fixed(value) => (value, counter.most()),
                Amount::Percent(share) => (share, if counter.tick { 0 } else { 100 }),
            };
            require(
                (0..=most).contains(&value),
                format_args!(
                    "{} cannot be set to {amount}. Give what a game could have.",
                    quoted(&counter.name)
                ),
            )?;
        }
        Ok(())
    }

    fn check_tiebreaks(&self) -> Checked {
        within_limit("The margin base", self.margin_base)?;
        require(
            self.tiebreaks.len() <= MOST_TIEBREAKS,
            format_args!("An event can have {MOST_TIEBREAKS} tiebreaks. Remove some."),
        )?;
        for (index, tiebreak) in self.tiebreaks.iter().enumerate() {
            require(
                Tiebreak::OF_TEAMS.iter().all(|(own, _)| own != tiebreak),
                format_args!(
                    "The tiebreak “{}” is only for teams. Put it among the teams’ tiebreaks.",
                    tiebreak.title(self)
                ),
            )?;
            let checked: Checked = tiebreak.figure().map_or(Ok(()), |id| self.check_figure(id));
            checked.map_err(|fault| ScoringError::Unsound(format!("Tiebreak {}: {fault}", index + 1)))?;
            if self.tiebreaks[..index].contains(tiebreak) {
                return Err(ScoringError::RepeatedTiebreak(tiebreak.title(self)));
            }
        }
        Ok(())
    }

    fn check_figure(&self, id: &str) -> Checked {
        require(id != VP || self.score.used, "The game has no main score. Choose another figure.")?;
        if self.has_figure(id) { Ok(()) } else { self.refuse_figure(id) }
    }

    fn refuse_figure(&self, id: &str) -> Checked {
        let known: String = series(self.counters.iter().map(|counter| &counter.id), "or");
        let fix: String =
            if known.is_empty() { "Add it.".to_owned() } else { format!("Add it, or use {known}.") };
        Err(ScoringError::Unsound(format!("There is no counter {}. {fix}", quoted(id))))
    }

    fn set_results(&self) -> impl Iterator<Item = &SetResult> {
        self.forfeit.iter().chain(&self.concession)
    }

    fn set_counters(&self) -> impl Iterator<Item = &BTreeMap<String, Amount>> {
        let others = self.set_results().flat_map(|result| [&result.winner.counters, &result.loser.counters]);
        others.chain([&self.bye.counters])
    }
}

fn check_names(name: Option<&str>, short: Option<&str>) -> Checked {
    for (field, typed, longest) in [("name", name, LONGEST_NAME), ("short name", short, LONGEST_HEADING)] {
        let Some(typed) = typed else { continue };
        let checked =
            text::required_line(field, typed, longest).and_then(|_| text::check_visible(field, typed));
        checked.map_err(|fault| ScoringError::Unsound(fault.to_string()))?;
        require(
            typed == typed.trim(),
            format_args!("The {field} {} starts or ends with a space. Remove it.", quoted(typed)),
        )?;
    }
    Ok(())
}
