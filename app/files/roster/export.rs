//! The roster as rows.

use adjutant_domain::tournament::entry::{EntryStatus, MOST_ARMIES};

use super::{Line, Role};

const BEFORE_ARMIES: [Role; 3] = [Role::Name, Role::Club, Role::Email];
const AFTER_ARMIES: [Role; 6] =
    [Role::Status, Role::Spare, Role::Paid, Role::Seeding, Role::FixedTable, Role::ByeVolunteer];

/// A header and rows that [`read`](super::read) takes back as the same players.
pub fn rows(players: &[Line]) -> Vec<Vec<String>> {
    let armies = players.iter().map(|line| line.armies.len()).max().unwrap_or(0).clamp(1, MOST_ARMIES);
    [headings(armies).collect()].into_iter().chain(players.iter().map(|line| row(line, armies))).collect()
}

pub(super) fn is_header(cells: &[String]) -> bool {
    (1..=MOST_ARMIES).any(|armies| headings(armies).eq(cells.iter().cloned()))
}

fn headings(armies: usize) -> impl Iterator<Item = String> {
    let armies = (0..armies).flat_map(|army| [Role::Nation(army), Role::Side(army)]);
    BEFORE_ARMIES.into_iter().chain(armies).chain(AFTER_ARMIES).map(Role::label)
}

fn row(line: &Line, armies: usize) -> Vec<String> {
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
    cells.into_iter().map(Option::unwrap_or_default).collect()
}
