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
        Self::new(imported, "player", |change, is_new| player_item(change, is_new, tournament))
    }

    pub fn of_games(imported: Import<GameChange>) -> Self {
        Self::new(imported, "result", game_item)
    }

    fn new<T>(imported: Import<T>, noun: &str, item: impl Fn(T, bool) -> Item) -> Self {
        let counts: [usize; 3] =
            [Effect::Added, Effect::Updated, Effect::Unchanged].map(|effect| imported.count(effect));
        let mut items: Vec<Item> = Vec::new();
        for (effect, row) in imported.rows {
            if effect != Effect::Unchanged {
                items.push(item(row, effect == Effect::Added));
            }
        }
        Self {
            plan: tally(counts, noun, ["to add", "to update", "already here"]),
            outcome: tally(counts, noun, ["added", "updated", "already here"]),
            items,
            warnings: imported.warnings,
            fingerprint: imported.fingerprint,
            is_done: imported.is_done,
        }
    }
}

/// Each of the `counts` that is not 0, with its own of the `words`.
fn tally(counts: [usize; 3], noun: &str, words: [&str; 3]) -> String {
    if counts == [0; 3] {
        return format!("There is no {noun} to add.");
    }
    let some = counts.into_iter().zip(words).filter(|(count, _)| *count > 0);
    text::list(some.map(|(count, word)| format!("{} {word}", text::count(count, noun)))) + "."
}

fn player_item(change: PlayerChange, is_new: bool, tournament: &Tournament) -> Item {
    let PlayerChange { details, team, differences, .. } = change;
    let (team, captaincy) = team.map(|cell| (cell.name, cell.captaincy)).unwrap_or_default();
    if !differences.is_empty() {
        // Only teams are named, and one that the event lacks is the row's own.
        let name = |id: EntryId| tournament.roster.get(id).map_or(&*team, |own| own.name()).to_owned();
        let changes: Vec<String> = differences.iter().map(|one| changed(one, tournament, &name)).collect();
        return Item { is_new, title: details.name, detail: joined(&changes) };
    }
    let (armies, badge) = (details.army_names(&tournament.pack), details.badge().unwrap_or_default());
    let (club, email) = (details.club.unwrap_or_default(), details.email.unwrap_or_default());
    let paid: &str = if details.paid { "paid" } else { "" };
    let place: String = match captaincy {
        _ if team.is_empty() => String::new(),
        Some(Captaincy::Playing) => format!("captain of {team}"),
        Some(Captaincy::NotPlaying) => format!("non-playing captain of {team}"),
        _ => format!("{} {team}", tournament.entrants().one()),
    };
    Item {
        is_new,
        title: details.name,
        detail: joined(&[place.as_str(), &armies, &club, &email, badge, paid]),
    }
}

fn game_item(change: GameChange, is_new: bool) -> Item {
    let GameChange { round, table, a, b, result, was, .. } = change;
    let result: String = was.map(|was| format!("{was} → ")).unwrap_or_default() + &result;
    let table: String = table.map(|table| format!(", table {table}")).unwrap_or_default();
    let opponent: String = b.map(|b| format!(" v {b}")).unwrap_or_default();
    Item { is_new, title: a + &opponent, detail: format!("Round {round}{table} · {result}") }
}

fn changed(difference: &Difference, tournament: &Tournament, name: &dyn Fn(EntryId) -> String) -> String {
    let WordedDifference { what, from, to } =
        wording::difference(difference, &tournament.event.settings, name);
    let what: String = text::capitalised(&what);
    if difference.to == Some(Value::Changed) {
        return format!("{what} changed");
    }
    format!("{what}: {} → {}", from.as_deref().unwrap_or("none"), to.as_deref().unwrap_or("none"))
}
