//! Finds the header of a spreadsheet of results, and what each column holds.

use std::collections::HashMap;

use adjutant_domain::scoring::{Scoring, Seat};
use adjutant_domain::tournament::membership::Entrants;

use super::{ResultsError, Role};
use crate::files::spreadsheet::{MOST_TITLE_ROWS, Parts, Row, Spreadsheet, cell};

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
const SEATS: [(Seat, &str); 2] = [
    (Seat::A, "a|1|one|first|home|white|attacker|own|for"),
    (Seat::B, "b|2|two|second|away|black|defender|opponent|opponents|opp|against|gegner|adversaire"),
];
/// For a spreadsheet whose first player is the winner.
const SEATS_BY_OUTCOME: [(Seat, &str); 2] =
    [(Seat::A, "winner|winners|winning"), (Seat::B, "loser|losers|losing|opponent|opponents|opp")];

/// The fields of the whole row are under [`Seat::A`].
type Columns = HashMap<(Field, Seat), usize>;
/// The field that a heading names, its seat if it gives one, and its rank: the lower, the surer.
type Meaning = (Field, Option<Seat>, usize);

pub(super) struct Header<'a> {
    pub parts: Parts<'a>,
    pub scoring: &'a Scoring,
    columns: Columns,
}

impl<'a> Header<'a> {
    /// Failing known headings, takes the first row of several cells, unless a number shows it to be a game.
    pub fn find(
        spreadsheet: &'a Spreadsheet,
        scoring: &'a Scoring,
        entrants: Entrants,
        heading_row: Option<usize>,
    ) -> Self {
        let rows = spreadsheet.filled_rows();
        let known = rows
            .iter()
            .take(MOST_TITLE_ROWS)
            .find(|row| missing_player(&columns(**row, scoring, entrants)).is_none());
        let is_words = |row: &&Row<'_>| row.filled().all(|text| text.contains(char::is_alphabetic));
        let guess = known.or(rows.iter().find(|row| row.filled().count() > 1).filter(is_words));
        let heading_row = heading_row.or(guess.map(|row| row.number)).unwrap_or(0);
        let parts = Parts::new(rows, heading_row);
        Self { columns: columns(parts.header, scoring, entrants), scoring, parts }
    }

    /// Warnings that name the columns left unread, or an error if they may matter.
    pub fn accept_guesses(&self) -> Result<Vec<String>, ResultsError> {
        let first_player = column(&self.columns, Field::Name, Seat::A);
        let first_player =
            first_player.filter(|_| self.has(Field::Name, Seat::B)).ok_or(ResultsError::NoHeader)?;
        let has_outcome =
            [Field::Score, Field::Result, Field::Winner].iter().any(|it| self.has(*it, Seat::A));
        let mut warnings = Vec::new();
        for column in (0..self.parts.header.cells.len()).filter(|it| self.role(*it).0.is_none()) {
            let Some(described) = self.parts.describe(column) else { continue };
            // Taking these for games still to be played would lose every result.
            let has_numbers = self.parts.values(column).take(1).any(|it| it.starts_with(char::is_numeric));
            if !has_outcome && column > first_player && has_numbers {
                return Err(ResultsError::NoScoreColumn(described));
            }
            warnings.push(format!("{described} was not read."));
        }
        Ok(warnings)
    }

    pub fn choose(&mut self, roles: &[Role]) -> Result<(), ResultsError> {
        self.columns = roles.iter().zip(0..).filter_map(|(role, column)| Some((role.0?, column))).collect();
        missing_player(&self.columns)
            .map_or(Ok(()), |role| Err(ResultsError::RoleMissing(role.label(self.scoring))))
    }

    pub fn role(&self, column: usize) -> Role {
        Role(self.columns.iter().find(|(_, index)| **index == column).map(|(holds, _)| *holds))
    }

    pub fn has(&self, field: Field, seat: Seat) -> bool {
        self.columns.contains_key(&(field, seat))
    }

    pub fn cell<'b>(&self, row: Row<'b>, field: Field, seat: Seat) -> &'b str {
        column(&self.columns, field, seat).map_or("", |column| row.cell(column))
    }
}

