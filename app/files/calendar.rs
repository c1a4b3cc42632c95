//! An event as an iCalendar file.

use adjutant_domain::tournament::Tournament;
use icalendar::{Calendar, Component, Event, EventLike};

/// It fills its days, which are the same in every time zone. `None` if it has no date.
pub fn write(tournament: &Tournament, link: &str) -> Option<String> {
    let settings = &tournament.event.settings;
    let (first, last) = settings.days()?;
    let about: [&str; 3] =
        [&tournament.description(), settings.timetable.as_deref().unwrap_or_default(), link];
    let about: Vec<&str> = about.into_iter().filter(|part| !part.is_empty()).collect();
    let mut event: Event = Event::new();
    // The same id and a higher sequence make a calendar update the event, and not add it twice.
    event.uid(link).sequence(u32::try_from(tournament.event.version).unwrap_or(u32::MAX));
    event
        .summary(&settings.name)
        .description(&about.join("\n\n"))
        .url(link)
        .starts(first)
        .ends(last.succ_opt()?);
    if let Some(venue) = &settings.venue {
        event.location(venue);
    }
    Some(Calendar::new().push(event.done()).to_string())
}
