//! The screen for the hall's wall.

use actix_web::HttpResponse;
use adjutant_domain::formats::Format;
use adjutant_domain::scoring::Seat;
use adjutant_domain::standings::Row;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::game::Game;
use adjutant_domain::tournament::hall::Announcement;
use adjutant_domain::tournament::labels::record_label;
use adjutant_domain::tournament::lineup::group_name;
use adjutant_domain::tournament::round::Round;
use adjutant_domain::tournament::standings::Standings;
use adjutant_domain::tournament::tree::Part;
use askama::Template;

use super::mission_slides::{self, MissionSlide};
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
    mission_slides: Vec<MissionSlide>,
    /// A slide's worth in each group.
    announcements: Vec<Vec<&'a str>>,
    /// The address, and its QR code. Absent if no phone could open it.
    join: Option<(String, String)>,
}

struct Slide {
    title: String,
    content: Content,
}

enum Content {
    Lines(Vec<Line>),
    /// Each with its name.
    Groups(Vec<(String, Vec<Line>)>),
    Bracket(Part),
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
    if let Some(round) = tournament.current_round() {
        slides.extend(games(tournament, round));
        for part in tournament.tree().into_iter().filter(|part| part.is_live) {
            let title: String =
                text::joined(&[&tournament.event.settings.stage_name(round.stage), &part.title]);
            slides.push(Slide { title, content: Content::Bracket(part) });
        }
        // While a knockout goes on, its bracket says more than the standings.
        let is_decided: bool =
            tournament.format_of(round).knockout().is_none() || tournament.champion().is_some();
        let is_news: bool = tournament
            .published_of(round.stage)
            .iter()
            .any(|own| own.has_results() || own.number < round.number);
        if !tournament.event.holds_standings() && is_decided && (is_news || tournament.league().len() > 1) {
            let is_over: bool = tournament.event.closed || tournament.champion().is_some();
            slides.extend(standings(&if is_over {
                tournament.standings()
            } else {
                tournament.stage_standings(round.stage, u32::MAX)
            }));
        }
    }
    let link = origin.link(&page.url("/join"));
    let join = origin.is_reachable.then(|| qr_code(&link).map(|code| (link, code))).transpose()?;
    let mission_slides: Vec<MissionSlide> = mission_slides::slides(tournament);
    page.show(&Projector {
        page: &page,
        slides,
        mission_slides,
        announcements: announcements(tournament),
        join,
    })
}

fn games(tournament: &Tournament, round: &Round) -> Vec<Slide> {
    let title: String = tournament.round_title(round.number);
    if !tournament.league().is_empty() {
        let soonest = tournament.left_to_play().into_iter().take(LINES_TO_A_SLIDE);
        return paged("Next to play", soonest.map(|game| to_play(tournament, game)).collect());
    }
    let mut slides: Vec<Slide> = Vec::new();
    if round.is_in_play() {
        slides.extend(paged(&format!("{title}: find your table"), by_name(tournament, round)));
    }
    if round.has_results() {
        slides.extend(paged(
            "Tables still out",
            round
                .games()
                .filter(|game| game.reports.is_awaited())
                .map(|game| at_table(tournament, game, Seat::A))
                .collect(),
        ));
    }
    slides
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
    for player in tournament.resting(round) {
        let name: String = tournament.roster.distinct_name(player.id);
        lines
            .push(Line { number: "–".to_owned(), name, detail: "Rests".to_owned(), figure: String::new() });
    }
    lines.sort_by_cached_key(|line| text::plain(&line.name));
    lines
}

fn at_table(tournament: &Tournament, game: &Game, seat: Seat) -> Line {
    let opponent: String = tournament.roster.distinct_name(game.player(seat.other()));
    Line {
        number: game.at_table().map(|table| table.to_string()).unwrap_or_default(),
        name: tournament.roster.distinct_name(game.player(seat)),
        detail: format!(
            "v {opponent}{}",
            if tournament.is_for_third_place(game.round, game.a) { ", for third place" } else { "" }
        ),
        figure: String::new(),
    }
}

fn to_play(tournament: &Tournament, game: &Game) -> Line {
    let line: Line = at_table(tournament, game, Seat::A);
    let date: String =
        tournament.play_by(game).map(|date| format!("by {}", date.format("%-d %b"))).unwrap_or_default();
    Line { number: format!("R{}", game.round), detail: text::joined(&[&line.detail, &date]), ..line }
}

fn standings(standings: &Standings<'_>) -> Vec<Slide> {
    let mut groups: Vec<(String, Vec<Line>)> = Vec::new();
    for (rows, number) in standings.groups().into_iter().zip(1..) {
        groups.push((
            group_name(number),
            rows.into_iter().map(|(player, row)| placed(standings, player, row)).collect(),
        ));
    }
    let (title, largest) =
        (standings.title(), groups.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0));
    if groups.len() == 1 {
        return groups.into_iter().flat_map(|(_, lines)| paged(&title, lines)).collect();
    }
    if largest > LINES_TO_A_SLIDE / 2 {
        return groups
            .into_iter()
            .flat_map(|(name, lines)| paged(&format!("{name}: {title}"), lines))
            .collect();
    }
    let to_a_slide: usize = if largest > LINES_TO_A_SLIDE / 4 { 2 } else { 4 };
    let slide = |groups: &[(String, Vec<Line>)]| Slide {
        title: title.clone(),
        content: Content::Groups(groups.to_vec()),
    };
    groups.chunks(to_a_slide).map(slide).collect()
}

fn placed(standings: &Standings<'_>, player: &Entry, row: &Row) -> Line {
    let tournament: &Tournament = standings.tournament;
    let detail: String = match standings.format() {
        Some(Format::Swiss(_)) => tournament.army_names(player),
        Some(Format::RoundRobin(_) | Format::League(_)) => {
            format!("Played {} · {}", row.played(), record_label(row))
        }
        Some(Format::Knockout(_)) | None => standings.result(row),
    };
    Line {
        number: standings.place(row),
        name: tournament.roster.distinct_name(player.id),
        detail,
        // Beside places that do not follow from them, points would look like a mistake.
        figure: if standings.is_by_points() { row.points.to_string() } else { String::new() },
    }
}

fn paged(title: &str, lines: Vec<Line>) -> Vec<Slide> {
    let count = lines.len().div_ceil(LINES_TO_A_SLIDE);
    let slide = |(lines, number): (&[Line], usize)| Slide {
        title: if count > 1 { format!("{title} ({number} of {count})") } else { title.to_owned() },
        content: Content::Lines(lines.to_vec()),
    };
    lines.chunks(LINES_TO_A_SLIDE).zip(1..).map(slide).collect()
}
