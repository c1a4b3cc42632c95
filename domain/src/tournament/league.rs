//! How far a league has got, and what is overdue.

use chrono::{DateTime, NaiveDate, Utc};

use super::Tournament;
use super::game::{Game, GameKind};
use super::matches::Match;
use super::round::Round;
use crate::ids::EntryId;
use crate::text;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub games: usize,
    /// By a result or a walkover.
    pub settled: usize,
    /// Of the rest, those for which a player has sent a report.
    pub reported: usize,
}

impl Tournament {
    /// The rounds of the league that is being played. Empty if none is.
    pub fn league(&self) -> &[Round] {
        let stage: u32 = self.current_stage();
        if self.event.settings.format(stage).is_league() { self.published_of(stage) } else { &[] }
    }

    pub fn league_progress(&self, rounds: &[Round]) -> Progress {
        let walkovers: usize =
            rounds.iter().flat_map(Round::walkovers).count() * self.event.settings.games_in_a_match();
        let mut progress: Progress = Progress { games: walkovers, settled: walkovers, reported: 0 };
        for teams in rounds.iter().flat_map(Round::team_matches) {
            progress.games += teams.size() - teams.games.len();
            progress.settled += teams.forfeits().count();
        }
        for game in rounds.iter().flat_map(Round::games) {
            progress.games += 1;
            if game.reports.confirmed.is_some() {
                progress.settled += 1;
            } else if game.has_reports() {
                progress.reported += 1;
            }
        }
        progress
    }

    /// What ending the league now would leave unplayed, in sentences.
    pub fn unplayed_in_league(&self) -> Option<String> {
        let Progress { games, settled, reported } = self.league_progress(self.league());
        let mut sentences: Vec<String> = Vec::new();
        match games - settled - reported {
            0 => {}
            1 => {
                sentences.push(format!("1 of the league’s {} was never played.", text::count(games, "game")))
            }
            never => sentences.push(format!("{never} of the league’s {games} games were never played.")),
        }
        if reported > 0 {
            let games: String = text::count(reported, "game");
            sentences
                .push(format!("The result of {games} is reported but not confirmed, so it does not count."));
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }

    /// The league's matches that are not over, the soonest first. Those with no date come last.
    pub fn left_to_play(&self) -> Vec<&Match> {
        let mut matches: Vec<&Match> = self.open_league_matches().collect();
        matches.sort_by_key(|met| self.match_due(met).unwrap_or(NaiveDate::MAX));
        matches
    }

    fn open_league_matches(&self) -> impl Iterator<Item = &Match> {
        let matches = self.league().iter().flat_map(|round| &round.matches);
        matches.filter(|met| !met.is_over() && !self.event.closed)
    }

    /// It has no date if all that is left of it is postponed.
    pub fn match_due(&self, met: &Match) -> Option<NaiveDate> {
        self.plans.get(&met.round()).filter(|_| !met.details().kind.has_table() && met.is_awaited())?.play_by
    }

    /// A postponed game has no date.
    pub fn play_by(&self, game: &Game) -> Option<NaiveDate> {
        let has_date: bool = game.details.kind == GameKind::League && !game.reports.postponed;
        self.plans.get(&game.round).filter(|_| has_date)?.play_by
    }

    pub fn is_overdue(&self, game: &Game, now: DateTime<Utc>) -> bool {
        !game.has_reports() && self.play_by(game).is_some_and(|date| date < self.today(now))
    }

    pub fn today(&self, now: DateTime<Utc>) -> NaiveDate {
        now.with_timezone(&self.event.settings.time_zone).date_naive()
    }

    /// It is only for an opponent, or an opposing captain, while their league match is still to be played.
    pub fn contact_for(&self, viewer: EntryId, player: EntryId) -> Option<&str> {
        let contact: &str = self.roster.get(player)?.details.contact.as_deref()?;
        let [own, other]: [EntryId; 2] = [viewer, player].map(|id| self.roster.drawn_as(id));
        let is_theirs = |game: &Game| game.seat_of(viewer).and(game.seat_of(player)).is_some();
        let is_captain: bool = self.roster.led_by(viewer).is_some();
        let mut open =
            self.open_league_matches().filter(|met| own != other && met.has(own) && met.has(other));
        open.any(|met| is_captain || met.games().iter().any(is_theirs)).then_some(contact)
    }
}
