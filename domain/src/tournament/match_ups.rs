//! Who plays whom within a team match: its boards, and the games that follow from them.

use std::cell::OnceCell;
use std::collections::HashMap;

use super::Tournament;
use super::draw::Pair;
use super::entry::Entry;
use super::game::{Game, GameDetails};
use super::roster::Roster;
use super::round::Round;
use super::standings::Standings;
use super::team_match::{Board, MatchState, Spot, TeamMatch};
use crate::ids::{EntryId, GameId, NewIds};
use crate::pairing::{self, Contender, Pairing};
use crate::refusal::{Refusal, Result};
use crate::scoring::Seat;
use crate::teams::{Exchange, MatchUps};
use crate::text;

/// Makes the boards and games of one round's matches.
pub(crate) struct MatchMaker<'a> {
    tournament: &'a Tournament,
    round: u32,
    opposite_sides: bool,
    /// In the players' standings before the round.
    places: OnceCell<HashMap<EntryId, u32>>,
}

impl Tournament {
    pub(crate) fn match_maker(&self, round: &Round) -> MatchMaker<'_> {
        MatchMaker {
            tournament: self,
            round: round.number,
            opposite_sides: round.opposite_sides,
            places: OnceCell::new(),
        }
    }

    pub fn match_ups(&self) -> MatchUps {
        self.event.settings.teams.as_ref().map_or(MatchUps::Seats, |rules| rules.match_ups)
    }

    /// The positions that play each other, given a match's games by their players. A reserve who is named takes
    /// the spot of someone who is not. Whoever is left over wins by forfeit, so the other team must be short.
    pub(crate) fn positions_for(&self, teams: &mut TeamMatch, games: &[Pair]) -> Result<Vec<[usize; 2]>> {
        let games: Vec<Pair> = games.iter().map(|game| self.facing(teams, *game)).collect::<Result<_>>()?;
        if games.len() > teams.size() {
            let (size, count): (usize, usize) = (teams.size(), games.len());
            return Err(Refusal::invalid(format!(
                "A match has {size} games, and not {count}. Leave some out."
            )));
        }
        let of_a: Vec<usize> = self.give_spots(teams, Seat::A, games.iter().map(|game| game.a).collect())?;
        let of_b: Vec<usize> = self.give_spots(teams, Seat::B, games.iter().map(|game| game.b).collect())?;
        let rest = |seat: Seat, named: &[usize]| -> Vec<usize> {
            let mut rest: Vec<usize> =
                (0..teams.size()).filter(|position| !named.contains(position)).collect();
            // Those of one team who are here come first, and those of the other come last.
            rest.sort_by_key(|position| teams.spot(seat, *position).present().is_some() == (seat == Seat::B));
            rest
        };
        let forfeits: Vec<[usize; 2]> =
            rest(Seat::A, &of_a).into_iter().zip(rest(Seat::B, &of_b)).map(<[usize; 2]>::from).collect();
        for &positions in &forfeits {
            if let Some(Pair { a, b }) = teams.pair_for(positions) {
                let names: String = self.roster.names(&[a, b]);
                return Err(Refusal::invalid(format!(
                    "{names} have no game. Give every player of the match one."
                )));
            }
        }
        Ok(of_a.into_iter().zip(of_b).map(<[usize; 2]>::from).chain(forfeits).collect())
    }

    /// The same game, with the player of the match's first team first.
    fn facing(&self, teams: &TeamMatch, game: Pair) -> Result<Pair> {
        let seat_of = |id: EntryId| -> Result<Seat> {
            let player: &Entry = self.roster.named(id)?;
            player.team().and_then(|team| teams.seat_of(team)).ok_or_else(|| {
                let (name, a, b) = (player.name(), self.roster.name(teams.a), self.roster.name(teams.b));
                Refusal::invalid(format!(
                    "{name} plays for neither {a} nor {b}. Choose one of their players."
                ))
            })
        };
        match (seat_of(game.a)?, seat_of(game.b)?) {
            (Seat::A, Seat::B) => Ok(game),
            (Seat::B, Seat::A) => Ok(Pair { a: game.b, b: game.a }),
            (seat, _) => Err(Refusal::invalid(format!(
                "{} and {} both play for {}. A game is between one player of each team.",
                self.roster.name(game.a),
                self.roster.name(game.b),
                self.roster.name(teams.team(seat))
            ))),
        }
    }

    /// Returns their positions. There must be no more of them than the squad has spots.
    fn give_spots(&self, teams: &mut TeamMatch, seat: Seat, named: Vec<EntryId>) -> Result<Vec<usize>> {
        let mut positions: Vec<usize> = Vec::new();
        for (index, &player) in named.iter().enumerate() {
            if named[..index].contains(&player) {
                let name: &str = self.roster.name(player);
                return Err(Refusal::invalid(format!("{name} is in two games. Name each player once.")));
            }
            let squad: &mut [Spot] = teams.squad_mut(seat);
            let is_wanted = |spot: Spot| spot.player().is_some_and(|own| named.contains(&own));
            let position: usize = (0..squad.len())
                .filter(|at| squad[*at].player() == Some(player) || !is_wanted(squad[*at]))
                .max_by_key(|at| (squad[*at].player() == Some(player), squad[*at].present().is_none()))
                .unwrap_or_default();
            if squad[position] != Spot::Plays(player) {
                self.check_can_play(player)?;
                squad[position] = Spot::Plays(player);
            }
            positions.push(position);
        }
        Ok(positions)
    }

    pub(crate) fn check_can_play(&self, id: EntryId) -> Result<()> {
        let player: &Entry = self.roster.named(id)?;
        if !player.is_active() {
            return Err(Refusal::invalid(format!("{} has dropped. Reinstate them first.", player.name())));
        }
        if !player.plays() {
            return Err(does_not_play(player));
        }
        Ok(())
    }
}

