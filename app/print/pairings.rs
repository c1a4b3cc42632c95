//! A round's pairings for the wall: by name, and then by table.

use adjutant_domain::teams::MatchUps;
use adjutant_domain::text::{joined, plain};
use adjutant_domain::tournament::membership::Entrants;

use super::layout::{Align, Cell, Column, Document, Grid, Ink, Orientation, Sides, Style, Text};
use super::{Letterhead, PrintError};

const HEADING: Style = Style::bold(8.5);
const NUMBER: Style = Style::bold(21.0);
const STRONG: Style = Style::bold(12.5);
const PLAIN: Style = Style::regular(12.5);
const BOARD_NUMBER: Style = Style::bold(14.0);
const BOARD: Style = Style::regular(11.0);
const QUIET: Style = Style::regular(8.5).ink(Ink::MUTED);

#[derive(Debug, Clone, Default)]
pub struct Pairings {
    /// Such as "Round 3" or "Final".
    pub round: String,
    pub entrants: Entrants,
    /// A draft says so on every page.
    pub draft: bool,
    pub games: Vec<Game>,
    /// Each with the reason, such as "Bye" or "Sits out".
    pub without_game: Vec<(Player, String)>,
}

/// Or a match between two teams.
#[derive(Debug, Clone, Default)]
pub struct Game {
    /// The table's number, or a run of them. Empty in a league.
    pub table: String,
    /// May be empty.
    pub table_name: String,
    pub a: Player,
    pub b: Player,
    /// The games of a match, as far as they are settled.
    pub boards: Vec<Game>,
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
pub fn render(letterhead: &Letterhead, content: &Pairings) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    let title = draw(&mut document, content)?;
    document.print_on(Sides::One);
    document.finish(&title)
}

/// Adds the pages, and returns their title.
pub(super) fn draw(document: &mut Document, content: &Pairings) -> Result<String, PrintError> {
    let title: String = format!("{} pairings", content.round);
    let full_title: String = if content.draft { format!("{title} (draft)") } else { title.clone() };
    if content.draft {
        document.stamp("DRAFT");
    }
    if content.games.is_empty() && content.without_game.is_empty() {
        document.section(&full_title)?;
        document.paragraph("Nobody has been paired yet.", PLAIN);
        return Ok(full_title);
    }
    let lists: Vec<(&str, Grid)> = match (content.entrants, content.has_tables()) {
        (Entrants::Teams, true) => vec![("team", by_name(content)), ("table", by_match(content))],
        (Entrants::Teams, false) => vec![("team", by_name(content)), ("match", by_match(content))],
        (_, true) => vec![("name", by_name(content)), ("table", by_table(content))],
        (_, false) => vec![("name", by_name(content))],
    };
    for (order, grid) in lists {
        document.section(&format!("{title} by {order}"))?;
        grid.draw(document)?;
    }
    Ok(full_title)
}

impl Pairings {
    /// A league's games have none.
    fn has_tables(&self) -> bool {
        self.games.is_empty() || self.games.iter().any(|game| !game.table.is_empty())
    }
}

/// One line of either list.
struct Line<'a> {
    player: &'a Player,
    seat: Seat<'a>,
}

enum Seat<'a> {
    Playing { game: &'a Game, opponent: &'a Player },
    Idle { reason: &'a str },
}

impl<'a> Line<'a> {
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

fn table_column(content: &Pairings) -> Column {
    let heading: &str = match content.entrants {
        _ if !content.has_tables() => "",
        Entrants::Teams => "Tables",
        Entrants::Players | Entrants::Pairs => "Table",
    };
    Column::figures(Text::new(heading, HEADING), Align::Centre).wrapping_at(90.0)
}

fn player_column(heading: &str) -> Column {
    Column::words(Text::new(heading, HEADING), 190.0)
}

fn by_name(content: &Pairings) -> Grid {
    let mut lines: Vec<Line> = content
        .games
        .iter()
        .flat_map(|game| [Line::playing(&game.a, &game.b, game), Line::playing(&game.b, &game.a, game)])
        .chain(content.without_game.iter().map(Line::idle))
        .collect();
    lines.sort_by_cached_key(|line| plain(&line.player.name));

    let mut grid = Grid::new(vec![
        player_column(&content.entrants.heading()),
        table_column(content),
        player_column("Opponent"),
    ]);
    for line in lines {
        grid.push(vec![line.player.cell(STRONG), line.table(), line.opponent(PLAIN)]);
    }
    grid
}

fn by_table(content: &Pairings) -> Grid {
    let mut games: Vec<&Game> = content.games.iter().collect();
    games.sort_by_key(|game| game.table.parse().unwrap_or(u64::MAX));
    let playing = games.into_iter().map(|game| Line::playing(&game.a, &game.b, game));

    let mut grid: Grid = table_first(content);
    for line in playing.chain(content.without_game.iter().map(Line::idle)) {
        grid.push(vec![line.table(), line.player.cell(STRONG), line.opponent(STRONG)]);
    }
    grid
}

/// Each match heads its own games. They come in table order.
fn by_match(content: &Pairings) -> Grid {
    let mut grid: Grid = table_first(content);
    for met in &content.games {
        let line: Line<'_> = Line::playing(&met.a, &met.b, met);
        grid.push_group(vec![line.table(), line.player.cell(STRONG), line.opponent(STRONG)]);
        for board in &met.boards {
            let table: Cell = with_caption(Text::new(&board.table, BOARD_NUMBER), &board.table_name);
            grid.push(vec![table, board.a.cell(BOARD), board.b.cell(BOARD)]);
        }
        if met.boards.is_empty() {
            grid.push(vec![Cell::default(), Text::new(MatchUps::Captains.describe(), QUIET).into()]);
        }
    }
    if !content.without_game.is_empty() {
        grid.push_group(vec![Cell::default(), Text::new("Without a match", STRONG).into()]);
    }
    for line in content.without_game.iter().map(Line::idle) {
        grid.push(vec![line.table(), line.player.cell(STRONG)]);
    }
    grid
}

fn table_first(content: &Pairings) -> Grid {
    Grid::new(vec![
        table_column(content),
        player_column(&content.entrants.heading()),
        player_column("Opponent"),
    ])
}
