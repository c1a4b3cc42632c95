//! The steps that edits are made of.

use std::collections::HashMap;

use crate::ids::{EntryId, GameId, NewIds};
use crate::pairing::ByeReason;
use crate::refusal::{Refusal, Result};
use crate::tournament::draw::Pair;
use crate::tournament::game::Game;
use crate::tournament::matches::Match;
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
            return Err(Refusal::invalid(format!(
                "Choose two {} who are not in the same {}.",
                self.tournament.entrants().many(),
                self.tournament.entrants().meeting()
            )));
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
        let theirs = self.round.matches.iter().filter(|met| met.has(a) || met.has(b));
        for met in theirs.cloned().collect::<Vec<Match>>() {
            let [a, b] = met.entrants().map(swapped);
            self.reseat(&met, Pair { a, b })?;
        }
        Ok(())
    }

    /// Puts other players at a game's table. What the earlier ones reported is no longer theirs to say.
    fn reseat(&mut self, old: &Match, pair: Pair) -> Result<()> {
        if old.teams().is_some() {
            self.require_no_reports(old)?;
        }
        let Some(mut new) = self.tournament.seated(&self.round, &[pair], self.ids).pop() else {
            return Ok(());
        };
        let was_arranged: bool =
            self.tournament.arrangements.iter().any(|(_, arrangement)| arrangement.asks_for(old));
        new.succeed(old);
        new.move_to(old.tables());
        new.details_mut().pinned = old.details().pinned && !was_arranged;
        if let (Match::OneGame(new), Match::OneGame(old)) = (&mut new, old) {
            new.reports.postponed = old.reports.postponed;
            if let Some(confirmed) = &old.reports.confirmed {
                new.reports.rule(confirmed.claim.clone());
            }
        }
        *self.find(old.id())? = new;
        Ok(())
    }

    pub(super) fn pair(&mut self, a: EntryId, b: EntryId) -> Result<()> {
        if a == b {
            return Err(Refusal::invalid(format!(
                "A {} needs two different {}.",
                self.tournament.entrants().meeting(),
                self.tournament.entrants().many()
            )));
        }
        self.require_entered(a)?;
        self.require_entered(b)?;
        for player in [a, b] {
            self.require_free(player)?;
            self.release(player)?;
        }
        let matches: Vec<Match> = self.tournament.seated(&self.round, &[Pair { a, b }], self.ids);
        self.round.matches.extend(matches);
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

    /// `id` is that of a match, or of one game of a match between teams. Whatever is at `table` changes places with it.
    pub(super) fn move_game(&mut self, id: GameId, table: u32) -> Result<()> {
        table::check_number(table)?;
        let game: Option<&Game> = self.round.games().find(|game| game.id == id);
        let (from, to): (Vec<u32>, Vec<u32>) = match game.map(|game| game.table) {
            Some(own) => (vec![own], vec![table]),
            None => (self.find(id)?.tables().to_vec(), self.tables_from(id, table)?),
        };
        // Those that the match leaves go to whatever had those that it gains.
        let gained = to.iter().copied().filter(|table| !from.contains(table));
        let left = from.iter().copied().filter(|table| !to.contains(table));
        let moves: HashMap<u32, u32> =
            from.iter().copied().zip(to.iter().copied()).chain(gained.zip(left)).collect();
        self.round.swap_tables(&moves);
        Ok(())
    }

    /// Where a match between teams goes: to the tables of the one that has `first`, or else to free ones from there on.
    fn tables_from(&self, id: GameId, first: u32) -> Result<Vec<u32>> {
        let others = || self.round.matches.iter().filter(|met| met.id() != id);
        if let Some(other) = others().find(|met| met.tables().contains(&first)) {
            return Ok(other.tables().to_vec());
        }
        let is_free = |table: &u32| {
            !self.tournament.table(*table).closed && others().all(|met| !met.tables().contains(table))
        };
        let tables: Vec<u32> =
            (first..).filter(is_free).take(self.tournament.event.settings.games_in_a_match()).collect();
        tables.iter().try_for_each(|table| table::check_number(*table))?;
        Ok(tables)
    }

    pub(super) fn pin(&mut self, id: GameId, pinned: bool) -> Result<()> {
        if self.round.published {
            return Err(Refusal::conflict(
                "A published round is never drawn again, so its games need no pin.",
            ));
        }
        self.find(id)?.details_mut().pinned = pinned;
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
        self.round.matches.retain(|met| !met.has(player));
        self.round
            .bench
            .retain(|&(benched, why)| benched != player && why != Benched::Walkover { over: player });
        Ok(())
    }

    fn find(&mut self, id: GameId) -> Result<&mut Match> {
        self.round.matches.iter_mut().find(|met| met.id() == id).ok_or_else(no_such_game)
    }

    pub(super) fn opponent(&self, player: EntryId) -> Result<EntryId> {
        let name = self.tournament.roster.named(player)?.name();
        let meeting: &str = self.tournament.entrants().meeting();
        match self.round.match_of(player) {
            Some((met, seat)) => Ok(met.entrant(seat.other())),
            None => {
                Err(Refusal::conflict(format!("{name} has no {meeting} in round {}.", self.round.number)))
            }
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
        let Some((met, _)) = self.round.match_of(player) else { return Ok(()) };
        let (name, meeting): (&str, &str) =
            (self.tournament.roster.name(player), self.tournament.entrants().meeting());
        let place: String = met.place().map(|place| format!(" at {place}")).unwrap_or_default();
        Err(Refusal::conflict(format!("{name} has a {meeting}{place}. Take them out of it first.")))
    }

    fn require_unplayed(&self, player: EntryId) -> Result<()> {
        self.round.match_of(player).map_or(Ok(()), |(met, _)| self.require_no_reports(met))
    }

    fn require_no_reports(&self, met: &Match) -> Result<()> {
        let Some(game) = met.games().iter().find(|game| game.has_reports()) else { return Ok(()) };
        Err(Refusal::conflict(format!(
            "A result has been reported for {}. Clear it first, on the game’s page.",
            self.tournament.roster.name_game(game)
        )))
    }
}
