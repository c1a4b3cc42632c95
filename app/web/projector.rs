//! The screen for the hall's wall.

use actix_web::HttpResponse;
use adjutant_domain::formats::Format;
use adjutant_domain::scoring::Seat;
use adjutant_domain::standings::Row;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Entry;
use adjutant_domain::tournament::hall::Announcement;
use adjutant_domain::tournament::labels::record_label;
use adjutant_domain::tournament::lineup::group_name;
use adjutant_domain::tournament::matches::Match;
use adjutant_domain::tournament::membership::Entrants;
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
                tournament.stage_standings(round.stage)
            }));
            let of_players: Standings<'_> = tournament.player_standings();
            if of_players.are_of_members() && round.has_results() {
                let best = of_players
                    .rows()
                    .take(LINES_TO_A_SLIDE)
                    .map(|(player, row)| placed(&of_players, player, row));
                slides.extend(paged("The best players", best.collect()));
            }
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
        return paged("Next to play", soonest.map(|met| to_play(tournament, met)).collect());
    }
    let mut slides: Vec<Slide> = Vec::new();
    if tournament.entrants() == Entrants::Teams {
        if round.is_in_play() {
            slides.extend(paged(&format!("{title}: find your tables"), by_name(tournament, round)));
        }
        if round.has_results() && round.is_in_play() {
            slides.extend(paged(
                "Match scores",
                round.matches.iter().map(|met| running(tournament, met)).collect(),
            ));
        }
        return slides;
    }
    if round.is_in_play() {
        slides.extend(paged(&format!("{title}: find your table"), by_name(tournament, round)));
    }
    if round.has_results() {
        slides.extend(paged(
            "Tables without a result",
            round.awaited().map(|met| at_table(tournament, met, Seat::A)).collect(),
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
    for met in &round.matches {
        lines.extend(Seat::BOTH.map(|seat| at_table(tournament, met, seat)));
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

fn at_table(tournament: &Tournament, met: &Match, seat: Seat) -> Line {
    let opponent: String = tournament.roster.distinct_name(met.entrant(seat.other()));
    let is_for_third: bool = tournament.is_for_third_place(met.round(), met.entrant(seat));
    Line {
        number: met.table_numbers().unwrap_or_default(),
        name: tournament.roster.distinct_name(met.entrant(seat)),
        detail: format!("v {opponent}{}", if is_for_third { ", for third place" } else { "" }),
        figure: String::new(),
    }
}

fn running(tournament: &Tournament, met: &Match) -> Line {
    let line: Line = at_table(tournament, met, Seat::A);
    let left: usize =
        met.teams().and_then(|teams| tournament.match_score(teams)).map_or(0, |score| score.tally.left);
    let state: String = if left == 0 { "over".to_owned() } else { format!("{left} to play") };
    Line {
        detail: text::joined(&[&line.detail, &state]),
        figure: tournament.scoreline_in(met, Seat::A).unwrap_or_default(),
        ..line
    }
}

fn to_play(tournament: &Tournament, met: &Match) -> Line {
    let line: Line = at_table(tournament, met, Seat::A);
    let date: String =
        tournament.match_due(met).map(|date| format!("by {}", date.format("%-d %b"))).unwrap_or_default();
    Line { number: format!("R{}", met.round()), detail: text::joined(&[&line.detail, &date]), ..line }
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
        Some(Format::Swiss(_)) if standings.are_of_teams() => record_label(row),
        Some(Format::Swiss(_)) if standings.are_of_members() => {
            tournament.roster.affiliation(player).to_owned()
        }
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
