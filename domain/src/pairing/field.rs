//! A request, checked and reduced to what the search needs. Players are known by their index here.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::shuffle::shuffle;
use super::{DrawError, Entrant, Request, Table};
use crate::Entry;

pub(super) const MAX_ENTRANTS: usize = 4096;
/// Far beyond any event's totals, and small enough for a squared difference to fit 62 bits.
pub(super) const MAX_TOTAL: i64 = 1_000_000_000;

pub(super) struct Player {
    pub entry: Entry,
    pub total: i64,
    /// Their place, or in a seeded round their rank in the seeding. Lower is better.
    pub standing: u32,
    /// Set only if sides count in this round and they have just one.
    pub side: Option<usize>,
    /// Set only if clubs count in this round.
    pub club: Option<usize>,
    pub spare: bool,
    pub volunteer: bool,
    pub byes: u8,
    pub same_side_games: u8,
    pub met: Vec<usize>,
    pub kept_from: Vec<usize>,
}

pub(super) struct Field {
    /// Everyone who takes part, best first by total or seeding, and shuffled where level.
    pub players: Vec<Player>,
    pub pinned: Vec<(usize, usize)>,
    /// Those who are not pinned, in order.
    pub free: Vec<usize>,
    pub seeded: bool,
    pub later_rounds: usize,
}

impl Field {
    pub(super) fn new(request: &Request) -> Result<Self, DrawError> {
        let mut entrants: Vec<&Entrant> = checked_entrants(request)?;
        let pinned: HashSet<Entry> = checked_pins(request, &entrants)?;
        leave_out_spares(&mut entrants, &pinned);

        let seeded: bool = request.is_seeded();
        shuffle(&mut entrants, request.seed, request.round);
        if seeded {
            entrants.sort_by_key(|entrant| (entrant.spare, entrant.seeding.is_none(), entrant.seeding));
        } else {
            entrants.sort_by_key(|entrant| Reverse(entrant.total));
        }

        let index: HashMap<Entry, usize> = entrants.iter().map(|entrant| entrant.entry).zip(0..).collect();
        let mut players: Vec<Player> = players(request, &entrants);
        recall(request, &index, &mut players);
        Ok(Self {
            pinned: request.pinned.iter().filter_map(|pin| both(&index, pin.a, pin.b)).collect(),
            free: (0..players.len()).filter(|&player| !pinned.contains(&players[player].entry)).collect(),
            players,
            seeded,
            later_rounds: request.rounds.saturating_sub(request.round) as usize,
        })
    }

    pub(super) fn higher_first(&self, a: usize, b: usize) -> (usize, usize) {
        let order = |player: usize| (self.players[player].spare, self.players[player].standing, player);
        if order(a) <= order(b) { (a, b) } else { (b, a) }
    }
}

/// The entrants in order of entry.
fn checked_entrants(request: &Request) -> Result<Vec<&Entrant>, DrawError> {
    if request.entrants.len() > MAX_ENTRANTS {
        return Err(DrawError::TooManyPlayers(request.entrants.len()));
    }
    let mut entrants: Vec<&Entrant> = request.entrants.iter().collect();
    entrants.sort_unstable_by_key(|entrant| entrant.entry);
    if let Some(twins) = entrants.windows(2).find(|pair| pair[0].entry == pair[1].entry) {
        return Err(DrawError::EnteredTwice(twins[0].entry));
    }
    match entrants.iter().find(|entrant| !(-MAX_TOTAL..=MAX_TOTAL).contains(&entrant.total)) {
        Some(entrant) => Err(DrawError::TotalOutOfRange(entrant.entry)),
        None => Ok(entrants),
    }
}

