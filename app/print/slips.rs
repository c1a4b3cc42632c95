//! Result slips, five per page, for the players to fill in and hand to the desk.

use adjutant_domain::text::joined;
use adjutant_domain::tournament::membership::Entrants;

use super::layout::{Align, Area, Canvas, Document, Ink, Orientation, Stroke, Style, Text};
use super::{Letterhead, PrintError};

const PER_PAGE: (usize, usize) = (1, 5);
const EVENT: Style = Style::bold(10.0);
const LABEL: Style = Style::regular(LARGEST_HEADING).ink(Ink::MUTED);
const NUMBER: Style = Style::bold(36.0);
const NAME: Style = Style::bold(12.5);

const TABLE_WIDTH: f32 = 74.0;
const SIGNATURE_WIDTH: f32 = 130.0;
const NARROWEST_SIGNATURE: f32 = 60.0;
const BOX_WIDTH: f32 = 58.0;
/// Past this the signature gives way to the boxes.
const USUAL_BOXES_WIDTH: f32 = 174.0;
/// The boxes narrow rather than take more than this between them.
const BOXES_WIDTH: f32 = 330.0;
/// With more boxes than this, the table's number gives way to them.
const MOST_WIDE_BOXES: usize = 4;
/// The most that fits one line of a box's heading, in characters.
const SHORT_HEADING: usize = 14;
const SMALLEST_HEADING: f32 = 4.8;
const LARGEST_HEADING: f32 = 8.5;
/// Of a usual letter, as a share of the type's size, with a little to spare.
const LETTER_WIDTH: f32 = 0.64;
const GUTTER: f32 = 10.0;

#[derive(Debug, Clone, Default)]
pub struct ResultSlips {
    /// Such as "Round 3" or "Final".
    pub round: String,
    pub entrants: Entrants,
    /// The heading of each box that a player fills in. With none, there is one for the score.
    pub scores: Vec<String>,
    pub games: Vec<Game>,
}

/// Any text may be empty, which leaves a space to write it in.
#[derive(Debug, Clone, Default)]
pub struct Game {
    /// Usually that of its round.
    pub title: String,
    /// The table's number.
    pub table: String,
    pub table_name: String,
    pub a: Player,
    pub b: Player,
}

#[derive(Debug, Clone, Default)]
pub struct Player {
    pub name: String,
    pub team: String,
    pub army: String,
}

/// Makes the slips as a PDF file.
pub fn render(letterhead: &Letterhead, content: &ResultSlips) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    let title = format!("{} result slips", content.round);
    if content.games.is_empty() {
        document.section(&title)?;
        document.paragraph("This round has no games.", Style::regular(12.5));
    }
    draw(&mut document, content)?;
    document.finish(&title)
}

pub(super) fn draw(document: &mut Document, content: &ResultSlips) -> Result<(), PrintError> {
    let event: String = document.letterhead.event.clone();
    let mut scores: Vec<&str> = content.scores.iter().map(String::as_str).collect();
    if scores.is_empty() {
        scores.push("Score");
    }
    // A league's games have players and no tables.
    let is_blank = |player: &Player| player.name.is_empty() && player.team.is_empty();
    let has_tables: bool = content.games.iter().any(|game| !game.table.is_empty() || is_blank(&game.a));
    let who: &str = if content.entrants == Entrants::Pairs { "Pair" } else { "Player" };
    document.tiles(&content.games, PER_PAGE, |page, tile, game| {
        let mut area = tile.inset(0.0, GUTTER);
        if has_tables {
            table(
                page,
                area.cut_left(if scores.len() > MOST_WIDE_BOXES { TABLE_WIDTH / 2.0 } else { TABLE_WIDTH }),
                game,
            );
            area.cut_left(GUTTER);
        }
        let heading: String = joined(&[&format!("{} result", game.title), &event]);
        page.fit([Text::new(&heading, EVENT)], area.cut_top(20.0), Align::Left);
        players(page, area, game, who, &scores);
        Ok(())
    })
}

fn table(page: &mut Canvas, area: Area, game: &Game) {
    page.outline(area, Stroke::LIGHT);
    let mut area = area.inset(4.0, 4.0);
    page.fit([Text::new("Table", LABEL)], area.cut_top(26.0), Align::Centre);
    page.fit([Text::new(&game.table, NUMBER)], area.cut_top(50.0), Align::Centre);
    page.fit([Text::new(&game.table_name, LABEL)], area, Align::Centre);
}

fn players(page: &mut Canvas, mut area: Area, game: &Game, who: &str, scores: &[&str]) {
    let width = BOX_WIDTH.min(BOXES_WIDTH / scores.len() as f32);
    let excess: f32 = (width * scores.len() as f32 - USUAL_BOXES_WIDTH).max(0.0);
    let is_crowded: bool = excess > 0.0 || scores.iter().any(|score| score.chars().count() > SHORT_HEADING);
    let divide = |mut row: Area| {
        let signature = row.cut_right((SIGNATURE_WIDTH - excess).max(NARROWEST_SIGNATURE));
        row.cut_right(GUTTER);
        let mut all = row.cut_right(width * scores.len() as f32);
        row.cut_right(GUTTER);
        (row, scores.iter().map(|_| all.cut_left(width)).collect::<Vec<_>>(), signature)
    };
    let (name, boxes, signature) = divide(area.cut_top(if is_crowded { 32.0 } else { 16.0 }));
    page.fit([Text::new(who, LABEL)], name, Align::Left);
    let style: Style = heading_style(scores, width);
    for (score, heading) in scores.iter().zip(boxes) {
        page.fit([Text::new(score, style)], heading.inset(1.0, 0.0), Align::Centre);
    }
    page.fit([Text::new("Signature", LABEL)], signature, Align::Left);
    let height = area.height / 2.0;
    for player in [&game.a, &game.b] {
        let (name, boxes, signature) = divide(area.cut_top(height));
        let caption: Text = Text::new(&joined(&[&player.team, &player.army]), LABEL);
        // A name that is still to be written in needs the room above its team.
        let used: Area = if player.name.is_empty() {
            Area { top: name.bottom() - caption.height(), height: caption.height(), ..name }
        } else {
            name
        };
        page.fit([Text::new(&player.name, NAME), caption], used, Align::Left);
        page.underline(name, Stroke::FAINT);
        for score in boxes {
            page.outline(score, Stroke::solid(1.0));
        }
        page.underline(signature, Stroke::LIGHT);
    }
}

/// One size for all the boxes' headings, at which most words stay whole.
fn heading_style(scores: &[&str], width: f32) -> Style {
    let longest: usize =
        scores.iter().flat_map(|score| score.split(' ')).map(|word| word.chars().count()).max().unwrap_or(1);
    Style::regular((width / (longest as f32 * LETTER_WIDTH)).clamp(SMALLEST_HEADING, LARGEST_HEADING))
        .ink(Ink::MUTED)
}
