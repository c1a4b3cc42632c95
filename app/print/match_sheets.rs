//! One page for each team match, on which its captains settle the games and add up the results.

use adjutant_domain::teams::FEWEST_TO_EXCHANGE;
use adjutant_domain::text::joined;

use super::layout::{
    Align, Area, Canvas, Document, Ink, Orientation, Sides, Stroke, Style, Text, fitted, height,
};
use super::{Letterhead, PrintError};

const TEAM: Style = Style::bold(15.0);
const HEADING: Style = Style::bold(10.5);
const NAME: Style = Style::bold(10.0);
const PLAIN: Style = Style::regular(9.0);
const LABEL: Style = Style::regular(8.0).ink(Ink::MUTED);

const STEPS: &str = "Write each player’s number, in secret, and show both choices together. Name a defender. \
    Offer two attackers against the other defender. Pick which of their two your own defender plays.";
const REPEATS: &str = "The refused attackers go back for the next exchange.";

const TEAM_HEIGHT: f32 = 26.0;
const HEADING_HEIGHT: f32 = 20.0;
const LABEL_HEIGHT: f32 = 13.0;
/// Two lines of small print.
const NOTE_HEIGHT: f32 = 25.0;
/// Keeps the rule clear of the boxes above it.
const RULE_GAP: f32 = 5.0;
/// For a team's captain and reserves.
const TALLEST_OTHERS: f32 = 46.0;
const SIGNATURE_HEIGHT: f32 = 36.0;
/// Of a row to write in. It is less if the page needs that.
const TALLEST_ROW: f32 = 32.0;
/// A line of a squad, as a share of such a row.
const SQUAD_LINE: f32 = 0.62;
const NUMBER_WIDTH: f32 = 16.0;
const TABLE_WIDTH: f32 = 32.0;
const BOX_WIDTH: f32 = 44.0;
const GUTTER: f32 = 14.0;

#[derive(Debug, Clone, Default)]
pub struct MatchSheets {
    /// Such as "Round 3" or "Final".
    pub round: String,
    pub draft: bool,
    /// Whether the captains settle who plays whom.
    pub has_exchange: bool,
    /// The heading of each box of a game. The last is what the match is decided by.
    pub boxes: Vec<String>,
    /// What the last boxes add up to, such as "Games won".
    pub total: String,
    /// How a match is won, in sentences.
    pub rule: String,
    pub matches: Vec<Match>,
}

#[derive(Debug, Clone, Default)]
pub struct Match {
    /// Usually that of its round.
    pub title: String,
    /// Such as "Tables 11–15". Empty in a league.
    pub place: String,
    pub squads: [Squad; 2],
    /// One for each game, whether or not it is settled.
    pub boards: Vec<Board>,
}

#[derive(Debug, Clone, Default)]
pub struct Squad {
    pub team: String,
    /// Each name with its army, in the order of the seats.
    pub players: Vec<(String, String)>,
    /// Its captain and reserves, in sentences. May be empty.
    pub others: String,
}

/// An empty text leaves a space to write it in.
#[derive(Debug, Clone, Default)]
pub struct Board {
    pub table: String,
    pub players: [String; 2],
}

/// Makes the sheets as a PDF file.
pub fn render(letterhead: &Letterhead, content: &MatchSheets) -> Result<Vec<u8>, PrintError> {
    let mut document: Document<'_> = Document::new(letterhead, Orientation::Portrait);
    let title: String = format!("{} match sheets", content.round);
    if content.draft {
        document.stamp("DRAFT");
    }
    if content.matches.is_empty() {
        document.section(&title)?;
        document.paragraph("This round has no matches.", Style::regular(12.5));
    }
    draw(&mut document, content)?;
    document.print_on(Sides::One);
    document.finish(&title)
}

pub(super) fn draw(document: &mut Document, content: &MatchSheets) -> Result<(), PrintError> {
    for met in &content.matches {
        document.section(&joined(&[&format!("{} match sheet", met.title), &met.place]))?;
        let (page, room): (&mut Canvas, Area) = document.page();
        sheet(page, room, content, met);
    }
    Ok(())
}

