//! The standings, and the event in figures.

use actix_web::HttpResponse;
use adjutant_domain::tournament::awards::Award;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::standings::{Figures, Scope, Standings};
use adjutant_domain::tournament::statistics::Statistics;
use askama::Template;

use super::chart::Chart;
use super::page::{EventPage, Page};
use super::standings_tables::StandingsTables;
use crate::actions::access::Visit;
use crate::actions::{documents, prizes};
use crate::error::Result;
use crate::http::Query;

#[derive(Template)]
#[template(path = "standings.html")]
struct StandingsPage<'a> {
    page: &'a EventPage,
    standings: &'a Standings<'a>,
    scope: Scope,
    figures: Figures,
    shown: StandingsTables<'a>,
    awards: Vec<Award>,
    unprintable: Vec<&'a str>,
}

#[derive(Template)]
#[template(path = "held_back.html")]
struct HeldBack<'a> {
    page: &'a EventPage,
}

#[derive(Template)]
#[template(path = "statistics.html")]
struct StatisticsPage<'a> {
    page: &'a EventPage,
    chart: Chart,
    statistics: Statistics,
}

pub async fn standings(visit: Visit, Query(query): Query, page: Page) -> Result<HttpResponse> {
    show(query.scope()?, query.figures(), visit, page).await
}

pub async fn team_standings(visit: Visit, Query(query): Query, page: Page) -> Result<HttpResponse> {
    show(query.team_scope(visit.event())?, query.figures(), visit, page).await
}

async fn show(scope: Scope, figures: Figures, visit: Visit, page: Page) -> Result<HttpResponse> {
    let mut page = page.within(&visit).await?;
    if !visit.sees_standings() {
        return page.show(&HeldBack { page: &page });
    }
    page.link_lists(None).await?;

    let standings = page.tournament.standings_for(scope)?;
    page.show(&StandingsPage {
        page: &page,
        standings: &standings,
        scope,
        figures,
        shown: StandingsTables::new(&standings, figures, Some(query(scope, false))),
        awards: if page.event().closed && scope.stage.is_none() {
            prizes::awards(&visit).await?
        } else {
            Vec::new()
        },
        unprintable: if visit.is_staff() {
            documents::unprintable_names(&page.tournament)
        } else {
            Vec::new()
        },
    })
}

pub async fn statistics(visit: Visit, page: Page) -> Result<HttpResponse> {
    let (statistics, page) = (prizes::statistics(&visit).await?, page.within(&visit).await?);
    page.show(&StatisticsPage {
        page: &page,
        chart: Chart::of_rounds(&page.tournament.standings(), page.own_entrant()),
        statistics,
    })
}

impl StandingsPage<'_> {
    fn is_raw(&self) -> bool {
        self.figures == Figures::RawScores
    }

    fn address(&self) -> String {
        self.page.url(if self.standings.are_of_teams() { "/team-standings" } else { "/standings" })
    }

    /// What the switch to raw scores is called.
    fn raw_name(&self) -> &str {
        match &self.page.event().settings.teams {
            Some(_) if self.standings.are_of_teams() => "Match scores",
            _ => self.standings.scoring().score.name(),
        }
    }

    /// The query string of these standings as they now stand, for a download.
    fn own_query(&self) -> String {
        query(Scope { after: Some(self.standings.after), ..self.scope }, self.is_raw())
    }

    fn other_figures_query(&self) -> String {
        query(self.scope, !self.is_raw())
    }

    /// Each with its label, its query string, and whether it is this page. Empty while there is one stage.
    fn stage_links(&self) -> Vec<(String, String, bool)> {
        let (settings, current) = (&self.page.event().settings, self.page.tournament.current_stage());
        let mut links: Vec<(String, String, bool)> = Vec::new();
        for stage in [None]
            .into_iter()
            .chain((1..=current).map(Some))
            .filter(|_| current > 1 && !self.standings.are_of_members())
        {
            let label: String =
                stage.map_or_else(|| "Whole event".to_owned(), |stage| settings.stage_name(stage));
            links.push((
                label,
                query(Scope { after: None, stage, ..self.scope }, self.is_raw()),
                stage == self.scope.stage,
            ));
        }
        links
    }

    /// The same, for the standings after each round. A league's games come in any order, so it has none.
    fn round_links(&self) -> Vec<(String, String, bool)> {
        let tournament = &self.page.tournament;
        let rounds: &[Round] = match self.scope.stage {
            Some(stage) => tournament.published_of(stage),
            None if tournament.current_stage() == 1 || self.standings.are_of_members() => {
                tournament.published()
            }
            None => &[],
        };
        let mut links: Vec<(String, String, bool)> = Vec::new();
        for round in
            rounds.iter().filter(|round| rounds.len() > 1 && !tournament.format_of(round).is_league())
        {
            let address: String = query(Scope { after: Some(round.number), ..self.scope }, self.is_raw());
            links.push((self.page.round_pill(round), address, round.number == self.standings.after));
        }
        links
    }
}

fn query(Scope { after, stage, .. }: Scope, is_raw: bool) -> String {
    let mut parts: Vec<String> = Vec::from_iter(after.map(|round| format!("after={round}")));
    parts.extend(stage.map(|stage| format!("stage={stage}")));
    parts.extend(is_raw.then(|| "raw=true".to_owned()));
    if parts.is_empty() { String::new() } else { format!("?{}", parts.join("&")) }
}