/// The pinned players.
fn checked_pins(request: &Request, entrants: &[&Entrant]) -> Result<HashSet<Entry>, DrawError> {
    let mut pinned: HashSet<Entry> = HashSet::new();
    let mut tables: HashSet<Table> = HashSet::new();
    for pin in &request.pinned {
        for entry in [pin.a, pin.b] {
            if entrants.binary_search_by_key(&entry, |entrant| entrant.entry).is_err() {
                return Err(DrawError::PinnedButAbsent(entry));
            }
            if !pinned.insert(entry) {
                return Err(DrawError::PinnedTwice(entry));
            }
        }
        if let Some(table) = pin.table
            && !tables.insert(table)
        {
            return Err(DrawError::TablePinnedTwice(table));
        }
    }
    Ok(pinned)
}

/// Removes every spare who is neither pinned nor the first who can even the field.
fn leave_out_spares(entrants: &mut Vec<&Entrant>, pinned: &HashSet<Entry>) {
    let optional = |entrant: &Entrant| -> bool { entrant.spare && !pinned.contains(&entrant.entry) };
    let mut odd: bool = entrants.iter().filter(|entrant| !optional(entrant)).count() % 2 == 1;
    entrants.retain(|entrant| !optional(entrant) || std::mem::take(&mut odd));
}

fn players(request: &Request, entrants: &[&Entrant]) -> Vec<Player> {
    let mut sides: HashMap<&str, usize> = HashMap::new();
    let mut clubs: HashMap<String, usize> = HashMap::new();
    // Many players type a club alike, and folding it is slow beside the rest.
    let mut spellings: HashMap<&str, Option<usize>> = HashMap::new();
    let mut players: Vec<Player> = Vec::with_capacity(entrants.len());
    for (rank, entrant) in (1..).zip(entrants) {
        let side: Option<&str> = entrant.only_side().filter(|_| request.opposite_sides);
        let club: Option<usize> = entrant.club.as_deref().filter(|_| request.clubs_apart).and_then(|typed| {
            *spellings.entry(typed).or_insert_with(|| entrant.club_key().map(|key| number(&mut clubs, key)))
        });
        players.push(Player {
            entry: entrant.entry,
            total: entrant.total,
            standing: if request.is_seeded() { rank } else { entrant.place },
            side: side.map(|side| number(&mut sides, side)),
            club,
            spare: entrant.spare,
            volunteer: entrant.bye_volunteer,
            byes: 0,
            same_side_games: 0,
            met: Vec::new(),
            kept_from: Vec::new(),
        });
    }
    players
}

/// Numbers names in the order in which they are first seen.
fn number<Name: Hash + Eq>(numbers: &mut HashMap<Name, usize>, name: Name) -> usize {
    let next: usize = numbers.len();
    *numbers.entry(name).or_insert(next)
}

/// Gives the players their other games and byes, and those they are kept from.
fn recall(request: &Request, index: &HashMap<Entry, usize>, players: &mut [Player]) {
    for (_, game) in request.past_games() {
        let (a, b): (Option<usize>, Option<usize>) =
            (index.get(&game.a).copied(), index.get(&game.b).copied());
        for (player, opponent) in [(a, b), (b, a)] {
            let Some(player) = player else { continue };
            let player: &mut Player = &mut players[player];
            player.same_side_games = player.same_side_games.saturating_add(game.same_side.into());
            player.met.extend(opponent.filter(|_| a != b));
        }
    }
    for (a, b) in request.later_games.iter().filter_map(|game| both(index, game.a, game.b)) {
        players[a].met.push(b);
        players[b].met.push(a);
    }
    let byes = request.history.iter().flat_map(|round| &round.byes).chain(&request.later_byes);
    for &player in byes.filter_map(|entry| index.get(entry)) {
        players[player].byes = players[player].byes.saturating_add(1);
    }
    for (a, b) in request.keep_apart.iter().filter_map(|&(a, b)| both(index, a, b)) {
        players[a].kept_from.push(b);
        players[b].kept_from.push(a);
    }
}

fn both(index: &HashMap<Entry, usize>, a: Entry, b: Entry) -> Option<(usize, usize)> {
    Some((*index.get(&a)?, *index.get(&b)?)).filter(|_| a != b)
}
