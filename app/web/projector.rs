//! The screen for the hall's wall.

use actix_web::HttpResponse;
use adjutant_domain::scoring::Seat;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::hall::Announcement;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::standings::place_label;
use askama::Template;

use super::page::{EventPage, Page};
use super::views::qr_code;
use crate::actions::access::Visit;
use crate::error::Result;
use crate::site::Origin;

/// Two columns of eight can be read across a room.
const LINES_TO_A_SLIDE: usize = 16;
/// So can six lines of an announcement, of this many letters.
const SPOKEN_LINES: usize = 6;
const LETTERS_TO_A_LINE: usize = 55;

#[derive(Template)]
#[template(path = "projector.html")]
struct Projector<'a> {
    page: &'a EventPage,
    slides: Vec<Slide>,
    /// A slide's worth in each group.
    announcements: Vec<Vec<&'a str>>,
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
    let tournament = &page.tournament;
    let mut slides: Vec<Slide> = Vec::new();
    if let Some(round) = tournament.published().last() {
        if round.is_in_play() {
            slides.extend(paged(
                &format!("Round {}: find your table", round.number),
                by_name(tournament, round),
            ));
        }
        if round.has_results() {
            slides.extend(paged(
                "Tables still out",
                round.awaited().map(|game| at_table(tournament, game, Seat::A)).collect(),
            ));
        }
        if !tournament.event.holds_standings() && (round.number > 1 || round.has_results()) {
            slides.extend(standings(tournament));
        }
    }
    let link = origin.link(&page.url("/join"));
    let join = origin.is_reachable.then(|| qr_code(&link).map(|code| (link, code))).transpose()?;
    page.show(&Projector { page: &page, slides, announcements: announcements(tournament), join })
}

fn announcements(tournament: &Tournament) -> Vec<Vec<&str>> {
    let (mut groups, mut lines_used): (Vec<Vec<&str>>, usize) = (Vec::new(), 0);
    for Announcement { text, .. } in &tournament.event.hall.announcements {
        let lines = text.chars().count().div_ceil(LETTERS_TO_A_LINE);
        match groups.last_mut() {
            Some(group) if lines_used + lines <= SPOKEN_LINES => group.push(text),
            _ => {
                groups.push(vec![text]);
                lines_used = 0;
            }
        }
        lines_used += lines;
    }
    groups
}

fn by_name(tournament: &Tournament, round: &Round) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for game in round.games() {
        lines.extend(Seat::BOTH.map(|seat| at_table(tournament, game, seat)));
    }
    for (player, why) in round.bench.iter().filter(|(_, why)| why.is_bye()) {
        let name = tournament.roster.distinct_name(*player);
        lines.push(Line { number: "–".to_owned(), name, detail: why.label(), figure: String::new() });
    }
    lines.sort_by_cached_key(|line| text::plain(&line.name));
    lines
}

fn at_table(tournament: &Tournament, game: &Game, seat: Seat) -> Line {
    Line {
        number: game.table.to_string(),
        name: tournament.roster.distinct_name(game.player(seat)),
        detail: format!("v {}", tournament.roster.distinct_name(game.player(seat.other()))),
        figure: String::new(),
    }
}

fn standings(tournament: &Tournament) -> Vec<Slide> {
    let standings = tournament.standings();
    let lines = standings.rows().map(|(player, row)| Line {
        number: place_label(row),
        name: tournament.roster.distinct_name(player.id),
        detail: player.army_names(&tournament.pack),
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
