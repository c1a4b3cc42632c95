//! A pasted list of players.

use crate::error::{Error, Result};
use crate::model::player::Details;
use crate::model::text::{self, LONGEST_NAME};

/// One player to a line. A tab, as between two cells copied from a spreadsheet, comes before the
/// club; a comma is part of the name.
pub fn players(pasted: &str) -> Result<Vec<Details>> {
    let lines = pasted.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let filled = lines.split(['\n', '\r']).zip(1_usize..).filter(|(line, _)| !line.trim().is_empty());
    let players: Vec<Details> = filled
        .map(|(line, number)| {
            player(line).map_err(|error| Error::invalid(format!("Line {number}: {error}")).at("names"))
        })
        .collect::<Result<_>>()?;
    if players.is_empty() {
        return Err(Error::invalid("There are no names here. Paste one to a line.").at("names"));
    }
    Ok(players)
}

fn player(line: &str) -> Result<Details> {
    let mut cells = line.trim().split('\t');
    let name = text::name("name", cells.next().unwrap_or_default())?;
    let club = text::line("club", cells.next(), LONGEST_NAME)?;
    if cells.next().is_some() {
        return Err(Error::invalid("There are more than two columns. Paste only names, or names and clubs."));
    }
    Ok(Details { name, club, ..Details::default() })
}
