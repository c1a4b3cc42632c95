//! What needs attention: results that are still out, rounds that were missed, and anything that is amiss.

use chrono::{DateTime, NaiveDate, Utc};

use super::Tournament;
use super::arrangement::Arrangement;
use super::entry::Entry;
use super::game::{Game, GameKind};
use super::round::{Benched, Place, Round};
use super::team_match::TeamMatch;
use crate::ids::{ArrangementId, EntryId, GameId};
use crate::pairing::Caution;
use crate::reporting::Status;
use crate::scoring::Seat;
use crate::text;

pub struct Warning {
    pub text: String,
    pub concerns: Concern,
}

/// The part of the event in which to fix it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Concern {
    Round(u32),
    Settings,
    /// The settings of the draw, such as sides and tables.
    Draw,
    Players,
    Teams,
    Factions,
    Match(GameId),
}

impl Tournament {
    /// Disputes first, then lone reports, then games in play, then those that are postponed.
    /// A league's games are among them only once they are reported or overdue.
    pub fn outstanding(&self, now: DateTime<Utc>) -> Vec<&Game> {
        let mut unconfirmed: Vec<&Game> = Vec::new();
        for round in self.published() {
            let is_current: bool = round.stage == self.current_stage() && !self.event.closed;
            let is_due = |game: &Game| game.has_reports() || (is_current && self.is_overdue(game, now));
            let games = round.games().filter(|game| game.details.kind != GameKind::League || is_due(game));
            unconfirmed.extend(games.filter(|game| game.reports.confirmed.is_none()));
        }
        unconfirmed.sort_by_key(|game| match game.reports.status() {
            Status::Disputed => 0,
            Status::Reported => 1,
            Status::Open => 2,
            Status::Postponed | Status::Confirmed => 3,
        });
        unconfirmed
    }

    /// The published matches whose teams have yet to settle who plays whom. A league's wait until they are begun.
    pub fn without_match_ups(&self) -> Vec<&TeamMatch> {
        let is_due = |teams: &TeamMatch| {
            teams.state.details.kind.has_table() || teams.has_begun() || teams.state.proposal.is_some()
        };
        let all = self.published().iter().flat_map(Round::team_matches);
        all.filter(|teams| !self.event.closed && !teams.has_all_boards() && is_due(teams)).collect()
    }

    /// The matches that a team's players are shown: this round's, then any other that is not over.
    pub fn current_matches_of(&self, team: EntryId) -> Vec<(&TeamMatch, Seat)> {
        let mut matches: Vec<(&TeamMatch, Seat)> = Vec::new();
        if self.event.closed {
            return matches;
        }
        for round in self.published() {
            let Place::Match(teams, seat) = round.place_of(team) else { continue };
            if self.format_of(round).is_league() {
                if round.stage == self.current_stage() && !teams.is_over() {
                    matches.push((teams, seat));
                }
            } else if round.number + 1 == self.coming_round() || !teams.is_over() {
                matches.insert(0, (teams, seat));
            }
        }
        matches
    }

    /// The games that a player is shown: this round's, then any earlier one that has no result.
    pub fn current_games_of(&self, player: EntryId) -> Vec<(&Round, &Game, Seat)> {
        let mut games: Vec<(&Round, &Game, Seat)> = Vec::new();
        if self.event.closed {
            return games;
        }
        for round in self.published().iter().rev() {
            if let Place::Table(game, seat) = round.place_of(self.roster.acts_as(player))
                && game.details.kind != GameKind::League
                && (round.number + 1 == self.coming_round() || game.reports.confirmed.is_none())
            {
                games.push((round, game, seat));
            }
        }
        games
    }

    /// A player's league games that they can still report, soonest first.
    pub fn league_games_of(&self, player: EntryId) -> Vec<(&Round, &Game, Seat)> {
        let mut games: Vec<(&Round, &Game, Seat)> = Vec::new();
        for round in self.league().iter().filter(|_| !self.event.closed) {
            if let Place::Table(game, seat) = round.place_of(self.roster.acts_as(player))
                && game.reports.is_open_to(seat)
            {
                games.push((round, game, seat));
            }
        }
        games.sort_by_key(|(_, game, _)| {
            (game.reports.postponed, self.play_by(game).unwrap_or(NaiveDate::MAX))
        });
        games
    }

    /// The published rounds for which a player can be given points, each with any that they have been given.
    pub fn rounds_missed_by(&self, player: &Entry) -> Vec<(&Round, Option<i32>)> {
        let mut missed: Vec<(&Round, Option<i32>)> = Vec::new();
        for round in
            self.published().iter().filter(|round| player.is_entrant() && self.format_of(round).is_swiss())
        {
            match round.place_of(player.id) {
                _ if self.lineup(round.stage).is_some_and(|lineup| !lineup.has(player.id)) => {}
                Place::Table(..) | Place::Match(..) => {}
                Place::Bench(why) if why.is_bye() => {}
                Place::Bench(Benched::Credit { points }) => missed.push((round, Some(points))),
                _ if player.takes_part() => missed.push((round, None)),
                _ => {}
            }
        }
        missed
    }

