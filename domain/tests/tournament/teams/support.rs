//! A team event whose players are capital letters. A team is its first player's letter in lower case.

pub use adjutant_domain::commands::matches::{MatchMove, Mover};
pub use adjutant_domain::commands::teams::{TeamDetails, TeamSignUp};
pub use adjutant_domain::scoring::Seat;
use adjutant_domain::scoring::{PointsScheme, Scoring};
pub use adjutant_domain::teams::{MatchUps, TeamRules};
pub use adjutant_domain::tournament::draw::Pair;
pub use adjutant_domain::tournament::team_match::{Spot, TeamMatch};
use serde_json::Value as Json;

pub use crate::support::*;

/// In place of a captain's letter.
pub const STAFF: &str = "";

impl Event {
    /// "ABC XYZ" is teams a and x, seeded in that order. A game gives 3, 1 or 0 points, and a match 2, 1 or 0.
    pub fn of_teams(teams: &str, rules: Json, stages: Json) -> Self {
        let mut event = Self::new("generic", |settings| {
            (settings.teams, settings.stages) = (Some(parsed(rules)), parsed(stages));
            settings.scoring = Scoring::under(PointsScheme::WinDrawLoss { win: 3, draw: 1, loss: 0 });
        });
        for (letters, seeding) in teams.split_whitespace().zip(1..) {
            let details = TeamDetails { seeding: Some(seeding), ..team(&letters[..1].to_lowercase()) };
            event.add_team(details, letters).unwrap();
        }
        event
    }

    pub fn swiss_teams(teams: &str, size: u32, match_ups: &str) -> Self {
        Self::teams_in("swiss", teams, size, match_ups)
    }

    pub fn teams_in(format: &str, teams: &str, size: u32, match_ups: &str) -> Self {
        let stages = if format == "swiss" { json!([]) } else { json!([{"format": format}]) };
        Self::of_teams(teams, json!({"size": size, "match_ups": match_ups}), stages)
    }

    /// Round 1 is published, with a against x.
    pub fn one_match(teams: &str, size: u32, match_ups: &str) -> Self {
        let mut event = Self::swiss_teams(teams, size, match_ups);
        event.pair(1, "ax");
        event
    }

    pub fn set_rules(&mut self, choose: impl FnOnce(&mut TeamRules)) -> Result<()> {
        self.set(|settings| choose(settings.teams.as_mut().unwrap()))
    }

    pub fn all_ids(&self, letters: &str) -> Vec<EntryId> {
        letters.chars().map(|letter| self.id(&letter.to_string())).collect()
    }

    pub fn add_team(&mut self, details: TeamDetails, newcomers: &str) -> Result<Entry> {
        self.run(|change| change.add_team(details, newcomers_of(newcomers)))
    }

    pub fn edit_team(&mut self, name: &str, edit: impl FnOnce(&mut TeamDetails)) -> Result<()> {
        let (id, mut details) = (self.id(name), self.details_of(name));
        edit(&mut details);
        self.run(|change| change.edit_team(id, details, Vec::new(), None))
    }

    pub fn details_of(&self, team: &str) -> TeamDetails {
        self.tournament().team_details(self.player(team))
    }

    pub fn recruit(&mut self, team: &str, newcomers: &str) -> Result<()> {
        let (id, details) = (self.id(team), self.details_of(team));
        self.run(|change| change.edit_team(id, details, newcomers_of(newcomers), None))
    }

    pub fn set_players(&mut self, team: &str, letters: &str) -> Result<()> {
        let players = self.all_ids(letters);
        self.edit_team(team, |details| details.players = players)
    }

    pub fn set_team_status(&mut self, team: &str, status: EntryStatus) -> Result<()> {
        self.edit_team(team, |details| details.status = status)
    }

    pub fn members(&self, team: &str) -> String {
        self.tournament().roster.members(self.id(team)).map(Entry::name).collect()
    }

    /// The match of a team, or of a player's team.
    pub fn met(&self, round: u32, name: &str) -> &TeamMatch {
        let team = self.tournament().roster.entrant_of(self.player(name)).id;
        self.round(round).team_matches().find(|teams| teams.seat_of(team).is_some()).unwrap()
    }

    /// The round in which two teams meet.
    pub fn round_of(&self, letters: &str) -> u32 {
        let [a, b] = self.ids(letters);
        let mut all = self.tournament().rounds.iter().flat_map(Round::team_matches);
        all.find(|teams| teams.seat_of(a).and(teams.seat_of(b)).is_some()).unwrap().round
    }

