//! The paper that is printed once for the day: links, signs and the check-in sheet.

use adjutant_domain::ids::EntryId;
use adjutant_domain::text::{count, joined, plain};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Entry, EntryStatus};
use adjutant_domain::tournament::lists::States;
use adjutant_domain::tournament::membership::{Entrants, EntryKind};

use super::link_warning;
use crate::actions::access::Staff;
use crate::actions::printing::{letterhead, render};
use crate::actions::{hall, links, lists};
use crate::error::Result;
use crate::print::{self, check_in, signs, wall};
use crate::site::Origin;

/// A slip for everyone who is expected, or for just one player.
pub async fn link_slips(staff: &Staff, only: Option<EntryId>, origin: Origin) -> Result<Vec<u8>> {
    let tournament = staff.tournament().await?;
    let mut players: Vec<&Entry> = match only {
        Some(id) => vec![tournament.roster.player(id)?],
        None => expected(&tournament),
    };
    // A team's slips lie together, to be handed to its captain.
    players.sort_by_cached_key(|player| {
        tournament.roster.team_of(player).map(|team| (plain(team.name()), team.id))
    });
    let slip = |player: &Entry| print::links::Player {
        name: tournament.roster.name_beside_club(player),
        details: (tournament.roster.team_of(player).and_then(Entry::title))
            .unwrap_or(tournament.roster.affiliation(player))
            .to_owned(),
        link: origin.link(&format!("/p/{}", links::token(staff, player))),
        code: links::code(staff, player),
    };
    let players = players.into_iter().map(slip).collect();
    let sheet = print::links::LinkSlips {
        address: join_link(&tournament, &origin),
        players,
        warning: link_warning(&origin),
    };
    // One new slip does not put the wall's code right.
    if tournament.event.hall.printed_origin.is_none() {
        hall::note_printed(staff, &origin).await?;
    }
    render(staff, move || Ok(print::links::render(&letterhead(&tournament), &sheet)?)).await
}

pub async fn wall(staff: &Staff, origin: Origin) -> Result<Vec<u8>> {
    hall::note_printed(staff, &origin).await?;
    let tournament = staff.tournament().await?;
    let notes = vec!["Join the hall’s wifi, scan this, and type the code from your slip.".to_owned()];
    let sheet = wall::Poster { link: join_link(&tournament, &origin), notes, warning: link_warning(&origin) };
    render(staff, move || Ok(wall::render(&letterhead(&tournament), &sheet)?)).await
}

pub async fn table_signs(staff: &Staff, origin: Origin) -> Result<Vec<u8>> {
    let tournament = staff.tournament().await?;
    let sign = |number: u32| {
        let table = tournament.table(number);
        signs::Sign {
            number: number.to_string(),
            name: table.name.unwrap_or_default(),
            terrain: table.terrain.unwrap_or_default(),
        }
    };
    let sheet = signs::Signs {
        link: Some(origin.link(&format!("/e/{}/pairings", tournament.event.slug))),
        tables: tournament.tables_in_use().into_iter().map(sign).collect(),
        warning: link_warning(&origin),
    };
    render(staff, move || Ok(signs::render(&letterhead(&tournament), &sheet)?)).await
}

pub async fn check_in_sheet(staff: &Staff) -> Result<Vec<u8>> {
    let tournament = staff.tournament().await?;
    let states: States = lists::states(staff).await?;
    let mut players: Vec<check_in::Player> = Vec::new();
    for entry in tournament.roster.all().iter().filter(|entry| entry.team().is_none() && is_expected(entry)) {
        let mut line: check_in::Player = check_in_line(&tournament, &states, entry);
        for member in tournament.roster.members(entry.id).filter(|member| is_expected(member)) {
            line.members.push(check_in_line(&tournament, &states, member));
        }
        players.push(line);
    }
    let sheet = check_in::CheckInList { entrants: tournament.entrants(), players };
    render(staff, move || Ok(check_in::render(&letterhead(&tournament), &sheet)?)).await
}

/// A team's line comes without its members.
fn check_in_line(tournament: &Tournament, states: &States, entry: &Entry) -> check_in::Player {
    let name: String = tournament.roster.name_beside_club(entry);
    let needs_list: bool = states.in_use && entry.plays();
    check_in::Player {
        name: if entry.is_active() { name } else { format!("{name} (waiting)") },
        club: joined(&[entry.club(), &part_played(tournament, entry)]),
        army: if entry.is_team() { String::new() } else { tournament.army_names(entry) },
        checked_in: entry.details.checked_in,
        paid: entry.details.paid,
        list: if needs_list { states.least_of(entry).name().to_owned() } else { String::new() },
        members: Vec::new(),
    }
}

/// What the door should know of a team, or of someone's place in one. It is empty in a singles event.
fn part_played(tournament: &Tournament, entry: &Entry) -> String {
    let is_of_teams: bool = tournament.entrants() == Entrants::Teams;
    match entry.kind {
        EntryKind::Lone => if is_of_teams { "No team yet" } else { "No partner yet" }.to_owned(),
        EntryKind::Member(own) if !own.plays => "Captain, not playing".to_owned(),
        EntryKind::Member(own) if is_of_teams => {
            let is_captain: bool = tournament.roster.led_by(entry.id).is_some();
            let is_reserve: bool = !tournament.first_choice(own.team).contains(&entry.id);
            joined(&[if is_captain { "Captain" } else { "" }, if is_reserve { "Reserve" } else { "" }])
        }
        _ if entry.is_team() && tournament.short_by(entry) > 0 => {
            format!("{} short", count(tournament.short_by(entry), "player"))
        }
        _ => String::new(),
    }
}

fn is_expected(entry: &Entry) -> bool {
    matches!(entry.details.status, EntryStatus::Active | EntryStatus::Waiting)
}

/// People only, and none whose team has left.
fn expected(tournament: &Tournament) -> Vec<&Entry> {
    let mut players = tournament.roster.players_by_name();
    players.retain(|player| is_expected(player) && is_expected(tournament.roster.entrant_of(player)));
    players
}

fn join_link(tournament: &Tournament, origin: &Origin) -> String {
    origin.link(&format!("/e/{}/join", tournament.event.slug))
}
