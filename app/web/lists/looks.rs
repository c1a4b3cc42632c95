//! How the templates word and mark up what the domain gives them.

use adjutant_domain::list_files::{ReadList, Unit};
use adjutant_domain::lists::{Finding, Level, PricedList, Status};
use adjutant_domain::text;
use adjutant_domain::tournament::event::Event;
use chrono::Utc;

use crate::actions::lists::OwnList;

/// The classes of a status's badge.
pub fn badge(status: Status) -> String {
    format!("badge list-{}", status.id())
}

/// What a player should know of their own list besides its status, a sentence at a time.
pub fn remarks(list: &OwnList, event: &Event) -> Vec<String> {
    let mut remarks: Vec<String> = Vec::new();
    if list.has_unsubmitted_changes {
        let earlier = match list.listed.status {
            Status::Approved => "Until you do, the version that was approved counts.",
            Status::ChangesRequested => "The checker sent the last version back.",
            _ => "Until you do, the last version that you submitted counts.",
        };
        remarks.push(format!("You have changes to submit. {earlier}"));
    }
    let zone = event.settings.time_zone;
    let Some(due) = event.settings.lists_due_at else { return remarks };
    let when = due.describe(zone);
    remarks.push(if !due.has_passed(zone, Utc::now()) {
        format!("The deadline is {when}.")
    } else if list.is_reopened {
        format!("The deadline was {when}, but your list is reopened. You can submit it once more.")
    } else {
        format!("The deadline was {when}. Ask the organiser if you need to change your list.")
    });
    remarks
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
pub fn tally(findings: &[Finding]) -> String {
    let errors: usize = findings.iter().filter(|finding| is_error(finding)).count();
    let counts = [(errors, "error"), (findings.len() - errors, "warning")];
    let found =
        counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| text::count(count, noun));
    if findings.is_empty() { "No errors or warnings".to_owned() } else { text::list(found) }
}

/// The units under each heading.
pub fn groups(list: &ReadList) -> Vec<(&str, &[Unit])> {
    let groups = list.units.chunk_by(|one, other| one.group == other.group);
    groups.map(|units| (units[0].group.as_deref().unwrap_or_default(), units)).collect()
}
