//! One of a player's games, as they see it on their own page.

use adjutant_domain::scoring::{Outcome, Seat};
use adjutant_domain::time;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::outcome::{describe_outcome, outcome_remarks};
use adjutant_domain::tournament::round::Round;
use chrono::Utc;

use crate::web::game::Tally;
use crate::web::page::EventPage;
use crate::web::views::{GameView, SeatView};

pub struct OwnGame<'a> {
    pub view: GameView<'a>,
    pub seat: Seat,
    pub has_scenario: bool,
    pub has_sheet: bool,
    /// Whether the set-up still has steps to take.
    pub is_setting_up: bool,
    /// In a league: the last day for it, and how to reach the opponent.
    pub play_by: Option<String>,
    pub is_overdue: bool,
    pub contact: Option<&'a str>,
}

pub fn own_games<'a>(
    tournament: &'a Tournament,
    player: &Entry,
    found: Vec<(&'a Round, &'a Game, Seat)>,
) -> Vec<OwnGame<'a>> {
    let mut games: Vec<OwnGame<'a>> = Vec::new();
    for (round, game, seat) in found {
        games.push(OwnGame {
            view: GameView::new(tournament, game),
            seat,
            has_scenario: tournament.has_scenario(round),
            has_sheet: false,
            is_setting_up: false,
            play_by: tournament.play_by(game).map(time::describe_date),
            is_overdue: tournament.is_overdue(game, Utc::now()),
            contact: tournament
                .all_fielded(game, seat.other())
                .into_iter()
                .find_map(|(other, _)| tournament.contact_for(player.id, other.id)),
        });
    }
    games
}

impl<'a> OwnGame<'a> {
    /// The sheet behind the scores that they are being shown or asked to agree to, and whose it is.
    pub fn sheet(&self) -> Option<(&'static str, &Tally)> {
        let (whose, sheet) = match self.opponent().report {
            _ if self.view.is_confirmed() => ("The score sheet", &self.view.sheet),
            Some(_) => ("Your opponent’s sheet", &self.opponent().reported_sheet),
            None => ("Your sheet", &self.own().reported_sheet),
        };
        Some((whose, sheet.as_ref()?))
    }

    pub fn own(&self) -> &SeatView<'a> {
        self.seat.pick(&self.view.a, &self.view.b)
    }

    pub fn opponent(&self) -> &SeatView<'a> {
        self.seat.pick(&self.view.b, &self.view.a)
    }

    pub fn confirmed(&self) -> String {
        self.view.game.reports.outcome().map(|outcome| self.in_words(outcome)).unwrap_or_default()
    }

    pub fn reported_by(&self, seat: Seat) -> Option<String> {
        self.view.game.reports.claim(seat).map(|claim| self.in_words(&claim.outcome))
    }

    /// Names each score's owner, since a bare "7–2" is easy to agree to the wrong way round.
    fn in_words(&self, outcome: &Outcome) -> String {
        let (scoring, [a, b]) = (self.view.form().scoring(), self.view.names());
        if !scoring.score.used {
            return describe_outcome(outcome, scoring, a, b);
        }
        let (own, theirs) = (outcome.score(self.seat).vp, outcome.score(self.seat.other()).vp);
        let remarks: String = match self.seat {
            Seat::A => outcome_remarks(outcome, scoring, a, b),
            Seat::B => outcome_remarks(&outcome.clone().swapped(), scoring, b, a),
        };
        format!("{own} to you, {theirs} to {}{remarks}", self.opponent().name)
    }

    /// Whether a league's game should be unfolded: it needs an answer, or its form was just refused.
    pub fn needs_attention(&self, page: &EventPage) -> bool {
        let was_sent: bool =
            page.problem.is_some() && page.request.path().contains(&format!("/games/{}/", self.view.game.id));
        was_sent || (self.opponent().report.is_some() && !self.view.is_confirmed())
    }

    pub fn can_report(&self) -> bool {
        self.view.game.reports.is_open_to(self.seat)
    }
}
