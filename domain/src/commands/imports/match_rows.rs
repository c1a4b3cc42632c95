//! What the rows of a file say of each team match. Most name players, and a match follows from their teams.

use std::collections::HashMap;

use super::State;
use super::results::{Placement, ResultRow};
use crate::ids::EntryId;
use crate::refusal::{Refusal, Result};
use crate::scoring::Winner;
use crate::tournament::Tournament;
use crate::tournament::draw::Pair;
use crate::tournament::entry::Entry;
use crate::tournament::match_ups::does_not_play;
use crate::tournament::round::{Benched, Round};
use crate::tournament::team_match::Spot;

/// What a file says of one match.
pub(super) struct Said {
    /// The first to name it.
    pub row: usize,
    pub teams: Pair,
    pub games: Vec<(Pair, Option<u32>)>,
    pub forfeits: Vec<Forfeit>,
    pub own_row: Option<OwnRow>,
}

/// A board with no game.
pub(super) struct Forfeit {
    pub row: usize,
    pub spot: Spot,
    /// The loser, if the row names both.
    pub against: Option<Spot>,
}

/// A row that names the two teams themselves.
#[derive(Clone, Copy)]
pub(super) struct OwnRow {
    pub row: usize,
    /// The first of the match's.
    pub table: Option<u32>,
    pub winner: Option<EntryId>,
}

/// The players whom the rows give the bye or the absence of their team.
pub(super) struct BenchedSquad {
    pub team: EntryId,
    pub why: Benched,
    /// Each with their row.
    pub players: Vec<(usize, EntryId)>,
}

/// The rows of one round, sorted out.
pub(super) struct MatchRows<'a> {
    tournament: &'a Tournament,
    round: &'a Round,
    pub matches: Vec<Said>,
    /// The place of each team's match among them.
    places: HashMap<EntryId, usize>,
    pub squads: Vec<BenchedSquad>,
    /// The players' games, and the teams that have no match. They are taken as in any event.
    pub others: Vec<ResultRow>,
}

impl<'a> MatchRows<'a> {
    pub(super) fn read(tournament: &'a Tournament, round: &'a Round, rows: &[ResultRow]) -> Result<Self> {
        let (matches, places, squads, others) = Default::default();
        let mut read: Self = Self { tournament, round, matches, places, squads, others };
        // A row of one player does not say where their team is, so those come last.
        let is_of_one = |row: &&ResultRow| match row.placement.players()[..] {
            [one] => tournament.roster.team(*one).is_err(),
            _ => false,
        };
        let (of_one, rest): (Vec<&ResultRow>, Vec<&ResultRow>) = rows.iter().partition(is_of_one);
        for row in rest.into_iter().chain(of_one) {
            read.take(row).map_err(|fault| Refusal::in_row(row.row, fault))?;
        }
        Ok(read)
    }

    fn take(&mut self, row: &ResultRow) -> Result<()> {
        let named: Vec<EntryId> = row.placement.players().into_iter().copied().collect();
        let teams: usize = named.iter().filter(|id| self.tournament.roster.team(**id).is_ok()).count();
        match row.placement {
            Placement::Game { table, a, b, ref state } if teams == 2 => {
                let own: OwnRow = OwnRow { row: row.row, table, winner: named_winner(state, a, b)? };
                self.match_of(row.row, a, b)?.own_row = Some(own);
            }
            _ if teams == named.len() => self.others.push(row.clone()),
            _ if teams > 0 => {
                let names: String = self.tournament.roster.names(&named);
                return Err(Refusal::invalid(format!(
                    "{names} are a player and a team. Name two players, or two teams."
                )));
            }
            Placement::Game { table, a, b, .. } => {
                self.match_of(row.row, a, b)?.games.push((Pair { a, b }, table));
                self.others.push(row.clone());
            }
            Placement::Walkover { winner, loser, has_dropped } => {
                let against: Option<Spot> =
                    Some(if has_dropped { Spot::Left(loser) } else { Spot::Missing(loser) });
                let forfeit: Forfeit = Forfeit { row: row.row, spot: Spot::Plays(winner), against };
                self.match_of(row.row, winner, loser)?.forfeits.push(forfeit);
            }
            Placement::NoGame { player, reason } => self.take_forfeit(row.row, player, reason)?,
            Placement::Rest { player } => self.take_forfeit(row.row, player, Benched::SitsOut)?,
        }
        Ok(())
    }

    fn take_forfeit(&mut self, row: usize, player: EntryId, reason: Benched) -> Result<()> {
        let team: EntryId = self.team_of(player)?;
        if let Some(why) = self.benched(team).filter(|why| why.scores_players()) {
            return self.take_benched(row, player, reason, BenchedSquad { team, why, players: Vec::new() });
        }
        let [name, team_name] = [player, team].map(|id| self.tournament.roster.name(id));
        let in_file =
            self.places.get(&team).map(|place| self.matches[*place].teams).map(|own| [own.a, own.b]);
        let Some([a, b]) = in_file.or_else(|| Some(self.round.match_of(team)?.0.entrants())) else {
            return Err(Refusal::invalid(format!(
                "{name} plays for {team_name}, who have no match in round {}. For the team’s bye or absence, \
                 give one row with the team and no player.",
                self.round.number
            )));
        };
        let spot: Spot = match reason {
            Benched::Retired => Spot::Left(player),
            Benched::NoShow => Spot::Missing(player),
            _ if reason.is_bye() => Spot::Plays(player),
            _ => {
                return Err(Refusal::invalid(format!(
                    "{name} has no game in a match, and so wins by forfeit or is absent. Give one of those, or \
                     for a reserve delete the row."
                )));
            }
        };
        self.match_of(row, a, b)?.forfeits.push(Forfeit { row, spot, against: None });
        Ok(())
    }

