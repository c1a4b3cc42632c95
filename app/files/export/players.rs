//! The players, and their answers to the event's questions.

use adjutant_domain::commands::imports::{Captaincy, TeamCell};
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Details, Entry, EntryStatus};
use adjutant_domain::tournament::questions::Question;
use adjutant_domain::tournament::roster::Roster;

use crate::files::roster::{self, Extras, Form, Line};
use crate::files::spreadsheet;

/// Only names and answers, of those who have a place.
pub fn answers(tournament: &Tournament) -> Vec<u8> {
    let questions: &[Question] = &tournament.event.settings.questions;
    let mut headings: Vec<String> = vec!["Name".to_owned()];
    headings.extend(questions.iter().map(|question| question.label.clone()));
    let mut rows: Vec<Vec<String>> = vec![headings];
    for guest in tournament.guests() {
        let mut cells: Vec<String> = vec![guest.name().to_owned()];
        for question in questions {
            cells.push(guest.details.answers.get(&question.id).cloned().unwrap_or_default());
        }
        rows.push(cells);
    }
    spreadsheet::write(rows)
}

pub fn players(tournament: &Tournament) -> Vec<u8> {
    let lines: Vec<Line> =
        in_file_order(&tournament.roster).into_iter().map(|player| line(tournament, player)).collect();
    spreadsheet::write(roster::rows(&lines, Form::of(&tournament.event.settings)))
}

fn line(tournament: &Tournament, player: &Entry) -> Line {
    let details: &Details = &player.details;
    let mut armies: Vec<(Option<String>, Option<String>)> = Vec::new();
    for army in &details.armies {
        let nation: Option<String> =
            army.nation.as_deref().map(|id| tournament.pack.nation_name(id).to_owned());
        let side: Option<String> = army.side.as_deref().map(|id| tournament.pack.side_name(id).to_owned());
        armies.push((nation, side));
    }
    let mut answers: Vec<(String, Option<String>)> = Vec::new();
    for question in &tournament.event.settings.questions {
        answers.push((question.id.clone(), details.answers.get(&question.id).cloned()));
    }
    Line {
        row: 0,
        name: details.name.clone(),
        club: details.club.clone(),
        email: details.email.clone(),
        armies,
        status: Some(details.status),
        has_cancelled: false,
        spare: Some(details.spare),
        paid: Some(details.paid),
        seeding: details.seeding,
        fixed_table: details.fixed_table,
        bye_volunteer: Some(details.bye_volunteer),
        team: team_cell(&tournament.roster, player),
        extras: Extras { note: Some(details.note.clone()), fee: Some(details.fee), answers },
    }
}

/// Everyone, in an order that an import keeps: each team's players in its own order, and then any others.
pub fn in_file_order(roster: &Roster) -> Vec<&Entry> {
    let members = roster.entrants().flat_map(|team| roster.members(team.id));
    members.chain(roster.players().filter(|player| player.team().is_none())).collect()
}

/// A team that has withdrawn is left out, since another may have taken its name.
fn team_cell(roster: &Roster, player: &Entry) -> Option<TeamCell> {
    let team: &Entry = roster.team_of(player).filter(|team| team.details.status != EntryStatus::Withdrawn)?;
    let captaincy: Captaincy = match player.membership()? {
        own if !own.plays => Captaincy::NotPlaying,
        own if own.captain => Captaincy::Playing,
        _ => Captaincy::None,
    };
    Some(TeamCell {
        name: team.title().unwrap_or(team.name()).to_owned(),
        captaincy: Some(captaincy),
        status: Some(team.details.status),
    })
}
