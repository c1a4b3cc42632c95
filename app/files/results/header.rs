//! Finds the header of a table of results, and what each column holds.

use std::collections::HashMap;

use super::{ResultsError, Role};
use crate::files::table::Row;
use crate::files::table::cell::{self, column_letters, quoted};

const MOST_TITLE_ROWS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Field {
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

/// Where two columns claim a field, the earlier spelling has it: a raw score before points.
const OF_ROW: [(Field, &str); 5] = [
    (Field::Round, "round|round number|round no|rnd|rd|r|runde|ronde|ronda|tour|turno"),
    (Field::Table, "table|table number|table no|tbl|board|tisch|mesa|tavolo"),
    (Field::Status, "status|game status|state|reason"),
    (Field::Winner, "winner|won by|winner name|victor|sieger|gewinner|vainqueur|ganador"),
    (Field::Credit, "points given|credit"),
];
const OF_SEAT: [(Field, &str); 6] = [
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
    (Seat::A, "a|1|one|first|home|attacker|own|for"),
    (Seat::B, "b|2|two|second|away|defender|opponent|opponents|opp|against|gegner|adversaire"),
];

pub(super) struct Header<'a> {
    pub row: Row<'a>,
    /// The fields of the whole row are under [`Seat::A`].
    columns: HashMap<(Field, Seat), usize>,
}

