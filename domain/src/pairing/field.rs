//! A request, checked and reduced to what the search needs. Players are known by their index here.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use super::shuffle::shuffle;
use super::{Contender, DrawError, Request, TableNumber};
use crate::EntryNumber;

pub(super) const MAX_CONTENDERS: usize = 4096;
/// Far beyond any event's totals, and small enough for a squared difference to fit 62 bits.
pub(super) const MAX_TOTAL: i64 = 1_000_000_000;

pub(super) struct Player {
    pub entry: EntryNumber,
    pub total: i64,
    /// From 0, and the same for everyone unless the draw goes by win path.
    pub path: usize,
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
        let mut contenders: Vec<&Contender> = checked_contenders(request)?;
        let pinned: HashSet<EntryNumber> = checked_pins(request, &contenders)?;
        leave_out_spares(&mut contenders, &pinned);

        let seeded: bool = request.is_seeded();
        shuffle(&mut contenders, request.seed, request.round);
        if seeded {
            contenders
                .sort_by_key(|contender| (contender.spare, contender.seeding.is_none(), contender.seeding));
        } else {
            contenders.sort_by_key(|contender| Reverse(contender.total));
        }

        let index: HashMap<EntryNumber, usize> =
            contenders.iter().map(|contender| contender.entry).zip(0..).collect();
        let mut players: Vec<Player> = players(request, &contenders);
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

/// The contenders in order of entry.
fn checked_contenders(request: &Request) -> Result<Vec<&Contender>, DrawError> {
    if request.contenders.len() > MAX_CONTENDERS {
        return Err(DrawError::TooManyPlayers(request.contenders.len()));
    }
    let mut contenders: Vec<&Contender> = request.contenders.iter().collect();
    contenders.sort_unstable_by_key(|contender| contender.entry);
    if let Some(twins) = contenders.windows(2).find(|pair| pair[0].entry == pair[1].entry) {
        return Err(DrawError::EnteredTwice(twins[0].entry));
    }
    match contenders.iter().find(|contender| !(-MAX_TOTAL..=MAX_TOTAL).contains(&contender.total)) {
        Some(contender) => Err(DrawError::TotalOutOfRange(contender.entry)),
        None => Ok(contenders),
    }
}

/// The pinned players.
fn checked_pins(request: &Request, contenders: &[&Contender]) -> Result<HashSet<EntryNumber>, DrawError> {
    let mut pinned: HashSet<EntryNumber> = HashSet::new();
    let mut tables: HashSet<TableNumber> = HashSet::new();
    for pin in &request.pinned {
        for entry in [pin.a, pin.b] {
            if contenders.binary_search_by_key(&entry, |contender| contender.entry).is_err() {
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
fn leave_out_spares(contenders: &mut Vec<&Contender>, pinned: &HashSet<EntryNumber>) {
    let optional = |contender: &Contender| -> bool { contender.spare && !pinned.contains(&contender.entry) };
    let mut odd: bool = contenders.iter().filter(|contender| !optional(contender)).count() % 2 == 1;
    contenders.retain(|contender| !optional(contender) || std::mem::take(&mut odd));
}

fn players(request: &Request, contenders: &[&Contender]) -> Vec<Player> {
    let mut sides: HashMap<&str, usize> = HashMap::new();
    let mut paths: HashMap<&str, usize> = HashMap::new();
    let mut clubs: HashMap<String, usize> = HashMap::new();
    // Many players type a club alike, and folding it is slow beside the rest.
    let mut spellings: HashMap<&str, Option<usize>> = HashMap::new();
    let mut players: Vec<Player> = Vec::with_capacity(contenders.len());
    for (rank, contender) in (1..).zip(contenders) {
        let side: Option<&str> = contender.only_side().filter(|_| request.opposite_sides);
        let club: Option<usize> =
            contender.club.as_deref().filter(|_| request.clubs_apart).and_then(|typed| {
                *spellings
                    .entry(typed)
                    .or_insert_with(|| contender.club_key().map(|key| number(&mut clubs, key)))
            });
        players.push(Player {
            entry: contender.entry,
            total: contender.total,
            path: number(&mut paths, &contender.path),
            standing: if request.is_seeded() { rank } else { contender.place },
            side: side.map(|side| number(&mut sides, side)),
            club,
            spare: contender.spare,
            volunteer: contender.bye_volunteer,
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
fn recall(request: &Request, index: &HashMap<EntryNumber, usize>, players: &mut [Player]) {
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

fn both(index: &HashMap<EntryNumber, usize>, a: EntryNumber, b: EntryNumber) -> Option<(usize, usize)> {
    Some((*index.get(&a)?, *index.get(&b)?)).filter(|_| a != b)
}
