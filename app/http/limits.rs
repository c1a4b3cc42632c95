//! How large a request's body may be on each route.

use actix_web::HttpRequest;

use crate::actions::access::Caller;
use crate::error::{Error, Kind, Result};

pub const KILOBYTE: usize = 1024;
pub const MEGABYTE: usize = 1024 * KILOBYTE;
/// Enough for a report, a sign-up or any button, and the limit on every route that is not named below.
pub const SMALL: usize = 32 * KILOBYTE;
const RECORD: usize = MEGABYTE;
/// A form carries its text twice, as typed and as it was shown, and both are percent-encoded.
const LONG_FORM: usize = 2 * MEGABYTE;
const FILE: usize = 5 * MEGABYTE;
const FORM_WITH_FILE: usize = FILE + SMALL;

/// The one route on which someone with no token may send more than [`SMALL`].
const CHECK: &str = "/api/v1/rulesets/{id}/check";

const FOR_PLAYERS: [(&str, usize); 9] = [
    ("/api/v1/events/{slug}/lists/{id}/draft", RECORD),
    ("/api/v1/events/{slug}/lists/{id}/file", FILE),
    ("/api/v1/events/{slug}/lists/{id}/list.csv", FILE),
    ("/api/v1/list-files", FILE),
    ("/e/{slug}/lists/{id}/build", RECORD),
    ("/e/{slug}/lists/{id}/file", FORM_WITH_FILE),
    ("/e/{slug}/lists/{id}/import", FORM_WITH_FILE),
    ("/e/{slug}/lists/{id}/text", RECORD),
    (CHECK, RECORD),
];

const FOR_STAFF: [(&str, usize); 41] = [
    ("/api/v1/events", RECORD),
    ("/api/v1/events/{slug}", RECORD),
    ("/api/v1/events/{slug}/factions", RECORD),
    ("/api/v1/events/{slug}/games/import", FILE),
    ("/api/v1/events/{slug}/list-settings", RECORD),
    ("/api/v1/events/{slug}/lists/{id}/approve", RECORD),
    ("/api/v1/events/{slug}/lists/{id}/send-back", RECORD),
    ("/api/v1/events/{slug}/logo", FILE),
    ("/api/v1/events/{slug}/messages", RECORD),
    ("/api/v1/events/{slug}/players-pack.pdf", FILE),
    ("/api/v1/events/{slug}/players/edits", RECORD),
    ("/api/v1/events/{slug}/players/import", FILE),
    ("/api/v1/events/{slug}/prices.csv", FILE),
    ("/api/v1/events/{slug}/returning", RECORD),
    ("/api/v1/events/{slug}/rounds/{number}", RECORD),
    ("/api/v1/events/{slug}/rounds/{number}/scenario", RECORD),
    ("/api/v1/events/{slug}/rounds/{number}/scenario/pictures", FILE),
    ("/api/v1/rulesets", FILE),
    ("/api/v1/seasons/{slug}/placings", FILE),
    ("/e/{slug}/desk/files", FORM_WITH_FILE),
    ("/e/{slug}/desk/lists/prices", FORM_WITH_FILE),
    ("/e/{slug}/desk/players/edits", RECORD),
    ("/e/{slug}/desk/players/messages", RECORD),
    ("/e/{slug}/desk/players/messages/preview", RECORD),
    ("/e/{slug}/desk/players/paste", FORM_WITH_FILE),
    ("/e/{slug}/desk/players/returning", RECORD),
    ("/e/{slug}/desk/players/{id}", RECORD),
    ("/e/{slug}/desk/prizes/scores", LONG_FORM),
    ("/e/{slug}/desk/scenarios/{number}", RECORD),
    ("/e/{slug}/desk/scenarios/{number}/pictures", FORM_WITH_FILE),
    ("/e/{slug}/desk/settings/entry", RECORD),
    ("/e/{slug}/desk/settings/factions", LONG_FORM),
    ("/e/{slug}/desk/settings/logo", FORM_WITH_FILE),
    ("/e/{slug}/desk/settings/page", LONG_FORM),
    ("/e/{slug}/desk/settings/players-pack", FORM_WITH_FILE),
    ("/e/{slug}/desk/settings/scoring", RECORD),
    ("/e/{slug}/lists/{id}/approve", RECORD),
    ("/e/{slug}/lists/{id}/send-back", RECORD),
    ("/events/new", LONG_FORM),
    ("/rulesets", FORM_WITH_FILE),
    ("/s/{slug}/manage/placings", FORM_WITH_FILE),
];

/// The most that this caller may send to this route. Archives have a limit of their own.
pub fn of(request: &HttpRequest, caller: &Caller) -> usize {
    let route = request.match_pattern().unwrap_or_default();
    let find =
        |routes: &[(&str, usize)]| routes.iter().find(|(known, _)| *known == route).map(|(_, limit)| *limit);
    let for_players = find(&FOR_PLAYERS).filter(|_| !caller.is_anonymous() || route == CHECK);
    let for_staff = find(&FOR_STAFF).filter(|_| caller.organiser.is_some());
    for_players.or(for_staff).unwrap_or(SMALL)
}

/// The true cause, if someone who is not signed in has sent too much to a route that takes more from those who are.
pub fn lapsed_sign_in(request: &HttpRequest, caller: &Caller) -> Option<Error> {
    let route = request.match_pattern().filter(|route| route != CHECK && caller.is_anonymous())?;
    let takes_more = FOR_PLAYERS.iter().chain(&FOR_STAFF).any(|(known, _)| *known == route);
    takes_more.then(|| Error::new(Kind::NotSignedIn, "You are not signed in. Sign in, and send it again."))
}

pub fn too_large(limit: usize) -> Error {
    let size = if limit < MEGABYTE {
        format!("{} KB", limit / KILOBYTE)
    } else {
        format!("{} MB", limit / MEGABYTE)
    };
    Error::new(Kind::TooLarge, format!("That is more than the limit of {size}. Send less."))
}

/// Once it is read, an object takes a hundred times the room of its text, so size alone is no limit. Marks within
/// strings are counted too: no text that is allowed has this many.
pub fn check_json(text: &[u8]) -> Result<()> {
    const MOST_OBJECTS: usize = 12_000;
    const MOST_VALUES: usize = 60_000;
    let count = |marks: &[u8]| text.iter().filter(|byte| marks.contains(byte)).count();
    if count(b"{") > MOST_OBJECTS || count(b",[") > MOST_VALUES {
        let detail = "That JSON has more than the limit of 12,000 objects or 60,000 values. Send less.";
        return Err(Error::new(Kind::TooLarge, detail));
    }
    Ok(())
}
