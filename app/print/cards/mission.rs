//! The mission sheet: what is the same for everyone, printed once.

use adjutant_domain::rulesets::Card;

use super::{diagram, markdown};
use crate::print::PrintError;
pub use crate::print::layout::Jpeg;
use crate::print::layout::{Align, Area, Canvas, Document, Flow, Stroke, Text, fitted};
use crate::print::rules::{self, Type};

const SIZE: Type = Type(10.5);
/// Of a picture, so that one fits under half a page of text.
const TALLEST: f32 = 250.0;
const TALLEST_CAPTION: f32 = 70.0;
const GUTTER: f32 = 16.0;
/// In points. A small picture would be a blur if it filled the page.
const LARGEST_PIXEL: f32 = 1.0;

#[derive(Debug, Clone)]
pub struct MissionSheet {
    /// Such as "Round 2: Take and Hold".
    pub title: String,
    /// A blank one, for its text.
    pub card: Card,
    /// Whether the games have cards as well, which then carry the game's own rules.
    pub has_cards: bool,
    pub pictures: Vec<Figure>,
    pub layouts: Vec<Figure>,
}

/// Either text may be empty.
#[derive(Debug, Clone)]
pub struct Figure {
    pub picture: Jpeg,
    /// Such as "Tables 1–4, 9".
    pub tables: String,
    pub caption: String,
}

/// `finish` is a time such as "14:30", and may be empty.
pub(super) fn draw(document: &mut Document, sheet: &MissionSheet, finish: &str) -> Result<(), PrintError> {
    document.section(&sheet.title)?;
    let mut flow: Flow = document.flow(1);
    if !finish.is_empty() {
        flow.paragraph(&format!("Finish by {finish}."), SIZE.strong());
        flow.gap(SIZE.gap() * 2.0);
    }
    markdown::set(&mut flow, &sheet.card.mission, SIZE);
    let mut flows: Vec<Flow> = vec![flow];
    if !sheet.has_cards {
        flows.extend(game_rules(document, &sheet.card));
    }
    let mut flow: Flow = document.flow(1);
    figures(&mut flow, &sheet.pictures);
    if !sheet.layouts.is_empty() {
        flow.heading(if sheet.layouts.len() == 1 { "Table layout" } else { "Table layouts" }, SIZE.heading());
        figures(&mut flow, &sheet.layouts);
    }
    if !sheet.has_cards {
        rules::credit(&mut flow, &sheet.card.credit, SIZE);
    }
    flows.push(flow);
    document.pour_all(&flows);
    Ok(())
}

fn game_rules(document: &Document, card: &Card) -> Vec<Flow> {
    let mut flow: Flow = document.flow(1);
    for paragraphs in [&card.briefing, &card.settled, &card.sheet.notes] {
        SIZE.paragraphs(&mut flow, paragraphs, SIZE.plain());
    }
    let mut flows: Vec<Flow> = vec![flow];
    flows.extend(card.diagram.as_ref().map(|diagram| diagram::set(document.flow(2), diagram, SIZE)));
    flows.extend(rules::sections(document, &card.sections, SIZE));
    flows
}

/// Two per row, unless there is only one.
fn figures(flow: &mut Flow, figures: &[Figure]) {
    let width: f32 = if figures.len() == 1 { flow.width() } else { (flow.width() - GUTTER) / 2.0 };
    for row in figures.chunks(2) {
        let (mut canvas, mut bottom): (Canvas, f32) = Default::default();
        for (index, figure) in row.iter().enumerate() {
            let left: f32 = index as f32 * (width + GUTTER);
            bottom = bottom.max(figure.draw(&mut canvas, Area { left, top: 0.0, width, height: TALLEST }));
        }
        flow.gap(SIZE.gap() * 2.0);
        flow.push(canvas, bottom + SIZE.gap());
    }
}

impl Figure {
    /// With its caption underneath. Returns where that ends.
    fn draw(&self, canvas: &mut Canvas, room: Area) -> f32 {
        let (width, height) = (self.picture.width as f32, self.picture.height as f32);
        let scale: f32 = (room.width / width).min(room.height / height).min(LARGEST_PIXEL);
        let frame: Area =
            Area { height: height * scale, ..room.inset((room.width - width * scale) / 2.0, 0.0) };
        canvas.picture(&self.picture, frame);
        canvas.outline(frame, Stroke::FAINT);
        let words: [Text; 2] =
            [Text::new(&self.tables, SIZE.strong()), Text::new(&self.caption, SIZE.plain())];
        let below: Area = Area { top: frame.bottom() + SIZE.gap(), ..room };
        canvas.write(fitted(words, room.width, TALLEST_CAPTION), below, Align::Centre)
    }
}
