//! An event's printed documents.

mod hall;
mod matches;
mod missions;
mod pairings;
mod results;
mod rounds;
mod rules;
mod terrain;

use adjutant_domain::tournament::Tournament;
pub use hall::{check_in_sheet, link_slips, table_signs, wall};
pub use matches::match_sheets;
pub use pairings::pairings;
pub use results::{bracket, crosstable, grid, standings};
pub use rounds::{CardsFor, cards, round_pack, slips};
pub use rules::{reference, ruleset_reference};
pub use terrain::set_up_sheets;

use crate::print;
use crate::site::Origin;

/// The names in an event that would not print as they are spelt.
pub fn unprintable_names(tournament: &Tournament) -> Vec<&str> {
    let players = tournament.roster.all().iter().flat_map(|player| [player.name(), player.club()]);
    let mut names: Vec<&str> = players
        .chain([tournament.event.settings.name.as_str()])
        .filter(|name| print::unprintable(name))
        .collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// A table's number and name. Both are empty in a league.
fn table_labels(tournament: &Tournament, table: Option<u32>) -> (String, String) {
    let labels = |number: u32| (number.to_string(), tournament.table(number).name.unwrap_or_default());
    table.map(labels).unwrap_or_default()
}

/// What to print beside a link that no phone can open.
fn link_warning(origin: &Origin) -> String {
    let warning = "This link works only on the organiser’s computer. Let phones in, and print it again.";
    if origin.is_reachable { "" } else { warning }.to_owned()
}