    /// "AX B- -Z": the boards of a team's match in the order of its seats, with a dash for whoever is not there.
    pub fn boards(&self, round: u32, team: &str) -> String {
        let teams = self.met(round, team);
        let seat = teams.seat_of(self.id(team)).unwrap();
        let name = |spot: Spot| spot.present().map_or("-", |id| self.tournament().roster.name(id));
        let boards = (0..teams.size()).filter_map(|position| teams.board_of(seat, position));
        let names =
            boards.map(|board| [seat, seat.other()].map(|own| name(teams.spot(own, board.position(own)))));
        names.map(|names| names.concat()).collect::<Vec<_>>().join(" ")
    }

    /// In the match of `name`, with the version that the match has now.
    pub fn make_move(&mut self, round: u32, name: &str, by: &str, chosen: MatchMove) -> Result<()> {
        self.move_as_of(self.met(round, name).version, round, name, by, chosen)
    }

    pub fn move_as_of(
        &mut self,
        seen: i64,
        round: u32,
        name: &str,
        by: &str,
        chosen: MatchMove,
    ) -> Result<()> {
        let by = if by == STAFF { Mover::Staff } else { Mover::Captain(self.id(by)) };
        let (id, background) = (self.met(round, name).id, self.background());
        self.run(|change| change.move_in_match(id, by, chosen, Some(seen), &background))
    }

    pub fn choice(&self, letters: &str) -> MatchMove {
        let teams = self.met(1, &letters[..1]);
        let seats = self.all_ids(letters).into_iter().map(|id| teams.position_of(id).unwrap().1 + 1);
        MatchMove::Choose { seats: seats.collect() }
    }

    /// In round 1.
    pub fn choose(&mut self, captain: &str, letters: &str) -> Result<()> {
        self.make_move(1, captain, captain, self.choice(letters))
    }

    /// Captains A and X choose in turn: "A V BC WX".
    pub fn exchange(&mut self, choices: &str) {
        for (letters, captain) in choices.split_whitespace().zip(["A", "X"].into_iter().cycle()) {
            self.choose(captain, letters).unwrap();
        }
    }

    pub fn games(&self, layout: &str) -> Vec<Pair> {
        layout.split_whitespace().map(|letters| self.ids(letters)).map(|[a, b]| Pair { a, b }).collect()
    }

    pub fn enter(&mut self, round: u32, by: &str, layout: &str) -> Result<()> {
        self.make_move(round, &layout[..1], by, MatchMove::Games { games: self.games(layout) })
    }

    pub fn field(&mut self, round: u32, by: &str, name: &str, seat: usize) -> Result<()> {
        self.make_move(round, name, by, MatchMove::Field { player: self.id(name), seat })
    }

    pub fn mark_missing(&mut self, round: u32, name: &str) -> Result<()> {
        self.make_move(round, name, STAFF, MatchMove::Missing { player: self.id(name) })
    }

    pub fn step_back(&mut self, round: u32, team: &str) -> Result<()> {
        self.make_move(round, team, STAFF, MatchMove::Back)
    }

    pub fn name_winner(&mut self, round: u32, team: &str) -> Result<()> {
        self.make_move(round, team, STAFF, MatchMove::Winner { team: self.id(team) })
    }

    /// Each of them wins their game 8–2.
    pub fn all_win(&mut self, round: u32, letters: &str) {
        for letter in letters.chars() {
            self.wins(round, &letter.to_string()).unwrap();
        }
    }

    /// "A3 X0", best first.
    pub fn players_totals(&self) -> String {
        let rows = self.tournament().player_standings().rows();
        rows.map(|(player, row)| format!("{}{}", player.name(), row.points)).collect::<Vec<_>>().join(" ")
    }

    pub fn figures(&self, team: &str) -> Vec<String> {
        self.row(team).tiebreaks.iter().map(ToString::to_string).collect()
    }

    pub fn desk_warnings(&self) -> String {
        self.tournament().warnings().into_iter().map(|warning| warning.text).collect::<Vec<_>>().join(" ")
    }
}

pub fn team(name: &str) -> TeamDetails {
    TeamDetails { name: text(name), ..TeamDetails::default() }
}

fn newcomers_of(letters: &str) -> Vec<Details> {
    letters.chars().map(|letter| named(&letter.to_string())).collect()
}
