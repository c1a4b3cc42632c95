//! The screen for the hall's wall.

use actix_web::HttpResponse;
use adjutant_domain::scoring::Seat;
use askama::Template;

use super::page::{EventPage, Page};
use super::views::qr_code;
use crate::actions::access::Visit;
use crate::error::Result;
use crate::model::round::{Game, Round};
use crate::model::snapshot::Snapshot;
use crate::model::standings::place_label;
use crate::model::text;
use crate::site::Origin;

/// Two columns of eight can be read across a room.
const LINES_TO_A_SLIDE: usize = 16;

#[derive(Template)]
#[template(path = "projector.html")]
struct Projector<'a> {
    page: &'a EventPage,
    slides: Vec<Slide>,
    /// The address, and its QR code. Absent if no phone could open it.
    join: Option<(String, String)>,
}

struct Slide {
    title: String,
    lines: Vec<Line>,
}

#[derive(Clone)]
struct Line {
    /// A table or a place.
    number: String,
    name: String,
    detail: String,
    figure: String,
}

/// It shows only what the public may see, even when a member of staff is signed in.
pub async fn show(visit: Visit, origin: Origin, page: Page) -> Result<HttpResponse> {
    let page = page.within(&visit).await?;
    let snapshot = &page.snapshot;
    let mut slides: Vec<Slide> = Vec::new();
    if let Some(round) = snapshot.published().last() {
        if round.is_in_play() {
            slides
                .extend(paged(&format!("Round {}: find your table", round.number), by_name(snapshot, round)));
        }
        if round.has_results() {
            slides.extend(paged(
                "Tables still out",
                round.awaited().map(|game| still_out(snapshot, game)).collect(),
            ));
        }
        if !snapshot.event.holds_standings() && (round.number > 1 || round.has_results()) {
            slides.extend(standings(snapshot));
        }
    }
    let link = origin.link(&page.url("/join"));
    let join = origin.is_reachable.then(|| qr_code(&link).map(|code| (link, code))).transpose()?;
    page.show(&Projector { page: &page, slides, join })
}

fn by_name(snapshot: &Snapshot, round: &Round) -> Vec<Line> {
    let line = |number: String, name: &str, detail: String| Line {
        number,
        name: name.to_owned(),
        detail,
        figure: String::new(),
    };
    let at_tables = round.games.iter().flat_map(|game| {
        Seat::BOTH.map(|seat| {
            let opponent = snapshot.roster.name(game.player(seat.other()));
            line(game.table.to_string(), snapshot.roster.name(game.player(seat)), format!("v {opponent}"))
        })
    });
    let byes =
        round.byes().map(|player| line("–".to_owned(), snapshot.roster.name(player), "Bye".to_owned()));
    let mut lines: Vec<Line> = at_tables.chain(byes).collect();
    lines.sort_by_cached_key(|line| text::plain(&line.name));
    lines
}

fn still_out(snapshot: &Snapshot, game: &Game) -> Line {
    Line {
        number: game.table.to_string(),
        name: snapshot.roster.name(game.a).to_owned(),
        detail: format!("v {}", snapshot.roster.name(game.b)),
        figure: String::new(),
    }
}

fn standings(snapshot: &Snapshot) -> Vec<Slide> {
    let standings = snapshot.standings();
    let lines = standings.rows().map(|(player, row)| Line {
        number: place_label(row),
        name: player.name().to_owned(),
        detail: player.army_names(&snapshot.pack),
        figure: row.points.to_string(),
    });
    paged(&standings.title(), lines.collect())
}

fn paged(title: &str, lines: Vec<Line>) -> Vec<Slide> {
    let count = lines.len().div_ceil(LINES_TO_A_SLIDE);
    let slide = |(lines, number): (&[Line], usize)| Slide {
        title: if count > 1 { format!("{title} ({number} of {count})") } else { title.to_owned() },
        lines: lines.to_vec(),
    };
    lines.chunks(LINES_TO_A_SLIDE).zip(1..).map(slide).collect()
}