fn sheet(page: &mut Canvas, mut room: Area, content: &MatchSheets, met: &Match) {
    let size: usize = met.boards.len();
    // Each exchange fixes two games.
    let exchanges: usize = if content.has_exchange { size.saturating_sub(1) / 2 } else { 0 };
    let others = |own: &Squad| fitted([Text::new(&own.others, LABEL)], halves(room)[0].width, TALLEST_OTHERS);
    let below: f32 = met.squads.iter().map(|own| height(&others(own))).fold(0.0, f32::max) + GUTTER / 4.0;
    let part: f32 = HEADING_HEIGHT + LABEL_HEIGHT + NOTE_HEIGHT;
    let fixed: f32 =
        TEAM_HEIGHT + below + RULE_GAP + SIGNATURE_HEIGHT + if exchanges > 0 { 2.0 * part } else { part };
    let rows: f32 = size as f32 * SQUAD_LINE + (exchanges + size + 1) as f32;
    let row: f32 = ((room.height - fixed) / rows).min(TALLEST_ROW);

    let squads: Area = room.cut_top(TEAM_HEIGHT + size as f32 * SQUAD_LINE * row + below);
    for (area, own) in halves(squads).into_iter().zip(&met.squads) {
        squad(page, area, own, SQUAD_LINE * row);
    }
    if exchanges > 0 {
        exchange(page, room.cut_top(part + exchanges as f32 * row), size, row);
    }
    games(page, room.cut_top(part + RULE_GAP + (size + 1) as f32 * row), content, met, row);
    for (mut area, own) in halves(room.cut_top(SIGNATURE_HEIGHT)).into_iter().zip(&met.squads) {
        let label: Area = area.cut_bottom(LABEL_HEIGHT);
        page.underline(area, Stroke::LIGHT);
        page.fit([Text::new(&format!("Signed for {}", own.team), LABEL)], label, Align::Left);
    }
}

/// Each team keeps to its own side, all the way down the page.
fn halves(mut area: Area) -> [Area; 2] {
    let width: f32 = (area.width - GUTTER) / 2.0;
    [area.cut_left(width), area.cut_right(width)]
}

fn squad(page: &mut Canvas, mut area: Area, squad: &Squad, row: f32) {
    let heading: Area = area.cut_top(TEAM_HEIGHT);
    page.fit([Text::new(&squad.team, TEAM)], heading, Align::Left);
    page.underline(heading, Stroke::HEAVY);
    for ((name, army), seat) in squad.players.iter().zip(1_usize..) {
        let mut line: Area = area.cut_top(row);
        page.underline(line, Stroke::FAINT);
        page.fit([Text::new(&seat.to_string(), PLAIN)], line.cut_left(NUMBER_WIDTH), Align::Left);
        if !army.is_empty() {
            page.fit([Text::new(army, LABEL)], line.cut_right(line.width * 0.42), Align::Right);
        }
        page.fit([Text::new(name, NAME)], line, Align::Left);
    }
    page.fit([Text::new(&squad.others, LABEL)], area, Align::Left);
}

fn heading(page: &mut Canvas, area: &mut Area, text: &str) {
    let band: Area = area.cut_top(HEADING_HEIGHT).cut_bottom(Text::new(text, HEADING).height());
    page.write([Text::new(text, HEADING)], band, Align::Left);
}

