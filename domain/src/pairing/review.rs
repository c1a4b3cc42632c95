//! The reasons for a round's games, and all that they fail to satisfy.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::armies::side_of;
use super::request::unordered;
use super::{Contender, Note, Origin, Pairing, RematchCause, Request, TableNumber};
use crate::EntryNumber;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The notes on each game, in the order in which the games were given. Reasons come before
    /// warnings.
    pub games: Vec<Vec<Note>>,
    /// Warnings that belong to no one game.
    pub warnings: Vec<Note>,
}

/// Explains any games at all, drawn, made by hand or edited, in time close to linear.
///
/// `byes` may name players who are not contenders, as awarded byes do.
pub fn review(request: &Request, games: &[Pairing], byes: &[EntryNumber]) -> Review {
    let facts: Facts = Facts::new(request, games);
    Review {
        games: games.iter().map(|game| facts.notes(game)).collect(),
        warnings: facts.warnings(games, byes),
    }
}

/// The request and the round, indexed.
struct Facts<'a> {
    request: &'a Request,
    contenders: HashMap<EntryNumber, &'a Contender>,
    last_met: HashMap<(EntryNumber, EntryNumber), u32>,
    next_meeting: HashMap<(EntryNumber, EntryNumber), u32>,
    last_sat: HashMap<(EntryNumber, TableNumber), u32>,
    kept_apart: HashSet<(EntryNumber, EntryNumber)>,
    pinned: HashSet<(EntryNumber, EntryNumber)>,
    games_at: HashMap<TableNumber, usize>,
    any_by_hand: bool,
}

impl<'a> Facts<'a> {
    fn new(request: &'a Request, games: &[Pairing]) -> Self {
        let mut games_at: HashMap<TableNumber, usize> = HashMap::new();
        for game in games {
            *games_at.entry(game.table).or_default() += 1;
        }
        Self {
            request,
            contenders: request.contenders_by_entry(),
            last_met: request.past_games().map(|(round, game)| (unordered(game.a, game.b), round)).collect(),
            next_meeting: request
                .later_games
                .iter()
                .map(|game| (unordered(game.a, game.b), game.round))
                .collect(),
            last_sat: request
                .past_games()
                .flat_map(|(round, game)| [game.a, game.b].map(|player| ((player, game.table), round)))
                .collect(),
            kept_apart: request.keep_apart.iter().map(|&(a, b)| unordered(a, b)).collect(),
            pinned: request.pinned.iter().map(|pin| unordered(pin.a, pin.b)).collect(),
            games_at,
            any_by_hand: !request.pinned.is_empty() || games.iter().any(|game| game.origin == Origin::ByHand),
        }
    }

    fn notes(&self, game: &Pairing) -> Vec<Note> {
        let mut notes: Vec<Note> = self.meeting_notes(game);
        if let (Some(a), Some(b)) = (self.contenders.get(&game.a), self.contenders.get(&game.b)) {
            notes.insert(0, self.closeness(a, b));
            notes.extend(self.sides(side_of(a, game.army_a), side_of(b, game.army_b)));
            notes.extend(self.club_mates(a, b));
        }
        for player in [game.a, game.b] {
            notes.extend(self.player_notes(player, game.table));
        }
        notes.extend(self.table_notes(game.table));
        notes.sort_by_key(Note::is_warning);
        notes
    }

    /// How these two came to meet, and what speaks against it.
    fn meeting_notes(&self, game: &Pairing) -> Vec<Note> {
        let pair: (EntryNumber, EntryNumber) = unordered(game.a, game.b);
        let pinned: bool = self.pinned.contains(&pair);
        let cause: RematchCause = if pinned || game.origin == Origin::ByHand {
            RematchCause::ByHand
        } else if self.any_by_hand {
            RematchCause::GamesMadeByHand
        } else {
            RematchCause::Unavoidable
        };
        let notes: [Option<Note>; 5] = [
            pinned.then_some(Note::Pinned),
            (game.origin == Origin::LookAhead).then_some(Note::LookAhead),
            self.last_met.get(&pair).map(|&round| Note::Rematch { round, cause }),
            self.next_meeting.get(&pair).map(|&round| Note::MeetAgain { round }),
            self.kept_apart.contains(&pair).then_some(Note::KeptApart { a: game.a, b: game.b }),
        ];
        notes.into_iter().flatten().collect()
    }

    fn closeness(&self, a: &Contender, b: &Contender) -> Note {
        if self.request.is_seeded() {
            Note::Seeds { a: a.seeding, b: b.seeding }
        } else if a.total == b.total {
            Note::Level { total: a.total }
        } else {
            Note::Totals { a: a.total, b: b.total }
        }
    }

    fn sides(&self, a: Option<&str>, b: Option<&str>) -> Option<Note> {
        let (a, b): (&str, &str) = a.zip(b).filter(|_| self.request.opposite_sides)?;
        Some(if a == b {
            Note::SameSide { side: a.to_owned() }
        } else {
            Note::OppositeSides { a: a.to_owned(), b: b.to_owned() }
        })
    }

    fn club_mates(&self, a: &Contender, b: &Contender) -> Option<Note> {
        let club: &str = a.club.as_deref().filter(|_| self.request.clubs_apart)?;
        (a.club_key()? == b.club_key()?).then(|| Note::ClubMates { club: club.trim().to_owned() })
    }

    fn player_notes(&self, player: EntryNumber, table: TableNumber) -> Vec<Note> {
        let Some(contender) = self.contenders.get(&player) else { return vec![Note::Unavailable { player }] };
        let seating: Option<Note> = match contender.fixed_table {
            Some(fixed) if fixed == table => Some(Note::AtFixedTable { player }),
            Some(fixed) => Some(Note::AwayFromFixedTable { player, table: fixed }),
            None => self.last_sat.get(&(player, table)).map(|&round| Note::RepeatsTable { player, round }),
        };
        contender.spare.then_some(Note::SparePlays { player }).into_iter().chain(seating).collect()
    }

    fn table_notes(&self, table: TableNumber) -> impl Iterator<Item = Note> {
        let shared =
            self.games_at.get(&table).filter(|&&games| games > 1).map(|_| Note::SharedTable { table });
        self.request.notes_on_table(table).chain(shared)
    }

    fn warnings(&self, games: &[Pairing], byes: &[EntryNumber]) -> Vec<Note> {
        let expected = self.request.contenders.iter().filter(|contender| !contender.spare);
        let mut places: BTreeMap<EntryNumber, usize> =
            expected.map(|contender| (contender.entry, 0)).collect();
        for player in games.iter().flat_map(|game| [game.a, game.b]).chain(byes.iter().copied()) {
            *places.entry(player).or_default() += 1;
        }
        let mut warnings: Vec<Note> = Vec::new();
        for (player, count) in places {
            match count {
                0 => warnings.push(Note::Unpaired { player }),
                1 => {}
                _ => warnings.push(Note::PlacedTwice { player }),
            }
        }

        let mut last_bye: HashMap<EntryNumber, u32> = HashMap::new();
        for (round, number) in self.request.history.iter().zip(1_u32..) {
            last_bye.extend(round.byes.iter().map(|&player| (player, number)));
        }
        for &player in byes {
            if let Some(&round) = last_bye.get(&player) {
                warnings.push(Note::SecondBye { player, round });
            }
        }

        if let Some(open) = self.request.open_table_count()
            && open < games.len()
        {
            warnings.push(Note::TooFewTables { games: games.len(), open });
        }
        warnings
    }
}
