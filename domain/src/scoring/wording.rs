//! The rules of scoring in words, and how one game's points came about.

use std::collections::BTreeMap;

use super::bonus::Reading;
use super::scorer::Part;
use super::{
    Amount, Bonus, BonusKind, ByePoints, Measure, Outcome, PointsScheme, RankBy, Scorer, Scoring, Seat,
    SetResult, SetScore, Step, Verdict, When, Winner, WinnerBy,
};
use crate::text::{capitalised, in_sentence};
use crate::words::{counted, series, signed};

impl Scorer<'_> {
    /// Where each part of a player's points came from. They add up to [`points`](Self::points).
    pub fn explain(self, outcome: &Outcome, seat: Seat) -> Vec<(String, i64)> {
        let winner: Winner = self.scored_as(outcome);
        let mut lines: Vec<(String, i64)> = Vec::new();
        self.add_up(outcome, winner, seat, |part, points| {
            let source: String = match part {
                Part::Base if self.scoring.points.flat() == Some(0) => return,
                Part::Base => self.base(outcome, winner, seat),
                Part::Concession => "Set for a concession".to_owned(),
                _ if points == 0 => return,
                Part::Bonus(bonus) => self.earned(bonus, outcome, winner, seat),
                Part::Transferred(bonus) => {
                    format!("To the opponent: {}", in_sentence(&bonus.title(self.scoring)))
                }
                Part::Bound if points > 0 => "Raised to the fewest points for a game".to_owned(),
                Part::Bound => "Held to the most points for a game".to_owned(),
            };
            lines.push((source, points));
        });
        lines
    }

    /// Whether a player could not tell their points from the result at a glance.
    pub fn needs_explaining(self, outcome: &Outcome) -> bool {
        let Scoring { points, bonuses, floor, ceiling, .. } = self.scoring;
        matches!(points, PointsScheme::GapTable { .. })
            || !bonuses.is_empty()
            || floor.or(*ceiling).is_some()
            || self.concession(outcome, Seat::A).is_some()
    }

    fn base(self, outcome: &Outcome, winner: Winner, seat: Seat) -> String {
        let (own, theirs) = (outcome.score(seat).vp, outcome.score(seat.other()).vp);
        let verdict: &str = match winner.verdict(seat) {
            Verdict::Win => "A win",
            Verdict::Draw => "A draw",
            Verdict::Loss => "A loss",
        };
        let scheme: &PointsScheme = &self.scoring.points;
        match scheme {
            _ if scheme.flat().is_some() => "For every game".to_owned(),
            PointsScheme::VictoryPoints { .. } => match scheme.points(outcome, winner, seat) {
                points if points == own => self.scoring.score.name().to_owned(),
                points => format!("{}: {own}, which counts as {points}", self.scoring.score.name()),
            },
            PointsScheme::GapTable { .. }
                if winner == Winner::by_score(outcome.a.vp, outcome.b.vp) && own != theirs =>
            {
                format!("{verdict} by {}", own.abs_diff(theirs))
            }
            _ => verdict.to_owned(),
        }
    }

    fn earned(self, bonus: &Bonus, outcome: &Outcome, winner: Winner, seat: Seat) -> String {
        let title: String = bonus.title(self.scoring);
        let Some(reading) = bonus.reading(bonus.figures_in(outcome), winner, seat, self.army_size) else {
            return title;
        };
        let Reading { above, below } = reading;
        let figure: String = match bonus.kind {
            _ if self.scoring.is_tick(&bonus.of) => return title,
            BonusKind::Each if bonus.counted(reading) == above => format!("{above} × {}", bonus.points),
            BonusKind::Each => {
                format!("{} × {}, as no more of the {above} count", bonus.counted(reading), bonus.points)
            }
            _ if bonus.percent => {
                format!("{}, or {:.1}% of {below}", above / 100, above as f64 / below as f64)
            }
            _ if bonus.measure == Measure::Ratio => {
                format!(
                    "{} to {}",
                    outcome.score(seat).figure(&bonus.of),
                    outcome.score(seat.other()).figure(&bonus.of)
                )
            }
            _ => above.to_string(),
        };
        match &bonus.name {
            Some(_) if bonus.kind != BonusKind::Each => {
                format!("{title} ({}: {figure})", bonus.subject(self.scoring))
            }
            _ => format!("{title}: {figure}"),
        }
    }
}

