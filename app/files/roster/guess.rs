//! Tells the roles of columns from their values.

use std::collections::HashSet;

use adjutant_domain::tournament::membership::Entrants;

use super::Role;
use super::layout::Layout;
use super::lines::{flag, status};
use crate::files::spreadsheet::cell;

const SAMPLED_ROWS: usize = 100;
const SIDES: &str = "axis|allied|allies|nato|warsaw pact|warpac|arab";
const NATIONS: &str = "german|germans|germany|west german|east german|soviet|soviets|ussr|russian|british|\
    britain|uk|american|usa|us|french|italian|japanese|polish|finnish|hungarian|romanian|canadian|australian|\
    chinese|israeli|egyptian|syrian";

/// Gives roles to columns whose headings did not, and says which columns those are.
pub(super) fn remaining_roles(layout: &mut Layout<'_>) -> Vec<usize> {
    let before = layout.roles.clone();
    let no_known_heading = before.iter().all(|role| *role == Role::Ignored);
    let only_title = layout.parts.header.filled().count() == 1;
    let mut texts = Vec::new();
    for column in (0..before.len()).filter(|column| before[*column] == Role::Ignored) {
        let values: Vec<&str> = layout.parts.values(column).take(SAMPLED_ROWS).collect();
        let is_headed = !layout.parts.header.cell(column).is_empty();
        let most =
            |test: &dyn Fn(&str) -> bool| values.iter().filter(|it| test(it)).count() * 2 > values.len();
        let unexplained = no_known_heading || (only_title && !is_headed);
        let role = if most(&cell::is_email) && (unexplained || !is_headed) {
            Role::Email
        } else if !unexplained {
            continue;
        } else if most(&|value| cell::is_in(SIDES, &cell::words(value))) {
            Role::Side(0)
        } else if most(&|value| cell::is_in(NATIONS, &cell::words(value))) {
            Role::Nation(0)
        } else {
            texts.extend(most(&is_text).then_some(column));
            continue;
        };
        if layout.column(role).is_none() {
            layout.roles[column] = role;
        }
    }
    names_and_club(layout, &texts);
    (0..before.len()).filter(|column| before[*column] != layout.roles[*column]).collect()
}

/// Whether a value could be a name or club, and is no number, date, address or tick.
pub(super) fn is_text(value: &str) -> bool {
    value.chars().filter(|c| c.is_alphabetic()).count()
        >= value.chars().filter(char::is_ascii_digit).count().max(1)
        && !cell::is_email(value)
        && !cell::is_placeholder(value)
        && flag(value).is_none()
        && status(value).is_none()
}

fn names_and_club(layout: &mut Layout<'_>, texts: &[usize]) {
    let beside_name: Role = if layout.entrants == Entrants::Players { Role::Club } else { Role::Team };
    let (parts, roles) = (&layout.parts, &mut layout.roles);
    let sample = |column| parts.values(column).take(SAMPLED_ROWS);
    let distinct = |column| sample(column).collect::<HashSet<&str>>().len();
    let is_single_words =
        |column| sample(column).filter(|it| it.contains(' ')).count() * 4 <= sample(column).count();
    // Everyone has a name and few share one, but the first column has the benefit of the doubt.
    let most = texts.iter().map(|column| distinct(*column)).max().unwrap_or(0);
    let likeliest = texts.iter().copied().find(|column| distinct(*column) * 5 >= most * 4);
    let Some(name) = roles.iter().position(|role| role.is_name()).or(likeliest) else { return };
    if roles[name] == Role::Ignored {
        roles[name] = Role::Name;
    }
    let Some(next) = texts.iter().copied().find(|column| *column != name) else { return };
    let could_be_surnames = next == name + 1 && distinct(next) * 5 >= sample(name).count() * 4;
    if could_be_surnames && is_single_words(name) && is_single_words(next) {
        (roles[name], roles[next]) = (Role::FirstName, Role::LastName);
    } else if parts.header.cell(next).is_empty() && !roles.contains(&beside_name) {
        roles[next] = beside_name;
    }
}
