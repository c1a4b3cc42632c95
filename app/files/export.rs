//! CSV that a spreadsheet opens as it was meant.

use adjutant_domain::scoring::Verdict;

use crate::error::{Error, Result};
use crate::model::standings::Standings;

/// Without it, Excel reads UTF-8 as the system's old code page.
const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";

pub fn standings(standings: &Standings<'_>) -> Result<Vec<u8>> {
    let mut heading: Vec<String> = ["Place", "Player", "Club", "Army"].map(str::to_owned).into();
    heading.extend((1..=standings.after).map(|round| format!("Round {round}")));
    heading.extend(["Points", "Won", "Drawn", "Lost"].map(str::to_owned));
    heading.extend(standings.tiebreaks().iter().map(|tiebreak| tiebreak.title().to_owned()));
    let rows = standings.rows().map(|(player, row)| {
        let army = player.army_names(&standings.snapshot.pack);
        let mut cells = vec![row.place.to_string(), inert(player.name()), inert(player.club()), inert(&army)];
        cells.extend(row.lines.iter().map(|line| line.points().to_string()));
        cells.push(row.points.to_string());
        cells.extend(
            [Verdict::Win, Verdict::Draw, Verdict::Loss].map(|verdict| row.count(verdict).to_string()),
        );
        cells.extend(row.tiebreaks.iter().map(|figure| figure.rounded(4).to_string()));
        cells
    });
    write([heading].into_iter().chain(rows))
}

/// Keeps a spreadsheet from running what someone typed as a formula.
fn inert(text: &str) -> String {
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

fn write(rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer =
        csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(BYTE_ORDER_MARK.to_vec());
    for row in rows {
        writer.write_record(row).map_err(Error::internal)?;
    }
    writer.into_inner().map_err(Error::internal)
}
