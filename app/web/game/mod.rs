//! One game, as its players see it: the scenario, setting up, and the score sheet.

mod filler;
pub mod set_up;
pub mod sheet;

use adjutant_domain::rulesets::{Report, TallyLine};
use adjutant_domain::scoring::Seat;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::game::Game;

/// A score sheet added up, in words.
pub struct Tally {
    /// The scenario's name.
    pub heading: String,
    pub sides: [TallySide; 2],
}

pub struct TallySide {
    /// The player, with their role.
    pub name: String,
    /// What was claimed, and its points with their sign.
    pub lines: Vec<(String, String)>,
    pub raw: i32,
    pub points: i32,
}

impl Tally {
    /// `points` gives each seat's tournament points.
    pub fn new(tournament: &Tournament, game: &Game, sheet: &Report, points: impl Fn(Seat) -> i32) -> Self {
        let scored = tournament.pack.tally(sheet);
        let scenario = sheet.scenario.as_deref().and_then(|id| tournament.pack.scenario(id));
        let line = |line: &TallyLine| {
            let count = if line.count > 1 { format!(" × {}", line.count) } else { String::new() };
            let note = line.note.map(|note| format!(" ({note})")).unwrap_or_default();
            (format!("{}{count}{note}", line.label), format!("{:+}", line.points))
        };
        let sides = Seat::BOTH.map(|seat| {
            let name = tournament.roster.name(game.player(seat));
            let role = scenario.and_then(|scenario| scenario.role(sheet.seat(seat).role.as_deref()?));
            TallySide {
                name: role
                    .map_or_else(|| name.to_owned(), |role| format!("{name} ({})", role.name.to_lowercase())),
                lines: scored.lines(seat).iter().map(line).collect(),
                raw: scored.total(seat),
                points: points(seat),
            }
        });
        Self { heading: scenario.map(|scenario| scenario.name.clone()).unwrap_or_default(), sides }
    }
}
