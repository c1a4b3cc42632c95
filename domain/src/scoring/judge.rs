//! From what somebody says of a game to its outcome, or to why that cannot be true.

use std::collections::BTreeMap;

use super::{Outcome, RawScore, SCORE_LIMIT, SECONDARY, Score, Scorer, Seat, SetScore, VP, Winner};
use crate::words::{quoted, series};

/// A result as a form, a request or a row of a file gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Given {
    pub a: GivenScore,
    pub b: GivenScore,
    /// Stands over the scores.
    pub winner: Option<Winner>,
    /// Who gave the game up.
    pub conceded: Option<Seat>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GivenScore {
    pub vp: Option<i32>,
    pub secondary: Option<i32>,
    /// One that is left out is 0.
    pub counters: BTreeMap<String, i32>,
}

/// Why a result cannot be true.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Impossible {
    /// The seat and the id of the figure at fault. `None` if the winner is.
    pub figure: Option<(Seat, String)>,
    /// The cause and the fix. It names no player, so a page can put the name before it.
    pub reason: String,
}

impl Impossible {
    fn of(seat: Seat, figure: &str, reason: String) -> Self {
        Self { figure: Some((seat, figure.to_owned())), reason }
    }

    fn winner(reason: &str) -> Self {
        Self { figure: None, reason: reason.to_owned() }
    }

    /// `names` are those of seats A and B.
    pub fn naming(&self, names: [&str; 2]) -> String {
        match &self.figure {
            Some((seat, _)) => format!("{}: {}", seat.pick(names[0], names[1]), self.reason),
            None => self.reason.clone(),
        }
    }
}

impl Given {
    /// Two main scores and nothing else.
    pub fn bare(a: i32, b: i32) -> Self {
        let [a, b] = [a, b].map(|vp| GivenScore { vp: Some(vp), ..GivenScore::default() });
        Self { a, b, ..Self::default() }
    }

    pub fn seat(&self, seat: Seat) -> &GivenScore {
        seat.pick(&self.a, &self.b)
    }

    /// The same game, seen from the other seat.
    #[must_use]
    pub fn swapped(self) -> Self {
        let winner: Option<Winner> = self.winner.map(Winner::swapped);
        Self { a: self.b, b: self.a, winner, conceded: self.conceded.map(Seat::other) }
    }
}

