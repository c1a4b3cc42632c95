//! The hall's maps, and the terrain that the organiser owns.

use std::collections::{BTreeMap, BTreeSet};

use actix_web::HttpResponse;
use adjutant_domain::terrain::{self as pieces, Density, Finding, Ground, Stock, Supply, TableMap, Total};
use adjutant_domain::tournament::maps::{HallMap, MOST_MAPS, Scope, Style};
use askama::Template;

use crate::actions::access::Staff;
use crate::actions::terrain;
use crate::error::Result;
use crate::http::{Fields, Number};
use crate::web::forms::Choice;
use crate::web::map_view::MapView;
use crate::web::page::{EventPage, Page, url};

const HALL: &str = "/desk/terrain";

#[derive(Template)]
#[template(path = "desk/terrain.html")]
struct TerrainPage<'a> {
    page: &'a EventPage,
    tables: Vec<TableView<'a>>,
    /// Those that the event needs, and that have no map.
    bare: Vec<u32>,
    totals: Vec<Total>,
    grounds: Vec<Choice>,
    densities: Vec<Choice>,
}

struct TableView<'a> {
    number: u32,
    laid: &'a HallMap,
    view: MapView<'a>,
    errors: usize,
}

pub async fn show(staff: Staff, page: Page) -> Result<HttpResponse> {
    let mut page: EventPage = page.within(&staff).await?;
    let tournament = page.tournament.clone();
    let findings: BTreeMap<u32, Vec<Finding>> = terrain::findings(&tournament).await?;
    let (needed, maps): (BTreeSet<u32>, Vec<&TableMap>) =
        (tournament.tables_in_use(), tournament.maps_in_use().map(|(_, map)| map).collect());
    page.form.suggest("tables", needed.len().max(maps.len()).min(MOST_MAPS as usize));
    page.form.suggest("ground", tournament.usual_ground().id());
    page.form.suggest("density", tournament.usual_density().id());
    for supply in Supply::ALL {
        page.form.suggest_if_any(supply.id(), tournament.event.settings.terrain_owned.limit(supply));
    }
    let mut tables: Vec<TableView<'_>> = Vec::new();
    for (&number, laid) in &tournament.maps {
        let errors: usize = findings[&number].iter().filter(|finding| finding.is_error()).count();
        tables.push(TableView { number, laid, view: MapView::new(&laid.map), errors });
    }
    page.show(&TerrainPage {
        page: &page,
        tables,
        bare: needed.into_iter().filter(|number| !tournament.maps.contains_key(number)).collect(),
        totals: pieces::totals(&maps),
        grounds: grounds(),
        densities: Choice::list(&Density::ALL.map(|density| (density.id(), density.title()))),
    })
}

pub async fn roll_all(staff: Staff, page: Page) -> Result<HttpResponse> {
    let form: &Fields = &page.form;
    match async { terrain::roll(&staff, Scope::Hall(form.number("tables")?), style(form)?, None).await }.await
    {
        Ok(()) => Ok(page.done(&url(&staff, HALL), "The tables have new maps.")),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn remove_all(staff: Staff, page: Page) -> Result<HttpResponse> {
    page.after(terrain::remove_all(&staff).await, &url(&staff, HALL), "The maps are removed.")
}

pub async fn set_owned(staff: Staff, page: Page) -> Result<HttpResponse> {
    match async { terrain::set_owned(&staff, stock(&page.form)?, page.version()?).await }.await {
        Ok(()) => Ok(page.done(
            &url(&staff, HALL),
            "Your terrain is saved. Maps that you generate from now on will keep within it.",
        )),
        Err(error) => show(staff, page.refusing(error)?).await,
    }
}

pub async fn roll(staff: Staff, Number(table): Number, page: Page) -> Result<HttpResponse> {
    let form: &Fields = &page.form;
    let rolled =
        async { terrain::roll(&staff, Scope::Table(table), style(form)?, form.number("version")?).await };
    page.after(rolled.await, &came_from(&staff, table, form), format!("Table {table} has a new map."))
}

pub async fn keep(staff: Staff, Number(table): Number, page: Page) -> Result<HttpResponse> {
    let kept: bool = page.form.is_on("kept");
    let done: String = if kept {
        format!("The map of table {table} is kept.")
    } else {
        format!("The map of table {table} is no longer kept.")
    };
    page.after(
        terrain::keep(&staff, table, kept, page.version()?).await,
        &came_from(&staff, table, &page.form),
        done,
    )
}

pub async fn remove(staff: Staff, Number(table): Number, page: Page) -> Result<HttpResponse> {
    page.after(
        terrain::remove(&staff, table, page.version()?).await,
        &url(&staff, HALL),
        format!("The map of table {table} is removed."),
    )
}

pub(super) fn grounds() -> Vec<Choice> {
    Ground::ALL.into_iter().map(|ground| Choice::new(ground.id(), ground.title())).collect()
}

fn came_from(staff: &Staff, table: u32, form: &Fields) -> String {
    url(
        staff,
        &if form.is_on("from_map") { format!("{HALL}/{table}") } else { format!("{HALL}#table-{table}") },
    )
}

fn style(form: &Fields) -> Result<Style> {
    Ok(Style { ground: form.choice("ground")?, density: form.choice("density")? })
}

fn stock(form: &Fields) -> Result<Stock> {
    let mut stock: Stock = Stock::default();
    for supply in Supply::ALL {
        stock.0.extend(form.number::<u32>(supply.id())?.map(|count| (supply, count)));
    }
    Ok(stock)
}

impl TerrainPage<'_> {
    fn owned(&self) -> &Stock {
        &self.page.event().settings.terrain_owned
    }

    fn is_stock_refused(&self) -> bool {
        self.page.problem.is_some() && self.page.request.path().ends_with("/owned")
    }
}
