//! The list for the door: who has come, who has paid, and whose army list is in order.

use adjutant_domain::text::{joined, plain};
use adjutant_domain::tournament::membership::Entrants;

use super::layout::{Align, Cell, Column, Document, Grid, Ink, Orientation, Style, Text};
use super::words::BOX;
use super::{Letterhead, PrintError};

const TITLE: &str = "Check-in";
const TICKED: &str = "☑";
const HEADING: Style = Style::bold(8.5);
const NAME: Style = Style::bold(11.5);
const PLAIN: Style = Style::regular(10.5);
const QUIET: Style = Style::regular(8.5).ink(Ink::MUTED);
const TICK: Style = Style::regular(17.0);

#[derive(Debug, Clone, Default)]
pub struct CheckInList {
    pub entrants: Entrants,
    /// In any order: they are printed by name.
    pub players: Vec<Player>,
}

/// Or a team, or a pair. Any text but the name may be empty.
#[derive(Debug, Clone, Default)]
pub struct Player {
    pub name: String,
    pub club: String,
    pub army: String,
    pub checked_in: bool,
    pub paid: bool,
    /// The state of their army list, such as "Approved".
    pub list: String,
    /// Those of a team or pair, in its own order.
    pub members: Vec<Player>,
}

/// Makes the check-in list as a PDF file.
pub fn render(letterhead: &Letterhead, content: &CheckInList) -> Result<Vec<u8>, PrintError> {
    let mut document = Document::new(letterhead, Orientation::Portrait);
    document.section(TITLE)?;
    if content.players.is_empty() {
        document.paragraph("There are no players yet.", PLAIN);
    } else {
        grid(content).draw(&mut document)?;
    }
    document.finish(TITLE)
}

fn grid(content: &CheckInList) -> Grid {
    let mut players: Vec<&Player> = content.players.iter().collect();
    players.sort_by_cached_key(|player| plain(&player.name));
    let lists =
        players.iter().flat_map(|own| own.members.iter().chain([*own])).any(|own| !own.list.is_empty());
    let who: String = content.entrants.heading();

    let heading = |text| Text::new(text, HEADING);
    let mut columns = vec![
        Column::figures(heading("Here"), Align::Centre),
        Column::words(heading(&who), 220.0),
        Column::figures(heading("Paid"), Align::Centre),
    ];
    columns.extend(lists.then(|| Column::words(heading("List"), 110.0)));
    columns.push(Column::words(heading("Notes"), 0.0));
    let mut grid = Grid::new(columns);
    let tick = |ticked| Cell::from(Text::new(if ticked { TICKED } else { BOX }, TICK));
    let cells = |player: &Player, style: Style| -> Vec<Cell> {
        let details = Text::new(&joined(&[&player.club, &player.army]), QUIET);
        let name = Cell::captioned(Text::new(&player.name, style), details);
        let mut cells = vec![tick(player.checked_in), name, tick(player.paid)];
        cells.extend(lists.then(|| Text::new(&player.list, PLAIN).into()));
        cells
    };
    let (teams, alone): (Vec<&Player>, Vec<&Player>) =
        players.into_iter().partition(|own| !own.members.is_empty());
    for team in &teams {
        grid.push_group(cells(team, NAME));
        team.members.iter().for_each(|member| grid.push(cells(member, PLAIN)));
    }
    if !teams.is_empty() && !alone.is_empty() {
        grid.push_group(vec![Cell::default(), Text::new("Others", NAME).into()]);
    }
    alone.into_iter().for_each(|player| grid.push(cells(player, NAME)));
    grid
}