impl<'a> Header<'a> {
    pub fn find(rows: &[Row<'a>], warnings: &mut Vec<String>) -> Result<Self, ResultsError> {
        let header = Self::known(rows).ok_or(ResultsError::NoHeader)?;
        let has_outcome =
            [Field::Score, Field::Result, Field::Winner].iter().any(|it| header.has(*it, Seat::A));
        for column in (0..header.row.cells.len()).filter(|it| !header.columns.values().any(|read| read == it))
        {
            let body = rows.iter().filter(|row| row.number > header.row.number);
            let mut values = body.filter(|row| !row.cell(column).is_empty());
            let Some(first) = values.next() else { continue };
            let (letters, heading, value) =
                (column_letters(column), header.row.cell(column), first.cell(column));
            // Taking these for games still to be played would lose every result.
            let after_players =
                header.columns.get(&(Field::Name, Seat::A)).is_some_and(|name| column > *name);
            if !has_outcome && after_players && value.starts_with(|c: char| c.is_ascii_digit()) {
                let column = if heading.is_empty() { letters } else { heading.to_owned() };
                return Err(ResultsError::NoScoreColumn { row: header.row.number, column });
            }
            warnings.push(if heading.is_empty() {
                let (value, row) = (quoted(value), first.number);
                format!("Column {letters}, which has no heading and {value} in row {row}, was not read.")
            } else {
                format!("Column {letters}, {}, was not read.", quoted(heading))
            });
        }
        Ok(header)
    }

    /// Failing known headings, the first row of several cells, unless a number shows it to be a game.
    pub fn likeliest(rows: &[Row<'a>]) -> Self {
        Self::known(rows).unwrap_or_else(|| {
            let first = rows.iter().copied().find(|row| row.filled().count() > 1);
            let is_words = |row: &Row<'_>| row.filled().all(|text| text.contains(char::is_alphabetic));
            Self::read(first.filter(is_words).unwrap_or(Row { number: 0, cells: &[] }))
        })
    }

    pub fn chosen(rows: &[Row<'a>], roles: &[Role]) -> Result<Self, ResultsError> {
        let mut columns = HashMap::new();
        for (column, role) in roles.iter().enumerate() {
            if role.holds.is_some_and(|holds| columns.insert(holds, column).is_some()) {
                return Err(ResultsError::RoleTwice(role.label));
            }
        }
        let mut players = [Seat::A, Seat::B].into_iter().map(|seat| (Field::Name, seat));
        match players.find(|player| !columns.contains_key(player)) {
            Some(missing) => Err(ResultsError::RoleMissing(Role::holding(Some(missing)).label)),
            None => Ok(Self { columns, ..Self::likeliest(rows) }),
        }
    }

    pub fn role(&self, column: usize) -> Role {
        Role::holding(self.columns.iter().find(|(_, index)| **index == column).map(|(holds, _)| *holds))
    }

    pub fn has(&self, field: Field, seat: Seat) -> bool {
        self.columns.contains_key(&(field, seat))
    }

    pub fn cell<'b>(&self, row: Row<'b>, field: Field, seat: Seat) -> &'b str {
        self.columns.get(&(field, seat)).map_or("", |column| row.cell(*column))
    }

    fn known(rows: &[Row<'a>]) -> Option<Self> {
        let has_players = |it: &Self| it.has(Field::Name, Seat::A) && it.has(Field::Name, Seat::B);
        rows.iter().take(MOST_TITLE_ROWS).map(|row| Self::read(*row)).find(has_players)
    }

    fn read(row: Row<'a>) -> Self {
        let claims = row.cells.iter().enumerate().filter_map(|(column, text)| Some((column, claim(text)?)));
        let mut claims: Vec<_> = claims.collect();
        claims.sort_by_key(|&(column, (_, seat, rank))| (rank, seat.is_none(), column));
        let mut columns = HashMap::new();
        let mut ranks = HashMap::new();
        let seat_at = |seat| claims.iter().find(|(_, claim)| (claim.0, claim.1) == (Field::Name, seat));
        let first_player = seat_at(Some(Seat::A)).or(seat_at(None));
        let b_leads = first_player.zip(seat_at(Some(Seat::B))).is_some_and(|(a, b)| b.0 < a.0);
        for (column, (field, seat, rank)) in claims.iter().copied() {
            // The two seats' scores must be of one kind: never one's raw score and the other's points.
            if *ranks.entry(field).or_insert(rank) != rank && field != Field::Name {
                continue;
            }
            // Two columns that are both headed "Score" are in the order of the players' names.
            let of_seat = OF_SEAT.iter().any(|(other, _)| *other == field);
            let twins = || claims.iter().filter(|(_, claim)| *claim == (field, None, rank)).count() > 1;
            let order = if b_leads && twins() { [Seat::B, Seat::A] } else { [Seat::A, Seat::B] };
            let free = order.into_iter().find(|seat| !columns.contains_key(&(field, *seat)));
            let unmarked = free.filter(|_| of_seat).unwrap_or(Seat::A);
            columns.entry((field, seat.unwrap_or(unmarked))).or_insert(column);
        }
        Self { row, columns }
    }
}

/// The field that a heading names, its seat if it gives one, and its rank.
fn claim(heading: &str) -> Option<(Field, Option<Seat>, usize)> {
    let words = cell::words(
        heading.split_once('(').map_or(
            heading,
            |(before, hint)| {
                if hint.chars().count() <= 3 { heading } else { before }
            },
        ),
    );
    if words.is_empty() {
        return None;
    }
    let known = |fields: &[(Field, &str)], words: &str| {
        fields.iter().find_map(|(field, list)| Some((*field, cell::place_in(list, words)?)))
    };
    if let Some((field, rank)) = known(&OF_ROW, &words) {
        return Some((field, None, rank));
    }
    let mut seat = None;
    let mut rest = String::new();
    for word in words.split(' ').filter(|word| *word != "s" && !cell::is_in(PLAYER, word)) {
        match SEATS.iter().find(|(_, list)| cell::is_in(list, word)) {
            Some((named, _)) if seat.is_some_and(|seat| seat != *named) => return None,
            Some((named, _)) => seat = Some(*named),
            None => rest.push_str(word),
        }
    }
    let (field, rank) = known(&OF_SEAT, &rest).filter(|_| !cell::is_in("1|2|for|against|own|s|p", &words))?;
    Some((field, seat, rank))
}
