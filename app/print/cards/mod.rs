//! Scenario cards: one for each game, from which it can be set up and scored with a pencil.

mod body;
mod diagram;
mod head;
mod markdown;
mod mission;
mod score;

use adjutant_domain::rulesets::Card;
use body::Bodies;
pub use mission::{Figure, Jpeg, MissionSheet};

use super::layout::{Document, Orientation, Sides, first_that_fits};
use super::rules::Type;
use super::{Letterhead, PrintError};

/// In order of preference: sizes of type, each with the most sides that it may take.
const TRIES: [(f32, usize); 10] =
    [(10.0, 1), (9.0, 1), (8.0, 1), (10.0, 2), (9.0, 2), (8.5, 2), (8.0, 2), (7.5, 2), (7.0, 2), (6.5, 2)];
/// For a card that runs on whatever is tried.
const RUNNING_ON: Type = Type(8.5);

#[derive(Debug, Clone, Default)]
pub struct Cards {
    pub round: u32,
    /// Such as "14:30". If it is empty, there is a space to write it in.
    pub finish: String,
    /// Goes before the cards, or in place of them.
    pub mission: Option<MissionSheet>,
    pub games: Vec<Game>,
    /// A line for each card that has a link, such as that it works only on this computer. May be empty.
    pub warning: String,
}

/// Any text may be empty. An empty table or name leaves a space to write it in.
#[derive(Debug, Clone)]
pub struct Game {
    pub card: Card,
    /// The table's number.
    pub table: String,
    pub table_name: String,
    /// A note on the table's terrain.
    pub terrain: String,
    pub a: Player,
    pub b: Player,
    /// What each player writes down, the raw score first. It is the same for every game of a round.
    pub boxes: Vec<String>,
    /// The game's page, for the QR code.
    pub link: Option<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Player {
    pub name: String,
    pub team: String,
    pub army: String,
}

impl Game {
    /// A game with no table, players or link.
    pub fn blank(card: Card) -> Self {
        Self {
            card,
            table: String::new(),
            table_name: String::new(),
            terrain: String::new(),
            a: Player::default(),
            b: Player::default(),
            boxes: Vec::new(),
            link: None,
        }
    }
}

/// Makes the cards as a PDF file. If any takes more than one side, each takes an even number, so that they
/// can be printed on both sides of the paper.
pub fn render(letterhead: &Letterhead, content: &Cards) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    let is_one_sheet: bool = content.games.is_empty() && content.mission.is_some();
    let title =
        format!("Round {} {}", content.round, if is_one_sheet { "mission" } else { "scenario cards" });
    if content.games.is_empty() && !is_one_sheet {
        document.section(&title)?;
        document.paragraph("This round has no games.", RUNNING_ON.plain());
    }
    let has_backs = draw(&mut document, content)?;
    document.print_on(if has_backs { Sides::Both } else { Sides::One });
    document.finish(&title)
}

/// Adds the cards, and returns whether they are to be printed on both sides.
pub(super) fn draw(document: &mut Document, content: &Cards) -> Result<bool, PrintError> {
    let mut bodies = Bodies::default();
    let cards = content.games.iter().map(|game| card(document, &mut bodies, content, game));
    let cards = cards.collect::<Result<Vec<_>, _>>()?;
    let two_sided = cards.iter().any(|card| card.page_count() > 1);
    if let Some(sheet) = &content.mission {
        let mut pages: Document = document.another();
        mission::draw(&mut pages, sheet, &content.finish)?;
        if two_sided {
            pages.leave_backs_blank();
        }
        document.append(pages);
    }
    for mut card in cards {
        if two_sided && card.page_count() % 2 == 1 {
            card.turn_page();
            card.paragraph("This side is free for your notes.", RUNNING_ON.small());
        }
        document.append(card);
    }
    Ok(two_sided)
}

/// One game's pages, in the largest type that keeps them few.
fn card<'a, 'g>(
    document: &Document<'a>,
    bodies: &mut Bodies<'g>,
    content: &Cards,
    game: &'g Game,
) -> Result<Document<'a>, PrintError> {
    let (front, overleaf) = (head::front(document, content, game)?, head::overleaf(document, content, game));
    first_that_fits(TRIES.map(|(size, sides)| (Type(size), sides)), RUNNING_ON, |size: Type| {
        let mut card: Document<'a> = document.another();
        card.begin(front.clone(), overleaf.clone())?;
        card.pour_all(&bodies.flows(document, game, size));
        Ok(card)
    })
}
