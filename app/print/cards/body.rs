//! What a card says under its head. Most of it is the same for many games, and is set only once.

use adjutant_domain::rulesets::Card;
use adjutant_domain::terrain::TableMap;

use super::{Game, diagram, markdown, score};
use crate::print::layout::{Area, Canvas, Document, Flow, Ink, Text};
use crate::print::map::{self, Frame};
use crate::print::rules::{self, Type};

/// The parts that have been set so far. A round has few kinds of card, so a list will do.
#[derive(Default)]
pub struct Bodies<'a>(Vec<Body<'a>>);

/// The parts of a card that name no player or table, at one size.
struct Body<'a> {
    card: &'a Card,
    size: Type,
    briefing: Flow,
    /// The diagram, the steps and the sections.
    rules: Vec<Flow>,
    score: score::Form,
}

impl<'a> Bodies<'a> {
    /// All that goes under the head of a game's card, in order.
    pub fn flows(&mut self, document: &Document, game: &'a Game, size: Type) -> Vec<Flow> {
        if let Some(body) = self.0.iter().find(|body| body.size == size && body.suits(&game.card)) {
            return body.flows(game);
        }
        let body = Body::new(document, game, size);
        let flows = body.flows(game);
        self.0.push(body);
        flows
    }
}

impl<'a> Body<'a> {
    fn new(document: &Document, game: &'a Game, size: Type) -> Self {
        let card: &Card = &game.card;
        // With nothing to go beside it, a briefing reads better across the page.
        let columns = if card.diagram.is_none() && card.steps.is_empty() { 1 } else { 2 };
        let mut briefing = document.flow(columns);
        if !(card.mission.is_empty() && card.briefing.is_empty()) {
            briefing.heading("Briefing", size.heading());
            markdown::set(&mut briefing, &card.mission, size);
            if !(card.mission.is_empty() || card.briefing.is_empty()) {
                briefing.heading("Scenario", size.heading());
            }
            size.paragraphs(&mut briefing, &card.briefing, size.plain());
        }
        let mut set_up = briefing.another();
        if let Some(diagram) = &card.diagram {
            set_up.append(&diagram::set(set_up.another(), diagram, size));
        }
        if !card.steps.is_empty() {
            set_up.heading("Setting up", size.heading());
        }
        for (step, number) in card.steps.iter().zip(1_usize..) {
            let [number, name] = [&number.to_string(), &step.name].map(|text| Text::new(text, size.strong()));
            set_up.item(number, size.0 * 1.7, name, Text::new(&step.text, size.plain()));
            set_up.gap(size.gap());
        }
        let mut rules = vec![set_up];
        for mut section in rules::sections(document, &card.sections, size) {
            // Nobody should have to turn the card over in the middle of a short rule.
            if section.height() < section.tallest() / 3.0 {
                section.keep_together();
            }
            rules.push(section);
        }
        Self { card, size, briefing, rules, score: score::Form::new(document.flow(1), game, size) }
    }

    fn suits(&self, card: &Card) -> bool {
        let own = self.card;
        own.mission == card.mission
            && (&own.briefing, &own.steps, &own.diagram, &own.sections, &own.sheet, &own.credit)
                == (&card.briefing, &card.steps, &card.diagram, &card.sections, &card.sheet, &card.credit)
    }

    fn flows(&self, game: &Game) -> Vec<Flow> {
        let size = self.size;
        let mut opening = self.briefing.clone();
        if !(game.card.settled.is_empty() && game.table_name.is_empty() && game.terrain.is_empty()) {
            opening.heading("At this table", size.heading());
        }
        if !(game.table_name.is_empty() && game.terrain.is_empty()) {
            let (name, terrain) =
                (Text::new(&game.table_name, size.strong()), Text::new(&game.terrain, size.plain()));
            opening.item(Text::new("", size.plain()), 0.0, name, terrain);
            opening.gap(size.gap());
        }
        size.paragraphs(&mut opening, &game.card.settled, size.plain());
        if let Some(terrain) = &game.card.map {
            opening.append(&terrain_map(opening.another(), terrain, size));
        }
        [opening].into_iter().chain(self.rules.iter().cloned()).chain([self.score.for_game(game)]).collect()
    }
}

/// It is apart from the diagram of deployment, which is turned to suit the players' edges.
fn terrain_map(mut flow: Flow, terrain: &TableMap, size: Type) -> Flow {
    flow.heading("The terrain", size.heading());
    let area: Area = Area::sized(flow.width(), flow.width() * terrain.depth as f32 / terrain.width as f32);
    let mut canvas: Canvas = Canvas::default();
    map::draw(&mut canvas, terrain, Frame::new(area, [terrain.width, terrain.depth]), size.strong());
    flow.push(canvas, area.height + size.gap());
    map::key(&mut flow, terrain, size.small().ink(Ink::BLACK));
    flow.keep_together();
    flow
}
