//! The paper that is printed once for the day: links, signs and the check-in sheet.

use adjutant_domain::ids::EntryId;
use adjutant_domain::lists::Status;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Entry, EntryStatus};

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
    let players = match only {
        Some(id) => vec![tournament.roster.find(id)?],
        None => expected(&tournament),
    };
    let slip = |player: &Entry| print::links::Player {
        name: tournament.roster.name_beside_club(player),
        details: player.club().to_owned(),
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
    let states = lists::states(staff).await?;
    let line = |player: &Entry| check_in::Player {
        name: format!(
            "{}{}",
            tournament.roster.name_beside_club(player),
            if player.is_active() { "" } else { " (waiting)" }
        ),
        club: player.club().to_owned(),
        army: tournament.army_names(player),
        checked_in: player.details.checked_in,
        paid: player.details.paid,
        list: match player
            .armies()
            .map(|(army, _)| states.of(army))
            .find(|status| *status != Status::Approved)
        {
            _ if !states.in_use => String::new(),
            unapproved => unapproved.unwrap_or(Status::Approved).name().to_owned(),
        },
    };
    let sheet = check_in::CheckInList { players: expected(&tournament).into_iter().map(line).collect() };
    render(staff, move || Ok(check_in::render(&letterhead(&tournament), &sheet)?)).await
}

fn expected(tournament: &Tournament) -> Vec<&Entry> {
    let mut players = tournament.roster.players_by_name();
    players.retain(|player| matches!(player.details.status, EntryStatus::Active | EntryStatus::Waiting));
    players
}

fn join_link(tournament: &Tournament, origin: &Origin) -> String {
    origin.link(&format!("/e/{}/join", tournament.event.slug))
}
