//! Playing out drawn rounds with seeded results. The benchmark uses this too.

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{Contender, Draw, PastGame, PastRound, Request, same_side};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub fn newcomer(entry: EntryNumber) -> Contender {
    Contender::stranger(entry)
}

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }
}

/// Records `draw` as played, with the points that `score` gives each player, and moves on a round.
pub fn play(request: &mut Request, draw: &Draw, mut score: impl FnMut() -> i64) {
    let contender = |entry: EntryNumber| request.contenders.iter().find(|contender| contender.entry == entry);
    let games = draw.games.iter().map(|game| {
        let players: Option<(&Contender, &Contender)> = contender(game.a).zip(contender(game.b));
        let same_side: bool = players.is_some_and(|(a, b)| same_side(a, b, (game.army_a, game.army_b)));
        PastGame { a: game.a, b: game.b, table: game.table, same_side }
    });
    let round: PastRound = PastRound { games: games.collect(), byes: draw.bye.into_iter().collect() };
    request.history.push(round);
    request.round += 1;
    request.pinned.clear();
    for contender in &mut request.contenders {
        contender.total += score();
    }
    rank(&mut request.contenders);
}

pub fn rank(contenders: &mut [Contender]) {
    let totals: Vec<i64> = contenders.iter().map(|contender| contender.total).collect();
    for contender in contenders {
        contender.place = 1 + totals.iter().filter(|&&total| total > contender.total).count() as u32;
    }
}
