//! The roster as rows.

use adjutant_domain::commands::imports::Captaincy;
use adjutant_domain::tournament::entry::{EntryStatus, MOST_ARMIES};
use adjutant_domain::tournament::membership::Entrants;

use super::{Extras, Form, Line, Role};

const BEFORE_ARMIES: [Role; 3] = [Role::Name, Role::Club, Role::Email];
const AFTER_ARMIES: [Role; 6] =
    [Role::Status, Role::Spare, Role::Paid, Role::Seeding, Role::FixedTable, Role::ByeVolunteer];

/// With the answers after them, these come last, and only in an event that has any of them.
const EXTRAS: [Role; 2] = [Role::Note, Role::Fee];

/// A header and rows that [`read`](super::read) takes back as the same players.
pub fn rows(players: &[Line], Form { entrants, questions }: Form<'_>) -> Vec<Vec<String>> {
    let armies = players.iter().map(|line| line.armies.len()).max().unwrap_or(0).clamp(1, MOST_ARMIES);
    let is_filled = |Line { extras, .. }: &Line| {
        matches!(extras.note, Some(Some(_))) || matches!(extras.fee, Some(Some(_)))
    };
    let has_extras: bool = !questions.is_empty() || players.iter().any(is_filled);
    let mut header: Vec<String> = headings(armies, entrants).collect();
    if has_extras {
        header.extend(EXTRAS.map(Role::label));
        header.extend(questions.iter().map(|question| question.label.clone()));
    }
    let mut rows: Vec<Vec<String>> = vec![header];
    for line in players {
        let mut cells: Vec<String> = row(line, armies, entrants);
        if has_extras {
            let Extras { note, fee, answers } = line.extras.clone();
            cells.push(note.flatten().unwrap_or_default());
            cells.push(fee.flatten().map(String::from).unwrap_or_default());
            cells.extend(answers.into_iter().map(|(_, answer)| answer.unwrap_or_default()));
        }
        rows.push(cells);
    }
    rows
}

/// For the header of an export, how many of its columns come before the answers. Any event can take the export of a
/// singles event.
pub(super) fn usual_columns(cells: &[String], entrants: Entrants) -> Option<usize> {
    for entrants in [entrants, Entrants::Players] {
        for armies in 1..=MOST_ARMIES {
            match cells.strip_prefix(headings(armies, entrants).collect::<Vec<String>>().as_slice()) {
                Some([]) => return Some(cells.len()),
                Some(rest) if rest.starts_with(&EXTRAS.map(Role::label)) => {
                    return Some(cells.len() - rest.len() + EXTRAS.len());
                }
                _ => {}
            }
        }
    }
    None
}

fn headings(armies: usize, entrants: Entrants) -> impl Iterator<Item = String> {
    let armies = (0..armies).flat_map(|army| [Role::Nation(army), Role::Side(army)]);
    let roles = BEFORE_ARMIES.into_iter().chain(armies).chain(AFTER_ARMIES).chain(Role::of_teams(entrants));
    roles.map(move |role| if role == Role::Team { entrants.heading() } else { role.label() })
}

fn row(line: &Line, armies: usize, entrants: Entrants) -> Vec<String> {
    let flag = |value: Option<bool>| value.map(|yes| if yes { "yes" } else { "no" }.to_owned());
    let number = |value: Option<u32>| value.map(|number| number.to_string());
    let status = line.status.map(EntryStatus::word);
    let mut cells = vec![Some(line.name.clone()), line.club.clone(), line.email.clone()];
    for index in 0..armies {
        let (nation, side) = line.armies.get(index).cloned().unwrap_or_default();
        cells.extend([nation, side]);
    }
    cells.extend([status.map(str::to_owned), flag(line.spare), flag(line.paid)]);
    cells.extend([number(line.seeding), number(line.fixed_table), flag(line.bye_volunteer)]);
    let captain: Option<&str> = line.team.as_ref().and_then(|team| team.captaincy).map(|said| match said {
        Captaincy::None => "no",
        Captaincy::Playing => "yes",
        Captaincy::NotPlaying => "non-playing",
    });
    let of_teams: [Option<String>; 3] = [
        line.team.as_ref().map(|team| team.name.clone()),
        line.team.as_ref().and_then(|team| Some(team.status?.word().to_owned())),
        captain.map(str::to_owned),
    ];
    cells.extend(of_teams.into_iter().take(Role::of_teams(entrants).len()));
    cells.into_iter().map(Option::unwrap_or_default).collect()
}
