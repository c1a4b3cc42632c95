//! Reads each row as a game, or as a player without one.

use adjutant_domain::commands::imports::{Placement, Staging, State};
use adjutant_domain::formats::MOST_ROUNDS;
use adjutant_domain::scoring::{Given, Seat, Winner, WinnerBy};
use adjutant_domain::tournament::entry::MOST_PLAYERS;
use adjutant_domain::tournament::round::Benched;
use adjutant_domain::tournament::table::MOST_TABLES;

use super::header::Header;
use super::heading::Field;
use super::words::{Status, read_winner, stands_in};
use super::{Line, Person, ResultsError, Team, figures, score, staging};
use crate::files::spreadsheet::cell::{self, quoted};
use crate::files::spreadsheet::{Parts, Row};

pub(super) fn read(
    header: &Header<'_>,
    mut round: Option<u32>,
    warnings: &mut Vec<String>,
) -> Result<Vec<Line>, ResultsError> {
    let mut lines = Vec::new();
    let Parts { titles, header: headings, body } = &header.parts;
    // A round that is given once, in a merged cell or on a row of its own, holds until the next.
    for &row in titles.iter().chain(body).filter(|row| row.cells != headings.cells) {
        let (number, first) = (row.number, row.first());
        let mut cells = Cells { header, row, warnings };
        let names_round = cell::words(first).split_once(' ').is_some_and(|(label, rest)| {
            cell::is_in("round|runde|ronde|ronda", label) && rest.parse::<u32>().is_ok()
        });
        if names_round && row.filled().count() == 1 {
            round = Some(score::ordinal(number, "the round", first.trim_end_matches(':'), MOST_ROUNDS)?);
        } else if number < headings.number || cell::is_footer(row) {
            let first = quoted(first);
            warnings.push(format!("Row {number}, {first}, was taken for a title or total and left out."));
        } else {
            round = cells.ordinal(Field::Round, "the round", MOST_ROUNDS)?.or(round);
            let placement = cells.placement()?;
            let round = round.ok_or(ResultsError::NoRound { row: number })?;
            let mut staging: Staging = staging::read(header, row);
            // Its players may be in another order than the row's.
            let first = placement.as_ref().and_then(|placement| placement.players().into_iter().next());
            if first.is_some_and(|first| Some(first) != cells.person(Seat::A).ok().flatten().as_ref()) {
                staging.seeds.reverse();
            }
            lines.extend(placement.map(|placement| Line { row: number, round, placement, staging }));
        }
    }
    Ok(lines)
}

struct Cells<'a> {
    header: &'a Header<'a>,
    row: Row<'a>,
    warnings: &'a mut Vec<String>,
}

