//! Tells the roles of columns from their values.

use std::cmp::Reverse;
use std::collections::HashSet;

use super::Role;
use super::layout::Layout;
use super::lines::{flag, status};
use crate::files::table::cell;

const SAMPLED_ROWS: usize = 100;
const SIDES: &str = "axis|allied|allies|nato|warsaw pact|warpac|arab";
const NATIONS: &str = "german|germans|germany|west german|east german|soviet|soviets|ussr|russian|british|\
    britain|uk|american|usa|us|french|italian|japanese|polish|finnish|hungarian|romanian|canadian|australian|\
    chinese|israeli|egyptian|syrian";

/// Gives roles to columns whose headings did not, and says which columns those are.
pub(super) fn remaining_roles(layout: &mut Layout<'_>) -> Vec<usize> {
    let before = layout.roles.clone();
    let no_known_heading = before.iter().all(|role| *role == Role::Ignored);
    let only_title = layout.header.is_some_and(|row| row.filled().count() == 1);
    let mut texts = Vec::new();
    for column in (0..before.len()).filter(|column| before[*column] == Role::Ignored) {
        let values: Vec<&str> = layout.values(column).take(SAMPLED_ROWS).collect();
        let most =
            |test: &dyn Fn(&str) -> bool| values.iter().filter(|it| test(it)).count() * 2 > values.len();
        let unexplained = no_known_heading || (only_title && layout.heading(column).is_none());
        let role = if most(&cell::is_email) && (unexplained || layout.heading(column).is_none()) {
            Role::Email
        } else if !unexplained {
            continue;
        } else if most(&|value| cell::is_in(SIDES, &cell::words(value))) {
            Role::Side
        } else if most(&|value| cell::is_in(NATIONS, &cell::words(value))) {
            Role::Nation
        } else {
            if most(&is_text) {
                texts.push(Texts { column, values });
            }
            continue;
        };
        if layout.column(role).is_none() {
            layout.roles[column] = role;
        }
    }
    names_and_club(layout, texts);
    (0..before.len()).filter(|column| before[*column] != layout.roles[*column]).collect()
}

/// Whether a value could be a name or club, and is no number, date, address or tick.
fn is_text(value: &str) -> bool {
    value.chars().filter(|c| c.is_alphabetic()).count()
        >= value.chars().filter(char::is_ascii_digit).count().max(1)
        && !cell::is_email(value)
        && flag(value).is_none()
        && status(value).is_none()
}

struct Texts<'a> {
    column: usize,
    values: Vec<&'a str>,
}

impl Texts<'_> {
    fn distinct(&self) -> usize {
        self.values.iter().collect::<HashSet<_>>().len()
    }

    fn is_single_words(&self) -> bool {
        self.values.iter().filter(|value| value.contains(' ')).count() * 4 <= self.values.len()
    }
}

fn names_and_club(layout: &mut Layout<'_>, mut texts: Vec<Texts<'_>>) {
    if !layout.roles.iter().any(|role| role.is_name()) {
        // Everyone has a name and few share one, but the first column has the benefit of the doubt.
        let most = texts.iter().map(Texts::distinct).max().unwrap_or(0);
        let likely = |(_, it): &(usize, &Texts<'_>)| it.distinct() * 5 >= most * 4;
        let fullest = texts.iter().enumerate().filter(likely).min_by_key(|(_, it)| Reverse(it.values.len()));
        let Some((index, _)) = fullest else { return };
        let name = texts.remove(index);
        let could_be_surnames = |next: &Texts<'_>| {
            next.column == name.column + 1
                && name.is_single_words()
                && next.is_single_words()
                && next.distinct() * 5 >= name.values.len() * 4
        };
        if texts.get(index).is_some_and(could_be_surnames) {
            layout.roles[name.column] = Role::FirstName;
            layout.roles[texts.remove(index).column] = Role::LastName;
        } else {
            layout.roles[name.column] = Role::Name;
        }
    }
    // Under a lone "Name", a second column is as likely the rest of "Pike, Ada" as a club.
    if let (Some(name), Some(next)) = (layout.column(Role::Name), texts.first())
        && layout.heading(name).is_some()
        && layout.heading(next.column).is_none()
        && layout.values(name).all(|value| !value.contains(' '))
    {
        layout.roles[name] = Role::FirstName;
        layout.roles[next.column] = Role::LastName;
    } else if let Some(club) = texts.first().filter(|_| layout.column(Role::Club).is_none()) {
        layout.roles[club.column] = Role::Club;
    }
}
