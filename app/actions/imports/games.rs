//! Importing rounds and their results.

use std::sync::Arc;

use adjutant_domain::commands::imports::{Applied, GameChange, ResultRow};
use adjutant_domain::formats::MOST_ROUNDS;
use adjutant_domain::refusal::{self, Refusal};
use adjutant_domain::scoring::Scoring;
use adjutant_domain::text;
use adjutant_domain::tournament::Tournament;
use adjutant_domain::tournament::entry::Details;
use adjutant_domain::tournament::membership::Entrants;
use adjutant_domain::tournament::scenario::Background;

use super::matching::Lookalikes;
use super::people::People;
use super::{Choices, File, Import, Saving, carry_out};
use crate::actions::access::Staff;
use crate::actions::lock::Lock;
use crate::actions::off_thread;
use crate::error::Result;
use crate::files::results::{self, Line, Person, Results, Role};
use crate::files::spreadsheet::{Spreadsheet, one_line, quoted};

/// Those whom a file names and the event lacks.
struct Newcomers {
    /// Each with the first row to name them.
    players: Vec<(usize, Details)>,
    /// One for each who may be someone else misspelt.
    hints: Vec<String>,
}

pub async fn import_games(
    staff: &Staff,
    file: &File,
    choices: Choices,
    saving: Saving,
) -> Result<Import<GameChange>> {
    let (loaded, add_players) = (Arc::clone(&file.loaded), choices.add_players);
    let scoring: Scoring = staff.event().settings.scoring.clone();
    let entrants: Entrants = staff.event().settings.entrants();
    let Results { lines, warnings: notes } =
        off_thread(move || read(&loaded.spreadsheet, &scoring, entrants, &choices)).await?;
    let mut lock: Lock = Lock::by_staff(staff).await?;
    let background: Background = Background::clone(&*lock.background().await?);
    carry_out(lock, notes, saving, move |change| {
        let Newcomers { players, hints } = newcomers(change.before(), &lines, add_players)?;
        let rows: Vec<ResultRow> =
            People::new(change.enter_for_results(players)?, entrants).identify(&lines)?;
        let mut imported: Applied<GameChange> = change.import_results(rows, background)?;
        imported.warnings.extend(hints);
        Ok(imported)
    })
    .await
}

fn read(
    spreadsheet: &Spreadsheet,
    scoring: &Scoring,
    entrants: Entrants,
    choices: &Choices,
) -> Result<Results> {
    if let Some(round) = choices.round {
        text::check_range("round", round, 1..=MOST_ROUNDS)?;
    }
    let known: Vec<(String, Role)> =
        Role::all(scoring, entrants).into_iter().map(|role| (role.id(scoring), role)).collect();
    let roles = choices.roles(spreadsheet.width(), &known)?;
    Ok(results::read(spreadsheet, scoring, entrants, choices.heading_row, roles.as_deref(), choices.round)?)
}

fn newcomers(tournament: &Tournament, lines: &[Line], add_players: bool) -> refusal::Result<Newcomers> {
    let (entrants, is_singles) = (tournament.entrants(), tournament.event.settings.is_singles());
    let found: Vec<(usize, &Person)> = People::new(&tournament.roster, entrants).strangers(lines);
    let mut lookalikes: Lookalikes = Lookalikes::among(tournament.roster.all().iter());
    let hints: Vec<String> = found.iter().filter_map(|(_, person)| lookalikes.hint(&person.name)).collect();
    // Someone who is added has no team or partner, and so could not have played.
    let may_add: bool = add_players && is_singles;
    if !may_add && !found.is_empty() {
        let names: String =
            text::list(found.iter().map(|(row, person)| format!("{} (row {row})", quoted(&person.name))));
        let fix: String = if is_singles {
            "choose to add new players (in the API, ?add_players=true)".to_owned()
        } else {
            format!("import the {} and their players first", entrants.many())
        };
        let mut sentences: Vec<String> =
            vec![format!("Not in this event: {names}. Correct the file, or {fix}.")];
        sentences.extend(hints.into_iter().next());
        return Err(Refusal::invalid(sentences.join(" ")));
    }
    let mut players: Vec<(usize, Details)> = Vec::new();
    for (row, person) in found {
        players.push((
            row,
            Details { name: one_line(&person.name), email: person.email.clone(), ..Details::default() },
        ));
    }
    Ok(Newcomers { players, hints })
}
