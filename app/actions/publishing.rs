//! What an event or a season shows of itself on other sites. It is the public's view, whoever asks.

use std::sync::Arc;

use adjutant_domain::standings::Row;
use adjutant_domain::text::joined;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::event::Settings;
use adjutant_domain::tournament::handouts::Handout;
use adjutant_domain::tournament::labels::{place_label, run_label};
use adjutant_domain::tournament::standings::Standings;

use super::access::{Caller, Visit};
use super::printing::render_on;
use super::seasons::SeasonTable;
use super::{App, handouts};
use crate::error::{Error, Result};
use crate::files::calendar;
use crate::print::results_picture::{self, Leader};
pub use crate::print::results_picture::{HEIGHT as PICTURE_HEIGHT, Summary, WIDTH as PICTURE_WIDTH};
use crate::site::Origin;

/// The same event, as someone sees it who is not signed in.
pub async fn as_public(visit: &Visit) -> Result<Visit> {
    Caller::default().visit(&visit.app, &visit.event().slug).await
}

/// It has no rows until a result is in, nor while the standings are held back.
pub fn of_event(tournament: &Tournament) -> Summary {
    let (settings, standings): (&Settings, Standings<'_>) =
        (&tournament.event.settings, tournament.standings());
    let (name, details): (String, String) = (settings.name.clone(), tournament.description());
    if tournament.event.holds_standings() || standings.rows().all(|(_, row)| row.played() == 0) {
        return Summary {
            name,
            details,
            heading: settings.venue.clone().unwrap_or_default(),
            rows: Vec::new(),
        };
    }
    let leader = |(entrant, row): (&Entry, &Row)| Leader {
        place: row.place,
        place_label: place_label(row),
        name: entrant.name().to_owned(),
        details: joined(&[
            &row.run().map(run_label).unwrap_or_default(),
            &tournament.army_names(entrant),
            entrant.club(),
        ]),
        points: row.run().is_none().then(|| row.points.to_string()),
    };
    Summary { name, details, heading: standings.title(), rows: standings.rows().map(leader).collect() }
}

pub fn of_season(table: &SeasonTable) -> Summary {
    let rows = table.rows.iter().map(|row| Leader {
        place: row.place,
        place_label: row.place_label(),
        name: table.name(row).to_owned(),
        details: String::new(),
        points: Some(row.points.to_string()),
    });
    Summary {
        name: table.season.settings.name.clone(),
        details: String::new(),
        heading: table.title(),
        rows: rows.collect(),
    }
}

pub async fn event_picture(visit: &Visit) -> Result<Vec<u8>> {
    let (tournament, logo): (Arc<Tournament>, Option<Vec<u8>>) =
        (visit.tournament().await?, handouts::content(visit, Handout::Logo).await?);
    render_on(&visit.app, move || Ok(results_picture::render(&of_event(&tournament), logo.as_deref())?)).await
}

pub async fn season_picture(app: &App, table: &SeasonTable) -> Result<Vec<u8>> {
    let summary: Summary = of_season(table);
    render_on(app, move || Ok(results_picture::render(&summary, None)?)).await
}

/// For a forum or a chat, where columns would not line up.
pub fn as_text(Summary { name, details, heading, rows }: &Summary, link: &str) -> String {
    let mut lines: Vec<String> =
        [name, details, heading].into_iter().filter(|line| !line.is_empty()).cloned().collect();
    lines.push(String::new());
    for Leader { place_label, name, details, points, .. } in rows {
        let about: String = if details.is_empty() { String::new() } else { format!(" ({details})") };
        let points: String = points.as_ref().map(|points| format!(": {points}")).unwrap_or_default();
        lines.push(format!("{place_label}. {name}{about}{points}"));
    }
    lines.extend((!rows.is_empty()).then(String::new));
    lines.push(format!("{link}\n"));
    lines.join("\n")
}

pub async fn calendar(visit: &Visit, origin: &Origin) -> Result<String> {
    let tournament: Arc<Tournament> = visit.tournament().await?;
    let file: Option<String> =
        calendar::write(&tournament, &origin.link(&format!("/e/{}", tournament.event.slug)));
    file.ok_or_else(|| Error::not_found("This event has no date yet, so it cannot go in a calendar."))
}
