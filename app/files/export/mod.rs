//! CSV that a spreadsheet program opens as it was meant.

mod games;

use adjutant_domain::commands::imports::{Captaincy, TeamCell};
use adjutant_domain::scoring::Tiebreak;
use adjutant_domain::scoring::Verdict;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::{Army, Entry, EntryStatus};
use adjutant_domain::tournament::roster::Roster;
use adjutant_domain::tournament::standings::{Figures, Standings};
pub use games::games;

use super::{roster, spreadsheet};

/// Columns that only some events have come last, so that the others keep their places.
pub fn standings(standings: &Standings<'_>, figures: Figures) -> Vec<u8> {
    let has_results: bool = standings.has_groups() || !standings.is_by_points();
    let (roster, who): (&Roster, String) = (&standings.tournament.roster, standings.entrants().heading());
    let brings: &str = if standings.are_of_teams() { "Players" } else { "Army" };
    let mut heading: Vec<String> = ["Place", &who, "Club", brings].map(str::to_owned).into();
    heading.extend(standings.rounds.iter().map(|round| format!("Round {}", round.number)));
    heading.extend(["Points", "Won", "Drawn", "Lost"].map(str::to_owned));
    heading.extend(standings.tiebreaks().iter().map(|tiebreak| match tiebreak {
        // Spreadsheets look the column up by this name.
        Tiebreak::Vp if standings.scoring().score.name.is_none() => "Raw score".to_owned(),
        _ => standings.title_of(tiebreak),
    }));
    heading.extend(["Bonus and penalty", "Status", "Played"].map(str::to_owned));
    heading.extend(["Stage", "Result"].map(str::to_owned).into_iter().filter(|_| has_results));
    let counters = standings.other_counters();
    heading.extend(counters.iter().map(|(_, counter)| counter.name.clone()));
    heading.extend(standings.are_of_members().then(|| "Team".to_owned()));
    let rows = standings.rows().map(|(player, row)| {
        let brings: String = if standings.are_of_teams() {
            roster.players_of(player).into_iter().map(Entry::name).collect::<Vec<&str>>().join(", ")
        } else {
            standings.tournament.army_names(player)
        };
        let mut cells =
            vec![row.place.to_string(), player.name().to_owned(), player.club().to_owned(), brings];
        cells.extend(row.lines.iter().map(|line| match figures {
            Figures::Points => line.points().to_string(),
            Figures::RawScores => line.raw_score().map(|score| score.to_string()).unwrap_or_default(),
        }));
        cells.push(row.points.to_string());
        cells.extend(
            [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| row.count(verdict).to_string()),
        );
        let tiebreaks = row.tiebreaks.iter().take(standings.tiebreaks().len());
        cells.extend(tiebreaks.map(|figure| figure.rounded(4).to_string()));
        cells.extend([
            row.adjusted.to_string(),
            player.details.status.word().to_owned(),
            row.played().to_string(),
        ]);
        if has_results {
            cells.extend([row.stage.to_string(), standings.result(row)]);
        }
        cells.extend(counters.iter().map(|(index, _)| row.counters[*index].to_string()));
        let team = || roster.team_of(player).map(|team| team.name().to_owned()).unwrap_or_default();
        cells.extend(standings.are_of_members().then(team));
        cells
    });
    spreadsheet::write([heading].into_iter().chain(rows))
}

/// Only names and answers, of those who have a place.
pub fn answers(tournament: &Tournament) -> Vec<u8> {
    let questions = &tournament.event.settings.questions;
    let heading =
        ["Name".to_owned()].into_iter().chain(questions.iter().map(|question| question.label.clone()));
    let row = |guest: &Entry| {
        let own = questions
            .iter()
            .map(|question| guest.details.answers.get(&question.id).cloned().unwrap_or_default());
        [guest.name().to_owned()].into_iter().chain(own).collect::<Vec<String>>()
    };
    spreadsheet::write([heading.collect()].into_iter().chain(tournament.guests().into_iter().map(row)))
}

pub fn players(tournament: &Tournament) -> Vec<u8> {
    let (pack, form) = (&tournament.pack, roster::Form::of(&tournament.event.settings));
    let army = |army: &Army| {
        let nation = army.nation.as_deref().map(|id| pack.nation_name(id).to_owned());
        (nation, army.side.as_deref().map(|id| pack.side_name(id).to_owned()))
    };
    let line = |player @ Entry { details, .. }: &Entry| roster::Line {
        row: 0,
        name: details.name.clone(),
        club: details.club.clone(),
        email: details.email.clone(),
        armies: details.armies.iter().map(army).collect(),
        status: Some(details.status),
        has_cancelled: false,
        spare: Some(details.spare),
        paid: Some(details.paid),
        seeding: details.seeding,
        fixed_table: details.fixed_table,
        bye_volunteer: Some(details.bye_volunteer),
        team: team_cell(&tournament.roster, player),
        extras: roster::Extras {
            note: Some(details.note.clone()),
            fee: Some(details.fee),
            answers: form
                .questions
                .iter()
                .map(|asked| (asked.id.clone(), details.answers.get(&asked.id).cloned()))
                .collect(),
        },
    };
    let lines: Vec<roster::Line> = in_file_order(&tournament.roster).into_iter().map(line).collect();
    spreadsheet::write(roster::rows(&lines, form))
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
