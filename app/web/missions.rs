//! A round's mission, as its readers see it: on its own page, and on the page of each game.

use actix_web::HttpResponse;
use adjutant_domain::rulesets::Card;
use adjutant_domain::time;
use adjutant_domain::tournament::mission::Picture;
use adjutant_domain::tournament::scenario::Plan;
use askama::Template;
use pulldown_cmark::Event;

use super::page::{EventPage, Page};
use crate::actions::access::Visit;
use crate::error::Result;
use crate::http::Number;
use crate::mission_text;

#[derive(Template)]
#[template(path = "mission.html")]
struct MissionPage<'a> {
    page: &'a EventPage,
    round: u32,
    mission: MissionView,
    /// For what the game's own rules say.
    card: Card,
    finishes_at: Option<String>,
}

pub struct MissionView {
    pub round: u32,
    pub html: String,
    /// Those for everyone.
    pub pictures: Vec<Picture>,
    pub layouts: Vec<Picture>,
}

impl MissionView {
    pub fn whole(round: u32, plan: &Plan) -> Self {
        Self::with(round, plan, plan.pictures.iter().collect())
    }

    pub fn at_table(round: u32, plan: &Plan, table: Option<u32>) -> Self {
        Self::with(round, plan, plan.pictures_at(table))
    }

    fn with(round: u32, plan: &Plan, shown: Vec<&Picture>) -> Self {
        let (layouts, pictures) = shown.into_iter().cloned().partition(|picture| picture.label.is_layout());
        Self { round, html: to_html(mission_text::read(&plan.scenario.text)), pictures, layouts }
    }

    pub fn is_empty(&self) -> bool {
        self.html.is_empty() && self.pictures.is_empty() && self.layouts.is_empty()
    }
}

/// Staff see it before it is published, and so can check how it looks.
pub async fn show(visit: Visit, Number(round): Number, page: Page) -> Result<HttpResponse> {
    let page: EventPage = page.within(&visit).await?;
    let plan: Plan = page.tournament.visible_plan(round, visit.is_staff())?;
    page.show(&MissionPage {
        page: &page,
        round,
        mission: MissionView::whole(round, &plan),
        card: page.tournament.blank_card(round, None),
        finishes_at: plan.finishes_at.map(time::describe_time),
    })
}

pub fn to_html(events: Vec<Event<'_>>) -> String {
    let mut html: String = String::new();
    pulldown_cmark::html::push_html(&mut html, events.into_iter());
    html
}
