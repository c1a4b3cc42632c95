//! How the templates word and mark up what the domain gives them.

use adjutant_domain::lists::{Finding, Level, PricedArmy, PricedList, Status};

use crate::model::text;

/// The classes of a status's badge.
pub fn badge(status: Status) -> String {
    format!("badge list-{}", status.id())
}

pub fn is_error(finding: &Finding) -> bool {
    finding.level == Level::Error
}

pub fn is_over(list: &PricedList) -> bool {
    list.budget.is_some_and(|budget| list.cost > budget)
}

/// "38 left" or "12 over".
pub fn balance(list: &PricedList) -> String {
    match list.budget {
        Some(budget) if list.cost > budget => format!("{} over", list.cost - budget),
        Some(budget) => format!("{} left", budget - list.cost),
        None => String::new(),
    }
}

/// "2 errors and 1 warning".
pub fn tally(priced: &PricedArmy) -> String {
    let errors = priced.errors().count();
    let counts = [(errors, "error"), (priced.findings.len() - errors, "warning")];
    let found =
        counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| text::count(count, noun));
    if priced.is_clean() { "No errors or warnings".to_owned() } else { text::list(found) }
}