impl Scorer<'_> {
    pub fn judge(self, given: &Given) -> Result<Outcome, Impossible> {
        let declared: Option<Winner> = self.declared(given)?;
        let [a, b] = Seat::BOTH.map(|seat| self.judge_seat(given, seat));
        let mut outcome: Outcome = Outcome {
            a: a?,
            b: b?,
            winner: declared.unwrap_or(Winner::Draw),
            conceded: given.conceded.is_some(),
        };
        self.apply_concession(&mut outcome);
        for counter in self.scoring.counters.iter().filter(|counter| counter.one_player) {
            if outcome.a.figure(&counter.id) > 0 && outcome.b.figure(&counter.id) > 0 {
                let reason: String =
                    format!("Only one player can have {}. Clear it for the other.", quoted(&counter.name));
                return Err(Impossible::of(Seat::B, &counter.id, reason));
            }
        }
        outcome.winner = declared
            .or_else(|| self.usual_winner(&outcome))
            .ok_or_else(|| Impossible::winner("In this game the players say who won. Name the winner."))?;
        Ok(outcome)
    }

    /// The least that must be said for [`judge`](Self::judge) to give this outcome.
    pub fn given(self, outcome: &Outcome) -> Given {
        let has_secondary: bool = (outcome.a.secondary, outcome.b.secondary) != (0, 0);
        let [a, b] = [&outcome.a, &outcome.b].map(|score| GivenScore {
            vp: self.scoring.score.used.then_some(score.vp),
            secondary: has_secondary.then_some(score.secondary),
            counters: score.counters.to_map(),
        });
        let winner: Option<Winner> = self.is_declared(outcome).then_some(outcome.winner);
        Given { a, b, winner, conceded: outcome.conceded_by() }
    }

    /// An outcome that was judged by the rules `before`, as these have it. Counters that they lack go, and a winner
    /// whom nobody declared is worked out again.
    pub fn judge_again(self, before: Scorer<'_>, outcome: &Outcome) -> Outcome {
        let mut again: Outcome = outcome.clone();
        for score in [&mut again.a, &mut again.b] {
            let mut counters: BTreeMap<String, i32> = score.counters.to_map();
            counters.retain(|id, _| self.scoring.counter(id).is_some());
            for tick in self.scoring.counters.iter().filter(|counter| counter.tick) {
                counters.entry(tick.id.clone()).and_modify(|value| *value = 1);
            }
            score.counters = counters.into();
            if !self.scoring.score.used {
                score.vp = 0;
            }
        }
        self.apply_concession(&mut again);
        if !before.is_declared(outcome) {
            again.winner = self.usual_winner(&again).unwrap_or(outcome.winner);
        }
        if again.winner == Winner::Draw && self.scoring.no_draws {
            again.winner = Winner::Neither;
        }
        again
    }

    /// What holds for every stored outcome. It may be past a limit that was lowered after it was played.
    pub fn check_stored(self, outcome: &Outcome) -> Result<(), Impossible> {
        if outcome.conceded && outcome.winner.seat().is_none() {
            return Err(Impossible::winner("A game that is conceded has a winner. Say who won."));
        }
        for seat in Seat::BOTH {
            for (id, value) in outcome.score(seat).counters.iter() {
                self.most_of(seat, id)?;
                self.check_range(seat, id, value, 0, SCORE_LIMIT)?;
            }
        }
        Ok(())
    }

    fn declared(self, given: &Given) -> Result<Option<Winner>, Impossible> {
        let by_concession: Option<Winner> = given.conceded.map(|seat| seat.pick(Winner::B, Winner::A));
        if given.winner.zip(by_concession).is_some_and(|(named, other)| named != other) {
            return Err(Impossible::winner("A player who concedes loses the game. Correct the winner."));
        }
        if given.winner == Some(Winner::Draw) && self.scoring.no_draws {
            return Err(Impossible::winner(
                "This game has no draws. Name the winner, or say that neither won.",
            ));
        }
        Ok(given.winner.or(by_concession))
    }

    fn judge_seat(self, given: &Given, seat: Seat) -> Result<Score, Impossible> {
        self.check_raw_score(given, seat)?;
        let own: &GivenScore = given.seat(seat);
        let secondary: i32 = own.secondary.unwrap_or(0);
        self.check_range(seat, SECONDARY, secondary, -SCORE_LIMIT, SCORE_LIMIT)?;
        for (id, value) in &own.counters {
            self.check_range(seat, id, *value, 0, self.most_of(seat, id)?)?;
        }
        Ok(Score { vp: own.vp.unwrap_or(0), secondary, counters: own.counters.clone().into() })
    }

    fn check_raw_score(self, given: &Given, seat: Seat) -> Result<(), Impossible> {
        let rules: &RawScore = &self.scoring.score;
        let stated: Option<i32> = given.seat(seat).vp;
        if !rules.used {
            if stated.is_none_or(|vp| vp == 0) {
                return Ok(());
            }
            let counters: String = series(self.scoring.counters.iter().map(|counter| &counter.name), "or");
            let detail: String = if counters.is_empty() {
                "This game has no main score. Leave it out.".to_owned()
            } else {
                format!("This game has no main score. Leave it out, or give it as {counters}.")
            };
            return Err(Impossible::of(seat, VP, detail));
        }
        // A score that the rules set for a concession takes the place of whatever was said.
        if let (Some(concession), Some(conceder)) = (&self.scoring.concession, given.conceded) {
            let set: &SetScore = if conceder == seat { &concession.loser } else { &concession.winner };
            if set.vp.is_some() {
                return Ok(());
            }
        }
        let Some(vp) = stated else {
            return Err(Impossible::of(
                seat,
                VP,
                "The score is missing. Enter one for each player.".to_owned(),
            ));
        };
        self.check_range(seat, VP, vp, rules.min.unwrap_or(-SCORE_LIMIT), rules.max.unwrap_or(SCORE_LIMIT))
    }

    fn most_of(self, seat: Seat, id: &str) -> Result<i32, Impossible> {
        if let Some(counter) = self.scoring.counter(id) {
            return Ok(counter.most());
        }
        let known: String = series(self.scoring.counters.iter().map(|counter| &counter.id), "or");
        let fix: String = if known.is_empty() { "Leave it out.".to_owned() } else { format!("Use {known}.") };
        Err(Impossible::of(seat, id, format!("This game has no counter {}. {fix}", quoted(id))))
    }

    fn check_range(self, seat: Seat, id: &str, value: i32, least: i32, most: i32) -> Result<(), Impossible> {
        if (least..=most).contains(&value) {
            return Ok(());
        }
        let limit: String =
            if value < least { format!("less than {least}") } else { format!("more than {most}") };
        let name: String = quoted(&self.scoring.name_of(id));
        Err(Impossible::of(seat, id, format!("{name} is {value}, but cannot be {limit}. Correct it.")))
    }

    fn apply_concession(self, outcome: &mut Outcome) {
        for seat in Seat::BOTH {
            let Some(SetScore { vp, counters: set, .. }) = self.concession(outcome, seat) else { return };
            let score: &mut Score = seat.pick(&mut outcome.a, &mut outcome.b);
            let mut counters: BTreeMap<String, i32> = score.counters.to_map();
            counters.extend(set.iter().map(|(id, amount)| (id.clone(), amount.at(self.army_size))));
            score.counters = counters.into();
            score.vp = vp.filter(|_| self.scoring.score.used).unwrap_or(score.vp);
        }
    }
}
