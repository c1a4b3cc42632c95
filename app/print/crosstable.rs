//! Who met whom: a row for each player, with each round's score, result and opponent.

use adjutant_domain::tournament::membership::Entrants;

use super::{Letterhead, PrintError, standings};

#[derive(Debug, Clone, Default)]
pub struct Crosstable {
    /// Such as "Crosstable after round 3".
    pub title: String,
    pub entrants: Entrants,
    pub rounds: usize,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Row {
    pub place: String,
    /// What other rows call this player.
    pub number: usize,
    pub name: String,
    pub dropped: bool,
    /// From round 1. Rounds missing from the end are left blank.
    pub rounds: Vec<RoundCell>,
    pub total: String,
}

/// Any of these may be empty.
#[derive(Debug, Clone, Default)]
pub struct RoundCell {
    /// The opponent's number.
    pub opponent: String,
    /// Such as "W", "L", "D" or "bye".
    pub result: String,
    pub score: String,
}

/// Makes the crosstable as a PDF file. It is laid out as the standings are.
pub fn render(letterhead: &Letterhead, content: &Crosstable) -> Result<Vec<u8>, PrintError> {
    let cell = |RoundCell { opponent, result, score }: &RoundCell| standings::RoundCell {
        score: score.clone(),
        mark: if opponent.is_empty() { result.clone() } else { format!("{result} v {opponent}") },
    };
    let row = |row: &Row| standings::Row {
        place: row.place.clone(),
        name: format!("#{}  {}", row.number, row.name),
        dropped: row.dropped,
        rounds: row.rounds.iter().map(cell).collect(),
        total: row.total.clone(),
        ..standings::Row::default()
    };
    let legend: String = format!(
        "Each round shows the {}’s score, the result and, after “v”, the number beside the opponent’s name.",
        content.entrants.one()
    );
    let standings = standings::Standings {
        entrants: content.entrants,
        are_of_members: false,
        title: content.title.clone(),
        rounds: (1..).take(content.rounds).collect(),
        figures: Vec::new(),
        awards: Vec::new(),
        rows: content.rows.iter().map(row).collect(),
        notes: [legend].into_iter().chain(content.notes.clone()).collect(),
    };
    standings::render(letterhead, &standings)
}