    /// By the file, or else by the round as it is.
    fn benched(&self, team: EntryId) -> Option<Benched> {
        let said = self.others.iter().find_map(|row| match row.placement {
            Placement::NoGame { player, reason } if player == team => Some(reason),
            Placement::Walkover { winner, .. } if winner == team => Some(Benched::ForfeitWin),
            Placement::Walkover { loser, .. } if loser == team => Some(Benched::NoShow),
            _ => None,
        });
        said.or_else(|| self.round.benched(team))
    }

    /// `empty` is the squad of their team, for the first of its rows.
    fn take_benched(
        &mut self,
        row: usize,
        player: EntryId,
        reason: Benched,
        empty: BenchedSquad,
    ) -> Result<()> {
        let [name, team]: [&str; 2] = [player, empty.team].map(|id| self.tournament.roster.name(id));
        if !reason.scores_players() || reason.is_bye() != empty.why.is_bye() {
            return Err(Refusal::invalid(format!(
                "{name} plays for {team}, who have “{}” in this round. Give the same, or delete the row.",
                empty.why.label()
            )));
        }
        let known: Option<usize> = self.squads.iter().position(|squad| squad.team == empty.team);
        let place: usize = known.unwrap_or(self.squads.len());
        if known.is_none() {
            self.squads.push(empty);
        }
        let (players, size) =
            (&mut self.squads[place].players, self.tournament.event.settings.games_in_a_match());
        if players.len() == size || players.iter().any(|(_, other)| *other == player) {
            return Err(Refusal::invalid(format!(
                "{team} field {size} players, and each has one row. Delete the rows of reserves, and any repeat."
            )));
        }
        players.push((row, player));
        Ok(())
    }

    fn team_of(&self, id: EntryId) -> Result<EntryId> {
        let entry: &Entry = self.tournament.roster.with_place(id)?;
        if entry.is_team() {
            return Ok(id);
        }
        match entry.team() {
            Some(team) if entry.plays() => Ok(team),
            Some(_) => Err(does_not_play(entry)),
            None => Err(Refusal::invalid(format!("{} is in no team. Put them in one first.", entry.name()))),
        }
    }

    /// That between two teams, or between the teams of two players.
    fn match_of(&mut self, row: usize, a: EntryId, b: EntryId) -> Result<&mut Said> {
        let teams: Pair = Pair { a: self.team_of(a)?, b: self.team_of(b)? };
        let roster = &self.tournament.roster;
        if teams.a == teams.b {
            let (names, team): (String, &str) = (roster.names(&[a, b]), roster.name(teams.a));
            return Err(Refusal::invalid(format!(
                "{names} both play for {team}. A game is between one player of each team."
            )));
        }
        let (team, place): (EntryId, usize) =
            match [teams.a, teams.b].map(|team| self.places.get(&team).copied()) {
                [Some(of_a), Some(of_b)] if of_a == of_b => return Ok(&mut self.matches[of_a]),
                [Some(place), _] => (teams.a, place),
                [_, Some(place)] => (teams.b, place),
                [None, None] => {
                    let place: usize = self.matches.len();
                    self.places.extend([(teams.a, place), (teams.b, place)]);
                    self.matches.push(Said {
                        row,
                        teams,
                        games: Vec::new(),
                        forfeits: Vec::new(),
                        own_row: None,
                    });
                    return Ok(&mut self.matches[place]);
                }
            };
        Err(Refusal::invalid(format!(
            "{} meet another team in row {}, and have one match in a round. Correct one of the rows.",
            roster.name(team),
            self.matches[place].row
        )))
    }
}

impl Said {
    /// Everyone whom the rows put in either squad.
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> {
        let in_games = self.games.iter().flat_map(|(pair, _)| [pair.a, pair.b]).map(Spot::Plays);
        in_games.chain(self.forfeits.iter().flat_map(Forfeit::spots))
    }

    pub(super) fn tables(&self) -> impl Iterator<Item = u32> {
        self.games.iter().filter_map(|(_, table)| *table).chain(self.own_row.and_then(|own| own.table))
    }
}

impl Forfeit {
    pub(super) fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        [self.spot].into_iter().chain(self.against)
    }
}

fn named_winner(state: &State, a: EntryId, b: EntryId) -> Result<Option<EntryId>> {
    let State::Played(given, _) = state else { return Ok(None) };
    if given.a.vp.is_some() || given.conceded.is_some() {
        return Err(Refusal::invalid(
            "A match’s score follows from its games. Give a row for each game, with its two players.",
        ));
    }
    Ok(given.winner.and_then(Winner::seat).map(|seat| seat.pick(a, b)))
}
