//! The steps that edits are made of.

use crate::ids::{EntryId, GameId, NewIds};
use crate::pairing::ByeReason;
use crate::refusal::{Refusal, Result};
use crate::tournament::draw::Pair;
use crate::tournament::game::{Entrant, Game};
use crate::tournament::round::{Benched, Place, Round};
use crate::tournament::{Tournament, no_such_game, table};

const BY_BRACKET: Benched = Benched::Bye { why: ByeReason::Bracket };

pub(super) struct Editor<'a> {
    pub tournament: &'a Tournament,
    pub round: Round,
    pub ids: &'a mut NewIds,
}

impl Editor<'_> {
    pub(super) fn swap(&mut self, a: EntryId, b: EntryId) -> Result<()> {
        let (name_a, name_b) =
            (self.tournament.roster.named(a)?.name(), self.tournament.roster.named(b)?.name());
        self.require_entered(a)?;
        self.require_entered(b)?;
        if a == b || self.opponent(a).is_ok_and(|opponent| opponent == b) {
            return Err(Refusal::invalid("Choose two players who are not in the same game."));
        }
        if let (Place::Unpaired, Place::Unpaired) = (self.round.place_of(a), self.round.place_of(b)) {
            return Err(Refusal::invalid(format!(
                "Neither {name_a} nor {name_b} is in this round. Pair them instead."
            )));
        }
        let swapped = |player: EntryId| match player {
            _ if player == a => b,
            _ if player == b => a,
            _ => player,
        };
        for (player, why) in self.round.bench.iter_mut().filter(|(player, _)| [a, b].contains(player)) {
            *player = swapped(*player);
            // Nobody gave the newcomer a bye, so it does not outlast the next draw.
            if matches!(why, Benched::Bye { .. } | Benched::AwardedBye) && *why != BY_BRACKET {
                *why = Benched::Bye { why: ByeReason::Swapped };
            }
        }
        for (_, why) in &mut self.round.bench {
            if let Benched::Walkover { over } = why {
                *over = swapped(*over);
            }
        }
        let theirs = self.round.games().filter(|game| game.seat_of(a).is_some() || game.seat_of(b).is_some());
        for game in theirs.cloned().collect::<Vec<Game>>() {
            self.reseat(&game, Pair { a: swapped(game.a), b: swapped(game.b) })?;
        }
        Ok(())
    }

    /// Puts other players at a game's table. What the earlier ones reported is no longer theirs to say.
    fn reseat(&mut self, old: &Game, pair: Pair) -> Result<()> {
        let Some(mut new) = self.tournament.seated(&self.round, &[pair], self.ids).pop() else {
            return Ok(());
        };
        let was_arranged: bool =
            self.tournament.arrangements.iter().any(|(_, arrangement)| arrangement.asks_for(old));
        new.succeed(old);
        new.table = old.table;
        new.details.pinned = old.details.pinned && !was_arranged;
        new.reports.postponed = old.reports.postponed;
        if let Some(confirmed) = &old.reports.confirmed {
            new.reports.rule(confirmed.claim.clone());
        }
        *self.game(old.id)? = new;
        Ok(())
    }

    pub(super) fn pair(&mut self, a: EntryId, b: EntryId) -> Result<()> {
        if a == b {
            return Err(Refusal::invalid("A game needs two different players."));
        }
        self.require_entered(a)?;
        self.require_entered(b)?;
        for player in [a, b] {
            self.require_free(player)?;
            self.release(player)?;
        }
        let games: Vec<Game> = self.tournament.seated(&self.round, &[Pair { a, b }], self.ids);
        self.round.add_singles(games);
        Ok(())
    }

    pub(super) fn substitute(&mut self, absent: EntryId, substitute: EntryId) -> Result<()> {
        self.opponent(absent)?;
        self.require_unplayed(absent)?;
        self.tournament.roster.playing(substitute)?;
        self.require_free(substitute)?;
        self.release(substitute)?;
        self.swap(absent, substitute)
    }

    pub(super) fn move_game(&mut self, id: GameId, table: u32) -> Result<()> {
        table::check_number(table)?;
        let from = self.game(id)?.table;
        for game in self.round.games_mut().filter(|game| game.table == table) {
            game.table = from;
        }
        self.game(id)?.table = table;
        Ok(())
    }

    pub(super) fn pin(&mut self, id: GameId, pinned: bool) -> Result<()> {
        if self.round.published {
            return Err(Refusal::conflict(
                "A published round is never drawn again, so its games need no pin.",
            ));
        }
        self.game(id)?.details.pinned = pinned;
        Ok(())
    }

    pub(super) fn bench(&mut self, player: EntryId, why: Benched) -> Result<()> {
        if why == Benched::NoShow {
            self.require_entered(player)?;
        } else {
            self.tournament.roster.with_place(player)?;
        }
        self.release(player)?;
        self.round.bench.push((player, why));
        Ok(())
    }

    pub(super) fn absent(&mut self, player: EntryId) -> Result<()> {
        self.bench(player, Benched::NoShow)
    }

    /// Their opponent wins.
    pub(super) fn forfeit(&mut self, player: EntryId) -> Result<()> {
        let opponent: EntryId = self.opponent(player)?;
        let is_swiss: bool = self.tournament.format_of(&self.round).is_swiss();
        self.absent(player)?;
        self.bench(opponent, if is_swiss { Benched::ForfeitWin } else { Benched::Walkover { over: player } })
    }

    /// A walkover becomes a game again. Anyone else is left unpaired.
    pub(super) fn unpair(&mut self, player: EntryId) -> Result<()> {
        let walkover = self.round.walkovers().find(|(winner, loser)| [*winner, *loser].contains(&player));
        match walkover {
            Some((winner, loser)) => self.pair(winner, loser),
            None => self.release(player),
        }
    }

    /// Takes a player out of the round, which ends their game or the walkover that they gave.
    pub(super) fn release(&mut self, player: EntryId) -> Result<()> {
        self.tournament.roster.named(player)?;
        self.require_unplayed(player)?;
        self.round.matches.retain(|met| !met.entrants().contains(&Entrant::Player(player)));
        self.round
            .bench
            .retain(|&(benched, why)| benched != player && why != Benched::Walkover { over: player });
        Ok(())
    }

    fn game(&mut self, id: GameId) -> Result<&mut Game> {
        self.round.games_mut().find(|game| game.id == id).ok_or_else(no_such_game)
    }

    pub(super) fn opponent(&self, player: EntryId) -> Result<EntryId> {
        let name = self.tournament.roster.named(player)?.name();
        match self.round.place_of(player) {
            Place::Table(game, seat) => Ok(game.player(seat.other())),
            _ => Err(Refusal::conflict(format!("{name} has no game in round {}.", self.round.number))),
        }
    }

    /// A player who has dropped can still be put in a game that they played; one who never had a place cannot.
    fn require_entered(&self, id: EntryId) -> Result<()> {
        if matches!(self.round.place_of(id), Place::Unpaired) {
            self.tournament.roster.with_place(id)?;
        }
        Ok(())
    }

    pub(super) fn require_free(&self, player: EntryId) -> Result<()> {
        let Place::Table(game, _) = self.round.place_of(player) else { return Ok(()) };
        let name = self.tournament.roster.name(player);
        Err(Refusal::conflict(format!(
            "{name} has a game{}. Take them out of it first.",
            game.at_table().map(|table| format!(" at table {table}")).unwrap_or_default()
        )))
    }

    fn require_unplayed(&self, player: EntryId) -> Result<()> {
        match self.round.place_of(player) {
            Place::Table(game, _) if game.has_reports() => Err(Refusal::conflict(format!(
                "A result has been reported for {}. Clear it first, on the game’s page.",
                self.tournament.roster.name_game(game)
            ))),
            _ => Ok(()),
        }
    }
}
