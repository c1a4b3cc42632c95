//! What the heading of one column of results says that it holds.

use adjutant_domain::scoring::{Scoring, Seat};
use adjutant_domain::tournament::membership::Entrants;

use crate::files::spreadsheet::cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Field {
    Stage,
    Group,
    Seed,
    Round,
    Table,
    Status,
    Winner,
    Credit,
    Name,
    Team,
    Email,
    Namesake,
    Score,
    Secondary,
    /// By its place among the event's.
    Counter(usize),
    Conceded,
    SetPoints,
    PointsReason,
    /// Both scores in one cell, or a word for how the game went.
    Result,
}

pub(super) const STAGE_WORDS: &str = "stage|phase";
pub(super) const GROUP_WORDS: &str = "group|pool|gruppe|groupe|grupo";
/// Where two columns name the same field, the earlier spelling has it: a raw score before points.
const OF_ROW: [(Field, &str); 9] = [
    (Field::Stage, STAGE_WORDS),
    (Field::Group, GROUP_WORDS),
    (Field::Round, "round|round number|round no|rnd|rd|r|runde|ronde|ronda|tour|turno"),
    (Field::Table, "table|table number|table no|tbl|board|tisch|mesa|tavolo"),
    (Field::Status, "status|game status|state|reason"),
    (Field::Winner, "winner|won by|winner name|victor|sieger|gewinner|vainqueur|ganador"),
    (Field::Credit, "points given|credit"),
    (Field::Conceded, "conceded by|conceded"),
    (Field::PointsReason, "reason for the points"),
];
const OF_SEAT: [(Field, &str); 9] = [
    (Field::Seed, "seed"),
    (Field::Name, "|name|nom"),
    (Field::Team, "team|team name|pair|pair name|squad|squad name|mannschaft|equipe|equipo|squadra"),
    (Field::Email, "email|email address|mail"),
    (Field::Namesake, "namesake"),
    (Field::SetPoints, "points set"),
    (
        Field::Score,
        "vp|vps|victory points|siegpunkte|score|scores|game score|final score|game points|battle points|points|\
         pts|punkte|puntos",
    ),
    (Field::Secondary, "secondary|secondary score|secondary vp|secondary points|secondaries|tiebreak"),
    (Field::Result, "result|results|outcome|ergebnis|resultat|resultado"),
];
const PLAYER: &str = "player|p|spieler|joueur|jugador|giocatore";
pub(super) const SEATS: [(Seat, &str); 2] = [
    (Seat::A, "a|1|one|first|home|white|attacker|own|for"),
    (Seat::B, "b|2|two|second|away|black|defender|opponent|opponents|opp|against|gegner|adversaire"),
];
/// For a spreadsheet whose first player is the winner.
pub(super) const SEATS_BY_OUTCOME: [(Seat, &str); 2] =
    [(Seat::A, "winner|winners|winning"), (Seat::B, "loser|losers|losing|opponent|opponents|opp")];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Meaning {
    pub field: Field,
    /// `None` if the heading does not say whose it is.
    pub seat: Option<Seat>,
    /// The lower it is, the surer the meaning.
    pub rank: usize,
}

impl Field {
    /// Whether each player has one, and not the row as a whole.
    pub fn is_of_seat(self) -> bool {
        matches!(self, Self::Counter(_)) || OF_SEAT.iter().any(|(field, _)| *field == self)
    }
}

impl Meaning {
    /// In doubles it is a pair that plays a game, and a singles event has no teams.
    pub fn of(heading: &str, scoring: &Scoring, entrants: Entrants, seats: &[(Seat, &str)]) -> Option<Self> {
        let found: Self = meaning(heading, scoring, seats)?;
        match (found.field, entrants) {
            (Field::Team, Entrants::Players) => None,
            (Field::Team, Entrants::Pairs) => Some(Self { field: Field::Name, seat: found.seat, rank: 0 }),
            _ => Some(found),
        }
    }
}

/// The game's own names come before the usual ones, and its short names after them.
fn meaning(heading: &str, scoring: &Scoring, seats: &[(Seat, &str)]) -> Option<Meaning> {
    let mut names: Vec<(Field, &str)> = Vec::new();
    let mut short_names: Vec<(Field, &str)> = Vec::new();
    for (index, counter) in scoring.counters.iter().enumerate() {
        names.push((Field::Counter(index), counter.name.as_str()));
        short_names.extend(counter.short.as_deref().map(|short| (Field::Counter(index), short)));
    }
    names.extend(scoring.score.name.as_deref().map(|name| (Field::Score, name)));
    short_names.extend(scoring.score.short.as_deref().map(|short| (Field::Score, short)));
    own_meaning(heading, &names, seats)
        .or_else(|| usual_meaning(heading, seats))
        .or_else(|| own_meaning(heading, &short_names, seats))
}

fn own_meaning(heading: &str, names: &[(Field, &str)], seats: &[(Seat, &str)]) -> Option<Meaning> {
    for &(field, name) in names {
        if let Some(seat) = seat_beside(heading, name, seats) {
            return Some(Meaning { field, seat, rank: 0 });
        }
    }
    None
}

/// `None` unless the heading is `name`, with no more than a word for a player. It may give no seat.
fn seat_beside(heading: &str, name: &str, seats: &[(Seat, &str)]) -> Option<Option<Seat>> {
    // As it is exported. A name may have no letters to go by.
    let rest: String = match cell::identity(heading).strip_prefix(&format!("{} ", cell::identity(name))) {
        Some(rest) => cell::words(rest),
        None => {
            let spaced: String = format!(" {} ", cell::words(heading));
            let (before, after) = spaced.split_once(&format!(" {} ", cell::words(name)))?;
            format!("{before} {after}")
        }
    };
    let mut marks = rest.split_whitespace().filter(|word| *word != "s" && !cell::is_in(PLAYER, word));
    match (marks.next(), marks.next()) {
        (None, _) => Some(None),
        (Some(mark), None) => cell::look_up(seats, mark).map(|(seat, _)| Some(seat)),
        _ => None,
    }
}

fn usual_meaning(heading: &str, seats: &[(Seat, &str)]) -> Option<Meaning> {
    const NEAR: usize = 100;
    let hinted = heading.split_once('(').filter(|(_, hint)| hint.chars().count() > 3);
    let words = cell::words(hinted.map_or(heading, |(before, _)| before));
    if cell::is_in("|1|2|for|against|own|s|p", &words) {
        return None;
    }
    if let Some((field, rank)) = cell::look_up(&OF_ROW, &words) {
        return Some(Meaning { field, seat: None, rank });
    }
    let (mut seat, mut rest) = (None, String::new());
    for word in words.split(' ').filter(|word| *word != "s" && !cell::is_in(PLAYER, word)) {
        match cell::look_up(seats, word) {
            Some((named, _)) if seat.is_some_and(|seat| seat != named) => return None,
            Some((named, _)) => seat = Some(named),
            None => rest.push_str(word),
        }
    }
    let (field, rank) = cell::look_up(&OF_SEAT, &rest)?;
    // "B" only comes near to "Player B", and "#B" is further off still.
    let marks = usize::from(heading.chars().filter(|c| c.is_alphabetic()).count() == 1)
        + usize::from(heading.contains('#'));
    Some(Meaning { field, seat, rank: if field == Field::Name { rank + marks * NEAR } else { rank } })
}