impl<'a> Cells<'a> {
    fn raw(&self, field: Field, seat: Seat) -> &'a str {
        self.header.cell(self.row, field, seat)
    }

    fn get(&self, field: Field) -> Option<&'a str> {
        Some(self.raw(field, Seat::A)).filter(|text| !cell::is_placeholder(text))
    }

    fn bad(&self, field: &'static str, value: &str, expected: &str) -> ResultsError {
        ResultsError::bad_value(self.row.number, field, value, expected)
    }

    fn contradiction(&self, status: Status, fact: &'static str) -> ResultsError {
        ResultsError::Contradiction { row: self.row.number, status: status.word().to_owned(), fact }
    }

    fn warn(&mut self, what: &str) {
        self.warnings.push(format!("Row {} {what}.", self.row.number));
    }

    fn ordinal(&self, field: Field, label: &'static str, most: u32) -> Result<Option<u32>, ResultsError> {
        self.get(field).map(|text| score::ordinal(self.row.number, label, text, most)).transpose()
    }

    /// `None` for a row that names nobody.
    fn placement(&mut self) -> Result<Option<Placement<Person>>, ResultsError> {
        let read = |text| Status::read(text).ok_or_else(|| self.bad("the status", text, &Status::choices()));
        let stated = self.get(Field::Status).map(read).transpose()?;
        let elsewhere = [Field::Result, Field::Score, Field::Table].into_iter();
        let mut status =
            stated.or_else(|| elsewhere.filter_map(|field| self.get(field)).find_map(Status::read));
        let (mut a, mut b) = (self.person(Seat::A)?, self.person(Seat::B)?);

        // "BYE" or a dash may stand for the opponent, unless the row says that it is a game.
        if !stated.is_some_and(Status::has_opponent) {
            let stand_in = b
                .take_if(|it| stands_in(&it.name))
                .or_else(|| a.take_if(|it| b.is_some() && stands_in(&it.name)));
            status = status.or_else(|| Status::read(&stand_in?.name));
        }
        match (a, b) {
            (Some(a), Some(b)) => self.two_players(a, b, status).map(Some),
            (Some(player), None) | (None, Some(player)) if status == Some(Status::Rests) => {
                Ok(Some(Placement::Rest { player }))
            }
            (Some(player), None) | (None, Some(player)) => {
                Ok(Some(Placement::NoGame { player, reason: self.reason(status)? }))
            }
            (None, None) if self.row.filled().count() <= self.numbering() => {
                self.warn("names no player, and was left out");
                Ok(None)
            }
            (None, None) => Err(ResultsError::NoPlayer { row: self.row.number }),
        }
    }

    /// How many cells only number the row, as on a spreadsheet that is made out in advance.
    fn numbering(&self) -> usize {
        [Field::Round, Field::Table].into_iter().filter_map(|field| self.get(field)).count()
    }

    fn person(&self, seat: Seat) -> Result<Option<Person>, ResultsError> {
        let name = self.raw(Field::Name, seat);
        let typed = self.raw(Field::Email, seat);
        let mut email = None;
        if !cell::is_placeholder(typed) {
            let Some(address) = cell::email(typed) else {
                return Err(self.bad("an email", typed, "an address, or nothing"));
            };
            if name.is_empty() {
                return Err(ResultsError::NoPlayer { row: self.row.number });
            }
            email = Some(address.to_owned());
        }
        let typed = self.raw(Field::Namesake, seat);
        let mut namesake = None;
        if !cell::is_placeholder(typed) {
            namesake = Some(score::ordinal(self.row.number, "a namesake", typed, MOST_PLAYERS as u32)?);
        }
        let has_players: bool = Seat::BOTH.iter().any(|seat| !self.raw(Field::Name, *seat).is_empty());
        let (name, team): (&str, Team) = match self.raw(Field::Team, seat) {
            "" => (name, Team::Unsaid),
            team if has_players => (name, Team::Theirs(team.to_owned())),
            team => (team, Team::Itself),
        };
        Ok((!name.is_empty()).then(|| Person { name: name.to_owned(), email, namesake, team }))
    }

    fn reason(&mut self, status: Option<Status>) -> Result<Benched, ResultsError> {
        let credit = self.get(Field::Credit);
        let scores = Seat::BOTH.map(|seat| self.raw(Field::Score, seat));
        let is_scored = |text: &&str| text.contains(|c: char| c.is_ascii_digit());
        let reason = match status {
            None if credit.is_none()
                && scores.iter().all(is_scored)
                && Seat::BOTH.iter().any(|seat| self.raw(Field::Name, *seat).is_empty()) =>
            {
                return Err(self.bad("the opponent of a game with two scores", "", "their name, or \"bye\""));
            }
            None if credit.is_none() => Benched::AwardedBye,
            None | Some(Status::PointsGiven) => {
                let points = credit.or(self.get(Field::Score)).unwrap_or_default();
                let points = score::single(self.row.number, points)?;
                let missing = || self.contradiction(Status::PointsGiven, "gives no points");
                return points.map(|points| Benched::Credit { points }).ok_or_else(missing);
            }
            Some(Status::Bye) => Benched::AwardedBye,
            Some(Status::SitsOut) => Benched::SitsOut,
            Some(Status::Absent) => Benched::NoShow,
            Some(Status::ForfeitWin) => Benched::ForfeitWin,
            Some(Status::Retired) => Benched::Retired,
            Some(game) => return Err(self.contradiction(game, "names only one player")),
        };
        if scores.iter().any(is_scored) || credit.is_some() {
            self.warn("has no game, so its score was not read: the event's settings say what it is worth");
        }
        Ok(reason)
    }

    fn two_players(
        &mut self,
        a: Person,
        b: Person,
        status: Option<Status>,
    ) -> Result<Placement<Person>, ResultsError> {
        let mut given: Given = self.scores()?;
        given.winner = self.winner(&a, &b)?;
        given.conceded = figures::conceded(self.header, self.row, &a, &b)?;
        figures::add_counters(self.header, self.row, &mut given)?;
        let (scores, points) = (given.a.vp.zip(given.b.vp), figures::set_points(self.header, self.row)?);
        let has_result: bool = scores.is_some() || given.winner.is_some() || given.conceded.is_some();
        if self.get(Field::Credit).is_some() {
            return Err(self.contradiction(Status::PointsGiven, "names two players"));
        }
        let state = match (status, has_result) {
            (Some(status @ (Status::ForfeitWin | Status::Retired)), _) => {
                let (winner, loser) = match given.winner.or(scores.map(|(a, b)| Winner::by_score(a, b))) {
                    Some(Winner::A) => (a, b),
                    Some(Winner::B) => (b, a),
                    _ => return Err(self.contradiction(status, "does not say who won")),
                };
                return Ok(Placement::Walkover { winner, loser, has_dropped: status == Status::Retired });
            }
            (Some(status), _) if !status.has_opponent() => {
                return Err(self.contradiction(status, "names two players"));
            }
            (_, false)
                if points.is_some()
                    || given.a.counters.values().chain(given.b.counters.values()).any(|it| *it != 0) =>
            {
                return Err(self.bad("the result beside its other figures", "", "the scores or the winner"));
            }
            (None | Some(Status::Open), false) => State::Open,
            (Some(Status::Postponed), false) => State::Postponed,
            (Some(status), false) => return Err(self.contradiction(status, "has no result")),
            (None | Some(Status::Played), true) => State::Played(given, points),
            (Some(status), true) => return Err(self.contradiction(status, "has a result")),
        };
        self.warn_of_doubts(&state);
        let unnumbered = self.get(Field::Table).is_some_and(|text| Status::read(text).is_some());
        let table = if unnumbered { None } else { self.ordinal(Field::Table, "the table", MOST_TABLES)? };
        Ok(Placement::Game { table, a, b, state })
    }

    fn warn_of_doubts(&mut self, state: &State) {
        match (state, self.get(Field::Result).filter(|text| Status::read(text).is_none())) {
            (
                State::Played(
                    Given { a, b, winner: Some(named @ (Winner::A | Winner::B)), conceded: None },
                    _,
                ),
                _,
            ) if self.header.scoring.winner == WinnerBy::Score
                && a.vp.zip(b.vp).is_some_and(|(a, b)| *named != Winner::by_score(a, b)) =>
            {
                self.warn("names a winner who does not have the higher score. Check that those are the game's scores");
            }
            (State::Open, Some(result)) => {
                self.warn(&format!("has the result {}, which was not read", quoted(result)))
            }
            _ => {}
        }
    }

    fn disagreement(&self, other: &'static str) -> ResultsError {
        let result = self.raw(Field::Result, Seat::A).to_owned();
        ResultsError::ColumnsDisagree { row: self.row.number, result, other }
    }

    /// The raw and secondary scores, if it has any.
    fn scores(&mut self) -> Result<Given, ResultsError> {
        let mut vp = self.both(Field::Score)?;
        if self
            .get(Field::Result)
            .is_some_and(|text| text.contains(char::is_numeric) && !self.is_verdict(text))
        {
            let in_result = self.both(Field::Result)?;
            if vp != (None, None) && vp != in_result {
                return Err(self.disagreement("scores say"));
            }
            vp = in_result;
        }
        match (vp, self.both(Field::Secondary)?) {
            ((Some(a), Some(b)), secondary) => {
                let mut given: Given = Given::bare(a, b);
                (given.a.secondary, given.b.secondary) = secondary;
                Ok(given)
            }
            ((None, None), secondary) if secondary == (None, None) || !self.header.scoring.score.used => {
                let mut given: Given = Given::default();
                (given.a.secondary, given.b.secondary) = secondary;
                Ok(given)
            }
            ((None, None), _) => Err(self.bad("the scores beside its secondary ones", "", "both")),
            _ => Err(ResultsError::OneScore { row: self.row.number }),
        }
    }

    /// A field's numbers, from a column for each player or from one for both.
    fn both(&mut self, field: Field) -> Result<(Option<i32>, Option<i32>), ResultsError> {
        let row = self.row.number;
        match self.get(field) {
            Some(text) if Status::read(text).is_some() => Ok((None, None)),
            Some(text) if score::are_halves(text, self.raw(field, Seat::B)) => {
                self.warn("has half points. Scores are whole numbers, so it was read as a draw at 0-0");
                Ok((Some(0), Some(0)))
            }
            Some(text) if !self.header.has(field, Seat::B) => {
                score::pair(row, text).map(|(a, b)| (Some(a), Some(b)))
            }
            _ => Ok((
                score::single(row, self.raw(field, Seat::A))?,
                score::single(row, self.raw(field, Seat::B))?,
            )),
        }
    }

    /// Whether a "Result" cell names the winner, who may have a digit in their name.
    fn is_verdict(&self, text: &str) -> bool {
        let person = |seat| Person { name: self.raw(Field::Name, seat).to_owned(), ..Person::default() };
        text.contains(char::is_alphabetic)
            && (!text.contains(|c: char| c.is_ascii_digit())
                || read_winner(text, &person(Seat::A), &person(Seat::B)).is_some())
    }

    fn winner(&self, a: &Person, b: &Person) -> Result<Option<Winner>, ResultsError> {
        let result =
            self.get(Field::Result).filter(|text| self.is_verdict(text) && Status::read(text).is_none());
        let expected = "the name of just one of its players, or A, B, draw or neither";
        let read = |text| read_winner(text, a, b).ok_or_else(|| self.bad("the winner", text, expected));
        let named = self.get(Field::Winner).map(read).transpose()?;
        let Some(text) = result else { return Ok(named) };
        let both_lost =
            text == self.raw(Field::Result, Seat::B) && cell::is_in("l|loss|lost|lose", &cell::words(text));
        let winner = if both_lost { Winner::Neither } else { read(text)? };
        if named.is_some_and(|named| named != winner) {
            return Err(self.disagreement("winner's column says"));
        }
        Ok(Some(winner))
    }
}
