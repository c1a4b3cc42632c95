//! The roster as rows.

use adjutant_domain::commands::imports::Captaincy;
use adjutant_domain::tournament::entry::{EntryStatus, MOST_ARMIES};
use adjutant_domain::tournament::membership::Entrants;

use super::{Line, Role};

const BEFORE_ARMIES: [Role; 3] = [Role::Name, Role::Club, Role::Email];
const AFTER_ARMIES: [Role; 6] =
    [Role::Status, Role::Spare, Role::Paid, Role::Seeding, Role::FixedTable, Role::ByeVolunteer];

/// A header and rows that [`read`](super::read) takes back as the same players.
pub fn rows(players: &[Line], entrants: Entrants) -> Vec<Vec<String>> {
    let armies = players.iter().map(|line| line.armies.len()).max().unwrap_or(0).clamp(1, MOST_ARMIES);
    [headings(armies, entrants).collect()]
        .into_iter()
        .chain(players.iter().map(|line| row(line, armies, entrants)))
        .collect()
}

/// Any event can take the export of a singles event.
pub(super) fn is_header(cells: &[String], entrants: Entrants) -> bool {
    let is_of =
        |entrants| (1..=MOST_ARMIES).any(|armies| headings(armies, entrants).eq(cells.iter().cloned()));
    is_of(entrants) || is_of(Entrants::Players)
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
