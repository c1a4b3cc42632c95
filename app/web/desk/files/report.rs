//! What an import does, in words.

use adjutant_domain::commands::imports::{Captaincy, Effect, GameChange, PlayerChange};
use adjutant_domain::history::{Difference, Value, WordedDifference};
use adjutant_domain::ids::EntryId;
use adjutant_domain::text::{self, joined};
use adjutant_domain::tournament::Tournament;

use crate::actions::imports::Import;
use crate::wording;

pub struct Report {
    /// "2 to add, 1 to update".
    pub plan: String,
    /// The same, once it is saved.
    pub outcome: String,
    /// Only what is added or updated.
    pub items: Vec<Item>,
    pub warnings: Vec<String>,
    pub fingerprint: String,
    pub is_done: bool,
}

pub struct Item {
    pub is_new: bool,
    pub title: String,
    pub detail: String,
}

impl Report {
    pub fn of_players(imported: Import<PlayerChange>, tournament: &Tournament) -> Self {
        Self::new(imported, "player", |PlayerChange { details, team, differences, .. }| {
            let (team, captaincy) = team.map(|cell| (cell.name, cell.captaincy)).unwrap_or_default();
            if !differences.is_empty() {
                // Only teams are named, and one that the event lacks is the row's own.
                let name =
                    |id: EntryId| tournament.roster.get(id).map_or(&*team, |own| own.name()).to_owned();
                let changes: Vec<String> = differences.iter().map(|one| changed(one, &name)).collect();
                return (details.name, joined(&changes));
            }
            let (armies, badge) = (details.army_names(&tournament.pack), details.badge().unwrap_or_default());
            let (club, email) = (details.club.unwrap_or_default(), details.email.unwrap_or_default());
            let paid = if details.paid { "paid" } else { "" };
            let place: String = match captaincy {
                _ if team.is_empty() => String::new(),
                Some(Captaincy::Playing) => format!("captain of {team}"),
                Some(Captaincy::NotPlaying) => format!("non-playing captain of {team}"),
                _ => format!("{} {team}", tournament.entrants().one()),
            };
            (details.name, joined(&[place.as_str(), &armies, &club, &email, badge, paid]))
        })
    }

    pub fn of_games(imported: Import<GameChange>) -> Self {
        Self::new(imported, "result", |GameChange { round, table, a, b, result, was, .. }| {
            let result = was.map(|was| format!("{was} → ")).unwrap_or_default() + &result;
            let table = table.map(|table| format!(", table {table}")).unwrap_or_default();
            let opponent = b.map(|b| format!(" v {b}")).unwrap_or_default();
            (a + &opponent, format!("Round {round}{table} · {result}"))
        })
    }

    fn new<T>(imported: Import<T>, noun: &str, describe: impl Fn(T) -> (String, String)) -> Self {
        let counts = [Effect::Added, Effect::Updated, Effect::Unchanged].map(|effect| imported.count(effect));
        let tally = |words: [&str; 3]| {
            if counts == [0; 3] {
                return format!("There is no {noun} to add.");
            }
            let some = counts.iter().zip(words).filter(|(count, _)| **count > 0);
            text::list(some.map(|(count, word)| format!("{} {word}", text::count(*count, noun)))) + "."
        };
        let item = |(effect, row): (Effect, T)| {
            let (title, detail) = describe(row);
            Item { is_new: effect == Effect::Added, title, detail }
        };
        Self {
            plan: tally(["to add", "to update", "already here"]),
            outcome: tally(["added", "updated", "already here"]),
            items: imported
                .rows
                .into_iter()
                .filter(|(effect, _)| *effect != Effect::Unchanged)
                .map(item)
                .collect(),
            warnings: imported.warnings,
            fingerprint: imported.fingerprint,
            is_done: imported.is_done,
        }
    }
}

fn changed(difference: &Difference, name: &dyn Fn(EntryId) -> String) -> String {
    let WordedDifference { what, from, to } = wording::difference(difference, name);
    let what: String = text::capitalised(&what);
    if difference.to == Some(Value::Changed) {
        return format!("{what} changed");
    }
    format!("{what}: {} → {}", from.as_deref().unwrap_or("none"), to.as_deref().unwrap_or("none"))
}