fn exchange(page: &mut Canvas, mut area: Area, size: usize, row: f32) {
    heading(page, &mut area, "The captains’ exchange");
    let (repeats, last): (&str, &str) = match size {
        3 => ("", "The two refused attackers play each other."),
        4 => ("", "The two refused attackers play each other, and so do the last two players."),
        _ if size % 2 == 1 => (REPEATS, "After the last one, they play each other."),
        _ => (REPEATS, "After the last one they play each other, and so do the last two players."),
    };
    let steps: String = format!("{STEPS} {}", format!("{repeats} {last}").trim_start());
    page.fit([Text::new(&steps, LABEL)], area.cut_top(NOTE_HEIGHT), Align::Left);
    for half in halves(area.cut_top(LABEL_HEIGHT)) {
        for (label, cell) in ["Defender", "Attackers", "Pick"].into_iter().zip(choices(half).1) {
            page.fit([Text::new(label, LABEL)], cell, Align::Centre);
        }
    }
    for (left, number) in (FEWEST_TO_EXCHANGE..=size).rev().step_by(2).zip(1_usize..) {
        for half in halves(area.cut_top(row)) {
            let (label, [defender, mut attackers, pick]): (Area, [Area; 3]) = choices(half);
            page.fit([Text::new(&format!("Exchange {number}"), LABEL)], label, Align::Left);
            for cell in [defender, attackers, pick] {
                page.outline(cell, Stroke::solid(1.0));
            }
            if left == FEWEST_TO_EXCHANGE {
                page.fill(attackers.inset(0.5, 0.5), Ink::TINT);
                page.fit([Text::new("The other two", LABEL)], attackers, Align::Centre);
            } else {
                let first: Area = attackers.cut_left(attackers.width / 2.0);
                page.line((first.right(), first.top), (first.right(), first.bottom()), Stroke::FAINT);
            }
        }
    }
}

/// One team's part of a row of the exchange: its label, then the defender, the attackers and the pick.
fn choices(mut half: Area) -> (Area, [Area; 3]) {
    let width: f32 = half.width / 5.0;
    (half.cut_left(width), [half.cut_left(width), half.cut_left(2.0 * width), half])
}

/// The places in one game's row.
struct GameRow {
    table: Area,
    halves: [Half; 2],
}

/// One team's part of that row.
struct Half {
    name: Area,
    boxes: Vec<Area>,
}

impl GameRow {
    fn new(row: Area, table_width: f32, boxes: usize) -> Self {
        let [mut a, b]: [Area; 2] = halves(row);
        let table: Area = a.cut_left(table_width);
        Self { table, halves: [Half::new(a, boxes), Half::new(b, boxes)] }
    }
}

impl Half {
    fn new(mut area: Area, boxes: usize) -> Self {
        let mut all: Area = area.cut_right(BOX_WIDTH * boxes as f32);
        area.cut_right(GUTTER / 2.0);
        Self { name: area, boxes: (0..boxes).map(|_| all.cut_left(BOX_WIDTH)).collect() }
    }
}

fn games(page: &mut Canvas, mut area: Area, content: &MatchSheets, met: &Match, row: f32) {
    heading(page, &mut area, "Games");
    let has_tables: bool = !met.place.is_empty();
    let table_width: f32 = if has_tables { TABLE_WIDTH } else { 0.0 };
    let headings: GameRow = GameRow::new(area.cut_top(LABEL_HEIGHT), table_width, content.boxes.len());
    page.fit(has_tables.then(|| Text::new("Table", LABEL)), headings.table, Align::Left);
    for Half { name, boxes } in headings.halves {
        page.fit([Text::new("Player", LABEL)], name, Align::Left);
        for (label, cell) in content.boxes.iter().zip(boxes) {
            page.fit([Text::new(label, LABEL)], cell, Align::Centre);
        }
    }
    for board in &met.boards {
        let line: GameRow = GameRow::new(area.cut_top(row), table_width, content.boxes.len());
        page.fit([Text::new(&board.table, HEADING)], line.table, Align::Left);
        for (Half { name, boxes }, player) in line.halves.into_iter().zip(&board.players) {
            page.fit([Text::new(player, NAME)], name, Align::Left);
            page.underline(name, Stroke::FAINT);
            for cell in boxes {
                page.outline(cell, Stroke::solid(1.0));
            }
        }
    }
    for mut half in halves(area.cut_top(row)) {
        page.outline(half.cut_right(BOX_WIDTH), Stroke::solid(2.0));
        page.fit([Text::new(&content.total, HEADING)], half.inset(GUTTER / 2.0, 0.0), Align::Right);
    }
    area.cut_top(RULE_GAP);
    page.fit([Text::new(&content.rule, PLAIN)], area, Align::Left);
}