/// Where no column is the first player's, the winner's is.
fn column(columns: &Columns, field: Field, seat: Seat) -> Option<usize> {
    let winner = columns.get(&(Field::Winner, seat)).filter(|_| field == Field::Name);
    columns.get(&(field, seat)).or(winner).copied()
}

fn missing_player(columns: &Columns) -> Option<Role> {
    let seat = Seat::BOTH.into_iter().find(|seat| column(columns, Field::Name, *seat).is_none())?;
    Some(Role(Some((Field::Name, seat))))
}

fn columns(row: Row<'_>, scoring: &Scoring, entrants: Entrants) -> Columns {
    let columns = columns_by(row, scoring, entrants, &SEATS);
    let has = |field| columns.contains_key(&(field, Seat::A));
    if has(Field::Winner) && !has(Field::Name) {
        columns_by(row, scoring, entrants, &SEATS_BY_OUTCOME)
    } else {
        columns
    }
}

fn columns_by(row: Row<'_>, scoring: &Scoring, entrants: Entrants, seats: &[(Seat, &str)]) -> Columns {
    let meanings = row
        .cells
        .iter()
        .zip(0..)
        .filter_map(|(text, column)| Some((column, within(entrants, meaning(text, scoring, seats)?)?)));
    let mut meanings: Vec<(usize, Meaning)> = meanings.collect();
    meanings.sort_by_key(|&(column, (_, seat, rank))| (rank, seat.is_none(), column));
    let (mut columns, mut ranks) = (Columns::new(), HashMap::new());
    let seat_at = |seat| meanings.iter().find(|(_, meaning)| (meaning.0, meaning.1) == (Field::Name, seat));
    let first_player = seat_at(Some(Seat::A)).or(seat_at(None));
    let b_leads = first_player.zip(seat_at(Some(Seat::B))).is_some_and(|(a, b)| b.0 < a.0);
    for (column, (field, seat, rank)) in meanings.iter().copied() {
        // The two seats' scores must be of one kind: never one's raw score and the other's points.
        if *ranks.entry(field).or_insert(rank) != rank && field != Field::Name {
            continue;
        }
        // Two columns that are both headed "Score" are in the order of the players' names.
        let of_seat = matches!(field, Field::Counter(_)) || OF_SEAT.iter().any(|(other, _)| *other == field);
        let twins = || meanings.iter().filter(|(_, meaning)| *meaning == (field, None, rank)).count() > 1;
        let order = if b_leads && twins() { [Seat::B, Seat::A] } else { [Seat::A, Seat::B] };
        let free = order.into_iter().find(|seat| !columns.contains_key(&(field, *seat)));
        let unmarked = free.filter(|_| of_seat).unwrap_or(Seat::A);
        columns.entry((field, seat.unwrap_or(unmarked))).or_insert(column);
    }
    columns
}

/// In doubles it is a pair that plays a game, and a singles event has no teams.
fn within(entrants: Entrants, meaning: Meaning) -> Option<Meaning> {
    match (meaning, entrants) {
        ((Field::Team, ..), Entrants::Players) => None,
        ((Field::Team, seat, _), Entrants::Pairs) => Some((Field::Name, seat, 0)),
        _ => Some(meaning),
    }
}

/// The game's own names come before the usual ones, and its short names after them.
fn meaning(heading: &str, scoring: &Scoring, seats: &[(Seat, &str)]) -> Option<Meaning> {
    let counters = scoring
        .counters
        .iter()
        .zip(0..)
        .map(|(own, index)| (Field::Counter(index), Some(&own.name), own.short.as_ref()));
    let mut figures =
        counters.chain([(Field::Score, scoring.score.name.as_ref(), scoring.score.short.as_ref())]);
    let named = |field: Field, name: Option<&String>| Some((field, seat_beside(heading, name?, seats)?, 0));
    (figures.clone().find_map(|(field, name, _)| named(field, name)))
        .or_else(|| usual_meaning(heading, seats))
        .or_else(|| figures.find_map(|(field, _, short)| named(field, short)))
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
        return Some((field, None, rank));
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
    Some((field, seat, if field == Field::Name { rank + marks * NEAR } else { rank }))
}