pub(crate) fn does_not_play(captain: &Entry) -> Refusal {
    let name: &str = captain.name();
    Refusal::invalid(format!(
        "{name} is a captain who does not play. Make them one of the team’s players first."
    ))
}

impl MatchMaker<'_> {
    /// With each team's first choice of players, and with its games unless the captains are to settle those.
    pub(super) fn new_match(
        &self,
        Pair { a, b }: Pair,
        tables: &[u32],
        details: GameDetails,
        ids: &mut NewIds,
    ) -> TeamMatch {
        let state: MatchState = MatchState {
            details,
            tables: tables.to_vec(),
            squads: [a, b].map(|team| self.first_squad(team)),
            boards: Vec::new(),
            exchange: Exchange::default(),
            proposal: None,
            winner: None,
        };
        let id: GameId = GameId(ids.take());
        let mut teams: TeamMatch =
            TeamMatch { id, round: self.round, a, b, state, games: Vec::new(), version: 1 };
        self.apply_rule(&mut teams, ids);
        teams
    }

    pub(crate) fn first_squad(&self, team: EntryId) -> Vec<Spot> {
        let mut squad: Vec<Spot> = self.tournament.first_choice(team).into_iter().map(Spot::Plays).collect();
        squad.resize(self.tournament.event.settings.games_in_a_match(), Spot::Empty);
        squad
    }

    /// Makes the boards afresh, as the event's rule says. If the captains make them, there are none.
    pub(crate) fn apply_rule(&self, teams: &mut TeamMatch, ids: &mut NewIds) {
        (teams.state.exchange, teams.state.proposal) = (Exchange::default(), None);
        teams.state.boards.clear();
        self.set_boards(teams, &self.by_rule(teams), ids);
    }

    pub(crate) fn has_boards_by_rule(&self, teams: &TeamMatch) -> bool {
        teams.positions() == self.by_rule(teams)
    }

    /// For a match whose captains cannot finish settling it. The games that they have fixed stay.
    pub(crate) fn pair_off_the_rest(&self, teams: &mut TeamMatch, ids: &mut NewIds) {
        (teams.state.exchange, teams.state.proposal) = (Exchange::default(), None);
        self.set_boards(teams, &self.paired_off(teams, teams.positions()), ids);
    }

    fn by_rule(&self, teams: &TeamMatch) -> Vec<[usize; 2]> {
        if self.tournament.match_ups() == MatchUps::Captains {
            Vec::new()
        } else {
            self.paired_off(teams, Vec::new())
        }
    }

    /// The `fixed` boards, and one for each spot that those leave out.
    fn paired_off(&self, teams: &TeamMatch, mut fixed: Vec<[usize; 2]>) -> Vec<[usize; 2]> {
        let [mut of_a, mut of_b] = Seat::BOTH.map(|seat| self.order(teams, seat));
        of_a.retain(|position| fixed.iter().all(|[taken, _]| taken != position));
        of_b.retain(|position| fixed.iter().all(|[_, taken]| taken != position));
        fixed.extend(of_a.into_iter().zip(of_b).map(<[usize; 2]>::from));
        fixed
    }

    /// The positions of a squad, in the order in which they meet the other's.
    fn order(&self, teams: &TeamMatch, seat: Seat) -> Vec<usize> {
        let mut order: Vec<usize> = (0..teams.size()).collect();
        let player = |position: &usize| teams.spot(seat, *position).present();
        match self.tournament.match_ups() {
            MatchUps::Captains | MatchUps::Seats => return order,
            MatchUps::Standings => order.sort_by_key(|position| player(position).map(|own| self.place(own))),
            MatchUps::Random => {
                let number: u64 =
                    self.tournament.roster.entry(teams.team(seat)).map_or(0, |number| number.0.into());
                let seed: u64 = self.tournament.event.settings.pairing.seed.wrapping_add(number << 53);
                pairing::shuffle(&mut order, seed, self.round);
            }
        }
        // Empty seats meet each other, so that as many games are played as can be.
        order.sort_by_key(|position| player(position).is_none());
        order
    }

    fn place(&self, player: EntryId) -> u32 {
        let places: &HashMap<EntryId, u32> = self.places.get_or_init(|| {
            let standings: Standings<'_> = self.tournament.member_standings(self.round - 1);
            standings.rows().map(|(player, row)| (player.id, row.place)).collect()
        });
        places.get(&player).copied().unwrap_or(u32::MAX)
    }

    /// For a match whose squads may differ from what they were `before`.
    pub(crate) fn follow_squads(&self, teams: &mut TeamMatch, before: &TeamMatch, ids: &mut NewIds) {
        let roster: &Roster = &self.tournament.roster;
        let is_here = |player: &Entry| roster.is_expected_to_play(player);
        // Someone who has won by forfeit keeps their spot when they leave, but cannot be given a game.
        for board in before.forfeits().filter(|board| teams.pair_at(*board).is_some()).collect::<Vec<Board>>()
        {
            for seat in Seat::BOTH {
                let spot: &mut Spot = &mut teams.squad_mut(seat)[board.position(seat)];
                if let Some(gone) = spot.player().filter(|player| !roster.get(*player).is_some_and(is_here)) {
                    *spot = Spot::Left(gone);
                }
            }
        }
        teams.take_back_what_is_outdated(before);
        self.follow_boards(teams, ids);
    }

    /// A board that the match has already keeps its table, and its game.
    pub(crate) fn set_boards(&self, teams: &mut TeamMatch, wanted: &[[usize; 2]], ids: &mut NewIds) {
        teams.state.boards.retain(|board| wanted.contains(&board.positions));
        for &positions in wanted {
            if teams.state.boards.iter().all(|board| board.positions != positions)
                && let Some(table) = self.table_for(teams, positions)
            {
                teams.state.boards.push(Board { table, positions });
            }
        }
        self.follow_boards(teams, ids);
    }

    /// The one that a player of this board needs, or else the first that is free and that nobody needs.
    fn table_for(&self, teams: &TeamMatch, positions: [usize; 2]) -> Option<u32> {
        let fixed = |player: EntryId| self.tournament.roster.get(player)?.details.fixed_table;
        let own: Vec<u32> =
            teams.spots_for(positions).iter().filter_map(|spot| fixed(spot.player()?)).collect();
        let needed: Vec<u32> = teams.players().filter_map(fixed).collect();
        let is_free = |table: &u32| teams.state.boards.iter().all(|board| board.table != *table);
        let free = teams.state.tables.iter().copied().filter(is_free);
        free.min_by_key(|table| (!own.contains(table), needed.contains(table)))
    }

    /// Gives a game to each board that has two players, and ends any other game.
    fn follow_boards(&self, teams: &mut TeamMatch, ids: &mut NewIds) {
        let mut earlier: Vec<Game> = std::mem::take(&mut teams.games);
        for board in teams.state.boards.clone() {
            let Some(pair) = teams.pair_at(board) else { continue };
            let game: Option<Game> =
                match earlier.iter().position(|game| (game.a, game.b) == (pair.a, pair.b)) {
                    Some(index) => Some(Game { table: board.table, ..earlier.swap_remove(index) }),
                    None => self.new_game(teams, pair, board.table, ids),
                };
            teams.games.extend(game);
        }
        teams.games.sort_by_key(|game| game.table);
    }

    fn new_game(&self, teams: &TeamMatch, pair: Pair, table: u32, ids: &mut NewIds) -> Option<Game> {
        let players: [&Entry; 2] = [self.tournament.roster.get(pair.a)?, self.tournament.roster.get(pair.b)?];
        let [a, b] = players.map(|player| self.with_sides(player));
        let (army_a, army_b): (usize, usize) = pairing::choose_armies(&a, &b, self.opposite_sides);
        let GameDetails { kind, origin, .. } = teams.state.details;
        let details: GameDetails =
            GameDetails::new(kind.of_its_games(), origin, pairing::same_side(&a, &b, (army_a, army_b)));
        let drawn: Pairing = Pairing { a: a.entry, b: b.entry, table, army_a, army_b, origin };
        Some(Game::new(GameId(ids.take()), self.round, players, &drawn, details))
    }

    fn with_sides(&self, player: &Entry) -> Contender {
        let sides = self.tournament.sides_of(player).into_iter();
        Contender {
            sides: sides.map(|side| side.as_deref().map(text::fold_case)).collect(),
            ..Contender::stranger(player.number)
        }
    }
}
