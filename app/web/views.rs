//! Games and rounds in the words that templates show.

use adjutant_domain::ids::PlayerId;
use adjutant_domain::reporting::Status;
use adjutant_domain::rulesets::Report;
use adjutant_domain::scoring::{Outcome, Seat, Verdict};
use adjutant_domain::text::joined;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::outcome::describe_outcome;
use adjutant_domain::tournament::player::Player;
use adjutant_domain::tournament::review::{Remarks, Review};
use adjutant_domain::tournament::round::Round;
use qrcode::QrCode;
use qrcode::render::svg;

use super::game::Tally;
use crate::error::{Error, Result};

pub struct GameView<'a> {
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
    pub id: PlayerId,
    pub name: &'a str,
    pub army: String,
    /// Army and club.
    pub details: String,
    pub score: Option<i32>,
    pub has_won: bool,
    /// What this player reported, in words.
    pub report: Option<String>,
    /// The score sheet behind that report.
    pub reported_sheet: Option<Tally>,
}

impl<'a> GameView<'a> {
    pub fn new(tournament: &'a Tournament, game: &'a Game) -> Self {
        let describe = |outcome: &Outcome| {
            describe_outcome(outcome, tournament.roster.name(game.a), tournament.roster.name(game.b))
        };
        let tally = |sheet: Option<&Report>| sheet.map(|sheet| Tally::new(tournament, game, sheet));
        let outcome = game.reports.outcome();
        let [a, b] = Seat::BOTH.map(|seat| {
            let id = game.player(seat);
            let player = tournament.roster.get(id);
            let army =
                player.map(|player| player.army_name(&tournament.pack, game.army(seat))).unwrap_or_default();
            SeatView {
                key: seat.pick("a", "b"),
                id,
                name: tournament.roster.name(id),
                details: joined(&[army.as_str(), player.map_or("", Player::club)]),
                army,
                score: outcome.map(|outcome| outcome.score(seat).vp),
                has_won: outcome.is_some_and(|outcome| outcome.verdict(seat) == Verdict::Win),
                reported_sheet: tally(game.reports.claim(seat).and_then(|claim| claim.sheet.as_ref())),
                report: game.reports.claim(seat).map(|claim| describe(&claim.outcome)),
            }
        });
        let table = tournament.table_of(game);
        Self {
            game,
            table_name: table.name.unwrap_or_default(),
            terrain: table.terrain.unwrap_or_default(),
            a,
            b,
            result: outcome.map(describe).unwrap_or_default(),
            sheet: tally(game.sheet()),
            remarks: Remarks::default(),
        }
    }

    /// Every game of a round, with its remarks.
    pub fn all(tournament: &'a Tournament, round: &'a Round, review: &Review) -> Vec<Self> {
        let explained = round.games().zip(review.games.iter().cloned());
        explained.map(|(game, remarks)| Self { remarks, ..Self::new(tournament, game) }).collect()
    }

    /// A player's own score comes first, as it does wherever it is told to them.
    pub fn seats_from(&self, viewer: Option<PlayerId>) -> [&SeatView<'a>; 2] {
        if viewer == Some(self.b.id) { [&self.b, &self.a] } else { self.seats() }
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

/// An `<svg>` element.
pub fn qr_code(link: &str) -> Result<String> {
    let image = QrCode::new(link).map_err(Error::internal)?.render::<svg::Color<'_>>().build();
    Ok(image.find("<svg").map_or("", |start| &image[start..]).to_owned())
}
