//! Games and rounds in the words that templates show.

use adjutant_domain::ids::{ArmyId, EntryId, GameId};
use adjutant_domain::reporting::{Claim, Status};
use adjutant_domain::scoring::{Outcome, Scorer, Seat, Verdict};
use adjutant_domain::text::joined;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::outcome::describe_outcome;
use adjutant_domain::tournament::review::{Remarks, Review};
use adjutant_domain::tournament::round::Round;
use qrcode::QrCode;
use qrcode::render::svg;

use super::forms::score::ScoreForm;
use super::game::Tally;
use crate::error::{Error, Result};

pub struct GameView<'a> {
    tournament: &'a Tournament,
    pub game: &'a Game,
    pub table_name: String,
    pub terrain: String,
    pub a: SeatView<'a>,
    pub b: SeatView<'a>,
    /// The confirmed scores in words; empty until there are any.
    pub result: String,
    pub sheet: Option<Tally>,
    pub remarks: Remarks,
}

pub struct SeatView<'a> {
    /// "a" or "b".
    pub key: &'static str,
    pub id: EntryId,
    pub name: &'a str,
    pub army: String,
    /// Each with whose it is: a pair fields two.
    pub armies: Vec<(&'a str, ArmyId)>,
    /// Army and club.
    pub details: String,
    pub score: Option<i32>,
    pub has_won: bool,
    /// What this player reported, in words.
    pub report: Option<String>,
    /// The score sheet behind that report.
    pub reported_sheet: Option<Tally>,
}

/// One player's points from one game, line by line.
pub struct Working {
    pub name: String,
    pub points: i64,
    pub lines: Vec<(String, i64)>,
}

impl Working {
    pub fn new(name: &str, lines: Vec<(String, i64)>) -> Self {
        Self { name: name.to_owned(), points: lines.iter().map(|(_, points)| points).sum(), lines }
    }
}

impl<'a> GameView<'a> {
    pub fn new(tournament: &'a Tournament, game: &'a Game) -> Self {
        let scorer: Scorer<'_> = tournament.event.settings.scorer();
        let describe = |outcome: &Outcome| {
            describe_outcome(
                outcome,
                scorer.scoring,
                tournament.roster.name(game.a),
                tournament.roster.name(game.b),
            )
        };
        let tally = |claim: &Claim| {
            Some(Tally::new(tournament, game, claim.sheet.as_ref()?, |seat| {
                scorer.points(&claim.outcome, seat)
            }))
        };
        let points = |seat: Seat| game.reports.points(scorer, seat).unwrap_or(0);
        let outcome = game.reports.outcome();
        let [a, b] = Seat::BOTH.map(|seat| {
            let id = game.player(seat);
            let player = tournament.roster.get(id);
            let army = player.map(|player| tournament.army_name(player, game.army(seat))).unwrap_or_default();
            SeatView {
                key: seat.pick("a", "b"),
                id,
                name: tournament.roster.name(id),
                details: joined(&[
                    army.as_str(),
                    player.map_or("", |player| tournament.roster.affiliation(player)),
                ]),
                army,
                armies: tournament
                    .all_fielded(game, seat)
                    .into_iter()
                    .filter_map(|(player, army)| Some((player.name(), army.id?)))
                    .collect(),
                score: tournament.shown_score(game, seat),
                has_won: outcome.is_some_and(|outcome| outcome.verdict(seat) == Verdict::Win),
                reported_sheet: game.reports.claim(seat).and_then(tally),
                report: game.reports.claim(seat).map(|claim| describe(&claim.outcome)),
            }
        });
        let table = tournament.table_of(game);
        Self {
            tournament,
            game,
            table_name: table.name.unwrap_or_default(),
            terrain: table.terrain.unwrap_or_default(),
            a,
            b,
            result: outcome.map(describe).unwrap_or_default(),
            sheet: game.sheet().map(|sheet| Tally::new(tournament, game, sheet, points)),
            remarks: Remarks::default(),
        }
    }

    /// Every game of a round that is a match by itself, with its remarks.
    pub fn all(tournament: &'a Tournament, round: &'a Round, review: &Review) -> Vec<Self> {
        let explained = round.matches.iter().zip(review.matches.iter().cloned());
        explained
            .filter_map(|(met, remarks)| match met {
                Match::OneGame(game) => Some(Self { remarks, ..Self::new(tournament, game) }),
                Match::Teams(_) => None,
            })
            .collect()
    }

    pub fn form(&self) -> ScoreForm<'a> {
        let scorer: Scorer<'a> = self.tournament.event.settings.scorer();
        let mut form: ScoreForm<'a> = ScoreForm::new(scorer, self.game.id, [self.a.name, self.b.name]);
        form.needs_winner = self.game.needs_winner();
        form
    }

    pub fn form_for(&self, viewer: Option<EntryId>) -> ScoreForm<'a> {
        self.form().starting_with(
            viewer
                .and_then(|viewer| self.game.seat_of(self.tournament.roster.seated_as(viewer)))
                .unwrap_or(Seat::A),
        )
    }

    /// How each player's points came about. Empty where the scores say it all.
    pub fn workings(&self) -> Vec<Working> {
        let lines = |seat: Seat| self.game.reports.explain(self.tournament.event.settings.scorer(), seat);
        let both: [Working; 2] =
            Seat::BOTH.map(|seat| Working::new(seat.pick(self.a.name, self.b.name), lines(seat)));
        if both.iter().all(|one| one.lines.is_empty()) { Vec::new() } else { both.into() }
    }

    pub fn seats(&self) -> [&SeatView<'a>; 2] {
        [&self.a, &self.b]
    }

    pub fn names(&self) -> [&str; 2] {
        [self.a.name, self.b.name]
    }

    pub fn is_confirmed(&self) -> bool {
        self.game.reports.confirmed.is_some()
    }

    /// Doubles as a CSS class.
    pub fn status(&self) -> &'static str {
        match self.game.reports.status() {
            Status::Open => "playing",
            Status::Postponed => "postponed",
            Status::Reported => "reported",
            Status::Disputed => "disputed",
            Status::Confirmed => "confirmed",
        }
    }

    /// "Table 3", or for a league's game "Ada v Ben".
    pub fn label(&self) -> String {
        self.game.at_table().map_or_else(|| self.names().join(" v "), |table| format!("Table {table}"))
    }

    /// The same within a sentence.
    pub fn phrase(&self) -> String {
        self.game.at_table().map_or_else(|| self.label(), |table| format!("table {table}"))
    }

    pub fn place(&self) -> String {
        joined(&[&self.table_name, &self.terrain])
    }
}

/// What staff are told about one match of a round. A game within a match between teams has none of its own.
pub fn remarks_for_staff(tournament: &Tournament, round: &Round, id: GameId) -> Remarks {
    let mut all = round.matches.iter().zip(tournament.review(round, true).matches);
    all.find(|(met, _)| met.id() == id).map(|(_, remarks)| remarks).unwrap_or_default()
}

/// An `<svg>` element.
pub fn qr_code(link: &str) -> Result<String> {
    let image = QrCode::new(link).map_err(Error::internal)?.render::<svg::Color<'_>>().build();
    Ok(image.find("<svg").map_or("", |start| &image[start..]).to_owned())
}
