//! Small events written by hand, in which A is entry 1, B is entry 2, and so on.

use adjutant_domain::EntryNumber;
use adjutant_domain::pairing::{
    Contender, Draw, Note, Pairing, PastGame, PastRound, Pin, Request, review, seat,
};

use crate::simulation::{newcomer, rank};

pub fn entry(letter: char) -> EntryNumber {
    EntryNumber(letter as u32 - 'A' as u32 + 1)
}

pub fn name(entry: EntryNumber) -> String {
    char::from(b'A' + entry.0 as u8 - 1).to_string()
}

/// Round 1, and the last, for so many players.
pub fn field(players: u32) -> Request {
    Request {
        round: 1,
        rounds: 1,
        contenders: (1..=players).map(EntryNumber).map(newcomer).collect(),
        ..Request::default()
    }
}

pub fn player(request: &mut Request, letter: char) -> &mut Contender {
    request.contenders.iter_mut().find(|contender| contender.entry == entry(letter)).unwrap()
}

/// A field with these sides, one word per player and one letter per army: "r r b rb".
pub fn with_sides(sides: &str) -> Request {
    let mut request = Request { opposite_sides: true, ..field(sides.split(' ').count() as u32) };
    for (contender, armies) in request.contenders.iter_mut().zip(sides.split(' ')) {
        let side = |army| match army {
            'r' => Some("Red".to_owned()),
            'b' => Some("Blue".to_owned()),
            _ => None,
        };
        contender.sides = armies.chars().map(side).collect();
    }
    request
}

/// Adds a round such as "A>B C=D E": A wins at table 1, C and D draw at table 2, and E has a bye.
/// A win or a bye is worth 2 points and a draw 1.
pub fn record(request: &mut Request, results: &str) {
    let mut round = PastRound::default();
    for (table, result) in (1..).zip(results.split(' ')) {
        match result.chars().collect::<Vec<_>>()[..] {
            [a, outcome, b] => {
                round.games.push(PastGame { a: entry(a), b: entry(b), table, same_side: false });
                player(request, a).total += if outcome == '>' { 2 } else { 1 };
                player(request, b).total += if outcome == '>' { 0 } else { 1 };
            }
            [bye] => {
                round.byes.push(entry(bye));
                player(request, bye).total += 2;
            }
            _ => panic!("not a result: {result}"),
        }
    }
    rank(&mut request.contenders);
    request.history.push(round);
    request.round += 1;
    request.rounds = request.rounds.max(request.round);
}

pub fn pin(a: char, b: char, table: Option<u32>) -> Pin {
    Pin { a: entry(a), b: entry(b), table }
}

/// Games made by hand from "AB CD".
pub fn by_hand(request: &Request, pairs: &str) -> Vec<Pairing> {
    let pair = |pair: &str| (entry(pair.chars().next().unwrap()), entry(pair.chars().last().unwrap()));
    seat(request, &pairs.split(' ').map(pair).collect::<Vec<_>>())
}

/// The games in alphabetical order: "AB CD".
pub fn pairs(draw: &Draw) -> String {
    let mut pairs: Vec<_> =
        draw.games.iter().map(|game| name(game.a.min(game.b)) + &name(game.a.max(game.b))).collect();
    pairs.sort();
    pairs.join(" ")
}

pub fn said<'a>(notes: impl IntoIterator<Item = &'a Note>) -> String {
    notes.into_iter().map(|note| note.describe(&name)).collect::<Vec<_>>().join("; ")
}

/// Every warning about a draw but those of repeated tables.
pub fn warnings(request: &Request, draw: &Draw) -> String {
    let review = review(request, &draw.games, draw.bye.as_slice());
    let notes = review.games.iter().flatten().chain(&review.warnings);
    said(notes.filter(|note| note.is_warning() && !matches!(note, Note::RepeatsTable { .. })))
}
