//! The cost of each game, written from the rules and sharing no code with the draw. The benchmark uses this too.

use std::collections::{HashMap, HashSet};

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{Contender, Draw, FirstRound, Request};

/// Rematches, same-side games, their players' earlier ones, games between those to be kept apart,
/// games within a half of the seeding, the squared gap, and games between different win paths.
pub type Cost = [i128; 7];

pub fn add(a: Cost, b: Cost) -> Cost {
    std::array::from_fn(|tier| a[tier] + b[tier])
}

pub fn is_seeded(request: &Request) -> bool {
    request.round == 1 && request.first_round == FirstRound::Seeded
}

pub fn is_pinned(request: &Request, entry: EntryNumber) -> bool {
    request.pinned.iter().any(|pin| pin.a == entry || pin.b == entry)
}

/// Everyone who takes part: the spare only if pinned or needed.
pub fn field(request: &Request) -> Vec<&Contender> {
    let (mut field, spares): (Vec<&Contender>, Vec<&Contender>) = request
        .contenders
        .iter()
        .partition(|contender| !contender.spare || is_pinned(request, contender.entry));
    field.extend(spares.into_iter().take(field.len() % 2));
    field
}

/// Whether no choice of armies gives these two different sides.
pub fn must_share_a_side(a: &Contender, b: &Contender) -> bool {
    let clash = |side: &Option<String>| side.is_some() && b.sides.iter().all(|other| other == side);
    !a.sides.is_empty() && !b.sides.is_empty() && a.sides.iter().all(clash)
}

/// The players left to pair, and what games between them cost.
pub struct Costs<'a> {
    request: &'a Request,
    pub players: Vec<&'a Contender>,
    clubs: Vec<String>,
    met: HashSet<(EntryNumber, EntryNumber)>,
    same_side_games: HashMap<EntryNumber, i128>,
}

impl<'a> Costs<'a> {
    pub fn new(request: &'a Request, bye: Option<EntryNumber>) -> Self {
        let mut players: Vec<&Contender> = field(request);
        players.retain(|player| Some(player.entry) != bye && !is_pinned(request, player.entry));
        players.sort_by_key(|player| (player.spare, player.seeding));
        let clubs = players.iter().map(|player| player.club.as_deref().unwrap_or("").trim().to_lowercase());
        let mut costs: Self = Self {
            request,
            clubs: clubs.collect(),
            players,
            met: HashSet::new(),
            same_side_games: HashMap::new(),
        };
        for game in request.history.iter().flat_map(|round| &round.games) {
            for (player, opponent) in [(game.a, game.b), (game.b, game.a)] {
                costs.met.insert((player, opponent));
                *costs.same_side_games.entry(player).or_default() += i128::from(game.same_side);
            }
        }
        costs
    }

    pub fn of_game(&self, i: usize, j: usize) -> Cost {
        let (request, a, b): (&Request, &Contender, &Contender) =
            (self.request, self.players[i], self.players[j]);
        let same_side: bool = request.opposite_sides && must_share_a_side(a, b);
        let earlier = |player: &Contender| self.same_side_games.get(&player.entry).copied().unwrap_or(0);
        let club_mates: bool =
            request.clubs_apart && !self.clubs[i].is_empty() && self.clubs[i] == self.clubs[j];
        let kept_apart: bool =
            [(a.entry, b.entry), (b.entry, a.entry)].iter().any(|pair| request.keep_apart.contains(pair));
        let half: usize = self.players.len() / 2;
        let (same_half, gap): (bool, i128) = if is_seeded(request) {
            (i / half == j / half, (i % half) as i128 - (j % half) as i128)
        } else {
            (false, (a.total - b.total).into())
        };
        [
            self.met.contains(&(a.entry, b.entry)).into(),
            same_side.into(),
            if same_side { earlier(a) + earlier(b) } else { 0 },
            (club_mates || kept_apart).into(),
            same_half.into(),
            gap * gap,
            (a.path != b.path).into(),
        ]
    }

    pub fn of_pairs(&self, pairs: impl IntoIterator<Item = (usize, usize)>) -> Cost {
        pairs.into_iter().map(|(i, j)| self.of_game(i, j)).fold(Cost::default(), add)
    }

    /// The games of `draw` that were not pinned, as indices into `players`.
    pub fn pairs(&self, draw: &Draw) -> Vec<(usize, usize)> {
        let index = |entry: EntryNumber| self.players.iter().position(|player| player.entry == entry);
        draw.games.iter().filter_map(|game| index(game.a).zip(index(game.b))).collect()
    }

    /// Every game's cost as one number, in the upper triangle of a square matrix.
    pub fn weights(&self) -> Vec<i128> {
        let size: usize = self.players.len();
        let mut weights: Vec<i128> = vec![0; size * size];
        let costs: Vec<(usize, Cost)> =
            (0..size).flat_map(|i| (i + 1..size).map(move |j| (i * size + j, self.of_game(i, j)))).collect();
        for tier in 0..Cost::default().len() {
            let highest: i128 = costs.iter().map(|(_, cost)| cost[tier]).max().unwrap_or(0);
            for (cell, cost) in &costs {
                weights[*cell] = weights[*cell] * (highest * (size / 2) as i128 + 1) + cost[tier];
            }
        }
        weights
    }
}
