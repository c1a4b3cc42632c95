//! A round's pairings for the wall: by name, and then by table.

use super::layout::{Align, Cell, Column, Document, Ink, Orientation, Sides, Style, Table, Text};
use super::{Letterhead, PrintError};
use crate::model::text::{joined, plain};

const HEADING: Style = Style::bold(8.5);
const NUMBER: Style = Style::bold(21.0);
const STRONG: Style = Style::bold(12.5);
const PLAIN: Style = Style::regular(12.5);
const QUIET: Style = Style::regular(8.5).ink(Ink::MUTED);

#[derive(Debug, Clone, Default)]
pub struct Sheet {
    pub round: u32,
    /// A draft says so on every page.
    pub draft: bool,
    pub games: Vec<Game>,
    /// Each with the reason, such as "Bye" or "Sits out".
    pub without_game: Vec<(Player, String)>,
}

#[derive(Debug, Clone, Default)]
pub struct Game {
    /// The table's number.
    pub table: String,
    /// May be empty.
    pub table_name: String,
    pub a: Player,
    pub b: Player,
}

/// All but the name may be empty.
#[derive(Debug, Clone, Default)]
pub struct Player {
    pub name: String,
    pub club: String,
    pub army: String,
    /// The total before this round.
    pub points: String,
}

/// Makes the pairings as a PDF file.
pub fn render(letterhead: &Letterhead, sheet: &Sheet) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    let title = draw(&mut document, sheet)?;
    document.print_on(Sides::One);
    document.finish(&title)
}

/// Adds the pages, and returns their title.
pub(super) fn draw(document: &mut Document, sheet: &Sheet) -> Result<String, PrintError> {
    let mut title = format!("Round {} pairings", sheet.round);
    let sections =
        [(format!("{title} by name"), by_name(sheet)), (format!("{title} by table"), by_table(sheet))];
    if sheet.draft {
        document.stamp("DRAFT");
        title.push_str(" (draft)");
    }
    if sheet.games.is_empty() && sheet.without_game.is_empty() {
        document.section(&title)?;
        document.paragraph("Nobody has been paired yet.", PLAIN);
    } else {
        for (heading, table) in sections {
            document.section(&heading)?;
            table.draw(document)?;
        }
    }
    Ok(title)
}

/// One line of either list.
struct Entry<'a> {
    player: &'a Player,
    seat: Seat<'a>,
}

enum Seat<'a> {
    Playing { game: &'a Game, opponent: &'a Player },
    Idle { reason: &'a str },
}

impl<'a> Entry<'a> {
    fn playing(player: &'a Player, opponent: &'a Player, game: &'a Game) -> Self {
        Self { player, seat: Seat::Playing { game, opponent } }
    }

    fn idle((player, reason): &'a (Player, String)) -> Self {
        Self { player, seat: Seat::Idle { reason } }
    }

    fn table(&self) -> Cell {
        match self.seat {
            Seat::Playing { game, .. } => with_caption(Text::new(&game.table, NUMBER), &game.table_name),
            Seat::Idle { reason } => Text::new(reason, STRONG).into(),
        }
    }

    fn opponent(&self, style: Style) -> Cell {
        match self.seat {
            Seat::Playing { opponent, .. } => opponent.cell(style),
            Seat::Idle { .. } => Cell::default(),
        }
    }
}

impl Player {
    fn cell(&self, style: Style) -> Cell {
        let points = match self.points.as_str() {
            "" => String::new(),
            "1" => "1 point".to_owned(),
            points => format!("{points} points"),
        };
        with_caption(Text::new(&self.name, style), &joined(&[&points, &self.club, &self.army]))
    }
}

fn with_caption(text: Text, caption: &str) -> Cell {
    Cell::captioned(text, Text::new(caption, QUIET))
}

fn table_column() -> Column {
    Column::figures(Text::new("Table", HEADING), Align::Centre).wrapping_at(90.0)
}

fn player_column(heading: &str) -> Column {
    Column::words(Text::new(heading, HEADING), 190.0)
}

fn by_name(sheet: &Sheet) -> Table {
    let mut entries: Vec<Entry> = sheet
        .games
        .iter()
        .flat_map(|game| [Entry::playing(&game.a, &game.b, game), Entry::playing(&game.b, &game.a, game)])
        .chain(sheet.without_game.iter().map(Entry::idle))
        .collect();
    entries.sort_by_cached_key(|entry| plain(&entry.player.name));

    let mut table = Table::new(vec![player_column("Player"), table_column(), player_column("Opponent")]);
    for entry in entries {
        table.push(vec![entry.player.cell(STRONG), entry.table(), entry.opponent(PLAIN)]);
    }
    table
}

fn by_table(sheet: &Sheet) -> Table {
    let mut games: Vec<&Game> = sheet.games.iter().collect();
    games.sort_by_key(|game| game.table.parse().unwrap_or(u64::MAX));
    let playing = games.into_iter().map(|game| Entry::playing(&game.a, &game.b, game));

    let mut table = Table::new(vec![table_column(), player_column("Player"), player_column("Opponent")]);
    for entry in playing.chain(sheet.without_game.iter().map(Entry::idle)) {
        table.push(vec![entry.table(), entry.player.cell(STRONG), entry.opponent(STRONG)]);
    }
    table
}