    /// Those that can still affect a draw.
    pub fn pending_arrangements(&self) -> impl Iterator<Item = &(ArrangementId, Arrangement)> {
        self.arrangements
            .iter()
            .filter(|(_, one)| one.round().is_none_or(|round| round >= self.coming_round()))
    }

    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings: Vec<Warning> = Vec::new();
        if let Some(round) = self.rounds.last() {
            let concerns: Concern = Concern::Round(round.number);
            warnings.extend(self.faults_of(round).into_iter().map(|text| Warning { text, concerns }));
        }
        for round in self.rounds.iter().filter(|round| round.stage == self.latest_stage()) {
            let mut texts: Vec<String> = Vec::from_iter(self.hindsight(round));
            if self.format_of(round).is_league() && round.number + 1 < self.next_round() {
                texts.extend(self.stranded(round).into_iter().map(|stranded| stranded.description));
            }
            warnings.extend(
                texts.into_iter().map(|text| Warning { text, concerns: Concern::Round(round.number) }),
            );
        }
        warnings.extend(self.left_out_of_bracket().map(|text| Warning { text, concerns: Concern::Round(1) }));
        for caution in self.cautions() {
            let concerns: Concern = match caution {
                Caution::TooFewPlayers => Concern::Players,
                Caution::TooManyRounds { .. } => Concern::Settings,
                Caution::UnevenSides { .. }
                | Caution::OpponentsRunOut { .. }
                | Caution::TooFewTables { .. } => Concern::Draw,
            };
            warnings.push(Warning { text: caution.describe(self.entrants().many()), concerns });
        }
        for level in self.level_matches() {
            warnings.push(Warning { text: self.lacks_winner(level), concerns: Concern::Match(level.id) });
        }
        warnings
            .extend(self.gaps_in_teams().into_iter().map(|text| Warning { text, concerns: Concern::Teams }));
        warnings.extend(self.without_a_side().map(|text| Warning { text, concerns: Concern::Players }));
        warnings.extend(self.unlisted_factions().map(|text| Warning { text, concerns: Concern::Factions }));
        if self.pack.years().is_some() && self.event.settings.period.is_none() {
            let text: &str = "Set the year and theatre: scenario modifiers and list budgets depend on them.";
            warnings.push(Warning { text: text.to_owned(), concerns: Concern::Settings });
        }
        warnings
    }

    fn faults_of(&self, round: &Round) -> Vec<String> {
        let mut faults: Vec<String> = self.review(round, true).blockers(round);
        let unpaired: Vec<&Entry> = self.unpaired(round);
        let is_knockout: bool = self.format_of(round).knockout().is_some();
        if !unpaired.is_empty() && (!round.published || round.is_in_play() || is_knockout) {
            let names: String = text::list(unpaired.iter().map(|player| player.name()));
            faults.push(format!("Unpaired in round {}: {names}.", round.number));
        }
        faults
    }

    /// Teams that are short, and players who have none.
    pub(super) fn gaps_in_teams(&self) -> Vec<String> {
        let mut short: Vec<String> = Vec::new();
        for team in self.roster.active().filter(|team| team.is_team() && self.short_by(team) > 0) {
            let needed: usize = self.event.settings.players_a_side();
            short.push(format!("{} ({} of {needed})", team.name(), needed - self.short_by(team)));
        }
        let lone: String = text::list(self.roster.lone().map(Entry::name));
        let mut gaps: Vec<String> = Vec::new();
        if !short.is_empty() && !self.event.closed {
            gaps.push(format!("Short of players: {}.", text::list(short)));
        }
        if !lone.is_empty() && !self.event.closed {
            gaps.push(format!("In no {}, and so not drawn: {lone}.", self.entrants().one()));
        }
        gaps
    }

    fn left_out_of_bracket(&self) -> Option<String> {
        self.event.settings.format(1).knockout().filter(|_| self.published().len() == 1)?;
        let names: String = text::list(self.latecomers().iter().map(|player| player.name()));
        (!names.is_empty()).then(|| {
            format!("Entered after the draw, and not in the bracket: {names}. Pair them with someone who has a bye.")
        })
    }

    /// Where sides are kept apart and others have one, a player with none has probably been overlooked.
    fn without_a_side(&self) -> Option<String> {
        let has_side = |player: &&Entry| player.armies().any(|(_, army)| army.side(&self.pack).is_some());
        let (with, without): (Vec<&Entry>, Vec<&Entry>) =
            self.roster.active_players().filter(|player| !player.details.spare).partition(has_side);
        let is_drawn_by_sides: bool =
            self.event.settings.pairing.opposite_sides && self.event.settings.has_swiss();
        if !is_drawn_by_sides || with.is_empty() || without.is_empty() {
            return None;
        }
        let names: String = text::list(without.iter().map(|player| player.name()));
        Some(format!("With no known side, {names} can be drawn against anyone."))
    }

    /// What players have typed that is not among the game's factions, each with who typed it.
    pub fn unlisted(&self) -> Vec<(&str, &Entry)> {
        let mut unlisted: Vec<(&str, &Entry)> = Vec::new();
        for player in self.roster.all().iter().filter(|player| player.takes_part() || player.is_waiting()) {
            let typed = player.details.armies.iter().filter_map(|army| army.nation.as_deref());
            unlisted
                .extend(typed.filter(|nation| self.pack.is_unlisted(nation)).map(|nation| (nation, player)));
        }
        unlisted
    }

    fn unlisted_factions(&self) -> Option<String> {
        let typed: String = text::list(
            self.unlisted().into_iter().map(|(nation, player)| format!("“{nation}” ({})", player.name())),
        );
        (!typed.is_empty()).then(|| format!("Not in the game’s list, and kept as typed: {typed}."))
    }
}
