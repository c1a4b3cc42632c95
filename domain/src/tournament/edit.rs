//! Changes to one round that touch only the games concerned: editing a draft, and repairs on the day.

use serde::Deserialize;

use super::draw::Pair;
use super::game::{Entrant, Game};
use super::round::{Benched, Place, Round};
use super::{Tournament, no_such_game, table};
use crate::ids::{GameId, NewIds, PlayerId};
use crate::pairing::ByeReason;
use crate::refusal::{Refusal, Result};

#[derive(Clone, Copy, Debug, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "edit", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Edit {
    /// Two players change places. A confirmed result stays with its table.
    Swap {
        a: PlayerId,
        b: PlayerId,
    },
    /// A new game between two players who have none. A bye that either had is gone.
    Pair {
        a: PlayerId,
        b: PlayerId,
    },
    /// A game changes table, with the game that is there if there is one.
    Move {
        game: GameId,
        table: u32,
    },
    Pin {
        game: GameId,
        pinned: bool,
    },
    Bye {
        player: PlayerId,
    },
    SitOut {
        player: PlayerId,
    },
    /// Points for a round that the player missed.
    Credit {
        player: PlayerId,
        points: i32,
    },
    /// Leaves the player, and any opponent, unpaired.
    Unpair {
        player: PlayerId,
    },
    /// The player did not come, and the opponent wins as by a bye.
    Forfeit {
        player: PlayerId,
        #[serde(default)]
        drop: bool,
    },
    /// The player did not come. The substitute takes the seat; with none, the opponent is left unpaired.
    NoShow {
        player: PlayerId,
        substitute: Option<PlayerId>,
        #[serde(default)]
        drop: bool,
    },
}

impl Edit {
    /// The absentee who is to leave the event as well.
    pub fn drops(&self) -> Option<PlayerId> {
        match *self {
            Self::Forfeit { player, drop: true } | Self::NoShow { player, drop: true, .. } => Some(player),
            _ => None,
        }
    }

    pub(crate) fn apply(self, tournament: &Tournament, round: &Round, ids: &mut NewIds) -> Result<Round> {
        let mut editor: Editor<'_> = Editor { tournament, round: round.clone(), ids };
        match self {
            Self::Swap { a, b } => editor.swap(a, b)?,
            Self::Pair { a, b } => editor.pair(a, b)?,
            Self::Move { game, table } => editor.move_game(game, table)?,
            Self::Pin { game, pinned } => editor.pin(game, pinned)?,
            Self::Bye { player } => editor.bench(player, Benched::AwardedBye)?,
            Self::SitOut { player } => editor.bench(player, Benched::SitsOut)?,
            Self::Credit { player, points } => {
                Benched::Credit { points }.check()?;
                editor.require_free(player)?;
                editor.bench(player, Benched::Credit { points })?;
            }
            Self::Unpair { player } => editor.release(player)?,
            Self::Forfeit { player, .. } => {
                let opponent = editor.opponent(player)?;
                editor.absent(player)?;
                editor.bench(opponent, Benched::ForfeitWin)?;
            }
            Self::NoShow { player, substitute, .. } => {
                if let Some(substitute) = substitute {
                    editor.substitute(player, substitute)?;
                }
                editor.absent(player)?;
            }
        }
        editor.round.sort_by_table();
        Ok(editor.round)
    }
}

struct Editor<'a> {
    tournament: &'a Tournament,
    round: Round,
    ids: &'a mut NewIds,
}

impl Editor<'_> {
    fn swap(&mut self, a: PlayerId, b: PlayerId) -> Result<()> {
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
        let swapped = |player: PlayerId| match player {
            _ if player == a => b,
            _ if player == b => a,
            _ => player,
        };
        for (player, why) in self.round.bench.iter_mut().filter(|(player, _)| [a, b].contains(player)) {
            *player = swapped(*player);
            // Nobody gave the newcomer a bye, so it does not outlast the next draw.
            if let Benched::Bye { .. } | Benched::AwardedBye = why {
                *why = Benched::Bye { why: ByeReason::Swapped };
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

    fn pair(&mut self, a: PlayerId, b: PlayerId) -> Result<()> {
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

    fn substitute(&mut self, absent: PlayerId, substitute: PlayerId) -> Result<()> {
        self.opponent(absent)?;
        self.require_unplayed(absent)?;
        self.tournament.roster.playing(substitute)?;
        self.require_free(substitute)?;
        self.release(substitute)?;
        self.swap(absent, substitute)
    }

    fn move_game(&mut self, id: GameId, table: u32) -> Result<()> {
        table::check_number(table)?;
        let from = self.game(id)?.table;
        for game in self.round.games_mut().filter(|game| game.table == table) {
            game.table = from;
        }
        self.game(id)?.table = table;
        Ok(())
    }

    fn pin(&mut self, id: GameId, pinned: bool) -> Result<()> {
        if self.round.published {
            return Err(Refusal::conflict(
                "A published round is never drawn again, so its games need no pin.",
            ));
        }
        self.game(id)?.details.pinned = pinned;
        Ok(())
    }

    fn bench(&mut self, player: PlayerId, why: Benched) -> Result<()> {
        if why == Benched::NoShow {
            self.require_entered(player)?;
        } else {
            self.tournament.roster.with_place(player)?;
        }
        self.release(player)?;
        self.round.bench.push((player, why));
        Ok(())
    }

    fn absent(&mut self, player: PlayerId) -> Result<()> {
        self.bench(player, Benched::NoShow)
    }

    /// Takes a player out of the round, which ends their game.
    fn release(&mut self, player: PlayerId) -> Result<()> {
        self.tournament.roster.named(player)?;
        self.require_unplayed(player)?;
        self.round.matches.retain(|met| !met.entrants().contains(&Entrant::Player(player)));
        self.round.bench.retain(|(benched, _)| *benched != player);
        Ok(())
    }

    fn game(&mut self, id: GameId) -> Result<&mut Game> {
        self.round.games_mut().find(|game| game.id == id).ok_or_else(no_such_game)
    }

    fn opponent(&self, player: PlayerId) -> Result<PlayerId> {
        let name = self.tournament.roster.named(player)?.name();
        match self.round.place_of(player) {
            Place::Table(game, seat) => Ok(game.player(seat.other())),
            _ => Err(Refusal::conflict(format!("{name} has no game in round {}.", self.round.number))),
        }
    }

    /// A player who has dropped can still be put in a game that they played; one who never had a place cannot.
    fn require_entered(&self, id: PlayerId) -> Result<()> {
        if matches!(self.round.place_of(id), Place::Unpaired) {
            self.tournament.roster.with_place(id)?;
        }
        Ok(())
    }

    fn require_free(&self, player: PlayerId) -> Result<()> {
        let Place::Table(game, _) = self.round.place_of(player) else { return Ok(()) };
        let name = self.tournament.roster.name(player);
        Err(Refusal::conflict(format!(
            "{name} has a game at table {}. Take them out of it first.",
            game.table
        )))
    }

    fn require_unplayed(&self, player: PlayerId) -> Result<()> {
        match self.round.place_of(player) {
            Place::Table(game, _) if game.has_reports() => Err(Refusal::conflict(format!(
                "A result has been reported for table {}. Clear it first, on the game’s page.",
                game.table
            ))),
            _ => Ok(()),
        }
    }
}
