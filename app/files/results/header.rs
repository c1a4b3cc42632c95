//! Finds the header of a spreadsheet of results, and what each column holds.

use std::collections::HashMap;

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
    Email,
    Namesake,
    Score,
    Secondary,
    /// Both scores in one cell, or a word for how the game went.
    Result,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Seat {
    A,
    B,
}

/// Where two columns name the same field, the earlier spelling has it: a raw score before points.
const OF_ROW: [(Field, &str); 7] = [
    (Field::Stage, "stage|phase"),
    (Field::Group, "group|pool|gruppe|groupe|grupo"),
    (Field::Round, "round|round number|round no|rnd|rd|r|runde|ronde|ronda|tour|turno"),
    (Field::Table, "table|table number|table no|tbl|board|tisch|mesa|tavolo"),
    (Field::Status, "status|game status|state|reason"),
    (Field::Winner, "winner|won by|winner name|victor|sieger|gewinner|vainqueur|ganador"),
    (Field::Credit, "points given|credit"),
];
const OF_SEAT: [(Field, &str); 7] = [
    (Field::Seed, "seed"),
    (Field::Name, "|name|nom"),
    (Field::Email, "email|email address|mail"),
    (Field::Namesake, "namesake"),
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
    columns: Columns,
}

impl<'a> Header<'a> {
    /// Failing known headings, takes the first row of several cells, unless a number shows it to be a game.
    pub fn find(spreadsheet: &'a Spreadsheet, heading_row: Option<usize>) -> Self {
        let rows = spreadsheet.filled_rows();
        let known = rows.iter().take(MOST_TITLE_ROWS).find(|row| missing_player(&columns(**row)).is_none());
        let is_words = |row: &&Row<'_>| row.filled().all(|text| text.contains(char::is_alphabetic));
        let guess = known.or(rows.iter().find(|row| row.filled().count() > 1).filter(is_words));
        let heading_row = heading_row.or(guess.map(|row| row.number)).unwrap_or(0);
        let parts = Parts::new(rows, heading_row);
        Self { columns: columns(parts.header), parts }
    }

    /// Warnings that name the columns left unread, or an error if they may matter.
    pub fn accept_guesses(&self) -> Result<Vec<String>, ResultsError> {
        let first_player = column(&self.columns, Field::Name, Seat::A);
        let first_player =
            first_player.filter(|_| self.has(Field::Name, Seat::B)).ok_or(ResultsError::NoHeader)?;
        let has_outcome =
            [Field::Score, Field::Result, Field::Winner].iter().any(|it| self.has(*it, Seat::A));
        let mut warnings = Vec::new();
        for column in (0..self.parts.header.cells.len()).filter(|it| self.role(*it).holds.is_none()) {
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
        self.columns =
            roles.iter().zip(0..).filter_map(|(role, column)| Some((role.holds?, column))).collect();
        missing_player(&self.columns).map_or(Ok(()), |role| Err(ResultsError::RoleMissing(role.label)))
    }

    pub fn role(&self, column: usize) -> Role {
        Role::holding(self.columns.iter().find(|(_, index)| **index == column).map(|(holds, _)| *holds))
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
    let seat = [Seat::A, Seat::B].into_iter().find(|seat| column(columns, Field::Name, *seat).is_none())?;
    Some(Role::holding(Some((Field::Name, seat))))
}

fn columns(row: Row<'_>) -> Columns {
    let columns = columns_by(row, &SEATS);
    let has = |field| columns.contains_key(&(field, Seat::A));
    if has(Field::Winner) && !has(Field::Name) { columns_by(row, &SEATS_BY_OUTCOME) } else { columns }
}

fn columns_by(row: Row<'_>, seats: &[(Seat, &str)]) -> Columns {
    let meanings =
        row.cells.iter().zip(0..).filter_map(|(text, column)| Some((column, meaning(text, seats)?)));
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
        let of_seat = OF_SEAT.iter().any(|(other, _)| *other == field);
        let twins = || meanings.iter().filter(|(_, meaning)| *meaning == (field, None, rank)).count() > 1;
        let order = if b_leads && twins() { [Seat::B, Seat::A] } else { [Seat::A, Seat::B] };
        let free = order.into_iter().find(|seat| !columns.contains_key(&(field, *seat)));
        let unmarked = free.filter(|_| of_seat).unwrap_or(Seat::A);
        columns.entry((field, seat.unwrap_or(unmarked))).or_insert(column);
    }
    columns
}

fn meaning(heading: &str, seats: &[(Seat, &str)]) -> Option<Meaning> {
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