impl Bonus {
    fn title(&self, scoring: &Scoring) -> String {
        self.name.clone().unwrap_or_else(|| capitalised(&self.subject(scoring)))
    }

    /// What it looks at, to go within a sentence.
    fn subject(&self, scoring: &Scoring) -> String {
        let name: String = in_sentence(&scoring.name_of(&self.of));
        match self.measure {
            Measure::Own => name,
            Measure::Opponent => format!("the opponent’s {name}"),
            Measure::Winner => format!("the winner’s {name}"),
            Measure::Difference => format!("the lead in {name}"),
            Measure::Gap => format!("the gap in {name}"),
            Measure::Ratio => format!("{name} against the opponent’s"),
        }
    }

    /// What it gives and for what, to go within a sentence.
    fn reward(&self, scoring: &Scoring) -> String {
        let subject: String = self.subject(scoring);
        let unit: &str = if self.percent || self.measure == Measure::Ratio { "%" } else { "" };
        let of_size: &str = if self.percent { " of the army size" } else { "" };
        let points: String = signed(self.points);
        let is_tick: bool = scoring.is_tick(&self.of);
        match (self.kind, self.cap) {
            (BonusKind::Each, _) if is_tick => format!("{points} for {subject}"),
            (BonusKind::Condition, _)
                if is_tick && (self.at_least, self.at_most, unit) == (Some(1), None, "") =>
            {
                format!("{points} for {subject}")
            }
            (BonusKind::Each, Some(cap)) => format!("{points} each for {subject}, counting up to {cap}"),
            (BonusKind::Each, None) => format!("{points} each for {subject}"),
            (BonusKind::Condition, _) => {
                let least = self.at_least.map(|least| format!("at least {least}{unit}"));
                let most = self.at_most.map(|most| format!("at most {most}{unit}"));
                format!("{points} with {subject} {}{of_size}", series(least.into_iter().chain(most), "and"))
            }
            (BonusKind::Bands, _) => {
                let nexts = self.bands.iter().skip(1).map(Some).chain([None]);
                let bands = self.bands.iter().zip(nexts).map(|(band, next)| describe_band(band, next, unit));
                format!("by {subject}, {}{of_size}", series(bands, "and"))
            }
        }
    }

    /// The rule as one sentence.
    pub fn describe(&self, scoring: &Scoring) -> String {
        let rule: String = self.reward(scoring);
        let when: &str = match self.on {
            When::Always => "",
            When::Win => "on a win, ",
            When::Draw => "on a draw, ",
            When::Loss => "on a loss, ",
            When::WinOrDraw => "on a win or a draw, ",
            When::DrawOrLoss => "without a win, ",
        };
        let transfer: &str = if self.transfer { ", taken from the opponent" } else { "" };
        match &self.name {
            Some(name) => format!("{name}: {when}{rule}{transfer}."),
            None => capitalised(&format!("{when}{rule}{transfer}.")),
        }
    }
}

/// "+2 for 3 to 5". A percentage may fall between two whole numbers, so it has no upper end.
fn describe_band(band: &Step, next: Option<&Step>, unit: &str) -> String {
    let (points, start) = (signed(band.points), band.threshold());
    let last: Option<i32> = next.map(|next| next.threshold() - i32::from(next.from.is_some()));
    match last {
        _ if band.over.is_some() => format!("{points} over {start}{unit}"),
        _ if !unit.is_empty() => format!("{points} from {start}{unit}"),
        None => format!("{points} for {start} or more"),
        Some(last) if last == start => format!("{points} for {start}"),
        Some(last) => format!("{points} for {start} to {last}"),
    }
}

impl Scoring {
    /// The heading of each box that a player fills in on paper.
    pub fn boxes(&self, needs_winner: bool) -> Vec<String> {
        let mut boxes: Vec<String> = Vec::from_iter(self.score.used.then(|| self.score.name().to_owned()));
        for counter in &self.counters {
            boxes.push(if counter.tick { format!("{} (tick)", counter.name) } else { counter.name.clone() });
        }
        boxes.extend(self.uses_secondary().then(|| "Secondary".to_owned()));
        boxes.extend((needs_winner || self.winner == WinnerBy::Declared).then(|| "Tick if won".to_owned()));
        boxes.extend(self.concession.is_some().then(|| "Tick if conceded".to_owned()));
        boxes
    }

