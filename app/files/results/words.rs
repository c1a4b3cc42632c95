//! The words that say how a game went.

use adjutant_domain::scoring::Winner;

use super::Person;
use crate::files::spreadsheet::cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Status {
    Played,
    Open,
    Postponed,
    Bye,
    SitsOut,
    Absent,
    ForfeitWin,
    PointsGiven,
    Retired,
    Rests,
}

/// The first spelling is the one that is written.
const STATUSES: [(Status, &str); 10] = [
    (Status::Played, "played|confirmed|finished|complete|completed|done|final"),
    (Status::Open, "open|pending|unplayed|not played|to play|in progress|scheduled"),
    (Status::Postponed, "postponed|deferred|adjourned"),
    (Status::Bye, "bye|freilos|spielfrei|exempt"),
    (Status::SitsOut, "sits out|sit out|sat out|sitting out"),
    (Status::Absent, "absent|no show|missed|dropped|forfeit loss"),
    (Status::ForfeitWin, "forfeit win|win by forfeit|won by forfeit|forfeit|walkover"),
    (Status::PointsGiven, "points given|credit|credited"),
    (Status::Retired, "retired"),
    (Status::Rests, "rests|rest"),
];

/// "Win" and "loss" are said of the first player.
const WINNERS: [(Winner, &str); 4] = [
    (Winner::A, "a|player a|first|1|player 1|p 1|home|attacker|white|win|won|w|victory"),
    (Winner::B, "b|player b|second|2|player 2|p 2|away|defender|black|opponent|loss|lost|lose|l|defeat"),
    (Winner::Draw, "draw|tie|drawn|tied|d|unentschieden|remis"),
    (Winner::Neither, "neither|both lose|double loss|both lost"),
];

impl Status {
    pub fn read(text: &str) -> Option<Self> {
        cell::look_up(&STATUSES, &cell::words(text)).map(|(status, _)| status)
    }

    pub fn word(self) -> &'static str {
        spellings(&STATUSES, self).next().unwrap_or_default()
    }

    pub fn has_opponent(self) -> bool {
        matches!(self, Self::Played | Self::Open | Self::Postponed)
    }

    pub fn choices() -> String {
        format!("one of: {}", STATUSES.map(|(status, _)| status.word()).join(", "))
    }
}

/// Whether a name is only a word such as "BYE", or a dash, in the place of an opponent.
pub(super) fn stands_in(name: &str) -> bool {
    cell::is_placeholder(name) || Status::read(name).is_some_and(|status| !status.has_opponent())
}

/// A player's name or address comes before a keyword, as someone may be called "B".
pub(super) fn read_winner(text: &str, a: &Person, b: &Person) -> Option<Winner> {
    let identity = cell::identity(text);
    let names = |person: &Person| {
        let own = person.identity();
        own.name == identity || own.email.is_some_and(|email| email == identity)
    };
    match (names(a), names(b)) {
        (true, false) => Some(Winner::A),
        (false, true) => Some(Winner::B),
        _ => cell::look_up(&WINNERS, &cell::words(text)).map(|(winner, _)| winner),
    }
}

/// The winner's name, or a keyword where the name would be misread.
pub(super) fn write_winner<'a>(winner: Winner, a: &'a Person, b: &'a Person) -> &'a str {
    let names =
        [a.name.as_str(), b.name.as_str()].into_iter().filter(|_| a.identity().name != b.identity().name);
    let keywords = spellings(&WINNERS, winner).map(|word| -> &'a str { word });
    let reads_back = |text: &&str| !cell::is_placeholder(text) && read_winner(text, a, b) == Some(winner);
    names.chain(keywords).find(reads_back).unwrap_or_default()
}

fn spellings<T: PartialEq>(
    vocabulary: &'static [(T, &'static str)],
    value: T,
) -> impl Iterator<Item = &'static str> {
    vocabulary.iter().filter(move |(other, _)| *other == value).flat_map(|(_, list)| list.split('|'))
}
