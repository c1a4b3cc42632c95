//! The team matches that the rows of a file make.

use std::collections::{HashMap, HashSet};

use super::match_rows::{BenchedSquad, Forfeit, MatchRows, OwnRow, Said};
use super::results::{GameChange, ResultRow};
use super::{Applied, Effect, placed_differently, table_taken};
use crate::ids::{EntryId, NewIds};
use crate::refusal::{Refusal, Result};
use crate::scoring::Seat;
use crate::teams::Exchange;
use crate::tournament::Tournament;
use crate::tournament::draw::Pair;
use crate::tournament::game::GameKind;
use crate::tournament::match_ups::MatchMaker;
use crate::tournament::matches::Match;
use crate::tournament::round::{Benched, Round};
use crate::tournament::table::MOST_TABLES;
use crate::tournament::team_match::{Spot, TeamMatch};

/// Brings one round's matches into line with the rows.
struct Maker<'a> {
    tournament: &'a Tournament,
    boards: MatchMaker<'a>,
    imported: &'a mut Applied<GameChange>,
    ids: &'a mut NewIds,
}

/// Gives `round` the matches and boards that the rows need. Returns the rows that are left: the players' games,
/// and the teams that have no match.
pub(super) fn take_rows(
    tournament: &Tournament,
    round: &mut Round,
    rows: &[ResultRow],
    imported: &mut Applied<GameChange>,
    ids: &mut NewIds,
) -> Result<Vec<ResultRow>> {
    if tournament.event.settings.teams.is_none() {
        return Ok(rows.to_vec());
    }
    let MatchRows { matches, squads, others, .. } = MatchRows::read(tournament, round, rows)?;
    let mut maker: Maker<'_> = Maker { tournament, boards: tournament.match_maker(round), imported, ids };
    let placed: HashSet<EntryId> = round.placed();
    let mut new: Vec<&Said> = Vec::new();
    for said in &matches {
        let Pair { a, b } = said.teams;
        let number: u32 = round.number;
        let done: Result<()> =
            match round.team_matches_mut().find(|own| own.seat_of(a).and(own.seat_of(b)).is_some()) {
                Some(teams) => maker.fill(teams, said, false),
                None => check_free(tournament, number, &placed, said.teams).map(|()| new.push(said)),
            };
        done.map_err(|fault| Refusal::in_row(said.row, fault))?;
    }
    // The matches that name their tables have first claim on them.
    let (numbered, rest): (Vec<&Said>, Vec<&Said>) =
        new.into_iter().partition(|said| said.tables().next().is_some());
    maker.add(round, &numbered)?;
    maker.add(round, &rest)?;
    squads.into_iter().for_each(|squad| maker.take_squad(round, squad));
    Ok(others)
}

fn check_free(tournament: &Tournament, round: u32, placed: &HashSet<EntryId>, teams: Pair) -> Result<()> {
    for team in [teams.a, teams.b] {
        let name: &str = tournament.roster.with_place(team)?.name();
        if placed.contains(&team) {
            return Err(placed_differently(round, name));
        }
    }
    Ok(())
}