    /// How a game is won and what it is worth, in sentences.
    pub fn describe_points(&self) -> Vec<String> {
        let mut sentences: Vec<String> = Vec::new();
        match self.winner {
            WinnerBy::Score if self.draw_within > 0 => {
                sentences.push(format!("A gap of up to {} is a draw.", self.draw_within));
            }
            WinnerBy::Score => {}
            WinnerBy::Points => {
                sentences.push("Whoever takes more tournament points wins the game.".to_owned())
            }
            WinnerBy::Declared => sentences.push("The players say who won.".to_owned()),
        }
        if self.no_draws {
            sentences.push("If nobody wins, both lose.".to_owned());
        }
        sentences.extend(self.points.describe(&in_sentence(self.score.name())));
        sentences.extend(self.bonuses.iter().map(|bonus| bonus.describe(self)));
        if let Some(floor) = self.floor {
            sentences.push(format!("A game gives at least {}.", counted(floor, "point")));
        }
        if let Some(ceiling) = self.ceiling {
            sentences.push(format!("A game gives at most {}.", counted(ceiling, "point")));
        }
        if self.rank_by == RankBy::Wins {
            sentences.push("Players are ranked by their wins first.".to_owned());
        }
        sentences
    }

    /// What a bye is worth, and a forfeit or a concession if they have rules of their own, in sentences.
    pub fn describe_unplayed(&self) -> Vec<String> {
        let mut bye: Vec<String> = vec![match self.bye.points {
            ByePoints::Fixed(points) => counted(points, "point"),
            ByePoints::Average => "the average of the player’s games".to_owned(),
        }];
        let stated = |figure: i32| Some(figure).filter(|figure| *figure != 0);
        // The usual raw score goes without saying where nothing counts it.
        let counts_score: bool = self.tiebreaks.iter().any(|tiebreak| tiebreak.figure() == Some(super::VP));
        bye.extend(self.figures(
            stated(self.bye.vp).filter(|_| counts_score),
            stated(self.bye.margin),
            &self.bye.counters,
        ));
        let mut sentences: Vec<String> = vec![format!("A bye is a win, and gives {}.", series(bye, "and"))];
        sentences.extend(self.forfeit.as_ref().and_then(|set| self.describe_set("A forfeit", set)));
        sentences.extend(self.concession.as_ref().and_then(|set| self.describe_set("A concession", set)));
        sentences
    }

    fn describe_set(&self, what: &str, result: &SetResult) -> Option<String> {
        let mut halves: Vec<String> = Vec::new();
        for (who, SetScore { points, vp, margin, counters }) in
            [("winner", &result.winner), ("loser", &result.loser)]
        {
            let mut figures: Vec<String> = Vec::from_iter(points.map(|points| counted(points, "point")));
            figures.extend(self.figures(*vp, *margin, counters));
            halves.extend((!figures.is_empty()).then(|| format!("the {who} {}", series(figures, "and"))));
        }
        (!halves.is_empty()).then(|| format!("{what} gives {}.", halves.join(", and ")))
    }

    fn figures(
        &self,
        vp: Option<i32>,
        margin: Option<i32>,
        counters: &BTreeMap<String, Amount>,
    ) -> Vec<String> {
        let mut figures: Vec<String> = Vec::new();
        figures.extend(
            vp.filter(|_| self.score.used).map(|vp| format!("{vp} {}", in_sentence(self.score.name()))),
        );
        figures.extend(margin.map(|margin| format!("a margin of {margin}")));
        for (id, amount) in counters {
            let name: String = in_sentence(&self.name_of(id));
            figures.push(match amount {
                Amount::Fixed(1) if self.is_tick(id) => {
                    format!("“{name}”")
                }
                Amount::Fixed(value) => format!("{value} {name}"),
                Amount::Percent(share) => format!("{share}% of the army size as {name}"),
            });
        }
        figures
    }
}
