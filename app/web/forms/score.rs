//! A game's result. One page can have several such forms, so each field's name ends in its game's id.

use std::fmt::Display;

use adjutant_domain::scoring::{
    Given, GivenScore, Outcome, SECONDARY, Scorer, Scoring, Seat, VP, Winner, WinnerBy,
};
use adjutant_domain::tournament::scenario::judge_given;

use super::Choice;
use crate::error::{Error, Result};
use crate::http::Fields;

/// The value of each choice of winner, and who conceded by it.
const ENDINGS: [(&str, Winner, Option<Seat>); 6] = [
    ("a", Winner::A, None),
    ("b", Winner::B, None),
    ("draw", Winner::Draw, None),
    ("neither", Winner::Neither, None),
    ("a-conceded", Winner::B, Some(Seat::A)),
    ("b-conceded", Winner::A, Some(Seat::B)),
];

/// One form for one result.
pub struct ScoreForm<'a> {
    pub scorer: Scorer<'a>,
    suffix: String,
    /// Those of seats A and B.
    names: [&'a str; 2],
    pub needs_winner: bool,
    /// A player's own score comes first, as it does wherever it is told to them.
    first: Seat,
}

impl<'a> ScoreForm<'a> {
    pub fn new(scorer: Scorer<'a>, suffix: impl Display, names: [&'a str; 2]) -> Self {
        Self { scorer, suffix: suffix.to_string(), names, needs_winner: false, first: Seat::A }
    }

    /// Its players are not known until its table is typed.
    pub fn for_slip(scorer: Scorer<'a>) -> Self {
        Self::new(scorer, "slip", ["First player", "Second player"])
    }

    #[must_use]
    pub fn starting_with(self, first: Seat) -> Self {
        Self { first, ..self }
    }

    pub fn scoring(&self) -> &'a Scoring {
        self.scorer.scoring
    }

    /// The name of each seat's field for a figure, with its player's name.
    pub fn fields(&self, figure: &str) -> [(String, &'a str); 2] {
        [self.first, self.first.other()]
            .map(|seat| (self.field(seat, figure), seat.pick(self.names[0], self.names[1])))
    }

    /// The id and name of each figure on a paper slip. A plain slip has only its two scores, which need no name.
    pub fn figures_beyond_plain(&self) -> Vec<(&'a str, String)> {
        let scoring: &Scoring = self.scoring();
        let mut ids: Vec<&str> = Vec::from_iter((scoring.score.used && !scoring.is_plain()).then_some(VP));
        ids.extend(scoring.counters.iter().map(|counter| counter.id.as_str()));
        ids.extend((scoring.uses_secondary() && !scoring.is_plain()).then_some(SECONDARY));
        ids.into_iter().map(|id| (id, scoring.name_of(id))).collect()
    }

    /// Whether the problem is with one of this form's fields.
    pub fn is_at_fault(&self, problem: Option<&Error>) -> bool {
        problem
            .and_then(|problem| problem.field.as_deref())
            .is_some_and(|field| field.ends_with(&format!("-{}", self.suffix)))
    }

    pub fn winner_field(&self) -> String {
        format!("winner-{}", self.suffix)
    }

    /// Whether the winner is asked for outright, and not folded away.
    pub fn asks_winner(&self) -> bool {
        self.needs_winner || self.is_declared()
    }

    pub fn is_declared(&self) -> bool {
        self.scoring().winner == WinnerBy::Declared
    }

    /// Counters take its place, unless it counts for something or has been filled in.
    pub fn asks_secondary(&self, form: &Fields) -> bool {
        self.scoring().is_plain() || self.scoring().uses_secondary() || self.has_secondary(form)
    }

    /// Whether any of the fields that are usually folded away has something in it.
    pub fn has_extras(&self, form: &Fields) -> bool {
        self.has_secondary(form) || (form.filled(&self.winner_field()).is_some() && !self.asks_winner())
    }

    pub fn winners(&self) -> Vec<Choice> {
        let (scoring, [a, b]) = (self.scoring(), self.names);
        let mut winners: Vec<Choice> = match scoring.winner {
            WinnerBy::Score if scoring.draw_within == 0 => Choice::list(&[("", "Whoever scored more")]),
            WinnerBy::Score | WinnerBy::Points => Choice::list(&[("", "As the scores say")]),
            WinnerBy::Declared => Choice::list(&[("", "Choose")]),
        };
        winners.extend(Choice::list(&[("a", a), ("b", b)]));
        if !self.needs_winner {
            winners.extend((!scoring.no_draws).then(|| Choice::new("draw", "Nobody: it was a draw")));
            winners.push(Choice::new("neither", "Nobody: both lose"));
        }
        if scoring.concession.is_some() {
            winners.push(Choice::new("b-conceded", format!("{a}, since {b} conceded")));
            winners.push(Choice::new("a-conceded", format!("{b}, since {a} conceded")));
        }
        winners
    }

    pub fn fill(&self, form: &mut Fields, outcome: &Outcome) {
        for seat in Seat::BOTH {
            let score = outcome.score(seat);
            form.suggest_if_any(&self.field(seat, VP), self.scoring().score.used.then_some(score.vp));
            form.suggest_if_any(
                &self.field(seat, SECONDARY),
                Some(score.secondary).filter(|score| *score != 0),
            );
            for counter in &self.scoring().counters {
                form.suggest(&self.field(seat, &counter.id), score.counters.get(&counter.id));
            }
        }
        let conceded: Option<Seat> = outcome.conceded_by().filter(|_| self.scoring().concession.is_some());
        let ending = ENDINGS.iter().find(|(_, winner, by)| (*winner, *by) == (outcome.winner, conceded));
        let declared = ending.filter(|_| self.scorer.is_declared(outcome)).map(|(word, ..)| word);
        form.suggest_if_any(&self.winner_field(), declared);
    }

    pub fn read(&self, form: &Fields) -> Result<Outcome> {
        judge_given(self.scorer, &self.given(form)?, self.names)
            .map_err(|fault| at_own_field(fault.into(), &self.suffix))
    }

    /// What has been typed, whether or not it can be true.
    pub fn given(&self, form: &Fields) -> Result<Given> {
        let [a, b] = Seat::BOTH.map(|seat| self.given_by(form, seat));
        // A slip is typed on a number pad.
        let word: &str = match form.text(&self.winner_field()).trim() {
            "1" => "a",
            "2" => "b",
            "0" if self.scoring().no_draws => "neither",
            "0" => "draw",
            word => word,
        };
        let ending = ENDINGS.iter().find(|(own, ..)| *own == word);
        let gave_up: Option<Seat> = match form.text(&format!("conceded-{}", self.suffix)).trim() {
            "1" => Some(Seat::A),
            "2" => Some(Seat::B),
            _ => None,
        };
        Ok(Given {
            a: a?,
            b: b?,
            winner: ending.map(|ending| ending.1),
            conceded: gave_up.or(ending.and_then(|ending| ending.2)),
        })
    }

    fn given_by(&self, form: &Fields, seat: Seat) -> Result<GivenScore> {
        let number = |figure: &str| {
            let field: String = self.field(seat, figure);
            let refusal =
                || format!("“{}” is not a score. Type a whole number, such as 7 or -1.", form.text(&field));
            form.number::<i32>(&field).map_err(|_| Error::invalid(refusal()).at(&field))
        };
        let vp: Option<i32> = number(VP)?.filter(|_| self.scoring().score.used);
        let mut given: GivenScore = GivenScore { vp, secondary: number(SECONDARY)?, ..GivenScore::default() };
        for counter in &self.scoring().counters {
            let value: Option<i32> = match form.text(&self.field(seat, &counter.id)) {
                "true" => Some(1),
                "false" => None,
                _ => number(&counter.id)?,
            };
            given.counters.extend(value.map(|value| (counter.id.clone(), value)));
        }
        Ok(given)
    }

    fn has_secondary(&self, form: &Fields) -> bool {
        Seat::BOTH.iter().any(|seat| form.filled(&self.field(*seat, SECONDARY)).is_some())
    }

    fn field(&self, seat: Seat, figure: &str) -> String {
        field(seat.pick("a", "b"), figure, &self.suffix)
    }
}

/// Points a refusal of a report, which names a part such as `a.counters.casualties`, at that field of a game's form.
pub fn at_own_field(error: Error, game: impl Display) -> Error {
    let own: String = match error.field.as_deref().unwrap_or_default().split('.').collect::<Vec<&str>>()[..] {
        ["winner"] => format!("winner-{game}"),
        [seat, figure] | [seat, "counters", figure] => field(seat, figure, game),
        _ => return error,
    };
    error.at(&own)
}

fn field(seat: &str, figure: &str, suffix: impl Display) -> String {
    match figure {
        VP => format!("{seat}-{suffix}"),
        SECONDARY => format!("secondary-{seat}-{suffix}"),
        counter => format!("counter-{counter}-{seat}-{suffix}"),
    }
}
