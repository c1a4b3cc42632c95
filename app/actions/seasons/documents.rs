//! A season's table as a file.

use adjutant_domain::seasons::{Row, USUAL_WEIGHT};
use adjutant_domain::text::{self, joined};
use adjutant_domain::time::{self, Zone};
use adjutant_domain::tournament::event::{Event, Paper};
use chrono::Utc;

use super::{CountedEvent, SeasonTable, table};
use crate::actions::App;
use crate::actions::printing::render_on;
use crate::error::Result;
use crate::files::spreadsheet;
use crate::print::{Letterhead, season};

/// Each event has a column of points, and the last column says which of them count.
pub async fn csv(app: &App, slug: &str) -> Result<Vec<u8>> {
    let table: SeasonTable = table(app, slug).await?;
    render_on(app, move || {
        let mut heading: Vec<String> = ["Place", "Name", "Points", "Total"].map(str::to_owned).into();
        heading.extend(table.events.iter().map(|counted| counted.name().to_owned()));
        heading.push("Events that count".to_owned());
        let rows = table.rows.iter().map(|row| {
            let mut by_event: Vec<String> = vec![String::new(); table.events.len()];
            row.scores.iter().for_each(|score| by_event[score.event] = score.points.to_string());
            let counting =
                row.scores.iter().filter(|score| score.counts).map(|score| table.events[score.event].name());
            let own = [
                row.place.to_string(),
                table.name(row).to_owned(),
                row.points.to_string(),
                row.total.to_string(),
            ];
            [own.into(), by_event, vec![joined(&counting.collect::<Vec<&str>>())]].concat()
        });
        Ok(spreadsheet::write([heading].into_iter().chain(rows)))
    })
    .await
}

/// On the paper, and in the time zone, of its latest event here.
pub async fn pdf(app: &App, slug: &str) -> Result<Vec<u8>> {
    let table: SeasonTable = table(app, slug).await?;
    render_on(app, move || {
        let latest: Option<&Event> = table.events.iter().rev().find_map(CountedEvent::event);
        let letterhead: Letterhead = Letterhead {
            event: table.season.settings.name.clone(),
            details: String::new(),
            printed: Utc::now().with_timezone(&latest.map_or(Zone::UTC, |event| event.settings.time_zone)),
            paper: latest.map_or(Paper::default(), |event| event.settings.paper),
        };
        let content: season::Season = season::Season {
            title: table.title(),
            rule: table.season.settings.describe(),
            events: table
                .events
                .iter()
                .map(|counted| joined(&[counted.name(), &describe(counted)]))
                .collect(),
            rows: table.rows.iter().map(|row: &Row| (table.name(row), row)).collect(),
        };
        Ok(season::render(&letterhead, &content)?)
    })
    .await
}

/// "6 March 2027 · 24 players · weight 1.5".
pub fn describe(counted: &CountedEvent) -> String {
    let one: &str = counted.event().map_or("player", |event| event.settings.entrants().one());
    joined(&[
        counted.day().map(time::describe_date).unwrap_or_default(),
        counted.field().map(|field| text::count(field as usize, one)).unwrap_or_default(),
        if counted.weight == USUAL_WEIGHT {
            String::new()
        } else {
            format!("weight {}", counted.weight.short())
        },
    ])
}