impl Maker<'_> {
    fn add(&mut self, round: &mut Round, new: &[&Said]) -> Result<()> {
        if new.is_empty() {
            return Ok(());
        }
        let pairs: Vec<Pair> = new.iter().map(|said| said.teams).collect();
        let mut taken: HashSet<u32> = round.matches.iter().flat_map(Match::tables).copied().collect();
        for said in new {
            if let Some(table) =
                said.games.iter().filter_map(|game| game.1).find(|table| !taken.insert(*table))
            {
                return Err(Refusal::in_row(said.row, table_taken(round.number, table)));
            }
        }
        for (met, said) in self.tournament.seated(round, &pairs, self.ids).into_iter().zip(new) {
            let Match::Teams(mut teams) = met else { continue };
            self.fill(&mut teams, said, true).map_err(|fault| Refusal::in_row(said.row, fault))?;
            self.take_tables(&mut teams, said, &mut taken)
                .map_err(|fault| Refusal::in_row(said.row, fault))?;
            round.matches.push(Match::Teams(teams));
        }
        Ok(())
    }

    fn fill(&mut self, teams: &mut TeamMatch, said: &Said, is_new: bool) -> Result<()> {
        let has_game = |pair: Pair| {
            teams.games.iter().any(|game| game.seat_of(pair.a).and(game.seat_of(pair.b)).is_some())
        };
        let has_boards: bool = said.games.iter().all(|(pair, _)| has_game(*pair))
            && said.forfeits.iter().all(|forfeit| has_forfeit(teams, forfeit));
        if !has_boards && !is_new && !teams.state.boards.is_empty() {
            return Err(Refusal::invalid(format!(
                "{} already have other games in round {}. Correct the rows, or the match on its page.",
                self.tournament.roster.names(&[teams.a, teams.b]),
                teams.round
            )));
        }
        // The boards that a new match has by the event's rule give way to the file's.
        let sets_boards: bool = !has_boards || (is_new && said.spots().next().is_some());
        if sets_boards {
            self.set_boards(teams, said)?;
        }
        for forfeit in &said.forfeits {
            let result: String = match forfeit.spot {
                Spot::Plays(_) => Benched::ForfeitWin.label(),
                Spot::Left(_) => Benched::Retired.label(),
                Spot::Missing(_) | Spot::Empty => Benched::NoShow.label(),
            };
            let effect: Effect = if sets_boards { Effect::Added } else { Effect::Unchanged };
            let named: Vec<EntryId> = forfeit.spots().filter_map(Spot::player).collect();
            self.note(effect, forfeit.row, teams.round, &named, result);
        }
        if let Some(own) = said.own_row {
            self.take_own_row(teams, own, is_new);
        }
        Ok(())
    }

    fn set_boards(&mut self, teams: &mut TeamMatch, said: &Said) -> Result<()> {
        let spots: Vec<Spot> = said.spots().collect();
        self.set_squads(teams, &spots);
        let mut pairs: Vec<Pair> = said.games.iter().map(|(pair, _)| *pair).collect();
        for forfeit in &said.forfeits {
            let named = forfeit.spot.player().zip(forfeit.against.and_then(Spot::player));
            pairs.extend(named.map(|(a, b)| Pair { a, b }));
        }
        // Whoever loses by forfeit is seated like any opponent, and only then marked as missing.
        let (losers, alone): (Vec<Spot>, Vec<Spot>) = (
            said.forfeits.iter().filter_map(|forfeit| forfeit.against).collect(),
            said.forfeits.iter().filter(|forfeit| forfeit.against.is_none()).map(|own| own.spot).collect(),
        );
        mark(teams, &alone);
        let positions: Vec<[usize; 2]> = self.tournament.positions_for(teams, &pairs)?;
        mark(teams, &losers);
        (teams.state.boards, teams.state.exchange, teams.state.proposal) =
            (Vec::new(), Exchange::default(), None);
        self.boards.set_boards(teams, &positions, self.ids);
        if let Some(forfeit) = said.forfeits.iter().find(|forfeit| !has_forfeit(teams, forfeit)) {
            return Err(Refusal::invalid(format!(
                "The forfeit in row {} does not fit the match’s other rows. Give one row for each of its {} games.",
                forfeit.row,
                teams.size()
            )));
        }
        Ok(())
    }

    /// Each squad becomes those whom the file names for it, whatever has become of them since. If the file may have
    /// left a game out, the squad stays as it is, and the match is refused for lacking that game.
    fn set_squads(&self, teams: &mut TeamMatch, spots: &[Spot]) {
        let (roster, size) = (&self.tournament.roster, teams.size());
        let named: [Vec<Spot>; 2] = Seat::BOTH.map(|seat| {
            let members = roster.members(teams.team(seat)).map(|member| member.id);
            members
                .filter(|id| spots.iter().any(|spot| spot.player() == Some(*id)))
                .map(Spot::Plays)
                .collect()
        });
        let has_every_board: bool = named.iter().any(|squad| squad.len() == size);
        for (seat, mut squad) in Seat::BOTH.into_iter().zip(named) {
            let has_everyone: bool = squad.len() >= roster.available(teams.team(seat)).count();
            if (has_every_board || has_everyone) && squad.len() <= size {
                squad.resize(size, Spot::Empty);
                teams.squad_mut(seat).copy_from_slice(&squad);
            }
        }
    }

    fn take_own_row(&mut self, teams: &mut TeamMatch, own: OwnRow, is_new: bool) {
        let mut winner: Option<EntryId> = own.winner;
        if winner.take_if(|_| teams.state.details.kind != GameKind::Knockout).is_some() {
            let remark: &str =
                "Outside a knockout a match’s winner follows from its games, so it was not read.";
            self.imported.remarks.push((own.row, remark.to_owned()));
        }
        let earlier: Option<Seat> = teams.state.winner;
        teams.state.winner = winner.and_then(|team| teams.seat_of(team)).or(earlier);
        let effect: Effect = match is_new {
            true => Effect::Added,
            false if teams.state.winner != earlier => Effect::Updated,
            false => Effect::Unchanged,
        };
        let result: String = match winner {
            Some(team) => format!("Won by {}, if its games end level", self.tournament.roster.name(team)),
            None => "A match".to_owned(),
        };
        self.note(effect, own.row, teams.round, &[teams.a, teams.b], result);
    }

    fn take_squad(&mut self, round: &mut Round, BenchedSquad { team, why, players }: BenchedSquad) {
        let squad: Vec<EntryId> = players.iter().map(|(_, player)| *player).collect();
        let earlier: Option<&Vec<EntryId>> =
            round.benched_squads.iter().find(|(own, _)| *own == team).map(|(_, squad)| squad);
        let effect: Effect = match earlier {
            None => Effect::Added,
            Some(own) if own.len() == squad.len() && own.iter().all(|id| squad.contains(id)) => {
                Effect::Unchanged
            }
            Some(_) => Effect::Updated,
        };
        for (row, player) in players {
            self.note(effect, row, round.number, &[player], why.label());
        }
        if effect != Effect::Unchanged {
            round.benched_squads.retain(|(own, _)| *own != team);
            round.benched_squads.push((team, squad));
        }
    }

    fn note(&mut self, effect: Effect, row: usize, round: u32, named: &[EntryId], result: String) {
        let mut names = named.iter().map(|id| self.tournament.roster.name(*id).to_owned());
        let (a, b): (String, Option<String>) = (names.next().unwrap_or_default(), names.next());
        self.imported.rows.push((effect, GameChange { row, round, table: None, a, b, result, was: None }));
    }

    /// Moves each game of a new match to the table that its row names, and its other boards to the free ones beside.
    fn take_tables(&self, teams: &mut TeamMatch, said: &Said, taken: &mut HashSet<u32>) -> Result<()> {
        let Some(last) = said.tables().max() else { return Ok(()) };
        let mut moves: HashMap<u32, u32> = HashMap::new();
        for (pair, table) in &said.games {
            let game = teams.games.iter().find(|game| game.seat_of(pair.a).is_some());
            moves.extend(game.map(|game| game.table).zip(*table));
        }
        let first: Option<u32> = said.own_row.and_then(|own| own.table);
        let first: u32 = first.unwrap_or(last.saturating_sub(teams.size() as u32) + 1);
        for &from in &teams.state.tables {
            if moves.contains_key(&from) {
                continue;
            }
            let mut open =
                (first..=MOST_TABLES).chain(1..first).filter(|to| !self.tournament.table(*to).closed);
            let to: u32 = open.find(|to| taken.insert(*to)).ok_or_else(|| {
                Refusal::invalid("There are not enough tables for this match. Open some that are closed.")
            })?;
            moves.insert(from, to);
        }
        teams.renumber_tables(|table| moves.get(&table).copied().unwrap_or(table));
        Ok(())
    }
}

fn mark(teams: &mut TeamMatch, spots: &[Spot]) {
    for spot in spots {
        if let Some((seat, position)) = spot.player().and_then(|player| teams.position_of(player)) {
            teams.squad_mut(seat)[position] = *spot;
        }
    }
}

/// It is all one whether the loser is missing or has dropped.
fn has_forfeit(teams: &TeamMatch, forfeit: &Forfeit) -> bool {
    let key = |spot: Spot| (spot.player(), spot.present());
    let mut boards = teams.forfeits().map(|board| teams.spots_at(board).map(key));
    boards.any(|board| forfeit.spots().all(|spot| board.contains(&key(spot))))
}
